"""Names each tile that is laid, with the decoder that a table uses, and then takes stock."""

from contextlib import suppress

import numpy as np

from tactiboard.model.errors import Failure
from tactiboard.model.readings import NoFace
from tactiboard.model.tiles.codes import rotations
from tactiboard.sensing.calibration import Floats
from tactiboard.sensing.decode import decode_any_tile
from tactiboard.tools.doctor.bench import Bench, ShowTiles
from tactiboard.tools.doctor.checks.calibration import note_missing_gain, stored_gain
from tactiboard.tools.doctor.checks.checkup import Checkup
from tactiboard.tools.doctor.checks.fields import samples
from tactiboard.tools.doctor.checks.rest import sensors_of
from tactiboard.tools.doctor.checks.tile_faults import (
    Laid,
    diagnose_tiles,
    nearest_levels,
    numbers_of,
    reads_as,
)
from tactiboard.tools.doctor.wording import ordinal, phrase

_UNREADABLE_FOR_MS = 1500
_FEWEST_MAGNETS = 2


def check_tiles(bench: Bench, checkup: Checkup) -> None:
    places, circuit, transcript = checkup.rest.sound_places, bench.circuit, bench.transcript
    if not places:
        raise Failure(phrase("error.no-cell.tiles"))
    note_missing_gain(bench)
    first = min(places, key=lambda place: place not in bench.places)
    request = ShowTiles(circuit.place_cells[first], whole_set=True)
    where = phrase("tiles.where", place=circuit.the_place(first), count=len(places))
    bench.ask(request, "tiles.start", where=where, seconds=bench.patience_ms / 1000)
    tally, buttons = _Tally(bench), sum(button.bit for button in checkup.free_buttons)
    readings = samples(bench, checkup.rest, bench.patience_ms, stored_gain(bench))
    with suppress(KeyboardInterrupt):
        for scans, _, fields_mt, still_ms in readings:
            if any(scan.held & buttons for scan in scans):
                break
            for place in places:
                own = sensors_of(place)
                tally.look(place, fields_mt[own] - circuit.bias_mt, still_ms[own].min())
    transcript.say("tiles.total", count=len(tally.laid), all=len(bench.tiles.tiles))
    if findings := diagnose_tiles(bench.tiles, tally.laid):
        transcript.add(*findings)
    else:
        transcript.say("ok.tiles")


class _Tally:
    """A tile that is rocked, or pressed home, without leaving its cell counts once."""

    def __init__(self, bench: Bench) -> None:
        self.laid: list[Laid] = []
        self._bench = bench
        self._lying: dict[int, int] = {}  # For each place with a tile, its index in `laid`.

    def look(self, place: int, fields_mt: Floats, still_ms: float) -> None:
        state = decode_any_tile(fields_mt.tolist())
        if state is NoFace.EMPTY:
            self._lying.pop(place, None)
        elif still_ms and not isinstance(state, NoFace):
            self._count(place, Laid(state))
        elif still_ms >= _UNREADABLE_FOR_MS and place not in self._lying:
            levels = nearest_levels(fields_mt.tolist())
            if np.count_nonzero(levels) >= _FEWEST_MAGNETS:
                self._count(place, Laid(levels, readable=False))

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
        if not numbers_of(self._bench.tiles, laid.code):
            return "tiles.stranger"
        times = sum(each.readable and each.code in rotations(laid.code) for each in self.laid)
        copies = len(numbers_of(self._bench.tiles, laid.code))
        return "tiles.again" if times > copies else "tiles.read"
