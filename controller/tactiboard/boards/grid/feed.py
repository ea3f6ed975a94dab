"""Keeps a driver running: off the scan thread, and through bus errors and pulled cables."""

from collections import deque
from collections.abc import Callable
from contextlib import suppress
from threading import Event, Thread

from tactiboard.boards.clock import Clock
from tactiboard.boards.gpio.controls import Claims
from tactiboard.boards.grid.driver import Driver, DriverSettings, Hardware, Levels

REOPEN_EVERY_MS = 250
_MOST_WAITING = 1000


class SensorFeed:
    """The readings of one board. In virtual time it has no thread, and reads when it is asked."""

    def __init__(
        self,
        driver: type[Driver],
        settings: DriverSettings,
        size: int,
        factory: object,
        clock: Clock,
    ) -> None:
        """Raises whatever the driver does, if the board is not there to begin with."""
        self.driver = driver
        self.is_lost = False
        pins = list(settings.gpio_pins())
        self._open: Callable[[Claims], Driver] = lambda own: driver(
            settings, Hardware(size, own, pins)
        )
        self._claims = Claims(factory)
        self._clock = clock
        self._readings: deque[Levels] = deque(maxlen=_MOST_WAITING)
        self._retry_ms = 0.0
        self._closing = Event()
        self._thread: Thread | None = None
        self._running: Driver | None = self._connect()

    def start(self, scan_hz: int) -> None:
        """From now on a thread reads, at most so often."""

        def keep_reading() -> None:
            rest_ms = 0.0
            while not self._closing.wait(rest_ms / 1000):
                due_ms = self._clock.now_ms() + 1000 / scan_hz
                self._read()
                rest_ms = max(due_ms - self._clock.now_ms(), 0)

        self._thread = Thread(target=keep_reading, name="sensors", daemon=True)
        self._thread.start()

    def take(self) -> list[Levels]:
        """The readings since the last call, oldest first."""
        if not self._thread:
            self._read()
        return [self._readings.popleft() for _ in range(len(self._readings))]

    def close(self) -> None:
        self._closing.set()
        if self._thread:
            self._thread.join()
        self._disconnect()

    def _read(self) -> None:
        if not self._running and self._clock.now_ms() < self._retry_ms:
            return
        try:
            self._running = self._running or self._connect()
            if (levels := self._running.read()) is not None:
                self._readings.append(levels)
            self.is_lost = False
        except OSError:
            self.is_lost = True
            self._retry_ms = self._clock.now_ms() + REOPEN_EVERY_MS
            self._disconnect()

    def _connect(self) -> Driver:
        try:
            return self._open(self._claims)
        except BaseException:
            self._disconnect()
            raise

    def _disconnect(self) -> None:
        self._running = None
        with suppress(OSError):
            self._claims.close()
