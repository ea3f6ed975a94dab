"""Tells when the board has been put back as it was some moves ago."""

from typing import NamedTuple

from tactiboard.core.referee.announcer import Announcer
from tactiboard.core.referee.layout import Layout
from tactiboard.games.match import Match
from tactiboard.model.messages import Cue, Kind, Message, Phrase
from tactiboard.model.notation import Board, Cell, Seat
from tactiboard.model.readings import AWAY, EMPTY


class TakeBackRequest(NamedTuple):
    """Somebody has put moves back, and another player has yet to agree."""

    asker: Seat
    moves: int

    def message(self, announcer: Announcer, said: Phrase | None = None) -> Message:
        key = "take-back.asked" if announcer.everybody[1:] else "take-back.sure"
        key += ".several" if self.moves > 1 else ""
        said = said or Phrase(key, who=announcer.who(self.asker), n=self.moves)
        return announcer.public(
            Kind.TAKE_BACK, Cue.TAKE_BACK, said, waits=False, subject="repair", seat=self.asker
        )

    def is_called_off(self, match: Match, layout: Layout) -> bool:
        """Whether a tile now lies where it did not before those moves."""
        unlike = _unlike(layout, match.positions[-1 - self.moves].board)
        return any(layout.readings[cell] not in AWAY for cell in unlike)


def kept(announcer: Announcer) -> Message:
    return announcer.public(Kind.KEPT, Cue.RESTORED, Phrase("take-back.kept"))


def moves_put_back(match: Match, layout: Layout, reading_ms: int, moved: Cell | None) -> int:
    """`moved` is the cell of a piece that has been set down elsewhere, and so is in no hand."""
    if not match.moves or layout.changed.keys().isdisjoint(match.moves[-1].changes):
        return 0
    # The count of pieces and the cells that have changed rule out most positions, so come first.
    possible = {**layout.changed, **layout.possible()}.items()
    fewest = sum(None not in now for _, now in possible)
    most = sum(now != EMPTY for _, now in possible)
    for count, before in enumerate(reversed(match.positions[:-1]), 1):
        if not fewest <= len(before.board) <= most:
            continue
        # Going back to the start from further than a round is a board being cleared.
        is_cleared = before is match.positions[0] and count > match.setup.players + 1
        if not is_cleared and all(layout.may_be(now, before.board.get(c)) for c, now in possible):
            return count
    before, after = match.positions[-2:]
    match _unlike(layout, before.board):
        # One tile that the last move left alone may be in a hand.
        case [cell] if cell != moved and before.board.get(cell) == after.board.get(cell):
            away_ms = layout.now_ms - layout.since_ms[cell]
            return int(layout.readings[cell] in AWAY and away_ms < reading_ms)
        case _:
            return 0


def movers_of(match: Match, moves: int) -> list[Seat]:
    """Who made each of the last moves."""
    return [before.mover for before in match.positions[-1 - moves : -1]]


def _unlike(layout: Layout, board: Board) -> list[Cell]:
    possible = layout.possible().items()
    return [cell for cell, reading in possible if not layout.may_be(reading, board.get(cell))]
