"""Switches on a Raspberry Pi's own pins: as rows and columns, or with a pin each."""

from typing import Literal

from tactiboard.boards.gpio.sensors import ReedMatrix
from tactiboard.boards.grid.driver import (
    Driver,
    DriverSettings,
    Hardware,
    Levels,
    Pin,
    Pull,
    bits_of,
    require_sensors,
)
from tactiboard.model.errors import BadInput


class MatrixSettings(DriverSettings, frozen=True):
    rows: tuple[Pin, ...]
    columns: tuple[Pin, ...]
    drive: Literal["low", "high"] = "low"

    def line_length(self) -> int:
        return len(self.columns)

    def check(self, size: int) -> None:
        """A matrix need not be square, as 4 by 16 is not, but no whole line may be left over."""
        rows, columns = len(self.rows), len(self.columns)
        if not 0 <= rows * columns - size**2 < min(rows, columns):
            raise BadInput(
                "{rows} rows and {columns} columns do not make the {cells} cells of a board of "
                "size {size}; check {setting} and size",
                rows=rows,
                columns=columns,
                cells=size**2,
                size=size,
                setting="columns" if rows == size else "rows",
            )


class Matrix(Driver):
    """Drives one row at a time, and sees which columns follow."""

    Settings = MatrixSettings
    is_bare = True

    def __init__(self, settings: MatrixSettings, hardware: Hardware) -> None:
        is_high = settings.drive == "high"
        # The idle rows are pulled as the columns are. GPIO 0 to 8 would otherwise pull them up.
        rows, columns = (
            [hardware.input(number, "down" if is_high else "up") for number in numbers]
            for numbers in (settings.rows, settings.columns)
        )
        self._matrix = ReedMatrix(rows, columns, drives_high=is_high)
        self._sensors = len(rows) * len(columns)

    def read(self) -> Levels:
        return bits_of(self._matrix.read(), self._sensors)


class DirectSettings(DriverSettings, frozen=True):
    inputs: tuple[Pin, ...]
    pull: Pull = "up"

    def line_length(self) -> int:
        return 1

    def check(self, size: int) -> None:
        require_sensors("inputs", len(self.inputs), size)


class Direct(Driver):
    """A pin for each cell, which is enough for 5×5."""

    Settings = DirectSettings
    is_bare = True

    def __init__(self, settings: DirectSettings, hardware: Hardware) -> None:
        self._pins = [hardware.input(number, settings.pull).pin for number in settings.inputs]

    def read(self) -> Levels:
        return [int(pin.state) for pin in self._pins]
