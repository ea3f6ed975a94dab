"""One box and one motor for all the players."""

from functools import partial

import pytest

from support.fingertip import QuickFingertip
from support.games import OPENING, last
from support.internals import submit
from support.menu import press_until
from support.words import spoken
from tactiboard.games import GAMES
from tactiboard.model.events import Key, PairDevice, Press
from tactiboard.output.quick import SECRET_LONG_MS

PILE = ["line-R", "square-G", "ell-V", "line-Y"]
FIRST, SECOND, THIRD = [str(tile.face) for tile in GAMES["connect4"].tiles.tiles[:3]]


@pytest.fixture
def quick(table_with):
    """Makes a reader with the quick style at both seats."""
    return partial(table_with, {"vibration": "quick"}, {"vibration": "quick"}, board="reader")


def is_missions(notice):
    return notice.notice == "missions"


def ask_for_missions(table):
    table.ask(1)
    press_until(table, lambda: table.ask(1), is_missions)


def test_a_cell_is_chosen_by_vibration_alone(quick):
    table = quick()
    table.play(OPENING[0])
    table.put("pad", "XXXX")
    (finger := QuickFingertip(table, 1)).signals()
    felt = []
    for press in (table.done, table.ask, table.done, table.ask, table.done):
        press(1)
        felt += finger.signals()
    assert felt == [
        ("which", [1]),
        ("answer", [2]),
        ("which", [2, 1]),
        ("answer", [2, 2]),
        ("fits", []),
    ]
    table.done(1)
    assert (last(table, "played").seat, last(table, "played").cell) == (2, "b2")


def test_the_box_keeps_the_movers_missions_until_their_tile_is_on_the_pad(quick):
    table = quick(game="connect4", missions=PILE)
    table.play(f"c3 {FIRST}", f"c4 {SECOND}")
    (finger := QuickFingertip(table, 1)).signals()
    ask_for_missions(table)  # Player 1 still has a hand on the box.
    table.wait_for_cues()
    assert "cards" not in [cue for cue, _ in finger.signals()]
    assert table.notices[-2].text == spoken("pad.missions")
    table.put("pad", THIRD)
    ask_for_missions(table)
    assert finger.missions() == PILE[2:]


@pytest.mark.parametrize(
    ("moves", "again"),
    [
        (["c3 RRRY", "c4 VVYB"], "c4 VVYB"),
        (["c3 RRRY", "c4 VVYB"], "c3 RRRY"),
        (["c3 RRRY", "c4 RVVB/remove c3"], "RRRY"),
    ],
)
def test_a_tile_that_the_last_player_handled_opens_no_secret(quick, moves, again):
    table = quick(game="connect4", missions=PILE)
    table.play(*moves)
    *cell, face = again.split()
    if cell:
        table.lift(*cell)
    table.put("pad", face)
    ask_for_missions(table)
    table.wait_for_cues()
    assert SECRET_LONG_MS not in table.vibrations(1)


def test_what_another_seats_page_asks_is_not_felt_on_the_box(reader):
    table = reader("connect4", missions=PILE)
    table.put("pad", FIRST)
    table.wait_for_cues()
    before = table.vibrations(1)
    press_until(table, lambda: submit(table, Press(Key.ASK, 2)), is_missions)
    table.wait_for_cues()
    assert (table.notices[-1].to, table.vibrations(1)) == ([2], before)


def test_somebody_who_plays_alone_feels_their_missions_at_any_time(quick):
    table = quick(game="connect4", missions=PILE, computers=[1])
    ask_for_missions(table)
    assert QuickFingertip(table, 1).missions() == PILE[2:]


def test_the_box_lets_in_the_page_of_any_seat(reader):
    table = reader()
    submit(table, PairDevice(2, 1))
    table.done(1)
    assert (table.notices[-1].fields["outcome"], table.notices[-1].seat) == ("admitted", 2)
