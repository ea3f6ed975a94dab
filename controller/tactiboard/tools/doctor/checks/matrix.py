"""What is wrong with a matrix of reeds.

Three tiles on the corners of a rectangle make the fourth corner look closed if current can run
backwards through the corner between the other two. So each such bend tests one diode.
"""

from collections.abc import Collection, Iterator, Sequence
from itertools import pairwise
from math import dist
from typing import NamedTuple

from tactiboard.model.notation import COLUMNS, Cell
from tactiboard.tools.doctor.circuit import Circuit
from tactiboard.tools.doctor.findings import Finding, finding
from tactiboard.tools.doctor.wording import listed, phrase


class Laying(NamedTuple):
    """A tile laid on a cell, and what the matrix made of it."""

    cell: Cell
    closed: frozenset[Cell]  # The reeds that it seemed to close, apart from a ghost.
    ghost: Cell | None = None  # The fourth corner, if that closed too.


class _Wire(NamedTuple):
    """A row or a column of the matrix."""

    axis: int  # 0 for a column and 1 for a row, as in a Cell.
    number: int

    def __str__(self) -> str:
        return phrase(
            "row" if self.axis else "column", row=self.number + 1, column=COLUMNS[self.number]
        )

    def pin(self, circuit: Circuit) -> str:
        return circuit.matrix_pin(self.axis, self.number)

    def among(self, cells: Collection[Cell]) -> set[Cell]:
        return {cell for cell in cells if cell[self.axis] == self.number}


def closed_cells(circuit: Circuit, reeds: int) -> frozenset[Cell]:
    return frozenset(cell for bit, cell in enumerate(circuit.cells) if reeds >> bit & 1)


def tour(area: Collection[Cell], size: int) -> list[Cell]:
    """Goes along a row and a column by turns, so that every cell of the area's plates is a bend."""
    columns, rows = (
        range(min(numbers) // 2 * 2, max(numbers) // 2 * 2 + 2)
        for numbers in zip(*area, strict=True)
    )
    if size in (columns[-1], rows[-1]):  # The last plate of an odd board is only half there.
        columns, rows = (range(min(r[0], size - 2), min(r[-1] + 1, size)) for r in (columns, rows))
        return _rooks_tour([Cell(column, row) for row in rows for column in columns])
    way = []
    for row in rows[::2]:
        way.append(Cell(columns[0], row))
        for column in columns[1:]:
            way += [Cell(column, row), Cell(column, row + 1)][:: 1 if column % 2 else -1]
        way.append(Cell(columns[0], row + 1))
    return way + way[:2]


def _rooks_tour(area: Sequence[Cell]) -> list[Cell]:
    """Goes to the nearest cell that has not been a bend, and else to one that leads to such."""
    way = [area[0]]
    while left := set(area) - set(way[1:-1]):
        here, axis = way[-1], len(way) % 2
        _, _, _, following = min(
            (
                cell not in left,
                all(other[1 - axis] != cell[1 - axis] for other in left - {here, cell}),
                dist(cell, here),
                cell,
            )
            for cell in area
            if cell != here and cell[axis] == here[axis]
        )
        way.append(following)
    return way


def laying(cell: Cell, newly_closed: frozenset[Cell], earlier: Sequence[Laying]) -> Laying:
    """Tells the tile from a ghost, which completes a rectangle with it and the last two tiles."""
    if len(newly_closed) == 2 and [len(each.closed) for each in earlier[-2:]] == [1, 1]:
        (end,), (bend,) = (each.closed for each in earlier[-2:])
        for own in newly_closed:
            ghost = Cell(end.column + own.column - bend.column, end.row + own.row - bend.row)
            if ghost != own and ghost in newly_closed:
                return Laying(cell, frozenset([own]), ghost)
    return Laying(cell, newly_closed)


def diagnose_closed(circuit: Circuit, closed: frozenset[Cell]) -> Iterator[Finding]:
    """For the reeds that are closed on what should be an empty board."""
    for wire in _wires(circuit):
        if not wire.axis and len(wire.among(closed)) == circuit.shape.size:
            closed -= wire.among(closed)
            yield finding(
                "closed.column", str(wire), circuit.variant, wire=wire, pin=wire.pin(circuit)
            )
    if names := sorted(map(str, closed)):
        yield finding("closed.reeds", " ".join(names), circuit.variant, cells=listed(names))


def diagnose_tour(circuit: Circuit, layings: Sequence[Laying]) -> Iterator[Finding]:
    read: dict[Cell, frozenset[Cell]] = {}
    for each in layings:
        read[each.cell] = each.closed or read.get(each.cell, frozenset())
    explained = {cell for cell, closed in read.items() if closed == {cell}}
    for fault, cells in _wire_faults(circuit, read):
        yield fault
        explained |= cells
    for cell, closed in read.items():
        if cell not in explained and closed:
            yield _reed_fault(circuit, "swapped.reed", cell, cells=listed(sorted(map(str, closed))))
        elif cell not in explained:
            yield _reed_fault(circuit, "dead.reed", cell)
    ghosts = {bend.cell: end.ghost for bend, end in pairwise(layings) if end.ghost}
    for cell, ghost in ghosts.items():
        yield _reed_fault(circuit, "diode", cell, ghost=ghost)


def tested_diodes(layings: Sequence[Laying]) -> set[Cell]:
    """A diode is tested only if its reed and those on either side of it in the tour work."""
    bends = zip(layings, layings[1:], layings[2:], strict=False)
    return {bend[1].cell for bend in bends if all(len(each.closed) == 1 for each in bend)}


def _wires(circuit: Circuit) -> list[_Wire]:
    return [_Wire(axis, number) for axis in (0, 1) for number in range(circuit.shape.size)]


def _wire_faults(
    circuit: Circuit, read: dict[Cell, frozenset[Cell]]
) -> Iterator[tuple[Finding, set[Cell]]]:
    """`read` has the reeds that each cell's tile closed. Each fault comes with its cells."""
    named: set[frozenset[_Wire]] = set()
    for wire in _wires(circuit):
        along = wire.among(read)
        seen = [cell for cell in along if read[cell]]
        if len(along) > 1 and not seen:
            yield (
                finding("dead.wire", str(wire), circuit.variant, wire=wire, pin=wire.pin(circuit)),
                along,
            )
        # It is mixed up with another wire if all its tiles showed on that same one.
        landed = {frozenset(other[wire.axis] for other in read[cell]) for cell in seen}
        if len(seen) < 2 or len(landed) != 1 or len(others := landed.pop() - {wire.number}) != 1:
            continue
        other = _Wire(wire.axis, min(others))
        if (pair := frozenset([wire, other])) in named:
            continue
        named.add(pair)
        key = "bridged.wires" if len(read[seen[0]]) > 1 else "swapped.wires"
        pins = {"pin": wire.pin(circuit), "other_pin": other.pin(circuit)}
        fault = finding(key, f"{wire}, {other}", circuit.variant, wire=wire, other=other, **pins)
        yield fault, along | other.among(read)


def _reed_fault(circuit: Circuit, key: str, cell: Cell, **values: object) -> Finding:
    column, row = _Wire(0, cell.column), _Wire(1, cell.row)
    return finding(key, str(cell), circuit.variant, cell=cell, column=column, row=row, **values)
