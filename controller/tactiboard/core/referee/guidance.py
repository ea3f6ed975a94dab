"""What the table shows now, be that a game, a repair, a lesson or a puzzle."""

from typing import NamedTuple

from tactiboard.core.referee.announcer import Announcer
from tactiboard.core.referee.layout import Layout
from tactiboard.core.referee.steps import Step
from tactiboard.core.referee.verdicts import left_to_do
from tactiboard.core.referee.waiting import Need, Waiting
from tactiboard.games.trial import Trial
from tactiboard.model.notation import Board, Cell, Face, Mission


class Guidance(NamedTuple):
    """The position and the target of whichever guide is active, and what it waits for."""

    announcer: Announcer  # Its match is the game, or the one that a lesson practises on.
    target: Board  # What must lie on the board before a move is made.
    waiting: Waiting
    is_practice: bool = False  # The game waits meanwhile.
    judges: bool = True  # A tile that is laid is taken as a move.
    cell: Cell | None = None  # Where a lesson wants a tile, whichever it is.
    given: tuple[Face, ...] = ()  # What a puzzle gives its player in place of a draw.
    missions: tuple[Mission, ...] = ()  # Those of a puzzle, which are no secret.


def of_a_game(announcer: Announcer, waiting: Waiting, *, is_paused: bool) -> Guidance:
    """A game is paused by an activity that takes any tile anywhere, such as counting them."""
    if is_paused:
        return Guidance(announcer, {}, Waiting(Need.MOVE), is_practice=True, judges=False)
    return Guidance(announcer, announcer.match.position.board, waiting)


def of_a_lesson(
    announcer: Announcer, layout: Layout, step: Step | None, trial: Trial | None
) -> Guidance:
    """With no trial, the lesson asks for no move."""
    if step:
        waiting = Waiting(Need.REPAIR, trial or Trial(), step=step, is_overdue=True)
    elif trial and trial.refused:
        waiting = Waiting(Need.CORRECTION, trial)
    elif trial and trial.moves:
        need = Need.DONE if trial.is_whole else Need.REST_OF_MOVE
        waiting = Waiting(need, trial, left=left_to_do(trial, layout))
    else:
        waiting = Waiting(Need.MOVE, trial or Trial())
    return Guidance(announcer, layout.expected, waiting, is_practice=True, judges=bool(trial))
