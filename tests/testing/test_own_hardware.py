"""The fixture as a maker uses it: with wires, devices and drivers that are not ours."""

import threading
from itertools import pairwise

import pytest
from gpiozero import LED, PWMLED, Button, Device, GPIOPinInUse

from support.games import kinds, last, notices_of
from tactiboard.testing import BadInput

ROWS, COLUMNS = [4, 17, 27, 22], [5, 6, 13, 19]
WIRES = {"rows": ROWS, "columns": COLUMNS}
CELLS = [f"{column}{row}" for row in "1234" for column in "abcd"]
BOARDS = ["hall", "reed", "reader", "presence", "polarity", "none"]

PLUG_IN = """
from tactiboard.drivers import Driver, DriverSettings, Pin


class Settings(DriverSettings, frozen=True):
    wires: tuple[Pin, ...]


class Wires(Driver):
    Settings = Settings
    is_in_order = True

    def __init__(self, settings, hardware):
        self.inputs = [hardware.input(number, "down") for number in settings.wires]

    def read(self):
        return [each.value for each in self.inputs]
"""


@pytest.fixture
def table_for(tactile_table, tmp_path):
    def make(text, game="four", **options):
        (path := tmp_path / "settings.toml").write_text(text)
        return tactile_table(game, settings=path, **options)

    return make


def matrix(rows=ROWS, columns=COLUMNS, drive="low"):
    return (
        '[board]\nkind = "presence"\nsize = 4\ndriver = "matrix"\n'
        f'rows = {rows}\ncolumns = {columns}\ndrive = "{drive}"\n'
    )


def cells_that_work(table):
    found = []
    for cell in CELLS:
        before = len(table.notices)
        table.put(cell, "LPPP")
        found += [notice.cell for notice in notices_of(table, "fits", before)]
        table.lift(cell)
    return found


@pytest.mark.parametrize(("pin", "is_heard"), [(14, True), (15, False)])
def test_a_buzzer_on_another_pin_than_its_wire_is_silent(table_for, pin, is_heard):
    table = table_for(f"pins.buzzer = {pin}", wiring={"buzzer": 14})
    assert bool(table.buzzer_pulses()) == bool(table.pin(14).pulses) == is_heard
    assert table.pin(pin).pulses
    assert table.pin(pin).claimed
    assert not table.pin(18).claimed


def test_swapped_buttons_and_motors_reach_the_other_seat(table_for):
    table = table_for("pins.done = [6, 5, 26, 20]\npins.motors = [13, 12, 19, 16]", wiring={})
    table.put("a1", "DPPP")
    table.wait_for_cues()
    assert table.vibrations(seat=2)[-1] == 700
    table.done(1)
    assert (last(table, "declined").seat, last(table, "declined").reason) == (2, "not-your-turn")


@pytest.mark.parametrize(
    ("board", "wrong"),
    [
        ("hall", "mux_select = [14, 23, 24, 25]"),
        ("hall", "spi_selects = [7, 8]"),
        ("hall", "spi_selects = [14, 15]"),
        ("hall", "spi_clock = 14"),
        ("reed", "reed_rows = [14, 23, 24, 25, 19, 16]"),
    ],
)
def test_a_wrong_pin_of_our_own_boards_loses_the_tile(table_for, board, wrong):
    table_for(f"pins.{wrong}", board=board).play("a1 LPPP")  # Wired as the settings say.
    with pytest.raises(AssertionError, match="was not played"):
        table_for(f"pins.{wrong}", board=board, wiring={}).play("a1 LPPP")


@pytest.mark.parametrize(
    ("settings", "cathodes"),
    [
        (matrix(), "rows"),
        (matrix(drive="high"), "columns"),
        (matrix(drive="high"), None),
        (matrix(COLUMNS, ROWS), "columns"),
        (matrix(ROWS[::-1], [6, 19, 5, 13]), "rows"),
    ],
)
def test_a_matrix_is_learned_in_either_sense_and_any_order(table_for, settings, cathodes):
    assert cells_that_work(table_for(settings, wiring=WIRES | {"cathodes": cathodes})) == CELLS


@pytest.mark.parametrize(
    ("settings", "working"),
    [
        (matrix(rows=[4, 17, 27, 23]), CELLS[:12]),
        (matrix(columns=[26, 6, 13, 19]), [cell for cell in CELLS if cell[0] != "a"]),
        (matrix(drive="high"), []),
    ],
)
def test_a_wrong_pin_or_sense_of_a_matrix_loses_its_cells(table_for, settings, working):
    assert cells_that_work(table_for(settings, wiring=WIRES | {"cathodes": "rows"})) == working


