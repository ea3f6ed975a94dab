"""What the top of a tile feels like. Pictures and printed tiles are both made from this.

Sizes are in millimetres from the tile's centre, with y away from seat 1.
"""

from collections.abc import Callable, Iterable
from math import cos, radians, sin
from typing import NamedTuple

from tactiboard.boards.physical import TILE_WIDTH_MM

Point = tuple[float, float]
Outline = tuple[Point, ...]

RELIEF_MM = 1.0
RIDGE_PITCH_MM = 5.0
RIDGE_WIDTH_MM = 1.6
CORNER_RADIUS_MM = 1.2
EDGE_BEVEL_MM = 0.5

# How far from the centre the flat top of a tile goes.
REACH_MM = TILE_WIDTH_MM / 2 - EDGE_BEVEL_MM


class Patch(NamedTuple):
    """A raised area. An outline inside another is a hole, and studs make the area rough."""

    ink: str
    outlines: tuple[Outline, ...]
    studs: tuple[Outline, ...] = ()

    def mapped(self, move: Callable[[float, float], Point]) -> "Patch":
        def moved(outlines: tuple[Outline, ...]) -> tuple[Outline, ...]:
            return tuple(tuple(move(*point) for point in outline) for outline in outlines)

        return Patch(self.ink, moved(self.outlines), moved(self.studs))

    def turned(self, quarters: int) -> "Patch":
        return self.mapped(lambda x, y: ((x, y), (y, -x), (-x, -y), (-y, x))[quarters % 4])


class Letter(NamedTuple):
    """A raised letter, which stands in for a mark that has no relief."""

    text: str
    centre: Point


class Relief(NamedTuple):
    """The top of a tile."""

    ground: str  # The ink of the tile's body.
    patches: tuple[Patch, ...] = ()
    letters: tuple[Letter, ...] = ()


def arc(radius: float, degrees: Iterable[float], x: float = 0, y: float = 0) -> Outline:
    """Points on a circle, at these angles anticlockwise from the right."""
    return tuple((x + radius * cos(radians(d)), y + radius * sin(radians(d))) for d in degrees)


def disc(radius: float, x: float = 0, y: float = 0) -> Outline:
    return arc(radius, range(0, 360, 12), x, y)


def bar(width: float, height: float, y: float = 0) -> Outline:
    x, rise = width / 2, height / 2
    return ((-x, y - rise), (x, y - rise), (x, y + rise), (-x, y + rise))
