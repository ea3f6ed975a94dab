"""Tells a board that is out of calibration from a tile that is not pressed in.

Both give an unreadable cell. The board is blamed when the tile is too strong, which no slip of the
hand can cause, or when the other tiles on the board are off as well.
"""

from collections import deque
from collections.abc import Sequence, Set
from math import copysign
from statistics import fmean, pstdev

from tactiboard.boards.physical import FAR, FIELD_MT, NEAR
from tactiboard.model.readings import NoFace, Trouble
from tactiboard.model.tiles.codes import SAFE_SUMS, Code, strength
from tactiboard.sensing.decode import fitted_strength, misfit
from tactiboard.sensing.spots import Spots, largest, minus

_NEAR_MT = FIELD_MT[NEAR][0]
_STILL_WITHIN_MT = 0.5
_STILL_MS = 900  # So that the true cause comes before "press it in", which takes two seconds.
_NO_ZERO_MS = 4000
_REPEAT_MS = 600_000
# Noise above the first is reported. Above the second it could make one tile into another.
_NOISY_MT, _TOO_NOISY_MT = 0.36, 0.45
_NOISY_MS = 2000
_HUM_LOOKS, _HUMMING_LOOKS = 20, 3  # Hum that is seen in a few of the last looks is no wild value.
_TOO_STRONG_MT = 1.4 * _NEAR_MT
# The near magnets of a sound board are within 9% of nominal, as a root mean square.
_OFF_BY = 0.16
_FEWEST_MAGNETS = 3
_SEATED_MISFIT = 5
_FAINTEST = 0.33  # A tile that lies on top of the wells' walls has less strength than this.
_FAINT_BY_CHANCE = 2  # So many may lie there before any has been read.


