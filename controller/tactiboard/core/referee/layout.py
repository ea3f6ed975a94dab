"""What lies on the board, and how that differs from the position."""

from dataclasses import dataclass, field
from itertools import count

from tactiboard.games.game import Position, Refusal
from tactiboard.model.notation import Bonus, Cell, Change, Face, Move, cells
from tactiboard.model.readings import NoFace, Reading

AWAY = (NoFace.EMPTY, NoFace.UNREADABLE)


class Layout:
    """What the sensors say of each cell, and since when."""

    def __init__(self, size: int) -> None:
        self.seen: dict[Cell, Reading] = dict.fromkeys(cells(size), NoFace.EMPTY)
        self.since_ms = dict.fromkeys(self.seen, 0)
        self.broken: set[Cell] = set()
        self.leftovers: set[Cell] = set()  # Their tiles were there before this game.
        self.doubted: set[Cell] = set()  # Unreadable through the board's fault.
        self._occupied: dict[Cell, Reading] = {}
        self._changes = count()
        self._rank = dict(zip(self.seen, self._changes, strict=False))

    @property
    def is_empty(self) -> bool:
        return not self._occupied

    def set(self, cell: Cell, reading: Reading, t_ms: int) -> None:
        if self.seen[cell] != reading:
            self.seen[cell] = self._occupied[cell] = reading
            self.since_ms[cell], self._rank[cell] = t_ms, next(self._changes)
            self.doubted.discard(cell)
        if reading is NoFace.EMPTY:
            self._occupied.pop(cell, None)
            self.leftovers.discard(cell)

    def differing(self, position: Position) -> list[Cell]:
        """In the order of their last change, so that the tile that came first is the trial."""
        unlike = self._occupied.items() ^ position.board.items()
        return sorted(dict(unlike), key=self._rank.__getitem__)

    def latest_first(self) -> list[Cell]:
        return sorted(self.seen, key=self._rank.__getitem__, reverse=True)

    def whereabouts(self, face: Face, position: Position) -> Cell | None:
        """Where such a tile lies out of place."""
        for cell in self.differing(position):
            reading = self.seen[cell]
            if isinstance(reading, Face) and reading.design == face.design:
                return cell
        return None


@dataclass
class Comparison:
    """Gives each cell that differs from the position its meaning."""

    trial: Move | None = None
    refusal: Refusal | None = None  # Of the trial tile, whatever its bonus does.
    extras: list[Move] = field(default_factory=list)  # Further unplayed tiles.
    unnamed: list[Cell] = field(default_factory=list)
    wrong: list[Cell] = field(default_factory=list)  # In a hand for now, or in need of repair.
    unclear: Cell | None = None  # A tile that may or may not be the one that the bonus takes.


def compare(position: Position, layout: Layout) -> Comparison:
    result = Comparison()
    board, differing = position.board, layout.differing(position)
    tile_missing = any(layout.seen[cell] is NoFace.EMPTY for cell in differing)
    laid: list[Move] = []
    for cell in differing:
        reading = layout.seen[cell]
        if cell in layout.leftovers:
            result.wrong.append(cell)
        elif isinstance(reading, Face) and _is_unplayed(position, cell, reading, laid):
            laid.append(Move(cell, reading))
        elif reading is NoFace.UNNAMED and cell not in board and not tile_missing:
            result.unnamed.append(cell)
        else:
            result.wrong.append(cell)
    if laid:
        # A refused tile that was left lying must not stand in the way of one that fits.
        result.trial = next((move for move in laid if not position.refusal(move)), laid[0])
        result.extras = [move for move in laid if move is not result.trial]
        result.refusal = position.refusal(result.trial)
        if not result.refusal:
            result.trial = result.trial._replace(change=_bonus_use(position, layout, result))
    return result


def _is_unplayed(position: Position, cell: Cell, face: Face, laid: list[Move]) -> bool:
    played = position.board.get(cell)
    if played and (played.design == face.design or position.bonus(face) is not Bonus.COVER):
        return False
    return position.spare[face.design] > sum(move.face.design == face.design for move in laid)


def _bonus_use(position: Position, layout: Layout, result: Comparison) -> Change | None:
    """Finds the tile that the trial's bonus acts on, and excuses it from repair."""
    assert result.trial
    bonus = position.bonus(result.trial.face)
    if bonus not in (Bonus.TURN, Bonus.REMOVE):
        return None
    disturbed = {cell: layout.seen[cell] for cell in result.wrong if cell in position.board}
    changes = [
        change
        for cell, reading in disturbed.items()
        if (change := _as_change(position, bonus, cell, reading))
    ]
    if changes:
        result.wrong.remove(changes[0].cell)
        result.unclear = changes[1].cell if changes[1:] else None
        return changes[0]
    result.unclear = next((cell for cell, reading in disturbed.items() if reading in AWAY), None)
    if result.unclear and disturbed[result.unclear] is NoFace.EMPTY:
        # Turning a tile by touch may well take longer than a played tile is allowed to be away.
        result.wrong.remove(result.unclear)
    return None


def _as_change(position: Position, bonus: Bonus, cell: Cell, reading: Reading) -> Change | None:
    if not isinstance(reading, Face):
        return Change(cell, None) if bonus is Bonus.REMOVE and reading is NoFace.EMPTY else None
    if bonus is Bonus.TURN:
        return Change(cell, reading) if reading.design == position.board[cell].design else None
    stack = position.beneath.get(cell)
    return Change(cell, None) if stack and reading.design == stack[-1].design else None
