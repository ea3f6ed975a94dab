"""A board whose wiring can be learned, and a Pico's presence board as one of those."""

from typing import Protocol, TypeGuard

from tactiboard.boards.board import Board, Scan
from tactiboard.boards.clock import Clock
from tactiboard.boards.grid.cell_map import CellMap, Levels, Occupancy
from tactiboard.model.events import NOT_HEARD
from tactiboard.model.notation import Seat

_LOST_AFTER_MS = 500


class Feed(Protocol):
    """A board's raw levels."""

    @property
    def is_lost(self) -> bool: ...

    @property
    def sends_changes(self) -> bool: ...

    def take(self) -> list[Levels]: ...


class MappedBoard(Board, Protocol):
    """While it has no map, its frames say NOT_HEARD, and its feed is for others to take."""

    cell_map: CellMap | None

    @property
    def feed(self) -> Feed: ...

    def use(self, cell_map: CellMap | None, latest: Levels | None) -> None: ...


def is_mapped(board: Board) -> TypeGuard[MappedBoard]:
    return getattr(board, "feed", None) is not None


class Remapped:
    """Puts a map over a board whose firmware orders the cells, perhaps not as they lie."""

    sends_changes = False

    def __init__(self, board: Board, clock: Clock) -> None:
        self.shape, self.motors, self.has_buzzer = board.shape, board.motors, board.has_buzzer
        self.feed = self
        self._in_order = CellMap.in_order(board.shape.size)
        self.cell_map: CellMap | None = self._in_order
        self._board, self._clock = board, clock
        self._heard_ms = clock.now_ms()
        self._readings: list[Levels] = []

    @property
    def description(self) -> str:
        return self._board.description

    @property
    def is_lost(self) -> bool:
        return self._clock.now_ms() - self._heard_ms > _LOST_AFTER_MS

    def scan(self, wait_ms: float) -> Scan | None:
        if not (scan := self._board.scan(wait_ms)):
            return None
        self._heard_ms, frame = self._clock.now_ms(), scan.frame
        if self.cell_map is self._in_order:
            return scan
        cells = range(self.shape.size**2)
        levels = [(frame.reeds >> n & 1) * (-1 if frame.dark >> n & 1 else 1) for n in cells]
        if self.cell_map and len(levels) >= self.cell_map.inputs:
            taken, dark = self.cell_map.occupancy(levels, Occupancy())
            frame = frame._replace(reeds=taken, dark=dark, dead=self.cell_map.dead)
        else:
            self.cell_map, self._readings = None, [levels]
            frame = frame._replace(reeds=NOT_HEARD, dark=0)
        return scan._replace(frame=frame)

    def take(self) -> list[Levels]:
        readings, self._readings = self._readings, []
        return readings

    def use(self, cell_map: CellMap | None, latest: Levels | None) -> None:
        self.cell_map = cell_map

    def rest(self, gap_ms: int) -> None:
        self._board.rest(gap_ms)

    def set_motor(self, seat: Seat, on: bool) -> None:
        self._board.set_motor(seat, on)

    def set_tone(self, hz: int | None) -> None:
        self._board.set_tone(hz)

    def close(self) -> None:
        self._board.close()
