"""A chain of 74HC165 shift registers, with eight switches each."""

import time
from typing import Annotated

from msgspec import Meta

from tactiboard.boards.grid.driver import (
    Driver,
    DriverSettings,
    Hardware,
    Levels,
    Pin,
    require_sensors,
)
from tactiboard.model.texts import Text

_ALWAYS_PULLED_UP = (2, 3)  # By resistors on the Pi.
_PULL_TAKES_S = 100e-6


class ChainSettings(DriverSettings, frozen=True):
    load: Pin
    clock: Pin
    data: Pin
    chips: Annotated[int, Meta(ge=1, le=32)]
    enable: Pin | None = None  # The clock inhibit, if it is not tied to ground.

    def line_length(self) -> int:
        return 1

    def check(self, size: int) -> None:
        require_sensors("chips", 8 * self.chips, size)


class Hc165(Driver):
    """Gives input H of the nearest chip first."""

    Settings = ChainSettings

    def __init__(self, settings: ChainSettings, hardware: Hardware) -> None:
        self._settings = settings
        self._load = hardware.output(settings.load).pin
        self._clock = hardware.output(settings.clock).pin
        self._data = hardware.input(settings.data).pin
        if settings.enable is not None:
            hardware.output(settings.enable)

    def read(self) -> Levels:
        clock, data, levels = self._clock, self._data, []
        self._load.state = False
        self._load.state = True
        for _ in range(8 * self._settings.chips):
            levels.append(int(data.state))  # The first bit is there before any clock.
            clock.state = True
            clock.state = False
        if all(levels) and self._floats():
            raise OSError(Text("nothing drives GPIO {number}", number=self._settings.data))
        return levels

    def _floats(self) -> bool:
        """A pulled cable reads like an empty board, but a chip's output would resist a pull."""
        if self._settings.data in _ALWAYS_PULLED_UP:
            return False
        followed = []
        for pull in ("down", "up"):
            self._data.pull = pull
            time.sleep(_PULL_TAKES_S)
            followed.append(bool(self._data.state) == (pull == "up"))
        return all(followed)
