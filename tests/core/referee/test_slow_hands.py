"""What beginners do: a tile out of turn, one parked on the board, one lifted to be read."""

import pytest

from support.games import kinds, last
from support.internals import match_of
from support.words import player, says, spoken

MISSIONS = ["line-V", "square-V", "ell-V", "line-G", "ell-G", "square-G"]


def test_the_owner_of_a_tile_laid_out_of_turn_feels_no(table):
    table.put("c4", "DPPP")
    table.wait(1)
    assert says(table.notices[-1], "to-move", who=player(1))
    assert table.vibrations(2)[-1] == 700


def test_a_parked_tile_is_named_for_removal_and_not_the_good_move(table):
    table.put("a6", "LLPP")
    table.put("c4", "LPPP")
    assert [(each.notice, each.cell) for each in table.notices[-2:]] == [
        ("fits", "c4"),
        ("refused", "a6"),
    ]
    table.lift("a6")
    table.done(1)
    assert last(table, "played").cell == "c4"


def test_another_seats_trials_do_not_restart_the_answers(tactile_table):
    table = tactile_table("connect4")
    table.play("d4 RRRY", "e4 YYGG")
    for _ in range(3):
        table.ask(1)
        table.put("f4", "VVVR")
        table.lift("f4")
    assert last(table, "missions").to == [1]


def test_whoever_puts_back_a_tile_that_a_bonus_removed_is_told_so(tactile_table):
    table = tactile_table("connect4", missions=MISSIONS)
    table.play("d4 RRRY", "e4 YYGG", "f4 RVVB/remove d4")
    table.put("d4", "RRRY")
    assert says(table.notices[-1], "removed", cell="d4")
    table.lift("f4")
    table.done(2)
    table.done(1)
    assert "undone" in kinds(table)


def against_the_computer(tactile_table, **options):
    table = tactile_table(computers=[2], level=1, **options)
    table.play("c3 PPPP")
    table.put((answer := last(table, "computer")).cell, answer.face)
    return table, answer


def test_with_the_coach_a_stray_done_undoes_nothing(tactile_table):
    table, answer = against_the_computer(tactile_table, coach=True)
    table.lift(answer.cell)
    table.done(1)
    assert table.notices[-1].notice == "take-back"
    table.put(answer.cell, answer.face)
    assert "undone" not in kinds(table)


@pytest.mark.parametrize("coach", [False, True])
def test_both_moves_are_taken_back_with_both_tiles_lifted(tactile_table, coach):
    table, answer = against_the_computer(tactile_table, coach=coach)
    table.lift(answer.cell)
    table.lift("c3")
    table.wait(3)
    table.done(1)
    table.done(1)
    assert last(table, "turn").seat == 1
    table.play("a1 XXXX")


def test_the_computers_tile_asks_for_done_once_it_is_laid(tactile_table):
    table = tactile_table("connect4", computers=[2], level=1)
    table.play("d4 RRRY", "e4 YYGG")
    table.put("a1", "VVVR")
    table.lift("a1")
    table.put((answer := last(table, "computer")).cell, answer.face)
    assert table.notices[-1].text.endswith(spoken("press-done"))
    table.ask(1)
    assert table.notices[-1].text == spoken("computer.in-place")


def test_a_lifted_tile_is_asked_back_with_no_word_of_covering_it(tactile_table):
    table = tactile_table("connect4")
    table.play("d4 RRRY", "e4 YYGG")
    table.lift("d4")
    table.wait(3)
    assert table.notices[-1].text == spoken("repair.empty", cell="d4")


def test_the_motor_tells_which_mission_was_completed(tactile_table):
    table = tactile_table("connect4", missions=["square-R", *MISSIONS])
    table.play("d4 RRRY")
    table.wait_for_cues()
    felt = len(table.vibrations(2))
    table.play("e4 RRGR")
    table.wait_for_cues()
    scored, d4, square, red = [450, 120, 120, 450], [120] * 8, [120] * 2, [120]
    assert table.vibrations(2)[felt:-2] == scored + d4 + square + red


def test_the_young_score_points(tactile_table):
    table = tactile_table("connect4", variants=["young"])
    table.play("d4 RRRY", "e4 RRGR")
    assert says(last(table, "mission"), "point", who=player(1))
    assert says(table.notices[1], "game.connect4.turn.first")


def test_the_level_changes_in_mid_game(tactile_table):
    table, _ = against_the_computer(tactile_table)
    table.select(1, "level", 3)
    assert match_of(table).level == 3


def test_a_muted_buzzer_leaves_the_motors_running(table):
    table.select(1, "buzzer", "off")
    table.wait_for_cues()
    beeps = len(table.buzzer_pulses())
    table.put("a1", "LPPP")
    table.wait(1)
    assert (len(table.buzzer_pulses()), table.vibrations(1)[-1]) == (beeps, 700)
