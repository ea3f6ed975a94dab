"""A presence or polarity board: its stored wiring, and what its driver reads."""

from contextlib import suppress
from itertools import pairwise

from tactiboard.boards.grid.cell_map import CellMap, Levels
from tactiboard.boards.grid.mapped import MappedBoard
from tactiboard.model.errors import BadInput
from tactiboard.sensing.wiring.steady import SteadyLevels
from tactiboard.storage.wiring import OtherBoard
from tactiboard.tools.doctor.bench import Bench
from tactiboard.tools.doctor.findings import finding
from tactiboard.tools.doctor.wording import listed, translated

_LISTENING_MS = 2000
# Of the way from empty to the threshold. Any further, and a lifted piece may seem to stay.
_DRIFTED_SHARE = 0.6


def load_wiring(bench: Bench, board: MappedBoard) -> None:
    """Gives the board the map that a table would use."""
    transcript = bench.transcript
    try:
        stored = bench.stored_wiring()
    except BadInput as error:
        transcript.add(finding("wiring.unusable", "wiring", cause=translated(error)))
        board.cell_map = board.cell_map if isinstance(error, OtherBoard) else None
        return
    board.cell_map = stored or board.cell_map
    if not stored:
        transcript.say("ok.wiring.in-order" if board.cell_map else "note.wiring.unknown")
        return
    sensors = zip(bench.circuit.cells, stored.sensors, strict=True)
    dead = [str(cell) for cell, sensor in sensors if not sensor and cell in bench.area]
    transcript.say("ok.wiring", cells=sum(map(bool, stored.sensors)), all=len(stored.sensors))
    if dead:
        transcript.add(finding("dead.learned", " ".join(dead), cells=listed(dead)))


def check_driver(bench: Bench, board: MappedBoard) -> bool:
    """Whether the board was heard. It may send only changes, and a slow scan is no fault."""
    cell_map, board.cell_map = board.cell_map, None
    began_ms = bench.clock.now_ms()
    readings = board.feed.take()[-1:]
    for _ in bench.scans(_LISTENING_MS, taking=readings.extend):
        pass
    board.use(cell_map, readings[-1] if readings else None)
    if not readings:
        bench.transcript.say("note.driver.silent")
        return False
    hz = 1000 * (len(readings) - 1) / (bench.clock.now_ms() - began_ms)
    key = "ok.driver.changes" if board.feed.sends_changes else "ok.driver"
    bench.transcript.say(key, inputs=len(readings[0]), hz=hz)
    if cell_map and cell_map.inputs > len(readings[0]):
        board.cell_map = None
        bench.transcript.add(finding("wiring.inputs", "wiring"))
    elif cell_map:
        _check_drift(bench, cell_map, readings)
    return True


def _check_drift(bench: Bench, cell_map: CellMap, readings: list[Levels]) -> None:
    """A cell that passes its threshold is left to the check of closed switches."""
    drifted = []
    for cell, sensor in zip(bench.circuit.cells, cell_map.sensors, strict=True):
        if sensor and cell in bench.area:
            swings = [abs(sensor.swing(levels)) for levels in readings]
            if _DRIFTED_SHARE < max(map(min, pairwise(swings)), default=0) < 1:
                drifted.append(str(cell))
    if drifted:
        bench.transcript.add(finding("drifted", " ".join(drifted), cells=listed(drifted)))


def show_inputs(bench: Bench, board: MappedBoard) -> None:
    """`live`, for a board whose cells are not known yet."""
    steady, readings = SteadyLevels(sends_changes=board.feed.sends_changes), list[Levels]()
    bench.transcript.say("live.start.inputs", seconds=bench.patience_ms / 1000)
    told: list[float] = []
    said_ms = bench.clock.now_ms()
    with suppress(KeyboardInterrupt):
        for frame, _ in bench.scans(float("inf"), taking=readings.extend):
            if steady.feed(frame.t_ms, readings) and steady.held_ms:
                told = told or list(steady.levels)
                for index in steady.swings(steady.levels, told):
                    told[index], said_ms = steady.levels[index], bench.clock.now_ms()
                    bench.transcript.say("live.input", number=index, level=told[index])
            readings.clear()
            if bench.clock.now_ms() - said_ms > bench.patience_ms:
                return
