"""Leads one tile over every place that has Hall sensors, and calibrates them by it."""

from contextlib import suppress

import numpy as np

from tactiboard.boards.physical import FAR_BAND_MT
from tactiboard.model.errors import BadInput, Failure
from tactiboard.model.notation import Cell
from tactiboard.model.tiles.codes import rotations, turned
from tactiboard.sensing.sign import closest, negated
from tactiboard.tools.doctor.bench import MOST_SILENCES, Bench, Lay
from tactiboard.tools.doctor.checks import walk_faults
from tactiboard.tools.doctor.checks.calibration import (
    report_margins,
    sign_of_other_cells,
    store_gain,
    store_zero,
    stored_sign,
)
from tactiboard.tools.doctor.checks.checkup import Checkup
from tactiboard.tools.doctor.checks.fields import WRONG_FOR_MS, samples
from tactiboard.tools.doctor.checks.rest import Baseline, sensors_of
from tactiboard.tools.doctor.checks.symptoms import Floats
from tactiboard.tools.doctor.checks.tile_faults import tile_name
from tactiboard.tools.doctor.checks.tracing import Tracer, Turning
from tactiboard.tools.doctor.findings import Finding, finding
from tactiboard.tools.doctor.wording import phrase

_FINDING_THE_TILE = 3  # Times the usual patience.
_SEATED = 0.6  # A tile with this share of the strength of the one before lies in its well.


def walk(bench: Bench, checkup: Checkup) -> None:
    circuit, transcript, tiles, rest = bench.circuit, bench.transcript, bench.tiles, checkup.rest
    quick_tile = walk_faults.walking_tile(tiles)
    tile = quick_tile or walk_faults.slower_tile(tiles)
    if tile is None:
        raise BadInput(phrase("error.no-walking-tile"))
    places = [place for place in bench.places if rest.sound[sensors_of(place)].sum() > 1]
    if not places:
        raise Failure(phrase("error.no-cell.walk"))
    name = tile_name(tiles, tiles.tiles.index(tile) + 1)
    transcript.say("walk.start.piece" if tile.face.is_piece else "walk.start", name=name)
    tracer = Tracer(circuit, tile.code, rest.sound, has_way_round=not tile.face.is_piece)
    walker, turnings, tile_is_right = _Walker(bench, rest, tracer), list[Turning](), False
    with suppress(KeyboardInterrupt):
        for place in places:
            # Only four turns on four sound sensors show whether the tile itself is as it should be.
            turning = walker.turn_on(
                place, (0, 2) if tile_is_right and quick_tile else (0, 1, 2, 3)
            )
            if not walk_faults.other_tile(tracer, tiles, turning):
                turning = walker.make_sure(turning)
            if wrong := walk_faults.other_tile(tracer, tiles, turning):
                transcript.add(wrong)
                return
            if not tile_is_right and place in rest.sound_places and tracer.turns_read(turning):
                if doubt := walker.confirm_sign(turning):
                    transcript.add(doubt)
                    return
                tile_is_right = True
            turnings.append(turning)
            latest = turnings[-MOST_SILENCES:]
            if len(latest) == MOST_SILENCES and not any(len(each.fields_mt) for each in latest):
                del turnings[-MOST_SILENCES:]
                break

    sign = sign_of_other_cells(bench, rest)
    findings, gain, margins_mt = walk_faults.diagnose_walk(tracer, turnings, rest, sign)
    report_margins(bench, margins_mt)
    store_zero(bench, rest)
    store_gain(bench, gain)
    if left := places[len(turnings) :]:
        cells = phrase("cells-from", count=len(left), first=circuit.place(left[0]))
        findings.append(finding("unfinished", cells, left=cells))
    transcript.add(*findings)
    if sign and any(each.kind == "reversed" for each in findings):
        transcript.say("note.stored-sign")
    if not findings:
        transcript.say("ok.walk.pad" if circuit.shape.has_pad else "ok.walk", count=len(places))


