"""An I2C bus whose errors name the chip."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Annotated

from msgspec import Meta

from tactiboard.boards.gpio import backends
from tactiboard.boards.grid.driver import Hardware
from tactiboard.model.errors import BadInput, Failure
from tactiboard.model.texts import Text, cause_of

if TYPE_CHECKING:
    from smbus2 import SMBus

BusNumber = Annotated[int, Meta(ge=0, le=255)]

_PINS_OF_BUS = {0: (0, 1), 1: (2, 3)}


def i2c_pins(bus: int) -> dict[str, Sequence[int]]:
    return {"bus": _PINS_OF_BUS.get(bus, ())}


def require_addresses(setting: str, given: Iterable[int], chip: str, possible: range) -> None:
    for address in given:
        if address not in possible:
            raise BadInput(
                "{setting}: the {chip} has an address from {least} to {most}, not {given}",
                setting=setting,
                chip=chip,
                least=hex(possible[0]),
                most=hex(possible[-1]),
                given=f"{address} ({address:#x})",
            )


class I2cBus:
    """Opens /dev/i2c-N, until the board is lost."""

    def __init__(self, number: int, hardware: Hardware) -> None:
        path = f"/dev/i2c-{number}"
        try:
            from smbus2 import SMBus

            self._bus = hardware.keep(SMBus())
            self._bus.open(number)
        except ImportError:
            raise Failure("I2C needs Linux, as on a Raspberry Pi") from None
        except FileNotFoundError:
            remedy = Text("run `sudo raspi-config nonint do_i2c 0` and restart the Pi")
            raise Failure(
                "I2C is switched off, for there is no {path}; {advice}", path=path, advice=remedy
            ) from None
        except PermissionError:
            raise backends.not_allowed(path, "i2c") from None

    def chip(self, name: str, address: int, channel: int | None = None) -> "Chip":
        label = Text("the {chip} at {address}", chip=name, address=hex(address))
        if channel is not None:
            label = Text("{chip} on channel {channel}", chip=label, channel=channel)
        return Chip(self._bus, address, label)


class Chip:
    """One address on the bus."""

    def __init__(self, bus: "SMBus", address: int, label: str) -> None:
        self._bus = bus
        self._address = address
        self._label = label

    def read(self, register: int, count: int) -> bytes:
        try:
            return bytes(self._bus.read_i2c_block_data(self._address, register, count))
        except OSError as error:
            raise self.lost(cause_of(error)) from None

    def write(self, first: int, *more: int) -> None:
        try:
            if more:
                self._bus.write_i2c_block_data(self._address, first, more)
            else:
                self._bus.write_byte(self._address, first)
        except OSError as error:
            raise self.lost(cause_of(error)) from None

    def lost(self, cause: str) -> OSError:
        return OSError(Text("{where}: {cause}", where=self._label, cause=cause))
