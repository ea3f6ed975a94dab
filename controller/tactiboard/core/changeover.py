"""Hands the board from one game's referee to the next."""

from collections.abc import Iterable, Iterator

from tactiboard.core.referee.layout import Layout
from tactiboard.core.referee.referee import Referee
from tactiboard.model.effects import Effect
from tactiboard.model.events import ContinueGame, NewGame
from tactiboard.model.messages import Cue, Kind, Message, Phrase
from tactiboard.sensing.senses import Senses


def hand_over(
    before: Layout, referee: Referee, senses: Senses, command: NewGame | ContinueGame, *goal: Phrase
) -> Iterator[Effect]:
    """Opens the next game, with whatever lies on the board."""
    match, shape, layout = referee.match, referee.announcer.shape, referee.layout
    senses.tiles = match.setup.tiles
    for cell, report, _ in senses.snapshot() if shape.senses_cells else ():
        layout.see(cell, report)
    if isinstance(command, ContinueGame):
        layout.take_over(before)
        save, opening = referee.open(resumed=True)
        yield from (save._replace(continues=command.number, is_new=not command.number), *opening)
        return
    if shape.has_switches and match.position.board:  # A wrong piece may stand on a right cell.
        layout.take_over(before)
    save, opening = referee.open(resumed=False)
    game = match.setup.game.name
    level = [Phrase(f"value.level.{match.level}")] if match.computers else []
    said = Phrase("new-game", game=Phrase(f"game.{game}")), *level, *goal
    yield save
    yield Message(Kind.NEW_GAME, Cue.READY, shape.seats, said, {"game": game}, subject="dialogue")
    yield from opening


def without_first_turn(effects: Iterable[Effect]) -> Iterator[Effect]:
    """A new game's effects, without the messages that would have the players begin."""
    return (e for e in effects if not isinstance(e, Message) or e.kind is Kind.NEW_GAME)