@pytest.mark.parametrize(("pull", "works"), [("down", True), ("up", False)])
def test_a_pin_for_each_cell_needs_the_right_pull(table_for, pull, works):
    pins = list(range(4, 20))
    text = f'board = {{kind="presence", size=4, driver="direct", inputs={pins}, pull="{pull}"}}'
    table = table_for(text, wiring={"inputs": pins[::-1], "common": "3v3"})
    assert cells_that_work(table) == (CELLS if works else [])


def test_a_matrix_claims_only_its_pins_and_is_played_from_the_keypad(table_for):
    table = table_for(matrix())
    assert {n for n in range(28) if table.pin(n).claimed} == {*ROWS, *COLUMNS}
    table.play("a1 LPPP", "d4 DPPP")
    with table.switched_off():
        assert not any(table.pin(n).claimed for n in range(28))
    assert last(table, "resumed").moves == 2
    table.play("b2 LXXX")


def test_a_plug_in_reads_the_pins_that_the_test_drives(table_for, tmp_path, monkeypatch):
    (tmp_path / "wires_driver.py").write_text(PLUG_IN)
    (info := tmp_path / "wires-1.dist-info").mkdir()
    (info / "METADATA").write_text("Name: wires\nVersion: 1\n")
    (info / "entry_points.txt").write_text("[tactiboard.drivers]\nwires = wires_driver:Wires\n")
    monkeypatch.syspath_prepend(tmp_path)
    text = f'board = {{kind="presence", size=3, driver="wires", wires={list(range(4, 13))}}}'
    table = table_for(text, variants=["three"])
    table.pin(9).drive(1)
    table.wait(0.3)
    table.done(1)
    assert last(table, "played").cell == "c2"
    table.pin(9).drive(None)
    table.wait(3)
    assert last(table, "repair").cell == "c2"


def test_a_driver_can_be_left_out(table_for):
    text = 'board = {kind="presence", size=8, driver="liboard", port="/no/such/port"}'
    table_for(text, driver=False).play("a1 LPPP")
    with pytest.raises(Exception, match="/no/such/port"):
        table_for(text)


@pytest.mark.parametrize(
    ("settings", "wiring", "cause"),
    [
        ("", {"buzer": 14}, "unknown wire 'buzer'"),
        ("", "wiring.toml", "is a dict of pins"),
        ("", {"motors": 12}, "wiring: .*motors"),
        ("", {"buzzer": 12}, "wiring: GPIO 12 is given more than one job"),
        ("", WIRES, "no driver reads them"),
        (matrix(), {"buzzer": 18}, "must give the cells' rows and columns"),
        (matrix(), {"rows": ROWS}, "must give the cells' rows and columns"),
        (matrix(), WIRES | {"cathodes": "up"}, "wiring: .*cathodes"),
        ('board.kind = "presence"', None, "needs a driver"),
    ],
)
def test_a_wiring_that_makes_no_sense_is_named(table_for, settings, wiring, cause):
    with pytest.raises(BadInput, match=cause):
        table_for(settings, wiring=wiring)


@pytest.mark.parametrize("board", ["presence", "polarity", "none"])
@pytest.mark.parametrize("size", [3, 7, 10])
@pytest.mark.parametrize("settings", [None, "cues.buzzer = false", "board.kind = '{board}'"])
def test_other_boards_come_in_any_size(tactile_table, table_for, board, size, settings):
    options = {"board": board, "size": size, "variants": ["three"]}
    if settings:
        table = table_for(settings.format(board=board), **options)
    else:
        table = tactile_table("four", **options)
    table.play("c3 LPPP", "a1 DPPP")
    table.put(f"{'abcdefghij'[size - 1]}1", "LXXX")
    with pytest.raises(BadInput, match="no cell"):
        table.put(f"a{size + 1}", "LXXP")


def test_the_size_follows_the_game_of_the_settings(table_for):
    table = table_for("game.name = 'draughts'", game=None, board="presence")
    assert len(table.levels()) == 100
    assert sorted(table.levels()) == [-1] * 20 + [0] * 60 + [1] * 20


