"""The order of an examination: first all that needs no hands, and then the step that was asked."""

import re

from tactiboard.boards.kinds import BoardShape
from tactiboard.model.errors import BadInput
from tactiboard.model.notation import Cell, cells
from tactiboard.model.tiles.tileset import TileSet
from tactiboard.tools.doctor.bench import Bench
from tactiboard.tools.doctor.checks.calibration import note_missing_gain, store_zero
from tactiboard.tools.doctor.checks.checkup import check_up
from tactiboard.tools.doctor.checks.controls import check_controls
from tactiboard.tools.doctor.checks.live import show_live
from tactiboard.tools.doctor.checks.magnets import check_magnets
from tactiboard.tools.doctor.checks.reeds import check_reeds
from tactiboard.tools.doctor.checks.tiles import check_tiles
from tactiboard.tools.doctor.checks.walk import walk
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
    shape = bench.circuit.shape
    shape.require_seats(bench.seat_count or 0)
    lacks = {} if shape.has_reeds else {"reeds": "reeds"}  # The part that each step would need.
    if not shape.hall_sensors:
        lacks |= dict.fromkeys(["walk", "magnets", "tiles"], "pad")
    if step in lacks:
        raise BadInput(phrase(f"error.needs.{lacks[step]}", step=step))
    driver = translated(bench.board.description)
    bench.transcript.say(f"ok.board.{shape.kind}", size=shape.size, driver=driver)
    checkup = check_up(bench)
    if step:
        STEPS[step](bench, checkup)
    else:
        store_zero(bench, checkup.rest)
        note_missing_gain(bench)
        bench.transcript.say("note.steps", steps=", ".join(s for s in STEPS if s not in lacks))
