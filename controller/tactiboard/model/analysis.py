"""What the solver can be asked to find for the players, and what it finds.

Findings are plain data, with moves and faces as text, because a recording holds them.
"""

from enum import StrEnum
from typing import NamedTuple

import msgspec

from tactiboard.model.notation import Cell, Face, Seat
from tactiboard.model.standing import LookUp, Players, Record


class Why(StrEnum):
    """What is good about a move. The motor gives its place here."""

    WINS = "wins"
    WINS_NEXT = "wins-next"  # Whatever the answer to it.
    BLOCKS = "blocks"
    SCORES = "scores"
    MAY_SCORE = "may-score"  # It makes a shape, which may or may not be on a secret card.
    BEST = "best"
    LAST_HOPE = "last-hope"  # Every move lets another player win at once.


class Aim(StrEnum):
    """What a puzzle asks for."""

    WIN = "win"
    BLOCK = "block"
    WIN_IN_TWO = "win-in-two"


class Turn(StrEnum):
    """How a move turned the game. The motor gives its place here."""

    MISSED_WIN = "missed-win"
    MISTAKE = "mistake"
    UNSTOPPABLE = "unstoppable"
    LEAD = "lead"


class FindHint(NamedTuple):
    """Asks for a good move for the mover, with the tile that they have drawn, if any."""

    drawn: tuple[Face, ...] = ()
    plays_alone: bool = False  # The mover's missions are then no secret.
    trial: str = ""  # The move that lies on the board. It is kept if no other is better.


class FindPuzzle(NamedTuple):
    """Asks for a puzzle of the game that is being played."""

    aim: Aim
    broken: frozenset[Cell] = frozenset()  # Cells to do without.


class FindTurningPoint(NamedTuple):
    """Asks for the move on which the finished game turned."""

    winner: Seat | None = None  # By sides. After a resignation, the moves do not tell.


class _Finding(msgspec.Struct, frozen=True, tag_field="found", omit_defaults=True):
    pass


class Hint(_Finding, frozen=True, tag="hint"):
    """A good move, and why it is good."""

    move: str
    why: Why
    mission: str = ""  # The shape that the move makes or, if it is only the best, prepares.


class Puzzle(_Finding, frozen=True, tag="puzzle"):
    """A position, as the moves that lead to it, and every move that solves it."""

    aim: Aim
    seed: int  # Of the position from which those moves are played.
    moves: tuple[str, ...]
    solutions: tuple[str, ...]
    drawn: str = ""


class TurningPoint(_Finding, frozen=True, tag="turning-point"):
    """The move that decided a game, counted from 1, and one that would have been better.

    Against an unstoppable move, `better` is for the move before, and is not proved to hold.
    """

    number: int
    turn: Turn
    better: str = ""


ForSolver = FindHint | FindPuzzle | FindTurningPoint
Search = ForSolver | LookUp  # The stored games are asked in the same way as the solver.
Finding = Hint | Puzzle | TurningPoint | Record | Players
