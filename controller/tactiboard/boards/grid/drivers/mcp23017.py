"""MCP23017 expanders, with 16 switches each, on an I2C bus or behind a TCA9548A."""

from collections.abc import Sequence

from tactiboard.boards.grid.driver import (
    Channel,
    Driver,
    DriverSettings,
    Hardware,
    Levels,
    bits_of,
    require_distinct,
    require_sensors,
)
from tactiboard.boards.grid.drivers.i2c import BusNumber, Chip, I2cBus, i2c_pins, require_addresses
from tactiboard.model.errors import BadInput
from tactiboard.model.texts import Text

# Port A's registers. Port B's follow them, unless IOCON has split the chip into two banks.
_IODIR, _IOCON_IN_BANKS, _IOCON, _GPPU, _GPIO = 0x00, 0x05, 0x0A, 0x0C, 0x12
_INPUTS = 16


class ExpanderSettings(DriverSettings, frozen=True):
    addresses: tuple[int, ...]
    bus: BusNumber = 1
    tca9548a: int | None = None
    channels: tuple[Channel, ...] = ()  # Each has an expander at every one of the addresses.
    pull_ups: bool = True

    def line_length(self) -> int:
        return 1

    def check(self, size: int) -> None:
        require_addresses("addresses", self.addresses, "MCP23017", range(0x20, 0x28))
        require_distinct(addresses=[*map(hex, self.addresses)], channels=self.channels)
        if self.tca9548a is not None:
            require_addresses("tca9548a", [self.tca9548a], "TCA9548A", range(0x70, 0x78))
        if bool(self.channels) != (self.tca9548a is not None):
            setting, other = ("channels", "tca9548a") if self.channels else ("tca9548a", "channels")
            raise BadInput("{setting} needs the setting {other} too", setting=setting, other=other)
        chips = len(self.addresses) * (len(self.channels) or 1)
        require_sensors("channels" if self.channels else "addresses", _INPUTS * chips, size)

    def bus_pins(self) -> dict[str, Sequence[int]]:
        return i2c_pins(self.bus)


class Mcp23017(Driver):
    """Gives GPA0 to GPB7 of each expander in turn."""

    Settings = ExpanderSettings

    def __init__(self, settings: ExpanderSettings, hardware: Hardware) -> None:
        bus = I2cBus(settings.bus, hardware)
        self._switch = bus.chip("TCA9548A", settings.tca9548a) if settings.tca9548a else None
        self._pull_ups = b"\xff\xff" if settings.pull_ups else b"\0\0"
        self._channels = {
            channel: [bus.chip("MCP23017", address, channel) for address in settings.addresses]
            for channel in settings.channels or [None]
        }
        for channel in self._channels:
            for chip in self._reach(channel):
                # Another program may have left it in any state. Both writes clear IOCON.
                chip.write(_IOCON_IN_BANKS, 0)
                chip.write(_IOCON, 0)
                chip.write(_IODIR, 0xFF, 0xFF, 0, 0)  # All inputs, and none inverted.
                chip.write(_GPPU, *self._pull_ups)

    def read(self) -> Levels:
        ports = b""
        for channel in self._channels:
            for chip in self._reach(channel):
                # After a brown-out it still answers, but has no pull-ups and so reads nonsense.
                registers = chip.read(_GPPU, _GPIO - _GPPU + 2)
                if registers[:2] != self._pull_ups:
                    raise chip.lost(Text("it has lost its configuration"))
                ports += registers[-2:]
        return bits_of(int.from_bytes(ports, "little"), 8 * len(ports))

    def _reach(self, channel: int | None) -> list[Chip]:
        if self._switch and channel is not None:
            self._switch.write(1 << channel)
        return self._channels[channel]
