"""Which pin does what, on a Raspberry Pi and on a Pico."""

from dataclasses import dataclass, replace


@dataclass(frozen=True)
class Pins:
    """GPIO numbers. Lists of motors and buttons start with seat 1.

    A button or a reed column is an input with a pull-up, and reads low when closed. One reed row at
    a time is driven low, so each diode has its cathode towards the row.
    """

    spi_clock: int = 11
    spi_mosi: int = 10
    spi_miso: int = 9
    spi_selects: tuple[int, ...] = ()  # With none, the bus is left alone.
    mux_select: tuple[int, ...] = ()
    buzzer: int | None = None
    motors: tuple[int, ...] = ()
    done: tuple[int, ...] = ()
    ask: tuple[int, ...] = ()
    menu: int | None = None
    reed_rows: tuple[int, ...] = ()
    reed_columns: tuple[int, ...] = ()
    analog: tuple[int, ...] = ()  # Of a pad that needs no SPI converter, in the order of its spots.

    def controls(self, seats: int) -> list[int]:
        """Those of the buzzer, the motors and the buttons, at a board with so many seats."""
        wired = self.buzzer, self.menu, *self.motors[:seats], *self.done[:seats], *self.ask[:seats]
        return [number for number in wired if number is not None]


NO_PINS = Pins()


def _for_reeds(hall: Pins, rows: tuple[int, ...], columns: tuple[int, ...]) -> Pins:
    """The matrix takes over the pins of the multiplexers and of seats 3 and 4."""
    return replace(
        hall,
        spi_selects=hall.spi_selects[:1],
        mux_select=(),
        motors=hall.motors[:2],
        done=hall.done[:2],
        ask=hall.ask[:2],
        reed_rows=rows,
        reed_columns=columns,
    )


# BCM numbers. The motors have pins that are pulled down while the Pi boots.
PI_HALL = Pins(
    spi_selects=(8, 7),
    mux_select=(22, 23, 24, 25),
    buzzer=18,
    motors=(12, 13, 19, 16),
    done=(5, 6, 26, 20),
    ask=(4, 17, 27, 21),
    menu=3,
)
PI_REED = _for_reeds(PI_HALL, (22, 23, 24, 25, 19, 16), (26, 20, 27, 21, 2, 15))
# A Pi has no analogue input, so there a reader is the reed board's pad and seat 1's box.
PI_READER = replace(
    _for_reeds(PI_HALL, (), ()),
    motors=PI_HALL.motors[:1],
    done=PI_HALL.done[:1],
    ask=PI_HALL.ask[:1],
)

PICO_HALL = Pins(
    spi_clock=18,
    spi_mosi=19,
    spi_miso=16,
    spi_selects=(17, 20),
    mux_select=(0, 1, 2, 3),
    buzzer=4,
    motors=(6, 7, 8, 9),
    done=(10, 11, 12, 13),
    ask=(14, 15, 21, 22),
    menu=5,
)
PICO_REED = _for_reeds(PICO_HALL, (0, 1, 2, 3, 8, 9), (12, 13, 21, 22, 26, 27))
# For an RP2040 board that brings out GP29, which a Pico does not. It uses no SPI.
PICO_READER = replace(
    PICO_HALL,
    spi_selects=(),
    mux_select=(),
    analog=(26, 27, 28, 29),
    done=(2,),
    ask=(3,),
    menu=4,
    motors=(5,),
    buzzer=6,
)
