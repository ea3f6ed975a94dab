"""Names each tile that is laid, with the decoder that a table uses, and then takes stock."""

from contextlib import suppress

import numpy as np

from tactiboard.model.tiles.codes import rotations
from tactiboard.tools.doctor.bench import Bench, ShowTiles
from tactiboard.tools.doctor.checks.calibration import stored_gain
from tactiboard.tools.doctor.checks.checkup import Checkup
from tactiboard.tools.doctor.checks.fields import WRONG_FOR_MS, place_for_tiles, samples
from tactiboard.tools.doctor.checks.rest import sensors_of
from tactiboard.tools.doctor.checks.tile_faults import (
    Laid,
    diagnose_tiles,
    numbers_of,
    read_tile,
    reads_as,
)
from tactiboard.tools.doctor.wording import ordinal, phrase

_FEWEST_MAGNETS = 2  # With fewer it is a stray magnet, and no tile.


def check_tiles(bench: Bench, checkup: Checkup) -> None:
    places, circuit, transcript = checkup.rest.sound_places, bench.circuit, bench.transcript
    first = place_for_tiles(bench, checkup.rest)
    request = ShowTiles(circuit.place_cells[first], whole_set=True)
    where = phrase("tiles.where", place=circuit.the_place(first), count=len(places))
    bench.ask(request, "tiles.start", where=where, seconds=bench.patience_ms / 1000)
    tally = _Tally(bench)
    with suppress(KeyboardInterrupt):
        for sample in samples(bench, checkup.rest, bench.patience_ms, stored_gain(bench)):
            if sample.presses:
                break
            for place in places:
                own = sensors_of(place)
                laid = read_tile(sample.fields_mt[own] - circuit.bias_mt)
                tally.look(place, laid, sample.still_ms[own].min())
    transcript.say("tiles.total", count=len(tally.laid), all=len(bench.tiles.tiles))
    if findings := diagnose_tiles(bench.tiles, tally.laid):
        transcript.add(*findings)
    else:
        transcript.say("ok.tiles")


class _Tally:
    """Names and counts the tiles laid. One that is rocked or pressed home counts once."""

    def __init__(self, bench: Bench) -> None:
        self.laid: list[Laid] = []
        self._bench = bench
        self._lying: dict[int, int] = {}  # For each place with a tile, its index in `laid`.

    def look(self, place: int, laid: Laid | None, still_ms: float) -> None:
        if not laid:
            self._lying.pop(place, None)
            return
        is_new_tile = place not in self._lying and np.count_nonzero(laid.code) >= _FEWEST_MAGNETS
        if (laid.readable and still_ms) or (is_new_tile and still_ms >= WRONG_FOR_MS):
            self._count(place, laid)

    def _count(self, place: int, laid: Laid) -> None:
        index = self._lying.get(place)
        if index is not None and not self.laid[index].readable:
            self.laid[index] = laid
        elif index is not None and laid.code in rotations(self.laid[index].code):
            return
        else:
            index = self._lying[place] = len(self.laid)
            self.laid.append(laid)
        tile = reads_as(self._bench.tiles, laid.code)
        self._bench.transcript.say(self._verdict(laid), nth=ordinal(index + 1), tile=tile)

    def _verdict(self, laid: Laid) -> str:
        if not laid.readable:
            return "tiles.unreadable"
        tiles = self._bench.tiles
        if not (numbers := numbers_of(tiles, laid.code)):
            return "tiles.stranger"
        codes = tiles.codes_of(tiles.tiles[numbers[0] - 1])
        times = sum(each.readable and each.code in codes for each in self.laid)
        return "tiles.again" if times > len(numbers) else "tiles.read"
