"""Says what the sensors read. Only a change makes a line, so that a screen reader keeps up."""

from contextlib import suppress

import numpy as np

from tactiboard.boards.physical import COUNTS_PER_MT, NONE_BELOW_MT
from tactiboard.model.readings import NoFace
from tactiboard.model.tiles.codes import SPOT_NAMES
from tactiboard.sensing.decode import decode_any_tile, margin_mt
from tactiboard.sensing.reeds import Reeds
from tactiboard.tools.doctor.bench import Bench, ShowTiles
from tactiboard.tools.doctor.checks.calibration import note_missing_gain, stored_gain
from tactiboard.tools.doctor.checks.checkup import Checkup
from tactiboard.tools.doctor.checks.fields import samples
from tactiboard.tools.doctor.checks.rest import sensors_of
from tactiboard.tools.doctor.checks.symptoms import Floats, at_rail
from tactiboard.tools.doctor.checks.tile_faults import reads_as
from tactiboard.tools.doctor.wording import phrase, worded

_CHANGE_COUNTS = 0.9 * COUNTS_PER_MT


def show_live(bench: Bench, checkup: Checkup) -> None:
    circuit, rest, say = bench.circuit, checkup.rest, bench.transcript.say
    note_missing_gain(bench)
    best = sorted(bench.places, key=lambda place: place not in rest.sound_places)
    otherwise = circuit.cells[0] if circuit.shape.has_switches else None
    request = ShowTiles(circuit.place_cells[best[0]] if best else otherwise, whole_set=False)
    bench.ask(request, "live.start", seconds=bench.patience_ms / 1000)
    # The counts last told. A tile that lay there from the start is news, but a dead sensor is not.
    told = np.where(rest.sound | at_rail(rest.level), rest.level, rest.middle)
    reeds, readings = Reeds(), samples(bench, rest, bench.patience_ms, stored_gain(bench))
    with suppress(KeyboardInterrupt):
        for scans, presses, counts, fields_mt, still_ms in readings:
            for button in presses:
                say("live.pressed", button=circuit.button_name(button))
            for frame, _ in scans:
                for bit in reeds.feed(frame.t_ms, frame.reeds):
                    key = "live.closed" if reeds.closed >> bit & 1 else "live.open"
                    if key == "live.closed" and circuit.shape.kind.reads_poles:
                        key = "live.black" if frame.dark >> bit & 1 else "live.white"
                    say(worded(key, circuit.variant), cell=circuit.cells[bit])
            for place in bench.places:
                own = sensors_of(place)
                if still_ms[own].all() and np.abs(counts[own] - told[own]).max() > _CHANGE_COUNTS:
                    told[own] = counts[own]
                    _describe(bench, place, counts[own], fields_mt[own])


def _describe(bench: Bench, place: int, counts: Floats, fields_mt: Floats) -> None:
    name, railed = bench.circuit.place(place), at_rail(counts)
    if np.abs(fields_mt).max() < NONE_BELOW_MT:
        bench.transcript.say("live.fields.empty", place=name)
        return
    own_mt = (fields_mt - bench.circuit.bias_mt).tolist()
    state = NoFace.BROKEN if railed.any() else decode_any_tile(own_mt)
    if isinstance(state, NoFace):
        tile = phrase(f"live.{state.value}")
    else:
        tile = phrase("live.tile", tile=reads_as(bench.tiles, state), mt=margin_mt(own_mt, state))
    spots = (
        phrase("live.spot.stuck" if is_stuck else "live.spot", spot=spot, counts=count, mt=field_mt)
        for spot, count, field_mt, is_stuck in zip(
            SPOT_NAMES, counts, fields_mt, railed, strict=True
        )
    )
    bench.transcript.say("live.fields", place=name, tile=tile, spots=", ".join(spots))
