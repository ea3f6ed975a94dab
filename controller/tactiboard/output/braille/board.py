"""The board as rows of braille, with one sign for each cell."""

from collections.abc import Mapping
from typing import NamedTuple

from tactiboard.games import Game
from tactiboard.model.messages import Phrase
from tactiboard.model.notation import Cell, Face
from tactiboard.model.preferences import Language
from tactiboard.output.braille.pages import BLANK, TABLES, BrailleLine, in_braille
from tactiboard.output.signs import piece_signs

EMPTY = BrailleLine("⠤", "-")
UNUSED = BrailleLine(BLANK, " ")  # In a game that numbers its squares, a cell with no number.
TILE = BrailleLine("⠿", "=")
# For a game with no more than two kinds of piece, such as smooth and rough, in the game's order.
PIECES = (BrailleLine("⠭", "x"), BrailleLine("⠕", "o"))
_DOT_6 = 0x20


class BoardView(NamedTuple):
    """A copy of the played tiles that a display's thread can read. It holds nothing secret."""

    game: Game
    size: int
    tiles: Mapping[Cell, Face]
    quarters: int  # Clockwise from seat 1 to the reader.

    def row(self, row: int, language: Language, width: int) -> BrailleLine:
        """The row's number, then its cells from column a."""
        signs = [self._sign(Cell(column, row), language) for column in range(self.size)]
        gap, room = self._pitch(width) - 1, self._label_cells(width)
        number = in_braille(str(row + 1), TABLES[language][0])
        label = number[max(len(number) - room, 0) :].ljust(room, BLANK)
        return BrailleLine(
            label + (BLANK * gap).join(sign.cells for sign in signs),
            str(row + 1).ljust(room) + (" " * gap).join(sign.text for sign in signs),
        )

    def cell_under(self, place: int, row: int, width: int) -> Cell | None:
        """The cell whose sign, or the space after it, is at that place of the display."""
        column = (place - self._label_cells(width)) // self._pitch(width)
        return Cell(column, row) if 0 <= column < self.size else None

    def describe(self, cell: Cell) -> Phrase:
        if not (face := self.tiles.get(cell)):
            return Phrase("braille.empty", cell=cell)
        piece = self.game.piece(face)
        seen = Phrase(f"piece.{piece}") if piece else face.turned(-self.quarters)
        return Phrase("read.cell", cell=cell, face=seen)

    def _label_cells(self, width: int) -> int:
        """A number sign, the digits and a space. On a short display, the board comes first."""
        return max(min(len(str(self.size)) + 2, width - self.size), 1)

    def _pitch(self, width: int) -> int:
        """Braille cells for each column: two, with a space, if the display has room."""
        return 2 if self._label_cells(width) + 2 * self.size - 1 <= width else 1

    def _sign(self, cell: Cell, language: Language) -> BrailleLine:
        if not (face := self.tiles.get(cell)):
            return UNUSED if self.game.squares and cell not in self.game.squares else EMPTY
        if len(letters := piece_signs(language, self.game)) > len(PIECES):
            return _lettered(letters[face], language)
        piece = self.game.piece(face)
        place = list(type(piece)).index(piece) if piece else len(PIECES)
        return PIECES[place] if place < len(PIECES) else TILE


def _lettered(sign: str, language: Language) -> BrailleLine:
    """Dot 6 marks a dark piece, since a capital sign would take a second cell.

    The last letters of the alphabet have that dot already, and there a dark piece loses it.
    """
    letter = in_braille(sign.lower(), TABLES[language][0])[-1]
    return BrailleLine(chr(ord(letter) ^ _DOT_6) if sign.islower() else letter, sign)
