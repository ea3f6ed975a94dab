"""The table learns a home-made board from a builder who does as it says, or nearly."""

import pytest

from support.learning import ENDS, assert_reads_right, learn, play, stored
from support.wired import HomeMade, run_until, table_on
from support.words import says
from tactiboard.model.events import Key, Select, Stroke, Typed
from tactiboard.model.notation import Seat

BOARDS = {
    "closed is high": {},
    "closed is low": {"closed": 0, "size": 3, "spare": 7},
    "floating inputs": {"spare": 16, "floating": True, "scan_ms": 100},
    "floating, sent slowly": {"spare": 4, "floating": True, "scan_ms": 200, "sends_changes": True},
    "bounce": {"bounce_ms": 150},
    "only changes": {"sends_changes": True, "closed": 0, "bounce_ms": 60},
    "matrix": {"line_length": 8, "size": 4},
    "unknown lines": {"line_length": None},
    "pieces at the start": {"lying": {"a1": 1, "c3": 1, "d2": 1}},
    "analogue": {"analogue": True, "spare": 4, "floating": True},
    "poles": {"analogue": True, "kind": "polarity", "scan_ms": 100, "size": 8, "reach": 0.2},
}


@pytest.mark.parametrize("made", BOARDS.values(), ids=BOARDS)
def test_it_learns_every_cell_and_asks_for_each_twice(home, made):
    wires = HomeMade(**made)
    builder = learn(wires, home)
    assert [step["cell"] for step in builder.steps("walk")] == wires.names
    assert sorted(step["cell"] for step in builder.steps("check")) == sorted(wires.names)
    assert_reads_right(wires, home)


@pytest.mark.parametrize("sends_changes", [False, True])
def test_play_learns_first_then_plays_and_remembers(home, sends_changes):
    wires = HomeMade(6, sends_changes=sends_changes)
    with table_on(wires, home) as (table, builder):
        run_until(table, lambda: table.controller.ready)
        kinds = [each.notice for each in builder.notices]
        assert set(kinds[: kinds.index("ready")]) == {"calibrate"}
        assert play(table, builder, wires, "c2") == ["c2"]
        assert "fault" not in [each.notice for each in builder.notices]
    with table_on(wires, home) as (table, builder):
        table.run(3000)
        assert play(table, builder, wires, "e5") == ["e5"]
        assert not builder.steps("tap")


@pytest.mark.parametrize("buttons", [True, False], ids=["DONE", "no button"])
@pytest.mark.parametrize("analogue", [False, True])
@pytest.mark.parametrize("dead", [("c2",), ("a1", "b1"), ("a3", "b3", "c3", "d3")], ids=str)
def test_dead_cells_are_skipped_and_named(home, dead, analogue, buttons):
    wires = HomeMade(dead=dead, analogue=analogue, scan_ms=100, reach=0.25)
    builder = learn(wires, home, buttons=buttons, taps=("b2", "d4"))
    assert builder.steps("learned")[0]["dead"] == list(dead)
    assert_reads_right(wires, home, dead)


@pytest.mark.parametrize("buttons", [True, False], ids=["DONE", "no button"])
@pytest.mark.parametrize("pair", [("b2", "c2"), ("a1", "d4")], ids=str)
def test_two_cells_on_one_wire_are_named_and_dead(home, pair, buttons):
    wires = HomeMade(one_wire=pair)
    builder = learn(wires, home, buttons=buttons)
    assert builder.steps("learned")[0]["shared"] == [list(pair)]
    assert says(builder.notices[-1], "wiring.one-wire")
    assert_reads_right(wires, home, pair)


@pytest.mark.parametrize("pair", [("b2", "c2"), ("c2", "b2")], ids=str)
def test_a_magnet_that_also_closes_the_next_switch_leaves_both_cells_dead(home, pair):
    wires = HomeMade(also_closes=dict([pair]))
    learn(wires, home, taps=("a1", "d4"))
    assert_reads_right(wires, home, pair)


