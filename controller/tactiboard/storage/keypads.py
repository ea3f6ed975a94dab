"""Which keypad or gamepad each seat last had."""

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Literal

import msgspec

from tactiboard.model.errors import BadInput
from tactiboard.model.notation import Seat
from tactiboard.storage.own_files import read_json, write_json

FILE_NAME = "keypads.json"


class Identity(msgspec.Struct, frozen=True):
    """What tells a device from its twin. Cheap ones have no serial number, or all the same one."""

    make: str
    serial: str
    socket: str

    def is_like(self, other: "Identity") -> bool:
        return (self.make, self.serial) == (other.make, other.serial)

    def __str__(self) -> str:
        return f"{self.make}@{self.socket}"


class _File(msgspec.Struct):
    keypads: Literal[1]
    seats: dict[Seat, Identity]


def remembered_seats(home: Path) -> dict[Seat, Identity]:
    """A damaged file counts as none. The table says each device's seat at every start."""
    with suppress(BadInput, OSError):
        if file := read_json(home / FILE_NAME, _File):
            return file.seats
    return {}


def remember_seats(home: Path, seats: Mapping[Seat, Identity]) -> None:
    with suppress(OSError):
        write_json(home / FILE_NAME, _File(1, dict(seats)))
