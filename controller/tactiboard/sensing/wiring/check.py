"""The second pass, by columns: every cell must read as the map says, and no other with it."""

from collections.abc import Callable, Collection, Mapping, Set
from typing import NamedTuple

from tactiboard.boards.grid.cell_map import CellMap, Occupancy
from tactiboard.model.events import Key
from tactiboard.model.messages import Cue, Message, Phrase
from tactiboard.model.notation import Cell, cells
from tactiboard.sensing.wiring.prompts import Asking, Prompts, one_by_one
from tactiboard.sensing.wiring.steady import SteadyLevels
from tactiboard.sensing.wiring.walk import GIVE_UP_MS, HINT_MS

_RIGHT_MS = 400
_GHOST_MS = 1500
_WRONG_MS = 3000
_INSISTED_MS = 30_000
MOST_DIODES = 4  # With so many missing, the board was probably built without any.

# The two wires of each cell of a matrix. Cells that have their own input have none.
Lines = Mapping[Cell, tuple[int, int]]


class _Step(NamedTuple):
    cell: Cell | None  # With none, the board is to be cleared.
    pieces: frozenset[Cell]
    words: str
    left: Cell | None = None  # Where the piece comes from.


def _steps(wanted: Collection[Cell], lines: Lines) -> list[_Step]:
    """On a matrix, pieces stay on one row and one column, while another piece goes round.

    Every switch is then at some time the corner of three pieces, which is when its diode matters.
    """
    crossing = {
        corner: [cell for cell, (r, c) in sorted(lines.items()) if (r == row) != (c == column)]
        for corner, (row, column) in sorted(lines.items())
    }
    last = max(crossing, key=lambda corner: len(crossing[corner]), default=None)
    staying = crossing[last] if last else []
    steps = [
        _Step(cell, frozenset(staying[: n + 1]), "add" if n else "check-many")
        for n, cell in enumerate(staying)
    ]
    left = None
    for cell in sorted(set(wanted) - set(staying), key=lambda cell: (cell == last, cell)):
        words = "next" if left else "last-piece" if staying else "check"
        steps.append(_Step(cell, frozenset([*staying, cell]), words, left))
        left = cell
    return [*steps, _Step(None, frozenset(), "clear")]


class Check:
    """Finds the cells that cannot be trusted, and the switches that lack their diode."""

    def __init__(
        self,
        steady: SteadyLevels,
        prompts: Prompts,
        now_ms: Callable[[], int],
        size: int,
        cell_map: CellMap,
        lines: Lines,
        *,
        reads_poles: bool,
    ) -> None:
        self.doubtful: set[Cell] = set()
        self.missing_diodes: set[Cell] = set()
        self._steady, self._prompts, self._now_ms = steady, prompts, now_ms
        self._cells, self._map, self._lines = cells(size), cell_map, lines
        self._reads_poles = reads_poles
        self._occupancy = Occupancy()
        self._may_give_up = True  # Not twice running: the builder may have walked away.

    def visit(self, wanted: Collection[Cell]) -> Asking[None]:
        steps = _steps(wanted, self._lines)
        count = max(len(step.pieces) for step in steps)
        return one_by_one(len(steps), lambda number: self._ask(steps[number], count))

    def _ask(self, step: _Step, piece_count: int) -> Asking[None]:
        cell, steady, began_ms = step.cell, self._steady, self._now_ms()
        if len(self.missing_diodes) >= MOST_DIODES or (self.missing_diodes and not cell):
            return
        said = Phrase(f"wiring.{step.words}", cell=cell, n=piece_count)
        cue = Cue.BONUS if step.words in ("check-many", "add", "last-piece") else Cue.LAY
        name, cue = ("check", cue) if cell else ("clear", Cue.REPAIR)
        yield self._prompts.say(name, cue, said, cell=cell, pieces=step.pieces)
        at_start, told, has_changed, has_left = self._felt(), None, False, False
        while True:
            is_done = (yield None) is Key.DONE
            taken, dark = felt = self._felt()
            held_ms = min(steady.held_ms, self._now_ms() - began_ms)
            has_changed |= felt != at_start
            has_left |= step.left not in taken
            extra, missing = taken - step.pieces, step.pieces - taken - self.doubtful
            if not (extra or missing or dark):
                if held_ms >= _RIGHT_MS:
                    self._may_give_up = True
                    return
                continue
            is_ghost = not missing and has_changed and (has_left or extra != {step.left})
            if is_ghost and (diodes := self._diodes_behind(extra, step.pieces)):
                if held_ms >= _GHOST_MS:
                    self.missing_diodes |= diodes
                    return
                continue
            is_unmoved = not has_changed and (bool(step.left) or not cell)
            is_awaited = is_unmoved or (missing == {cell} and not extra)
            if told != felt:
                if is_done or held_ms >= (HINT_MS if is_awaited else _WRONG_MS):
                    told = felt
                    yield self._complaint(step, extra, missing, dark, is_awaited=is_awaited)
                continue
            if is_awaited:
                gives_up = self._may_give_up and not is_unmoved and held_ms >= GIVE_UP_MS
            else:  # A piece that has been taken away is no reason to doubt its cell.
                gives_up = bool(extra or dark) and held_ms >= _INSISTED_MS
            if is_done or gives_up:
                self._may_give_up = is_done
                self.doubtful |= set() if cell and is_awaited else extra | missing | dark
                self.doubtful |= {cell} if cell else set()
                return

    def _felt(self) -> tuple[set[Cell], set[Cell]]:
        """The cells that are taken, and those of them that are dark."""
        self._occupancy = self._map.occupancy(self._steady.levels, self._occupancy)
        taken, dark = (
            {cell for n, cell in enumerate(self._cells) if bits >> n & 1} - self.doubtful
            for bits in self._occupancy
        )
        return taken, dark if self._reads_poles else set()

    def _diodes_behind(self, ghosts: Set[Cell], pieces: Set[Cell]) -> set[Cell]:
        """With no diode, a closed switch joins its row's closed switches to its column's."""
        closed = {self._lines[cell] for cell in pieces if cell in self._lines}
        found = set()
        for corner in pieces & self._lines.keys():
            row, column = self._lines[corner]
            rows = {r for r, c in closed if c == column}
            columns = {c for r, c in closed if r == row}
            joined = {cell for cell, (r, c) in self._lines.items() if r in rows and c in columns}
            if (expected := joined - pieces - self.doubtful) and expected <= ghosts:
                found.add(corner)
        return found

    def _complaint(
        self, step: _Step, extra: Set[Cell], missing: Set[Cell], dark: Set[Cell], is_awaited: bool
    ) -> Message:
        cell = step.cell
        if cell and (is_awaited or (cell in missing and not extra)):
            name, about = "unfelt", cell
        elif cell in missing:
            name, about = "other-cell", min(extra)
        elif extra:
            name, about = "extra", min(extra)
        else:
            name, about = ("dark", min(dark)) if dark else ("put-back", min(missing))
        said = Phrase(f"wiring.check.{name}", cell=cell, other=about)
        numbers = (cell if cell and name == "other-cell" else about).numbers
        cue = Cue.REPAIR if name in ("extra", "put-back") else Cue.NO
        return self._prompts.say(
            name, cue, said, cell=cell, pieces=step.pieces, numbers=numbers, other=about
        )
