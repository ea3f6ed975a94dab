import pytest

from support.games import OPENING, kinds, last
from support.menu import pick_marks
from support.words import spoken
from tactiboard.model.messages import Phrase


@pytest.mark.parametrize("rail", [0, 4095])
def test_a_played_tile_is_trusted_over_its_broken_sensor(table, rail):
    table.stick_sensor("c3", "se", rail)
    table.wait(2)
    assert [(each.notice, each.cell) for each in table.notices] == [("fault", "c3")]
    table.wait(3)
    table.play("c4 LPPP")
    table.mend_sensor("c3", "se")
    table.wait(0.5)
    assert kinds(table) == ["fault", "fits", "played", "turn", "recovered"]


def test_a_move_into_a_broken_cell_is_declared_with_the_buttons(table):
    table.stick_sensor("c4")
    table.wait(2)
    table.put("c4", "LPPP")
    table.select(1, "name")
    table.done(1)  # The only cell that needs it.
    pick_marks(table, 1, "LPPP")
    assert (table.notices[-1].notice, table.notices[-1].face) == ("fits", "LPPP")
    table.done(1)
    assert last(table, "played").cell == "c4"
    table.play("c2 PPDP")


def test_a_button_held_for_ten_seconds_is_a_fault_and_no_press(table):
    table.put("c4", "LPPP")
    with table.holding("done", 1):
        table.wait(10.1)
        assert table.notices[-1].text == spoken(
            "fault.button", button=Phrase("button.done", seat=1)
        )
    assert kinds(table) == ["fits", "fault", "recovered"]
    table.done(1)
    assert last(table, "played").cell == "c4"


def test_slow_drift_changes_nothing(tactile_table):
    table = tactile_table()
    with table.expect_silence():
        for _ in range(30):
            table.drift(4)
            table.wait(1)
    table.play(*OPENING)


def test_tiles_that_lie_there_at_power_on_are_named_for_removal(tactile_table):
    table = tactile_table()
    with table.switched_off():
        table.put("b2", "PPPP")
        table.put("d4", "LPPP")
    table.done(1)
    assert table.notices[-1].reason == "repair"
    table.lift("b2")
    table.lift("d4")
    assert [each.cell for each in table.notices if each.notice == "clear"] == ["b2", "d4"]
    table.play("b2 PPPP")


def test_after_a_power_cut_the_game_resumes_and_the_board_is_put_right(table):
    table.play("c4 LPPP")
    with table.switched_off():
        table.lift("e5")
        table.put("a1", "XXXX")
    assert kinds(table) == ["ready", "resumed", "turn", "repair"]
    assert (last(table, "resumed").moves, last(table, "turn").seat) == (3, 2)
    table.lift("a1")
    table.put("e5", "XXXX")
    table.play("c2 PPDP")


def test_a_pulled_cable_is_one_fault_and_the_game_goes_on(command):
    script = "put c3 PPPP\nunplug\nwait 30\nplug\nwait 0.1\ndone 1\n"
    outcome = command("simulate", "--json", typed=script)
    fits, fault, recovered, played = outcome.notices(
        "fits", "fault", "recovered", "repair", "played"
    )
    assert (fault["notice"], fault["cell"], recovered["notice"]) == ("fault", None, "recovered")
    assert 1000 <= fault["t"] - fits["t"] <= 1300
    assert played["cell"] == "c3"
