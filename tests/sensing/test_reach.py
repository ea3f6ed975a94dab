"""Boards unlike the data sheets, from the pins to the words."""

import pytest

from support.calibration import calibrated_earlier
from support.games import OPENING, kinds, last, notices_of
from support.internals import hands_of
from support.menu import pick_marks
from support.words import says
from tactiboard.model.notation import Cell

MOVES = (*OPENING, "c4 LPPP", "c2 PPDP")
COMPLAINTS = {"warning", "fault", "repair", "unseated", "clear"}


def calibrate(table, place="a1"):
    table.select(1, "calibrate")
    table.wait(1)
    table.put(place, "PPPP")
    table.wait(0.5)
    table.done(2)
    table.lift(place)
    table.notices.clear()


def warnings(table):
    return [(n.fields.get("cause"), n.cell) for n in notices_of(table, "warning")]


@pytest.mark.parametrize("board", ["hall", "reed"])
@pytest.mark.parametrize(
    "flaws",
    [
        {"strength": -0.6},
        {"strength": 1.5},
        {"offset_counts": -200},
        {"noise_counts": 12},
        {"hum_counts": 60},
        {"sag_counts": 150},
        {"strength": -0.8, "offset_counts": 150, "noise_counts": 8, "sag_counts": 100},
    ],
    ids=str,
)
def test_a_board_within_reach_plays_once_it_is_calibrated(tactile_table, board, flaws):
    table = tactile_table(board=board, flaws=flaws)
    calibrate(table, "a1" if board == "hall" else "pad")
    table.play(*MOVES)
    table.wait(3)
    assert not COMPLAINTS & set(kinds(table))


@pytest.mark.parametrize("strength", [0.6, -0.8, 1.5])
@pytest.mark.parametrize("laid_after_s", [0.9, 1.2, 1.5, 1.8])
def test_a_pad_is_calibrated_while_the_motors_make_it_sag(tactile_table, strength, laid_after_s):
    table = tactile_table(board="reed", flaws={"strength": strength, "sag_counts": 150})
    table.select(1, "calibrate")
    table.wait(laid_after_s)
    table.put("pad", "PPPP")
    table.wait(0.5)
    assert last(table, "calibrate").fields["strength"] == pytest.approx(strength, rel=0.2)


def test_tiles_with_a_centre_magnet_read_on_a_hall_board(tactile_table):
    table = tactile_table(flaws={"centre_magnets": True})
    calibrate(table)
    table.play(*MOVES)
    table.wait(3)
    assert not COMPLAINTS & set(kinds(table))


@pytest.mark.parametrize(
    ("flaws", "cause"),
    [
        ({"strength": 0.5}, "weak"),
        ({"strength": 1.9}, "strong"),
        ({"strength": -1}, "upside-down"),
        ({"noise_counts": 45}, "noise"),
        ({"offset_counts": -800}, "supply"),
        ({"offset_counts": 1200}, "supply"),
    ],
    ids=str,
)
def test_beyond_reach_the_board_is_blamed_and_not_the_player(tactile_table, home, flaws, cause):
    calibrated_earlier(home)
    table = tactile_table(home=home, flaws=flaws)
    table.wait(2)
    table.put("c3", "PPPP")
    table.wait(4)
    assert warnings(table)[-1] == (cause, "c3")
    assert last(table, "warning").fields["part"] == "calibration"
    assert not {"fits", "refused", "unseated"} & set(kinds(table))
    table.done(1)
    assert says(last(table, "declined"), "unreadable.cell")


def test_hum_beyond_reach_is_named(command):
    script = "wait 3\nput c3 PPPP\nwait 3\n"
    outcome = command("simulate", "--json", "--flaw", "hum_counts=250", typed=script)
    assert {each["cause"] for each in outcome.notices("warning")} == {"noise"}
    assert outcome.notices("unseated", "refused") == []


def test_a_tile_that_the_board_cannot_read_may_be_named_and_played(tactile_table, home):
    calibrated_earlier(home)
    table = tactile_table(home=home, flaws={"strength": 0.5})
    table.put("c3", "PPPP")
    table.wait(2)
    table.select(1, "name")
    table.done(1)
    pick_marks(table, 1, "PPPP")
    table.done(1)
    assert last(table, "played").face == "PPPP"


@pytest.mark.parametrize("moves", [(), OPENING])
def test_a_tile_on_the_edge_of_its_well_is_not_the_boards_fault(tactile_table, moves):
    table = tactile_table()
    table.play(*moves)
    table.perch("c4", "LPPP")
    table.wait(3)
    assert kinds(table)[-1] == "unseated"
    assert warnings(table) == []


def test_warming_while_switched_off_is_no_magnet(table):
    with table.switched_off():
        table.drift(-200)
    table.play(*MOVES[2:])
    table.wait(3)
    assert not COMPLAINTS & set(kinds(table))


def test_a_cell_that_cannot_be_zeroed_is_named_once(tactile_table, home):
    table = tactile_table(home=home)
    with table.switched_off():
        (home / "calibration-hall-6.json").unlink()
        world = hands_of(table).world
        world.offset_mt[world.sensor(Cell.parse("b2"), 1)] = 3.4  # A stray magnet.
    table.wait(15)
    assert warnings(table) == [("no-zero", "b2")]


def test_a_calibration_that_cannot_be_read_is_not_overwritten(tactile_table, home):
    home.mkdir()
    (home / "calibration-hall-6.json").write_text(newer := '{"calibration":3}')
    tactile_table(home=home)
    assert (home / "calibration-hall-6.1.json").read_text() == newer


@pytest.mark.parametrize(("strength", "content"), [(1, ""), (0.6, '{"calibrat'), (-1.5, "")])
def test_a_game_goes_on_when_the_calibration_is_lost(tactile_table, home, strength, content):
    table = tactile_table(home=home, flaws={"strength": strength})
    calibrate(table)
    table.play(*MOVES[:3])
    with table.switched_off():
        (home / "calibration-hall-6.json").write_text(content)
    table.wait(3)
    table.play(MOVES[3])
    assert says(last(table, "warning"), "warning.calibration.file")
    assert COMPLAINTS & set(kinds(table)) == {"warning"}
