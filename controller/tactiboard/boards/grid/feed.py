"""Keeps a driver running: off the scan thread, and through bus errors and pulled cables."""

import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from math import isfinite
from threading import Event, Thread

from tactiboard.boards.clock import Clock
from tactiboard.boards.gpio.controls import Claims
from tactiboard.boards.grid.driver import Driver, DriverSettings, Hardware, Levels
from tactiboard.boards.grid.registry import place_of
from tactiboard.model.errors import Failure
from tactiboard.model.texts import Text, text_of

REOPEN_EVERY_MS = 250
HUNG_AFTER_MS = 5000
OPEN_WITHIN_S = 15
_MOST_WAITING = 1000
_LONGEST_TURN_MS = 100  # Any more between two looks at the feed, and the whole computer stalled.
_CLOSE_WITHIN_S = 1
# Python runs one thread at a time, so reading may take a quarter of the processor and no more.
_REST_PER_WORK = 3


def _hung(seconds: float) -> str:
    return Text("the driver has given no reading for {seconds} s", seconds=seconds)


_HUNG = _hung(HUNG_AFTER_MS // 1000)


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
        """Raises a Failure that says what is missing, if the board is not there to begin with."""
        self.driver = driver
        self.sends_changes = driver.sends_changes
        self.is_lost = False
        self.trouble: str | None = None  # Why it is lost, unless that looks like a cable.
        self._settings = settings
        self._claims = Claims(factory)
        self._hardware = Hardware(size, self._claims, list(settings.gpio_pins()))
        self._clock = clock
        self._readings: deque[Levels] = deque(maxlen=_MOST_WAITING)
        self._recent: deque[Levels] = deque([(), (), ()], maxlen=3)
        self._sensors: int | None = None
        self._retry_ms = 0.0
        self._looked_ms = clock.now_ms()
        self._unanswered_ms = 0.0
        self._closing, self._changing = Event(), Event()
        self._thread: Thread | None = None
        self._running: Driver | None = None
        self._at_the_start(self._connect)

    def start(self, scan_hz: int) -> None:
        """From now on a thread reads about so often. Raises Failure if the first read fails."""
        self._at_the_start(self._read)
        self._thread = Thread(
            target=self._keep_reading, args=[1 / scan_hz], name="sensors", daemon=True
        )
        self._thread.start()

    def wait_for_a_change(self, at_most_ms: float) -> bool:
        """Whether its thread has read a change, or read one again. With no thread, it sleeps."""
        if not self._thread:
            self._clock.sleep_ms(at_most_ms)
            return False
        return self._changing.wait(at_most_ms / 1000)

    def take(self) -> list[Levels]:
        """The readings since the last call, oldest first."""
        if not self._thread:
            self._try_to_read()
        self._changing.clear()
        now_ms = self._clock.now_ms()
        self._unanswered_ms += min(now_ms - self._looked_ms, _LONGEST_TURN_MS)
        self._looked_ms = now_ms
        if self._unanswered_ms > HUNG_AFTER_MS:
            self.is_lost, self.trouble = True, _HUNG
        return [self._readings.popleft() for _ in range(len(self._readings))]

    def close(self) -> None:
        self._closing.set()
        if self._thread:
            self._thread.join(_CLOSE_WITHIN_S)
        self._disconnect()

    def _at_the_start(self, step: Callable[[], object]) -> None:
        """In a thread that can be left behind, since a plug-in may never return."""
        errors: list[BaseException] = []

        def attempt() -> None:
            try:
                step()
            except BaseException as error:
                errors.append(error)

        thread = Thread(target=attempt, name="sensors", daemon=True)
        thread.start()
        thread.join(OPEN_WITHIN_S)
        if errors or thread.is_alive():
            self._disconnect()
            raise Failure(self._explain(errors[0]) if errors else _hung(OPEN_WITHIN_S))

    def _keep_reading(self, period_s: float) -> None:
        rest_s = 0.0
        while not self._closing.wait(rest_s):
            began_s, worked_s = time.monotonic(), time.thread_time()
            self._try_to_read()
            work_s = time.thread_time() - worked_s
            # A change is believed only when it is read again, so that reading comes sooner.
            first, second, last = self._recent
            due_s = began_s + (period_s / 2 if first == second != last else period_s)
            rest_s = max(due_s - time.monotonic(), _REST_PER_WORK * work_s)
        self._disconnect()

    def _try_to_read(self) -> None:
        if not self._running and self._clock.now_ms() < self._retry_ms:
            return
        try:
            self._read()
        except BaseException as error:
            if not (self._thread or isinstance(error, Exception | SystemExit)):
                raise  # Ctrl-C.
            # One bad transfer is tried again at once, and so costs a scan and no more.
            self._retry_ms = self._clock.now_ms() + (REOPEN_EVERY_MS if self.is_lost else 0)
            self._unanswered_ms = 0
            self.is_lost = True
            self.trouble = None if isinstance(error, OSError) else self._explain(error)
            self._disconnect()

    def _read(self) -> None:
        levels = (self._running or self._connect()).read()
        if levels is not None:
            self._recent.append(reading := self._checked(levels))
            self._readings.append(reading)
            if any(earlier != reading for earlier in self._recent):
                self._changing.set()
            self.trouble = None
        if levels is not None or self.driver.sends_changes:
            self._unanswered_ms = 0
            if self.trouble is _HUNG:
                self.trouble = None
            self.is_lost = self.trouble is not None  # Silence does not show that a bug is gone.

    def _checked(self, levels: Levels) -> Levels:
        """A copy, since a driver may fill the same list again."""
        try:
            copy = tuple(levels)
            are_numbers = isfinite(sum(copy))
        except TypeError:
            are_numbers = False
        if not are_numbers:
            raise Failure(
                "the driver gave {reading}, which is no list of numbers", reading=repr(levels)[:60]
            )
        cells = self._hardware.size**2
        wanted = cells if self.driver.is_in_order else self._sensors or max(len(copy), cells)
        if len(copy) != wanted:
            raise Failure(
                "the driver gave {given} levels where {wanted} were expected; check size and the "
                "driver's settings",
                given=len(copy),
                wanted=wanted,
            )
        self._sensors = wanted
        return copy

    def _connect(self) -> Driver:
        self._running = running = self.driver(self._settings, self._hardware)
        return running

    def _disconnect(self) -> None:
        self._running = None
        with suppress(Exception):  # What a library raises for a device that is gone varies.
            self._claims.close()

    def _explain(self, error: BaseException) -> str:
        if isinstance(error, Failure):
            return text_of(error)
        if isinstance(error, OSError):
            return Text("the board does not answer: {cause}", cause=error)
        return Text("the driver has failed: {cause}", cause=place_of(error, self.driver.__module__))
