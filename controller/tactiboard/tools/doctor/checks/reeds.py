"""Leads three tiles over a reed board, which tries every reed and every diode.

On a presence or polarity board, any sensor stands for a reed.
"""

from collections.abc import Sequence
from contextlib import suppress
from itertools import permutations

from tactiboard.boards.grid.mapped import is_mapped
from tactiboard.model.errors import Failure
from tactiboard.model.notation import Cell
from tactiboard.sensing.reeds import Reeds
from tactiboard.tools.doctor.bench import ANY_MAGNET, MOST_SILENCES, Bench, Lay
from tactiboard.tools.doctor.checks import matrix
from tactiboard.tools.doctor.checks.checkup import Checkup
from tactiboard.tools.doctor.findings import finding
from tactiboard.tools.doctor.wording import listed, phrase, worded

_TILES = 3
_RIGHT_FOR_MS = 150
# Time for a builder to notice a slip and put it right.
_WRONG_FOR_MS = 3000


def check_reeds(bench: Bench, checkup: Checkup) -> None:
    """One piece is enough where no diode can be tried."""
    if not _is_matrix_of_rows(bench):
        if bench.circuit.line_length != 1:
            bench.transcript.say("note.other-lines")
        walk_switches(bench, checkup)
        return
    way = matrix.tour(bench.area, bench.circuit.shape.size)
    layings, is_sound = _lead(bench, checkup, way, _TILES)
    if is_sound:
        bench.transcript.say(worded("ok.reeds", bench.circuit.variant), reeds=len(set(way)))
    elif len(layings) == len(way) and (untested := set(way) - matrix.tested_diodes(layings)):
        bench.transcript.say("note.diodes", cells=listed(sorted(map(str, untested))))


def walk_switches(bench: Bench, checkup: Checkup) -> None:
    way = [cell for cell in bench.circuit.cells if cell in bench.area]
    if _lead(bench, checkup, way, 1)[1]:
        bench.transcript.say("ok.switches", cells=len(way))


def _is_matrix_of_rows(bench: Bench) -> bool:
    """Whether each row of cells shares a wire, and each column. Unknown wiring is taken to."""
    board, length = bench.board, bench.circuit.line_length
    if bench.circuit.shape.kind.reads_poles or length == 1:
        return False
    if not (length and is_mapped(board) and board.cell_map):
        return True
    sensors = zip(bench.circuit.cells, board.cell_map.sensors, strict=True)
    wired = [(*cell, *divmod(sensor.index, length)) for cell, sensor in sensors if sensor]
    columns, rows, *lines = zip(*wired, strict=True)

    def go_together(one: Sequence[int], other: Sequence[int]) -> bool:
        return len(set(one)) == len(set(other)) == len(set(zip(one, other, strict=True)))

    return any(go_together(columns, a) and go_together(rows, b) for a, b in permutations(lines))


def _lead(
    bench: Bench, checkup: Checkup, way: Sequence[Cell], tiles: int
) -> tuple[list[matrix.Laying], bool]:
    """Reports what is wrong. Returns what each laying did, and whether all was well."""
    circuit, transcript = bench.circuit, bench.transcript
    code = bench.tiles.tiles[0].code if circuit.shape.has_reeds else ANY_MAGNET
    if checkup.closed.intersection(way):
        raise Failure(phrase(worded("error.reeds-closed", circuit.variant)))
    alone = "switches.start.white" if circuit.shape.kind.reads_poles else "switches.start"
    transcript.say(alone if tiles == 1 else worded("reeds.start", circuit.variant))
    reeds, layings, dark = Reeds(), list[matrix.Laying](), list[str]()
    with suppress(KeyboardInterrupt):
        for cell in way:
            if len(layings) < tiles:
                leaving = frozenset[Cell]()
                bench.ask(Lay(cell, code), worded("reeds.lay", circuit.variant), cell=cell)
            else:
                start, leaving, _ = layings[-tiles]
                move = worded("reeds.move", circuit.variant)
                bench.ask(Lay(cell, code, (start,)), move, start=start, cell=cell)
            others = layings[1 - tiles :] if tiles > 1 else []
            staying = checkup.closed.union(*(each.closed for each in others))
            closed, is_dark = _await_reed(bench, reeds, cell, leaving, staying)
            if not closed:
                transcript.say(worded("reeds.nothing", circuit.variant))
            dark += [str(cell)] * is_dark
            layings.append(matrix.laying(cell, closed, others))
            latest = layings[-MOST_SILENCES:]
            if len(latest) == MOST_SILENCES and not any(each.closed for each in latest):
                del layings[-MOST_SILENCES:]
                break

    findings = list(matrix.diagnose_tour(circuit, layings))
    if dark:
        findings.append(finding("reversed.cells", " ".join(dark), cells=listed(dark)))
    if left := way[len(layings) :]:
        moves = phrase("moves-from", count=len(left), first=left[0])
        findings.append(finding("unfinished", moves, left=moves))
    transcript.add(*findings)
    return layings, not findings


def _await_reed(
    bench: Bench, reeds: Reeds, cell: Cell, leaving: frozenset[Cell], staying: frozenset[Cell]
) -> tuple[frozenset[Cell], bool]:
    """The reeds that close once the tile has left its old cell, and whether that reads as dark.

    A ghost goes with the tile.
    """
    lifted, since_ms, new = not leaving, 0, frozenset[Cell]()
    for frame, _ in bench.scans(bench.patience_ms):
        reeds.feed(frame.t_ms, frame.reeds)
        closed = matrix.closed_cells(bench.circuit, reeds.closed)
        lifted = lifted or not leaving <= closed
        if lifted and closed - staying != new:
            new, since_ms = closed - staying, frame.t_ms
        if new and frame.t_ms - since_ms >= (_RIGHT_FOR_MS if cell in new else _WRONG_FOR_MS):
            return new, cell in matrix.closed_cells(bench.circuit, frame.dark)
    return frozenset(), False
