"""A simulated table wired to gpiozero's mock pins, so that the real drivers run on it."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from gpiozero.pins import SPI
from gpiozero.pins.mock import MockFactory, MockPWMPin

from tactiboard.boards.board import Board
from tactiboard.boards.clock import Clock
from tactiboard.boards.gpio.board import GpioBoard
from tactiboard.boards.gpio.controls import Claims
from tactiboard.boards.gpio.converters import SPI0_DEVICES
from tactiboard.boards.grid.board import GridBoard
from tactiboard.boards.grid.driver import DriverSettings
from tactiboard.boards.grid.feed import SensorFeed
from tactiboard.boards.kinds import OWN_KINDS, BoardShape
from tactiboard.boards.pins import PI_HALL, Pins
from tactiboard.model.events import Button, Key
from tactiboard.model.notation import Seat
from tactiboard.sim.board import motors_of
from tactiboard.sim.chips import AnalogInputs, Mcp3208, SpidevModel
from tactiboard.sim.grid import world_driver
from tactiboard.sim.world import World

_PI_4 = "c03111"


class Pulse(NamedTuple):
    """One run of a motor, or one tone of the buzzer, as measured on its pin."""

    start_ms: float
    length_ms: float
    hz: int | None = None


class _Probe:
    """Times the pulses on one output."""

    def __init__(self, clock: Clock) -> None:
        self.pulses: list[Pulse] = []
        self.on = False
        self.hz: int | None = None
        self._clock = clock
        self._since_ms = 0.0

    def drive(self, level: float | None, hz: float | None) -> None:
        signal = (bool(level), round(hz) if level and hz else None)
        if signal == (self.on, self.hz):
            return
        now_ms = self._clock.now_ms()
        if self.on:
            self.pulses.append(Pulse(self._since_ms, now_ms - self._since_ms, self.hz))
        self.on, self.hz = signal
        self._since_ms = now_ms


def usual_pins(shape: BoardShape) -> Pins:
    """A board that is not our design gets the buttons, motors and buzzer of one that is."""
    if shape.kind.name in OWN_KINDS:
        return shape.kind.pi_pins
    motors = PI_HALL.motors[: len(motors_of(shape))]
    return replace(PI_HALL, spi_selects=(), mux_select=(), motors=motors)


class MockWiring:
    """Connects a simulated world to mock pins, and records the pulses of motors and buzzer."""

    def __init__(self, world: World, pins: Pins, clock: Clock) -> None:
        self.seats = world.shape.seats
        self._world = world
        self._pins = pins
        self._clock = clock
        self._analog = AnalogInputs(world)
        self._motors = {seat: _Probe(clock) for seat in world.shape.seats}
        self._buzzer = _Probe(clock)
        self._low_rows: set[int] = set()
        self._unread_reeds: set[int] = set()
        self._reeds = 0

        motors = zip(pins.motors, self.seats, strict=False)
        self._loads: dict[int, Callable[[float | None, float | None], None]] = {
            **({} if pins.buzzer is None else {pins.buzzer: self._buzzer.drive}),
            **{n: partial(self._drive_motor, seat) for n, seat in motors},
            **{n: partial(self._select, 1 << bit) for bit, n in enumerate(pins.mux_select)},
            **{n: partial(self._drive_row, row) for row, n in enumerate(pins.reed_rows)},
        }
        buttons = {} if pins.menu is None else {pins.menu: Button(Key.MENU)}
        for key, numbers in ((Key.DONE, pins.done), (Key.ASK, pins.ask)):
            buttons |= {n: Button(key, s) for n, s in zip(numbers, self._motors, strict=False)}
        self._switches: dict[int, Callable[[], bool]] = {
            **{n: partial(self._is_held, button.bit) for n, button in buttons.items()},
            **{n: partial(self._is_pulled, column) for column, n in enumerate(pins.reed_columns)},
        }

        self.converters = {n: self._analog.converter(i) for i, n in enumerate(pins.spi_selects)}
        self.kernel = SpidevModel(
            {SPI0_DEVICES[n]: chip for n, chip in self.converters.items() if n in SPI0_DEVICES}
        )
        self.factory = _Factory(self)

    def open_board(self, scan_hz: int = 100, batched: bool = True) -> Board:
        kernel = self.kernel if batched else None
        shape = self._world.shape
        if shape.kind.name not in OWN_KINDS:
            driver, claims = world_driver(self._world), Claims(self.factory)
            claims.callback(self.factory.close)
            feed = SensorFeed(driver, DriverSettings(), shape.size, self.factory, self._clock)
            sensors = feed if shape.senses_cells else None
            return GridBoard(shape, self._pins, claims, sensors, self._clock, scan_hz)
        return GpioBoard(shape, self._pins, self.factory, self._clock, scan_hz, kernel=kernel)

    def motor_pulses(self, seat: Seat) -> list[Pulse]:
        """The pulses that have ended."""
        return list(self._motors[seat].pulses)

    def buzzer_pulses(self) -> list[Pulse]:
        return list(self._buzzer.pulses)

    def motor_on(self, seat: Seat) -> bool:
        return self._motors[seat].on

    @property
    def tone_hz(self) -> int | None:
        return self._buzzer.hz

    def drive(self, number: int, level: float | None, hz: float | None = None) -> None:
        """The Pi puts a level or a duty cycle on a pin, or with None lets it float."""
        if load := self._loads.get(number):
            load(level, hz)

    def is_grounded(self, number: int) -> bool:
        """Whether a closed switch pulls this input low."""
        switch = self._switches.get(number)
        return switch() if switch else False

    def _drive_motor(self, seat: Seat, level: float | None, hz: float | None) -> None:
        self._motors[seat].drive(level, hz)
        self._world.switch_motor(seat, bool(level))

    def _select(self, bit: int, level: float | None, hz: float | None) -> None:
        lines = self._analog.select_lines
        self._analog.select_lines = lines | bit if level else lines & ~bit

    def _drive_row(self, row: int, level: float | None, hz: float | None) -> None:
        if level == 0:
            self._low_rows.add(row)
        else:
            self._low_rows.discard(row)

    def _is_held(self, bit: int) -> bool:
        return bool(self._world.held & bit)

    def _is_pulled(self, column: int) -> bool:
        size = self._world.shape.size
        pulled = False
        for row in self._low_rows:
            cell = row * size + column
            if cell not in self._unread_reeds:  # Read for the second time, so this is a new scan.
                self._reeds = self._world.reeds()
                self._unread_reeds = set(range(size * size))
            self._unread_reeds.remove(cell)
            pulled |= bool(self._reeds >> cell & 1)
        return pulled


class _Pin(MockPWMPin):  # type: ignore[misc]
    """Passes its signal to the wiring. It keeps no history, which would grow with every scan."""

    _state: float

    def _get_state(self) -> float:
        if self._function == "input":
            return self._pull == "up" and not self._factory.wiring.is_grounded(self._number)
        return self._state

    def _change_state(self, value: float) -> bool:
        if self._function == "output":
            self._state = value
            self._factory.wiring.drive(self._number, value, self._frequency)
        return False  # No edges: as on current kernels, only polling sees a button.

    def _set_function(self, value: str) -> None:
        super()._set_function(value)
        self._announce()

    def _set_frequency(self, value: float | None) -> None:
        super()._set_frequency(value)
        self._announce()

    def _announce(self) -> None:
        level = self._state if self._function == "output" else None
        self._factory.wiring.drive(self._number, level, self._frequency)


class _Spi(SPI):  # type: ignore[misc]
    """Whole bytes at a time: gpiozero's own mock clocks each bit, fifty times more slowly."""

    def __init__(self, chip: Mcp3208, factory: Any) -> None:
        self._chip: Mcp3208 | None = chip
        super().__init__(pin_factory=factory)

    @property
    def closed(self) -> bool:
        return self._chip is None

    def close(self) -> None:
        self._chip = None

    def transfer(self, data: list[int]) -> list[int]:
        self._check_open()
        assert self._chip
        return list(self._chip.exchange(bytes(data)))


class _Factory(MockFactory):  # type: ignore[misc]
    """A mock Pi 4 whose pins and SPI bus lead to the wiring."""

    def __init__(self, wiring: MockWiring) -> None:
        super().__init__(_PI_4, _Pin)
        self.wiring = wiring

    def spi(self, *, select_pin: int, **lines: int) -> _Spi:
        return _Spi(self.wiring.converters[select_pin], self)
