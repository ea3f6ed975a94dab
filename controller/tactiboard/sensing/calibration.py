"""What a table knows about its own Hall sensors."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum
from math import copysign
from statistics import median

from tactiboard.boards.physical import COUNTS_PER_MT

# A weaker sensor loses the far magnets in its noise, and a stronger one is driven to its limit.
GAIN_RANGE = (0.3, 2.5)
_SAME_BOARD_WITHIN = 0.2


class Sign(Enum):
    """The sign of a board that has no gains. The values are a recording's `unsigned`."""

    USUAL = False  # As of a flawless simulated board.
    UNKNOWN = True  # As of a real one. It then names no tile.
    # A recording that does not say. It has the usual sign, and its presses are answers to the
    # calibration of its day, in which PPPP alone set the sign and no DONE was needed.
    UNRECORDED = None


@dataclass(frozen=True)
class Calibration:
    """The zero and the gain of each Hall sensor, in the order of a frame. Either may be unknown.

    A gain of 1 is the data sheets' board, 0.6 has weak magnets, and -1 is upside down.
    """

    zero: tuple[int, ...] | None = None  # Counts with no magnet near.
    gain: tuple[float, ...] | None = None
    zero_is_fallback: bool = False  # It serves only until a cell has been seen empty.
    without_gain: Sign = Sign.USUAL

    @property
    def sign(self) -> int:
        """1 if the sensors are the right way up, -1 if they are upside down, 0 if nobody knows."""
        if self.gain:
            return 1 if median(self.gain) > 0 else -1
        return int(self.without_gain is not Sign.UNKNOWN)

    def counts_per_mt(self, sensors: int) -> list[float]:
        return [COUNTS_PER_MT * gain for gain in self.gain or (1,) * sensors]

    def helped_by(self, learned: "Calibration") -> "Calibration":
        """Takes the learned gains. A zero from another day is used only where there is no other."""
        zero, gain = self.zero or learned.zero, learned.gain or self.gain
        return replace(self, zero=zero, gain=gain, zero_is_fallback=not self.zero)


UNCALIBRATED = Calibration()


def completed_gain(measured: Sequence[float], earlier: Calibration) -> tuple[float, ...]:
    """Fills in the sensors that were not measured, which are 0, with the median of the others.

    If the measurements agree with `earlier`, those sensors keep the gains that it has.
    """
    known = {sensor: gain for sensor, gain in enumerate(measured) if gain}
    others = (median(known.values()),) * len(measured)
    if before := earlier.gain:
        ratio = median(gain / before[sensor] for sensor, gain in known.items())
        others = before if abs(ratio - 1) < _SAME_BOARD_WITHIN else others
    weakest, strongest = GAIN_RANGE
    gains = (gain or other for gain, other in zip(measured, others, strict=True))
    return tuple(round(copysign(min(max(abs(g), weakest), strongest), g), 3) for g in gains)
