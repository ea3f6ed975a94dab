"""Learns a board's calibration from the tile PPPP, laid in any cells and any way round.

Its two near magnets give the gain of the two sensors under them. The sensors that they never reach
get the median of the others.
"""

from collections import deque
from math import inf
from statistics import median
from typing import NamedTuple

from tactiboard.boards.kinds import BoardShape
from tactiboard.boards.physical import (
    CALIBRATION_CODE,
    CENTRE_MAGNET_AT_PAD_MT,
    COUNTS_PER_MT,
    RAIL_COUNTS,
)
from tactiboard.model.errors import BadInput
from tactiboard.model.events import Counts
from tactiboard.model.notation import Cell, cells
from tactiboard.model.readings import Measured, Mismeasured, Misreading
from tactiboard.sensing.calibration import UNCALIBRATED, Calibration, completed_gain
from tactiboard.sensing.decode import misfit, nominal_mt
from tactiboard.sensing.spots import (
    Spots,
    by_cell,
    in_parts,
    largest,
    minus,
    spread,
    steps,
    towards,
)
from tactiboard.sensing.zeroing import BARE_WITHIN_MT, Zeroing

_RESTING_MS = 300
_FEWEST_FRAMES = 4
_STILL_WITHIN = 0.04  # Of the strongest spot.
_TILE_ABOVE_COUNTS = 2.2 * COUNTS_PER_MT
# The mean gain of a tile's two sensors. A tile on the edge of its well gives about 0.3.
_STRENGTH_RANGE = (0.36, 2.05)
_STRONGEST_OFFSETS = 1.5  # Times those of the data sheet, since the gain is not known yet.


class _Laid(NamedTuple):
    """A tile that is in a cell now."""

    frames: deque[tuple[int, Spots]]
    told: set[Misreading | tuple[int, int]]


