"""Moves that are typed, where there are no sensors or only switches."""

from random import Random

import pytest

from support.words import named, spoken
from tactiboard.games import GAMES
from tactiboard.model.messages import Phrase
from tactiboard.model.notation import Move


def kinds(table, *wanted):
    return [notice for notice in table.notices if notice.notice in wanted]


def verdict(table):
    return kinds(table, "fits", "refused", "declined", "played", "typed")[-1]


def moves_played(table):
    return [notice.move for notice in kinds(table, "played")]


def opened_quads(tactile_table, board="none"):
    table = tactile_table("quads", board=board)
    table.play("c3 PPPP", "e5 XXXX")
    return table


def test_a_cell_and_four_marks_lay_a_tile(tactile_table):
    table = opened_quads(tactile_table)
    table.type(1, "341333")
    assert (verdict(table).notice, verdict(table).move) == ("fits", "c4 LPPP")
    table.done(1)
    assert moves_played(table)[-1] == "c4 LPPP"


def test_marks_run_from_the_typists_own_far_side(tactile_table):
    table = opened_quads(tactile_table)
    table.play("c4 LPPP")
    table.type(2, "322333")
    assert verdict(table).move == "c2 PPDP"


def test_a_whole_entry_replaces_the_trial(tactile_table):
    table = tactile_table("four", board="none")
    table.type(1, "3344")
    table.done(1)
    assert [notice.cell for notice in kinds(table, "fits", "played")] == ["c3", "d4", "d4"]


def test_zero_is_ten(tactile_table):
    table = tactile_table("connect4", board="none", size=10, variants=["young"])
    table.type(1, "001221")
    assert verdict(table).cell == "j10"


@pytest.mark.parametrize("digits", ["771333", "341111", "341933"])
def test_a_wrong_entry_is_refused_whole_and_begins_no_other(tactile_table, digits):
    table = opened_quads(tactile_table)
    table.type(1, digits)
    assert (verdict(table).notice, verdict(table).cue) == ("typed", "no")
    table.type(1, "341333")
    assert verdict(table).move == "c4 LPPP"


def test_done_in_mid_entry_never_plays_the_entry_before(tactile_table):
    table = tactile_table("four", board="none")
    table.type(1, "334")
    table.done(1)
    table.done(1)
    assert [notice.reason for notice in kinds(table, "declined")] == ["no-tile"] * 2
    assert not moves_played(table)


def test_backspace_takes_back_a_digit_then_the_trial_then_asks_about_the_move(tactile_table):
    table = tactile_table("four", board="none")
    table.type(1, "4.33")
    table.done(1)
    table.type(2, "44.")
    table.done(2)
    assert verdict(table).reason == "no-tile"
    table.type(2, ".")
    table.ask(2)
    table.done(2)
    assert len(kinds(table, "undone")) == 1


def test_one_backspace_too_many_loses_neither_the_last_move_nor_the_next(tactile_table):
    table = tactile_table("four", board="none")
    table.play("c3 LLLP")
    table.type(2, "..22")
    table.done(2)
    assert [notice.cell for notice in kinds(table, "played", "undone")] == ["c3", "b2"]


def test_digits_in_the_menu_pick_its_items_and_are_no_move(tactile_table):
    table = tactile_table("four", board="none")
    table.play("c3 LLLP")
    table.menu()
    table.type(2, "22")
    assert table.notices[-1].fields["name"] == "words_per_minute"
    table.done(2)
    assert len(moves_played(table)) == 1


def test_each_seat_has_its_own_digits_and_only_the_mover_lays(tactile_table):
    table = tactile_table("four", board="none")
    table.type(1, "3")
    table.type(2, "55")
    assert verdict(table).reason == "not-your-turn"
    table.type(1, "4")
    assert verdict(table).cell == "c4"


def test_a_digit_is_said_and_not_felt(tactile_table):
    table = tactile_table("quads", board="presence")
    before = table.vibrations(1), table.buzzer_pulses()
    table.type(1, "3")
    table.wait(1)
    assert table.notices[-1].text == spoken("typed", what=Phrase("mark.P"))
    assert (table.vibrations(1), table.buzzer_pulses()) == before


def test_the_star_goes_back_through_the_moves(tactile_table):
    table = opened_quads(tactile_table)
    table.type(1, "***")
    last, before, end = (notice.text for notice in table.notices[-3:])
    assert (named("e5") in last, named("c3") in before) == (True, True)
    assert end == spoken("no-earlier-move")