@pytest.mark.parametrize("line_length", [None, 3])
@pytest.mark.parametrize("cell", HomeMade(3).names)
def test_any_missing_diode_is_named_and_nothing_is_stored(home, cell, line_length):
    wires = HomeMade(3, line_length=line_length, missing_diodes=(cell,))
    assert learn(wires, home).steps("failed")[0]["missing_diodes"] == [cell]
    assert not stored(wires, home)


def test_a_matrix_with_no_diodes_is_not_walked_to_its_end_and_is_never_played(home):
    wires = HomeMade(6, line_length=6, missing_diodes=HomeMade(6).names)
    with table_on(wires, home) as (table, builder):
        run_until(table, lambda: len(builder.steps("tap")) == 2)
        assert len(builder.steps("check")) < 20
        assert says(builder.notices[-2], "wiring.no-diodes")
        assert not table.controller.ready


def lays(*layouts, each_ms=3000):
    def act(builder):
        for names in layouts:
            builder.lay(*names.split())
            yield each_ms

    return act


SLIPS = {
    "slides": [("walk", "a2", lays("d1", "c2", "b2", "a2", each_ms=500))],
    "rests on a known cell": [("walk", "a2", lays("c1", "b1", "a2"))],
    "rests on a later cell": [("walk", "a2", lays("b2"))],
    "is one cell out": [("walk", "a3", lays("c3")), ("walk", "b3", lays("a3"))],
    "swaps two cells": [("walk", "b2", lays("c2")), ("walk", "c2", lays("b2"))],
    "walks a row backwards": [
        ("walk", f"{asked}3", lays("", f"{taken}3", each_ms=600))
        for asked, taken in zip("abcd", "dcba", strict=True)
    ],
    "uses a second piece": [("walk", "c1", lays("b1 c1"))],
    "goes for a coffee": [("walk", "c3", lays("b3", "", each_ms=300_000))],
    "forgets a piece in the check": [("check", "b2", lays("b1 b2"))],
}


@pytest.mark.parametrize("analogue", [False, True])
@pytest.mark.parametrize("slips", SLIPS.values(), ids=SLIPS)
def test_a_slip_is_put_right_with_no_button(home, slips, analogue):
    wires = HomeMade(analogue=analogue, scan_ms=100)
    assert not learn(wires, home, buttons=False, slips=slips).slips
    assert_reads_right(wires, home)


def test_a_wire_that_was_shared_once_is_not_trusted_if_the_other_cell_stays_unknown(home):
    wires = HomeMade(one_wire=("a1", "d4"))

    def skip_it_next_time(builder):
        builder.slips["walk", "d4"] = lays("")
        builder.slips["unfelt", "d4"] = presses(Key.DONE)
        yield from lays("", "d4", each_ms=500)(builder)

    assert not learn(wires, home, slips=[("walk", "d4", skip_it_next_time)]).slips
    assert_reads_right(wires, home, ("a1", "d4"))


def test_a_slow_builder_is_waited_for(home):
    wires = HomeMade(3, scan_ms=100)
    builder = learn(wires, home, buttons=False, pace_ms=8000)
    assert len(builder.steps("walk")) == 9
    assert_reads_right(wires, home)


@pytest.mark.parametrize("analogue", [False, True])
def test_a_piece_that_was_overlooked_at_the_start_does_no_harm(home, analogue):
    wires = HomeMade(analogue=analogue, scan_ms=100)
    slips = [
        ("tap", None, lays("d4", "d4 a1", "d4", "d4 b2", "d4", each_ms=1000)),
        ("walk", "a1", lays("d4 a1")),
        ("walk", "b1", lays("")),
    ]
    learn(wires, home, slips=slips)
    assert_reads_right(wires, home)


def test_a_black_piece_in_one_pass_is_not_learned_as_white(home):
    def black(builder):
        builder.lay()
        builder.lying["b2"] = -1
        yield 0

    wires = HomeMade(kind="polarity", analogue=True, scan_ms=100)
    builder = learn(wires, home, slips=[("walk", "b2", black)])
    assert "a white piece" in builder.notices[0].text
    assert_reads_right(wires, home)


def presses(*keys):
    def act(builder):
        for key in keys:
            builder.press(key)
            yield 100

    return act


