"""The kinds of board. Other code asks what a board has, and never which kind it is."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace

from tactiboard.boards.physical import MUX_CHANNELS, sensor_wire
from tactiboard.boards.pins import (
    NO_PINS,
    PI_HALL,
    PI_READER,
    PI_REED,
    PICO_HALL,
    PICO_READER,
    PICO_REED,
    Pins,
)
from tactiboard.model.errors import BadInput, unknown
from tactiboard.model.notation import SIZES, Cell, Seat, seats
from tactiboard.model.texts import Text, any_of
from tactiboard.model.tiles.tileset import TileSet

_HEADER_PINS = range(28)


@dataclass(frozen=True, repr=False)
class BoardKind:
    """One way to build a board: which sensors it has, and where they are wired."""

    name: str  # In commands and files.
    title: Text  # In a sentence.
    sizes: tuple[int, ...]
    seat_count: int
    pi_pins: Pins = NO_PINS  # A board that is not our design has only the pins that it is given.
    pico_pins: Pins = NO_PINS
    has_hall_cells: bool = False  # Four Hall sensors under each cell read its tile.
    has_reeds: bool = False  # A reed under each cell closes under a tile's centre magnet.
    has_grid: bool = False  # A driver reads one sensor under each cell, however they are wired.
    reads_poles: bool = False  # That sensor also tells a light piece from a dark one.
    has_one_box: bool = False  # All players share one DONE, one ASK and one motor.

    def size_for(self, wanted: int) -> int:
        """The smallest size that is as large as a game wants, or else the largest."""
        return next((size for size in self.sizes if size >= wanted), self.sizes[-1])

    def __repr__(self) -> str:
        return self.name


HALL = BoardKind("hall", Text("Hall board"), (6, 8), 4, PI_HALL, PICO_HALL, has_hall_cells=True)
REED = BoardKind("reed", Text("reed board"), (6,), 2, PI_REED, PICO_REED, has_reeds=True)
READER = BoardKind(
    "reader", Text("reader"), (6, 8, 10), 4, PI_READER, PICO_READER, has_one_box=True
)
PRESENCE = BoardKind("presence", Text("presence board"), tuple(SIZES), 4, has_grid=True)
POLARITY = BoardKind(
    "polarity", Text("polarity board"), tuple(SIZES), 4, has_grid=True, reads_poles=True
)
NONE = BoardKind("none", Text("board with no sensors"), tuple(SIZES), 4)
OWN_KINDS = {kind.name: kind for kind in (HALL, REED, READER)}  # With circuits and printed parts.
KINDS = OWN_KINDS | {kind.name: kind for kind in (PRESENCE, POLARITY, NONE)}


def kind_for(size: int, usual: BoardKind = HALL) -> BoardKind:
    """The usual kind of board, unless a game is too large for it and for our Hall board."""
    return usual if size <= max(HALL.sizes[-1], usual.sizes[-1]) else PRESENCE


def board_kind(name: str) -> BoardKind:
    if kind := KINDS.get(name.strip().lower()):
        return kind
    raise unknown("board", name, KINDS)


@dataclass(frozen=True)
class BoardShape:
    """One board as it was built: a kind, a size, and whether its pad is fitted."""

    kind: BoardKind = HALL
    size: int = 6
    pad: bool = True  # Only a board with reeds has the choice.
    any_size: bool = False  # Only a board with no sensors can be: it is as large as each game.

    def __post_init__(self) -> None:
        if self.any_size and self.kind is not NONE:
            raise BadInput("only a board with no sensors can be of any size")
        if self.size not in self.kind.sizes:
            every = self.kind.sizes
            span = Text("{least} to {most}", least=every[0], most=every[-1])
            sizes = span if every == tuple(SIZES) else any_of(every)
            raise BadInput(
                "a {kind} board has size {sizes}, not {size}",
                kind=self.kind,
                sizes=sizes,
                size=self.size,
            )

    @property
    def has_hall_cells(self) -> bool:
        return self.kind.has_hall_cells

    @property
    def has_reeds(self) -> bool:
        return self.kind.has_reeds

    @property
    def has_switches(self) -> bool:
        """Whether each cell tells that it is taken, and not by which tile."""
        return self.has_reeds or self.kind.has_grid

    @property
    def reads_tiles(self) -> bool:
        """Whether anything, a cell or a pad, can tell one tile from another."""
        return self.hall_sensors > 0

    @property
    def has_pad(self) -> bool:
        """Whether tiles are read on one cell of Hall sensors beside the board."""
        return self.pad if self.has_reeds else self.has_one_box

    @property
    def senses_cells(self) -> bool:
        """If not, the tiles lie on a passive board, and the players say where."""
        return self.has_hall_cells or self.has_switches

    @property
    def has_sensors(self) -> bool:
        """If not, whole moves are typed."""
        return self.senses_cells or self.has_pad

    @property
    def has_one_box(self) -> bool:
        return self.kind.has_one_box

    @property
    def has_boxes(self) -> bool:
        """Whether it has our own buttons, with their shapes. If not, players have keys."""
        return self.kind.name in OWN_KINDS

    @property
    def boxes(self) -> tuple[Seat, ...]:
        """The seats that have buttons and a motor wired to them."""
        return self.seats[:1] if self.has_one_box else self.seats

    @property
    def seats(self) -> tuple[Seat, ...]:
        return seats(self.kind.seat_count)

    @property
    def hall_sensors(self) -> int:
        return 4 * (self.size**2 if self.has_hall_cells else self.has_pad)

    @property
    def converters(self) -> int:
        if not self.has_hall_cells:
            return int(self.has_pad)
        return 1 + sensor_wire(Cell(self.size - 1, self.size - 1), 0).converter

    @property
    def largest_size(self) -> int:
        return self.kind.sizes[-1] if self.any_size else self.size

    def for_game(self, size: int) -> "BoardShape":
        """As it is while a game of that size is played."""
        return replace(self, size=size) if self.any_size else self

    def require_seats(self, players: int) -> None:
        if players > len(self.seats):
            raise BadInput(
                "a {kind} board has {seats} seats, not {players}",
                kind=self.kind,
                seats=len(self.seats),
                players=players,
            )

    def require_readable(self, *sets: TileSet) -> None:
        """Raises BadInput if this board tells tiles by their magnets, and some have none."""
        for tiles in sets if self.reads_tiles else ():
            tiles.require_codes()

    def check_wiring(self, pins: Pins, of_the_driver: Iterable[int] = ()) -> None:
        """Raises BadInput unless a Raspberry Pi can drive this board on these pins."""
        converters, seats = self.converters, len(self.boxes)
        needs = []
        if self.has_hall_cells:
            needs = [("mux_select", pins.mux_select, (MUX_CHANNELS - 1).bit_length())]
        elif self.has_reeds:
            needs = [
                ("reed_rows", pins.reed_rows, self.size),
                ("reed_columns", pins.reed_columns, self.size),
            ]
        needs.append(("spi_selects", pins.spi_selects[:converters], converters))
        used = [*pins.controls(seats), *of_the_driver]
        if converters:
            used += [pins.spi_clock, pins.spi_mosi, pins.spi_miso]
        for name, numbers, count in needs:
            if len(numbers) != count:
                raise BadInput(
                    "a {kind} board needs {count} pins in {name}, not {given}",
                    kind=self.kind,
                    count=count,
                    name=name,
                    given=len(numbers),
                )
            used += numbers
        for number, uses in Counter(used).items():
            if number not in _HEADER_PINS:
                raise BadInput(
                    "a Raspberry Pi has no GPIO {number}; its pins run from 0 to 27", number=number
                )
            if uses > 1:
                raise BadInput(
                    "GPIO {number} is given more than one job in the settings", number=number
                )

    @property
    def description(self) -> Text:
        board = Text(
            "{columns}×{rows} {kind}", columns=self.size, rows=self.size, kind=self.kind.title
        )
        if not self.has_reeds:
            return board
        if self.pad:
            return Text("{board} with a pad", board=board)
        return Text("{board} without a pad", board=board)

    def __str__(self) -> str:
        return str(self.description)
