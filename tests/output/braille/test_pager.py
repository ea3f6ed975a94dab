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
from tactiboard.output.braille.pager import Pager, Update

LONG = "one two three four five six seven eight nine ten"


class Display:
    """The display of seat 1, with the test as its table and its reader."""

    def __init__(self, width=20, game="quads", size=6, tiles=None, **seat):
        self.t_ms = 0
        board = BoardView(GAMES[game], size, tiles or {}, 0)
        self._update = Update((), Preferences().with_seat(1, **seat), board)
        self.pager = Pager(1, self._update, width)

    @property
    def page(self):
        return in_print(self.pager.line.cells)

    @property
    def mark(self):
        return self.pager.line.cells[-1]

    def tell(self, text, *, own=False, in_dialogue=False):
        said = (Phrase("value.list", items=text),)
        message = Message(Kind.PLAYED, Cue.TAKEN, (1,) if own else (1, 2), said)
        update = self._update._replace(messages=(message,), in_dialogue=in_dialogue)
        self.pager.take(update, self.t_ms)

    def press(self, *keys):
        return [self.pager.press(key, self.t_ms) for key in keys][-1]

    def wait(self, seconds):
        self.t_ms += 1000 * seconds
        self.pager.let_time_pass(self.t_ms)


@pytest.fixture(autouse=True)
def _liblouis():
    require_bindings("louis")


@pytest.mark.parametrize("width", [12, 14, 20, 40, 80])
def test_long_text_pans_and_loses_no_word(width):
    display = Display(width)
    display.tell(LONG, own=True)
    pages = [display.page]
    while display.mark == GOES_ON:
        assert len(display.pager.line.cells) == width
        display.press(Browse.PAN_ON)
        pages.append(display.page)
    assert " ".join(pages) == f"{LONG}."


def test_a_word_longer_than_the_display_goes_on_over_pages():
    display = Display(12)
    display.tell("abcdefghijklmnop", own=True)
    first = display.page
    display.press(Browse.PAN_ON)
    assert first + display.page == "abcdefghijklmnop."


@pytest.mark.parametrize(
    "keys", [(), (Browse.PAN_ON,), (Browse.UP,), (Browse.BOARD,), (Browse.HELP,)], ids=str
)
@pytest.mark.parametrize("count", [1, 3 * MOST_ENTRIES])
def test_news_never_wipes_out_what_is_being_read(keys, count):
    display = Display()
    display.tell("earlier", own=True)
    display.tell(LONG, own=True)
    for key in keys:
        display.press(key)
    page = display.page
    for number in range(count):
        display.tell(f"news {number}")
        display.wait(60)
    assert (display.page, display.mark) == (page, UNREAD)
    display.press(Browse.NEWEST)
    assert display.page == f"news {count - 1}."


@pytest.mark.parametrize("reading_s", [2, 8])
def test_news_follows_once_the_last_page_has_had_its_time(reading_s):
    display = Display(reading_s=reading_s)
    display.tell("earlier", own=True)  # Eight cells, with its full stop.
    display.tell("news")
    display.wait(reading_s - 0.1)
    assert display.page == "earlier."
    display.wait(0.1)
    assert display.page == "news."


def test_news_still_comes_once_the_history_is_full():
    display = Display()
    for number in range(2 * MOST_ENTRIES):
        display.tell(f"own {number}", own=True)
    display.tell("news")
    assert display.mark == UNREAD
    display.wait(60)
    assert display.page == "news."


def test_panning_past_the_end_asks_for_the_next_news_at_once():
    display = Display()
    display.tell("earlier", own=True)
    display.press(Browse.PAN_ON)
    display.tell("news")
    assert display.page == "news."


def test_the_reply_to_ones_own_tile_or_key_comes_at_once_and_the_rest_can_be_read_again():
    display = Display()
    display.tell(LONG, own=True)
    display.tell("news")
    display.tell("verdict", own=True)
    assert display.page == "verdict."
    display.press(Browse.UP)
    assert display.page == "news."
    assert display.press(Key.MENU) is Key.MENU
    display.tell("menu")
    assert display.page == "menu."


def test_anothers_menu_waits_for_the_reader_and_then_shows_its_latest_step():
    display = Display()
    display.tell(LONG, own=True)
    display.press(Browse.PAN_ON)
    page = display.page
    for step in ("first", "second", "third"):
        display.wait(60)
        display.tell(step, in_dialogue=True)
    assert display.page == page
    display.press(Browse.DOWN)
    assert display.page == "third."
    display.tell("fourth", in_dialogue=True)
    assert display.page == "fourth."


@pytest.mark.parametrize("width", [12, 20, 40])
def test_the_ends_of_any_display_are_ask_and_done(width):
    display = Display(width)
    keys = [display.press(Browse.NEWEST, Routing(place)) for place in (0, 3, 2, width - 1)]
    assert keys == [Key.ASK, Key.MENU, None, Key.DONE]


@pytest.mark.parametrize("place", [20, 21, 39])
def test_a_routing_key_on_a_displays_second_line_plays_no_move(place):
    assert Display(20).press(Routing(place)) is None


def test_a_row_that_the_next_game_lacks_gives_way_to_its_last():
    display = Display(game="connect4", size=8)
    display.press(Browse.BOARD, *[Browse.UP] * 7)
    assert display.page.startswith("8 -")
    display.pager.take(Update((), Preferences(), BoardView(GAMES["quads"], 6, {}, 0)), 0)
    assert display.page == "6 - - - - - -"


@pytest.mark.parametrize("width", [12, 20, 40])
@pytest.mark.parametrize("column", [0, 7])
def test_a_routing_key_describes_the_cell_whose_sign_is_under_it(width, column):
    display = Display(width, "connect4", 8, {Cell(column, 1): Face("RYGV")})
    display.press(Browse.BOARD, Browse.UP)
    row = display.pager.line.cells
    assert display.press(Routing(row.index("⠿"))) is None
    assert display.page.startswith(f"{Cell(column, 1)}: red,")
    display.press(Routing(0))
    assert display.pager.line.cells == row
    display.press(Routing(0))
    assert display.page == "seat 1"


@pytest.mark.parametrize(
    ("seat", "cells"),
    [
        ({}, "⠽⠕⠥⠀⠉⠼⠉⠲"),
        ({"contracted": True}, "⠽⠀⠉⠼⠉⠲"),
        ({"language": "fr"}, "⠽⠕⠥⠀⠉⠠⠩⠲"),  # Antoine's digits.
    ],
)
def test_each_seat_has_its_own_braille_table(seat, cells):
    display = Display(**seat)
    display.tell("you c3", own=True)
    assert display.pager.line.cells.rstrip("⠀") == cells


@pytest.mark.parametrize("name", ["李", "😀", "a\tb\0", "{cell}", "\u202e"])
@pytest.mark.parametrize("language", ["en", "fr"])
def test_any_name_gives_a_full_line_of_cells(name, language):
    display = Display(language=language)
    display.tell(name, own=True)
    assert [ord(cell) >> 8 for cell in display.pager.line.cells] == [0x28] * 20