class Learner:
    """Takes frames of a board that is empty at first. `calibration()` gives what it has learned."""

    def __init__(self, shape: BoardShape) -> None:
        if not shape.hall_sensors:
            raise BadInput(f"a {shape} has no Hall sensors, and needs no calibration")
        count = shape.hall_sensors // 4
        self._cells: tuple[Cell | None, ...] = cells(shape.size) if count > 1 else (None,)
        self._bias_mt = CENTRE_MAGNET_AT_PAD_MT if shape.has_reeds else 0.0
        bare_within_mt = _STRONGEST_OFFSETS * BARE_WITHIN_MT
        self._zeroing = Zeroing(count, UNCALIBRATED, self._misfit, bare_within_mt)
        self._gain = [[0.0] * 4 for _ in range(count)]  # 0 where it is not measured.
        self._laid: dict[int, _Laid] = {}
        self.last_mistake: Mismeasured | None = None

    @property
    def ready(self) -> bool:
        """Whether it has zeroed some cells, so that the tile may be laid."""
        return len(self._zeroing.unknown) < len(self._cells)

    @property
    def unzeroed(self) -> list[Cell | None]:
        """The cells that have not been empty and still yet. None is the pad."""
        return [self._cells[index] for index in sorted(self._zeroing.unknown)]

    @property
    def sensors_measured(self) -> int:
        return sum(gain != 0 for cell in self._gain for gain in cell)

    @property
    def unfinished(self) -> list[Cell | None]:
        """The cells with a sensor that has not been measured."""
        return [cell for cell, gain in zip(self._cells, self._gain, strict=True) if not all(gain)]

    def feed(self, t_ms: int, counts: Counts) -> list[Measured | Mismeasured]:
        """Returns what it makes of each tile that has just come to rest."""
        zeroing = self._zeroing
        frame = zeroing.correct(t_ms, counts)
        fields = [minus(spots, rest.zero) for spots, rest in zip(frame, zeroing.cells, strict=True)]
        covered = [i for i, spots in enumerate(fields) if largest(spots) > _TILE_ABOVE_COUNTS]
        if zeroing.ends_round(t_ms):
            zeroing.end_round(t_ms, frame, set(range(len(frame))).difference(covered))
        self._laid = {
            index: self._laid.get(index) or _Laid(deque(), set())
            for index in covered
            if index not in zeroing.unknown
        }
        raw, (low, high) = by_cell(counts), RAIL_COUNTS
        sound = (index for index in self._laid if low < min(raw[index]) <= max(raw[index]) < high)
        found = (self._watch(index, t_ms, fields[index]) for index in sound)
        return [each for each in found if each]

    def calibration(self, earlier: Calibration = UNCALIBRATED) -> Calibration:
        """Raises BadInput if nothing was measured."""
        if not self.sensors_measured:
            raise BadInput(self._why_nothing())
        zero = self._zeroing.stored_zero or earlier.zero
        return Calibration(zero, completed_gain([g for cell in self._gain for g in cell], earlier))

    def _watch(self, index: int, t_ms: int, spots: Spots) -> Measured | Mismeasured | None:
        frames, told = self._laid[index]
        frames.append((t_ms, spots))
        if t_ms - frames[0][0] < _RESTING_MS or len(frames) < _FEWEST_FRAMES:
            return None
        seen = [each for _, each in frames]
        early, late = in_parts(seen, 2)
        # What all four spots do alike is left out: on the pad, that may be the common mode.
        if spread(minus(late, early)) > _STILL_WITHIN * largest(late) + 2 * median(steps(seen)):
            for _ in range(len(frames) // 4):
                frames.popleft()
            return None
        frames.clear()
        found = self._measure(index, [spot / COUNTS_PER_MT for spot in towards(early, late, 0.5)])
        news = found.spots if isinstance(found, Measured) else found.why
        if news in told:
            return None
        told.add(news)
        if isinstance(found, Mismeasured):
            self.last_mistake = found
        elif self.last_mistake and self.last_mistake.cell == found.cell:
            self.last_mistake = None
        return found

    def _upright(self, fields_mt: Spots) -> tuple[int, Spots, Spots]:
        """The first spot of the two near magnets, the fields from there on, and their gains."""
        first = max(range(4), key=lambda spot: abs(fields_mt[spot] + fields_mt[(spot + 1) % 4]))
        upright, due_mt = [*fields_mt[first:], *fields_mt[:first]], nominal_mt(CALIBRATION_CODE)
        return first, upright, [upright[spot] / (due_mt[spot] + self._bias_mt) for spot in (0, 1)]

    def _misfit(self, fields_mt: Spots) -> float:
        """Against the calibration tile at any strength, since the gain is not known yet."""
        _, upright, gains = self._upright(fields_mt)
        if not (strength := sum(gains) / 2):
            return inf
        return misfit([mt / strength - self._bias_mt for mt in upright], CALIBRATION_CODE)

    def _measure(self, index: int, fields_mt: Spots) -> Measured | Mismeasured:
        cell = self._cells[index]
        first, upright, gains = self._upright(fields_mt)
        strength = sum(gains) / 2
        if not _STRENGTH_RANGE[0] <= abs(strength) <= _STRENGTH_RANGE[1]:
            strong = abs(strength) > 1
            return Mismeasured(cell, Misreading.TOO_STRONG if strong else self._faint(fields_mt))
        if not _is_calibration_tile([mt / strength - self._bias_mt for mt in upright]):
            saturated = largest(upright) > 23 and abs(upright[2]) > 7
            return Mismeasured(cell, Misreading.TOO_STRONG if saturated else Misreading.OTHER_TILE)
        if any(gain * strength < 0 for cell in self._gain for gain in cell):
            return Mismeasured(cell, Misreading.OTHER_SIGN)
        spots = first, (first + 1) % 4
        for spot, gain in zip(spots, gains, strict=True):
            # A tile that is not pressed home only ever reads weaker.
            self._gain[index][spot] = max(self._gain[index][spot], gain, key=abs)
        return Measured(cell, spots, strength, all(self._gain[index]))

    @staticmethod
    def _faint(fields_mt: Spots) -> Misreading:
        """A tile with one near magnet, or with two that oppose each other, is not a weak PPPP."""
        return Misreading.OTHER_TILE if largest(fields_mt) > 6 else Misreading.TOO_WEAK

    def _why_nothing(self) -> str:
        if not self.ready:
            return "no cell was ever empty and still; the board must be empty for the first second"
        if not self.last_mistake:
            return "the tile PPPP never lay still on the board; lay it once the board is zeroed"
        cell, why = self.last_mistake
        return f"nothing was learned: the tile on {cell or 'the pad'} {why.value}"


def _is_calibration_tile(fields_mt: Spots) -> bool:
    """Takes fields whose first two have the nominal mean. Sensors may be 30% apart either way."""
    first, second, far, none = fields_mt
    nears_agree = 0.4 * second < first < 2.5 * second
    return nears_agree and 0.9 < far < 5.6 and -1.4 < none < min(0.8, far / 2)
