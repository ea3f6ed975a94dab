"""The doctor on presence and polarity boards, and on a table with no sensors."""

import re
from dataclasses import replace
from itertools import combinations_with_replacement, product

import pytest

from support.wired import HomeMade, run_until, table_on
from support.words import doctor_says
from tactiboard.boards.clock import VirtualClock
from tactiboard.cli import doctor as doctor_command
from tactiboard.model.notation import Cell
from tactiboard.storage.board_section import Wiring
from tactiboard.storage.wiring import wiring_path
from tactiboard.tools.doctor.checks.matrix import tour
from tactiboard.tools.doctor.examine import STEPS
from tactiboard.tools.doctor.wording import listed, phrase

OUR_PARTS = re.compile(r"GPIO|\bpin \d|\bU\d|module|hub|MOSFET|reed\b|Hall|SPI")
ROW = {number: phrase("row", row=number) for number in (1, 2, 3)}


@pytest.fixture
def simulated(command):
    def run(line):
        return command("doctor", "--simulate", "--wait", 4, *line.split())

    return run


@pytest.mark.parametrize("step", ["", *STEPS])
@pytest.mark.parametrize("board", ["presence --size 3", "polarity --size 4", "none"])
def test_each_step_passes_on_a_sound_board_or_says_what_it_needs(simulated, board, step):
    status, out, err = simulated(f"{step} --board {board} --seats 1")
    if step in ("magnets", "tiles") or (board == "none" and step in ("walk", "reeds")):
        needs = "tiles" if step in ("magnets", "tiles") else "sensors"
        assert doctor_says(err, f"error.needs.{needs}", step=step)
    else:
        assert (status, out.splitlines()[-1]) == (0, phrase("no-fault"))
    assert OUR_PARTS.findall(out) == []


@pytest.mark.parametrize("size", [3, 5, 9])
def test_on_an_odd_board_every_cell_of_any_area_is_a_bend(size):
    spans = [span for span in combinations_with_replacement(range(size), 2) if span[1] == size - 1]
    for (left, right), (near, far) in product(spans, [*spans, (0, 0), (0, 1)]):
        area = [Cell(*at) for at in product(range(left, right + 1), range(near, far + 1))]
        way = tour(area, size)
        for before, bend, after in zip(way, way[1:], way[2:], strict=False):
            assert bend in (Cell(before.column, after.row), Cell(after.column, before.row))
            assert len({before, bend, after}) == 3
        assert set(area) <= set(way[1:-1])
        assert all(cell.within(size) for cell in way)


@pytest.mark.parametrize(
    ("line", "key", "values"),
    [
        ("--size 10 --fault stuck:j10", "closed.reeds", {"cells": "j10"}),
        ("walk --size 3 --fault dead:c2", "dead.reed", {"cell": "c2"}),
        ("reeds --size 3 --fault diode:c3", "diode", {"cell": "c3"}),
        ("reeds --size 5 --fault diode:a1", "diode", {"cell": "a1"}),
        ("reeds --size 10 --cells i9-j10 --fault diode:j10", "diode", {"cell": "j10"}),
        (
            "walk --size 4 --fault swapped:row1,row3",
            "swapped.wires",
            {"wire": ROW[1], "other": ROW[3]},
        ),
        (
            "walk --size 3 --fault dead:a2 --fault dead:b2 --fault dead:c2",
            "dead.wire",
            {"wire": ROW[2]},
        ),
    ],
)
def test_a_fault_is_named_without_any_part_of_our_circuit(simulated, line, key, values):
    status, out, err = simulated(f"{line} --board presence")
    assert (status, err) == (1, f"tactiboard: {phrase('faults-found', count=1)}\n")
    (fault,) = doctor_says(out, "fault", number=1)
    assert doctor_says(fault["problem"], f"{key}.home-made", **values)
    assert OUR_PARTS.findall(out) == []


@pytest.fixture
def examine(command, monkeypatch):
    """Runs the doctor on a home-made board. `hands` are given each line that it says."""

    def run(wires, *arguments, hands=lambda line: None):
        settings = replace(wires.settings(), wiring=Wiring(wires.kind, wires.size, driver="own"))
        write = doctor_command.Transcript.write
        with monkeypatch.context() as patch:
            patch.setattr(doctor_command, "RealClock", VirtualClock)
            patch.setattr(doctor_command, "load_settings", lambda *_: settings)
            patch.setattr(doctor_command, "check_installation", lambda *_: settings)
            patch.setattr(doctor_command.boards, "open_board", lambda _, clock: wires.board(clock))
            patch.setattr(
                doctor_command.Transcript, "write", lambda t, line: [write(t, line), hands(line)]
            )
            return command("doctor", "--wait", 4, *arguments)

    return run


