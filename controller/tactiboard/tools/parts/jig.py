"""The jig: a wand that picks up a magnet with the right pole up, and is slim enough to see past.

A magnet lies in each tip, both with north towards the minus end. A loose one clings in line with
them, so it hangs from the plus end with north up, and from the minus end with south up.
"""

from tactiboard.boards.physical import MAGNET_HEIGHT_MM
from tactiboard.tools.parts.magnets import POCKET_WIDTH_MM, sign
from tactiboard.tools.parts.solids import Solid, merged, prism, rectangle, rounded, side_by_side

_LENGTH_MM = 90.0
_WALL_MM = 1.0
_TOP_MM = _WALL_MM + 3.25
_SIGNS_MM = 18.0  # From the middle.
_OUTLINE = rectangle(_LENGTH_MM, POCKET_WIDTH_MM + 2 * _WALL_MM) + rounded(rectangle(50, 12), 3)


def wand() -> Solid:
    """The jig's body, along the x axis, with a slot in each tip for a magnet on its edge."""
    length = MAGNET_HEIGHT_MM + 0.2
    out = (_LENGTH_MM - length) / 2 - _WALL_MM
    slots = merged(rectangle(length, POCKET_WIDTH_MM, x) for x in (-out, out))
    return prism(_OUTLINE, 0, _TOP_MM) - prism(slots, _WALL_MM, _TOP_MM)


def cover() -> Solid:
    """Bears the signs. It fits either way round, so it can be glued on to match the magnets."""
    top = _TOP_MM + _WALL_MM
    # The minus lies across the wand, so that it is level while the wand is upright.
    plus, minus = sign(True, 8), sign(False, 8).rotate(90)
    signs = plus.translate((_SIGNS_MM, 0)) + minus.translate((-_SIGNS_MM, 0))
    return prism(_OUTLINE, _TOP_MM, top) + prism(signs, _TOP_MM, top + 1)


def jig() -> Solid:
    return side_by_side(piece.rotate((0, 0, 90)) for piece in (wand(), cover()))
