"""Follows the field at each Hall sensor while the builder handles tiles."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from tactiboard.boards.board import Scan
from tactiboard.boards.physical import COUNTS_PER_MT
from tactiboard.sensing.calibration import Floats
from tactiboard.tools.doctor.bench import Bench
from tactiboard.tools.doctor.checks.rest import Baseline
from tactiboard.tools.doctor.checks.symptoms import hum

_WINDOW_MS = 80
_STILL_WITHIN_MT = 0.3


class Sample(NamedTuple):
    """The median of a few scans. Each array has a value for every sensor."""

    scans: list[Scan]
    counts: Floats
    fields_mt: Floats
    still_ms: Floats  # How long the field has been as it is.


def samples(
    bench: Bench, rest: Baseline, limit_ms: float, gain: Floats | float = 1.0
) -> Iterator[Sample]:
    """Goes on until the doctor has had nothing to say for `limit_ms`."""
    zero = np.where(rest.sound, rest.level, rest.middle)
    still_within_mt = (_STILL_WITHIN_MT + 2 * rest.noise_mt) / np.abs(gain)
    settled_mt, since_ms = np.full(len(zero), np.inf), np.zeros(len(zero))
    line_count, said_ms = bench.transcript.line_count, bench.clock.now_ms()
    while bench.clock.now_ms() - said_ms < limit_ms:
        scans = list(bench.scans(_WINDOW_MS))
        deviations = np.array([scan.frame.hall for scan in scans]) - zero
        counts = zero + np.median(deviations - hum(bench.circuit, deviations, rest.sound), axis=0)
        fields_mt, now_ms = (counts - zero) / COUNTS_PER_MT / gain, bench.clock.now_ms()
        moved = np.abs(fields_mt - settled_mt) > still_within_mt
        settled_mt[moved], since_ms[moved] = fields_mt[moved], now_ms
        yield Sample(scans, counts, fields_mt, now_ms - since_ms)
        if line_count != bench.transcript.line_count:
            line_count, said_ms = bench.transcript.line_count, now_ms
