"""The boards that are timed, each on a faked Pi in real time."""

from pathlib import Path
from typing import NamedTuple, Protocol

from benchmarks import ROOT
from kernel.diagrams import reed_wiring
from kernel.hands import Hands
from kernel.netlists import hall_wiring
from kernel.other_boards import CELLS, Expanders, HighMatrix, OtherBoard
from kernel.pi import Pi
from kernel.wiring import Wiring, centre_mm
from support.calibration import calibrated_earlier
from tactiboard.boards.grid.cell_map import CellMap, Sensor
from tactiboard.boards.kinds import BoardShape, board_kind
from tactiboard.storage.settings import load_settings
from tactiboard.storage.wiring import store_wiring, wiring_path

_CONTROLS = Wiring(
    motors={1: 12, 2: 16}, buttons={"done 1": 17, "done 2": 4, "ask 1": 19, "ask 2": 26}
)
_CONTROL_PINS = "[pins]\nmotors = [12, 16]\ndone = [17, 4]\nask = [19, 26]\nbuzzer = 21\n"


class Surface(Protocol):
    """What lies on a board. A change takes effect at once."""

    def hold(self, cell: str, face: str, height_mm: float) -> None: ...

    def clear(self, cell: str) -> None: ...


class _Magnets(Hands):
    def hold(self, cell: str, face: str, height_mm: float) -> None:
        base = (*(self._random.uniform(-0.4, 0.4, 2) + centre_mm(cell)), height_mm)
        self._fields_mt[cell] = self._field_mt(self._magnets(face), base)
        self._show()

    def clear(self, cell: str) -> None:
        del self._fields_mt[cell]
        self._show()


class _Switches(NamedTuple):
    board: OtherBoard

    def hold(self, cell: str, face: str, height_mm: float) -> None:
        self.board.show(CELLS.index(cell), not height_mm)

    def clear(self, cell: str) -> None:
        self.board.show(CELLS.index(cell), 0)


# For the two example settings of presence boards: the board, and each cell's sensor as learned.
PRESENCE_BOARDS = {
    "gpio-matrix": (HighMatrix, lambda cell: Sensor(cell % 8 * 8 + cell // 8, 0, 0.5)),
    "mcp23017": (Expanders, lambda cell: Sensor(cell ^ 7 if cell // 8 % 2 else cell, 1, -0.5)),
}


def build(
    library: Path, folder: Path, home: Path, name: str, size: int, game: str
) -> tuple[Pi, Surface]:
    """`name` is "hall", "reed" or a presence board. The home gets its settings and calibration."""
    if name in PRESENCE_BOARDS:
        make, sensor_of = PRESENCE_BOARDS[name]
        board = make(library, folder, virtual_time=False, controls=_CONTROLS)
        example = (ROOT / "docs" / "boards" / f"{name}.toml").read_text()
        (home / "settings.toml").write_text(example + _CONTROL_PINS)
        learned = CellMap(tuple(map(sensor_of, range(size**2))))
        store_wiring(wiring_path(home), load_settings(home), learned)
        return board.pi, _Switches(board)
    pi = Pi(
        library, folder, reed_wiring() if name == "reed" else hall_wiring(size), virtual_time=False
    )
    pi.machine.spi_speed = 1
    settings = f'[board]\nconnection = "gpio"\nkind = "{name}"\nsize = {size}\nbackend = "lgpio"\n'
    (home / "settings.toml").write_text(settings)
    calibrated_earlier(home, BoardShape(board_kind(name), size))
    return pi, _Magnets(pi, game=game)
