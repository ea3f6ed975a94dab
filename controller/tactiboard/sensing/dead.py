"""Finds the Hall sensors that are stuck, at whatever reading.

Between the rails, a stuck sensor gives what could be a magnet's level, and so turns one tile into
another. But a live sensor is never quite still, and a tile's magnets all arrive together.
"""

from collections import deque
from collections.abc import Sequence
from itertools import islice
from math import sqrt
from operator import sub
from statistics import median_low

from tactiboard.boards.physical import COUNTS_PER_MT, SENSOR_NOISE_MT, SENSOR_SWING_COUNTS
from tactiboard.model.events import Counts

# A live sensor is still for the first number of frames now and then, and never for the second.
_SUSPECT_FRAMES, _DEAD_FRAMES = 16, 48
_USUAL_NOISE_COUNTS = SENSOR_NOISE_MT * COUNTS_PER_MT
# With less noise than this, two equal readings in a row are too common to wait for a third.
_TELLING_NOISE_COUNTS = 1.5
_WILD_COUNTS = 300
# Beyond these, a strong magnet holds a live sensor still, at the end of its swing.
_FREE_COUNTS = SENSOR_SWING_COUNTS[0] + 50, SENSOR_SWING_COUNTS[1] - 50
_SAME_WITHIN_COUNTS = 0.5 * COUNTS_PER_MT
_ALONE_MS = 100


class Stillness:
    """Compares each sensor's noise with that of the others in its cell.

    Where no sensor has noise, as in a recording made by hand, none is taken for dead.
    """

    def __init__(self) -> None:
        self.frames: deque[Counts] = deque(maxlen=_DEAD_FRAMES)  # The caller adds each on the left.
        self.dead_cells: set[int] = set()
        self._dead: set[int] = set()

    def review(self) -> list[int]:
        """Returns the cells that have lost a sensor, or have all theirs back."""
        if len(self.frames) < _DEAD_FRAMES:
            return []
        self._dead = {sensor for sensor in self._dead if not self._has_revived(sensor)}
        newest, quiet = self.frames[0], list(range(len(self.frames[0])))
        if len(quiet) > 4:  # A quick sieve: each frame leaves about half of the live ones.
            step = self._step_of_board()
            for frame in islice(self.frames, 1, _SUSPECT_FRAMES):
                quiet = [at for at in quiet if abs(frame[at] - newest[at]) < step]
        self._dead.update(sensor for sensor in quiet if self._is_still(sensor, _DEAD_FRAMES))
        before, self.dead_cells = self.dead_cells, {sensor // 4 for sensor in self._dead}
        return sorted(before ^ self.dead_cells)

    def vouches_for(self, index: int, frame_count: int) -> bool:
        """Whether each of a cell's sensors has shown life in so many of the latest frames."""
        for sensor in range(4 * index, 4 * index + 4):
            is_frozen = self._span(sensor, frame_count) == 1 and self._is_free(sensor)
            if len(self.frames) < _SUSPECT_FRAMES:
                # Just after power on, it takes a whole board to show the noise. A pad can wait.
                if is_frozen and (len(self.frames[0]) == 4 or self._step_of_board() > 1):
                    return False
                continue
            is_suspect = is_frozen or self._is_still(sensor, _SUSPECT_FRAMES)
            if is_suspect and self._noise_of_others(sensor) >= _TELLING_NOISE_COUNTS:
                return False
        return index not in self.dead_cells

    def _is_free(self, sensor: int) -> bool:
        return _FREE_COUNTS[0] < self.frames[0][sensor] < _FREE_COUNTS[1]

    def _is_still(self, sensor: int, frame_count: int) -> bool:
        """All its readings in those frames lie closer together than two of another sensor's."""
        span = self._span(sensor, frame_count)
        is_quiet = span <= _USUAL_NOISE_COUNTS and self._is_free(sensor)
        return is_quiet and span <= self._noise_of_others(sensor)

    def _has_revived(self, sensor: int) -> bool:
        return self._noise(sensor) > self._noise_of_others(sensor) / 2

    def _span(self, sensor: int, frame_count: int) -> int:
        """How many counts its latest readings cover: 1 if they are all the same."""
        readings = [frame[sensor] for frame in islice(self.frames, frame_count)]
        return max(readings) - min(readings) + 1

    def _step_of_board(self) -> int:
        return median_low([abs(a - b) for a, b in zip(self.frames[0], self.frames[1], strict=True)])

    def _noise(self, sensor: int) -> float:
        """Its mean step from frame to frame, leaving out what a tile's smooth movement adds."""
        readings = [frame[sensor] for frame in self.frames]
        steps = list(map(sub, readings[1:], readings))
        bends = sorted(map(abs, map(sub, steps[1:], steps)))
        if not 0 < (usual := median_low(bends)) < _WILD_COUNTS:
            return 0
        return sum([min(bend, 4 * usual) for bend in bends]) / len(bends) / sqrt(3)

    def _noise_of_others(self, sensor: int) -> float:
        first = sensor - sensor % 4
        others = (self._noise(other) for other in range(first, first + 4) if other != sensor)
        return min(filter(None, others), default=0)


class Loners:
    """Distrusts a reading that came without the others of its cell, for as long as it lasts.

    That catches a dead sensor whose converter gives it the noise of a live one.
    """

    def __init__(self) -> None:
        self._seen: dict[int, tuple[int, int, int]] = {}  # A spot, its count, and since when.
        self._distrusted: set[int] = set()

    def note(self, index: int, spot: int, raw: Sequence[int], t_ms: int, *, sure: bool) -> None:
        """Unless it is `sure`, it must last: a tile's first magnet is alone for a moment."""
        if sure or index not in self._seen:
            self._seen[index] = spot, raw[spot], t_ms
        if sure or t_ms - self._seen[index][2] >= _ALONE_MS:
            self._distrusted.add(index)

    def distrusts(self, index: int, raw: Sequence[int]) -> bool:
        if seen := self._seen.get(index):
            spot, count, _ = seen
            if abs(raw[spot] - count) > _SAME_WITHIN_COUNTS:
                self.forget(index)
        return index in self._distrusted

    def forget(self, index: int) -> None:
        self._seen.pop(index, None)
        self._distrusted.discard(index)
