"""Decides what a display shows, from the messages, the reader's keys and the time."""

from typing import NamedTuple

from tactiboard.model.events import Key
from tactiboard.model.messages import Message, Phrase
from tactiboard.model.notation import Seat
from tactiboard.model.preferences import Language, Preferences
from tactiboard.output.addressing import answers
from tactiboard.output.braille.board import BoardView
from tactiboard.output.braille.history import Entry, History
from tactiboard.output.braille.keys import Browse, DisplayKey, Routing, routed
from tactiboard.output.braille.pages import BLANK, TABLES, BrailleLine, paginate
from tactiboard.output.braille.wording import braille_wording

# The last cell of the display is kept for these marks.
GOES_ON = "⣀"  # The message has another page.
UNREAD = "⣿"  # A later message waits.
# A page stays this long for each of its cells and each second of the seat's `reading_s`.
_READING_MS_A_CELL = 125


class Update(NamedTuple):
    """What the table hands a display: messages for its seat, and how things stand now."""

    messages: tuple[Message, ...]
    preferences: Preferences
    board: BoardView
    reader: Phrase | str | None = None  # What the messages call this seat's player.
    in_dialogue: bool = False


class Pager:
    """Fills a display with a page of the seat's messages, a row of the board, or an aside.

    An aside is a tile's description or the list of keys, and returns to where the reader was.
    Only what the player does replaces a page at once. News waits until the message before it has
    been panned to its end, and has stayed for long enough to be read.
    """

    def __init__(self, seat: Seat, update: Update, width: int = 20) -> None:
        self.width = width
        self._seat = seat
        self._latest = update
        self._history = History(self._entry(Phrase("braille.hello", seat=seat)))
        self._row: int | None = None  # Of the board, while the board is shown.
        self._aside: Entry | None = None
        self._page = self._page_before = 0
        self._shown_ms: float | None = None  # None once the player has asked for what comes next.
        self._awaits_reply = False  # The last key was DONE, ASK or MENU.

    @property
    def line(self) -> BrailleLine:
        """Exactly as wide as the display."""
        room, mark = self.width - 1, BLANK
        if self._row is not None and not self._aside:
            line = self._latest.board.row(self._row, self._language, room)
        else:
            pages = self._pages()
            self._page = min(self._page, len(pages) - 1)  # A wider display may have come.
            line, mark = pages[self._page], GOES_ON if pages[self._page + 1 :] else BLANK
        mark = UNREAD if self._history.has_unread else mark
        return BrailleLine(line.cells[:room].ljust(room, BLANK) + mark, line.text)

    def take(self, update: Update, t_ms: float) -> None:
        self._latest = update
        if self._row is not None:  # A new game may have a smaller board.
            self._row = min(self._row, update.board.size - 1)
        if not update.messages:
            return
        phrases = [phrase for message in update.messages for phrase in message.phrases]
        follows_on = update.in_dialogue and self._rests_on_the_newest() and self._may_step(t_ms)
        self._history.add(self._entry(*phrases)._replace(in_dialogue=update.in_dialogue))
        if self._awaits_reply or follows_on or any(answers(self._seat, m) for m in update.messages):
            self._awaits_reply = False
            self._show_newest(t_ms)
        self.let_time_pass(t_ms)

    def let_time_pass(self, t_ms: float) -> None:
        if not self._history.has_unread or self._is_browsing():
            return
        if self._page >= len(self._pages()) - 1 and self._has_been_read(t_ms):
            self._history.on()
            self._turn_to(0, t_ms)

    def press(self, key: DisplayKey, t_ms: float) -> Key | None:
        """Returns the table's button that the key stands for, if any."""
        self._awaits_reply = isinstance(key, Key)
        match key:
            case Key():
                return key
            case Routing(place) if self._row is None:
                return self.press(routed(place, self.width), t_ms)
            case Routing(place):
                self._route_on_the_board(place, t_ms)
            case Browse.NEWEST:
                self._show_newest(t_ms)
            case Browse.HELP:
                self._open_aside(Phrase("braille.keys"), t_ms)
            case Browse.BOARD:
                self._close_aside(t_ms)
                self._row = 0 if self._row is None else None
            case _ if self._aside:
                if not self._pan(key, t_ms):
                    self._close_aside(t_ms)
            case _ if self._row is not None:
                step = 1 if key in (Browse.PAN_ON, Browse.UP) else -1
                self._row = min(max(self._row + step, 0), self._latest.board.size - 1)
            case _:
                self._browse_messages(key, t_ms)
        return None

    def _browse_messages(self, key: Browse, t_ms: float) -> None:
        if self._pan(key, t_ms):
            return
        if key in (Browse.PAN_BACK, Browse.UP):
            self._history.back()
            self._turn_to(0, t_ms)
        elif self._history.on():
            self._turn_to(0, t_ms)
        elif self._page == len(self._pages()) - 1:
            self._shown_ms = None

    def _route_on_the_board(self, place: int, t_ms: float) -> None:
        assert self._row is not None
        board = self._latest.board
        if self._aside:
            self._close_aside(t_ms)
        elif cell := board.cell_under(place, self._row, self.width - 1):
            self._open_aside(board.describe(cell), t_ms)
        else:
            self._row = None
            self._turn_to(self._page, t_ms)

    def _pan(self, key: Browse, t_ms: float) -> bool:
        """False if the key leads out of what is shown."""
        page = self._page + {Browse.PAN_ON: 1, Browse.PAN_BACK: -1}.get(key, 0)
        if moves := page != self._page and 0 <= page < len(self._pages()):
            self._turn_to(page, t_ms)
        return moves

    def _open_aside(self, phrase: Phrase, t_ms: float) -> None:
        self._close_aside(t_ms)
        self._aside, self._page_before = self._entry(phrase), self._page
        self._turn_to(0, t_ms)

    def _close_aside(self, t_ms: float) -> None:
        self._turn_to(self._page_before if self._aside else self._page, t_ms)
        self._aside = None

    def _show_newest(self, t_ms: float) -> None:
        self._row = self._aside = None
        self._history.newest()
        self._turn_to(0, t_ms)

    def _turn_to(self, page: int, t_ms: float) -> None:
        self._page, self._shown_ms = page, t_ms

    def _is_browsing(self) -> bool:
        return self._row is not None or bool(self._aside) or self._history.looks_back

    def _rests_on_the_newest(self) -> bool:
        return not (self._is_browsing() or self._history.has_unread)

    def _may_step(self, t_ms: float) -> bool:
        """Whether a step of the menu may replace the page at once.

        Nobody knows who pressed MENU, so a step replaces only another step or a page that is read.
        """
        return self._history.shown.in_dialogue or (not self._page and self._has_been_read(t_ms))

    def _has_been_read(self, t_ms: float) -> bool:
        if self._shown_ms is None:
            return True
        pages, reading_s = self._pages(), self._latest.preferences.at(self._seat).reading_s
        cells = len(pages[min(self._page, len(pages) - 1)].cells)
        return t_ms - self._shown_ms >= cells * reading_s * _READING_MS_A_CELL

    def _pages(self) -> list[BrailleLine]:
        entry = self._aside or self._history.shown
        return paginate(entry.sentences, entry.table, self.width - 1)

    def _entry(self, *phrases: Phrase) -> Entry:
        words = braille_wording(self._language, self._latest.board.game.name)
        return Entry(
            tuple(words.line(phrase, self._latest.reader) for phrase in phrases), self._table
        )

    @property
    def _language(self) -> Language:
        return self._latest.preferences.at(self._seat).language or self._latest.preferences.language

    @property
    def _table(self) -> str:
        return TABLES[self._language][self._latest.preferences.at(self._seat).contracted]
