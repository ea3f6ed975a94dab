"""The rim, with its coordinates. The origin is the centre of the board, at a tile's base."""

from collections.abc import Iterator
from typing import NamedTuple

from tactiboard.boards.kinds import HALL
from tactiboard.boards.physical import CELL_PITCH_MM, WELL_DEPTH_MM
from tactiboard.games.relief import RELIEF_MM, RIDGE_PITCH_MM, RIDGE_WIDTH_MM
from tactiboard.model.notation import COLUMNS, Side
from tactiboard.tools.parts.joints import FLOOR_MM, MODULE_MM, TAB, roofed_socket
from tactiboard.tools.parts.lettering import braille, dome, lettering
from tactiboard.tools.parts.module import TABLE_MM
from tactiboard.tools.parts.relief import rounded_ridges
from tactiboard.tools.parts.solids import (
    FIT_MM,
    Shape,
    Solid,
    disc,
    loft,
    merged,
    prism,
    rectangle,
    rounded,
)

RIM_MM = 30.0
SMALL_BOARD = min(HALL.sizes)
_STRIP_MM = 0.5
_TOP = WELL_DEPTH_MM
_LENGTH = MODULE_MM - FIT_MM


class RimPiece(NamedTuple):
    """The rim along one module. `place` counts from the left of somebody who sits at that side."""

    size: int
    side: Side
    place: int

    @property
    def labels(self) -> str:
        along = COLUMNS if self.side in (Side.NEAR, Side.FAR) else "12345678"
        forwards = self.side in (Side.NEAR, Side.RIGHT)
        return along[: self.size][:: 1 if forwards else -1][2 * self.place :][:2]

    @property
    def name(self) -> str:
        return f"{self.side.name.lower()}-{self.labels}"


def rim_pieces(size: int) -> Iterator[RimPiece]:
    return (RimPiece(size, side, place) for side in Side for place in range(size // 2))


def rim(piece: RimPiece) -> Solid:
    solid = prism(_outline(piece), TABLE_MM, _TOP) + _markings(piece)
    socket = roofed_socket()
    for_boxes = (socket + socket.mirror((1, 0, 0))).translate((0, -RIM_MM, 0))
    cable_way = loft(
        *((rectangle(width, 4 * RIM_MM), z) for width, z in ((28, -1), (28, 5), (10, 14.5)))
    )
    cuts = socket.rotate((0, 0, 180)) + for_boxes + cable_way
    tab = prism(TAB.rotate(180), TABLE_MM, TABLE_MM + FLOOR_MM)
    return _in_place(piece, solid + tab - cuts.translate((0, 0, TABLE_MM)))


def label_strip(piece: RimPiece) -> Solid:
    """A piece's markings on a thin strip, to glue on a cut board. A laser cannot raise braille."""
    # The dome starts below its ground, and would stick out under so thin a strip.
    markings = _markings(piece).translate((0, 0, _STRIP_MM)).trim_by_plane((0, 0, 1), _TOP)
    return _in_place(piece, prism(_outline(piece), _TOP, _TOP + _STRIP_MM) + markings)


def _in_place(piece: RimPiece, solid: Solid) -> Solid:
    """A piece is modelled as if for the near side, with its inner edge on the x axis."""
    half = piece.size * CELL_PITCH_MM / 2
    solid = solid.translate(((piece.place + 0.5) * MODULE_MM - half, -half, 0))
    return solid.rotate((0, 0, 90 * (Side.NEAR - piece.side)))


def _outline(piece: RimPiece) -> Shape:
    """The first piece of each side includes the corner to its left."""
    depth = RIM_MM - FIT_MM
    bar = rectangle(_LENGTH, depth, 0, -RIM_MM / 2)
    if piece.place > 0:
        return bar
    corner = rectangle(2 * RIM_MM, depth, -_LENGTH / 2, -RIM_MM / 2)
    square_on_the_inside = corner ^ rectangle(2 * MODULE_MM, RIM_MM)
    return bar + rounded(corner, 6) + square_on_the_inside


def _markings(piece: RimPiece) -> Solid:
    # For rules under which a tile at the edge must match the rim, as if that were a ridged tile.
    ridges = merged(
        rectangle(_LENGTH - 1, RIDGE_WIDTH_MM, 0, -1.5 - n * RIDGE_PITCH_MM) for n in range(2)
    )
    marks = _corner_mark(piece).translate((-(MODULE_MM + RIM_MM) / 2, -RIM_MM / 2, 0))
    for label, x in zip(piece.labels, (-CELL_PITCH_MM / 2, CELL_PITCH_MM / 2), strict=True):
        marks += prism(lettering(label.upper(), 12).translate((x - 8, -19)), 0, RELIEF_MM)
        marks += braille(label).translate((x + 9, -19, 0))
    return (marks + rounded_ridges(ridges)).translate((0, 0, _TOP))


def _corner_mark(piece: RimPiece) -> Solid:
    """A dome at `a1`, and on the small board a ring at the opposite corner."""
    if piece.place == 0 and piece.side is Side.NEAR:
        return dome(16, 5)
    if piece.place == 0 and piece.side is Side.FAR and piece.size == SMALL_BOARD:
        return rounded_ridges(disc(16) - disc(11), 2)
    return Solid()
