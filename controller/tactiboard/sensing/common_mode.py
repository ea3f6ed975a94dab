"""Estimates what all Hall sensors do together: a wrong mid-point, sag, hum and warming.

No tile gives the same field at all four spots. So a cell whose spots have all moved alike, from
their zero or from where its tile left them, has seen no magnet move: it is a reference.
"""

from collections import deque
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from math import isqrt
from statistics import median_high
from typing import Protocol

from tactiboard.boards.physical import FAR, FIELD_MT, NEAR, sensor_wire
from tactiboard.model.notation import cells
from tactiboard.sensing.spots import Spots, minus, spread

# Spots that are this close have moved alike. It allows for noise, and for hum within one cell.
ALIKE_COUNTS = 90
# A greater shift is a reading at a rail.
WIDEST_SHIFT_COUNTS = 1850
_HUM_COUNTS = 130  # How far hum sets the cells of one scan apart.
_TILE_WEIGHT, _GUESS_WEIGHT = 0.5, 0.02  # Of a reference, where a bare cell with a zero has 1.
_MAGNET_COUNTS = 300  # A near magnet that comes or goes sets a cell's spots further apart.
_FEWEST_WITNESSES = 4
_STEP_COUNTS = 12  # Between the shifts that are tried or remembered.
_FAR_MT, _NEAR_MT = FIELD_MT[FAR][0], FIELD_MT[NEAR][0]

# How unlike a seated tile a pad's four fields are, in the measure of `decode.misfit`.
TileMisfit = Callable[[Spots], float]


@dataclass(slots=True)
class Baseline:
    """What one cell's sensors read while nothing moves, and how much a field moves them."""

    zero: Spots
    lying: Spots  # With the cell's tile, or the zero again if it has none.
    counts_per_mt: Spots
    is_guess: bool = False  # The cell has no zero yet, so `zero` is off by its sensors' offsets.
    alike_counts: float = ALIKE_COUNTS  # Wider for such a cell.

    def fields_mt(self, spots: Spots, less_mt: float = 0.0) -> Spots:
        (a, b, c, d), (e, f, g, h) = minus(spots, self.zero), self.counts_per_mt
        return a / e - less_mt, b / f - less_mt, c / g - less_mt, d / h - less_mt


class CommonMode(Protocol):
    """A way to tell what all the sensors have done together."""

    def estimate(self, t_ms: int, frame: Sequence[Spots]) -> list[Spots]:
        """The counts to take off each cell."""

    def left_over(self, frame: Sequence[Spots]) -> list[float]:
        """What the cells read at each of the four moments of a scan still share, where it shows."""


