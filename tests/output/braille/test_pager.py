"""What a display shows, in virtual time."""

import pytest

from support.braille_player import GOES_ON, UNREAD, in_print
from support.programs import require_bindings
from tactiboard.games import GAMES
from tactiboard.model.events import Key
from tactiboard.model.messages import Cue, Kind, Message, Phrase
from tactiboard.model.notation import Cell, Face
from tactiboard.model.preferences import Preferences
from tactiboard.output.braille.board import BoardView
from tactiboard.output.braille.history import MOST_ENTRIES
from tactiboard.output.braille.keys import Browse, Routing
from tactiboard.output.braille.reader import Reader, Update

LONG = "one two three four five six seven eight nine ten"


class Desk:
    def __init__(self, width=20, game="quads", size=6, tiles=None, **seat):
        self.t_ms = 0
        board = BoardView(GAMES[game], size, tiles or {}, 0)
        self._update = Update((), Preferences().with_seat(1, **seat), board)
        self.reader = Reader(1, self._update, width)

    @property
    def page(self):
        return in_print(self.reader.line.cells)

    @property
    def mark(self):
        return self.reader.line.cells[-1]

    def tell(self, text, *, own=False, in_dialogue=False):
        said = (Phrase("value.list", items=text),)
        message = Message(Kind.PLAYED, Cue.TAKEN, (1,) if own else (1, 2), said)
        update = self._update._replace(messages=(message,), in_dialogue=in_dialogue)
        self.reader.take(update, self.t_ms)

    def press(self, *keys):
        return [self.reader.press(key, self.t_ms) for key in keys][-1]

    def wait(self, seconds):
        self.t_ms += 1000 * seconds
        self.reader.let_time_pass(self.t_ms)


@pytest.fixture(autouse=True)
def _liblouis():
    require_bindings("louis")


@pytest.mark.parametrize("width", [12, 14, 20, 40, 80])
def test_long_text_pans_and_loses_no_word(width):
    desk = Desk(width)
    desk.tell(LONG, own=True)
    pages = [desk.page]
    while desk.mark == GOES_ON:
        assert len(desk.reader.line.cells) == width
        desk.press(Browse.PAN_ON)
        pages.append(desk.page)
    assert " ".join(pages) == f"{LONG}."


def test_a_word_longer_than_the_display_goes_on_over_pages():
    desk = Desk(12)
    desk.tell("abcdefghijklmnop", own=True)
    first = desk.page
    desk.press(Browse.PAN_ON)
    assert first + desk.page == "abcdefghijklmnop."


@pytest.mark.parametrize(
    "keys", [(), (Browse.PAN_ON,), (Browse.UP,), (Browse.BOARD,), (Browse.HELP,)], ids=str
)
@pytest.mark.parametrize("count", [1, 3 * MOST_ENTRIES])
def test_news_never_wipes_out_what_is_being_read(keys, count):
    desk = Desk()
    desk.tell("earlier", own=True)
    desk.tell(LONG, own=True)
    desk.press(*keys) if keys else None
    page = desk.page
    for number in range(count):
        desk.tell(f"news {number}")
        desk.wait(60)
    assert (desk.page, desk.mark) == (page, UNREAD)
    desk.press(Browse.NEWEST)
    assert desk.page == f"news {count - 1}."


@pytest.mark.parametrize(("reading_s", "stays_s"), [(2, 2), (8, 8)])
def test_news_follows_once_the_last_page_has_had_its_time(reading_s, stays_s):
    desk = Desk(reading_s=reading_s)
    desk.tell("earlier", own=True)  # Eight cells, with its full stop.
    desk.tell("news")
    desk.wait(stays_s - 0.1)
    assert desk.page == "earlier."
    desk.wait(0.1)
    assert desk.page == "news."


def test_panning_past_the_end_asks_for_the_next_news_at_once():
    desk = Desk()
    desk.tell("earlier", own=True)
    desk.press(Browse.PAN_ON)
    desk.tell("news")
    assert desk.page == "news."


def test_the_reply_to_ones_own_tile_or_key_comes_at_once_and_the_rest_can_be_read_again():
    desk = Desk()
    desk.tell(LONG, own=True)
    desk.tell("news")
    desk.tell("verdict", own=True)
    assert desk.page == "verdict."
    desk.press(Browse.UP)
    assert desk.page == "news."
    assert desk.press(Key.MENU) is Key.MENU
    desk.tell("menu")
    assert desk.page == "menu."


def test_anothers_menu_waits_for_the_reader_and_then_shows_its_latest_step():
    desk = Desk()
    desk.tell(LONG, own=True)
    desk.press(Browse.PAN_ON)
    page = desk.page
    for step in ("first", "second", "third"):
        desk.wait(60)
        desk.tell(step, in_dialogue=True)
    assert desk.page == page
    desk.press(Browse.DOWN)
    assert desk.page == "third."
    desk.tell("fourth", in_dialogue=True)
    assert desk.page == "fourth."


@pytest.mark.parametrize("width", [12, 20, 40])
def test_the_ends_of_any_display_are_ask_and_done(width):
    desk = Desk(width)
    keys = [desk.press(Browse.NEWEST, Routing(place)) for place in (0, 3, 2, width - 1)]
    assert keys == [Key.ASK, Key.MENU, None, Key.DONE]


@pytest.mark.parametrize("width", [12, 20, 40])
@pytest.mark.parametrize("column", [0, 7])
def test_a_routing_key_describes_the_cell_whose_sign_is_under_it(width, column):
    desk = Desk(width, "connect4", 8, {Cell(column, 1): Face("RYGV")})
    desk.press(Browse.BOARD, Browse.UP)
    row = desk.reader.line.cells
    assert desk.press(Routing(row.index("⠿"))) is None
    assert desk.page.startswith(f"{Cell(column, 1)}: red,")
    desk.press(Routing(0))
    assert desk.reader.line.cells == row
    desk.press(Routing(0))
    assert desk.page == "seat 1"


@pytest.mark.parametrize(
    ("seat", "cells"),
    [
        ({}, "⠽⠕⠥⠀⠉⠼⠉⠲"),
        ({"contracted": True}, "⠽⠀⠉⠼⠉⠲"),
        ({"language": "fr"}, "⠽⠕⠥⠀⠉⠠⠩⠲"),  # Antoine's digits.
    ],
)
def test_each_seat_has_its_own_braille_table(seat, cells):
    desk = Desk(**seat)
    desk.tell("you c3", own=True)
    assert desk.reader.line.cells.rstrip("⠀") == cells


@pytest.mark.parametrize("name", ["李", "😀", "a\tb\0", "{cell}", "\u202e"])
@pytest.mark.parametrize("language", ["en", "fr"])
def test_any_name_gives_a_full_line_of_cells(name, language):
    desk = Desk(language=language)
    desk.tell(name, own=True)
    assert [ord(cell) >> 8 for cell in desk.reader.line.cells] == [0x28] * 20
