"""How the course has a rule practised."""

from collections.abc import Callable
from typing import Any, NamedTuple

from tactiboard.model.notation import Seat


class Exercise(NamedTuple):
    """A move that a learner finds alone, after hearing a rule."""

    rule: str  # Its key in `teaching`. Where a variant has no such rule, this is left out.
    task: str  # The key of the phrase that asks for the move.
    # From the position that the last exercise left, or else the start, and the learner's side.
    position: Callable[[Any, Seat], Any] = lambda left, side: left
    is_right: Callable[[Any, Any], bool] = lambda position, move: True  # Of a legal move.
