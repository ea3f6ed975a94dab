"""Offers a beginner a move, and leads their hand to it."""

from collections.abc import Iterable
from dataclasses import replace

from tactiboard.core.referee.announcer import cell_numbers
from tactiboard.core.referee.directions import correction, directions
from tactiboard.core.referee.referee import Referee
from tactiboard.games.game import area_in_use
from tactiboard.model.messages import Cue, Kind, Message, Phrase
from tactiboard.model.notation import Move


def suggestion(referee: Referee, good: Move | None) -> Message | None:
    """It is said aloud, so it depends on no secret. A refused tile is kept if it fits anywhere.

    `good` is the solver's move. Until it has one, a move near the middle will do.
    """
    announcer, trial = referee.announcer, referee.comparison.trial
    position = referee.match.position
    in_hand = trial and trial.face.design in position.tray()
    if trial and in_hand and (move := _nearest(position.placements([trial.face]), *trial.cell)):
        tip = correction(announcer, move, trial._replace(change=None))[0]
        if move.cell != trial.cell:  # The refusal has just named the cell.
            tip = replace(tip, phrases=(Phrase("suggest.move", **tip.phrases[0].values),))
        return _as_tip(
            replace(tip, cue=Cue.LAY, numbers=directions(announcer, move, Kind.TIP).numbers)
        )
    middle = (area_in_use(position) - 1) / 2
    # Where tiles are drawn blind, any of them will do to find the cells.
    moves = position.placements(position.tray()[:1] if position.draws else None)
    if not (move := good or _nearest(moves, middle, middle)):
        return None
    if position.draws:
        said, numbers = Phrase("suggest.draw", cell=move.cell), cell_numbers(move.cell)
        return _as_tip(announcer.public(Kind.TIP, Cue.LAY, said, numbers=numbers, cell=move.cell))
    lead = Phrase("suggest.instead" if trial else "suggest")
    return _as_tip(directions(announcer, move, Kind.TIP, lead))


def _nearest(moves: Iterable[Move], column: float, row: float) -> Move | None:
    def distance(move: Move) -> float:
        return abs(move.cell.column - column) + abs(move.cell.row - row)

    return min(moves, key=distance, default=None)


def _as_tip(message: Message) -> Message:
    return replace(message, kind=Kind.TIP, waits=True, topic="trial")
