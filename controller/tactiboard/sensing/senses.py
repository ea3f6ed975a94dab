"""Names what lies in each cell, on any kind of board."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence, Set

from tactiboard.boards.kinds import BoardShape
from tactiboard.boards.physical import CENTRE_MAGNET_AT_PAD_MT
from tactiboard.model.events import Frame
from tactiboard.model.notation import Cell, Face, cells
from tactiboard.model.readings import Doubt, NoFace, Settled, Shown, Trouble
from tactiboard.model.tiles.tileset import TileSet
from tactiboard.sensing.calibration import Calibration, Sign
from tactiboard.sensing.hall import HallCells, State
from tactiboard.sensing.learner import Learner
from tactiboard.sensing.presumed import Played
from tactiboard.sensing.reeds import BLINK_MS, STEADY_MS, SteadyReeds
from tactiboard.sensing.sign import guesses, negated

Sensed = Settled | Shown | Doubt


class Senses(ABC):
    """Turns frames into what has changed on the board."""

    _hall: HallCells | None  # The board's Hall cells, or its pad.

    def __init__(self, size: int, tiles: TileSet, calibration: Calibration) -> None:
        self.tiles = tiles  # The games share their codes, so this changes with the game.
        self._cells = cells(size)
        self._is_old_recording = calibration.without_gain is Sign.UNRECORDED

    @abstractmethod
    def feed(self, frame: Frame) -> Sequence[Sensed]: ...

    @abstractmethod
    def ready(self, t_ms: int) -> bool:
        """Whether it has seen enough frames to know what lay on the board at power on."""

    @property
    def zero(self) -> list[int] | None:
        return self._hall.zero if self._hall else None

    @property
    def calibration(self) -> Calibration:
        zero = self.zero
        return Calibration(tuple(zero) if zero else None, self._hall.gain if self._hall else None)

    @property
    def sign(self) -> int:
        """As `Calibration.sign`. While it is 0, no tile is named."""
        return self._hall.sign if self._hall else 1

    def guesses(self, cell: Cell | None) -> dict[Face, float]:
        """What may lie there, or with None on the pad, while the sign is unknown."""
        assert self._hall
        fields_mt = self._hall.glimpses.fields_mt[self._cells.index(cell) if cell else 0]
        return guesses(fields_mt, self.tiles, self._hall.bias_mt)

    def even_gain(self, strength: float) -> tuple[float, ...]:
        assert self._hall
        return (round(strength, 3),) * (4 * len(self._hall.states))

    def learner(self, shape: BoardShape) -> Learner:
        if self._is_old_recording:
            return Learner(shape, needs_done=False)
        return Learner(shape, self.tiles, self.sign)

    def recalibrate(self, calibration: Calibration) -> None:
        if self._hall:
            self._hall.recalibrate(calibration)

    @property
    def pad_broken(self) -> bool:
        return False

    @property
    def pad_unread(self) -> bool:
        """Whether something that is no tile of the set lies on a reader's pad."""
        return False

    @property
    @abstractmethod
    def flickering(self) -> Set[Cell]:
        """Those of the broken cells that are ignored only until they are steady."""

    @abstractmethod
    def _state(self, index: int) -> State: ...

    def snapshot(self) -> list[Settled]:
        return [self._settled(index) for index in range(len(self._cells))]

    def _settled(self, index: int) -> Settled:
        cell, state = self._cells[index], self._state(index)
        if isinstance(state, NoFace):
            return Settled(cell, state)
        if face := self.tiles.face_of.get(state):
            return Settled(cell, face, state)
        return Settled(cell, NoFace.UNREADABLE)

    def _doubts(
        self, hall: HallCells, changed: Sequence[int], places: Sequence[Cell | None]
    ) -> list[Doubt]:
        doubts = [Doubt(trouble, None if i is None else places[i]) for trouble, i in hall.troubles]
        hall.troubles.clear()
        upside_down = (i for i in changed if self._is_upside_down(hall.states[i]))
        return doubts + [Doubt(Trouble.UPSIDE_DOWN, places[index]) for index in upside_down]

    def _is_upside_down(self, state: State) -> bool:
        if isinstance(state, NoFace) or state in self.tiles.face_of:
            return False
        return negated(state) in self.tiles.face_of


class HallSenses(Senses):
    """Four Hall sensors under each cell read its tile."""

    _hall: HallCells

    def __init__(
        self,
        shape: BoardShape,
        tiles: TileSet,
        calibration: Calibration,
        played: Mapping[Cell, Face],
    ) -> None:
        super().__init__(shape.size, tiles, calibration)
        presumed = {}
        for cell, face in played.items():
            codes = [code for code, each in tiles.face_of.items() if each == face]
            has_twin = any(negated(code) in tiles.face_of for code in codes)
            presumed[self._cells.index(cell)] = Played(codes, has_twin)
        self._hall = HallCells(shape.size**2, calibration, presumed=presumed)

    def feed(self, frame: Frame) -> Sequence[Sensed]:
        changed = self._hall.feed(frame.t_ms, frame.hall)
        if not (changed or self._hall.troubles):
            return ()
        return [*map(self._settled, changed), *self._doubts(self._hall, changed, self._cells)]

    def ready(self, t_ms: int) -> bool:
        return self._hall.ready(t_ms)

    @property
    def flickering(self) -> Set[Cell]:
        return {self._cells[index] for index in self._hall.flickering}

    def _state(self, index: int) -> State:
        return self._hall.states[index]


