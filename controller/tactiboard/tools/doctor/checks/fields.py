"""Follows the Hall sensors and the buttons while the builder handles tiles."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from tactiboard.boards.board import Scan
from tactiboard.boards.physical import COUNTS_PER_MT
from tactiboard.model.errors import Failure
from tactiboard.model.events import Button
from tactiboard.sensing.buttons import Buttons
from tactiboard.tools.doctor.bench import Bench, presses_in
from tactiboard.tools.doctor.checks.calibration import note_missing_gain
from tactiboard.tools.doctor.checks.rest import Baseline
from tactiboard.tools.doctor.checks.symptoms import Floats, hum
from tactiboard.tools.doctor.wording import phrase

# A wrong reading is believed only when it has lasted longer than a hand hesitates.
WRONG_FOR_MS = 1500
_WINDOW_MS = 80
_STILL_WITHIN_MT = 0.3


class Sample(NamedTuple):
    """The median of a few scans. Each array has a value for every sensor."""

    scans: list[Scan]
    presses: list[Button]
    counts: Floats
    fields_mt: Floats
    still_ms: Floats  # How long the field has been as it is.


def place_for_tiles(bench: Bench, rest: Baseline) -> int:
    """Chooses a sound place to read tiles on, if possible among those that were asked for."""
    if not rest.sound_places:
        raise Failure(phrase("error.no-cell.tiles"))
    note_missing_gain(bench)
    return min(rest.sound_places, key=lambda place: place not in bench.places)


def samples(
    bench: Bench, rest: Baseline, limit_ms: float, gain: Floats | float = 1.0
) -> Iterator[Sample]:
    """Goes on until the doctor has had nothing to say for `limit_ms`."""
    zero = np.where(rest.sound, rest.level, rest.middle)
    still_within_mt = (_STILL_WITHIN_MT + 2 * rest.noise_mt) / np.abs(gain)
    settled_mt, since_ms = np.full(len(zero), np.inf), np.zeros(len(zero))
    line_count, said_ms = bench.transcript.line_count, bench.clock.now_ms()
    buttons = Buttons()
    while bench.clock.now_ms() - said_ms < limit_ms:
        scans = list(bench.scans(_WINDOW_MS))
        deviations = np.array([scan.frame.hall for scan in scans]) - zero
        counts = zero + np.median(deviations - hum(bench.circuit, deviations, rest.sound), axis=0)
        fields_mt, now_ms = (counts - zero) / COUNTS_PER_MT / gain, bench.clock.now_ms()
        moved = np.abs(fields_mt - settled_mt) > still_within_mt
        settled_mt[moved], since_ms[moved] = fields_mt[moved], now_ms
        presses = [button for scan in scans for button in presses_in(scan, buttons)]
        yield Sample(scans, presses, counts, fields_mt, now_ms - since_ms)
        if line_count != bench.transcript.line_count:
            line_count, said_ms = bench.transcript.line_count, now_ms