def test_done_after_a_cell_out_of_habit_skips_nothing(home):
    builder = learn(wires := HomeMade(3), home, slips=[("walk", "b2", presses(Key.DONE))])
    assert not any(says(each, "wiring.skipped") for each in builder.notices)
    assert_reads_right(wires, home)


def test_ask_repeats_and_menu_or_backspace_goes_back(home):
    with table_on(wires := HomeMade(3), home) as (table, builder):

        def backspace(_):
            table.submit(Typed(1, Stroke.BACK))
            yield 0

        builder.slips = {
            ("walk", "b1"): presses(Key.ASK),
            ("walk", "a2"): presses(Key.MENU, Key.DONE),
            ("walk", "c2"): backspace,
        }
        run_until(table, lambda: builder.steps(*ENDS))
    asked = " ".join(step["cell"] for step in builder.steps("walk"))
    assert asked == "a1 b1 b1 c1 a2 c1 a2 b2 c2 b2 c2 a3 b3 c3"
    assert_reads_right(wires, home)


LEAVE = presses(Key.MENU, Key.MENU, Key.MENU, Key.DONE)


def test_leaving_with_no_wiring_switches_the_table_off(home):
    with table_on(wires := HomeMade(3), home, slips=[("walk", "b1", LEAVE)]) as (table, _):
        run_until(table, lambda: table.shut_down)
    assert not table.controller.ready
    assert not stored(wires, home)


def test_a_pulled_cable_is_one_fault_and_loses_no_cell(home):
    wires = HomeMade(3)

    def pull(builder):
        wires.plugged_in = False
        yield 120_000
        wires.plugged_in = True

    builder = learn(wires, home, slips=[("walk", "b2", pull)])
    told = [each.notice for each in builder.notices if each.notice != "calibrate"]
    assert told == ["fault", "recovered"]
    assert_reads_right(wires, home)


def choose_calibrate(table):
    table.submit(Select(Seat(1), "calibrate"))
    table.run(100)


def test_a_board_in_order_plays_at_once_but_menu_can_learn_that_it_is_mirrored(home):
    wires = HomeMade(3, is_in_order=True, line_length=None)
    wires.input_of = {name: n // 3 * 3 + 2 - n % 3 for n, name in enumerate(wires.names)}
    with table_on(wires, home) as (table, builder):
        run_until(table, lambda: table.controller.ready, 2000)
        choose_calibrate(table)
        run_until(table, lambda: builder.steps("learned") and not table.interlude)
        table.run(3000)
        assert play(table, builder, wires, "a1") == ["a1"]
        assert "fault" not in [each.notice for each in builder.notices]
    with table_on(wires, home) as (table, builder):
        table.run(3000)
        assert play(table, builder, wires, "a2") == ["a2"]


def test_a_game_goes_on_after_the_wiring_is_learned_again(home):
    learn(wires := HomeMade(3, sends_changes=True), home)
    with table_on(wires, home) as (table, builder):
        table.run(3000)
        play(table, builder, wires, "a1")
        play(table, builder, wires, "c2")
        choose_calibrate(table)
        run_until(table, lambda: builder.steps("learned") and not table.interlude)
        table.run(5000)
        assert builder.notices[-1].notice in ("repair", "take-back")
        builder.lay("a1", "c2")
        table.run(3000)
        assert play(table, builder, wires, "b2") == ["a1", "c2", "b2"]


def test_leaving_the_menus_learning_keeps_the_wiring_and_the_game(home):
    learn(wires := HomeMade(3), home)
    with table_on(wires, home, slips=[("tap", None, LEAVE)]) as (table, builder):
        table.run(3000)
        play(table, builder, wires, "a1")
        builder.lay = lambda *names: None
        choose_calibrate(table)
        run_until(table, lambda: builder.steps("left") and not table.interlude)
        assert play(table, builder, wires, "b2") == ["a1", "b2"]


def test_it_speaks_french_and_gives_each_cell_on_the_motor(home):
    with table_on(HomeMade(3), home, language="fr") as (table, builder):
        run_until(table, lambda: len(builder.steps("walk")) == 6)
        assert builder.notices[0].text.startswith("Le plateau va apprendre son câblage.")
        run_until(table, lambda: (on := table.cues.playing(1)) and on.message.numbers == (3, 2))
