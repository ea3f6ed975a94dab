import json

import numpy as np
import pytest

from support.calibration import calibrated_earlier
from support.games import OPENING, kinds, last, notices_of
from support.internals import hands_of
from support.words import says, spoken
from tactiboard.games import GAMES
from tactiboard.model.notation import Face

INVERTED = {"strength": -0.7}


def stored_gain(home):
    return json.loads((home / "calibration-hall-6.json").read_text()).get("gain")


@pytest.fixture
def calibrating(tactile_table, home):
    table = tactile_table(home=home, flaws=INVERTED)
    table.select(1, "calibrate")
    table.wait(1)
    return table


def lay(table, cell, face="PPPP"):
    table.put(cell, face)
    table.wait(1)
    return table.notices[-1]


def test_the_offer_is_taken_with_menu_and_is_not_made_again(tactile_table, home):
    table = tactile_table(home=home, flaws=INVERTED, coach=True)
    assert says(last(table, "calibrate"), "calibrate.unsigned")
    table.menu()
    table.wait(1)
    assert says(lay(table, "d4"), "calibrate.upside-down")
    assert table.vibrations(seat=2)[-1] == 120
    table.done(2)
    table.lift("d4")
    assert kinds(table)[-1] == "welcome"
    assert np.median(stored_gain(home)) == pytest.approx(-0.7, abs=0.08)
    with table.switched_off():
        pass
    assert "calibrate" not in kinds(table)
    table.play(*OPENING)


@pytest.mark.parametrize("coach", [True, False])
def test_the_offer_leaves_the_menu_within_reach(tactile_table, coach):
    table = tactile_table(flaws={}, coach=coach)
    assert kinds(table).count("calibrate") == 1
    table.ask(1)
    table.menu()
    assert table.notices[-1].fields["name"] == "games"


def test_a_board_with_no_hall_sensors_is_offered_nothing(tactile_table):
    table = tactile_table(board="reed", pad=False, flaws={})
    assert "calibrate" not in kinds(table)
    table.select(1, "calibrate")
    assert table.notices[-1].cue == "no"


def test_another_tile_or_one_that_is_not_pressed_in_teaches_nothing(calibrating, home):
    assert lay(calibrating, "a1", "XXXX").reason == "other-tile"
    calibrating.perch("b2", "PPPP")
    calibrating.wait(1)
    calibrating.done(1)
    assert calibrating.notices[-1].notice == "calibrate"
    calibrating.menu()
    assert "unchanged" in last(calibrating, "back").text
    assert stored_gain(home) is None


def test_a_beginner_who_forgets_done_is_reminded_and_nothing_is_stored(calibrating, home):
    calibrating.wait(30)
    assert says(calibrating.notices[-1], "calibrate.reminder")
    measured = lay(calibrating, "f6").text
    calibrating.ask(2)
    assert calibrating.notices[-1].text == measured
    calibrating.notices.clear()
    calibrating.wait(30)
    assert [notice.text for notice in calibrating.notices] == [measured]
    calibrating.wait(155)
    assert stored_gain(home) is None
    assert "unchanged" in last(calibrating, "back").text
    assert (kinds(calibrating)[-1], calibrating.notices[-1].cell) == ("clear", "f6")


@pytest.mark.parametrize("flaws", [None, {}], ids=["known sign", "unknown sign"])
def test_every_tile_but_the_one_that_is_asked_for_is_another_tile(tactile_table, home, flaws):
    table = tactile_table("connect4", size=6, home=home, flaws=flaws)
    table.select(1, "calibrate")
    table.wait(1)
    assert table.notices[-1].face == "YYGW"
    for face in sorted({str(tile.face) for tile in GAMES["connect4"].tiles.tiles} - {"YYGW"}):
        table.notices.clear()
        assert lay(table, "b2", face).reason == "other-tile", face
        table.done(1)
        table.lift("b2")
    assert says(lay(table, "b2", "VVYB"), "calibrate.other-tile")
    table.wait(200)
    assert stored_gain(home) is None


def test_one_tile_cannot_reverse_a_board_but_two_can(tactile_table, home):
    calibrated_earlier(home)
    table = tactile_table(home=home, flaws=INVERTED)
    table.select(1, "calibrate")
    table.wait(1)
    for cell in ("a1", "b1"):
        answer = lay(table, cell)
        table.done(1)
        table.lift(cell)
        assert (answer.reason, answer.face, stored_gain(home)[0]) == ("other-tile", "XXXX", 1)
    assert says(lay(table, "a1", "XXXX"), "calibrate.upside-down")
    table.done(1)
    assert stored_gain(home)[0] == pytest.approx(-0.7, abs=0.1)
    assert json.loads((home / "calibration-hall-6.before.json").read_text())["gain"][0] == 1


def test_a_pad_that_is_wholly_measured_still_waits_for_done(tactile_table, home):
    table = tactile_table(board="reed", home=home, flaws=INVERTED)
    table.select(1, "calibrate")
    for quarters in (0, 2):
        table.wait(2)
        hands_of(table).put("pad", Face("PPPP"), quarters)
        table.wait(1)
        table.lift("pad")
    assert table.notices[-1].text == f"{spoken('calibrate.complete')} {spoken('calibrate.finish')}"
    assert "gain" not in (home / "calibration-reed-6.json").read_text()
    table.done(2)
    assert "gain" in (home / "calibration-reed-6.json").read_text()


def test_one_slip_onto_menu_does_not_lose_a_walk(calibrating, home):
    for cell in ("a1", "b1"):
        lay(calibrating, cell)
        calibrating.lift(cell)
    calibrating.menu()
    calibrating.done(1)
    assert stored_gain(home)


def test_a_game_under_way_waits_and_goes_on(table):
    table.select(1, "calibrate")
    table.lift("c3")
    table.wait(3)
    lay(table, "a1")
    table.done(1)
    assert "repair" not in kinds(table)[: kinds(table).index("back")]
    table.lift("a1")
    table.put("c3", "PPPP")
    table.play("c4 LPPP")
    assert [notice.cell for notice in notices_of(table, "played")] == ["c4"]


def test_a_recording_of_it_replays_the_same_in_french(tactile_table, tmp_path, home):
    path = tmp_path / "game.jsonl"
    table = tactile_table(home=home, flaws=INVERTED, coach=True, lang="fr", record=path)
    table.menu()
    table.wait(1)
    assert "à l’envers" in lay(table, "d4").text
    table.done(1)
    table.lift("d4")
    table.play(*OPENING)
    first = list(table.notices)
    with table.switched_off():
        assert tactile_table.replay(path).notices == first
    table.play("c4 LPPP")
    with table.switched_off():  # This recording begins with the gains in its header.
        assert tactile_table.replay(path).notices == table.notices
