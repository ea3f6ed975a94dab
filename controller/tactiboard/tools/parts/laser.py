"""What a laser cuts in place of the large printed parts.

A board is a base and a grid, each in one piece, with the rim's four walls between them. The modules
stand on spacers. A screw comes up through each spacer, and its tip finds a hole of the module.
"""

from typing import NamedTuple

from tactiboard.boards.physical import CELL_PITCH_MM, CIRCUIT_BOARD_MM
from tactiboard.model.notation import Side
from tactiboard.tools.parts import boxes, hub_box, module
from tactiboard.tools.parts.joints import MODULE_MM
from tactiboard.tools.parts.panels import Case
from tactiboard.tools.parts.rim import RIM_MM, SMALL_BOARD
from tactiboard.tools.parts.solids import Shape, disc, fourfold, merged, rectangle, rounded
from tactiboard.tools.parts.wells import TRAY_CELLS, TRAY_OUTLINE, WELL, cell_centres

SPACER_MM = 12.0
_SCREW_HOLE_MM = 3.0  # No wider than the screw, since it decides where a module lies.
_WALL_FROM_CELLS_MM = 21.0


class Cutter(NamedTuple):
    """How wide a cut the beam makes, and how thick the sheet is."""

    kerf_mm: float
    thickness_mm: float


def _screw_holes(places: list[tuple[float, float]]) -> Shape:
    return merged(disc(_SCREW_HOLE_MM, *at) for at in places)


def _wells(across: int) -> Shape:
    return merged(WELL.translate(centre) for centre in cell_centres(across))


def _board_case(size: int, thickness: float) -> Case:
    inside = size * CELL_PITCH_MM + 2 * _WALL_FROM_CELLS_MM
    return Case(inside, inside, SPACER_MM + CIRCUIT_BOARD_MM + module.FILM_MM, thickness)


def _board_plate(size: int, thickness: float) -> Shape:
    width = size * CELL_PITCH_MM + 2 * RIM_MM
    return rounded(rectangle(width, width), 6) - _board_case(size, thickness).slots()


def base(size: int, thickness: float) -> Shape:
    """The floor, with a screw hole under each hole of a module and at each module's corners."""
    modules = size // 2
    under_one = fourfold(disc(_SCREW_HOLE_MM, module.HOLE_FROM_CENTRE_MM))
    pins = merged(under_one.translate((2 * x, 2 * y)) for x, y in cell_centres(modules))
    corners = _screw_holes([(2 * x, 2 * y) for x, y in cell_centres(modules + 1)])
    return _board_plate(size, thickness) - pins - corners


def grid(size: int, thickness: float) -> Shape:
    """All the wells, and around them the top of the rim."""
    plate = _board_plate(size, thickness) - _wells(size)
    if size > SMALL_BOARD:
        corner = (SMALL_BOARD - size / 2) * CELL_PITCH_MM
        plate -= module.CORNER_HOLE.translate((corner, corner))
    return plate


def rim(size: int, thickness: float) -> list[Shape]:
    """The four walls. Each has a notch for cables beside each module."""
    case, modules = _board_case(size, thickness), size // 2
    middles = ((index - (modules - 1) / 2) * MODULE_MM for index in range(modules))
    notches = merged(rectangle(28, 16, x, case.height) for x in middles)
    return [case.wall(side, tabs_on_top=True) - notches for side in Side]


def tray() -> list[Shape]:
    """Two layers, to glue together."""
    return [TRAY_OUTLINE, TRAY_OUTLINE - _wells(TRAY_CELLS)]


def tub(box: boxes.Box, thickness: float) -> list[Shape]:
    """A floor, then its walls. The printed lid is screwed to spacers, and rests on the walls."""
    case = Case(box.width - 3, box.depth - 3, SPACER_MM, thickness)
    pips = merged(boxes.SWITCH_PIPS.translate(at) for at in box.buttons.values())
    floor = case.outline() - case.slots() - _screw_holes(box.screws) - pips
    cable_notch = {Side.FAR: rectangle(5, 10, 0, SPACER_MM)}
    return [floor, *(case.wall(side) - cable_notch.get(side, Shape()) for side in Side)]


def hub_case(thickness: float) -> list[Shape]:
    """A floor, a lid, then the walls. Spacers under and over the hub hold the first two."""
    hub_top = SPACER_MM + CIRCUIT_BOARD_MM
    width, depth = (side + 2 for side in hub_box.HUB_MM)
    case = Case(width, depth, hub_top + hub_box.HEADROOM_MM, thickness)
    plate, openings = case.outline() - _screw_holes(hub_box.HUB_SCREWS), hub_box.wall_openings()
    walls = (case.wall(side) - openings[side].translate((0, hub_top)) for side in Side)
    return [plate - case.slots(), plate - hub_box.lid_openings(), *walls]
