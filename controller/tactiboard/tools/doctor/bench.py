"""What every check works with: the board, the clock, and a builder who can be asked to help."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, NamedTuple

from tactiboard.boards.board import Board, Scan
from tactiboard.boards.clock import Clock
from tactiboard.boards.grid.cell_map import CellMap, Levels
from tactiboard.boards.grid.mapped import is_mapped
from tactiboard.model.errors import Failure
from tactiboard.model.events import NOT_HEARD, Button, Press
from tactiboard.model.notation import Cell
from tactiboard.model.tiles.codes import Code
from tactiboard.model.tiles.tileset import TileSet
from tactiboard.sensing.buttons import Buttons
from tactiboard.tools.doctor.circuit import Circuit
from tactiboard.tools.doctor.findings import Transcript
from tactiboard.tools.doctor.wording import phrase, translated

# After this many silent cells in a row the builder has left: a broken wire silences fewer.
MOST_SILENCES = 5
ANY_MAGNET: Code = (2, 0, 0, 0)  # For a board that only feels whether a piece is there.
_SILENT_BOARD_MS = 2000
_SCAN_WAIT_MS = 100


class Lay(NamedTuple):
    """Asks for a tile to be laid. Here and in `ShowTiles`, the cell None is the pad."""

    cell: Cell | None
    code: Code
    taking: tuple[Cell | None, ...] = ()  # Where to lift it from. Empty for a fresh tile.
    number: int | None = None  # Which of several equal tiles, if that matters.


class ShowTiles(NamedTuple):
    """Asks for tiles on a cell one after another: the whole set, or only a few."""

    cell: Cell | None
    whole_set: bool


# What a prompt asks for, in a form that a simulated builder can follow.
Request = Lay | ShowTiles | Button | Literal["still", "feel", "listen"]


@dataclass
class Bench:
    """The board under test, and what the command line says about checking it."""

    board: Board
    clock: Clock
    circuit: Circuit
    transcript: Transcript
    tiles: TileSet
    calibration: Path
    overhear: Callable[[Request], None] = lambda request: None  # For a simulated builder.
    area: frozenset[Cell] = frozenset()  # The cells to check.
    patience_ms: float = 30_000
    seat_count: int | None = None  # The seats' boxes to check, if not all.
    tile_numbers: tuple[int, ...] = ()  # The open tiles to check, if not all.
    stored_wiring: Callable[[], CellMap | None] = lambda: None  # It may raise BadInput.

    @property
    def places(self) -> list[int]:
        """The places to check. A pad is always among them."""
        numbered = enumerate(self.circuit.place_cells)
        return [place for place, cell in numbered if cell is None or cell in self.area]

    def ask(self, request: Request, key: str, /, **values: object) -> None:
        self.transcript.say(key, **values)
        self.overhear(request)

    def scans(
        self, duration_ms: float, taking: Callable[[list[Levels]], object] = lambda levels: None
    ) -> Iterator[Scan]:
        """`taking` is given the raw levels of a board that has no map."""
        heard_ms = self.clock.now_ms()
        end_ms = heard_ms + duration_ms
        board, waiting = self.board, False
        while waiting or self.clock.now_ms() < end_ms:
            scan = board.scan(_SCAN_WAIT_MS)
            if is_mapped(board) and not board.cell_map:
                taking(board.feed.take())
            if scan and scan.frame.reeds == NOT_HEARD:
                scan = scan._replace(frame=scan.frame._replace(reeds=0))
            # Time must not run out on a silent board: a part would be blamed for a pulled cable.
            waiting = scan is None
            if scan:
                yield scan
                heard_ms = self.clock.now_ms()
            elif self.clock.now_ms() - heard_ms > _SILENT_BOARD_MS:
                if trouble := is_mapped(board) and getattr(board.feed, "trouble", None):
                    raise Failure(translated(trouble))
                raise Failure(phrase("error.silent"))


def presses_in(scan: Scan, buttons: Buttons) -> list[Button]:
    """The buttons whose press ends with this scan, as a table would judge it."""
    events = buttons.feed(scan.frame.t_ms, scan.held)
    return [Button(*event) for event in events if isinstance(event, Press)]
