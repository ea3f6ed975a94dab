"""Stores what the doctor measures as the calibration, and gives the margin of each cell."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import groupby

import numpy as np

from tactiboard.model.texts import cause_of
from tactiboard.sensing.calibration import Calibration, completed_gain
from tactiboard.sensing.decode import THIN_MARGIN_MT
from tactiboard.storage.calibration import load_calibration, store_calibration
from tactiboard.tools.doctor.bench import Bench
from tactiboard.tools.doctor.checks.rest import Baseline
from tactiboard.tools.doctor.checks.symptoms import Floats
from tactiboard.tools.doctor.findings import finding
from tactiboard.tools.doctor.wording import listed, translated


def stored_gain(bench: Bench) -> Floats:
    """Each sensor's gain, as a table would take it."""
    shape = bench.circuit.shape
    return np.array(load_calibration(bench.calibration, shape).gain or [1.0] * shape.hall_sensors)


def sign_of_other_cells(bench: Bench, rest: Baseline) -> float | None:
    """The stored sign, if most sound places are left out. A few cells must not overrule them."""
    gain = load_calibration(bench.calibration, bench.circuit.shape).gain
    others = list(set(rest.sound_places) - set(bench.places))
    if not gain or len(others) <= len(bench.places):
        return None
    return float(np.sign(np.median(np.reshape(gain, (-1, 4))[others])))


def stored_sign(bench: Bench) -> int:
    """0 if the board has never been calibrated."""
    stored = load_calibration(bench.calibration, bench.circuit.shape)
    return stored.sign if stored.gain else 0


def note_missing_gain(bench: Bench) -> None:
    if bench.places and not load_calibration(bench.calibration, bench.circuit.shape).gain:
        bench.transcript.say("note.no-gain")


def store_zero(bench: Bench, rest: Baseline) -> None:
    """A place that cannot be zeroed now keeps its stored zero."""
    if not bench.places:
        return
    earlier = load_calibration(bench.calibration, bench.circuit.shape)
    kept = len(bench.circuit.place_cells) - len(rest.sound_places)
    if not rest.sound_places or (kept and not earlier.zero):
        bench.transcript.say("note.not-stored")
        return
    fresh = np.isin(np.arange(len(rest.level)) // 4, rest.sound_places)
    zero = np.where(fresh, rest.level.round(), earlier.zero or 0).astype(int).tolist()
    if _store(bench, replace(earlier, zero=tuple(zero))):
        key = "ok.stored.partly" if kept else "ok.stored"
        bench.transcript.say(key, path=bench.calibration, count=kept)


def store_gain(bench: Bench, measured: Floats) -> None:
    """`measured` is 0 for a sensor that has a fault, or that the tile has not been over."""
    if not measured.any():
        return
    gains = measured[measured != 0]
    strength = np.median(gains)
    earlier = load_calibration(bench.calibration, bench.circuit.shape)
    if _store(bench, replace(earlier, gain=completed_gain(measured.ravel().tolist(), earlier))):
        bench.transcript.say("ok.gain", count=len(gains), strength=abs(strength))
    if strength < 0:
        bench.transcript.say("note.inverted")


def _store(bench: Bench, calibration: Calibration) -> bool:
    path = bench.calibration
    try:
        store_calibration(path, calibration)
    except OSError as error:
        cause = translated(cause_of(error))
        bench.transcript.add(finding("calibration", str(path), path=path, cause=cause))
        return False
    return True


def report_margins(bench: Bench, margins_mt: Mapping[int, float]) -> None:
    """Takes the margin of each place, and gives a line to each row."""
    circuit, say = bench.circuit, bench.transcript.say
    for _, row in groupby(margins_mt, key=lambda place: place // circuit.shape.size):
        say("margins", cells=", ".join(f"{circuit.place(p)} {margins_mt[p]:.2f}" for p in row))
    if thin := [place for place in margins_mt if margins_mt[place] < THIN_MARGIN_MT]:
        say("warning.thin", places=listed(map(circuit.the_place, thin)), least_mt=THIN_MARGIN_MT)
