"""The box that keeps hands off the hub's heat sink. The origin is the centre of the hub's top."""

from tactiboard.boards.physical import CIRCUIT_BOARD_MM
from tactiboard.model.notation import Side
from tactiboard.tools.parts import boxes
from tactiboard.tools.parts.solids import (
    Shape,
    Solid,
    disc,
    merged,
    prism,
    rectangle,
    stood_at,
    union,
)

HUB_MM = (160.0, 100.0)
HUB_SCREWS = [(x, y) for x in (-76.0, 76.0) for y in (-46.0, 46.0)]
# Room over the hub for its heat sink, and for a loudspeaker 35 mm deep above its plugs.
HEADROOM_MM = 50.0
SPEAKER_AT = (20.0, -20.0)

_BOX = boxes.Box("hub", 167, 120, {})
_FLOOR_MM = -CIRCUIT_BOARD_MM - 4  # The top of the floor, clear of the parts' legs.
_HEAT_SINK_X_MM = -52.0


def _vents(length: float, x: float, y: float) -> Shape:
    """Slots too narrow for a finger."""
    return merged(rectangle(3, length, x + 6 * step, y) for step in range(-3, 4))


def _notch(width: float, depth: float, x: float) -> Shape:
    """Cables are laid in from above with their plugs on, and the lid shuts them in."""
    return rectangle(width, 2 * depth, x, HEADROOM_MM)


def wall_openings() -> dict[Side, Shape]:
    """What is cut out of each wall, seen from outside, with x = 0 in the wall's middle."""
    jack_and_leds, pico_usb = rectangle(23, 13, -13.5, 6.5), rectangle(14, 11, 30.5, 13.5)
    pi_ribbon, seat_cables = _notch(56, 3, -43), _notch(30, 6, 30)
    return {
        Side.LEFT: jack_and_leds + pico_usb,
        Side.NEAR: pi_ribbon + seat_cables,
        Side.RIGHT: _notch(60, 8, 0),
        Side.FAR: _vents(20, -_HEAT_SINK_X_MM, 13),
    }


def lid_openings() -> Shape:
    grille = merged(disc(3, 5 * x, 5 * y, sides=12) for x in range(-3, 4) for y in range(-3, 4))
    return _vents(20, _HEAT_SINK_X_MM, 36) + grille.translate(SPEAKER_AT)


def tub() -> Solid:
    solid = boxes.shell(_BOX, _FLOOR_MM, HEADROOM_MM)
    for side, openings in wall_openings().items():
        out = (_BOX.depth if side in (Side.NEAR, Side.FAR) else _BOX.width) / 2
        solid -= stood_at(side, openings, out - 3, out + 1)
    posts = (disc(7, *at) - disc(boxes.SCREW_BITE_MM, *at) for at in HUB_SCREWS)
    return solid + union(prism(post, _FLOOR_MM, -CIRCUIT_BOARD_MM) for post in posts)


def lid() -> Solid:
    return boxes.cover(_BOX, lid_openings(), HEADROOM_MM, HEADROOM_MM + 2.5)
