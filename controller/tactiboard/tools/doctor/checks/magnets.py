"""Checks tiles that are still open, one by one, against the assembly sheet.

A flipped magnet mostly makes another valid tile. So this asks for each tile by its number, where
the step `tiles` can tell only once the whole set has been laid.
"""

from contextlib import suppress

from tactiboard.model.events import Button, Key
from tactiboard.model.tiles.codes import Code, rotations
from tactiboard.model.tiles.tileset import TileSet
from tactiboard.tools.doctor.bench import Bench, Lay
from tactiboard.tools.doctor.checks.calibration import stored_gain
from tactiboard.tools.doctor.checks.checkup import Checkup
from tactiboard.tools.doctor.checks.fields import WRONG_FOR_MS, place_for_tiles, samples
from tactiboard.tools.doctor.checks.rest import sensors_of
from tactiboard.tools.doctor.checks.tile_faults import (
    read_tile,
    reads_as,
    wrong_magnets,
)
from tactiboard.tools.doctor.findings import finding
from tactiboard.tools.doctor.wording import listed, phrase

_SETTING_MAGNETS = 10  # Times the usual patience.
_MOST_SLIPS = 2  # With more, it is probably another tile, or lies another way round.


def check_magnets(bench: Bench, checkup: Checkup) -> None:
    tiles, transcript = bench.tiles, bench.transcript
    place = place_for_tiles(bench, checkup.rest)
    transcript.say("magnets.start", place=bench.circuit.the_place(place))
    cell, own = bench.circuit.place_cells[place], sensors_of(place)
    numbers = bench.tile_numbers or range(1, len(tiles.tiles) + 1)
    right, problems = list[int](), dict[int, str]()
    is_judged = False  # A tile gets one verdict each time it is laid.
    patience_ms = bench.patience_ms * _SETTING_MAGNETS
    readings = samples(bench, checkup.rest, patience_ms, stored_gain(bench))
    with suppress(KeyboardInterrupt):
        for number in numbers:
            tile, name = tiles.tiles[number - 1], _name(tiles, number)
            # A piece has no way round, so it is right however it lies.
            codes = tiles.codes_of(tile) if tile.face.is_piece else {tile.code}
            bench.ask(Lay(cell, tile.code, (cell,), number), "magnets.lay", name=name)
            for sample in readings:
                if sample.presses:  # A button leaves this tile out.
                    break
                laid = read_tile(sample.fields_mt[own] - bench.circuit.bias_mt)
                still_ms = sample.still_ms[own].min()
                if not laid:
                    is_judged = False
                elif not is_judged and still_ms and laid.readable and laid.code in codes:
                    is_judged = True
                    problems.pop(number, None)
                    right.append(number)
                    transcript.say("magnets.right", name=name)
                    break
                elif not is_judged and still_ms >= WRONG_FOR_MS:
                    is_judged = True
                    problems[number] = _problem(tiles, number, laid.code)
                    bench.ask(Button(Key.MENU), "magnets.wrong", problem=problems[number])
            else:
                break  # The time has run out, so the builder has left.

    for number, problem in problems.items():
        transcript.add(finding("open-tile", f"{number:02}", problem=problem))
    if left := [f"{number:02}" for number in numbers if number not in (*right, *problems)]:
        transcript.add(finding("unchecked", " ".join(left), numbers=listed(left)))
    if right:
        transcript.say("magnets.seal", numbers=listed(f"{number:02}" for number in right))


def _name(tiles: TileSet, number: int) -> str:
    """Equal tiles are counted on, though they all bear the first one's number."""
    return f"{number:02} {tiles.tiles[number - 1].face}"


def _problem(tiles: TileSet, number: int, made: Code) -> str:
    meant, name = tiles.tiles[number - 1].code, _name(tiles, number)
    if made == meant:  # The nearest levels are right, but a table could not read it.
        return phrase("magnets.unreadable", name=name)
    if made in rotations(meant):
        return phrase("magnets.turned", name=name)
    if made == tuple(-level for level in meant):
        return phrase("magnets.all-reversed", name=name)
    if len(slips := wrong_magnets(meant, made)) <= _MOST_SLIPS:
        return phrase("magnets.slips", name=name, slips=listed(slips))
    return phrase("magnets.other", name=name, tile=reads_as(tiles, made))
