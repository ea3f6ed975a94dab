"""A tile that is played either way up. Height 0 is its back, and its front is up.

Its corners are cut off from top to bottom, so both sides go into a well. It is as thick as any
other tile, relief included, which makes a near magnet a far one when it is turned over. A smooth
back is the base of the body. A back with relief is a third piece, since relief prints only upwards.
"""

from functools import cache

from tactiboard.boards.physical import TILE_HEIGHT_MM
from tactiboard.games.relief import EDGE_BEVEL_MM, RELIEF_MM, RIDGE_WIDTH_MM, Relief
from tactiboard.tools.parts.magnets import Pocket
from tactiboard.tools.parts.relief import rounded_ridges
from tactiboard.tools.parts.solids import LAYER_MM, Solid, fourfold, grown, loft, prism, rectangle
from tactiboard.tools.parts.tile import (
    FACE_MM,
    SEAM_MM,
    UNDERCUT_MM,
    notch,
    on_every_side,
    with_posts,
    with_relief,
    with_sockets,
)
from tactiboard.tools.parts.wells import FOOT

BACK_MM = 2 * LAYER_MM  # The plate that bears the relief of a back.
OUTLINE = FOOT - fourfold(notch())

_FACE = grown(FOOT, -EDGE_BEVEL_MM) - fourfold(notch(EDGE_BEVEL_MM))
# A ridge across each corner. The tile stands on these, so it cannot rock on a relief in its middle.
_RUNNERS = fourfold(rectangle(6, RIDGE_WIDTH_MM, 0, 26).rotate(45))
_LIP_MM = 3.0  # From either side to the groove that a fingertip lifts the tile by.


def is_smooth(relief: Relief) -> bool:
    return not (relief.patches or relief.letters)


def seam_mm(back: Relief) -> float:
    return SEAM_MM if is_smooth(back) else SEAM_MM + RELIEF_MM


def pieces(
    number: int, pockets: list[Pocket], front: Relief, back: Relief
) -> dict[str, dict[str, Solid]]:
    """Each piece as it lies on the printer's bed, with a solid for each of its colours."""
    seam = seam_mm(back)
    base = 0 if is_smooth(back) else RELIEF_MM + BACK_MM
    block = _block(is_smooth(back), is_smooth(front))
    body = with_posts(_between(block, base, seam), number, pockets, seam)
    lid = with_sockets(_between(block, seam, TILE_HEIGHT_MM), number, pockets, seam)
    found = {"body": _lowered({back.ground: body}, base), "lid": _lowered(_side(lid, front), seam)}
    if base:
        plate = _between(_block(False, False), FACE_MM - BACK_MM, FACE_MM)
        found["back"] = _lowered(_side(plate, back), FACE_MM - BACK_MM)
    return found


@cache
def _block(has_smooth_back: bool, has_smooth_front: bool) -> Solid:
    """The whole tile without its relief. A side that has none is that much thicker."""
    low = 0 if has_smooth_back else RELIEF_MM
    high = TILE_HEIGHT_MM if has_smooth_front else FACE_MM
    bevel, inner, wide = EDGE_BEVEL_MM, grown(FOOT, -EDGE_BEVEL_MM), notch(2 * EDGE_BEVEL_MM)
    block = loft((inner, low), (FOOT, low + bevel), (FOOT, high - bevel), (inner, high))
    lower_lip, upper_lip = _LIP_MM, TILE_HEIGHT_MM - _LIP_MM
    groove = loft(
        (notch(), lower_lip),
        (notch(UNDERCUT_MM), lower_lip + 1.5),
        (notch(UNDERCUT_MM), upper_lip - 1.5),
        (notch(), upper_lip),
    )
    cut = prism(notch(), 0, TILE_HEIGHT_MM) + groove
    return block - on_every_side(cut + loft((notch(), high - bevel), (wide, high + bevel)))


def _side(ground: Solid, relief: Relief) -> dict[str, Solid]:
    if not is_smooth(relief):
        ground += rounded_ridges(_RUNNERS).translate((0, 0, FACE_MM))
    return with_relief(ground, relief, _FACE - grown(_RUNNERS, 1))


def _between(solid: Solid, bottom: float, top: float) -> Solid:
    return solid ^ prism(grown(FOOT, 1), bottom, top)


def _lowered(inks: dict[str, Solid], by: float) -> dict[str, Solid]:
    return {ink: solid.translate((0, 0, -by)) for ink, solid in inks.items()}
