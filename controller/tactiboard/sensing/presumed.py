"""What the tiles of a saved game show of a board whose calibration is lost."""

from collections.abc import Mapping, Sequence
from math import hypot
from statistics import median
from typing import NamedTuple

from tactiboard.model.tiles.codes import Code
from tactiboard.sensing.calibration import GAIN_RANGE, Sign
from tactiboard.sensing.decode import fitted_strength, nominal_mt
from tactiboard.sensing.spots import Spots


class Played(NamedTuple):
    """The tile that the game puts in a cell."""

    codes: Sequence[Code]  # Equal tiles have different codes.
    has_twin: bool


Presumed = Mapping[int, Played]  # By the cell's index.

# The cosine between the fields and those that are due. It allows for uneven sensors with no zero.
_ALIKE = 0.94
_NOMINAL = (0.85, 1.2)


def strength_shown(fields_mt: Sequence[Spots], presumed: Presumed, sign: Sign) -> float | None:
    """The board's sign and strength, if most tiles are in place and they are proof of that."""
    strengths = {}
    for index, (codes, _) in presumed.items():
        seen = fields_mt[index]
        fits = [(fitted_strength(seen, code), hypot(*nominal_mt(code))) for code in codes]
        strength, size_mt = max(fits, key=lambda fit: abs(fit[0] * fit[1]))
        if abs(strength * size_mt) > _ALIKE * hypot(*seen):
            strengths[index] = strength
    if not strengths:
        return None
    strength = median(strengths.values())
    agreeing = [
        presumed[index]
        for index, each in strengths.items()
        if abs(each - strength) < 0.35 * abs(strength)
    ]
    plausible = GAIN_RANGE[0] <= abs(strength) <= GAIN_RANGE[1]
    if not (plausible and len(agreeing) > len(presumed) / 2 and _prove(agreeing, strength, sign)):
        return None
    return 1 if _NOMINAL[0] < strength < _NOMINAL[1] else strength


def _prove(tiles: Sequence[Played], strength: float, sign: Sign) -> bool:
    if sign is not Sign.UNKNOWN:
        return strength > 0 or sign is Sign.UNRECORDED
    if strength < 0:
        return len(tiles) > 1  # One alone may have been swapped for its twin.
    # The game may date from a day when a board that was upside down played every tile as its
    # twin. Then its tiles look right too, so only one with no twin is proof.
    return not all(tile.has_twin for tile in tiles)
