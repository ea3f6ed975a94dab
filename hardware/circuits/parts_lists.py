"""What to buy for each build, and what each build adds up to."""

import csv
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from circuits import catalogue, wiring
from circuits.assembly import computer_of, references
from circuits.catalogue import Component
from circuits.connectors import CABLE_M
from circuits.design import Part
from circuits.diagram import Diagram
from circuits.hub import hub, module_places
from circuits.module import module
from circuits.tables import as_csv
from tactiboard.boards.kinds import HALL, REED, BoardKind
from tactiboard.games import GAMES
from tactiboard.games.options import fits_on
from tactiboard.model.preferences import Preferences
from tactiboard.tools.parts.batches import batches
from tactiboard.tools.parts.magnets import pockets

BOARDS = {f"{kind}-{size}x{size}": (kind, size) for kind in (HALL, REED) for size in kind.sizes}
# A line whose purpose starts with "only" is optional, and counts only towards its own choice.
WITH_PI, WITH_PICO = "only with a Pi", "only with a Pico"
# Each of the reader's steps builds on those before it.
WITH_SET, WITH_GRID = "only with a whole set", "only with a printed board"
WITH_BUTTONS = "only with buttons"
READER_STEPS = (WITH_SET, WITH_GRID, WITH_BUTTONS)
PRINTING = Path(__file__).parents[1] / "lists" / "printing.csv"
# What a 40 W laser does in plywood of 3 mm: 10 mm a second.
METRES_CUT_AN_HOUR = 36
FIRST_GAME = Preferences().game
SCREWS_IN_A_BOX = 4
SPARE_MAGNETS = 30
# The reader's first evening needs its pad, the jig and three tiles.
FIRST_PRINTS = ("reader-pad", "magnet-jig", "01-", "02-", "03-")
FIRST_MAGNETS = 12
# A board with no sensors is the reed board with none. Its plates are the floor of the wells.
PASSIVE_PRINTS = ("base-", "reed-plate-", "grid-", "rim-")


class Line(NamedTuple):
    """A row of a parts list. `wire_ends` are solder joints that are not on a component's leg."""

    purpose: str
    quantity: int
    component: Component
    references: str = ""
    wire_ends: int = 0
    hours_printing: float = 0
    hours_cutting: float = 0

    def figures(self) -> dict[str, float]:
        """What adds up to a build's totals, by the name of its column."""
        return {
            "estimated USD": round(self.quantity * self.component.usd, 2),
            "joints by hand": self.quantity * self.component.joints + self.wire_ends,
            "hours of printing": round(self.hours_printing, 1),
            "hours of cutting": round(self.hours_cutting, 1),
        }


def builds() -> dict[str, list[Line]]:
    found = {"reader": list(_reader())}
    for name, (kind, size) in BOARDS.items():
        board = _hall(size) if kind.has_hall_cells else _reed()
        common = [*board, *_boxes(kind.seat_count), *_tiles(kind, size), *_computers()]
        printed = [_filament("printed parts", _prints(name))]
        if kind.has_hall_cells:
            found[f"{name}-laser"] = [*common, *_laser(f"{name}-laser", size)]
            printed += _printed_hub_box()
        found[name] = common + printed
    return found


def parts_list(lines: list[Line]) -> str:
    header = ("for", "quantity", "part", "value", "maker", "maker's number", "references")
    return as_csv((*header, "estimated USD each", *lines[0].figures()), map(_row, lines))


def _row(line: Line) -> tuple[object, ...]:
    part = line.component
    names = part.description, part.value, part.maker, part.number, line.references
    return line.purpose, line.quantity, *names, f"{part.usd:.2f}", *line.figures().values()


def totals(lists: dict[str, list[Line]]) -> str:
    """A row for each build with each choice that it has."""
    rows = []
    for name, lines in lists.items():
        steps = [READER_STEPS[:count] for count in range(len(READER_STEPS) + 1)]
        for choices in steps if name == "reader" else [(WITH_PICO,), (WITH_PI,)]:
            total: Counter[str] = Counter()
            for line in lines:
                if line.purpose in choices or not line.purpose.startswith("only"):
                    total.update(line.figures())
            sums = (round(value, 1) for value in total.values())
            chosen = " and ".join(choice.removeprefix("only with ") for choice in choices)
            rows.append((name, chosen, *sums))
    return as_csv(("build", "with", *total), rows)