class _Walker:
    """Asks for the tile to be laid and turned, and remembers how it lay last."""

    def __init__(self, bench: Bench, rest: Baseline, tracer: Tracer) -> None:
        self._bench = bench
        self._rest = rest
        self._tracer = tracer
        self._lying: tuple[Cell | None, ...] = ()
        self._last_mt: Floats = np.zeros(len(rest.level))

    def turn_on(self, place: int, turns: tuple[int, ...]) -> Turning:
        bench, rows = self._bench, list[Floats]()
        cell, name = bench.circuit.place_cells[place], bench.circuit.the_place(place)
        for quarters in turns:
            patience_ms = bench.patience_ms * (1 if self._lying else _FINDING_THE_TILE)
            request = Lay(cell, turned(self._tracer.code, quarters), self._lying)
            key = "walk.turn" if rows else "walk.lay"
            bench.ask(request, key, place=name, turn=phrase(f"turn.{turns[1]}"))
            self._lying = (cell,)
            if (fields_mt := self._await_tile(place, patience_ms)) is None:
                bench.transcript.say("walk.nothing")
                break
            rows.append(fields_mt)
        return Turning(place, turns, np.array(rows))

    def make_sure(self, turning: Turning) -> Turning:
        """Asks again if it read wrongly, so that no joint is blamed for a slip of the hand."""
        if self._tracer.turns_read(turning) or not len(turning.fields_mt):
            return turning
        self._bench.transcript.say("walk.again")
        if not turning.complete:  # It was never turned, so it may already lie as it is asked for.
            self._last_mt = np.zeros_like(self._last_mt)
        again = self.turn_on(turning.place, turning.turns)
        return again if again.complete else turning

    def confirm_sign(self, turning: Turning) -> Finding | None:
        """A new sign takes a second tile, since the first may be the right one's twin."""
        bench, place, code = self._bench, turning.place, self._tracer.code
        tiles, circuit, own = bench.tiles, bench.circuit, sensors_of(place)
        _, first = closest(turning.fields_mt[0, own].tolist(), rotations(code), circuit.bias_mt)
        alike = {*rotations(code), *rotations(negated(code))}
        number = next((n for n, tile in enumerate(tiles.tiles, 1) if tile.code not in alike), None)
        if first * stored_sign(bench) > 0 or not number:
            return None
        name, second = tile_name(tiles, number), rotations(tiles.tiles[number - 1].code)
        request = Lay(circuit.place_cells[place], second[0], self._lying)
        bench.ask(request, "walk.second", name=name, place=circuit.the_place(place))
        for sample in samples(bench, self._rest, bench.patience_ms * _FINDING_THE_TILE):
            fields_mt = sample.fields_mt[own].tolist()
            seen, strength = closest(fields_mt, (*second, *rotations(code)), circuit.bias_mt)
            if seen in second and sample.still_ms[own].min() and abs(strength / first) > _SEATED:
                if strength * first < 0:
                    break
                self._last_mt = sample.fields_mt * self._rest.sound
                bench.transcript.say("walk.confirmed")
                return None
        return finding("wrong-tile.second", "tile", name=name)

    def _await_tile(self, place: int, patience_ms: float) -> Floats | None:
        """The fields once a tile lies still, and not as it lay before."""
        sound = self._rest.sound
        for sample in samples(self._bench, self._rest, patience_ms):
            fields_mt, still_ms = sample.fields_mt * sound, sample.still_ms[sound].min()
            changes_mt = np.abs(fields_mt).max(), np.abs(fields_mt - self._last_mt).max()
            if not still_ms or min(changes_mt) < FAR_BAND_MT[0]:
                continue
            turn = self._tracer.turn_read(place, fields_mt)
            if turn is not None or still_ms >= WRONG_FOR_MS:
                self._last_mt = fields_mt
                return fields_mt
        return None
