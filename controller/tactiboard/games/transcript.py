"""A stored game, as a game's own record format needs it."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any, NamedTuple


class Transcript(NamedTuple):
    """Positions and moves are those of the game itself, so here they are typed as `Any`."""

    positions: Sequence[
        Any
    ]  # The first, and then the one after each move. The last has the result.
    moves: Sequence[Any]
    players: Sequence[str]  # The name on each side, as it was typed. Empty if none was given.
    started: datetime
