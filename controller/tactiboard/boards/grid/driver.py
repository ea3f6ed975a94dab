"""What a driver is: the code that reads one make of board."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Sequence
from typing import Annotated, Any, ClassVar, Literal, Protocol, TypeVar, get_args

import msgspec

from tactiboard.boards.gpio import backends
from tactiboard.boards.gpio.controls import Claims
from tactiboard.boards.grid.cell_map import Levels as Levels
from tactiboard.boards.grid.serial_port import PortFinder
from tactiboard.model.errors import BadInput, Failure

Pin = Annotated[int, msgspec.Meta(ge=0, le=27, title="GPIO")]
Channel = Annotated[int, msgspec.Meta(ge=0, le=7)]  # Of a chip that has eight.
Pull = Literal["up", "down", "none"]


class _Closable(Protocol):
    def close(self) -> object: ...


C = TypeVar("C", bound=_Closable)


class DriverSettings(msgspec.Struct, frozen=True, kw_only=True):
    """A driver's own keys under `[board]`. A subclass has a field for each."""

    def check(self, size: int) -> None:
        """Raises BadInput unless these describe a board of that size.

        The error is given the line of the key that its value `setting` names.
        """

    def line_length(self) -> int | None:
        """How many levels in a row share a wire, as those of one row of a matrix do.

        It is 1 if each sensor has its own input, and so needs no diode. None is for unknown.
        """
        return None

    def bus_pins(self) -> dict[str, Sequence[int]]:
        """The pins that the kernel drives for an I2C or SPI bus, by the setting that chose it."""
        return {}

    def pins_by_setting(self) -> dict[str, Sequence[int]]:
        return {
            field.encode_name: _numbers(getattr(self, field.name))
            for field in msgspec.structs.fields(self)
            if _holds_pins(field.type)
        }

    def gpio_pins(self) -> Iterable[int]:
        """All that the driver may claim. With none, it runs on a computer without GPIO."""
        return [number for numbers in self.pins_by_setting().values() for number in numbers]


class SerialSettings(DriverSettings, frozen=True, kw_only=True):
    """For a board on a serial port."""

    port: str
    baud: Annotated[int, msgspec.Meta(ge=300, le=4_000_000)] = 9600


def _holds_pins(annotation: object) -> bool:
    return annotation == Pin or any(map(_holds_pins, get_args(annotation)))


def _numbers(value: Any) -> list[int]:
    if isinstance(value, int):
        return [value]
    return [number for each in value or () for number in _numbers(each)]


def require_sensors(setting: str, sensors: int, size: int) -> None:
    if sensors < size**2:
        raise BadInput(
            "{setting} allows for {sensors} sensors, and a board of size {size} has {cells} cells",
            setting=setting,
            sensors=sensors,
            size=size,
            cells=size**2,
        )


def require_distinct(**settings: Sequence[object]) -> None:
    for setting, values in settings.items():
        if repeated := [each for each in values if values.count(each) > 1]:
            raise BadInput("{setting} has {value} twice", setting=setting, value=repeated[0])


def bits_of(number: int, count: int) -> Levels:
    """Lowest first."""
    return [number >> bit & 1 for bit in range(count)]


class Hardware:
    """What a driver is given. All that it takes from here is freed when the board is lost."""

    def __init__(self, size: int, claims: Claims, given_pins: Collection[int] = ()) -> None:
        self.size = size
        self._claims = claims
        self._given_pins = given_pins
        self._finders: dict[str, PortFinder] = {}

    def output(self, number: int) -> Any:
        """A gpiozero OutputDevice, low to begin with."""
        return self._claim(number, lambda: self._claims.output(number))

    def input(self, number: int, pull: Pull = "up") -> Any:
        """A gpiozero InputDevice."""
        pull_up = None if pull == "none" else pull == "up"
        return self._claim(number, lambda: self._claims.input(number, pull_up=pull_up))

    def serial_port(self, name: str, baud: int) -> Any:
        """A pyserial port whose reads give up after 50 ms, under whatever name it has now."""
        return self.keep(self._finders.setdefault(name, PortFinder(name)).open(baud))

    def keep(self, opened: C) -> C:
        """Closes a port, a bus or a file once the board is lost or put away."""
        self._claims.callback(opened.close)
        return opened

    def _claim(self, number: int, claim: Callable[[], Any]) -> Any:
        if number not in self._given_pins:
            raise Failure(
                "the driver asks for GPIO {number}, which its settings do not give it",
                number=number,
            )
        try:
            return claim()
        except Exception as error:  # Each library has exceptions of its own.
            raise backends.explain(error, backends.describe(self._claims.factory)) from error


class Driver(ABC):
    """Made when the board is opened, and again after each error, until the board is back.

    It runs in a thread of its own, so it may take its time.
    """

    Settings: ClassVar[type[DriverSettings]] = DriverSettings
    is_in_order: ClassVar[bool] = False  # Its levels are a1, b1 and so on, with 1 for taken.
    sends_changes: ClassVar[bool] = False  # The board speaks when it likes, and may stay silent.
    is_bare: ClassVar[bool] = False  # Nothing but switches: a pulled cable reads as an empty board.
    reads_poles: ClassVar[bool] = False  # Opposite poles move a level in opposite directions.

    @abstractmethod
    def __init__(self, settings: Any, hardware: Hardware) -> None: ...

    @abstractmethod
    def read(self) -> Levels | None:
        """One reading of every sensor. None if the board has sent nothing new."""
