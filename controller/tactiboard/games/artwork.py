"""What a face looks and feels like. Pictures and printed tiles are both made from this.

Sizes are in millimetres from the tile's centre, with y away from seat 1.
"""

from collections.abc import Callable, Iterable
from html import escape
from math import cos, radians, sin
from typing import NamedTuple

from tactiboard.boards.physical import TILE_WIDTH_MM
from tactiboard.games.registry import GAMES
from tactiboard.model.notation import Face

Point = tuple[float, float]
Outline = tuple[Point, ...]

RELIEF_MM = 1.0
RIDGE_PITCH_MM = 5.0
RIDGE_WIDTH_MM = 1.6
CORNER_RADIUS_MM = 1.2
EDGE_BEVEL_MM = 0.5

INKS = {
    "white": "#ffffff",
    "black": "#111111",
    "red": "#ff6a5c",
    "yellow": "#ffe11f",
    "green": "#2fd874",
    "violet": "#c9a0ff",
}
_GREY = "#8a8a8a"

_HALF = TILE_WIDTH_MM / 2
REACH_MM = _HALF - EDGE_BEVEL_MM  # How far from the centre the flat top of a tile goes.
VIEW_BOX = f"{-_HALF:g} {-_HALF:g} {TILE_WIDTH_MM:g} {TILE_WIDTH_MM:g}"
# Where the letters of a face's marks are centred, in the order of the marks.
_EDGES = ((0, 14), (14, 0), (0, -14), (-14, 0))
_CORNERS = ((-12, 12), (12, 12), (12, -12), (-12, -12))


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


def _lettered(face: Face, *, at_corners: bool) -> Relief:
    letters = map(Letter, face.marks, _CORNERS if at_corners else _EDGES)
    bonus = [Letter(face.bonus[0], (0, 0))] if face.bonus else []
    return Relief("white", letters=(*letters, *bonus))


def relief(game: str, face: Face) -> Relief:
    """The relief of a face of the game so named. Marks with no artwork become plain letters."""
    known = GAMES.get(game)
    if known and known.relief and set(face.marks) <= set(known.marks):
        return known.relief(face)
    return _lettered(face, at_corners=bool(known and known.marks_at_corners))


def _path(outlines: tuple[Outline, ...], colour: str) -> str:
    # SVG's y points down. The zeros turn -0.0 into 0.0, which would otherwise print as "-0".
    steps = "".join(
        "M" + " ".join(f"{round(x, 2) + 0:g} {0 - round(y, 2):g}" for x, y in outline) + "Z"
        for outline in outlines
    )
    return f'<path d="{steps}" fill="{colour}" fill-rule="evenodd"/>' if steps else ""


def face_svg(game: str, face: Face) -> str:
    """An SVG group that fills `VIEW_BOX`, far side up. It has no ids and no style attributes."""
    ground, patches, letters = relief(game, face)
    corner, width = 0.2 - _HALF, TILE_WIDTH_MM - 0.4
    body = (
        f'<rect x="{corner:g}" y="{corner:g}" width="{width:g}" height="{width:g}" '
        f'rx="{CORNER_RADIUS_MM}" fill="{INKS[ground]}" stroke="{_GREY}" stroke-width="0.4"/>'
    )
    raised = (_path(p.outlines, INKS[p.ink]) + _path(p.studs, _GREY) for p in patches)
    texts = (
        f'<text x="{x:g}" y="{4.3 - y:g}" font-size="12" font-family="sans-serif" '
        f'font-weight="bold" text-anchor="middle" fill="{INKS["black"]}">{escape(text)}</text>'
        for text, (x, y) in letters
    )
    return f"<g>{body}{''.join(raised)}{''.join(texts)}</g>"
