"""Learns a board's calibration from one known tile, laid in any cells and any way round.

Its near magnets give the gain of the sensors under them. The sensors that they never reach get the
median of the others.
"""

from collections import deque
from math import inf
from statistics import fmean, median
from typing import NamedTuple

from tactiboard.boards.kinds import BoardShape
from tactiboard.boards.physical import (
    CENTRE_MAGNET_AT_PAD_MT,
    COUNTS_PER_MT,
    FAR,
    NEAR,
    RAIL_COUNTS,
)
from tactiboard.model.errors import BadInput
from tactiboard.model.events import Counts
from tactiboard.model.notation import Cell, cells
from tactiboard.model.readings import Measured, Mismeasured, Misreading
from tactiboard.model.texts import Text
from tactiboard.model.tiles.codes import Code
from tactiboard.model.tiles.tileset import TileSet
from tactiboard.sensing.calibration import UNCALIBRATED, Calibration, completed_gain
from tactiboard.sensing.decode import misfit, nominal_mt
from tactiboard.sensing.sign import PPPP, STRENGTH_RANGE, Reference, closest, negated, references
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
_SHARE_OF_DUE = {NEAR: (0.57, 1.43), FAR: (0.38, 2.4)}
_NONE_MT = 1.1
_STRONGEST_OFFSETS = 1.5  # Times those of the data sheet, since the gain is not known yet.


class _Laid(NamedTuple):
    """A tile that is in a cell now."""

    frames: deque[tuple[int, Spots]]
    told: set[Misreading | tuple[int, ...]]


