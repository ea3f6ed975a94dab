"""The rules of four in a row."""

from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cache
from typing import Self

from tactiboard.games import (
    BadInput,
    Cell,
    Face,
    Move,
    Phrase,
    Position,
    Refusal,
    Seat,
    Side,
    TileSet,
    cells,
)
from tactiboard.games.quads.rules import owner
from tactiboard.model.texts import Text

Line = tuple[Cell, ...]

_DIRECTIONS = ((1, 0), (0, 1), (1, 1), (1, -1))


class Reason(StrEnum):
    """Why a tile is refused. The first that applies is given."""

    OUTSIDE = "outside"
    NOT_YOURS = "not-yours"
    FLOATING = "floating"


class Piece(StrEnum):
    """All that counts of a tile: whose it is."""

    SMOOTH = "smooth"
    ROUGH = "rough"
    NEUTRAL = "neutral"


_PIECES = {1: Piece.SMOOTH, 2: Piece.ROUGH}


def piece(face: Face) -> Piece:
    return _PIECES.get(owner(face) or 0, Piece.NEUTRAL)


def check_tiles(tiles: TileSet) -> None:
    if lacking := set(_PIECES.values()) - set(map(piece, tiles.copies)):
        kind = Text("smooth") if Piece.SMOOTH in lacking else Text("rough")
        raise BadInput(
            "four needs tiles for both players, and this set has no {kind} one", kind=kind
        )


@cache
def _lines(area: int, length: int) -> tuple[Line, ...]:
    every = (
        tuple(Cell(column + step * across, row + step * up) for step in range(length))
        for column, row in cells(area)
        for across, up in _DIRECTIONS
    )
    return tuple(line for line in every if line[-1].within(area))


@dataclass(frozen=True, kw_only=True)
class Four(Position):
    """A position of four in a row."""

    @property
    def area(self) -> int:
        return 3 if "three" in self.setup.variants else 6

    @property
    def gravity(self) -> bool:
        return "gravity" in self.setup.variants

    @property
    def lines(self) -> tuple[Line, ...]:
        """Every row of cells that would win."""
        return _lines(self.area, min(self.area, 4))

    def tray(self) -> list[Face]:
        return [design for design in self.spare if owner(design) == self.mover]

    def refusal(self, move: Move) -> Refusal | None:
        cell, face, _ = move
        if not cell.within(self.area):
            return Refusal(Reason.OUTSIDE, values={"last": Cell(self.area - 1, self.area - 1)})
        if owner(face) != self.mover:
            laid, own = (Phrase(f"piece.{name}") for name in (piece(face), _PIECES[self.mover]))
            return Refusal(Reason.NOT_YOURS, values={"laid": laid, "own": own})
        if self.gravity and cell.row and cell.beside(Side.NEAR) not in self.board:
            column = (Cell(cell.column, row) for row in range(self.area))
            lowest = next(each for each in column if each not in self.board)
            return Refusal(Reason.FLOATING, values={"lowest": lowest})
        return None

    def board_after(self, move: Move) -> dict[Cell, Face]:
        return {**self.board, move.cell: move.face}

    def after(self, move: Move) -> Self:
        board = self.board_after(move)
        position = replace(self, board=board, mover=Seat(3 - self.mover))
        own = {cell for cell, face in board.items() if owner(face) == self.mover}
        if line := next(filter(own.issuperset, self.lines), None):
            return replace(position, over=True, winner=self.mover, winning_line=line)
        if len(board) == self.area**2 or not position.tray():
            return replace(position, over=True)
        return position

    def merit(self, move: Move) -> Phrase:
        own = other = 0  # The most tiles on a line through the cell that only one player is on.
        for line in (line for line in self.lines if move.cell in line):
            owners = [owner(self.board[cell]) for cell in line if cell in self.board]
            if set(owners) == {self.mover}:
                own = max(own, len(owners))
            elif self.mover not in owners:
                other = max(other, len(owners))
        if other > own:
            return Phrase("why.in-the-way")
        return Phrase("why.line", n=own + 1) if own else Phrase("why.new-line")

    def settles_for_a_draw(self, seat: Seat) -> bool:
        """When the other player has a tile on every line."""
        theirs = {cell for cell, face in self.board.items() if owner(face) != seat}
        return not any(map(theirs.isdisjoint, self.lines))

    def ending(self) -> Phrase:
        if line := self.winning_line:
            return Phrase(f"over.line-of-{len(line)}", first=line[0], last=line[-1])
        return Phrase("over.full" if len(self.board) == self.area**2 else "over.no-tiles")
