"""Turns the raw readings of an untouched board into the symptoms of each Hall sensor."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from tactiboard.boards.physical import (
    COUNTS_PER_MT,
    FAR_BAND_MT,
    MID_COUNTS,
    RAIL_COUNTS,
    SENSOR_NOISE_MT,
)
from tactiboard.model.events import Frame
from tactiboard.sensing.zeroing import BARE_WITHIN_MT
from tactiboard.tools.doctor.circuit import Circuit

Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]

_TOO_NOISY_MT = 0.3  # A table copes with any noise below this.
# Above this a sensor is suspect, if it is also twice as noisy as the board's typical one.
_NOISY_MT = 2 * SENSOR_NOISE_MT
# The noise of a live sensor is over four counts.
_FROZEN_BELOW_COUNTS = 1.0
BARE_COUNTS = BARE_WITHIN_MT * COUNTS_PER_MT
# Only a near magnet moves a reading by more than this, even on a weak board.
MAGNET_COUNTS = FAR_BAND_MT[1] * COUNTS_PER_MT
_STRETCHES = 8


def at_rail(counts: Floats) -> Flags:
    return (counts <= RAIL_COUNTS[0]) | (counts >= RAIL_COUNTS[1])


def hum(circuit: Circuit, deviations: Floats, usable: Flags) -> Floats:
    """What all modules do together at each moment of a scan.

    `deviations` has a row for each frame: how far each sensor is from its level at rest.
    With fewer than three modules hum cannot be told from a tile, and is taken as none.
    """
    common = np.zeros_like(deviations)
    for together in np.transpose(list(circuit.modules.values())):
        if len(witnesses := together[usable[together]]) >= 3:
            common[:, together] = np.median(deviations[:, witnesses], axis=1)[:, None]
    return common


def without_hum(circuit: Circuit, deviations: Floats, usable: Flags) -> Floats:
    """Each sensor's own noise on an empty board, once hum and sag are taken off.

    With too few modules to compare, the four sensors of each place are compared instead.
    """
    if (common := hum(circuit, deviations, usable)).any():
        return deviations - common
    by_place = (deviations * usable).reshape(len(deviations), -1, 4)
    return deviations - np.median(by_place, axis=2).repeat(4, axis=1)


class Symptoms:
    """What is odd about each sensor at rest. `covered` is by place, the other arrays by sensor."""

    def __init__(self, circuit: Circuit, frames: Sequence[Frame]) -> None:
        counts = np.array([frame.hall for frame in frames], np.float64)
        # One wild value is no fault, here or at a table.
        trimmed = np.sort(counts, axis=0)[1:-1]
        self.level: Floats = trimmed.mean(axis=0)
        at_bottom, at_top = counts <= RAIL_COUNTS[0], counts >= RAIL_COUNTS[1]
        self.low: Flags = (~at_bottom).sum(axis=0) <= 1
        self.high: Flags = (~at_top).sum(axis=0) <= 1
        self.railed = self.low | self.high
        self.loose: Flags = ~self.railed & (at_rail(counts).sum(axis=0) > 1)
        self.frozen = ~self.railed & (trimmed.std(axis=0) < _FROZEN_BELOW_COUNTS)
        alive = ~(self.railed | self.loose | self.frozen)

        deviations = without_hum(circuit, counts - self.level, alive)
        self.noise_mt: Floats = np.sort(deviations, axis=0)[1:-1].std(axis=0) / COUNTS_PER_MT
        typical_mt = np.median(self.noise_mt[alive]) if alive.any() else 0
        self.noisy = ~self.railed & (
            self.noise_mt > np.clip(2 * typical_mt, _NOISY_MT, _TOO_NOISY_MT)
        )

        self.middle = _middle(self.level, alive)
        self.shift: Floats = self.level - self.middle
        self.off_centre = np.abs(self.shift) > BARE_COUNTS

        # A tile moves one sensor far and at least one other, which a faulty sensor does not.
        # Each stretch of time is judged alone, since a tile may have lain there only briefly.
        self.covered: Flags = np.zeros(len(self.level) // 4, np.bool_)
        jitter = np.median(np.abs(np.diff(counts, axis=0)), axis=0)
        for stretch in np.array_split(counts, min(_STRETCHES, len(counts))):
            pull = (np.abs(np.median(stretch, axis=0) - self.middle) - 2 * jitter) * alive
            second, strongest = np.sort(pull.reshape(-1, 4))[:, 2:].T
            self.covered |= (strongest > MAGNET_COUNTS) & (second > BARE_COUNTS / 2)


def _middle(level: Floats, alive: Flags) -> float:
    """The board's own mid-point, from the cells whose spots read alike and so hold no tile."""
    cells = np.ma.masked_array(level, ~alive).reshape(-1, 4)
    even = cells[(cells.ptp(axis=1) < 2 * BARE_COUNTS).filled(False)].compressed()
    return float(np.median(even)) if len(even) else MID_COUNTS
