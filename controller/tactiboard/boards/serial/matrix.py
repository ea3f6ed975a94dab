"""A presence board on a Pico: a matrix of any size, on whichever pins its builder chose."""

from collections import Counter
from dataclasses import dataclass

from tactiboard.boards.kinds import BoardShape
from tactiboard.boards.pins import Pins
from tactiboard.boards.serial.constants import pin_table
from tactiboard.boards.serial.link import BUZZER_BIT
from tactiboard.model.errors import BadInput

_RP2040_PINS = range(30)


@dataclass(frozen=True)
class PicoMatrix:
    """The rows run from row 1, and the columns from column a."""

    pins: Pins
    drives_high: bool = False

    def check(self, shape: BoardShape) -> None:
        pins, seats = self.pins, len(shape.seats)
        for name, numbers in (("--rows", pins.reed_rows), ("--columns", pins.reed_columns)):
            if len(numbers) != shape.size:
                raise BadInput(
                    "a {kind} board needs {count} pins in {name}, not {given}",
                    kind=shape.kind,
                    count=shape.size,
                    name=name,
                    given=len(numbers),
                )
        shape.require_seats(max(map(len, (pins.motors, pins.done, pins.ask))))
        used = Counter([*pins.reed_rows, *pins.reed_columns, *pins.controls(seats)])
        for number, uses in used.items():
            if number not in _RP2040_PINS:
                raise BadInput("a Pico has no GP{number}", number=number)
            if uses > 1:
                raise BadInput("GP{number} is given more than one job", number=number)

    @property
    def outputs(self) -> int:
        """As the hello tells them."""
        return (1 << len(self.pins.motors)) - 1 | (0 if self.pins.buzzer is None else BUZZER_BIT)

    @property
    def table(self) -> dict[str, object]:
        """As the firmware reads it."""
        return pin_table(self.pins) | {"drives_columns": self.drives_high}
