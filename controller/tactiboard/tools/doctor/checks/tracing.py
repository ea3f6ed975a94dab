"""Traces each reading to the spot whose field caused it.

As a known tile is turned, each spot of its cell has a series of fields of its own, which differs
from the other three even if it is weakened or upside down.
"""

from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

import numpy as np

from tactiboard.boards.physical import FAR_BAND_MT
from tactiboard.model.tiles.codes import Code, turned
from tactiboard.sensing.calibration import Floats
from tactiboard.sensing.decode import nominal_mt
from tactiboard.tools.doctor.checks.symptoms import Flags
from tactiboard.tools.doctor.circuit import Circuit

# A sensor's gain, against the board's. Calibration evens out what lies between these.
_WEAK_BELOW, _STRONG_ABOVE = 0.48, 1.9
# A board's strength is judged against this range, so that a board that is weak all over shows.
_STRENGTH_RANGE = (0.65, 2.0)
_ALIKE_WITHIN = 0.05


class Turning(NamedTuple):
    """The tile, laid on one place and turned there."""

    place: int
    turns: tuple[int, ...]  # As asked, in quarters.
    fields_mt: Floats  # A row of every sensor's field for each turn that was seen.

    @property
    def complete(self) -> bool:
        return len(self.fields_mt) == len(self.turns)


class Trace(NamedTuple):
    """Where in a frame the field at one spot showed up, and how strongly."""

    sensor: int
    gain: float  # Against the strength of the board, so negative only if it alone is reversed.

    @property
    def is_weak(self) -> bool:
        return abs(self.gain) < _WEAK_BELOW

    @property
    def is_strong(self) -> bool:
        return abs(self.gain) > _STRONG_ABOVE


def _expected_mt(circuit: Circuit, code: Code, turns: Sequence[int]) -> Floats:
    plain_mt: Floats = np.array([nominal_mt(turned(code, quarters)) for quarters in turns])
    return plain_mt + circuit.bias_mt


def _moved(turning: Turning, sound: Flags) -> list[int]:
    felt = np.abs(turning.fields_mt).max(axis=0) >= FAR_BAND_MT[0]
    sensors: list[int] = np.flatnonzero(felt & sound).tolist()
    return sensors


def turns_made(circuit: Circuit, code: Code, turning: Turning, sound: Flags) -> tuple[int, ...]:
    """Clockwise as asked, unless the readings are a better fit to the other way."""
    seen_mt = turning.fields_mt[:, _moved(turning, sound)]

    def fit(turns: tuple[int, ...]) -> float:
        expected_mt = _expected_mt(circuit, code, turns)
        along_mt = seen_mt.T @ expected_mt / np.linalg.norm(expected_mt, axis=0)
        return float(np.abs(along_mt).max(axis=1).sum())

    return max(turning.turns, tuple(-quarters for quarters in turning.turns), key=fit)


def board_strength(
    circuit: Circuit, code: Code, turnings: Sequence[Turning], sound: Flags
) -> float:
    """The typical sensor's gain, which is negative if most of them are upside down."""
    gains = [
        trace.gain
        for turning in turnings
        if turning.complete
        for trace in _trace(turning, _expected_mt(circuit, code, turning.turns), sound).values()
        if trace
    ]
    size = np.clip(np.median(np.abs(gains or [1])), *_STRENGTH_RANGE)
    return float(-size if np.sign(gains).sum() < 0 else size)


def simplest_traces(
    circuit: Circuit,
    code: Code,
    turning: Turning,
    ways: Sequence[Sequence[int]],
    sound: Flags,
    strength: float,
) -> dict[int, Trace | None]:
    """Of the ways in which the tile may have lain, the first that blames the fewest sensors."""
    return min(
        (_trace(turning, strength * _expected_mt(circuit, code, way), sound) for way in ways),
        key=lambda traces: sum(is_odd(spot, trace, sound) for spot, trace in traces.items()),
    )


def _trace(turning: Turning, expected_mt: Floats, sound: Flags) -> dict[int, Trace | None]:
    """For each spot of the place, the sensor whose readings are most like its field."""
    traces: dict[int, Trace | None] = dict.fromkeys(range(4 * turning.place, 4 * turning.place + 4))
    sizes_mt = np.linalg.norm(expected_mt, axis=0)
    for sensor in _moved(turning, sound):
        along_mt = turning.fields_mt[:, sensor] @ expected_mt / sizes_mt
        best = int(np.abs(along_mt).argmax())
        spot = 4 * turning.place + best
        if traces[spot] is None or sensor == spot:
            traces[spot] = Trace(sensor, float(along_mt[best] / sizes_mt[best]))
    return traces


def bridges(turning: Turning, sound: Flags) -> set[tuple[int, int]]:
    fields_mt = turning.fields_mt
    return {
        (first, second)
        for first, second in combinations(_moved(turning, sound), 2)
        if np.linalg.norm(fields_mt[:, first] - fields_mt[:, second])
        < _ALIKE_WITHIN * np.linalg.norm(fields_mt[:, first])
    }


def is_odd(spot: int, trace: Trace | None, sound: Flags) -> bool:
    if trace is None:
        return bool(sound[spot])
    return trace.sensor != spot or trace.gain < 0 or trace.is_weak or trace.is_strong
