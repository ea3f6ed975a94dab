"""What a driver is: the code that reads one make of board."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from typing import Any, ClassVar, NamedTuple

import msgspec

from tactiboard.boards.gpio.controls import Claims

# One number for each sensor, in any order that stays the same: 0 or 1 for a switch, and a share of
# its converter's range, from 0 to 1, for an analogue sensor.
Levels = Sequence[float]


class DriverSettings(msgspec.Struct, frozen=True, kw_only=True):
    """A driver's own keys under `[board]`. A subclass has a field for each."""

    def gpio_pins(self) -> Iterable[int]:
        """All that the driver will claim. With none, it runs on a computer without GPIO."""
        return ()

    def check(self, size: int) -> None:
        """Raises BadInput, which names the setting, unless these describe a board of that size."""


class Hardware(NamedTuple):
    """What a driver is given."""

    size: int
    claims: Claims  # Its pins, and whatever else must be closed when the board is lost or put away.


class Driver(ABC):
    """Made when the board is opened, and again after each OSError, until the board is back.

    It runs in a thread of its own, so it may take its time.
    """

    Settings: ClassVar[type[DriverSettings]] = DriverSettings
    is_in_order: ClassVar[bool] = False  # Its levels are a1, b1 and so on, with 1 for taken.
    sends_changes: ClassVar[bool] = False  # The board speaks when it likes, and may stay silent.

    @abstractmethod
    def __init__(self, settings: Any, hardware: Hardware) -> None: ...

    @abstractmethod
    def read(self) -> Levels | None:
        """One reading of every sensor. None if the board has sent nothing new."""
