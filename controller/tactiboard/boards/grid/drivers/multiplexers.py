"""74HC4067 multiplexers on common select lines, read by the Pi's pins or through a converter."""

import time
from abc import abstractmethod
from collections.abc import Sequence
from io import FileIO
from typing import Annotated

from msgspec import Meta

from tactiboard.boards.gpio import backends
from tactiboard.boards.gpio.converters import SET_MODE, SPI0_PINS, Linux, Message, Replies
from tactiboard.boards.grid.driver import (
    Channel,
    Driver,
    DriverSettings,
    Hardware,
    Levels,
    Pin,
    Pull,
    require_distinct,
    require_sensors,
)
from tactiboard.boards.grid.drivers.i2c import BusNumber, Chip, I2cBus, i2c_pins, require_addresses
from tactiboard.model.errors import BadInput
from tactiboard.model.texts import Text

_MOST_SELECT_LINES = 4


class MultiplexerSettings(DriverSettings, frozen=True, kw_only=True):
    select: tuple[Pin, ...] = ()  # S0 first. With none, the sensors are wired straight in.
    enable: Pin | None = None  # If it is not tied to ground.
    settle_us: Annotated[int, Meta(ge=0, le=20_000)] = 50

    def line_length(self) -> int:
        return 1

    def require_outputs(self, setting: str, outputs: int, size: int) -> None:
        if len(self.select) > _MOST_SELECT_LINES:
            raise BadInput(
                "{setting} has {given} pins, and a 74HC4067 has 4 select lines",
                setting="select",
                given=len(self.select),
            )
        is_short = len(self.select) < _MOST_SELECT_LINES
        require_sensors("select" if is_short else setting, outputs << len(self.select), size)


class Multiplexed(Driver):
    """Gives channel 0 of every multiplexer, then channel 1, and so on."""

    def __init__(self, settings: MultiplexerSettings, hardware: Hardware) -> None:
        self._lines = [hardware.output(number).pin for number in settings.select]
        if settings.enable is not None:
            hardware.output(settings.enable)
        self._settle_s = settings.settle_us / 1e6

    def read(self) -> Levels:
        levels: list[float] = []
        for channel in range(1 << len(self._lines)):
            changed = channel ^ (channel - 1)  # At channel 0 that is every line.
            for bit, line in enumerate(self._lines):
                if changed >> bit & 1:
                    line.state = channel >> bit & 1
            time.sleep(self._settle_s)
            levels += self.read_outputs()
        return levels

    @abstractmethod
    def read_outputs(self) -> Levels:
        """What each multiplexer passes on now."""


class DigitalSettings(MultiplexerSettings, frozen=True, kw_only=True):
    inputs: tuple[Pin, ...]
    pull: Pull = "up"

    def check(self, size: int) -> None:
        self.require_outputs("inputs", len(self.inputs), size)


class Hc4067(Multiplexed):
    """Switches, or Hall sensors that act like them."""

    Settings = DigitalSettings
    is_bare = True

    def __init__(self, settings: DigitalSettings, hardware: Hardware) -> None:
        super().__init__(settings, hardware)
        self._pins = [hardware.input(number, settings.pull).pin for number in settings.inputs]

    def read_outputs(self) -> Levels:
        return [int(pin.state) for pin in self._pins]


class Ads1015Settings(MultiplexerSettings, frozen=True, kw_only=True):
    addresses: tuple[int, ...] = (0x48,)
    inputs: tuple[Annotated[int, Meta(ge=0, le=3)], ...] = (0, 1, 2, 3)  # Of each converter.
    bus: BusNumber = 1

    def check(self, size: int) -> None:
        require_addresses("addresses", self.addresses, "ADS1015", range(0x48, 0x4C))
        require_distinct(addresses=[*map(hex, self.addresses)], inputs=self.inputs)
        self.require_outputs("inputs", len(self.addresses) * len(self.inputs), size)

    def bus_pins(self) -> dict[str, Sequence[int]]:
        return i2c_pins(self.bus)


class Ads1015(Multiplexed):
    """Analogue sensors, on a scale that ends at 4.096 V. An ADS1115 has the same registers."""

    Settings = Ads1015Settings
    reads_poles = True

    _CONVERSION, _CONFIG = 0, 1
    # Convert once: input 0 against ground, ±4.096 V, the fastest rate, no comparator.
    _ONCE, _INPUT_SHIFT = 0b1_100_001_1_111_000_11, 12
    _MOST_POLLS = 100

    def __init__(self, settings: Ads1015Settings, hardware: Hardware) -> None:
        super().__init__(settings, hardware)
        bus = I2cBus(settings.bus, hardware)
        self._chips = [bus.chip("ADS1015", address) for address in settings.addresses]
        self._orders = [(self._ONCE | n << self._INPUT_SHIFT).to_bytes(2) for n in settings.inputs]

    def read_outputs(self) -> Levels:
        return [self._convert(chip, order) for chip in self._chips for order in self._orders]

    def _convert(self, chip: Chip, order: bytes) -> float:
        chip.write(self._CONFIG, *order)
        # The top bit reads 0 until it is done. A chip that was reset meanwhile differs elsewhere.
        if not any(chip.read(self._CONFIG, 2) == order for _ in range(self._MOST_POLLS)):
            raise chip.lost(Text("it has lost its configuration"))
        return int.from_bytes(chip.read(self._CONVERSION, 2), signed=True) / 0x8000


class Mcp3008Settings(MultiplexerSettings, frozen=True, kw_only=True):
    inputs: tuple[Channel, ...]
    chip_select: Annotated[int, Meta(ge=0, le=1)] = 0

    def check(self, size: int) -> None:
        require_distinct(inputs=self.inputs)
        self.require_outputs("inputs", len(self.inputs), size)

    def bus_pins(self) -> dict[str, Sequence[int]]:
        return {"chip_select": SPI0_PINS}


class Mcp3008(Multiplexed):
    """Analogue sensors, on a scale that ends at the converter's reference."""

    Settings = Mcp3008Settings
    reads_poles = True

    _FULL_SCALE, _NULL_BIT = 0x3FF, 0x400

    def __init__(self, settings: Mcp3008Settings, hardware: Hardware) -> None:
        super().__init__(settings, hardware)
        self._path = f"/dev/spidev0.{settings.chip_select}"
        backends.check_spi([self._path])
        kernel = Linux()
        device = hardware.keep(FileIO(kernel.open(self._path)))
        kernel.ioctl(device.fileno(), SET_MODE, b"\0")
        # A start bit, "single-ended" and the input, placed so that the answer ends with a byte.
        commands = {n: bytes((1, 0x80 | each << 4, 0)) for n, each in enumerate(settings.inputs)}
        self._replies = Replies(len(commands))
        self._message = Message(kernel, device.fileno(), commands, self._replies)

    def read(self) -> Levels:
        """SPI has no acknowledgement. With no chip, every bit reads as 0 or every bit as 1."""
        levels = super().read()
        if not 0 < max(levels) <= 1:
            raise OSError(Text("no MCP3008 with sensors on {path}", path=self._path))
        return levels

    def read_outputs(self) -> Levels:
        self._message.send()
        wanted = self._NULL_BIT | self._FULL_SCALE  # A chip always sends that bit as 0.
        return [(count & wanted) / self._FULL_SCALE for count in self._replies.counts()]