class BoardCommonMode:
    """Averages the reference cells. Hum changes during a scan, so each channel has its own mean."""

    def __init__(self, baselines: Sequence[Baseline]) -> None:
        self._baselines = baselines
        # The cells at the same place in their modules are read at the same moment.
        places = [sensor_wire(cell, 0).mux_channel // 4 for cell in cells(isqrt(len(baselines)))]
        self._moments = places if len(places) == len(baselines) else [0] * len(baselines)
        self._read_at = [[i for i, at in enumerate(self._moments) if at == m] for m in range(4)]

    def estimate(self, t_ms: int, frame: Sequence[Spots]) -> list[Spots]:
        references = [self._references(frame, group) for group in self._read_at]
        shifts = [shift for group in references for shift, _, _ in group]
        if not (shifts := [shift for shift in shifts if abs(shift) < WIDEST_SHIFT_COUNTS]):
            means = self._fit_levels(frame)
        else:
            middle = median_high(shifts)
            means = [
                _mean_near(middle, found) or self._best_shift(frame, group, middle, _HUM_COUNTS)
                for found, group in zip(references, self._read_at, strict=True)
            ]
        return [means[moment] for moment in self._moments]

    def left_over(self, frame: Sequence[Spots]) -> list[float]:
        shared = []
        for group in self._read_at:
            witnesses = []
            for index in group:
                baseline = self._baselines[index]
                if spread(moved := minus(frame[index], baseline.lying)) < _MAGNET_COUNTS:
                    # A guessed zero is off by the sensor's offset, so such a cell counts for half.
                    witnesses.append([spot / 2 for spot in moved] if baseline.is_guess else moved)
            if len(witnesses) >= _FEWEST_WITNESSES:
                shared.append(max(abs(median_high(spot)) for spot in zip(*witnesses, strict=True)))
        return shared

    def _references(
        self, frame: Sequence[Spots], group: Iterable[int]
    ) -> list[tuple[float, Spots, float]]:
        """For each cell that has seen no magnet move: its mean shift, its spots' and its weight."""
        found = []
        for index in group:
            spots, baseline = frame[index], self._baselines[index]
            if spread(moved := minus(spots, baseline.zero)) < baseline.alike_counts:
                found.append((sum(moved) / 4, moved, _GUESS_WEIGHT if baseline.is_guess else 1))
            elif spread(moved := minus(spots, baseline.lying)) < ALIKE_COUNTS:
                found.append((sum(moved) / 4, moved, _TILE_WEIGHT))
        return found

    def _fit_levels(self, frame: Sequence[Spots]) -> list[Spots]:
        """For a full board at power on, where no cell is a reference: coarsely, then finely."""
        live = [
            index
            for index, baseline in enumerate(self._baselines)
            if abs(sum(minus(frame[index], baseline.zero))) < 4 * WIDEST_SHIFT_COUNTS
        ]
        rough, *_ = self._best_shift(frame, live, 0, WIDEST_SHIFT_COUNTS, 4 * _STEP_COUNTS)
        overall, *_ = self._best_shift(frame, live, rough, 4 * _STEP_COUNTS)
        groups = ([index for index in group if index in live] for group in self._read_at)
        return [self._best_shift(frame, group, overall, _HUM_COUNTS / 2) for group in groups]

    def _best_shift(
        self,
        frame: Sequence[Spots],
        group: Iterable[int],
        middle: float,
        within: float,
        step: int = _STEP_COUNTS,
    ) -> Spots:
        """The shift near `middle` that brings the spots of these cells closest to magnet levels."""
        spots = [
            spot
            for index in group
            for baseline in [self._baselines[index]]
            for spot in zip(minus(frame[index], baseline.zero), baseline.counts_per_mt, strict=True)
        ]

        def cost(shift: float) -> float:
            sizes_mt = [abs((counts - shift) / per_mt) for counts, per_mt in spots]
            return sum([min(mt, abs(mt - _FAR_MT), abs(mt - _NEAR_MT) / 4, 1) for mt in sizes_mt])

        reach = round(within / step)
        tried = (middle + step * n for n in sorted(range(-reach, reach + 1), key=abs))
        return (min(tried, key=cost),) * 4


def _mean_near(middle: float, references: Iterable[tuple[float, Spots, float]]) -> Spots | None:
    """Of each spot, over the references whose shift is near the middle one. None if none is."""
    first = second = third = fourth = total = 0.0
    for shift, (a, b, c, d), weight in references:
        if abs(shift - middle) < _HUM_COUNTS:
            first, second = first + weight * a, second + weight * b
            third, fourth = third + weight * c, fourth + weight * d
            total += weight
    return (first / total, second / total, third / total, fourth / total) if total else None


class PadCommonMode:
    """The pad has no other cell to refer to while a tile comes down on it.

    It remembers the shifts that it has seen while empty, such as that of a running motor, and
    takes the one with which the fields are most like a tile.
    """

    _UNDISTURBED_MS = 400  # A shift seen this near to a tile's coming or going may be its field.
    _REMEMBERED_MS = 300_000
    _GOOD_FIT = 12  # The most misfit with which a shift other than the latest is believed.
    _HEAD_START = 1  # In misfit, for the latest shift.

    def __init__(self, baseline: Baseline, tile_misfit: TileMisfit) -> None:
        self._baseline = baseline
        self._tile_misfit = tile_misfit
        self._recent: deque[tuple[int, float]] = deque()
        self._seen_ms: dict[int, int] = {}
        self._latest = 0.0
        self._disturbed_ms = -self._UNDISTURBED_MS

    def estimate(self, t_ms: int, frame: Sequence[Spots]) -> list[Spots]:
        self._remember(t_ms)
        (spots,), baseline = frame, self._baseline
        from_zero, from_lying = minus(spots, baseline.zero), minus(spots, baseline.lying)
        shift = sum(from_zero) / 4
        if spread(from_zero) < baseline.alike_counts and abs(shift) < WIDEST_SHIFT_COUNTS:
            if t_ms - self._disturbed_ms >= self._UNDISTURBED_MS:
                self._recent.append((t_ms, shift))
            return [(shift,) * 4]
        self._recent.clear()
        self._disturbed_ms = t_ms
        # The weakest spot changes least when a finger moves the tile.
        shift = from_lying[
            min(range(4), key=lambda spot: abs(baseline.lying[spot] - baseline.zero[spot]))
        ]
        if spread(from_lying) >= ALIKE_COUNTS or abs(shift) >= WIDEST_SHIFT_COUNTS:
            shift = self._most_like_a_tile(spots)
        return [(shift,) * 4]

    def left_over(self, frame: Sequence[Spots]) -> list[float]:
        """With no other cell, nothing can be known of it."""
        return []

    def _remember(self, t_ms: int) -> None:
        while self._recent and t_ms - self._recent[0][0] >= self._UNDISTURBED_MS:
            seen_ms, self._latest = self._recent.popleft()
            self._seen_ms[round(self._latest / _STEP_COUNTS) * _STEP_COUNTS] = seen_ms

    def _most_like_a_tile(self, spots: Spots) -> float:
        newest_ms = max(self._seen_ms.values(), default=0)
        best, least = self._latest, self._misfit(spots, self._latest) - self._HEAD_START
        for shift, seen_ms in self._seen_ms.items():
            if newest_ms - seen_ms < self._REMEMBERED_MS:
                found = self._misfit(spots, shift)
                if found < min(least, self._GOOD_FIT):
                    best, least = shift, found
        return best

    def _misfit(self, spots: Spots, shift: float) -> float:
        return self._tile_misfit(self._baseline.fields_mt(minus(spots, (shift,) * 4)))
