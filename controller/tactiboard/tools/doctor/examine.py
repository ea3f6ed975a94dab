"""The order of an examination: first all that needs no hands, and then the step that was asked."""

import re

from tactiboard.boards.grid.mapped import is_mapped
from tactiboard.boards.kinds import OWN_KINDS, BoardShape
from tactiboard.model.errors import BadInput, Failure
from tactiboard.model.notation import Cell, cells
from tactiboard.model.tiles.tileset import TileSet
from tactiboard.tools.doctor.bench import Bench
from tactiboard.tools.doctor.checks.calibration import note_missing_gain, store_zero
from tactiboard.tools.doctor.checks.checkup import check_up
from tactiboard.tools.doctor.checks.controls import check_controls
from tactiboard.tools.doctor.checks.grid import check_driver, load_wiring, show_inputs
from tactiboard.tools.doctor.checks.live import show_live
from tactiboard.tools.doctor.checks.magnets import check_magnets
from tactiboard.tools.doctor.checks.reeds import check_reeds, walk_switches
from tactiboard.tools.doctor.checks.tiles import check_tiles
from tactiboard.tools.doctor.checks.walk import walk
from tactiboard.tools.doctor.circuit import Circuit
from tactiboard.tools.doctor.wording import phrase, translated

# The checks that need hands.
STEPS = {
    "live": show_live,
    "walk": walk,
    "reeds": check_reeds,
    "controls": check_controls,
    "magnets": check_magnets,
    "tiles": check_tiles,
}
_OF_TILES = ("magnets", "tiles")


def area_named(text: str | None, shape: BoardShape) -> frozenset[Cell]:
    """Reads `c3`, or the corners of a rectangle as in `a1-b2`. With None, it is the whole board."""
    if text is None:
        return frozenset(cells(shape.size))
    corners = [Cell.parse(name, shape.size) for name in text.split("-", 1)]
    columns, rows = (range(min(ends), max(ends) + 1) for ends in zip(*corners, strict=True))
    return frozenset(Cell(column, row) for column in columns for row in rows)


def tiles_numbered(text: str | None, tiles: TileSet) -> tuple[int, ...]:
    """Reads `5`, `1-4` or `1-4,9`."""
    numbers: list[int] = []
    for part in () if text is None else text.split(","):
        found = re.fullmatch(r"\s*([0-9]{1,3})\s*(?:[-–]\s*([0-9]{1,3})\s*)?", part)
        first, last = (int(found[1]), int(found[2] or found[1])) if found else (0, 0)
        if not 1 <= first <= last <= len(tiles.tiles):
            raise BadInput(phrase("error.numbers", text=part[:20], last=len(tiles.tiles)))
        numbers += range(first, last + 1)
    return tuple(dict.fromkeys(numbers))


def examine(bench: Bench, step: str | None) -> None:
    shape, board = bench.circuit.shape, bench.board
    shape.require_seats(bench.seat_count or 0)
    lacks = _lacks(bench.circuit)
    if step in lacks:
        raise BadInput(phrase(f"error.needs.{lacks[step]}", step=step))
    driver = translated(board.description)
    bench.transcript.say(f"ok.board.{shape.kind}", size=shape.size, driver=driver)
    is_heard = True
    if is_mapped(board):
        load_wiring(bench, board)
        is_heard = check_driver(bench, board)
    unmapped = board if is_mapped(board) and not board.cell_map else None
    checkup = check_up(bench, knows_cells=is_heard and not unmapped)
    if unmapped and step == "live":
        show_inputs(bench, unmapped)
    elif unmapped and step in ("walk", "reeds"):
        raise Failure(phrase("error.needs.wiring", step=step))
    elif step == "walk" and shape.kind.has_grid:
        walk_switches(bench, checkup)
    elif step:
        STEPS[step](bench, checkup)
    else:
        store_zero(bench, checkup.rest)
        note_missing_gain(bench)
        if steps := [each for each in STEPS if each not in lacks]:
            bench.transcript.say("note.steps", steps=", ".join(steps))


def _lacks(circuit: Circuit) -> dict[str, str]:
    """The steps that this board cannot take, each with what it would need."""
    shape = circuit.shape
    if shape.kind.name in OWN_KINDS:
        lacks = {} if shape.has_reeds else {"reeds": "reeds"}
        return lacks | dict.fromkeys(() if shape.hall_sensors else ("walk", *_OF_TILES), "pad")
    lacks = dict.fromkeys(_OF_TILES, "tiles")
    if not (circuit.buttons or circuit.motors or circuit.has_buzzer):
        lacks["controls"] = "controls"
    if not shape.senses_cells:
        lacks |= dict.fromkeys(["walk", "reeds", *["live"] * (not circuit.buttons)], "sensors")
    return lacks
