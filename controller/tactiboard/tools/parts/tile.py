"""A tile, in two pieces that print with no pause and no supports. Height 0 is its base.

The body is a plate with a post for each magnet, and an open pocket in the top of each post. The lid
comes down over the posts and closes every pocket. Two pegs of filament then go in from the sides,
through the lid and two tenons on the body, so that the tile stays shut even if its glue fails.
"""

from enum import Enum, auto
from functools import cache
from math import cos, pi

from tactiboard.boards.physical import TILE_HEIGHT_MM, TILE_WIDTH_MM, WELL_DEPTH_MM
from tactiboard.games.relief import CORNER_RADIUS_MM, EDGE_BEVEL_MM, RELIEF_MM, Relief
from tactiboard.tools.parts.lettering import lettering
from tactiboard.tools.parts.magnets import POCKET_WIDTH_MM, Pocket, sign
from tactiboard.tools.parts.relief import relief_by_ink
from tactiboard.tools.parts.solids import (
    FIT_MM,
    LAYER_MM,
    Shape,
    Solid,
    disc,
    fourfold,
    grown,
    loft,
    merged,
    polygon,
    prism,
    rectangle,
    rounded,
    union,
)
from tactiboard.tools.parts.wells import FOOT, KEY_MM, SQUARE

# The lid lies on the body at this height.
SEAM_MM = 1.5
# All that is higher than this is relief, so one change of filament gives a lid its two colours.
FACE_MM = TILE_HEIGHT_MM - RELIEF_MM

# The notches of two neighbours make a gap for a fingertip. They are in the sides, because the
# corners are needed to keep a tile from going in face down.
_NOTCH_WIDTH_MM, _NOTCH_DEPTH_MM = 20.0, 4.0
_NOTCH_RADIUS_MM = _NOTCH_WIDTH_MM**2 / (8 * _NOTCH_DEPTH_MM) + _NOTCH_DEPTH_MM / 2
UNDERCUT_MM = 1.25

_POST_MM = POCKET_WIDTH_MM + 3
_TENON_AT_MM = 13.5  # From the centre, along x and along y.
# Its corners are round, to leave the lid a thick wall between it and the nearest post.
_TENON = rounded(rectangle(6, 6, _TENON_AT_MM, _TENON_AT_MM), 2)
_TENON_TOP_MM = 8.5
_PEG_HEIGHT_MM = 4.75
_PEG_HOLE_MM = 2.1  # For filament of 1.75 mm. A level hole prints smaller than it is drawn.
PEG_LENGTH_MM = 16.0

_ENGRAVING_MM = 2 * LAYER_MM
_NUMBER_AT = (0, -13)


class Lids(Enum):
    """How the lids of a set of tiles are made."""

    RELIEF = auto()
    SPLIT_COLOURS = auto()  # The same, in a file for each colour.
    BLANK = auto()


def notch(deeper: float = 0) -> Shape:
    centre = TILE_WIDTH_MM / 2 - _NOTCH_DEPTH_MM + _NOTCH_RADIUS_MM
    return disc(2 * (_NOTCH_RADIUS_MM + deeper), 0, centre, sides=48)


_CORNERS = rounded(SQUARE, CORNER_RADIUS_MM)
_BEVELLED = rounded(grown(SQUARE, -EDGE_BEVEL_MM), CORNER_RADIUS_MM - EDGE_BEVEL_MM)
LID_OUTLINE = _CORNERS - fourfold(notch())
_FACE = _BEVELLED - fourfold(notch(EDGE_BEVEL_MM))


def _and_opposite(solid: Solid) -> Solid:
    return solid + solid.rotate((0, 0, 180))


@cache
def _peg_holes() -> Solid:
    """Eight-sided, so that their roofs need no support."""
    section = disc(_PEG_HOLE_MM / cos(pi / 8), sides=8).rotate(22.5)
    side = TILE_WIDTH_MM / 2
    hole = prism(section, side - PEG_LENGTH_MM, side + 1).rotate((0, 90, 0))
    return _and_opposite(hole.translate((0, _TENON_AT_MM, _PEG_HEIGHT_MM)))


def _label(number: int) -> Shape:
    return lettering(f"{number:02}", 4.5)


def _sign(pocket: Pocket) -> Shape:
    """A spot's sign is beside its post. The centre's goes round its post, between the others."""
    if pocket.x == pocket.y == 0:
        return sign(pocket.positive, 10)
    return sign(pocket.positive, 4).translate((1.9 * pocket.x, 0.85 * pocket.y))


