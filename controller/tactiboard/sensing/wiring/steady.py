"""Takes bounce and noise out of a driver's levels, and says how long they have held."""

from collections import deque
from collections.abc import Sequence
from itertools import pairwise
from statistics import median_low

from tactiboard.boards.grid.cell_map import Levels

_SAMPLE_MS = 50
_WINDOW_MS = 400
_SETTLED_WINDOW_MS = 700
_FEWEST_SAMPLES = 3
_NOISE_SAMPLES = 200
_NOISE_EVERY = 20
_SMALLEST_SWING = 0.01  # Of a converter's range.
# A quarter of the steps of Gaussian noise are over 1.6 deviations, so a swing must be 8 of those.
_SWING_PER_STEP = 5
# A board that sends only changes has its last levels sampled over and over, which hides its noise.
_MOST_HONEST_STEPS = 15


class SteadyLevels:
    """The median of each input. An input that is wired to nothing, and floats, never counts."""

    def __init__(self, *, sends_changes: bool) -> None:
        self.sends_changes = sends_changes
        self.levels: Levels = ()
        self.least_swings: Levels = ()  # For each input, the least change that is not noise.
        self.held_ms = 0  # Since the levels last changed.
        self._samples: deque[tuple[int, Levels]] = deque(maxlen=_NOISE_SAMPLES)
        self._count = 0
        self._held: Levels = ()
        self._changed_ms = 0
        self._unsampled: Levels | None = None

    def feed(self, t_ms: int, readings: Sequence[Levels]) -> bool:
        """Whether that made a new sample."""
        levels = self._unsampled = readings[-1] if readings else self._unsampled
        if not levels or (self._samples and t_ms - self._samples[-1][0] < _SAMPLE_MS):
            return False
        if not self.sends_changes:
            self._unsampled = None
        if self._samples and len(levels) != len(self.levels):
            return False
        self._samples.append((t_ms, levels))
        if self._count < _NOISE_EVERY or self._count % _NOISE_EVERY == 0:
            self.least_swings = self._measure_noise()
        self._count += 1
        self.levels = self._median(_WINDOW_MS)
        changes = zip(self.levels, self._held, self.least_swings, strict=False)
        if not self._held or any(2 * abs(now - held) > least for now, held, least in changes):
            self._held, self._changed_ms = self.levels, t_ms
        self.held_ms = t_ms - self._changed_ms
        return True

    def settled(self) -> Levels:
        """More exact than `levels`, once those have held for a while."""
        return self._median(_SETTLED_WINDOW_MS)

    def swings(self, levels: Levels, rest: Levels) -> dict[int, float]:
        """The inputs that differ by more than their noise, and by how much."""
        changes = enumerate(zip(levels, rest, self.least_swings, strict=True))
        return {index: now - was for index, (now, was, least) in changes if abs(now - was) > least}

    def _median(self, window_ms: int) -> Levels:
        window: list[Levels] = []
        for t_ms, levels in reversed(self._samples):
            if len(window) >= _FEWEST_SAMPLES and self._samples[-1][0] - t_ms >= window_ms:
                break
            window.append(levels)
        return [median_low(values) for values in zip(*window, strict=True)]

    def _measure_noise(self) -> Levels:
        least = []
        for values in zip(*(levels for _, levels in self._samples), strict=True):
            steps = sorted(abs(after - before) for before, after in pairwise(values)) or [0]
            larger = (len(steps) - 1) // 4
            larger = min(larger, _MOST_HONEST_STEPS) if self.sends_changes else larger
            least.append(max(_SMALLEST_SWING, _SWING_PER_STEP * steps[-1 - larger]))
        return least