def test_own_devices_keep_virtual_time_and_outlive_a_power_cut(tactile_table, monkeypatch):
    table = tactile_table(board="reader")
    monkeypatch.setattr(Device, "pin_factory", table.pin_factory)
    lamp, switch = LED(26), Button(20)
    switch.when_pressed, switch.when_released = lamp.on, lamp.off
    with table.switched_off():
        pass
    began_ms = table.now_ms
    table.pin(20).press(seconds=60)
    assert table.pin(26).pulses == [pytest.approx((began_ms, 60_000, None))]
    table.pin(20).drive(0)
    table.wait(30)
    assert (table.pin(20).level, table.pin(26).level, switch.active_time) == (0, 1, 30)
    dimmed = PWMLED(21, frequency=200, initial_value=0.5)
    table.wait(1)
    dimmed.off()
    assert table.pin(21).pulses[-1][1:] == (1000, 200)
    with pytest.raises(GPIOPinInUse):
        LED(12)


def test_own_devices_are_closed_with_the_table():
    from tactiboard.testing import Tables

    threads = threading.active_count()
    with Tables() as tables:
        switch = Button(20, pin_factory=tables(board="reader").pin_factory)
    assert switch.closed
    assert threading.active_count() <= threads


@pytest.mark.parametrize(("bounce_time", "is_once"), [(None, False), (0.02, True)])
def test_a_button_of_ones_own_bounces(tactile_table, bounce_time, is_once):
    table, presses = tactile_table(board="reader", bounce_ms=15), []
    switch = Button(20, bounce_time=bounce_time, pin_factory=table.pin_factory)
    switch.when_pressed = lambda: presses.append(table.now_ms)
    table.pin(20).press()
    assert presses
    assert (len(presses) == 1) == is_once


@pytest.mark.parametrize("bounce_ms", [0, 200])
def test_the_tables_switches_and_buttons_bounce(tactile_table, bounce_ms):
    table, seen = tactile_table("four", board="presence", bounce_ms=bounce_ms), []
    table._table.pollers.append(lambda: seen.append((table.levels()[0], table.pin(5).level)))
    table.put("a1", "LPPP")
    table.done(1)
    for levels in zip(*seen, strict=True):
        edges = sum(a != b for a, b in pairwise(levels))
        assert (edges > 10) == bool(bounce_ms)


@pytest.mark.parametrize("board", ["hall", "reed", "presence", "polarity"])
def test_slow_hands_on_bouncing_contacts_play_each_move_once(tactile_table, board):
    table = tactile_table("four", board=board, bounce_ms=20)
    began_ms = table.now_ms
    table.put("b2", "LPPP", seconds=4)
    assert kinds(table)[-1] == "fits"
    assert 3000 < table.notices[-1].t - began_ms < 4300
    table.lift("b2", seconds=2)
    table.put("a1", "LPPP", seconds=0.5)
    table.done(1, seconds=3)
    assert last(table, "played").t - began_ms > 9500
    assert kinds(table)[-4:] == ["fits", "fits", "played", "turn"]


@pytest.mark.parametrize("board", [*BOARDS, "matrix"])
def test_a_pulled_cable_is_one_fault_and_loses_no_move(table_for, board):
    table = table_for(matrix()) if board == "matrix" else table_for("", board=board)
    table.play("a1 LPPP", "b1 DPPP")
    since = len(table.notices)
    table.unplug()
    table.wait(10)
    assert kinds(table, since) == ["fault"]
    table.plug()
    table.wait(3)
    assert kinds(table, since) == ["fault", "recovered"]
    table.play("c1 LXXX")
    with table.switched_off():
        table.unplug()
    table.plug()
    table.wait(3)
    assert last(table, "resumed").moves == 3
    table.play("d1 DXXX")


def test_a_table_that_has_not_learned_its_wiring_asks_unless_its_home_knows(table_for, home):
    assert "ready" not in kinds(table_for(matrix(), learned=False, home=home))
    assert "ready" in kinds(table_for(matrix(), home=home))
    table_for(matrix(), learned=False, home=home).play("d4 LPPP")


@pytest.mark.parametrize("board", ["hall", "reed", "presence", "polarity"])
def test_a_tile_laid_while_the_cable_is_out_is_judged_once_it_is_back(tactile_table, board):
    table = tactile_table("four", board=board)
    table.unplug()
    table.put("b2", "LPPP")
    table.wait(2)
    table.plug()
    table.wait(1)
    table.done(1)
    assert kinds(table)[-5:] == ["fault", "recovered", "fits", "played", "turn"]
