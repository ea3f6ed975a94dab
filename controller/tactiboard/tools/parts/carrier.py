"""A carrier: a tile whose lid holds one of the owner's own pieces, and says which one."""

from typing import NamedTuple
from unicodedata import normalize

from tactiboard.games.relief import RELIEF_MM
from tactiboard.model.preferences import Language
from tactiboard.tools.parts.lettering import braille, dome, lettering
from tactiboard.tools.parts.magnets import Pocket
from tactiboard.tools.parts.solids import FIT_MM, Solid, disc, loft, prism, union
from tactiboard.tools.parts.tile import FACE_MM, flat_lid

CUP_HEIGHT_MM = 4.0
PEG_DEPTH_MM = 7.5
_WALL_MM = 1.2
_BEVEL_MM = 0.4
_CORNER_MM = 16.5  # From the centre to a mark, along x and along y.


class Holder(NamedTuple):
    """The pieces that a set of carriers is for, and the language of their letters."""

    base_mm: float = 30.0
    peg_mm: float = 4.0
    language: Language = "en"


def inks(sign: str) -> tuple[str, str]:
    """The colour of a carrier, and that of its cup and its print."""
    return ("black", "white") if sign.islower() else ("white", "black")


def carrier_lid(number: int, pockets: list[Pocket], holder: Holder, sign: str) -> dict[str, Solid]:
    """A solid for each colour, that of the ground first. The marks are in the corners."""
    letter = normalize("NFD", sign.upper())[0]  # The font has no accents.
    dots = braille(letter).translate((-_CORNER_MM, -_CORNER_MM, FACE_MM))
    printed = prism(lettering(letter, 6).translate((_CORNER_MM, -_CORNER_MM)), 0, RELIEF_MM)
    hole = prism(disc(holder.peg_mm + 2 * FIT_MM), FACE_MM - PEG_DEPTH_MM, FACE_MM + 1)
    lid = flat_lid(number, pockets) - hole + dots
    if sign.islower():  # Sets for blind players mark the dark pieces with a point.
        point = dome(5, 2 * RELIEF_MM)
        lid += union(point.translate((x, _CORNER_MM, FACE_MM)) for x in (-_CORNER_MM, _CORNER_MM))
    ground, ink = inks(sign)
    return {ground: lid, ink: (_cup(holder.base_mm) + printed).translate((0, 0, FACE_MM))}


def _cup(base_mm: float) -> Solid:
    """A wall round the piece's base, on height 0. Its top is bevelled on both sides."""
    inside, shoulder = base_mm + 2 * FIT_MM, CUP_HEIGHT_MM - _BEVEL_MM

    def cylinder(width: float, flare: float) -> Solid:
        below, top = disc(width, sides=64), disc(width + 2 * flare, sides=64)
        return prism(below, 0, shoulder) + loft((below, shoulder), (top, CUP_HEIGHT_MM))

    return cylinder(inside + 2 * _WALL_MM, -_BEVEL_MM) - cylinder(inside, _BEVEL_MM)
