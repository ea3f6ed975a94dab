"""What each cell of the drawn board shows, from any side of the table."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import replace
from enum import StrEnum
from functools import cache
from typing import NamedTuple

from tactiboard.core.referee.steps import Fix
from tactiboard.games.placing import Position
from tactiboard.games.position import Setup, State
from tactiboard.model.notation import COLUMNS, AnyMove, Board, Cell, Face, Shade, Side
from tactiboard.model.readings import NoFace
from tactiboard.web.live.picture import Picture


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
    TO_TURN = "to-turn"
    TO_TAKE = "to-take"
    TO_MOVE = "to-move"  # For an absent player.
    TO_CARRY = "to-carry"  # A second piece that the move on trial moves, as in castling.
    TO_FILL = "to-fill"  # By that piece, or by a starting one.
    MOVED = "moved"  # That piece, in its new place.
    REMOVED = "removed"
    VACATED = "vacated"  # A piece has moved from here.
    FITS = "fits"
    REFUSED = "refused"
    WANTED = "wanted"  # The tile that the guide asks for, not laid yet.
    TO_REPLACE = "to-replace"  # By that tile.
    SPOT = "spot"  # A lesson wants any tile here.
    CHOSEN = "chosen"  # A piece that has been lifted, and may move.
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
    goal: Face | None = None  # What is asked for, where another tile lies.
    clash: Side | None = None
    in_mission: bool = False  # One that the last move completed, or the winning line.
    is_neutral: bool = False
    needs_repair: bool = False
    in_reach: bool = False  # Of the chosen piece.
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


def live_grid(now: Picture, quarters: int, broken: Collection[Cell], *, hints: bool) -> Grid:
    neutral, lifted, step = neutral_tiles(now.start), now.lifted, now.step
    reach = {move.cell for move in now.piece_moves if move.origin == lifted} if lifted else ()
    scored = _scored(now.position) if now.last else ()

    def draw(cell: Cell) -> DrawnCell:
        state, face = (CellState.CHOSEN, now.board[cell]) if cell == lifted else _sensed(now, cell)
        goal = now.goal(cell)
        is_plain = not (goal and face) or goal == face or state is CellState.TO_FLIP
        return _marked(neutral, now.position, scored, cell, state, face)._replace(
            goal=None if is_plain else goal,
            clash=now.refused.get(cell),
            needs_repair=bool(step and step.cell == cell and state is not CellState.WANTED),
            in_reach=hints and cell in reach,
            broken=cell in broken,
        )

    return _grid(now.position.setup, quarters, draw)


def past_grid(start: State, position: State, last: AnyMove | None) -> Grid:
    neutral, scored = neutral_tiles(start), _scored(position)

    def draw(cell: Cell) -> DrawnCell:
        state, face = _played(position, position.board, last, cell)
        return _marked(neutral, position, scored, cell, state, face)

    return _grid(position.setup, 0, draw)


def neutral_tiles(start: State) -> frozenset[Face]:
    """The designs that any player may take, in a game where other tiles have an owner."""
    trays = [frozenset(replace(start, mover=seat).tray()) for seat in start.setup.seats]
    shared = frozenset.intersection(*trays)
    return frozenset() if shared == trays[0] else shared


def misread_cells(now: Picture) -> list[Cell]:
    """Where the tile of a simulated board is not the one that its reeds assume."""
    return [
        cell
        for cell, reading in now.seen.items()
        if isinstance(reading, Face)
        and (face := now.lying.get(cell))
        and now.shape.has_reeds
        and not now.game.alike(face, reading)
        and now.left.get(cell) != face
    ]


def _scored(position: State) -> set[Cell]:
    return set(position.winning_line).union(*(done.cells for done in position.completed))


def _marked(
    neutral: frozenset[Face],
    position: State,
    scored: Collection[Cell],
    cell: Cell,
    state: CellState,
    face: Face | None,
) -> DrawnCell:
    in_mission = state in _AS_PLAYED and cell in scored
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


def _played(
    position: State, board: Board, last: AnyMove | None, cell: Cell
) -> tuple[CellState, Face | None]:
    face = board.get(cell)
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


def _sensed(now: Picture, cell: Cell) -> tuple[CellState, Face | None]:
    reading, played, begun = now.seen[cell], now.board.get(cell), now.begun
    face = reading if isinstance(reading, Face) else None
    lying = now.lying.get(cell) if now.shape.senses_cells else None
    if reading is NoFace.UNREADABLE:
        return CellState.UNREADABLE, lying or played
    if reading is NoFace.UNNAMED:
        return _unnamed(now, cell, lying)
    if lying and face and lying != face and cell in misread_cells(now):
        return CellState.MISREAD, lying
    if cell in now.refused:
        return CellState.REFUSED, face
    if asked := _asked(now, cell, face):
        return asked
    if begun and begun.cell == cell:  # A switch cannot tell a piece from the one that it takes.
        return CellState.FITS, (lying or begun.face) if face and face == played else face
    if begun and cell in now.left.keys() - now.to_do:
        return _changed_by(now.position, begun, cell), lying
    if begun and cell in begun.changes and face != played and cell not in now.left:
        return _changed_by(now.position, begun, cell), face
    if face and face != played:
        return CellState.LOOSE if now.judges or now.step else CellState.PLAYED, face
    if played and not face:
        return CellState.TO_FILL if now.is_setting_up else CellState.AWAY, played
    # The last move's flips and captures would pass for those of the move on trial.
    is_marked = now.last and (cell == now.last.cell or not begun)
    return _played(now.position, now.board, now.last if is_marked else None, cell)


def _asked(now: Picture, cell: Cell, face: Face | None) -> tuple[CellState, Face | None] | None:
    """What the guide asks for there, whether for a lesson, a repair or an absent player."""
    step, wanted, goal = now.step, None if now.begun else now.wanted, now.goal(cell)
    if cell in now.to_do:
        return _still_to_do(now, cell, face)
    if face and cell in now.leftovers:
        return CellState.TO_TAKE, face
    if face and step and (step.fix, step.source) == (Fix.MOVE, cell):
        return CellState.TO_CARRY, face
    if goal and not face and (wanted or now.is_setting_up):
        return CellState.WANTED, goal
    if face and wanted and face == now.board.get(cell) and cell in (wanted.origin, wanted.cell):
        return CellState.TO_MOVE if cell == wanted.origin else CellState.TO_REPLACE, face
    return (CellState.SPOT, None) if cell == now.spot and not face else None


def _unnamed(now: Picture, cell: Cell, lying: Face | None) -> tuple[CellState, Face | None]:
    """The sensors do not tell what lies on this cell, but the move on trial may."""
    if (begun := now.begun) and (made := begun.changes.get(cell)):
        state = CellState.FITS if cell == begun.cell else _changed_by(now.position, begun, cell)
        return state, lying or made
    if cell in now.refused and now.trial and now.trial.face.is_piece:
        return CellState.REFUSED, lying or now.trial.face
    if lying and cell in now.leftovers:
        return CellState.TO_TAKE, lying
    return CellState.PLAYED if lying and not (now.judges or now.step) else CellState.UNNAMED, lying


def _still_to_do(now: Picture, cell: Cell, face: Face | None) -> tuple[CellState, Face] | None:
    goal = now.to_do[cell]
    if not face:
        return (CellState.TO_FILL, goal) if goal and goal.is_piece else None
    if not goal:
        return CellState.TO_CARRY if now.is_to_carry(cell) else CellState.TO_TAKE, face
    if now.is_flip(cell, goal):
        return CellState.TO_FLIP, face
    return (CellState.TO_TURN, face) if goal in face.rotations()[1:] else None


def _grid(setup: Setup, quarters: int, draw: Callable[[Cell], DrawnCell]) -> Grid:
    def turned(cell: Cell) -> DrawnCell:
        drawn = draw(cell)
        clash = None if drawn.clash is None else Side((drawn.clash - quarters) % 4)
        face, goal = (each and each.turned(-quarters) for each in (drawn.face, drawn.goal))
        return drawn._replace(face=face, goal=goal, clash=clash)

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