@pytest.fixture
def learned(home):
    def make(**made):
        wires = HomeMade(**made)
        settings = replace(wires.settings(), wiring=Wiring(driver="own"))
        with table_on(wires, home, settings=settings) as (table, builder):
            run_until(table, lambda: builder.steps("learned"))
        return wires

    return make


def moving(wires, strength=1):
    def hands(line):
        for move in doctor_says(line, "reeds.move.home-made"):
            del wires.lying[move["start"]]
            wires.lying[move["cell"]] = strength
        for lay in doctor_says(line, "reeds.lay.home-made"):
            wires.lying[lay["cell"]] = strength

    return hands


def test_before_learning_it_reads_the_driver_and_checks_no_cell(examine):
    wires = HomeMade(spare=4, scan_ms=100, closed=0)
    outcome = examine(wires)
    assert outcome.status == 0
    assert doctor_says(outcome.out, "ok.driver", inputs=20, hz=10)
    assert doctor_says(outcome.out, "note.wiring.unknown")
    assert not doctor_says(outcome.out, "ok.reeds.open.home-made")
    assert doctor_says(examine(wires, "walk").err, "error.needs.wiring", step="walk")
    assert doctor_says(examine(wires, "controls").err, "error.needs.controls")


def test_live_tells_the_raw_inputs_before_learning(examine):
    wires = HomeMade(sends_changes=True)
    read, started = wires.read, []

    def read_with_hands(t_ms):
        if started:
            started.append(t_ms)
            wires.lying = {"c3": 1} if t_ms - started[1] < 1000 else {}
        return read(t_ms)

    wires.read = read_with_hands
    out = examine(
        wires,
        "live",
        hands=lambda line: doctor_says(line, "live.start.inputs") and started.append(0),
    ).out
    assert doctor_says(out, "note.driver.silent")
    assert doctor_says(out, "live.input", number=wires.input_of["c3"], level=0)


def test_it_uses_the_learned_wiring_and_names_what_has_changed_since(examine, learned):
    wires = learned(kind="polarity", analogue=True, scan_ms=100, dead=("d4",))
    wires.lying |= {"b3": -1, "a1": 0.35}
    out = examine(wires).out
    assert doctor_says(out, "ok.wiring", cells=15, all=16)
    assert [fault["problem"] for fault in doctor_says(out, "fault")] == [
        phrase("dead.learned", cells="d4"),
        phrase("drifted", cells="a1"),
        phrase("closed.reeds.home-made", cells="b3"),
    ]
    wires.lying.clear()
    walk = "walk", "--cells", "a1-b2"
    assert doctor_says(examine(wires, *walk, hands=moving(wires)).out, "ok.switches", cells=4)
    wires.lying.clear()
    out = examine(wires, *walk, hands=moving(wires, -1)).out
    assert doctor_says(out, "reversed.cells", cells=listed(["a1", "b1", "a2", "b2"]))


def test_diodes_are_not_vouched_for_where_the_tour_cannot_try_them(examine, learned):
    wires = learned(line_length=8)
    out = examine(wires, "reeds", hands=moving(wires)).out
    assert doctor_says(out, "note.other-lines")
    assert doctor_says(out, "ok.switches", cells=16)


def test_a_damaged_wiring_is_a_fault_even_on_a_board_in_order(examine, home):
    home.mkdir()
    wiring_path(home).write_text("{")
    outcome = examine(HomeMade(is_in_order=True))
    assert outcome.status == 1
    assert "wiring.json is damaged" in outcome.out


def test_a_table_with_no_sensors_needs_no_gpio(command, home, monkeypatch):
    monkeypatch.setattr(doctor_command, "RealClock", VirtualClock)
    home.mkdir()
    (home / "settings.toml").write_text('speech.enabled = false\nboard.kind = "none"\n')
    status, out, _ = command("doctor")
    assert status == 0
    unneeded = ("ok.back-end", "ok.back-end.pico", "ok.rate", "ok.buttons", "note.steps")
    assert [key for key in unneeded if doctor_says(out, key)] == []


def test_a_missing_port_is_named_and_no_gpio_is_asked_for(command, home, tmp_path):
    home.mkdir()
    board = f'kind = "presence"\nsize = 8\ndriver = "liboard"\nport = "{tmp_path}/gone"'
    (home / "settings.toml").write_text(f"speech.enabled = false\n[board]\n{board}\n")
    status, out, err = command("doctor")
    assert (status, f"{tmp_path}/gone" in err) == (1, True)
    assert doctor_says(out, "ok.driver.installed", name="liboard")
    assert not any(doctor_says(out, key) for key in ("back-end", "ok.back-end", "ok.back-end.pico"))
