"""What sensing makes of a cell, and what follows for the faces that it may hold."""

from enum import Enum, auto
from typing import NamedTuple

from tactiboard.model.notation import Cell, Face
from tactiboard.model.tiles.codes import Code


class NoFace(Enum):
    """What a cell is, when it holds no tile that can be named."""

    EMPTY = "empty"
    UNREADABLE = "unreadable"  # A magnet is near, but no tile is seated.
    UNNAMED = "unnamed"  # A switch has closed, and nobody has said under which tile.
    LIGHT = "light"  # The same, where the magnet's pole gives the piece's shade.
    DARK = "dark"
    NOT_HEARD = "not-heard"  # The board has sent nothing yet.
    BROKEN = "broken"


Report = Face | NoFace  # Of one cell's sensors.

# The faces that a cell may hold, with None for nothing. The less is sensed, the more there are.
Reading = frozenset[Face | None]
EMPTY: Reading = frozenset([None])
ASKEW: Reading = frozenset()  # Something is there, and is not seated.
AWAY = (EMPTY, ASKEW)


def only_face(reading: Reading) -> Face | None:
    """None unless the cell surely holds one particular face."""
    return next(iter(reading)) if len(reading) == 1 else None


class Settled(NamedTuple):
    """A cell's reading has changed, and has held for long enough to be believed."""

    cell: Cell
    reading: Report
    code: Code | None = None  # Tells two tiles of one design apart.


class Shown(NamedTuple):
    """The pad has read a tile."""

    face: Face
    code: Code


class Measured(NamedTuple):
    """Calibration has measured the sensors under a tile's near magnets."""

    cell: Cell | None  # None is the pad.
    spots: tuple[int, ...]
    strength: float  # 1 is nominal, and a negative one is upside down.
    complete: bool  # All four sensors of the cell are now measured.


class Misreading(Enum):
    """Why calibration can make no use of a tile."""

    OTHER_TILE = auto()
    TOO_WEAK = auto()
    TOO_STRONG = auto()
    OTHER_SIGN = auto()
    UNCONFIRMED = auto()


class Mismeasured(NamedTuple):
    """Calibration can make no use of the tile in this cell, or with None on the pad."""

    cell: Cell | None
    why: Misreading


class Trouble(Enum):
    """The ways in which readings can be outside what the table has learned."""

    WEAK = "weak"
    STRONG = "strong"
    UNEVEN = "uneven"
    UPSIDE_DOWN = "upside-down"
    NOISE = "noise"
    NO_ZERO = "no-zero"
    SUPPLY = "supply"
    UNSIGNED = "unsigned"  # A tile has come, and nobody knows yet which way up the sensors are.


class Doubt(NamedTuple):
    """The board is to blame for a cell that cannot be read, and not the player."""

    trouble: Trouble
    cell: Cell | None = None  # None for the pad, and for the whole board.
