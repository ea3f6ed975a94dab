"""A Hall or reed board wired to a Raspberry Pi's own pins."""

import gc
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import Any

from tactiboard.boards.board import NO_COUNTS, Scan
from tactiboard.boards.clock import Clock, Pacer
from tactiboard.boards.gpio import backends
from tactiboard.boards.gpio.controls import Claims, GpioControls
from tactiboard.boards.gpio.converters import Kernel, Linux, open_bus
from tactiboard.boards.gpio.quiet import note_outputs
from tactiboard.boards.gpio.sensors import HallArray, HallPad, ReedMatrix
from tactiboard.boards.kinds import BoardShape
from tactiboard.boards.pins import Pins
from tactiboard.model.errors import Failure
from tactiboard.model.events import Frame
from tactiboard.model.notation import Seat
from tactiboard.model.texts import Text, joined

_SHORTEST_STRETCH_MS = 1  # Of a scan, between two pauses.


class GpioBoard:
    """Takes over a gpiozero pin factory, and closes it with itself.

    With a `kernel` it reads the converters in batches, and without one through the factory's SPI.
    """

    has_buzzer = True

    def __init__(
        self,
        shape: BoardShape,
        pins: Pins,
        factory: Any,
        clock: Clock,
        scan_hz: int = 100,
        *,
        kernel: Kernel | None = None,
    ) -> None:
        self.shape = shape
        self.motors = shape.seats
        self._clock = clock
        self._claims = Claims(factory)
        self._claims.callback(factory.close)
        try:
            shape.check_wiring(pins)
            self._controls = GpioControls(pins, shape.seats, self._claims)
            spi = self._open_sensors(pins, kernel)
        except BaseException:
            self.close()
            raise
        self.description = joined(", ", [backends.describe(factory), spi])
        self._pacer = Pacer(clock, scan_hz)
        self._scan_hz = scan_hz
        self._held = 0
        self._turns_to_skip = self._turns_skipped = 0
        self._under_way: Iterator[Scan | None] | None = None

    def scan(self, wait_ms: float) -> Scan | None:
        """A scan that outlasts the wait is paused, so that it holds up no cue and no save."""
        now_ms = self._clock.now_ms
        end_ms = now_ms() + wait_ms
        while not self._under_way:
            if not self._pacer.wait(max(end_ms - now_ms(), 0)):
                return None
            self._under_way = self._begin_scan()
        end_ms = max(end_ms, now_ms() + _SHORTEST_STRETCH_MS)
        found = None
        with suppress(OSError):
            while not (found := next(self._under_way)):
                if now_ms() > end_ms:
                    return None
        self._under_way = None
        return found

    def rest(self, gap_ms: int) -> None:
        """The buttons are still read at every turn, and the sensors only at some."""
        self._turns_to_skip = max(gap_ms * self._scan_hz // 1000 - 1, 0)

    def set_motor(self, seat: Seat, on: bool) -> None:
        self._controls.set_motor(seat, on)

    def set_tone(self, hz: int | None) -> None:
        self._controls.set_tone(hz)

    def close(self) -> None:
        with suppress(Exception):
            self._claims.close()

    def _begin_scan(self) -> Iterator[Scan | None] | None:
        """None for a turn at which a resting board only looks at its buttons."""
        if self._turns_to_skip:
            before, self._held = self._held, self._controls.held()
            self._turns_skipped += 1
            if self._held != before:  # Timed after the sensors, a press would seem shorter.
                return self._read(pressed_ms=self._clock.now_ms())
            if self._turns_skipped <= self._turns_to_skip:
                return None
        return self._read()

    def _read(self, pressed_ms: float | None = None) -> Iterator[Scan | None]:
        """Yields None wherever it can pause, and the scan at the end."""
        self._turns_skipped = 0
        if self._hall:
            yield from self._hall.read()
        hall = self._hall.replies.counts() if self._hall else NO_COUNTS
        reeds = self._reeds.read() if self._reeds else 0
        if pressed_ms is None:
            self._held = self._controls.held()
        yield Scan(Frame(round(pressed_ms or self._clock.now_ms()), hall, reeds), self._held)

    def _open_sensors(self, pins: Pins, kernel: Kernel | None) -> str:
        """Returns a description of the SPI path."""
        self._hall: HallArray | HallPad | None = None
        self._reeds: ReedMatrix | None = None
        if self.shape.has_reeds:
            rows = [self._claims.output(number) for number in pins.reed_rows]
            self._reeds = ReedMatrix(
                rows, [self._claims.input(number) for number in pins.reed_columns]
            )
            if not self.shape.pad:
                return Text("no SPI")
        bus = open_bus(pins, self.shape.converters, self._claims.factory, kernel, self._claims)
        if self.shape.has_pad:
            self._hall = HallPad(bus)
        else:
            selects = [self._claims.output(number) for number in pins.mux_select]
            self._hall = HallArray(self.shape.size, selects, bus)
        return bus.description


def open_gpio_board(
    shape: BoardShape, pins: Pins, clock: Clock, *, backend: str = "auto", scan_hz: int = 100
) -> GpioBoard:
    """Opens the board on this Pi, or raises a Failure that says what is missing."""
    with pin_factory(backend, replace(pins, motors=pins.motors[: len(shape.seats)])) as factory:
        return GpioBoard(shape, pins, factory, clock, scan_hz, kernel=Linux())


@contextmanager
def pin_factory(backend: str, pins: Pins) -> Iterator[Any]:
    """Opens this Pi's GPIO for the caller to keep. Any error in the block becomes a Failure."""
    chosen = backends.choose_backend(backend)
    note_outputs(chosen, tuple(n for n in (*pins.motors, pins.buzzer) if n is not None))
    # gpiozero deadlocks if the SPI device of an earlier board is collected while it reserves a pin.
    gc.collect()
    try:
        with warnings.catch_warnings(action="ignore"):
            yield backends.open_factory(chosen)
    except Failure:
        raise
    except Exception as error:  # Each library has exceptions of its own.
        raise backends.explain(error, chosen) from error
