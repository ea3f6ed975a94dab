"""From the four fields of a cell to a magnet code."""

from collections.abc import Sequence
from functools import cache
from math import copysign

from tactiboard.boards.physical import (
    CENTRE_MAGNET_AT_PAD_MT,
    FAR,
    FAR_BAND_MT,
    FIELD_MT,
    NEAR,
    NEAR_BAND_MT,
    NEAR_TO_FAR_RATIO,
    NONE_BELOW_MT,
    SENSOR_OFFSET_MT,
)
from tactiboard.model.readings import NoFace
from tactiboard.model.tiles.codes import SAFE_SUMS, Code, strength

# A tile at the very edge of a band would flicker with the noise. Once read, it gets this much more.
HYSTERESIS_MT = 0.2
# With less margin than this, noise and the differences between tiles make a cell unreliable.
THIN_MARGIN_MT = 0.25
# One standard deviation of a seated tile's field, by the size of the level.
_SCATTER_MT = (0.2, 0.4, 1.6)


def decode(fields_mt: Sequence[float]) -> Code | NoFace:
    """Never guesses: a field between two bands makes the whole cell unreadable."""
    levels = []
    strongest_far_mt, weakest_near_mt = 0.0, NEAR_BAND_MT[1]
    for field_mt in fields_mt:
        size_mt = abs(field_mt)
        if size_mt < NONE_BELOW_MT:
            level = 0
        elif FAR_BAND_MT[0] <= size_mt <= FAR_BAND_MT[1]:
            level, strongest_far_mt = FAR, max(strongest_far_mt, size_mt)
        elif NEAR_BAND_MT[0] <= size_mt <= NEAR_BAND_MT[1]:
            level, weakest_near_mt = NEAR, min(weakest_near_mt, size_mt)
        else:
            return NoFace.UNREADABLE
        levels.append(level if field_mt > 0 else -level)
    code = tuple(levels)
    if not any(code):
        return NoFace.EMPTY
    if strength(code) not in SAFE_SUMS or weakest_near_mt < NEAR_TO_FAR_RATIO * strongest_far_mt:
        return NoFace.UNREADABLE
    return code


def decode_any_tile(fields_mt: Sequence[float]) -> Code | NoFace:
    """Also reads a tile that has the reed board's centre magnet."""
    plain = decode(fields_mt)
    if plain is not NoFace.UNREADABLE:
        return plain
    centred = decode([field_mt - CENTRE_MAGNET_AT_PAD_MT for field_mt in fields_mt])
    return plain if isinstance(centred, NoFace) else centred


def resembles(fields_mt: Sequence[float], code: Code) -> bool:
    """Whether a cell with no zero could hold this tile, its sensors' offsets being unknown."""
    return margin_mt(fields_mt, code) > -SENSOR_OFFSET_MT


def margin_mt(fields_mt: Sequence[float], code: Code) -> float:
    """How far the worst spot is inside the band of its level. Negative if it is outside."""
    margins = []
    for field_mt, level in zip(fields_mt, code, strict=True):
        low_mt, high_mt = holding_range_mt(level)
        margins.append(min(field_mt - low_mt, high_mt - field_mt) - HYSTERESIS_MT)
    return min(margins)


@cache
def nominal_mt(code: Code) -> tuple[float, ...]:
    """The fields of a seated tile with no tolerances. Each magnet reaches all four sensors."""
    return tuple(
        sum(
            copysign(1, level) * FIELD_MT[abs(level)][(0, 1, 2, 1)[magnet - spot]]
            for magnet, level in enumerate(code)
            if level
        )
        for spot in range(4)
    )


def fitted_strength(fields_mt: Sequence[float], code: Code) -> float:
    """How strong a tile with this code comes closest to the fields. 1 is nominal."""
    due_mt = nominal_mt(code)
    along = sum(seen * due for seen, due in zip(fields_mt, due_mt, strict=True))
    return along / sum(due**2 for due in due_mt)


def misfit(fields_mt: Sequence[float], code: Code) -> float:
    """How unlike a seated tile with this code the fields are: chi-squared, typically under 4."""
    spots = zip(fields_mt, nominal_mt(code), code, strict=True)
    return sum(((seen - due) / _SCATTER_MT[abs(level)]) ** 2 for seen, due, level in spots)


def holding_range_mt(level: int) -> tuple[float, float]:
    """The fields within which a spot that has been read at this level stays there."""
    if level == 0:
        return -NONE_BELOW_MT - HYSTERESIS_MT, NONE_BELOW_MT + HYSTERESIS_MT
    weakest, strongest = NEAR_BAND_MT if abs(level) == NEAR else FAR_BAND_MT
    ends = copysign(weakest - HYSTERESIS_MT, level), copysign(strongest + HYSTERESIS_MT, level)
    return min(ends), max(ends)
