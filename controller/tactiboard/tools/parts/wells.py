"""The wells that tiles lie in, and the shape of the tile's foot that fits them."""

from tactiboard.boards.physical import CELL_PITCH_MM, TILE_WIDTH_MM, WELL_DEPTH_MM, WELL_PLAY_MM
from tactiboard.tools.parts.solids import Solid, grown, loft, prism, rectangle, rounded, union

# The foot and the well have this much cut off their corners. The face has not, so cannot go in.
KEY_MM = 5.0
SQUARE = rectangle(TILE_WIDTH_MM, TILE_WIDTH_MM)
_ACROSS_CORNERS_MM = (TILE_WIDTH_MM - KEY_MM) * 2**0.5
FOOT = SQUARE ^ rectangle(_ACROSS_CORNERS_MM, _ACROSS_CORNERS_MM).rotate(45)
WELL = grown(FOOT, WELL_PLAY_MM)

TRAY_CELLS = 3  # Along each side.
_TRAY_MM = TRAY_CELLS * CELL_PITCH_MM + 3
TRAY_OUTLINE = rounded(rectangle(_TRAY_MM, _TRAY_MM), 4)


def cell_centres(across: int) -> list[tuple[float, float]]:
    """The centres of a square of cells around the origin, row by row from the near left."""
    steps = [(index - (across - 1) / 2) * CELL_PITCH_MM for index in range(across)]
    return [(x, y) for y in steps for x in steps]


def wells(across: int) -> Solid:
    """What to cut away for a square of wells, whose floors are at height 0."""
    lead_in = loft((WELL, WELL_DEPTH_MM - 0.5), (grown(WELL, 0.8), WELL_DEPTH_MM + 0.5))
    well = prism(WELL, 0, WELL_DEPTH_MM - 0.5) + lead_in
    return union(well.translate((x, y, 0)) for x, y in cell_centres(across))


def tray() -> Solid:
    return prism(TRAY_OUTLINE, -1.5, WELL_DEPTH_MM) - wells(TRAY_CELLS)
