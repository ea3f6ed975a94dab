"""A case of flat panels, for a laser cutter: four walls whose tabs stand in slots of a plate."""

from typing import NamedTuple

from tactiboard.model.notation import Side
from tactiboard.tools.parts.solids import Shape, merged, rectangle, rounded

_LEDGE_MM = 3.0  # What a plate has outside its slots.
_TAB_MM = 10.0
_TAB_FROM_CORNER_MM = 12.0


class Case(NamedTuple):
    """A box to cut from a sheet of this `thickness`. Its other sizes are measured inside."""

    width: float
    depth: float
    height: float
    thickness: float

    def outline(self) -> Shape:
        margin = 2 * (self.thickness + _LEDGE_MM)
        return rounded(rectangle(self.width + margin, self.depth + margin), 5)

    def slots(self) -> Shape:
        """For the walls' tabs, seen from above."""
        rows = []
        for side in Side:
            length, across = self._spans(side)
            row = _tabs(length, self.thickness, -(across + self.thickness) / 2)
            rows.append(row.rotate(90 * (Side.NEAR - side)))
        return merged(rows)

    def wall(self, side: Side, *, tabs_on_top: bool = False) -> Shape:
        """Seen from outside, standing on the x axis. The near and far walls cover the corners."""
        length, _ = self._spans(side)
        overlap = 2 * self.thickness if side in (Side.NEAR, Side.FAR) else 0
        wall = rectangle(length + overlap, self.height, 0, self.height / 2)
        # A tab reaches well into the wall, so that a rounding error cannot detach it.
        rows = (0, self.height) if tabs_on_top else (0,)
        return wall + merged(_tabs(length, 2 * self.thickness, y) for y in rows)

    def _spans(self, side: Side) -> tuple[float, float]:
        """The inside of the case along this side's wall, and across from it."""
        is_long = side in (Side.NEAR, Side.FAR)
        return (self.width, self.depth) if is_long else (self.depth, self.width)


def _tabs(length: float, depth: float, y: float) -> Shape:
    out = length / 2 - _TAB_FROM_CORNER_MM
    return merged(rectangle(_TAB_MM, depth, x, y) for x in (-out, out))