def _fitted(purpose: str, parts: Iterable[Part], copies: int = 1) -> Iterator[Line]:
    for component, names in references(parts).items():
        yield Line(purpose, len(names) * copies, component, " ".join(names))


def _drawn(purpose: str, diagram: Diagram) -> Iterator[Line]:
    return (Line(purpose, quantity, component) for component, quantity in diagram.bought.items())


def _hall(size: int) -> Iterator[Line]:
    modules, design = len(module_places(size)), hub()
    yield Line("modules", modules, catalogue.MODULE_BOARD)
    yield Line("modules", 1, catalogue.MODULE_ASSEMBLY)
    yield from _fitted("modules", module().parts, modules)
    yield Line("modules", modules, catalogue.FILM)

    yield Line("hub", 1, catalogue.HUB_BOARD)
    yield Line("hub", 1, catalogue.HUB_ASSEMBLY)
    yield Line("hub", 1, catalogue.SHIPPING)
    for purpose, computer in (("hub", None), (WITH_PI, "Pi"), (WITH_PICO, "Pico")):
        yield from _fitted(purpose, (p for p in design.parts if computer_of(p) == computer))
    yield Line(WITH_PI, 1, catalogue.PI_CABLE)
    yield Line("hub", 1, catalogue.ADAPTOR)
    yield Line("hub", 1, catalogue.SCREW_AND_NUT, "U1 to HS1")
    yield Line("hub", 1, catalogue.THERMAL_PASTE, "U1 to HS1")

    yield Line("cables", modules, catalogue.MODULE_LEAD, "hub to module")
    yield Line("cables", HALL.seat_count, catalogue.XH5_LEAD, "hub to seat")
    yield Line("cables", 2, catalogue.XH2_LEAD, "hub to MENU, and to the loudspeaker")


def _reed() -> Iterator[Line]:
    diagrams = wiring.reed_diagrams()
    for diagram in diagrams:
        yield from _drawn(diagram.name.removeprefix("reed-"), diagram)
    yield Line("cables", 1, catalogue.STRIPBOARD, wire_ends=sum(d.wire_ends for d in diagrams))
    yield Line("cables", 1, catalogue.JUMPERS, "from the stripboard to the computer's pins")
    yield Line("cables", 3, catalogue.RIBBON, "a metre each for rows, columns and pad")
    yield Line("cables", (REED.seat_count + 1) * CABLE_M, catalogue.ROUND_CABLE, "to the boxes")


def _reader() -> Iterator[Line]:
    pad, options = wiring.reader(), wiring.reader_options()
    yield Line("reader", 1, catalogue.RP2040_ZERO, wire_ends=pad.wire_ends)
    yield from _drawn("reader", pad)
    yield Line("reader", 1, catalogue.RIBBON)
    yield Line("reader", 1, catalogue.USB_C_CABLE)
    own, tiles = _prints("reader"), _prints(f"{FIRST_GAME} tiles")
    first = [row for row in own + tiles if row["file"].startswith(FIRST_PRINTS)]
    yield Line("jig and three tiles", FIRST_MAGNETS, catalogue.MAGNET)
    yield _filament("pad, jig and three tiles", first)

    yield Line(WITH_SET, _magnets(FIRST_GAME, HALL), catalogue.MAGNET, f"{FIRST_GAME} tiles")
    yield _filament(WITH_SET, [row for row in tiles if row not in first])
    yield Line(WITH_SET, 1, catalogue.GLUE)

    board = [row for row in _prints("reed-6x6") if row["file"].startswith(PASSIVE_PRINTS)]
    yield _filament(WITH_GRID, board)

    yield _filament(WITH_BUTTONS, [row for row in own if row not in first])
    yield Line(WITH_BUTTONS, 2 * SCREWS_IN_A_BOX, catalogue.BOX_SCREW)
    yield from _controls(WITH_BUTTONS, seats=1)
    yield from _drawn(WITH_BUTTONS, options)
    yield Line(WITH_BUTTONS, 1, catalogue.STRIPBOARD, wire_ends=options.wire_ends)


