"""The senses of a board with one sensor under each cell, and of a board with none."""

from collections.abc import Iterable, Sequence, Set

from tactiboard.boards.kinds import BoardShape
from tactiboard.model.events import NOT_HEARD, Frame
from tactiboard.model.notation import Cell
from tactiboard.model.readings import NoFace, Settled
from tactiboard.model.tiles.tileset import TileSet
from tactiboard.sensing.calibration import Calibration
from tactiboard.sensing.hall import State
from tactiboard.sensing.landings import Landings
from tactiboard.sensing.reeds import STEADY_MS, Reeds, SteadyReeds
from tactiboard.sensing.senses import Sensed, Senses

_FIRST_READING_MS = 700  # The table waits so long for a slow board, and then starts without it.


class NoSenses(Senses):
    """Knows nothing of the cells."""

    _hall = None

    def feed(self, frame: Frame) -> Sequence[Sensed]:
        return ()

    def ready(self, t_ms: int) -> bool:
        return True

    @property
    def flickering(self) -> Set[Cell]:
        return frozenset()

    def _state(self, index: int) -> State:
        return NoFace.EMPTY


class SwitchSenses(Senses):
    """Says which cells are taken, and on a polarity board by which shade."""

    _hall = None

    def __init__(self, shape: BoardShape, tiles: TileSet, calibration: Calibration) -> None:
        super().__init__(shape.size, tiles, calibration)
        self._reads_poles = shape.kind.reads_poles
        self._switches = SteadyReeds()
        self._landings = Landings(shape.size)
        self._dark = Reeds()
        self._dead = 0
        self._states = [NoFace.EMPTY] * len(self._cells)
        self._ready_ms: int | None = None
        self._heard_ms: int | None = None
        self._is_unknown = False  # The board has not been heard for long enough to be believed.

    def feed(self, frame: Frame) -> Sequence[Sensed]:
        t_ms, every = frame.t_ms, range(len(self._cells))
        if frame.reeds == NOT_HEARD:
            if self._ready_ms is not None:
                return ()
            self._ready_ms, self._is_unknown = t_ms + _FIRST_READING_MS, True
            return self._report(every)
        if self._heard_ms is None:
            self._heard_ms = t_ms
            self._ready_ms = t_ms + 2 * STEADY_MS
        changed = self._switches.feed(t_ms, frame.reeds, awaiting_tile=False)
        if self._reads_poles:
            # An open switch has no pole, so the last one stands until it closes again.
            changed += self._dark.feed(t_ms, frame.dark | self._dark.closed & ~frame.reeds)
        else:
            changed += self._landings.feed(t_ms, frame.reeds, self._switches.closed)
        if frame.dead != self._dead or (self._is_unknown and self.ready(t_ms)):
            self._dead = frame.dead
            self._is_unknown &= not self.ready(t_ms)
            return self._report(every)
        return self._report(changed) if changed else ()

    def ready(self, t_ms: int) -> bool:
        return self._ready_ms is not None and t_ms >= self._ready_ms

    @property
    def flickering(self) -> Set[Cell]:
        return {self._cells[index] for index in self._switches.ignored}

    def _state(self, index: int) -> State:
        return self._states[index]

    def _report(self, indexes: Iterable[int]) -> list[Settled]:
        news = {i: now for i in indexes if (now := self._now(i)) is not self._states[i]}
        for index, state in news.items():
            self._states[index] = state
        return [self._settled(index) for index in news]

    def _now(self, index: int) -> NoFace:
        if self._dead >> index & 1 or index in self._switches.ignored:
            return NoFace.BROKEN
        if self._is_unknown:
            return NoFace.NOT_HEARD
        if index not in self._switches.closed and index not in self._landings.cells:
            return NoFace.EMPTY
        if not self._reads_poles:
            return NoFace.UNNAMED
        return NoFace.DARK if self._dark.closed >> index & 1 else NoFace.LIGHT
