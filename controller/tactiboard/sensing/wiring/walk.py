"""The first pass: the levels of the empty board, and then one piece on each cell in turn."""

from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from itertools import pairwise
from math import inf

from tactiboard.boards.grid.cell_map import Levels
from tactiboard.model.events import Key
from tactiboard.model.messages import Cue, Phrase
from tactiboard.model.notation import Cell
from tactiboard.sensing.wiring.prompts import Asking, GoBack, Prompts, one_by_one
from tactiboard.sensing.wiring.sightings import (
    OWN_SHARE,
    Sighting,
    owners,
    strongest,
    with_own_wire,
)
from tactiboard.sensing.wiring.steady import SteadyLevels

_TAP_MS = 150
_EMPTY_MS = 1500
_STATES_KEPT = 8
_LAID_MS = 700  # A piece that slides over a cell is gone sooner.
_MEANT_MS = 2000
_INSISTED_MS = 10_000
HINT_MS = 10_000
GIVE_UP_MS = 60_000
_FAINTEST_SHARE = 0.25  # Of the swing of a tap.


class _Crowded(Exception):
    """A second piece has come, so the board may not have been empty when it seemed so."""


class Walk:
    """Collects a sighting of each cell."""

    def __init__(self, steady: SteadyLevels, prompts: Prompts, now_ms: Callable[[], int]) -> None:
        self.rest: Levels = ()
        self.sightings: dict[Cell, Sighting] = {}
        self._history: list[tuple[Cell, Sighting]] = []
        self._steady, self._prompts, self._now_ms = steady, prompts, now_ms
        self._faintest = 0.0
        self._skipped: set[Cell] = set()
        self._skipped_by: dict[Cell, set[Cell]] = defaultdict(set)

    def find_rest(self) -> Asking[None]:
        """The board is empty once it has come back to the same levels from two different cells.

        No single reading would do: a board may be silent until something changes, or have pieces
        on it, and either level of a switch may be the closed one.
        """
        steady = self._steady
        yield self._prompts.say("tap", Cue.MENU, Phrase("wiring.tap", piece=self._prompts.piece))
        # A silent board's first word is of a piece that has just been set down.
        states: list[Levels | None] = [None] if steady.sends_changes and not steady.levels else []
        while True:
            try:
                if (yield None) is Key.DONE:
                    yield self._prompts.say("tap", Cue.NO, Phrase("wiring.no-taps"))
            except GoBack:
                yield from self.find_rest()
                return
            last = states[-1] if states else None
            if steady.held_ms >= _TAP_MS and (not last or steady.swings(steady.levels, last)):
                states = [*states[1 - _STATES_KEPT :], steady.levels]
            elif steady.held_ms >= _EMPTY_MS and (swing := self._two_taps(states)):
                self._take_as_rest(steady.settled(), swing)
                return

    def visit(self, wanted: Sequence[Cell]) -> Asking[None]:
        """Forgets these cells, and asks for each until it has been seen or skipped."""
        for cell in wanted:
            self.sightings.pop(cell, None)
        self._skipped -= set(wanted)
        left = list(wanted)
        while left:
            known = set(self.sightings)
            try:
                yield from self._visit(left)
                return
            except _Crowded:
                known |= set(self.sightings)
                self._prompts.note(Phrase("wiring.crowded"))
                yield from self.find_rest()
            settled = self.sightings.keys() | self._skipped
            left = [cell for cell in dict.fromkeys([*known, *left]) if cell not in settled]

    def input_of(self, cell: Cell) -> int | None:
        return self.sightings[cell].index if cell in self.sightings else None

    def taken_for(self, unusable: Collection[Cell]) -> set[Cell]:
        """The cells that a piece on one of those has ever read as. They may share its wire."""
        return {
            other
            for cell, seen in self._history
            for other, own in self.sightings.items()
            if cell in unusable and seen.index == own.index and seen.swing / own.swing >= OWN_SHARE
        }

    def _visit(self, wanted: Sequence[Cell]) -> Asking[None]:
        return one_by_one(len(wanted), lambda n: self._ask(wanted[n], in_full=n == 0))

    def _two_taps(self, states: Sequence[Levels | None]) -> float:
        """The weaker swing of two pieces that have come and gone, or 0."""
        swings = [self._steady.swings(s, self._steady.levels) if s else {} for s in states]
        taps: dict[int, float] = {}
        for before, after in pairwise(swings):
            if after and not before:
                index = strongest(after)[0]
                taps[index] = max(abs(each.get(index, 0)) for each in swings)
        return sorted(taps.values())[-2] if len(taps) > 1 else 0

    def _take_as_rest(self, rest: Levels, swing: float) -> None:
        """A sighting is dropped if it was really of a stray piece that was taken off."""
        self._faintest = _FAINTEST_SHARE * swing
        moved = self._steady.swings(rest, self.rest or rest)
        self.sightings = {
            cell: seen
            for cell, seen in self.sightings.items()
            if all(abs(seen.swings[index]) < OWN_SHARE * abs(seen.swing) for index in moved)
        }
        self.rest = rest

    def _felt(self) -> dict[int, float]:
        swings = self._steady.swings(self._steady.levels, self.rest)
        return {index: swing for index, swing in swings.items() if abs(swing) >= self._faintest}

    def _ask(self, cell: Cell, *, in_full: bool) -> Asking[None]:
        prompts, steady = self._prompts, self._steady
        is_again = bool(self.sightings.pop(cell, None)) or cell in self._skipped
        self._skipped.discard(cell)
        said = Phrase("wiring.set" if in_full else "wiring.next", cell=cell, piece=prompts.piece)
        if is_again:
            said = Phrase("wiring.lift-first", cell=cell)
        corner = [Phrase("wiring.corner", cell=cell)] if cell == Cell(0, 0) else []
        yield prompts.say("walk", Cue.LAY, said, *corner, cell=cell)
        yield from self._await_lift(cell)
        began_ms, done_ms = self._now_ms(), inf
        told: Cell | None = None
        has_hint, way_out = False, self._way_out(cell)
        while True:
            if (yield None) is Key.DONE:
                done_ms = self._now_ms()
            held_ms = min(steady.held_ms, self._now_ms() - began_ms)
            if held_ms < _LAID_MS:
                continue
            is_done = self._now_ms() - done_ms >= _LAID_MS
            seen, owner = self._look(cell)
            if owner and has_hint and owner == way_out:
                if held_ms >= _MEANT_MS:
                    self._skipped_by[cell].add(owner)
                    return self._skip(cell)
            elif seen and (not owner or (told == owner and (is_done or held_ms >= _INSISTED_MS))):
                self.sightings[cell] = seen
                self._history.append((cell, seen))
                return None
            elif owner:
                if told != owner and (is_done or held_ms >= _MEANT_MS):
                    told, done_ms = owner, inf
                    said = Phrase("wiring.taken-for", cell=cell, other=owner)
                    yield prompts.say("other-cell", Cue.NO, said, cell=cell, other=owner)
            elif is_done or (not way_out and held_ms >= GIVE_UP_MS):
                return self._skip(cell)
            elif held_ms >= HINT_MS and not has_hint:
                has_hint = True
                how = Phrase("wiring.skip-by" if way_out else "wiring.skip-wait", other=way_out)
                numbers = (*cell.numbers, *(way_out.numbers if way_out else ()))
                said = Phrase("wiring.unfelt", cell=cell)
                yield prompts.say(
                    "unfelt", Cue.WARNING, said, how, cell=cell, numbers=numbers, other=way_out
                )

    def _await_lift(self, cell: Cell) -> Asking[None]:
        """However long the piece stays on the last cell, that says nothing about the next."""
        before = self._felt()
        lying, began_ms, is_told = strongest(before), self._now_ms(), False
        while True:
            now = self._felt()
            lying = [i for i in lying if OWN_SHARE < now.get(i, 0) / before[i] < 1 / OWN_SHARE]
            if not lying:
                return
            has_come = any(abs(now[i] - before.get(i, 0)) > 2 * self._faintest for i in now)
            if has_come and self._steady.held_ms >= _MEANT_MS:
                raise _Crowded
            is_late = not is_told and self._now_ms() - began_ms >= HINT_MS
            if (yield None) is Key.DONE or is_late:
                is_told, said = True, Phrase("wiring.lift-first", cell=cell)
                yield self._prompts.say("walk", Cue.LAY, said, cell=cell)

    def _look(self, cell: Cell) -> tuple[Sighting | None, Cell | None]:
        """The piece that is felt, and the cell that has its input already."""
        if not (felt := self._felt()):
            return None, None
        index = strongest(felt)[0]
        swings = [now - was for now, was in zip(self._steady.settled(), self.rest, strict=True)]
        seen = Sighting(index, swings)
        sharing = owners(self.sightings | {cell: seen})[index]
        if cell not in sharing:
            return None, None
        return seen, next((other for other in sharing if other != cell), None)

    def _way_out(self, cell: Cell) -> Cell | None:
        """With no button, a cell is skipped by going back to one that works.

        It is another one the second time, in case the two are on one wire.
        """
        working = with_own_wire(self.sightings)
        return next((c for c in reversed(working) if c not in self._skipped_by[cell]), None)

    def _skip(self, cell: Cell) -> None:
        self._skipped.add(cell)
        self._prompts.note(Phrase("wiring.skipped", cell=cell))