def _controls(purpose: str, seats: int) -> Iterator[Line]:
    yield Line(purpose, 2 * seats + 1, catalogue.BUTTON, "DONE, ASK and MENU")
    yield Line(purpose, seats, catalogue.MOTOR)
    yield Line(purpose, 1, catalogue.TONE_SPEAKER, "tones and the masking hum")


def _boxes(seats: int) -> Iterator[Line]:
    yield from _controls("boxes", seats)
    yield Line("boxes", SCREWS_IN_A_BOX * (seats + 1), catalogue.BOX_SCREW)


def _tiles(kind: BoardKind, size: int) -> Iterator[Line]:
    """The totals count the tiles of the game that a table starts with."""
    for name in dict.fromkeys(game.tile_owner.name for game in GAMES.values()):
        if kind.has_reeds and GAMES[name].backs:
            continue  # The magnet for a reed fits only one side of a tile.
        if not fits_on(GAMES[name], size):
            continue
        purpose = f"{name} tiles" if name == FIRST_GAME else f"only for {name} tiles"
        yield Line(purpose, _magnets(name, kind), catalogue.MAGNET)
        yield _filament(purpose, _prints(f"{name} tiles"))
    yield Line("jig and spares", SPARE_MAGNETS, catalogue.MAGNET)
    yield Line("tiles and boxes", 1, catalogue.GLUE)


def _magnets(game: str, kind: BoardKind) -> int:
    every = batches(game, GAMES[game].tiles)
    return sum(batch.copies * len(pockets(batch.tile.code, kind)) for batch in every)


def _prints(purpose: str) -> list[dict[str, str]]:
    """The slicer's figures for each file of a build or of a set of tiles."""
    rows = csv.DictReader(PRINTING.read_text(encoding="utf-8").splitlines())
    if found := [row for row in rows if row["for"] == purpose]:
        return found
    raise ValueError(f"{PRINTING.name} has nothing for {purpose}: run `make -C hardware printing`")


def _filament(purpose: str, prints: list[dict[str, str]]) -> Line:
    grams, hours = (sum(float(row[column]) for row in prints) for column in ("grams", "hours"))
    return Line(purpose, round(grams), catalogue.FILAMENT, hours_printing=hours)


def _printed_hub_box() -> Iterator[Line]:
    yield Line("hub", len(hub().holes), catalogue.HUB_SCREW, "the hub to its box")
    yield Line("hub", SCREWS_IN_A_BOX, catalogue.BOX_SCREW, "the box's lid")


def _laser(build: str, size: int) -> Iterator[Line]:
    prints = _prints(build)
    hours = sum(float(row["metres cut"]) for row in prints) / METRES_CUT_AN_HOUR
    yield _filament("printed parts", prints)
    yield Line("cut parts", 4, catalogue.PLYWOOD, hours_cutting=hours)
    pins, corners = 4 * len(module_places(size)), (size // 2 + 1) ** 2
    in_tubs, in_hub = SCREWS_IN_A_BOX * (HALL.seat_count + 1), len(hub().holes)
    yield Line("cut parts", pins + corners + in_tubs + in_hub, catalogue.SPACER)
    yield Line("cut parts", in_hub, catalogue.LONG_SPACER, "from the hub to its lid")
    yield Line("cut parts", pins, catalogue.LONG_NYLON_SCREW, "under the modules' holes")
    yield Line("cut parts", corners + in_tubs + 2 * in_hub, catalogue.NYLON_SCREW)


def _computers() -> Iterator[Line]:
    pi = (catalogue.PI, catalogue.PI_SUPPLY, catalogue.PI_CARD, catalogue.SPEECH_SPEAKER)
    yield from (Line(WITH_PI, 1, part) for part in pi)
    yield from (Line(WITH_PICO, 1, part) for part in (catalogue.PICO, catalogue.PICO_CABLE))