class Learner:
    """Takes frames of a board that is empty at first. `calibration()` gives what it has learned."""

    def __init__(
        self,
        shape: BoardShape,
        tiles: TileSet | None = None,
        sign: int = 0,
        *,
        needs_done: bool = True,
    ) -> None:
        """`sign` is the board's, or 0. With no `tiles` it learns from PPPP.

        `needs_done` is false only for a recording from the days when a walk ended by itself.
        """
        if not shape.hall_sensors:
            raise BadInput(
                "a {board} has no Hall sensors, and needs no calibration", board=shape.description
            )
        self.needs_done = needs_done
        self._references = references(tiles) if tiles else [PPPP]
        self.wanted = self._references[0]
        self._asked = 1  # So many of the references have been asked for.
        self._sign = sign
        self._signs_shown: dict[Reference, int] = {}
        self._layings: set[tuple[int, ...]] = set()
        count = shape.hall_sensors // 4
        self._cells: tuple[Cell | None, ...] = cells(shape.size) if count > 1 else (None,)
        self._bias_mt = CENTRE_MAGNET_AT_PAD_MT if shape.has_reeds else 0.0
        bare_within_mt = _STRONGEST_OFFSETS * BARE_WITHIN_MT
        self._zeroing = Zeroing(count, UNCALIBRATED, self._misfit, bare_within_mt)
        self._gain = [[0.0] * 4 for _ in range(count)]  # 0 where it is not measured.
        self._laid: dict[int, _Laid] = {}
        self._spent: set[int] = set()  # Their tiles have shown a sign, and cannot confirm it too.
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
    def layings(self) -> int:
        """How many have been measured. The same one again does not count."""
        return len(self._layings)

    @property
    def seeks_second_tile(self) -> bool:
        """Whether a tile has shown a sign that another has yet to confirm."""
        return self._asked > 1 and not self._layings

    @property
    def patience_ms(self) -> int:
        """How long to wait for anything new."""
        return 40_000 if self.layings == 1 and not self.needs_done else 180_000

    @property
    def unfinished(self) -> list[Cell | None]:
        """The cells with a sensor that has not been measured."""
        return [cell for cell, gain in zip(self._cells, self._gain, strict=True) if not all(gain)]

    def feed(self, t_ms: int, counts: Counts) -> list[Measured | Mismeasured]:
        """Returns what it makes of each tile that has just come to rest."""
        zeroing = self._zeroing
        frame = zeroing.correct(t_ms, counts)
        fields = [
            minus(spots, baseline.zero)
            for spots, baseline in zip(frame, zeroing.cells, strict=True)
        ]
        covered = [i for i, spots in enumerate(fields) if largest(spots) > _TILE_ABOVE_COUNTS]
        if zeroing.ends_round(t_ms):
            zeroing.end_round(t_ms, frame, set(range(len(frame))).difference(covered))
        self._laid = {
            index: self._laid.get(index) or _Laid(deque(), set())
            for index in covered
            if index not in zeroing.unknown
        }
        self._spent.intersection_update(covered)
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
        if index in self._spent:
            return None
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
        wanted = self.wanted
        found = self._measure(index, [spot / COUNTS_PER_MT for spot in towards(early, late, 0.5)])
        if self.wanted != wanted and isinstance(found, Mismeasured):
            self._spent.add(index)
        news = found.spots if isinstance(found, Measured) else found.why
        if news in told:
            return None
        told.add(news)
        if isinstance(found, Mismeasured):
            self.last_mistake = found
        elif self.last_mistake and self.last_mistake.cell == found.cell:
            self.last_mistake = None
        return found

    def _misfit(self, fields_mt: Spots) -> float:
        """Against the tile that is wanted, at any strength, since the gain is not known yet."""
        code, strength = closest(fields_mt, self.wanted.codes, self._bias_mt)
        return (
            misfit([mt / strength - self._bias_mt for mt in fields_mt], code) if strength else inf
        )

    def _measure(self, index: int, fields_mt: Spots) -> Measured | Mismeasured:
        cell = self._cells[index]
        known = {
            code: tile
            for tile in self._references[: self._asked]
            for code in tile.codes
            if tile == self.wanted or negated(code) not in self.wanted.codes
        }
        code, _ = closest(fields_mt, known, self._bias_mt)
        gains = {
            spot: fields_mt[spot] / (due_mt + self._bias_mt)
            for spot, due_mt in enumerate(nominal_mt(code))
            if abs(code[spot]) == NEAR
        }
        strength = fmean(gains.values())
        if not STRENGTH_RANGE[0] <= abs(strength) <= STRENGTH_RANGE[1]:
            strong = abs(strength) > 1
            return Mismeasured(cell, Misreading.TOO_STRONG if strong else self._faint(fields_mt))
        if not _is_tile([mt / strength - self._bias_mt for mt in fields_mt], code):
            far_mt = [abs(mt) for mt, at in zip(fields_mt, code, strict=True) if abs(at) == FAR]
            saturated = largest(fields_mt) > 23 and min(far_mt) > 7
            return Mismeasured(cell, Misreading.TOO_STRONG if saturated else Misreading.OTHER_TILE)
        if doubt := self._doubt_of_sign(known[code], 1 if strength > 0 else -1):
            return Mismeasured(cell, doubt)
        for spot, gain in gains.items():
            # A tile that is not pressed home only ever reads weaker.
            self._gain[index][spot] = max(self._gain[index][spot], gain, key=abs)
        self._layings.add((index, *gains))
        self.wanted = known[code]
        return Measured(cell, tuple(gains), strength, all(self._gain[index]))

    def _doubt_of_sign(self, tile: Reference, sign: int) -> Misreading | None:
        """A sign is taken from one tile only if none is known, and the tile has no twin."""
        if self._layings and sign != self._sign:
            return Misreading.OTHER_SIGN
        self._signs_shown[tile] = sign
        is_confirmed = list(self._signs_shown.values()) == [sign, sign]
        if sign == self._sign or is_confirmed or not (self._sign or tile.has_twin):
            self._sign = sign
            return None
        self._asked = len(self._references)
        self.wanted = next((each for each in self._references if each != tile), tile)
        return Misreading.OTHER_TILE if self._sign else Misreading.UNCONFIRMED

    @staticmethod
    def _faint(fields_mt: Spots) -> Misreading:
        """A tile whose near magnets lie otherwise than they should is not a weak one."""
        return Misreading.OTHER_TILE if largest(fields_mt) > 6 else Misreading.TOO_WEAK

    def explain(self, mistake: Mismeasured) -> str:
        first, second = self._references[0].face, self.wanted.face
        why = {
            Misreading.OTHER_TILE: Text(
                "is not {face}, or one of its magnets or of the cell's sensors is upside down",
                face=first,
            ),
            Misreading.TOO_WEAK: Text(
                "is not pressed in, or its magnets are too weak or too far from the sensors"
            ),
            Misreading.TOO_STRONG: Text("has magnets that are too strong for the sensors"),
            Misreading.OTHER_SIGN: Text("reads upside down compared with the cells before it"),
            Misreading.UNCONFIRMED: Text(
                "needs a second one, {face}, to confirm which way up the sensors are", face=second
            ),
        }[mistake.why]
        said = Text("the tile on {place} {why}", place=mistake.cell or Text("the pad"), why=why)
        if mistake.why is Misreading.OTHER_TILE and self.seeks_second_tile:
            return Text(
                "{mistake}. If the whole board has changed its sign, lay {first} and then {second}",
                mistake=said,
                first=first,
                second=second,
            )
        return said

    def _why_nothing(self) -> str:
        if not self.ready:
            return Text(
                "no cell was ever empty and still; the board must be empty for the first second"
            )
        if not self.last_mistake:
            face = self.wanted.face
            return Text(
                "the tile {face} never lay still on the board; lay it once the board is zeroed",
                face=face,
            )
        return Text("nothing was learned: {why}", why=self.explain(self.last_mistake))


def _is_tile(fields_mt: Spots, code: Code) -> bool:
    """Takes fields whose near spots have the nominal mean. Sensors may be 30% off either way."""
    for field_mt, due_mt, level in zip(fields_mt, nominal_mt(code), code, strict=True):
        low, high = _SHARE_OF_DUE.get(abs(level), (0, 0))
        if not (low < field_mt / due_mt < high if level else abs(field_mt - due_mt) < _NONE_MT):
            return False
    return True
