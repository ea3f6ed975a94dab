"""`tactiboard calibrate` on a board whose wiring is to be learned."""

import pytest

from support.learning import assert_reads_right, learn, play, stored
from support.wired import Builder, HomeMade, table_on
from support.words import says, spoken
from tactiboard.boards.clock import VirtualClock
from tactiboard.boards.grid.mapped import Remapped
from tactiboard.cli import calibrate
from tactiboard.storage.wiring import wiring_path


@pytest.fixture
def calibrating(command, monkeypatch):
    def run(wires, *arguments):
        builder, printing = Builder(wires.lying), calibrate.printing

        def joined(table, *others, **named):
            builder.join(table)
            return printing(table, *others, **named)

        monkeypatch.setattr(calibrate, "RealClock", VirtualClock)
        monkeypatch.setattr(calibrate, "printing", joined)
        monkeypatch.setattr(calibrate, "load_settings", lambda *_: wires.settings())
        monkeypatch.setattr(calibrate.boards, "open_board", lambda _, clock: wires.board(clock))
        return command("calibrate", *arguments)

    return run


@pytest.mark.parametrize("size", [3, 10])
def test_calibrate_learns_a_board_of_any_size(calibrating, home, size):
    outcome = calibrating(wires := HomeMade(size, scan_ms=100))
    assert outcome.status == 0
    assert outcome.out.endswith(f"{spoken('wiring.learned')}\nStored in {wiring_path(home)}\n")
    assert_reads_right(wires, home)


def test_calibrate_fails_on_a_missing_diode_and_keeps_the_stored_wiring(calibrating, home):
    learn(wires := HomeMade(3, line_length=3), home)
    before, wires.missing_diodes = stored(wires, home), ("b2",)
    outcome = calibrating(wires)
    assert (outcome.status, stored(wires, home)) == (1, before)
    assert says(outcome.out, "wiring.no-diode", cells="b2")


def test_there_is_nothing_to_calibrate_with_no_sensors(command, home):
    home.mkdir()
    (home / "settings.toml").write_text('[board]\nkind = "none"\n')
    assert "nothing to calibrate" in command("calibrate").refusal()


def test_a_board_that_orders_its_own_cells_as_a_pico_does_can_be_learned(calibrating, home):
    wires = HomeMade(3, line_length=3, is_in_order=True)
    inner = wires.board
    wires.board = lambda clock: Remapped(inner(clock), clock)
    wires.input_of = {name: 8 - number for number, name in enumerate(wires.names)}
    assert calibrating(wires).status == 0
    with table_on(wires, home) as (table, builder):
        table.run(2000)
        assert play(table, builder, wires, "a2") == ["a2"]