class RangeCheck:
    """Looks over the board twice a second, and judges each tile that stays unreadable once."""

    def __init__(self, cell_count: int) -> None:
        self.too_noisy = False
        self._before: Sequence[Spots] = [(0.0,) * 4] * cell_count
        self._still_since_ms: dict[int, int] = {}
        self._unzeroed_since_ms: dict[int, int] = {}
        self._judged: set[int] = set()
        self._reported_unzeroed: set[int] = set()
        self._near_strengths: dict[int, list[float]] = {}  # Of the last tile read in each cell.
        self._noisy_since_ms: int | None = None
        self._was_off_centre = False
        self._hummed: deque[bool] = deque(maxlen=_HUM_LOOKS)
        self._faint_layings = 0
        self._due_ms: dict[Trouble, int] = {}  # For the troubles of the whole board.

    def note_hum(self, too_strong: bool | None) -> None:
        if too_strong is not None:
            self._hummed.append(too_strong)

    def review(
        self,
        t_ms: int,
        fields_mt: Sequence[Spots],
        states: Sequence[Code | NoFace],
        unzeroed: Set[int],
        noise_mt: float,
        off_centre: bool,
    ) -> list[tuple[Trouble, int | None]]:
        """Returns each new trouble, with its cell if it has one."""
        general = Trouble.NOISE if self._stays_noisy(t_ms, noise_mt) else None
        if off_centre and self._was_off_centre:
            general = Trouble.SUPPLY
        self._was_off_centre = off_centre
        before, self._before = self._before, fields_mt
        stuck = []
        for index, state in enumerate(states):
            if state in (NoFace.EMPTY, NoFace.BROKEN):
                continue
            moved_mt = largest(minus(fields_mt[index], before[index]))
            # Noise and hum let nothing look still.
            if moved_mt >= _STILL_WITHIN_MT + 4 * noise_mt and not general:
                continue
            if isinstance(state, NoFace):
                stuck.append(index)
            elif not general:
                spots = zip(fields_mt[index], state, strict=True)
                nears = [abs(mt) / _NEAR_MT for mt, level in spots if abs(level) == NEAR]
                self._near_strengths[index] = nears
        self._still_since_ms = {index: self._still_since_ms.get(index, t_ms) for index in stuck}
        self._judged.intersection_update(stuck)

        found = self._judge_stuck_tiles(t_ms, fields_mt, unzeroed, general)
        if general and t_ms >= self._due_ms.get(general, 0):
            self._due_ms[general] = t_ms + _REPEAT_MS
            found.insert(0, (general, None))
        return found + self._without_zero(t_ms, fields_mt, states, unzeroed)

    def _stays_noisy(self, t_ms: int, noise_mt: float) -> bool:
        self.too_noisy = noise_mt > _TOO_NOISY_MT or sum(self._hummed) >= _HUMMING_LOOKS
        if noise_mt <= _NOISY_MT and not self.too_noisy:
            self._noisy_since_ms = None
            return False
        self._noisy_since_ms = self._noisy_since_ms or t_ms
        return self.too_noisy or t_ms - self._noisy_since_ms >= _NOISY_MS

    def _judge_stuck_tiles(
        self, t_ms: int, fields_mt: Sequence[Spots], unzeroed: Set[int], general: Trouble | None
    ) -> list[tuple[Trouble, int | None]]:
        found: list[tuple[Trouble, int | None]] = []
        for index, since_ms in self._still_since_ms.items():
            if index not in self._judged and t_ms - since_ms >= _STILL_MS / 2:
                self._judged.add(index)
                if trouble := general or self._blame(
                    fields_mt[index], zeroed=index not in unzeroed
                ):
                    found.append((trouble, index))
        return found

    def _blame(self, fields_mt: Spots, *, zeroed: bool) -> Trouble | None:
        strongest_mt = largest(fields_mt)
        if strongest_mt > _TOO_STRONG_MT:
            return Trouble.STRONG
        if strongest_mt < _FAINTEST * _NEAR_MT:
            self._faint_layings += 1
            never_read = not self._near_strengths and self._faint_layings > _FAINT_BY_CHANCE
            return Trouble.WEAK if never_read else None
        off = [each - 1 for tile in self._near_strengths.values() for each in tile]
        if len(off) >= _FEWEST_MAGNETS:
            if fmean(each**2 for each in off) < _OFF_BY**2:
                return None
            if abs(fmean(off)) < pstdev(off):
                return Trouble.UNEVEN
            return Trouble.WEAK if fmean(off) < 0 else Trouble.STRONG
        # With so few tiles to go by, the board is blamed if this one has a seated tile's shape.
        scale = _seated_strength(fields_mt, _SEATED_MISFIT if zeroed else 4 * _SEATED_MISFIT)
        if scale is None or 0.8 < scale < 1.2:
            return None
        return Trouble.WEAK if scale < 1 else Trouble.STRONG

    def _without_zero(
        self,
        t_ms: int,
        fields_mt: Sequence[Spots],
        states: Sequence[Code | NoFace],
        unzeroed: Set[int],
    ) -> list[tuple[Trouble, int | None]]:
        """Names once each cell that has no zero, unless a tile there is the plain reason."""
        waiting = [
            index
            for index in sorted(unzeroed)
            if states[index] in (NoFace.EMPTY, NoFace.UNREADABLE)
        ]
        self._unzeroed_since_ms = {i: self._unzeroed_since_ms.get(i, t_ms) for i in waiting}
        self._reported_unzeroed &= unzeroed
        overdue = [
            index
            for index, since_ms in self._unzeroed_since_ms.items()
            if index not in self._reported_unzeroed
            and t_ms - since_ms >= _NO_ZERO_MS
            and sum(abs(mt) > FIELD_MT[FAR][0] / 2 for mt in fields_mt[index]) < 2
        ]
        self._reported_unzeroed.update(overdue)
        return [(Trouble.NO_ZERO, index) for index in overdue]


def _seated_strength(fields_mt: Spots, most_misfit: float) -> float | None:
    """The strength at which these fields are those of a seated tile, if there is one."""
    shares = [mt / largest(fields_mt) for mt in fields_mt]
    code = tuple(int(copysign((abs(each) > 0.1) + (abs(each) > 0.55), each)) for each in shares)
    if strength(code) not in SAFE_SUMS:
        return None
    scale = fitted_strength(fields_mt, code)
    return scale if misfit([mt / scale for mt in fields_mt], code) < most_misfit else None
