"""Learns what each Hall sensor reads with no magnet near it, and how noisy the readings are."""

from collections import deque
from collections.abc import Container, Sequence
from math import sqrt
from statistics import fmean, median, median_high

from tactiboard.boards.physical import COUNTS_PER_MT, MID_COUNTS, SENSOR_OFFSET_MT
from tactiboard.model.events import Counts
from tactiboard.sensing.calibration import Calibration
from tactiboard.sensing.common_mode import (
    ALIKE_COUNTS,
    Baseline,
    BoardCommonMode,
    CommonMode,
    PadCommonMode,
    TileMisfit,
)
from tactiboard.sensing.spots import (
    Spots,
    by_cell,
    in_parts,
    largest,
    medians,
    minus,
    steps,
    towards,
)

ROUND_MS = 500
# Every tile has a near magnet, so a cell with no spot further than this from the middle is bare.
BARE_WITHIN_MT = SENSOR_OFFSET_MT + 0.7
_STILL_WITHIN_COUNTS = 0.25 * COUNTS_PER_MT
# Slow and close, so that a tile held just above a cell does not drag the zero along.
_DRIFT_SHARE = 0.05
_DRIFT_WITHIN_MT = 0.7
_FEWEST_FRAMES = 3
_NOISE_ROUNDS = 8
_FEWEST_NOISE_SAMPLES = 24
_MEDIAN_CHANGE = 0.83  # Between two readings with a noise of 1, less their cell's mean.
_HUMMING_COUNTS = 70  # Further apart than the sensors' own offsets set the channels.
_MOST_LEFT_OVER_COUNTS = 45
# Further from the middle, a near magnet drives its sensor to the limit and may pass for a far one.
_FURTHEST_SHIFT_COUNTS = 700


