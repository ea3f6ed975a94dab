"""The boxes for buttons: a tub that holds the switches, loose caps, and a lid that holds those in.

Height 0 is the table.
"""

from typing import NamedTuple

from tactiboard.model.events import Key
from tactiboard.model.notation import Side
from tactiboard.tools.parts.joints import docking_tabs
from tactiboard.tools.parts.lettering import braille, lettering
from tactiboard.tools.parts.solids import (
    FIT_MM,
    Shape,
    Solid,
    disc,
    grown,
    loft,
    merged,
    polygon,
    prism,
    rectangle,
    rounded,
    stood_at,
    union,
)

SWITCH_WIDTH_MM = 12.0
SWITCH_HEIGHT_MM = 7.3  # From its underside to the top of its plunger.
SWITCH_PIPS = disc(2, 0, -4.5) + disc(2, 0, 4.5)  # Holes for the two pips under a switch.
MOTOR_WIDTH_MM = 10.0
SCREW_BITE_MM = 2.6  # A hole in which an M3 screw cuts its own thread.

SWITCH_SEAT_MM = 7.0
_WALL_MM = 2.0
_CAP_FOOT_MM = SWITCH_SEAT_MM + SWITCH_HEIGHT_MM
_FLANGE_MM = 1.5
_LID_FOOT_MM = _CAP_FOOT_MM + _FLANGE_MM + FIT_MM
_LID_TOP_MM = _LID_FOOT_MM + 3
SWITCH_BELOW_LID_MM = _LID_FOOT_MM - SWITCH_SEAT_MM

# The buttons' names, as the board speaks them in each language.
BUTTON_NAMES = {
    "en": {Key.DONE: "DONE", Key.ASK: "ASK", Key.MENU: "MENU"},
    "fr": {Key.DONE: "VALIDER", Key.ASK: "AIDE", Key.MENU: "MENU"},
}
_CAPS = {
    Key.DONE: disc(24),
    Key.ASK: rounded(polygon((-16, -9), (16, -9), (0, 18)), 2.5),
    Key.MENU: rounded(rectangle(20, 20), 1.5),
}


class Box(NamedTuple):
    """A box seen from above, and where its buttons and its motor are."""

    name: str
    width: float
    depth: float
    buttons: dict[Key, tuple[float, float]]
    motor: tuple[float, float] | None = None

    @property
    def outline(self) -> Shape:
        return rounded(rectangle(self.width, self.depth), 5)

    @property
    def screws(self) -> list[tuple[float, float]]:
        x, y = self.width / 2 - 5, self.depth / 2 - 5
        return [(-x, y), (x, y), (x, -y), (-x, -y)]


SEAT_BOX = Box("seat", 104, 96, {Key.ASK: (-24, 24), Key.DONE: (24, 24)}, motor=(0, -30))
MENU_BOX = Box("menu", 68, 68, {Key.MENU: (0, 14)})


def shell(box: Box, floor: float, top: float) -> Solid:
    """Walls that stand on a floor at that height, with a post for a screw in each corner."""
    posts = merged(disc(9, *screw) for screw in box.screws)
    holes = merged(disc(SCREW_BITE_MM, *screw) for screw in box.screws)
    inside = grown(box.outline, -_WALL_MM) - posts + holes
    return prism(box.outline, floor - _WALL_MM, top) - prism(inside, floor, top + 1)


def cover(box: Box, openings: Shape, bottom: float, top: float) -> Solid:
    """A plate for a shell. Its screws are sunk, so that no finger catches on them."""
    holes = merged(disc(3.4, *screw) for screw in box.screws)
    countersink = loft((disc(3), top - 1.8), (disc(7), top + 0.2))
    countersinks = union(countersink.translate((x, y, 0)) for x, y in box.screws)
    return prism(box.outline - openings - holes, bottom, top) - countersinks


def tub(box: Box) -> Solid:
    """A box without its lid.

    One with a motor gets no tabs for the rim, through which everybody would feel a secret's pulses.
    """
    diamond = rectangle(5.5, 5.5).rotate(45).translate((0, 6.5))
    cable_hole = stood_at(Side.FAR, diamond, box.depth / 2 - 4, box.depth / 2 + 4)
    solid = shell(box, _WALL_MM, _LID_FOOT_MM) - cable_hole
    solid += union(_cradle().translate((x, y, 0)) for x, y in box.buttons.values())
    return solid if box.motor else solid + docking_tabs(box.depth)


def _cradle() -> Solid:
    """Holds one switch, whose legs hang in slots to its left and right."""
    width = SWITCH_WIDTH_MM + 2 * FIT_MM
    slots = merged(rectangle(8, 8, x) for x in (-8.5, 8.5))
    block = prism(rectangle(width + 4, width + 4) - slots, 0, SWITCH_SEAT_MM + 2.5)
    seat = prism(rectangle(width, width), SWITCH_SEAT_MM, _LID_TOP_MM)
    return block - seat - prism(SWITCH_PIPS, SWITCH_SEAT_MM - 2, _LID_TOP_MM)


def lid(box: Box, language: str) -> Solid:
    openings = merged(grown(_CAPS[key], 0.35).translate(at) for key, at in box.buttons.items())
    solid = cover(box, openings, _LID_FOOT_MM, _LID_TOP_MM)
    for key, (x, y) in box.buttons.items():
        name = BUTTON_NAMES[language][key]
        solid += braille(name).translate((x, y - 20, _LID_TOP_MM))
        word = lettering(name, 8).translate((x, y - 33))
        solid += prism(word, _LID_FOOT_MM + 1, _LID_TOP_MM + 0.8)
    if box.motor:
        recess = disc(MOTOR_WIDTH_MM + 2 * FIT_MM) + rectangle(4, 12, 0, 6)
        solid -= prism(recess.translate(box.motor), 0, _LID_TOP_MM - 1)
        # A ring shows the hand where to rest.
        ring = (disc(20) - disc(17)).translate(box.motor)
        solid += prism(ring, _LID_TOP_MM - 0.5, _LID_TOP_MM + 0.8)
    return solid


def cap(key: Key, switch_below_lid: float = SWITCH_BELOW_LID_MM) -> Solid:
    """A button's top. It rests on the switch's plunger, and its flange keeps it under the lid."""
    shape, top = _CAPS[key], _LID_TOP_MM + 3.5
    plunger = _LID_FOOT_MM - switch_below_lid + SWITCH_HEIGHT_MM
    flange = prism(grown(shape, 2), plunger, _LID_FOOT_MM - FIT_MM)
    return flange + loft((shape, _CAP_FOOT_MM + 1), (shape, top - 1), (grown(shape, -1), top))
