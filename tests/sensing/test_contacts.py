"""Contacts that bounce or flicker."""

import pytest

from support.games import OPENING, kinds, last
from tactiboard.model.events import BUTTONS, Press
from tactiboard.sensing.buttons import Buttons


def presses(button, scans, scan_ms):
    """`scans` has a # for each scan in which the contact is closed."""
    buttons = Buttons()
    held = [button.bit * (scan == "#") for scan in scans]
    return [e for n, bits in enumerate(held) for e in buttons.feed(n * scan_ms, bits)]


@pytest.mark.parametrize("button", BUTTONS, ids=str)
@pytest.mark.parametrize(
    ("scans", "scan_ms", "count"),
    [
        ("####.####.", 20, 1),
        ("########.########.", 10, 1),
        ("####..#.#.####.", 10, 1),
        ("#.####.#.", 20, 1),
        ("####..####.", 20, 2),
        ("..#..", 20, 0),
    ],
)
def test_a_bouncing_button_is_pressed_once(button, scans, scan_ms, count):
    assert presses(button, scans, scan_ms) == [Press(*button)] * count


def flicker_reed(table, cell, *, closed, times, on_s=0.1, off_s=0.2):
    for _ in range(times):
        table.stick_reed(cell, closed)
        table.wait(on_s)
        table.stick_reed(cell, None)
        table.wait(off_s)


@pytest.mark.parametrize("pad", [True, False])
def test_a_flickering_reed_is_one_fault_and_is_ignored_until_it_is_steady(tactile_table, pad):
    table = tactile_table(board="reed", pad=pad)
    table.notices.clear()
    flicker_reed(table, "a1", closed=True, times=2)
    assert len(table.notices) <= 1  # Its first closing is just like a tile's.
    table.notices.clear()
    table.menu()
    flicker_reed(table, "a1", closed=True, times=30)
    table.menu()
    assert kinds(table) == ["menu", "fault", "menu"]
    assert table.notices[-1].fields["name"] == "opponents"
    assert last(table, "fault").cell == "a1"
    assert "flickers" in last(table, "fault").text
    table.wait(4)
    assert (kinds(table)[-1], table.notices[-1].cell) == ("recovered", "a1")


def test_a_slow_flicker_ends_in_a_fault_too(tactile_table):
    table = tactile_table(board="reed")
    table.notices.clear()
    flicker_reed(table, "a1", closed=True, times=80, on_s=0.3, off_s=0.4)
    assert kinds(table)[-1] == "fault"


@pytest.mark.parametrize("pad", [True, False])
@pytest.mark.parametrize("scan_hz", [50, 100])
def test_quick_hands_on_one_cell_are_no_flicker(command, home, pad, scan_hz):
    home.mkdir()
    (home / "settings.toml").write_text(f"[board]\nscan_hz = {scan_hz}\n")
    script = ("put pad PPPP\n" * pad + "put c3 PPPP\nlift c3\n") * 50
    options = ["--json", "--board", "reed", *["--no-pad"] * (not pad)]
    told = [each["notice"] for each in command("simulate", *options, typed=script).notices()]
    assert (told.count("fits" if pad else "menu"), told.count("fault")) == (50, 0)


def test_a_flicker_does_not_take_the_tile_that_is_being_carried(tactile_table):
    table = tactile_table(board="reed")
    table.put("pad", "PPPP")
    table.lift("pad")
    flicker_reed(table, "a1", closed=True, times=1)
    table.put("c3", "PPPP")
    table.done(1)
    assert last(table, "played").cell == "c3"


def test_a_reed_that_opens_for_a_blink_keeps_its_tiles_name(tactile_table):
    table = tactile_table(board="reed")
    table.put("pad", "PPPP")
    table.put("c3", "PPPP")
    table.wait(1)
    flicker_reed(table, "c3", closed=False, times=3)
    table.done(1)
    assert last(table, "played").face == "PPPP"


def test_rocking_a_played_tile_is_no_flicker(tactile_table):
    table = tactile_table(board="reed")
    table.play(*OPENING)
    table.wait_for_cues()
    with table.expect_silence():
        table.rock("c3", 12)
        table.wait(3)


@pytest.mark.parametrize("counts", [0, 2900])
@pytest.mark.parametrize("cell", ["a1", "c3"])
def test_a_flickering_hall_sensor_is_one_fault(table, cell, counts):
    table.menu()
    for _ in range(20):
        table.stick_sensor(cell, "sw", counts)
        table.wait(0.1)
        table.mend_sensor(cell, "sw")
        table.wait(0.2)
    assert [(each.notice, each.cell) for each in table.notices[1:]] == [("fault", cell)]
    table.play("c4 LPPP")
    table.wait(4)
    assert last(table, "recovered").cell == cell