def test_the_slash_says_what_is_left_and_after_a_digit_reads_that_row(tactile_table):
    table = opened_quads(tactile_table)
    table.play("c4 LPPP")
    table.type(1, "/")
    table.type(2, "/")
    table.type(1, "5/")
    own, other, row = kinds(table, "answer")
    assert ("16" in own.text, "17" in other.text, row.fields["topic"]) == (True, True, "row")
    assert named("e5") in row.text


def test_a_cursor_moves_by_the_players_own_left_and_right(tactile_table):
    table = tactile_table("four", board="none")
    table.type(1, "^^>=")
    table.done(1)
    table.type(2, "^^>=")
    table.done(2)
    assert [notice.cell for notice in kinds(table, "played")] == ["b2", "e5"]
    table.type(1, "<<")
    assert [notice.cue for notice in table.notices[-2:]] == ["answer", "no"]


def test_a_gamepad_names_a_tile_by_its_buttons(tactile_table):
    table = tactile_table("quads", board="none")
    table.type(1, "^=")
    for _ in range(2):
        table.ask(1)
    while not kinds(table, "fits", "refused"):
        table.done(1)
    assert verdict(table).cell == "a1"
    assert verdict(table).face.startswith("P")


def test_the_computers_move_needs_only_done_and_its_drawn_tile_is_typed(tactile_table):
    table = tactile_table("connect4", board="none", variants=["young"], computers=[2], level=1)
    table.play("d4 YRRY", "d5 VVYB")
    table.type(1, "1331")
    table.wait(1)
    (wanted,) = kinds(table, "computer")
    table.done(1)
    assert moves_played(table)[-1] == wanted.move
    assert sorted(wanted.face) == sorted("RGGR")


@pytest.mark.parametrize("typed_first", [True, False])
def test_on_switches_only_the_tile_is_typed(tactile_table, typed_first):
    table = opened_quads(tactile_table, "presence")
    steps = [lambda: table.type(1, "1333"), lambda: table.put("c4", "LPPP")]
    for step in steps if typed_first else reversed(steps):
        step()
    assert verdict(table).move == "c4 LPPP"
    table.type(1, "3313")  # It has been turned where it lies.
    assert (verdict(table).notice, verdict(table).face) == ("refused", "PPLP")


@pytest.mark.parametrize("board", ["presence", "polarity"])
def test_four_in_a_row_on_plain_switches_asks_no_question(tactile_table, board):
    table = tactile_table("four", board=board)
    light, dark = ("LLLP", "LLLX", "LPPP", "LXXX"), ("DDDP", "DDDX", "DPPP")
    for row, (one, two) in enumerate(zip(light, (*dark, None), strict=True), 1):
        for seat, cell, face in ((1, f"a{row}", one), (2, f"c{row}", two))[: 1 + bool(two)]:
            table.put(cell, face)
            table.done(seat)
    assert [notice.winner for notice in kinds(table, "over")] == [1]
    assert not kinds(table, "menu", "choice", "unnamed", "declined")


def test_a_pole_tells_whose_tile_it_is(tactile_table):
    table = tactile_table("four", board="polarity")
    table.put("c3", "DDDP")
    assert (verdict(table).notice, verdict(table).reason) == ("refused", "not-yours")


@pytest.mark.parametrize("board", ["none", "presence", "polarity"])
@pytest.mark.parametrize("name", GAMES)
def test_random_moves_of_every_game_are_played_as_they_were_made(tactile_table, name, board):
    open_hands = [variant for variant in GAMES[name].variants if variant == "open"]
    table = tactile_table(name, board=board, variants=open_hands)
    position, random = table._table.controller.match.position, Random(f"{name} {board}")
    for number in range(24):
        if position.over:
            break
        move = random.choice(position.plain_moves())
        if isinstance(move, Move):  # Tiles with a bonus come first, and use it.
            bonuses = [each for each in position.plain_moves() if each.face.bonus]
            move = random.choice(bonuses) if bonuses and number > 2 else move
            move = random.choice([move, *filter(position.allows, position.variations(move))])
        table.play(str(move))
        position = position.after(move)
    assert len(moves_played(table)) > 6
    assert not kinds(table, "repair", "refused", "declined")
