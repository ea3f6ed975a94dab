"""Settles each cell of Hall sensors by itself.

Every sensor has a window of counts within which its cell's state holds. One comparison over the
whole frame shows that nothing has changed. Only when something has is the common mode taken off,
and only the cells that are then still outside their windows are decoded.
"""

from collections.abc import Sequence, Set
from dataclasses import dataclass
from math import inf

from tactiboard.boards.physical import COUNTS_PER_MT, FAR, RAIL_COUNTS
from tactiboard.model.events import Counts
from tactiboard.model.readings import NoFace, Trouble
from tactiboard.model.tiles.codes import Code
from tactiboard.sensing.calibration import UNCALIBRATED, Calibration
from tactiboard.sensing.common_mode import Baseline
from tactiboard.sensing.dead import Loners, Stillness
from tactiboard.sensing.decode import decode, decode_any_tile, misfit, resembles
from tactiboard.sensing.flicker import Flicker
from tactiboard.sensing.holding import Holding, empty_counts
from tactiboard.sensing.presumed import Presumed, strength_shown
from tactiboard.sensing.range_check import RangeCheck
from tactiboard.sensing.sign import Glimpses
from tactiboard.sensing.spots import Spots, largest, minus
from tactiboard.sensing.zeroing import Zeroing

State = Code | NoFace

# How long a reading must last. It always takes two frames, so one wild value changes nothing.
_SEATING_MS = 18
_LEAVING_MS = 58
_BREAKING_MS = 1000
# A cell that keeps changing its mind for this long is in somebody's hand.
_WAVERING_MS = 200
# A cell that is unreadable for this long with no sign of a magnet has a zero that is out of date.
_STALE_ZERO_MS = 8000
_WARM_UP_MS = 100
# With no zero, a sensor's offset can pass for a far magnet up to this field.
_SURELY_FAR_MT = 1.6
# A board that does not know its sign is about to be calibrated, which cures these.
_OF_THE_GAIN = (Trouble.WEAK, Trouble.STRONG, Trouble.UNEVEN)


@dataclass
class _Excursion:
    """A cell's time outside its windows."""

    since_ms: int
    first: Spots
    judged: bool = False


@dataclass
class _Candidate:
    state: State
    since_ms: int
    unsettled_since_ms: int
    excursion: _Excursion
    interrupted: "_Candidate | None" = None  # It carries on if this one lasts a single frame.
    frame_count: int = 0