class Zeroing:
    """Takes the common mode off each frame, and keeps the zeros up to date.

    It works in rounds of half a second. At the end of each it zeroes the bare cells that have no
    zero yet, and follows drift on the empty ones.
    """

    def __init__(
        self,
        cell_count: int,
        calibration: Calibration,
        tile_misfit: TileMisfit,
        bare_within_mt: float = BARE_WITHIN_MT,
    ) -> None:
        stored = None if calibration.zero_is_fallback else calibration.zero
        self._fallback = calibration.zero if calibration.zero_is_fallback else None
        zeros = by_cell(map(float, stored or (MID_COUNTS,) * 4 * cell_count))
        scales = by_cell(calibration.counts_per_mt(4 * cell_count))
        self.cells = list(map(Baseline, zeros, zeros, scales))
        self.unknown = set() if stored else set(range(cell_count))
        # Cells to be zeroed as soon as they are bare: the unknown, and those with a fallback.
        self.wanted = set(self.unknown)
        self.common: list[Spots] = [(0.0,) * 4] * cell_count  # In the last corrected frame.
        self.noise_counts = 0.0
        self.rounds = 0
        self.round_ends_ms = 0.0  # The first frame starts the first round.
        self._bare_within_mt = bare_within_mt
        self._middle = (fmean(map(fmean, zeros)),) * 4
        self._with_tile: set[int] = set()
        self._mark_guesses()
        self._common_mode: CommonMode = (
            BoardCommonMode(self.cells)
            if cell_count > 1
            else PadCommonMode(self.cells[0], tile_misfit)
        )
        self._frames: list[list[Spots]] = []
        self._noises: deque[float] = deque(maxlen=_NOISE_ROUNDS)

    @property
    def stored_zero(self) -> tuple[int, ...] | None:
        """What the empty board would read now, once every cell has a zero."""
        if self.unknown:
            return None
        common = [shift for spots in self.common for shift in spots]
        # One moment's hum, once stored, would add to that of every later frame.
        if max(common) - min(common) > _HUMMING_COUNTS:
            common = [fmean(common)] * len(common)
        zeros = (zero for baseline in self.cells for zero in baseline.zero)
        return tuple(round(zero + shift) for zero, shift in zip(zeros, common, strict=True))

    @property
    def is_off_centre(self) -> bool:
        """Whether the last frame was too far from the middle of the range to be read."""
        return abs(self._middle[0] + self.common[0][0] - MID_COUNTS) > _FURTHEST_SHIFT_COUNTS

    @property
    def noise_mt(self) -> float:
        scales = [abs(scale) for baseline in self.cells for scale in baseline.counts_per_mt]
        return self.noise_counts / fmean(scales)

    def is_disturbed(self, frame: Sequence[Spots]) -> bool | None:
        """Whether hum was too strong to be taken off this frame. None if too few cells can tell."""
        left_over = self._common_mode.left_over(frame)
        if max(left_over, default=0) > _MOST_LEFT_OVER_COUNTS + 2 * self.noise_counts:
            return True
        return False if len(left_over) == 4 else None

    def set_gain(self, counts_per_mt: Sequence[float]) -> None:
        for baseline, scale in zip(self.cells, by_cell(counts_per_mt), strict=True):
            baseline.counts_per_mt = scale
        self._mark_guesses()

    def correct(self, t_ms: int, counts: Counts) -> list[Spots]:
        """The frame without its common mode."""
        raw = by_cell(map(float, counts))
        self.common = self._common_mode.estimate(t_ms, raw)
        frame = list(map(minus, raw, self.common))
        self.round_ends_ms = self.round_ends_ms or t_ms + ROUND_MS
        if self.wanted:
            self._frames.append(frame)
        return frame

    def ends_round(self, t_ms: int) -> bool:
        enough = not self.wanted or len(self._frames) >= _FEWEST_FRAMES
        return t_ms >= self.round_ends_ms and enough

    def end_round(self, t_ms: int, frame: Sequence[Spots], empty: Container[int]) -> None:
        for index, (baseline, spots) in enumerate(zip(self.cells, frame, strict=True)):
            if index in empty and largest(baseline.fields_mt(spots)) < _DRIFT_WITHIN_MT:
                baseline.zero = towards(baseline.zero, spots, _DRIFT_SHARE)
        if self._frames:
            self._zero_bare_cells()
        if self._fallback:
            self._fall_back_on(by_cell(self._fallback))
        for index, (baseline, spots) in enumerate(zip(self.cells, frame, strict=True)):
            if index in self._with_tile:
                # A tile is first read while it is still coming down, so its place is taken again.
                nudged = largest(minus(spots, baseline.lying)) > ALIKE_COUNTS / 2
                baseline.lying = spots if nudged else towards(baseline.lying, spots, 0.25)
            else:
                baseline.lying = baseline.zero
        self.rounds += 1
        self.round_ends_ms, self._frames = t_ms + ROUND_MS, []

    def note_tile(self, index: int, spots: Spots | None) -> None:
        """A cell with a seated tile is a reference for the common mode too. None: it has none."""
        (self._with_tile.add if spots else self._with_tile.discard)(index)
        self.cells[index].lying = spots or self.cells[index].zero

    def looks_bare(self, index: int, spots: Spots, slack: float = 1.0) -> bool:
        """Judges without the cell's own zero."""
        limits = zip(minus(spots, self._middle), self._bare_counts(index), strict=True)
        return all(abs(counts) < slack * limit for counts, limit in limits)

    def forget(self, index: int) -> None:
        self.cells[index].zero = self.cells[index].lying = self._middle
        self.unknown.add(index)
        self.wanted.add(index)
        self._mark_guesses()

    def measure_noise(self, before: Counts, counts: Counts) -> None:
        """Takes two frames in a row. Medians leave out the cells and the times with movement."""
        changes: list[float] = []
        for change in map(minus, by_cell(counts.tolist()), by_cell(before.tolist())):
            changes += minus(change, (sum(change) / 4,) * 4)
        self._noises.append(median_high(map(abs, changes)) / _MEDIAN_CHANGE)
        if len(self._noises) * len(changes) >= _FEWEST_NOISE_SAMPLES:
            self.noise_counts = sorted(self._noises)[(len(self._noises) - 1) // 3]

    def _bare_counts(self, index: int) -> Spots:
        """A strong sensor's offset is greater too."""
        scales = self.cells[index].counts_per_mt
        return [self._bare_within_mt * max(abs(scale), COUNTS_PER_MT) for scale in scales]

    def _mark_guesses(self) -> None:
        for index, baseline in enumerate(self.cells):
            baseline.is_guess = index in self.unknown
            baseline.alike_counts = (
                1.7 * max(self._bare_counts(index)) if baseline.is_guess else ALIKE_COUNTS
            )

    def _fall_back_on(self, zeros: Sequence[Spots]) -> None:
        """For the cells that the first round has left with none, moved as the others have moved."""
        zeroed = (index for index in range(len(zeros)) if index not in self.unknown)
        moved = [each for i in zeroed for each in minus(self.cells[i].zero, zeros[i])]
        shift = median(moved or [0])
        for index in self.unknown:
            self.cells[index].zero = [zero + shift for zero in zeros[index]]
        self._fallback = None
        self.unknown.clear()
        self._mark_guesses()

    def _zero_bare_cells(self) -> None:
        readings = list(zip(*self._frames, strict=True))  # By cell.
        levels = {index: medians(readings[index]) for index in self.wanted}
        if not (bare := [index for index in levels if self.looks_bare(index, levels[index])]):
            return
        noise = median([step for cell in readings for step in steps(cell)]) / 0.95
        allowed = _STILL_WITHIN_COUNTS + 6 * noise / sqrt(len(self._frames) / 3)
        for index in bare:
            thirds = zip(*in_parts(readings[index], 3), strict=True)
            if all(max(spot) - min(spot) < allowed for spot in thirds):
                self.cells[index].zero = levels[index]
                self.unknown.discard(index)
                self.wanted.discard(index)
        self._mark_guesses()
