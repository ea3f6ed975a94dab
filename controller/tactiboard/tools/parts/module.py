"""The pieces of 2×2 cells: a base, a circuit board or a reed plate on that, and a grid on top.

Height 0 is a seated tile's base. The wells have no floor of their own: a tile lies on the circuit
board with only a film between, since anything thicker would weaken its field at the sensors.
"""

from tactiboard.boards.physical import (
    CELL_PITCH_MM,
    CIRCUIT_BOARD_MM,
    REED_OFF_CENTRE_MM,
    TILE_HEIGHT_MM,
    WELL_DEPTH_MM,
)
from tactiboard.tools.parts.joints import FLOOR_MM, MODULE_MM, SOCKET, TAB
from tactiboard.tools.parts.lettering import dome
from tactiboard.tools.parts.solids import (
    FIT_MM,
    Shape,
    Solid,
    disc,
    fourfold,
    loft,
    merged,
    prism,
    rectangle,
)
from tactiboard.tools.parts.wells import cell_centres, wells

# The circuit board's parts hang down, so it is supported only at its corners and holes.
HEADROOM_MM = 12.0
HOLE_FROM_CENTRE_MM = CELL_PITCH_MM / 2
HOLE_MM = 3.2
FILM_MM = 0.1
TABLE_MM = -(CIRCUIT_BOARD_MM + HEADROOM_MM + FLOOR_MM)

REED_MM = (14.0, 2.2)
# Any deeper, and the reed gets under 3.7 mT from a tile whose code opposes its centre magnet.
_OVER_REED_MM = 0.75

_HALF = MODULE_MM / 2
_OUTLINE = rectangle(MODULE_MM - FIT_MM, MODULE_MM - FIT_MM)
_PEG_MM = 2.9
_PEG_LENGTH_MM = 8.0
CORNER_HOLE = rectangle(2.6, 2.6).rotate(45)


def _at_holes(diameter: float, bottom: float, top: float) -> Solid:
    return prism(fourfold(disc(diameter, HOLE_FROM_CENTRE_MM)), bottom, top)


def base() -> Solid:
    """Bears a circuit board or a reed plate on posts. Its sides are open, for cables."""
    floor_top, top = TABLE_MM + FLOOR_MM, -CIRCUIT_BOARD_MM
    tabs, sockets = (fourfold(joint.translate((0, -_HALF))) for joint in (TAB, SOCKET))
    edge = _OUTLINE - rectangle(MODULE_MM - 6, MODULE_MM - 6)
    corners = edge ^ fourfold(rectangle(20, 20, _HALF, _HALF))
    supports = prism(corners, TABLE_MM, top) + _at_holes(7.6, TABLE_MM, top)
    floor = prism(_OUTLINE + tabs - sockets, TABLE_MM, floor_top)
    return floor + supports - _at_holes(_PEG_MM + FIT_MM, -_PEG_LENGTH_MM - 1, 0)


def grid() -> Solid:
    """The walls of four wells. Its pegs go through the circuit board into the base."""
    outline = _OUTLINE - fourfold(CORNER_HOLE.translate((_HALF, _HALF)))
    return prism(outline, 0, WELL_DEPTH_MM) - wells(2) + _at_holes(_PEG_MM, -_PEG_LENGTH_MM, 0)


def film() -> Shape:
    """A sheet just smaller than the circuit board, which keeps tiles from wearing its lacquer."""
    width = MODULE_MM - 1
    return rectangle(width, width) - fourfold(disc(HOLE_MM + 1, HOLE_FROM_CENTRE_MM))


def reed_plate() -> Solid:
    """Takes the circuit board's place, with a groove underneath for the reed of each cell."""
    length, width = (size + FIT_MM for size in REED_MM)
    grooves = merged(
        rectangle(length, width, x + REED_OFF_CENTRE_MM, y) for x, y in cell_centres(2)
    )
    plate = prism(_OUTLINE, -CIRCUIT_BOARD_MM, 0) - _at_holes(HOLE_MM, TABLE_MM, 1)
    return plate - prism(grooves, TABLE_MM, -_OVER_REED_MM)


def corner_post() -> Solid:
    """Stands in the hole where four grids meet, to mark the corner of 6×6 on a larger board."""
    shank, width = CORNER_HOLE.scale((0.92, 0.92)), 4.6
    top = TILE_HEIGHT_MM + 1
    post = loft((shank, WELL_DEPTH_MM), (disc(width), WELL_DEPTH_MM + 1.5), (disc(width), top))
    return prism(shank, 0, WELL_DEPTH_MM) + post + dome(width - 0.4, 1.5).translate((0, 0, top))