class HallCells:
    """The state of each cell of a Hall board, or of the pad, frame by frame."""

    def __init__(
        self,
        cell_count: int,
        calibration: Calibration = UNCALIBRATED,
        tile_bias_mt: float = 0.0,
        presumed: Presumed | None = None,
    ) -> None:
        """`tile_bias_mt` is a field that every tile adds at all four spots.

        `presumed` has the codes that a saved game puts in each cell. They are accepted on less
        evidence while the cell has no zero.
        """
        self.gain, self.sign = calibration.gain, calibration.sign
        self.glimpses = Glimpses(cell_count)
        self.bias_mt = tile_bias_mt
        self.states: list[State] = [NoFace.EMPTY] * cell_count
        self.troubles: list[tuple[Trouble, int | None]] = []  # For the caller to take.
        self._settled = list(self.states)  # The same, but for the cells that flicker.
        self._zeroing = Zeroing(cell_count, calibration, self._misfit)
        self._range_check = RangeCheck(cell_count)
        self._flicker = Flicker()
        self._stillness, self._loners = Stillness(), Loners()
        self._had_zero = not self._zeroing.wanted
        self._without_gain = calibration.without_gain
        self._presumed = dict(presumed or {})
        self._first_ms: int | None = None
        self._checked: tuple[int, bool | None] = -1, None  # The last look for hum, and its result.
        self._candidates: dict[int, _Candidate] = {}
        self._unreadable_since_ms: dict[int, int] = {}
        self._empty = set(range(cell_count))
        self._holding = Holding(self._zeroing.cells, tile_bias_mt)
        # Cells that have just settled. Their windows wait a frame, so that the verdict need not.
        self._unfitted: dict[int, tuple[Sequence[int], Spots]] = {}

    @property
    def zero(self) -> list[int] | None:
        """A zero to store, once every cell has one."""
        zero = self._zeroing.stored_zero
        return list(zero) if zero else None

    @property
    def flickering(self) -> Set[int]:
        return self._flicker.ignored

    def ready(self, t_ms: int) -> bool:
        if self._first_ms is None:
            return False
        return t_ms - self._first_ms >= _WARM_UP_MS if self._had_zero else self._zeroing.rounds > 0

    def recalibrate(self, calibration: Calibration) -> None:
        """Takes new gains. The next frames read every tile afresh."""
        self.gain, self.sign = calibration.gain, calibration.sign
        self._scale(calibration.counts_per_mt(4 * len(self.states)))

    def _scale(self, counts_per_mt: Sequence[float]) -> None:
        self._zeroing.set_gain(counts_per_mt)
        self._range_check = RangeCheck(len(self.states))
        for index, state in enumerate(self._settled):
            if state is not NoFace.BROKEN:
                self._unfitted[index] = [], self._zeroing.cells[index].lying

    def feed(self, t_ms: int, counts: Counts) -> list[int]:
        """Takes a frame, and returns the cells whose state it has changed."""
        zeroing, frames = self._zeroing, self._stillness.frames
        frames.appendleft(counts)
        if self._unfitted:
            self._fit_windows()
        is_quiet = not zeroing.wanted and self._holding.raw.hold(counts)
        if is_quiet and t_ms < zeroing.round_ends_ms:
            self._candidates.clear()
            return []

        frame = zeroing.correct(t_ms, counts)
        if self._first_ms is None:
            self._first_ms = t_ms
            self._learn_from_saved_game(frame)
        changed = []
        if len(frames) > 1 and zeroing.ends_round(t_ms):
            zeroing.measure_noise(frames[1], counts)
            changed = self._end_round(t_ms, counts, frame)
        earlier, self._candidates = self._candidates, {}
        for index in self._holding.strays(frame):
            self._follow(index, t_ms, counts[4 * index : 4 * index + 4], frame, earlier.get(index))
            if self._publish(index) and index not in changed:
                changed.append(index)
        return changed

    def _learn_from_saved_game(self, frame: Sequence[Spots]) -> None:
        fields_mt = list(map(Baseline.fields_mt, self._zeroing.cells, frame))
        strength = strength_shown(fields_mt, self._presumed, self._without_gain)
        if strength and not self.gain:
            self.sign = 1 if strength > 0 else -1
            self._scale([strength * COUNTS_PER_MT] * 4 * len(frame))

    def _publish(self, index: int) -> bool:
        before = self.states[index]
        ignored = index in self._flicker.ignored or index in self._stillness.dead_cells
        self.states[index] = NoFace.BROKEN if ignored else self._settled[index]
        return self.states[index] != before

    def _follow(
        self, index: int, t_ms: int, raw: Counts, frame: Sequence[Spots], earlier: _Candidate | None
    ) -> None:
        spots = frame[index]
        state, settled = self._read(index, raw, spots), self._settled[index]
        if self._has_lone_reading(index, state, t_ms, raw, spots):
            state = NoFace.UNREADABLE
        if state == settled:
            return
        if not isinstance(state, NoFace) and self._is_disturbed(t_ms, frame):
            state = NoFace.UNREADABLE
            if state is settled:
                return
        if not earlier:
            candidate = _Candidate(state, t_ms, t_ms, _Excursion(t_ms, spots))
        else:
            before, earlier.interrupted = earlier.interrupted, None
            same = (each for each in (earlier, before) if each and each.state == state)
            candidate = next(same, None) or _Candidate(
                state, t_ms, earlier.unsettled_since_ms, earlier.excursion, earlier
            )
        candidate.frame_count += 1
        excursion = candidate.excursion
        if not excursion.judged and t_ms - excursion.since_ms >= _LEAVING_MS:
            excursion.judged = True
            if self._is_glitch(index, state, excursion.first, spots):
                self._flicker.note(index, t_ms)
        if state is NoFace.BROKEN:
            candidate.unsettled_since_ms = t_ms
        wavering = t_ms - candidate.unsettled_since_ms >= _WAVERING_MS
        if t_ms - candidate.since_ms >= _lasting_ms(state) and (
            isinstance(state, NoFace) or self._stillness.vouches_for(index, candidate.frame_count)
        ):
            self._settle(index, state, t_ms, raw, spots)
        elif wavering and settled not in (NoFace.UNREADABLE, NoFace.BROKEN):
            self._settle(index, NoFace.UNREADABLE, t_ms, raw, spots)
        else:
            self._candidates[index] = candidate

    def _has_lone_reading(
        self, index: int, state: State, t_ms: int, raw: Counts, spots: Spots
    ) -> bool:
        """Whether this code rests on a spot that has changed, or was off zero, all by itself."""
        loners, settled = self._loners, self._settled[index]
        distrusted = loners.distrusts(index, raw)
        if state is NoFace.UNREADABLE:
            baseline = self._zeroing.cells[index]
            from_zero = zip(minus(spots, baseline.zero), empty_counts(baseline), strict=True)
            off = [spot for spot, (counts, within) in enumerate(from_zero) if abs(counts) >= within]
            if len(off) == 1:
                loners.note(index, off[0], raw, t_ms, sure=False)
        if isinstance(state, NoFace):
            return False
        if not isinstance(settled, NoFace):
            # No hand swaps two tiles without lifting the first.
            changed = [spot for spot in range(4) if state[spot] != settled[spot]]
            if len(changed) == 1:
                loners.note(index, changed[0], raw, t_ms, sure=True)
                return True
        return distrusted

    def _is_disturbed(self, t_ms: int, frame: Sequence[Spots]) -> bool | None:
        if self._checked[0] != t_ms:
            self._checked = t_ms, self._zeroing.is_disturbed(frame)
        return self._checked[1]

    def _is_glitch(self, index: int, state: State, first: Spots, spots: Spots) -> bool:
        """A hand moves all four fields, and takes time. A bad contact makes a reading jump."""
        settled, zeroing = self._settled[index], self._zeroing
        if state is NoFace.BROKEN:
            return True
        if state is not NoFace.UNREADABLE or settled in (NoFace.UNREADABLE, NoFace.BROKEN):
            return False
        baseline = zeroing.cells[index]
        lying_mt = baseline.fields_mt(baseline.lying)
        *others_mt, moved_mt = sorted(map(abs, minus(baseline.fields_mt(spots), lying_mt)))
        alone = others_mt[-1] < max(0.25, 0.06 * moved_mt)
        level = largest(minus(spots, first)) < 25 + 3 * zeroing.noise_counts
        sudden = largest(minus(baseline.fields_mt(first), lying_mt)) > 2
        if settled is NoFace.EMPTY:
            return (level and (alone or sudden)) or (alone and sudden)
        return alone and (level or sudden)

    def _read(self, index: int, raw: Counts, spots: Spots) -> State:
        zeroing, baseline = self._zeroing, self._zeroing.cells[index]
        if min(raw) <= RAIL_COUNTS[0] or max(raw) >= RAIL_COUNTS[1]:
            return NoFace.BROKEN
        if zeroing.is_off_centre and self._settled[index] is not NoFace.EMPTY:
            # With a dead supply every cell looks empty, and no tile must be called missing.
            return NoFace.UNREADABLE
        if index in zeroing.wanted and zeroing.looks_bare(index, spots, slack=1.4):
            return NoFace.EMPTY
        from_zero = zip(minus(spots, baseline.zero), empty_counts(baseline), strict=True)
        if all(abs(counts) < max(within, 4 * zeroing.noise_counts) for counts, within in from_zero):
            return NoFace.EMPTY
        if self._range_check.too_noisy or zeroing.is_off_centre:
            return NoFace.UNREADABLE
        if not self.sign:
            is_settled = self._settled[index] is NoFace.UNREADABLE
            if is_settled and self.glimpses.note(index, baseline.fields_mt(spots)):
                self.troubles.append((Trouble.UNSIGNED, index))
            return NoFace.UNREADABLE
        fields_mt = baseline.fields_mt(spots, self.bias_mt)
        state = decode(fields_mt) if self.bias_mt else decode_any_tile(fields_mt)
        if index in zeroing.unknown:
            return self._read_unzeroed(index, fields_mt, state)
        return NoFace.UNREADABLE if state is NoFace.EMPTY else state

    def _misfit(self, fields_mt: Spots) -> float:
        own_mt = [mt - self.bias_mt for mt in fields_mt]
        code = decode(own_mt)
        return inf if isinstance(code, NoFace) else misfit(own_mt, code)

    def _read_unzeroed(self, index: int, fields_mt: Spots, state: State) -> State:
        for code in self._presumed[index].codes if index in self._presumed else ():
            if resembles(fields_mt, code):
                return code
        if isinstance(state, NoFace):
            return NoFace.UNREADABLE
        far_mt = [abs(mt) for mt, level in zip(fields_mt, state, strict=True) if abs(level) == FAR]
        return state if min(far_mt) >= _SURELY_FAR_MT else NoFace.UNREADABLE

    def _settle(self, index: int, state: State, t_ms: int, raw: Counts, spots: Spots) -> None:
        if state is not NoFace.UNREADABLE:
            self._loners.forget(index)
        self._settled[index] = state
        self._unfitted[index] = raw, spots
        self._unreadable_since_ms.pop(index, None)
        self.glimpses.forget(index)
        if state is NoFace.UNREADABLE:
            self._unreadable_since_ms[index] = t_ms

    def _fit_windows(self) -> None:
        for index, (raw, spots) in self._unfitted.items():
            state = self._settled[index]
            (self._empty.add if state is NoFace.EMPTY else self._empty.discard)(index)
            self._zeroing.note_tile(index, None if isinstance(state, NoFace) else spots)
            self._holding.fit(index, state, raw)
        self._unfitted.clear()
        self._holding.place(self._zeroing.common)

    def _end_round(self, t_ms: int, counts: Counts, frame: Sequence[Spots]) -> list[int]:
        zeroing, (low, high) = self._zeroing, RAIL_COUNTS
        # So many at a rail are a pulled cable, which says nothing of the calibration.
        is_cut_off = sum([not low < count < high for count in counts]) >= len(self.states)
        self._range_check.note_hum(None if is_cut_off else self._is_disturbed(t_ms, frame))
        zeroing.end_round(t_ms, frame, self._empty)
        self._forget_stale_zeros(t_ms, frame)
        self._holding.place(zeroing.common)
        if not is_cut_off:
            cells = zip(zeroing.cells, frame, strict=True)
            fields_mt = [baseline.fields_mt(spots, self.bias_mt) for baseline, spots in cells]
            noise_mt = zeroing.noise_mt
            found = self._range_check.review(
                t_ms, fields_mt, self.states, zeroing.unknown, noise_mt, zeroing.is_off_centre
            )
            self.troubles += [each for each in found if self.sign or each[0] not in _OF_THE_GAIN]
        reviewed = *self._flicker.steady_again(t_ms), *self._stillness.review()
        return [index for index in reviewed if self._publish(index)]

    def _forget_stale_zeros(self, t_ms: int, frame: Sequence[Spots]) -> None:
        zeroing = self._zeroing
        stale = [
            index
            for index, since_ms in self._unreadable_since_ms.items()
            if t_ms - since_ms >= _STALE_ZERO_MS
            and index not in zeroing.unknown
            and zeroing.looks_bare(index, frame[index])
        ]
        # So many are another board's zeros, and then those that seem to fit are wrong as well.
        if len(stale) > len(self.states) / 5:
            stale = [i for i, state in enumerate(self._settled) if isinstance(state, NoFace)]
        for index in stale:
            zeroing.forget(index)


def _lasting_ms(state: State) -> int:
    if state is NoFace.BROKEN:
        return _BREAKING_MS
    return _LEAVING_MS if isinstance(state, NoFace) else _SEATING_MS
