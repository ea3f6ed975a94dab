"""What each cell of the drawn board shows, from any side of the table."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from enum import StrEnum
from functools import cache
from typing import NamedTuple

from tactiboard.games.placing import Position
from tactiboard.games.position import Setup, State
from tactiboard.model.notation import COLUMNS, AnyMove, Cell, Face, Shade, Side
from tactiboard.model.readings import NoFace
from tactiboard.web.live.snapshot import Snapshot


class CellState(StrEnum):
    """What is going on in a cell. The value is its CSS class, and its phrase is `cell.<value>`."""

    EMPTY = "empty"
    OUTSIDE = "outside"
    UNUSED = "unused"  # A light square, in a game that is played on the dark ones.
    PLAYED = "played"
    LAST = "last"
    COVERED = "covered"  # By the last move.
    TURNED = "turned"  # By the last move, or by the one on trial.
    FLIPPED = "flipped"
    TO_FLIP = "to-flip"  # Before the move on trial is whole.
    TO_TAKE = "to-take"
    TO_MOVE = "to-move"  # For the computer.
    TO_CARRY = "to-carry"  # A second piece that the move on trial moves, as in castling.
    TO_FILL = "to-fill"  # By that piece, or by a starting one.
    MOVED = "moved"  # That piece, in its new place.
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
    CellState.MOVED,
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
    square: Shade | None = None  # On a chequered board.


class DrawnRow(NamedTuple):
    """One row as it is drawn. From the side of the table, that is a column of the board."""

    label: str  # A row's number, a column's letter, or nothing.
    cells: tuple[DrawnCell, ...]


class Grid(NamedTuple):
    """The whole board as it is drawn."""

    labels: tuple[str, ...]  # None at all where the squares have numbers.
    rows: tuple[DrawnRow, ...]  # The far one first.


def live_grid(now: Snapshot, quarters: int) -> Grid:
    neutral = neutral_tiles(now.start)

    def draw(cell: Cell) -> DrawnCell:
        state, face = _sensed(now, cell)
        return _marked(neutral, now.position, cell, state, face)._replace(
            clash=now.refused.get(cell), needs_repair=cell == now.repair, broken=cell in now.broken
        )

    return _grid(now.position.setup, quarters, draw)


def past_grid(start: State, position: State, last: AnyMove | None) -> Grid:
    neutral = neutral_tiles(start)

    def draw(cell: Cell) -> DrawnCell:
        return _marked(neutral, position, cell, *_played(position, last, cell))

    return _grid(position.setup, 0, draw)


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
    square = _square(position, cell)
    return DrawnCell(cell, state, face, in_mission=in_mission, is_neutral=is_neutral, square=square)


def _square(position: State, cell: Cell) -> Shade | None:
    """Pieces that are never turned over stand on a chequered board, on which `a1` is dark."""
    game = position.setup.game
    if not game.pieces or game.backs or not cell.within(position.area):
        return None
    is_dark = cell in game.squares if game.squares else (cell.column + cell.row) % 2 == 0
    return Shade.DARK if is_dark else Shade.LIGHT


def _played(position: State, last: AnyMove | None, cell: Cell) -> tuple[CellState, Face | None]:
    face = position.board.get(cell)
    if last and last.cell == cell:
        return CellState.COVERED if covered_tiles(position).get(cell) else CellState.LAST, face
    if last and cell in last.changes:
        return _changed_by(position, last, cell), face
    if face:
        return CellState.PLAYED, face
    if not cell.within(position.area):
        return CellState.OUTSIDE, None
    squares = position.setup.game.squares
    return CellState.UNUSED if squares and cell not in squares else CellState.EMPTY, None


def _changed_by(position: State, move: AnyMove, cell: Cell) -> CellState:
    if cell == move.origin:
        return CellState.VACATED
    if not (face := move.changes[cell]):
        return CellState.REMOVED
    if not face.is_piece:
        return CellState.TURNED
    return CellState.FLIPPED if position.setup.tiles.other_side(face) else CellState.MOVED


def covered_tiles(position: State) -> Mapping[Cell, tuple[Face, ...]]:
    return position.by_sides.beneath if isinstance(position.by_sides, Position) else {}


def _sensed(now: Snapshot, cell: Cell) -> tuple[CellState, Face | None]:
    reading, played = now.seen[cell], now.position.board.get(cell)
    face = reading if isinstance(reading, Face) else None
    lying = now.lying.get(cell) if now.shape.senses_cells else None
    begun = now.fitting or (now.wanted if now.left else None)
    if reading is NoFace.UNREADABLE:
        return CellState.UNREADABLE, lying or played
    if reading is NoFace.UNNAMED:
        return _unnamed(now, begun, cell, lying)
    if lying and face and lying != face and cell in misread_cells(now):
        return CellState.MISREAD, lying
    if now.in_activity:
        return (CellState.PLAYED, face) if face else (CellState.EMPTY, None)
    if cell in now.refused:
        return CellState.REFUSED, face
    if cell in now.to_do and (undone := _still_to_do(now, cell, face)):
        return undone
    if begun and begun.cell == cell:  # A switch cannot tell a piece from the one that it takes.
        return CellState.FITS, (lying or begun.face) if face and face == played else face
    if begun and cell in now.left.keys() - now.to_do:
        return _changed_by(now.position, begun, cell), lying
    if begun and cell in begun.changes and face != played and cell not in now.left:
        return _changed_by(now.position, begun, cell), face
    if face and face != played:
        return CellState.LOOSE, face
    if now.wanted and now.wanted.cell == cell and not face:
        return CellState.WANTED, now.wanted.face
    if now.wanted and now.wanted.origin == cell and face:
        return CellState.TO_MOVE, face
    if played and not face:
        return CellState.TO_FILL if now.is_setting_up else CellState.AWAY, played
    return _played(now.position, now.moves[-1] if now.moves else None, cell)


def _unnamed(
    now: Snapshot, begun: AnyMove | None, cell: Cell, lying: Face | None
) -> tuple[CellState, Face | None]:
    """The sensors do not tell what lies on this cell, but the move on trial may."""
    if begun and (made := begun.changes.get(cell)):
        is_its_end = cell == begun.cell
        return CellState.FITS if is_its_end else _changed_by(
            now.position, begun, cell
        ), lying or made
    if cell in now.refused and now.trial and now.trial.face.is_piece:
        return CellState.REFUSED, lying or now.trial.face
    return CellState.UNNAMED, lying


def _still_to_do(now: Snapshot, cell: Cell, face: Face | None) -> tuple[CellState, Face] | None:
    goal = now.to_do[cell]
    if not face:
        return (CellState.TO_FILL, goal) if goal and goal.is_piece else None
    if not goal:
        return CellState.TO_CARRY if now.is_to_carry(cell) else CellState.TO_TAKE, face
    return (CellState.TO_FLIP, face) if now.is_flip(cell, goal) else None


def _grid(setup: Setup, quarters: int, draw: Callable[[Cell], DrawnCell]) -> Grid:
    def turned(cell: Cell) -> DrawnCell:
        drawn = draw(cell)
        clash = None if drawn.clash is None else Side((drawn.clash - quarters) % 4)
        return drawn._replace(face=drawn.face and drawn.face.turned(-quarters), clash=clash)

    def label(cell: Cell, *, letter: bool) -> str:
        if setup.game.squares:
            return ""
        return COLUMNS[cell.column] if letter else str(cell.row + 1)

    rows, sideways = _rows(setup.size, quarters), quarters % 2 == 1
    return Grid(
        tuple(filter(None, (label(cell, letter=not sideways) for cell in rows[0]))),
        tuple(DrawnRow(label(row[0], letter=sideways), tuple(map(turned, row))) for row in rows),
    )


@cache
def _rows(size: int, quarters: int) -> list[tuple[Cell, ...]]:
    rows = [tuple(Cell(column, row) for column in range(size)) for row in reversed(range(size))]
    for _ in range(quarters):  # A step clockwise round the table turns the view anticlockwise.
        rows = list(zip(*rows, strict=True))[::-1]
    return rows
