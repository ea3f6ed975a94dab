"""What each cell of the drawn board shows, from any side of the table."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from enum import StrEnum
from functools import cache
from typing import NamedTuple

from tactiboard.games.placing import Position
from tactiboard.games.position import State
from tactiboard.model.notation import COLUMNS, AnyMove, Cell, Face, Side
from tactiboard.model.readings import NoFace
from tactiboard.web.live.snapshot import Snapshot


class CellState(StrEnum):
    """What is going on in a cell. The value is its CSS class, and its phrase is `cell.<value>`."""

    EMPTY = "empty"
    OUTSIDE = "outside"
    PLAYED = "played"
    LAST = "last"
    COVERED = "covered"  # By the last move.
    TURNED = "turned"  # By the last move, or by the one on trial.
    FLIPPED = "flipped"
    TO_FLIP = "to-flip"  # Before the move on trial is whole.
    TO_TAKE = "to-take"
    TO_MOVE = "to-move"  # For the computer.
    REMOVED = "removed"
    VACATED = "vacated"  # A piece has moved from here.
    FITS = "fits"
    REFUSED = "refused"
    WANTED = "wanted"  # The computer's choice, not laid yet.
    AWAY = "away"  # A played tile that has been lifted.
    LOOSE = "loose"  # A tile that is neither played nor on trial.
    UNREADABLE = "unreadable"
    UNNAMED = "unnamed"
    MISREAD = "misread"  # The tile is not the one that a reed board assumes, or lies another way.


_AS_PLAYED = {
    CellState.PLAYED,
    CellState.LAST,
    CellState.COVERED,
    CellState.TURNED,
    CellState.FLIPPED,
    CellState.REMOVED,
    CellState.VACATED,
}


class DrawnCell(NamedTuple):
    """One cell, with its tile and its marks."""

    cell: Cell
    state: CellState
    face: Face | None = None
    clash: Side | None = None
    in_mission: bool = False  # One that the last move completed, or the winning line.
    is_neutral: bool = False
    needs_repair: bool = False
    broken: bool = False


class DrawnRow(NamedTuple):
    """One row as it is drawn. From the side of the table, that is a column of the board."""

    label: str  # A row's number, or a column's letter.
    cells: tuple[DrawnCell, ...]


class Grid(NamedTuple):
    """The whole board as it is drawn."""

    labels: tuple[str, ...]
    rows: tuple[DrawnRow, ...]  # The far one first.


def live_grid(now: Snapshot, quarters: int) -> Grid:
    neutral = neutral_tiles(now.start)

    def draw(cell: Cell) -> DrawnCell:
        state, face = _sensed(now, cell)
        return _marked(neutral, now.position, cell, state, face)._replace(
            clash=now.refused.get(cell), needs_repair=cell == now.repair, broken=cell in now.broken
        )

    return _grid(now.shape.size, quarters, draw)


def past_grid(start: State, position: State, last: AnyMove | None) -> Grid:
    neutral = neutral_tiles(start)

    def draw(cell: Cell) -> DrawnCell:
        return _marked(neutral, position, cell, *_played(position, last, cell))

    return _grid(position.setup.size, 0, draw)


def neutral_tiles(start: State) -> frozenset[Face]:
    """The designs that any player may take, in a game where other tiles have an owner."""
    trays = [frozenset(replace(start, mover=seat).tray()) for seat in start.setup.seats]
    shared = frozenset.intersection(*trays)
    return frozenset() if shared == trays[0] else shared


def misread_cells(now: Snapshot) -> list[Cell]:
    """Where the tile of a simulated board is not the one that its reeds assume."""
    game = now.position.setup.game
    return [
        cell
        for cell, reading in now.seen.items()
        if isinstance(reading, Face)
        and (face := now.lying.get(cell))
        and now.shape.has_reeds
        and not game.alike(face, reading)
        and now.left.get(cell) != face
    ]


def _marked(
    neutral: frozenset[Face], position: State, cell: Cell, state: CellState, face: Face | None
) -> DrawnCell:
    shapes = (position.winning_line, *(done.cells for done in position.completed))
    in_mission = state in _AS_PLAYED and any(cell in shape for shape in shapes)
    is_neutral = face is not None and face.design in neutral
    return DrawnCell(cell, state, face, in_mission=in_mission, is_neutral=is_neutral)


def _played(position: State, last: AnyMove | None, cell: Cell) -> tuple[CellState, Face | None]:
    face = position.board.get(cell)
    if last and last.cell == cell:
        return CellState.COVERED if covered_tiles(position).get(cell) else CellState.LAST, face
    if last and cell in last.changes:
        return _changed_by(last, cell), face
    if face:
        return CellState.PLAYED, face
    return CellState.EMPTY if cell.within(position.area) else CellState.OUTSIDE, None


def _changed_by(move: AnyMove, cell: Cell) -> CellState:
    if cell == move.origin:
        return CellState.VACATED
    if not (face := move.changes[cell]):
        return CellState.REMOVED
    return CellState.FLIPPED if face.is_piece else CellState.TURNED


def covered_tiles(position: State) -> Mapping[Cell, tuple[Face, ...]]:
    return position.beneath if isinstance(position, Position) else {}


def _sensed(now: Snapshot, cell: Cell) -> tuple[CellState, Face | None]:
    reading, played = now.seen[cell], now.position.board.get(cell)
    face = reading if isinstance(reading, Face) else None
    lying = now.lying.get(cell)
    if reading is NoFace.UNREADABLE:
        return CellState.UNREADABLE, lying or played
    if reading is NoFace.UNNAMED and now.fitting and now.fitting.cell == cell:
        return CellState.FITS, lying or now.fitting.face  # The rules allow nothing else there.
    if reading is NoFace.UNNAMED:
        return CellState.UNNAMED, lying
    if lying and face and lying != face and cell in misread_cells(now):
        return CellState.MISREAD, lying
    if now.in_activity:
        return (CellState.PLAYED, face) if face else (CellState.EMPTY, None)
    if cell in now.refused:
        return CellState.REFUSED, face
    if face and cell in now.to_do and (not now.to_do[cell] or now.is_flip(cell, now.to_do[cell])):
        return CellState.TO_FLIP if now.to_do[cell] else CellState.TO_TAKE, face
    begun = now.fitting or (now.wanted if now.left else None)
    if begun and begun.cell == cell:
        return CellState.FITS, face
    if begun and cell in now.left.keys() - now.to_do:
        return _changed_by(begun, cell), lying
    if begun and cell in begun.changes and face != played and cell not in now.left:
        return _changed_by(begun, cell), face
    if face and face != played:
        return CellState.LOOSE, face
    if now.wanted and now.wanted.cell == cell and not face:
        return CellState.WANTED, now.wanted.face
    if now.wanted and now.wanted.origin == cell and face:
        return CellState.TO_MOVE, face
    if played and not face:
        return CellState.AWAY, played
    return _played(now.position, now.moves[-1] if now.moves else None, cell)


def _grid(size: int, quarters: int, draw: Callable[[Cell], DrawnCell]) -> Grid:
    def turned(cell: Cell) -> DrawnCell:
        drawn = draw(cell)
        clash = None if drawn.clash is None else Side((drawn.clash - quarters) % 4)
        return drawn._replace(face=drawn.face and drawn.face.turned(-quarters), clash=clash)

    def label(cell: Cell, *, letter: bool) -> str:
        return COLUMNS[cell.column] if letter else str(cell.row + 1)

    rows, sideways = _rows(size, quarters), quarters % 2 == 1
    return Grid(
        tuple(label(cell, letter=not sideways) for cell in rows[0]),
        tuple(DrawnRow(label(row[0], letter=sideways), tuple(map(turned, row))) for row in rows),
    )


@cache
def _rows(size: int, quarters: int) -> list[tuple[Cell, ...]]:
    rows = [tuple(Cell(column, row) for column in range(size)) for row in reversed(range(size))]
    for _ in range(quarters):  # A step clockwise round the table turns the view anticlockwise.
        rows = list(zip(*rows, strict=True))[::-1]
    return rows
