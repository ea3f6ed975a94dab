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
TURN = {"kind": Kind.TURN, "subject": "turn"}


def said(text, kind, *, waits=True, subject=None):
    phrases = (Phrase("value.list", items=text),)
    return Message(kind, Cue.TAKEN, (1,), phrases, waits=waits, subject=subject)


class Display:
    """The display of seat 1, with the test as its table and its reader."""

    def __init__(self, width=20, game="quads", size=6, tiles=None, height=1, quarters=0, **seat):
        self.t_ms = 0
        board = BoardView(GAMES[game], size, tiles or {}, quarters)
        self._update = Update((), Preferences().with_seat(1, **seat), board)
        self.pager = Pager(1, self._update, width, height)

    @property
    def page(self):
        return in_print(self.pager.lines[0].cells)

    @property
    def mark(self):
        return self.pager.lines[0].cells[-1]

    def tell(self, text, *, own=False, in_dialogue=False):
        said = (Phrase("value.list", items=text),)
        message = Message(Kind.PLAYED, Cue.TAKEN, (1,) if own else (1, 2), said)
        update = self._update._replace(messages=(message,), in_dialogue=in_dialogue)
        self.pager.take(update, self.t_ms)

    @property
    def lines(self):
        return [in_print(line.cells) for line in self.pager.lines]

    def take(self, *messages):
        self.pager.take(self._update._replace(messages=messages), self.t_ms)

    def read_on(self):
        pages = [self.page]
        while self.mark in (GOES_ON, UNREAD):
            self.press(Browse.PAN_ON)
            pages.append(self.page)
        return pages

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
        assert len(display.pager.lines[0].cells) == width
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
    row = display.pager.lines[0].cells
    assert display.press(Routing(row.index("⠿"))) is None
    assert display.page.startswith(f"{Cell(column, 1)}: red,")
    display.press(Routing(0))
    assert display.pager.lines[0].cells == row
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
    assert display.pager.lines[0].cells.rstrip("⠀") == cells


@pytest.mark.parametrize("name", ["李", "😀", "a\tb\0", "{cell}", "\u202e"])
@pytest.mark.parametrize("language", ["en", "fr"])
def test_any_name_gives_a_full_line_of_cells(name, language):
    display = Display(language=language)
    display.tell(name, own=True)
    assert [ord(cell) >> 8 for cell in display.pager.lines[0].cells] == [0x28] * 20


def test_stale_news_is_not_left_for_the_reader_to_pan_through():
    display = Display()
    display.take(said("my own move", Kind.PLAYED, waits=False), said("computer to play", **TURN))
    display.take(said("put it back", Kind.REPAIR, subject="repair"))
    display.take(said("all is well", Kind.RESTORED, subject="repair"))
    display.take(said("lay it", Kind.COMPUTER, subject="trial"))
    assert display.read_on() == ["my own move.", "all is well.", "lay it."]


def test_stale_news_stays_while_it_is_under_the_fingers():
    display = Display()
    display.take(said("my own move", Kind.PLAYED, waits=False), said("computer to play", **TURN))
    display.press(Browse.PAN_ON)
    display.take(said("lay it", Kind.COMPUTER, subject="trial"))
    assert display.read_on() == ["computer to play.", "lay it."]


def test_news_that_must_arrive_follows_the_replies_that_passed_over_it():
    display = Display()
    display.take(said("my own move", Kind.PLAYED, waits=False), said("a new mission", Kind.DEALT))
    display.take(said("a broken sensor", Kind.FAULT), said("a mere tip", Kind.TIP))
    for answer in ("first answer", "second answer"):
        display.take(said(answer, Kind.ANSWER, waits=False))
    assert display.read_on() == ["second answer.", "a new mission.", "a broken sensor."]


def test_the_menu_steps_on_while_news_waits_behind_it():
    display = Display()
    display.take(said("my own move", Kind.PLAYED, waits=False), said("a new mission", Kind.DEALT))
    display.press(Key.MENU)
    for step in ("first", "second"):
        display.tell(step, in_dialogue=True)
    assert display.read_on() == ["second.", "a new mission."]


@pytest.mark.parametrize("height", [2, 4, 10])
def test_a_long_message_fills_every_line_and_loses_no_word(height):
    display, words = Display(12, height=height), []
    display.tell(" ".join([LONG] * 3), own=True)
    while display.mark == GOES_ON:
        assert all(display.lines)
        words += display.lines
        display.press(Browse.PAN_ON)
    assert " ".join(words + display.lines).startswith(" ".join([LONG] * 3) + ".")


def test_news_that_fits_above_the_board_comes_at_once():
    display = Display(20, height=8)
    display.tell("my own move", own=True)
    display.tell("their move")
    display.tell("one too many for it")
    assert display.lines[:3] == ["my own move.", "their move.", "6 - - - - - -"]
    assert display.mark == UNREAD


@pytest.mark.parametrize(
    ("quarters", "heading", "line", "row"),
    [
        (0, "a b c d e f", 9, "1 - ⠿ - - - -"),
        (1, "f e d c b a", 8, "b  - - - - - ⠿"),  # Digits are letters without their number sign.
        (2, "f e d c b a", 4, "1 - - - - ⠿ -"),
        (3, "a b c d e f", 5, "b  ⠿ - - - - -"),
    ],
)
def test_the_whole_board_is_shown_as_it_lies_before_the_reader(quarters, heading, line, row):
    display = Display(32, tiles={Cell(1, 0): Face("PPPP")}, height=10, quarters=quarters)
    display.press(Browse.BOARD)
    assert (display.lines[3], display.lines[line].split()) == (heading, row.split())
    board = display.lines[4:]
    display.press(Routing(32 * line + display.pager.lines[line].cells.index("⠿")))
    assert (display.lines[0][:3], display.lines[4:]) == ("b1:", board)


def test_a_board_taller_than_the_display_is_panned_and_fills_it():
    display = Display(20, "connect4", 8, height=3)
    rows = []
    for key in (Browse.BOARD, *[Browse.PAN_ON] * 3, Browse.DOWN, Browse.PAN_BACK):
        display.press(key)
        rows.append("".join(line[0] for line in display.lines))
    assert rows == ["321", "654", "876", "876", "765", "432"]