def body(number: int, pockets: list[Pocket]) -> Solid:
    """The lower piece. A post ends flush with its magnet, so a finger can tell that it is in."""
    plate = loft((grown(FOOT, -0.6), 0), (FOOT, 0.75), (FOOT, SEAM_MM))
    return with_posts(plate - prism(fourfold(notch(UNDERCUT_MM)), 0, SEAM_MM), number, pockets)


def with_posts(plate: Solid, number: int, pockets: list[Pocket], seam: float = SEAM_MM) -> Solid:
    """Makes a body of a plate whose top is at the seam."""
    marks = merged(map(_sign, pockets)) + _label(number).translate(_NUMBER_AT)
    root = seam - _ENGRAVING_MM
    solid = plate - prism(marks, root, seam)
    solid += _and_opposite(prism(_TENON, root, _TENON_TOP_MM)) - _peg_holes()
    solid += union(prism(disc(_POST_MM, p.x, p.y), root, p.top) for p in pockets)
    return solid - union(prism(disc(POCKET_WIDTH_MM, p.x, p.y), p.floor, p.roof) for p in pockets)


def _socket(post: Shape, seam: float, roof: float) -> Solid:
    """The hole in a lid for a post. Its mouth is wider, because a first layer spreads."""
    wall = grown(post, FIT_MM)
    mouth = loft((grown(wall, 0.4), seam - 0.1), (wall, seam + 0.5))
    return prism(wall, seam, roof) + mouth


@cache
def _lid_block() -> Solid:
    below_bevel = FACE_MM - EDGE_BEVEL_MM
    shoulder = WELL_DEPTH_MM + 0.5
    block = prism(FOOT, SEAM_MM, shoulder) + loft(
        (FOOT, shoulder),
        (_CORNERS, shoulder + 0.8 * KEY_MM),
        (_CORNERS, below_bevel),
        (_BEVELLED, FACE_MM),
    )
    # The notch is deeper below, which leaves a lip to lift the tile by.
    lip = FACE_MM - 2
    cut = (
        loft((notch(UNDERCUT_MM), 0), (notch(UNDERCUT_MM), lip - 1.5), (notch(), lip))
        + prism(notch(), 0, FACE_MM)
        + loft((notch(), below_bevel), (notch(2 * EDGE_BEVEL_MM), FACE_MM + EDGE_BEVEL_MM))
    )
    return block - on_every_side(cut)


def on_every_side(solid: Solid) -> Solid:
    return union(solid.rotate((0, 0, 90 * quarters)) for quarters in range(4))


def with_sockets(block: Solid, number: int, pockets: list[Pocket], seam: float = SEAM_MM) -> Solid:
    """Makes a lid of a block whose underside is at the seam.

    A code's sum is odd, so a body has one tall post or three, and its lid fits one way only.
    """
    tenons = _and_opposite(_socket(_TENON, seam, _TENON_TOP_MM + LAYER_MM)) + _peg_holes()
    posts = union(_socket(disc(_POST_MM, p.x, p.y), seam, p.roof) for p in pockets)
    underneath = _label(number).mirror((1, 0)).translate(_NUMBER_AT)
    return block - tenons - posts - prism(underneath, 0, seam + _ENGRAVING_MM)


def flat_lid(number: int, pockets: list[Pocket]) -> Solid:
    return with_sockets(_lid_block(), number, pockets)


def lid_by_ink(number: int, pockets: list[Pocket], relief: Relief) -> dict[str, Solid]:
    """A solid for each colour, that of the ground first."""
    return with_relief(flat_lid(number, pockets), relief, _FACE)


def with_relief(ground: Solid, relief: Relief, within: Shape) -> dict[str, Solid]:
    """Raises the relief on a solid whose top is the tile's face."""
    inks = {relief.ground: ground}
    for ink, solid in relief_by_ink(relief, within).items():
        inks[ink] = inks.get(ink, Solid()) + solid.translate((0, 0, FACE_MM))
    return inks


def blank_lid(number: int, pockets: list[Pocket]) -> Solid:
    """A flat lid, to glue an existing tactile tile on. Its arrow points to the face's far side."""
    marks = polygon((-4, 7), (4, 7), (0, 14)) + _label(number)
    return flat_lid(number, pockets) - prism(marks, FACE_MM - LAYER_MM, TILE_HEIGHT_MM)
