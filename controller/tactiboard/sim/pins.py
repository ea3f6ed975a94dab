"""A simulated table wired to gpiozero's mock pins, so that the real drivers run on it."""

from collections import defaultdict, deque
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from tactiboard.boards.board import Board
from tactiboard.boards.clock import Clock
from tactiboard.boards.gpio.board import GpioBoard
from tactiboard.boards.gpio.controls import Claims
from tactiboard.boards.gpio.converters import SPI0_DEVICES, spidev_paths
from tactiboard.boards.grid.board import GridBoard
from tactiboard.boards.grid.driver import Driver, DriverSettings
from tactiboard.boards.grid.feed import SensorFeed
from tactiboard.boards.kinds import OWN_KINDS, BoardShape
from tactiboard.boards.pins import PI_HALL, Pins
from tactiboard.model.events import Button, Key
from tactiboard.model.notation import Seat
from tactiboard.sim.board import motors_of
from tactiboard.sim.chips import AnalogInputs, Mcp3208, SpidevModel
from tactiboard.sim.grid import bare_board, on_a_cable, world_driver
from tactiboard.sim.header import Header
from tactiboard.sim.switches import Source, SwitchCircuit, Switches
from tactiboard.sim.world import World

_MOST_PULSES = 100_000  # A driver's clock line would otherwise fill the memory.
_NO_CHIP = Mcp3208()


class Pulse(NamedTuple):
    """One run of a motor, or one tone of the buzzer, as measured on its pin."""

    start_ms: float
    length_ms: float
    hz: int | None = None


class Probe:
    """Times the pulses on one output."""

    def __init__(self, clock: Clock) -> None:
        self.pulses: deque[Pulse] = deque(maxlen=_MOST_PULSES)
        self.on = False
        self.hz: int | None = None
        self.watcher: Callable[[bool], object] | None = None
        self._clock = clock
        self._since_ms = 0.0

    def drive(self, level: float | None, hz: float | None) -> None:
        signal = (bool(level), round(hz) if level and hz else None)
        if signal == (self.on, self.hz):
            return
        now_ms, was_on = self._clock.now_ms(), self.on
        if was_on:
            self.pulses.append(Pulse(self._since_ms, now_ms - self._since_ms, self.hz))
        self.on, self.hz = signal
        self._since_ms = now_ms
        if self.watcher and self.on != was_on:
            self.watcher(self.on)


def usual_pins(shape: BoardShape) -> Pins:
    """A board that is not our design gets the buttons, motors and buzzer of one that is."""
    if shape.kind.name in OWN_KINDS:
        return shape.kind.pi_pins
    motors = PI_HALL.motors[: len(motors_of(shape))]
    return replace(PI_HALL, spi_selects=(), mux_select=(), motors=motors)