class ReedSenses(Senses):
    """A reed says that a tile has landed. It is the one that was last shown on the pad."""

    def __init__(self, shape: BoardShape, tiles: TileSet, calibration: Calibration) -> None:
        super().__init__(shape.size, tiles, calibration)
        self._reeds = SteadyReeds()
        self._hall = HallCells(1, calibration, CENTRE_MAGNET_AT_PAD_MT) if shape.pad else None
        self._landed: dict[int, State] = {}
        self._before: dict[int, tuple[int, State]] = {}  # When each cell changed, and from what.
        self._carried: Shown | None = None
        self._taken: dict[int, Shown] = {}  # By the latest landing, if that took the carried tile.
        self._first_ms: int | None = None

    def feed(self, frame: Frame) -> Sequence[Sensed]:
        t_ms, pad = frame.t_ms, self._hall
        if self._first_ms is None:
            self._first_ms = t_ms
        events: list[Sensed] = []
        if pad and ((changed := pad.feed(t_ms, frame.hall)) or pad.troubles):
            if changed and (shown := self._on_pad()):
                self._carried, self._taken = shown, {}
                events.append(shown)
            events += self._doubts(pad, changed, [None])
        for index in self._reeds.feed(t_ms, frame.reeds, awaiting_tile=bool(self._carried)):
            if (index in self._reeds.closed) != (index in self._landed):
                self._land_or_lift(index, t_ms)
            events.append(self._settled(index))
        return events

    def ready(self, t_ms: int) -> bool:
        if self._hall:
            return self._hall.ready(t_ms)
        return self._first_ms is not None and t_ms - self._first_ms >= 2 * STEADY_MS

    def recalibrate(self, calibration: Calibration) -> None:
        super().recalibrate(calibration)
        self._carried = None

    @property
    def pad_broken(self) -> bool:
        return self._hall is not None and self._hall.states[0] is NoFace.BROKEN

    @property
    def flickering(self) -> Set[Cell]:
        return {self._cells[index] for index in self._reeds.ignored}

    def _land_or_lift(self, index: int, t_ms: int) -> None:
        """A change that is undone in a blink was no hand's, and leaves things as they were."""
        changed_ms, earlier = self._before.get(index, (-BLINK_MS, NoFace.EMPTY))
        blinked = t_ms - changed_ms < BLINK_MS
        self._before[index] = t_ms, self._landed.get(index, NoFace.EMPTY)
        if index in self._landed:
            del self._landed[index]
            taken = self._taken.pop(index, None)
            if blinked and taken:
                self._carried = taken
        elif blinked and earlier is not NoFace.EMPTY:
            self._landed[index] = earlier
        elif self._carried and not self._on_pad():
            self._landed[index], self._taken = self._carried.code, {index: self._carried}
            self._carried = None
        else:
            self._landed[index] = NoFace.UNNAMED

    def _state(self, index: int) -> State:
        if index in self._reeds.ignored:
            return NoFace.BROKEN
        return self._landed.get(index, NoFace.EMPTY)

    def _on_pad(self) -> Shown | None:
        state = self._hall.states[0] if self._hall else NoFace.EMPTY
        if isinstance(state, NoFace) or state not in self.tiles.face_of:
            return None
        return Shown(self.tiles.face_of[state], state)


class PadSenses(Senses):
    """A pad alone. It reads tiles, and knows nothing of the cells."""

    _hall: HallCells

    def __init__(self, shape: BoardShape, tiles: TileSet, calibration: Calibration) -> None:
        super().__init__(shape.size, tiles, calibration)
        self._hall = HallCells(1, calibration)
        self._shown: State = NoFace.EMPTY

    def feed(self, frame: Frame) -> Sequence[Sensed]:
        """A tile that is only rocked on the pad is not shown again."""
        changed, state = self._hall.feed(frame.t_ms, frame.hall), self._hall.states[0]
        if not (changed or self._hall.troubles):
            return ()
        events: list[Sensed] = []
        if state is NoFace.EMPTY:
            self._shown = state
        elif not isinstance(state, NoFace) and state != self._shown and not self.pad_unread:
            self._shown = state
            events.append(Shown(self.tiles.face_of[state], state))
        return [*events, *self._doubts(self._hall, changed, [None])]

    def ready(self, t_ms: int) -> bool:
        return self._hall.ready(t_ms)

    @property
    def pad_broken(self) -> bool:
        return self._hall.states[0] is NoFace.BROKEN

    @property
    def pad_unread(self) -> bool:
        state = self._hall.states[0]
        return state is not NoFace.EMPTY and state not in self.tiles.face_of

    @property
    def flickering(self) -> Set[Cell]:
        return frozenset()

    def _state(self, index: int) -> State:
        return NoFace.EMPTY
