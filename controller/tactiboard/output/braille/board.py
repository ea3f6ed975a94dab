"""The board as rows of braille, with one sign for each cell."""

from collections.abc import Mapping
from typing import NamedTuple

from tactiboard.games import Game
from tactiboard.model.messages import Phrase
from tactiboard.model.notation import Cell, Face
from tactiboard.output.braille.pages import BLANK, BrailleLine, in_braille

EMPTY = BrailleLine("⠤", "-")
TILE = BrailleLine("⠿", "=")
# For a game whose tiles count as kinds of piece, such as smooth and rough, in the game's order.
PIECES = (BrailleLine("⠭", "x"), BrailleLine("⠕", "o"))
_LABEL_CELLS = 3  # A number sign, a digit and a space.


class BoardView(NamedTuple):
    """A copy of the played tiles that a display's thread can read. It holds nothing secret."""

    game: Game
    size: int
    tiles: Mapping[Cell, Face]
    quarters: int  # Clockwise from seat 1 to the reader.

    def row(self, row: int, table: str, width: int) -> BrailleLine:
        """The row's number, then its cells from column a."""
        signs = [self._sign(Cell(column, row)) for column in range(self.size)]
        gap = self._pitch(width) - 1
        label = in_braille(str(row + 1), table).ljust(_LABEL_CELLS, BLANK)
        return BrailleLine(
            label + (BLANK * gap).join(sign.cells for sign in signs),
            str(row + 1).ljust(_LABEL_CELLS) + (" " * gap).join(sign.text for sign in signs),
        )

    def cell_under(self, place: int, row: int, width: int) -> Cell | None:
        """The cell whose sign, or the space after it, is at that place of the display."""
        column = (place - _LABEL_CELLS) // self._pitch(width)
        return Cell(column, row) if 0 <= column < self.size else None

    def describe(self, cell: Cell) -> Phrase:
        if not (face := self.tiles.get(cell)):
            return Phrase("braille.empty", cell=cell)
        piece = self.game.piece(face)
        seen = Phrase(f"piece.{piece}") if piece else face.turned(-self.quarters)
        return Phrase("read.cell", cell=cell, face=seen)

    def _pitch(self, width: int) -> int:
        """Braille cells for each column: two, with a space, if the display has room."""
        return 2 if _LABEL_CELLS + 2 * self.size - 1 <= width else 1

    def _sign(self, cell: Cell) -> BrailleLine:
        if not (face := self.tiles.get(cell)):
            return EMPTY
        piece = self.game.piece(face)
        place = list(type(piece)).index(piece) if piece else len(PIECES)
        return PIECES[place] if place < len(PIECES) else TILE
