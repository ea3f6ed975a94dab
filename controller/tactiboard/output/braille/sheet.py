"""Where text and the board go on a display of one line or of several."""

from collections.abc import Sequence
from typing import NamedTuple

from tactiboard.model.notation import Cell
from tactiboard.model.preferences import Language
from tactiboard.output.braille.board import BoardView
from tactiboard.output.braille.history import Entry, Sentence
from tactiboard.output.braille.pages import BLANK, BrailleLine, paginate

Page = Sequence[BrailleLine]


class Sheet(NamedTuple):
    """Text runs from the top. The board stands at the bottom, so that a hand can stay on it."""

    width: int
    height: int = 1

    @property
    def room(self) -> int:
        """The last cell is kept for a mark."""
        return self.width - 1

    def text_lines(self, entry: Entry) -> list[BrailleLine]:
        return paginate([each.text for each in entry.sentences], entry.table, self.room)

    def pages(self, entry: Entry) -> list[Page]:
        lines = self.text_lines(entry)
        return [lines[top : top + self.height] for top in range(0, len(lines), self.height)]

    def beyond(self, entry: Entry, page: int) -> Entry:
        """The sentences that do not end on that page or before it."""
        sentences = entry.sentences
        while len(self.pages(entry._replace(sentences=sentences))) > page + 1:
            sentences = sentences[:-1]
        return entry._replace(sentences=entry.sentences[len(sentences) :])

    def without(self, entry: Entry, unwanted: Sequence[Sentence], page: int) -> Entry:
        """Leaves out those that can go with no word moving on that page, which is being read."""

        def as_far_as_read(entry: Entry) -> str:
            lines = self.text_lines(entry)[: (page + 1) * self.height]
            return "\n".join(line.cells for line in lines)

        for sentence in reversed(unwanted):
            rest = entry._replace(sentences=tuple(s for s in entry.sentences if s is not sentence))
            has_the_page = rest.sentences and len(self.pages(rest)) > page
            if has_the_page and as_far_as_read(entry).startswith(as_far_as_read(rest)):
                entry = rest
        return entry

    def lines_above(self, board: BoardView) -> int:
        """How long a text can be without pushing the board off, if there is room for both."""
        return self.height - board.size if self.height > board.size else self.height

    def rows_under(self, page: Page, board: BoardView) -> range:
        """The whole board, or none of it."""
        return range(board.size if len(page) + board.size <= self.height else 0)

    def rows_from(self, nearest: int, board: BoardView) -> range:
        """As many as there are lines for, from that row or as close to it as fills them."""
        nearest = max(min(nearest, board.size - self.height), 0)
        return range(nearest, min(nearest + self.height, board.size))

    def lines(
        self, page: Page, board: BoardView, rows: range, language: Language, mark: str
    ) -> list[BrailleLine]:
        """Every cell of the display. The mark ends its first line."""
        below = [board.row(row, language, self.room) for row in reversed(rows)]
        if rows and not page and len(rows) < self.height:
            below.insert(0, board.heading(language, self.room))
        gap = [BrailleLine("")] * (self.height - len(page) - len(below))
        return [
            BrailleLine(cells[: self.room].ljust(self.room, BLANK) + (BLANK if at else mark), text)
            for at, (cells, text) in enumerate((*page, *gap, *below))
        ]

    def cell_under(self, place: int, board: BoardView, rows: range) -> Cell | None:
        """Routing keys are counted on from one line to the next."""
        line, across = divmod(place, self.width)
        from_the_bottom = self.height - 1 - line
        if 0 <= from_the_bottom < len(rows):
            return board.cell_under(across, rows[from_the_bottom], self.room)
        return None
