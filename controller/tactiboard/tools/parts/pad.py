"""A pad: one well over four Hall sensors in TO-92 packages. Height 0 is the floor of the well."""

from tactiboard.boards.physical import SENSOR_DEPTH_MM, SPOTS_MM, WELL_DEPTH_MM
from tactiboard.model.tiles.codes import SPOT_NAMES
from tactiboard.tools.parts.joints import docking_tabs
from tactiboard.tools.parts.lettering import dome, lettering
from tactiboard.tools.parts.solids import (
    FIT_MM,
    LAYER_MM,
    Shape,
    Solid,
    loft,
    merged,
    prism,
    rectangle,
    rounded,
    union,
)
from tactiboard.tools.parts.wells import wells

PACKAGE_MM = (4.0, 3.15)
# The sensing element is about in the middle of the package's marked face, and this far behind it.
ELEMENT_BEHIND_FACE_MM = 0.5

_WIDTH_MM = 68.0
_TABLE_MM = -7.0
_RING_MM = 23.5  # From the centre to the channel that gathers the wires.

# An RP2040-Zero is 18 × 23.5 mm. The rest is for its wires.
_BAY_MM = (26.0, 28.0)
_BAY_FLOOR_MM = -5.0
_BAY_WALL_MM = 1.0  # Thin, so that a plug reaches the USB socket behind it.


def pad() -> Solid:
    """The reed board's pad. It hooks to the rim, and its wires leave by its far edge."""
    tabs = docking_tabs(_WIDTH_MM).translate((0, 0, _TABLE_MM))
    return _block(rectangle(_WIDTH_MM, _WIDTH_MM), wires_to=_WIDTH_MM) + tabs


def reader_pad() -> Solid:
    """The reader's pad. A bay behind the well holds its RP2040, and a dome marks the front."""
    width, depth = _BAY_MM
    near = _WIDTH_MM / 2
    far = near + depth + _BAY_WALL_MM
    outline = rectangle(_WIDTH_MM, _WIDTH_MM) + rectangle(width + 6, far, 0, far / 2)
    bay = rectangle(width, depth, 0, near + depth / 2) + rectangle(10, 4, 0, far)
    front = dome(6, 1.5).translate((0, 5 - near, WELL_DEPTH_MM))
    return _block(outline, wires_to=near + 3) - prism(bay, _BAY_FLOOR_MM, WELL_DEPTH_MM) + front


def _block(outline: Shape, wires_to: float) -> Solid:
    """A well, and under it a named seat for each sensor and the channels for their wires."""
    width, length = (size + FIT_MM for size in PACKAGE_MM)
    x, y = SPOTS_MM[0]
    # The slot for its legs is too narrow for the package to slide into.
    legs = rectangle(width - 0.8, _RING_MM - y, x, (_RING_MM + y) / 2)
    face = ELEMENT_BEHIND_FACE_MM - SENSOR_DEPTH_MM
    seat = prism(rectangle(width, length, x, y) + legs, _TABLE_MM, face)
    ring = _channel(_RING_MM, -_RING_MM - 2.5, _RING_MM + 2.5)
    below = union((seat + ring).rotate((0, 0, 90 * quarters)) for quarters in range(4))
    below += _channel(0, _RING_MM, wires_to) + _spot_names()
    return prism(rounded(outline, 3), _TABLE_MM, WELL_DEPTH_MM) - wells(1) - below


def _spot_names() -> Solid:
    """Left and right change places when the pad is turned over, which is easy to forget."""
    names = merged(
        lettering(name.upper(), 4).mirror((1, 0)).translate((2.1 * x, 2.1 * y))
        for name, (x, y) in zip(SPOT_NAMES, SPOTS_MM, strict=True)
    )
    return prism(names, _TABLE_MM - 1, _TABLE_MM + 2 * LAYER_MM)


def _channel(x: float, near: float, far: float) -> Solid:
    """A groove for wires in the underside. Its roof is steep, so that it needs no support."""
    walls, ridge = (rectangle(width, far - near, x, (near + far) / 2) for width in (5, 0.1))
    return loft((walls, _TABLE_MM - 1), (walls, -5), (ridge, -1))
