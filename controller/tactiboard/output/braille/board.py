"""The board as rows of braille, with one sign for each cell."""

from collections.abc import Mapping
from typing import NamedTuple

from tactiboard.games import Game
from tactiboard.model.messages import Phrase
from tactiboard.model.notation import COLUMNS, Cell, Face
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
    # Rows then count away from the reader, and run from their left. Otherwise from seat 1's.
    as_it_lies: bool = False

    def row(self, row: int, language: Language, width: int) -> BrailleLine:
        """Its number, or from a side its letter, and then a sign for each cell."""
        cells = [self._cell(across, row) for across in range(self.size)]
        label = COLUMNS[cells[0].column] if self._is_sideways else str(cells[0].row + 1)
        return self._line(label, [self._sign(cell, language) for cell in cells], language, width)

    def heading(self, language: Language, width: int) -> BrailleLine:
        """The letters of the columns, or from a side the last digits of the rows."""
        cells = [self._cell(across, 0) for across in range(self.size)]
        names = [str(c.row + 1)[-1] if self._is_sideways else COLUMNS[c.column] for c in cells]
        signs = [BrailleLine(in_braille(name, TABLES[language][0])[-1], name) for name in names]
        return self._line("", signs, language, width)

    def cell_under(self, place: int, row: int, width: int) -> Cell | None:
        """The cell whose sign, or the space after it, is at that place of the display."""
        across = (place - self._label_cells(width)) // self._pitch(width)
        return self._cell(across, row) if 0 <= across < self.size else None

    def describe(self, cell: Cell) -> Phrase:
        if not (face := self.tiles.get(cell)):
            return Phrase("braille.empty", cell=cell)
        piece = self.game.piece(face)
        seen = Phrase(f"piece.{piece}") if piece else face.turned(-self.quarters)
        return Phrase("read.cell", cell=cell, face=seen)

    @property
    def _is_sideways(self) -> bool:
        return self.as_it_lies and self.quarters % 2 == 1

    def _cell(self, across: int, row: int) -> Cell:
        for _ in range(self.quarters if self.as_it_lies else 0):
            across, row = row, self.size - 1 - across
        return Cell(across, row)

    def _line(
        self, label: str, signs: list[BrailleLine], language: Language, width: int
    ) -> BrailleLine:
        gap, room = self._pitch(width) - 1, self._label_cells(width)
        cells = in_braille(label, TABLES[language][0])[-room:].ljust(room, BLANK)
        return BrailleLine(
            cells + (BLANK * gap).join(sign.cells for sign in signs),
            label.ljust(room) + (" " * gap).join(sign.text for sign in signs),
        )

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
