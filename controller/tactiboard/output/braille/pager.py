"""Decides what a display shows, from the messages, the reader's keys and the time."""

from collections.abc import Sequence
from typing import NamedTuple

from tactiboard.model.events import Key
from tactiboard.model.messages import Message, Phrase
from tactiboard.model.notation import Cell, Seat
from tactiboard.model.preferences import Language, Preferences
from tactiboard.output.addressing import answers
from tactiboard.output.braille.board import BoardView
from tactiboard.output.braille.history import Entry, History, Sentence
from tactiboard.output.braille.keys import Browse, DisplayKey, Routing, routed
from tactiboard.output.braille.pages import BLANK, TABLES, BrailleLine
from tactiboard.output.braille.sheet import Page, Sheet
from tactiboard.output.braille.wording import braille_wording
from tactiboard.output.precedence import comes_again, is_outdated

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
    """Fills a display with a page of the seat's messages, rows of the board, or an aside.

    An aside is a tile's description or the list of keys, and returns to where the reader was.
    Only what the player does replaces a page at once. News waits until the message before it has
    been panned to its end, and has stayed for long enough to be read.
    """

    def __init__(self, seat: Seat, update: Update, width: int = 20, height: int = 1) -> None:
        self.sheet = Sheet(width, height)
        self._seat = seat
        self._latest = update
        self._history = History(self._own_entry(Phrase("braille.hello", seat=seat)))
        self._row: int | None = None  # The nearest that is shown, while the board is asked for.
        self._aside: Entry | None = None
        self._page = self._page_before = 0
        self._shown_ms: float | None = None  # None once the player has asked for what comes next.
        self._awaits_reply = False  # The last key was DONE, ASK or MENU.

    @property
    def lines(self) -> list[BrailleLine]:
        """Exactly as many and as wide as the display's."""
        page, rows = self._on_show()
        mark = GOES_ON if page and self._pages()[self._page + 1 :] else BLANK
        mark = UNREAD if self._history.has_unread else mark
        return self.sheet.lines(page, self._board, rows, self._language, mark)

    def take(self, update: Update, t_ms: float) -> None:
        self._latest = update
        if not (messages := update.messages):
            return
        history = self._history
        follows_on = update.in_dialogue and not self._is_browsing() and self._may_step(t_ms)
        is_reply = self._awaits_reply or follows_on or any(answers(self._seat, m) for m in messages)
        history.take_from_unread(lambda old: is_outdated(old, messages))
        owed = self._take_what_is_owed(messages) if is_reply else []
        said = (Sentence(self._words(p), message) for message in messages for p in message.phrases)
        history.add(Entry(tuple(said), self._table, update.in_dialogue))
        if is_reply:
            self._awaits_reply = False
            self._show_newest(t_ms)
        elif not self._is_browsing():
            self._shorten_shown(messages)
        for entry in owed:
            history.add(entry._replace(in_dialogue=False))
        self.let_time_pass(t_ms)

    def let_time_pass(self, t_ms: float) -> None:
        if not self._history.has_unread or self._is_browsing():
            return
        if self._page >= len(self._pages()) - 1 and self._has_been_read(t_ms):
            self._history.on()
            self._turn_to(0, t_ms)
        while self._history.has_unread and (joined := self._joined_with_next()):
            self._history.join_next_unread(joined)

    def press(self, key: DisplayKey, t_ms: float) -> Key | None:
        """Returns the table's button that the key stands for, if any."""
        self._awaits_reply = isinstance(key, Key)
        match key:
            case Key():
                return key
            case Routing(place) if cell := self._cell_under(place):
                self._open_aside(self._board.describe(cell), t_ms)
            case Routing(place) if self._row is None:
                return self.press(routed(place, self.sheet.width), t_ms)
            case Routing() if self._aside:
                self._close_aside(t_ms)
            case Routing():
                self._row = None
                self._turn_to(self._page, t_ms)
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
                step = self.sheet.height if key in (Browse.PAN_ON, Browse.PAN_BACK) else 1
                step *= 1 if key in (Browse.PAN_ON, Browse.UP) else -1
                self._row = self.sheet.rows_from(self._row, self._board).start + step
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

    def _on_show(self) -> tuple[Page, range]:
        """The text, and the rows of the board."""
        if self._row is not None and not self._aside:
            return (), self.sheet.rows_from(self._row, self._board)
        pages = self._pages()
        self._page = min(self._page, len(pages) - 1)  # A larger display may have come.
        return pages[self._page], self.sheet.rows_under(pages[self._page], self._board)

    def _cell_under(self, place: int) -> Cell | None:
        return self.sheet.cell_under(place, self._board, self._on_show()[1])

    def _take_what_is_owed(self, reply: Sequence[Message]) -> list[Entry]:
        """The news that must arrive, and that the reader has not reached when a reply cuts in."""

        def is_owed(old: Message) -> bool:
            return comes_again(old, reply) and not is_outdated(old, reply)

        page = self._page_before if self._aside else self._page
        owed, _ = self.sheet.beyond(self._history.shown, page).split(is_owed)
        was_left = owed.sentences and not self._history.looks_back
        return [*([owed] if was_left else []), *self._history.take_from_unread(is_owed)]

    def _shorten_shown(self, news: Sequence[Message]) -> None:
        shown = self._history.shown
        stale, _ = shown.split(lambda old: is_outdated(old, news))
        self._history.shown = self.sheet.without(shown, stale.sentences, self._page)

    def _joined_with_next(self) -> Entry | None:
        """On a display of several lines, news that fits under the message need not wait."""
        shown, news = self._history.shown, self._history.next_unread
        if self.sheet.height == 1 or news.in_dialogue or news.table != shown.table:
            return None
        joined = shown._replace(sentences=shown.sentences + news.sentences)
        fits = len(self.sheet.text_lines(joined)) <= self.sheet.lines_above(self._board)
        return joined if fits else None

    def _pan(self, key: Browse, t_ms: float) -> bool:
        """False if the key leads out of what is shown."""
        page = self._page + {Browse.PAN_ON: 1, Browse.PAN_BACK: -1}.get(key, 0)
        if moves := page != self._page and 0 <= page < len(self._pages()):
            self._turn_to(page, t_ms)
        return moves

    def _open_aside(self, phrase: Phrase, t_ms: float) -> None:
        self._close_aside(t_ms)
        self._aside, self._page_before = self._own_entry(phrase), self._page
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

    def _may_step(self, t_ms: float) -> bool:
        """Whether a step of the menu may replace the page at once.

        Nobody knows who pressed MENU, so a step replaces only another step or a page that is read.
        """
        is_read = not (self._page or self._history.has_unread) and self._has_been_read(t_ms)
        return self._history.shown.in_dialogue or is_read

    def _has_been_read(self, t_ms: float) -> bool:
        if self._shown_ms is None:
            return True
        pages, reading_s = self._pages(), self._latest.preferences.at(self._seat).reading_s
        cells = sum(len(line.cells) for line in pages[min(self._page, len(pages) - 1)])
        return t_ms - self._shown_ms >= cells * reading_s * _READING_MS_A_CELL

    def _pages(self) -> list[Page]:
        return self.sheet.pages(self._aside or self._history.shown)

    def _own_entry(self, phrase: Phrase) -> Entry:
        return Entry((Sentence(self._words(phrase)),), self._table)

    def _words(self, phrase: Phrase) -> str:
        words = braille_wording(self._language, self._latest.board.game.name)
        return words.line(phrase, self._latest.reader)

    @property
    def _board(self) -> BoardView:
        return self._latest.board._replace(as_it_lies=self.sheet.height > 1)

    @property
    def _language(self) -> Language:
        return self._latest.preferences.at(self._seat).language or self._latest.preferences.language

    @property
    def _table(self) -> str:
        return TABLES[self._language][self._latest.preferences.at(self._seat).contracted]