class MockWiring:
    """Connects a simulated world to mock pins, and records the pulses on its outputs."""

    def __init__(
        self, world: World, pins: Pins, clock: Clock, switches: Switches | None = None
    ) -> None:
        """`pins` and `switches` say where the wires really go, whatever the settings say."""
        self.seats = world.shape.seats
        self._world = world
        self._pins = pins
        self._clock = clock
        self._analog = AnalogInputs(world)
        self.probes: dict[int | None, Probe] = defaultdict(partial(Probe, clock))
        self._motors = dict(zip(self.seats, pins.motors, strict=False))

        wired = switches or Switches(
            rows=pins.reed_rows, columns=pins.reed_columns, cathodes="rows"
        )
        cells = SwitchCircuit(world, wired)
        # The lines that scan the cells have no probe: it would double the cost of a scan.
        self._loads: dict[int, Callable[[float | None, float | None], None]] = {
            **{n: partial(self._drive_motor, seat) for seat, n in self._motors.items()},
            **{n: partial(self._select, 1 << bit) for bit, n in enumerate(pins.mux_select)},
            **{n: partial(cells.drive, n) for n in (*wired.rows, *wired.columns)},
        }
        self.buttons = {} if pins.menu is None else {Button(Key.MENU): pins.menu}
        for key, numbers in ((Key.DONE, pins.done), (Key.ASK, pins.ask)):
            self.buttons |= {Button(key, s): n for n, s in zip(numbers, self.seats, strict=False)}
        self._sources: dict[int, Source] = {
            **{n: partial(self._grounded_while, button.bit) for button, n in self.buttons.items()},
            **cells.sources,
        }
        self.forced: dict[int, Source] = {}  # By a test, which overrules the wiring.

        self.converters = {n: self._analog.converter(i) for i, n in enumerate(pins.spi_selects)}
        on_spi0 = self.converters if spidev_paths(pins, 0) is not None else {}
        self.kernel = SpidevModel({at: on_spi0.get(n, _NO_CHIP) for n, at in SPI0_DEVICES.items()})
        self.factory = Header(self, clock)

    def open_board(
        self,
        scan_hz: int = 100,
        batched: bool = True,
        *,
        pins: Pins | None = None,
        driver: tuple[type[Driver], DriverSettings] | None = None,
    ) -> Board:
        """On the `pins` of the settings, if they are given, and with their driver."""
        shape, pins, clock = self._world.shape, pins or self._pins, self._clock
        if shape.kind.name in OWN_KINDS:
            kernel = self.kernel if batched else None
            return GpioBoard(shape, pins, self.factory, clock, scan_hz, kernel=kernel)
        with ExitStack() as on_failure:
            claims = on_failure.enter_context(Claims(self.factory))
            claims.callback(self.factory.close)
            if shape.senses_cells:
                board = GridBoard(shape, pins, claims, self.open_feed(driver), clock, scan_hz)
            else:
                board = bare_board(self._world)(shape, pins, claims, None, clock, scan_hz)
            on_failure.pop_all()
        return board

    def open_feed(self, driver: tuple[type[Driver], DriverSettings] | None) -> SensorFeed:
        """With no driver, it reads the world directly."""
        world = self._world
        kind, settings = driver or (world_driver(world), DriverSettings())
        return SensorFeed(
            on_a_cable(kind, world), settings, world.shape.size, self.factory, self._clock
        )

    def motor_pulses(self, seat: Seat) -> list[Pulse]:
        """The pulses that have ended."""
        return list(self.probes[self._motors.get(seat)].pulses)

    def buzzer_pulses(self) -> list[Pulse]:
        return list(self.probes[self._pins.buzzer].pulses)

    def motor_on(self, seat: Seat) -> bool:
        return self.probes[self._motors.get(seat)].on

    @property
    def tone_hz(self) -> int | None:
        return self.probes[self._pins.buzzer].hz

    def drive(self, number: int, level: float | None, hz: float | None = None) -> None:
        """The Pi puts a level or a duty cycle on a pin, or with None lets it float."""
        (self._loads.get(number) or self.probes[number].drive)(level, hz)

    def level_at(self, number: int) -> bool | None:
        """What the circuit puts on an input. None leaves it to the Pi's pull."""
        source = self.forced.get(number) or self._sources.get(number)
        return source() if source else None

    def is_grounded(self, number: int) -> bool:
        return self.level_at(number) is False

    def converter_at(self, select_pin: int, **lines: int) -> Mcp3208:
        pins = self._pins
        wired = {"clock_pin": pins.spi_clock, "mosi_pin": pins.spi_mosi, "miso_pin": pins.spi_miso}
        is_on_the_bus = all(lines.get(name, number) == number for name, number in wired.items())
        return self.converters.get(select_pin, _NO_CHIP) if is_on_the_bus else _NO_CHIP

    def _drive_motor(self, seat: Seat, level: float | None, hz: float | None) -> None:
        self.probes[self._motors[seat]].drive(level, hz)
        self._world.switch_motor(seat, bool(level))

    def _select(self, bit: int, level: float | None, hz: float | None) -> None:
        lines = self._analog.select_lines
        self._analog.select_lines = lines | bit if level else lines & ~bit

    def _grounded_while(self, bit: int) -> bool | None:
        return False if self._world.held & bit else None
