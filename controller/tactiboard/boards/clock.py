"""Time, real or virtual, in milliseconds since the table was switched on."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Protocol


class Clock(Protocol):
    """The table's time, real or virtual, in milliseconds."""

    def now_ms(self) -> float: ...

    def sleep_ms(self, duration_ms: float) -> None: ...


class RealClock:
    """Counts from when it was made, and is never set back."""

    def __init__(self) -> None:
        self._start_s = time.monotonic()

    def now_ms(self) -> float:
        return (time.monotonic() - self._start_s) * 1000

    def sleep_ms(self, duration_ms: float) -> None:
        if duration_ms > 0:
            time.sleep(duration_ms / 1000)


class VirtualClock:
    """Moves only when somebody sleeps on it."""

    def __init__(self) -> None:
        self._now_ms = 0.0

    def now_ms(self) -> float:
        return self._now_ms

    def sleep_ms(self, duration_ms: float) -> None:
        self._now_ms += max(duration_ms, 0)


class PacedClock(VirtualClock):
    """Virtual time at the pace of real time, for a simulated table that people watch.

    It stands still while the computer is held up. Otherwise a simulated press could begin and end
    between two scans, and be lost.
    """

    def __init__(self) -> None:
        super().__init__()
        self._due_s = time.monotonic()
        self._hurries = False

    @contextmanager
    def hurrying(self) -> Iterator[None]:
        """Within the block, sleeping takes no real time."""
        self._hurries = True
        try:
            yield
        finally:
            self._hurries = False

    def sleep_ms(self, duration_ms: float) -> None:
        if duration_ms > 0 and not self._hurries:
            now_s = time.monotonic()
            self._due_s = max(self._due_s + duration_ms / 1000, now_s)
            time.sleep(self._due_s - now_s)
        super().sleep_ms(duration_ms)


class Pacer:
    """Spaces scans evenly."""

    def __init__(self, clock: Clock, rate_hz: float) -> None:
        self._clock = clock
        self._period_ms = 1000 / rate_hz
        self._due_ms = clock.now_ms() + self._period_ms

    @property
    def remaining_ms(self) -> float:
        return max(self._due_ms - self._clock.now_ms(), 0)

    def wait(self, at_most_ms: float) -> bool:
        """Sleeps until the next scan is due. False if that is further off than `at_most_ms`."""
        remaining_ms = self.remaining_ms
        self._clock.sleep_ms(min(remaining_ms, at_most_ms))
        if remaining_ms > at_most_ms:
            return False
        # After a stall there is nothing to catch up on: the scans that were missed are gone.
        self._due_ms = max(self._due_ms + self._period_ms, self._clock.now_ms())
        return True
