"""The section `[board]` of the settings: the keys that every board has, then its driver's own."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta

from tactiboard.boards.grid.driver import Driver, DriverSettings
from tactiboard.boards.grid.registry import driver_named, driver_names, place_of
from tactiboard.boards.kinds import OWN_KINDS, BoardShape
from tactiboard.boards.pins import Pins
from tactiboard.model.errors import BadInput, Failure
from tactiboard.model.texts import text_of
from tactiboard.storage.toml import TomlFile

_ALWAYS_THE_TABLES = {"kind", "size", "driver", "backend", "scan_hz"}


class Wiring(msgspec.Struct, frozen=True):
    """The keys of `[board]` that are not a driver's own."""

    kind: Literal["hall", "reed", "reader", "presence", "polarity", "none"] = "hall"
    size: int = 6
    pad: bool = True
    driver: str | None = None  # Of a presence or polarity board.
    connection: Literal["auto", "gpio", "usb"] = "auto"
    backend: Literal["auto", "lgpio", "rpi-gpio"] = "auto"
    port: str | None = None
    identity: str | None = None
    scan_hz: Annotated[int, Meta(ge=50, le=1000)] = 100


class BoardSection:
    """Which keys it may have depends on the driver that it names."""

    def __init__(self, source: TomlFile) -> None:
        self._source = source
        self._driver: type[Driver] | None = None
        name = source.peek("board", "driver")
        if isinstance(name, str):
            with source.blaming("board", "driver"):
                self._driver = driver_named(name)
        self._own = self._driver.Settings if self._driver else DriverSettings
        taken = set(self._own.__struct_fields__) - _ALWAYS_THE_TABLES
        self._common = [each for each in msgspec.structs.fields(Wiring) if each.name not in taken]
        if name is None and str(source.peek("board", "kind")).lower() in ("presence", "polarity"):
            # Said now, since the missing driver's keys would otherwise be refused as unknown.
            self._needs_driver = str(source.peek("board", "connection")).lower() != "usb"
        else:
            self._needs_driver = False

    @property
    def layout(self) -> type:
        common = [(each.name, each.type, each.default) for each in self._common]
        return msgspec.defstruct("Board", common, bases=(self._own,), kw_only=True, frozen=True)

    def require_driver(self) -> None:
        if self._needs_driver:
            with self._source.blaming("board", "kind"):
                raise BadInput(
                    "this kind of board needs a driver; choose from {names}, or write "
                    'connection = "usb" for a Pico with our firmware',
                    names=", ".join(driver_names()),
                )

    def wiring(self, decoded: Any) -> Wiring:
        return Wiring(**{each.name: getattr(decoded, each.name) for each in self._common})

    def driver_settings(self, decoded: Any, shape: BoardShape) -> DriverSettings:
        """Empty unless a driver reads a board of this shape."""
        with self._source.blaming("board", "driver"):
            if self._driver and decoded.kind in OWN_KINDS:
                raise BadInput('a driver needs kind = "presence" or kind = "polarity"')
        if not (self._driver and shape.kind.has_grid):
            return DriverSettings()
        with self._source.blaming("board", "kind"):
            if shape.kind.reads_poles and not self._driver.reads_poles:
                raise BadInput(
                    'the driver {name} cannot tell the poles apart; write kind = "presence"',
                    name=decoded.driver,
                )
        with self._blaming_the_setting():
            own = self._own(**{key: getattr(decoded, key) for key in self._own.__struct_fields__})
            own.check(shape.size)
        return own

    def check_pins(self, own: DriverSettings, pins: Pins, seats: int) -> None:
        """Names both settings that give one pin a job."""
        controls: Mapping[str, Sequence[int | None]] = {
            "buzzer": [pins.buzzer],
            "menu": [pins.menu],
            "motors": pins.motors[:seats],
            "done": pins.done[:seats],
            "ask": pins.ask[:seats],
        }
        jobs = [
            (section, key, number)
            for section, keys in (
                ("board", own.bus_pins()),
                ("board", own.pins_by_setting()),
                ("pins", controls),
            )
            for key, numbers in keys.items()
            for number in numbers
            if number is not None
        ]
        first_jobs: dict[int, str] = {}
        for section, key, number in jobs:
            if number in first_jobs:
                with self._source.blaming(section, key):
                    raise BadInput(
                        "GPIO {number} is given more than one job: in {first} and in {second}",
                        number=number,
                        first=first_jobs[number],
                        second=key,
                    )
            first_jobs[number] = key

    @contextmanager
    def _blaming_the_setting(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:  # A plug-in's check may raise anything.
            is_meant = isinstance(error, Failure | ValueError)
            cause = text_of(error) if is_meant else place_of(error, self._own.__module__)
            setting = getattr(cause, "values", {}).get("setting", "driver")
            with self._source.blaming("board", setting):
                raise BadInput(cause) from None
