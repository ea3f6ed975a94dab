"""Traces each reading to the spot whose field caused it.

As a known tile is turned, each spot of its cell has a series of fields of its own, which differs
from the other three even if it is weakened or upside down.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations, pairwise
from typing import NamedTuple

import numpy as np

from tactiboard.boards.physical import FAR_BAND_MT, NONE_BELOW_MT
from tactiboard.model.tiles.codes import Code, rotations, turned
from tactiboard.sensing.decode import nominal_mt
from tactiboard.tools.doctor.checks.rest import sensors_of
from tactiboard.tools.doctor.checks.symptoms import Flags, Floats
from tactiboard.tools.doctor.circuit import Circuit

# A sensor's gain, against the board's. Calibration evens out what lies between these.
_WEAK_BELOW, _STRONG_ABOVE = 0.48, 1.9
# A board's strength is clipped to this, so that on one that is weak all over each sensor is weak.
_STRENGTH_RANGE = (0.65, 2.0)
_ALIKE_WITHIN = 0.05
# How far a spot may be from its nominal field, by the size of its level, before calibration.
_LEEWAY_MT = np.array([1.2, 1.9, 5.5])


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

    def is_right_for(self, spot: int) -> bool:
        return self.sensor == spot and _WEAK_BELOW <= self.gain <= _STRONG_ABOVE


# By spot, numbered like the sensor that belongs under it. None if no sensor felt it.
Traces = dict[int, Trace | None]


@dataclass(frozen=True)
class Tracer:
    """Compares what the sound sensors read with the fields of the tile that is walked."""

    circuit: Circuit
    code: Code
    sound: Flags
    has_way_round: bool = True  # A piece has none.

    @property
    def must_start_right(self) -> bool:
        """Whether wrong wiring could read the same as a tile that is held another way round."""
        return self.has_way_round and self.circuit.can_turn_a_place

    @property
    def _shows_direction(self) -> bool:
        """If the code is its own mirror image, swapped wires read like turning the other way."""
        return self.code[::-1] not in rotations(self.code)

    def turn_read(self, place: int, fields_mt: Floats) -> int | None:
        """How the tile lies, if this place alone shows its pattern, at any strength and sign."""
        own, seen_mt = sensors_of(place), fields_mt * self.sound
        if np.abs(np.delete(seen_mt, own)).max(initial=0) >= NONE_BELOW_MT:
            return None
        for quarters, due_mt in enumerate(self._expected_mt(range(4)) * self.sound[own]):
            strength = seen_mt[own] @ due_mt / max(due_mt @ due_mt, 1)
            leeway_mt = abs(strength) * _LEEWAY_MT[np.abs(turned(self.code, quarters))]
            if (np.abs(seen_mt[own] - strength * due_mt) < leeway_mt).all():
                return quarters
        return None

    def turns_read(self, turning: Turning) -> tuple[int, ...] | None:
        """How the tile lay at each turn, or None if the place did not read as a sound one does."""
        read = [self.turn_read(turning.place, row) for row in turning.fields_mt]
        turns = tuple(quarters for quarters in read if quarters is not None)
        if turns == turning.turns:
            return turns
        if not self._shows_direction and any((b - a) % 4 != 1 for a, b in pairwise(turns)):
            return None
        if self.sound[sensors_of(turning.place)].all() and len(set(turns)) == len(turning.turns):
            return None if self.must_start_right and turns[0] else turns
        return None

    def turns_made(self, turning: Turning) -> tuple[int, ...]:
        """Clockwise as asked, unless the readings are a better fit to the other way."""
        if not self._shows_direction:
            return turning.turns
        seen_mt = turning.fields_mt[:, self._moved(turning)]

        def fit(turns: tuple[int, ...]) -> float:
            expected_mt = self._expected_mt(turns)
            along_mt = seen_mt.T @ expected_mt / np.linalg.norm(expected_mt, axis=0)
            return float(np.abs(along_mt).max(axis=1).sum())

        return max(turning.turns, tuple(-quarters for quarters in turning.turns), key=fit)

    def bridges(self, turning: Turning) -> set[tuple[int, int]]:
        """The pairs of sensors that read alike at every turn."""
        fields_mt = turning.fields_mt
        return {
            (first, second)
            for first, second in combinations(self._moved(turning), 2)
            if np.linalg.norm(fields_mt[:, first] - fields_mt[:, second])
            < _ALIKE_WITHIN * np.linalg.norm(fields_mt[:, first])
        }

    def board_strength(self, turnings: Sequence[Turning]) -> float:
        """The typical sensor's gain, which is negative if most of them are upside down."""
        traces = (trace for each in turnings for trace in self._trace(each, each.turns).values())
        gains = [trace.gain for trace in traces if trace]
        size = np.clip(np.median(np.abs(gains or [1])), *_STRENGTH_RANGE)
        return float(-size if np.sign(gains).sum() < 0 else size)

    def simplest_traces(
        self, turning: Turning, ways: Sequence[Sequence[int]], strength: float
    ) -> Traces:
        """Of the ways in which the tile may have lain, the first that blames the fewest sensors."""
        candidates = (self._trace(turning, way, strength) for way in ways)
        return min(candidates, key=lambda traces: len(self.odd_spots(traces)))

    def odd_spots(self, traces: Traces) -> list[int]:
        """Those whose field did not show up at their own sensor, as it should."""
        return [
            spot
            for spot, trace in traces.items()
            if (not trace.is_right_for(spot) if trace else self.sound[spot])
        ]

    def _trace(self, turning: Turning, turns: Sequence[int], strength: float = 1) -> Traces:
        """For each spot of the place, the sensor whose readings are most like its field."""
        first = 4 * turning.place
        traces: Traces = dict.fromkeys(range(first, first + 4))
        expected_mt = strength * self._expected_mt(turns)
        sizes_mt = np.linalg.norm(expected_mt, axis=0)
        for sensor in self._moved(turning):
            along_mt = turning.fields_mt[:, sensor] @ expected_mt / sizes_mt
            best = int(np.abs(along_mt).argmax())
            if traces[first + best] is None or sensor == first + best:
                traces[first + best] = Trace(sensor, float(along_mt[best] / sizes_mt[best]))
        return traces

    def _expected_mt(self, turns: Sequence[int]) -> Floats:
        plain_mt: Floats = np.array([nominal_mt(turned(self.code, each)) for each in turns])
        return plain_mt + self.circuit.bias_mt

    def _moved(self, turning: Turning) -> list[int]:
        felt = np.abs(turning.fields_mt).max(axis=0) >= FAR_BAND_MT[0]
        sensors: list[int] = np.flatnonzero(felt & self.sound).tolist()
        return sensors
