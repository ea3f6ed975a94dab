"""What the tiles of a saved game show of a board whose calibration is lost."""

from collections.abc import Mapping, Sequence
from math import hypot
from statistics import median

from tactiboard.model.tiles.codes import Code
from tactiboard.sensing.calibration import GAIN_RANGE
from tactiboard.sensing.decode import fitted_strength, nominal_mt
from tactiboard.sensing.spots import Spots

# The codes that the game puts in each cell, by the cell's index. Equal tiles have different codes.
Presumed = Mapping[int, Sequence[Code]]

# The cosine between the fields and those that are due. It allows for uneven sensors with no zero.
_ALIKE = 0.94
_NOMINAL = (0.85, 1.2)


def strength_shown(fields_mt: Sequence[Spots], presumed: Presumed) -> float | None:
    """The board's sign and strength, if most tiles are in place and they are not nominal."""
    strengths = []
    for index, codes in presumed.items():
        seen = fields_mt[index]
        fits = [(fitted_strength(seen, code), hypot(*nominal_mt(code))) for code in codes]
        strength, size_mt = max(fits, key=lambda fit: abs(fit[0] * fit[1]))
        if abs(strength * size_mt) > _ALIKE * hypot(*seen):
            strengths.append(strength)
    if not strengths:
        return None
    strength = median(strengths)
    agreeing = sum(abs(each - strength) < 0.35 * abs(strength) for each in strengths)
    plausible = GAIN_RANGE[0] <= abs(strength) <= GAIN_RANGE[1]
    if not plausible or agreeing <= len(presumed) / 2 or _NOMINAL[0] < strength < _NOMINAL[1]:
        return None
    return strength
