"""What a player can type."""

from enum import Enum, auto
from typing import NamedTuple

from tactiboard.model.notation import Cell, Face


class Form(Enum):
    """What the digits stand for. Only what no sensor can tell is typed."""

    CELL = auto()
    TILE = auto()
    MOVE = auto()  # A cell, and then as the game needs: nothing, a tile, or another cell.


class Entry(NamedTuple):
    """A cell, a tile, a tile in a cell, or a piece's way from its origin to a cell."""

    cell: Cell | None = None
    face: Face | None = None
    origin: Cell | None = None
