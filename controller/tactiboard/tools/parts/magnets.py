"""Where a tile's magnets go, and which way up."""

from typing import NamedTuple

from tactiboard.boards import physical
from tactiboard.boards.kinds import BoardKind
from tactiboard.model.tiles.codes import SPOT_NAMES, Code
from tactiboard.tools.parts.solids import LAYER_MM, Shape, rectangle

POCKET_WIDTH_MM = physical.MAGNET_DIAMETER_MM + 0.3


class Pocket(NamedTuple):
    """The place of one magnet. A positive one has its north pole up."""

    name: str
    x: float
    y: float
    floor: float
    positive: bool

    @property
    def top(self) -> float:
        """The height of the magnet's upper face."""
        return self.floor + physical.MAGNET_HEIGHT_MM

    @property
    def roof(self) -> float:
        return self.top + LAYER_MM


def pockets(code: Code, board: BoardKind) -> list[Pocket]:
    """A tile's pockets, from the lowest up."""
    found = [
        Pocket(name, x, y, physical.MAGNET_BASE_MM[abs(level)], level > 0)
        for name, (x, y), level in zip(SPOT_NAMES, physical.SPOTS_MM, code, strict=True)
        if level
    ]
    if board.has_reeds:
        found.append(Pocket("centre", 0, 0, physical.CENTRE_MAGNET_BASE_MM, positive=True))
    return sorted(found, key=lambda pocket: pocket.floor)


def sign(positive: bool, width: float) -> Shape:
    """The plus or minus that marks a pocket, and the end of the jig that fills it."""
    minus = rectangle(width, width / 4)
    return minus + minus.rotate(90) if positive else minus
