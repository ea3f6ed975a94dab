"""What the doctor finds with nobody's help."""

import numpy as np
import pytest

from support.words import doctor_says
from tactiboard.boards.kinds import HALL, BoardShape
from tactiboard.boards.physical import COUNTS_PER_MT, MID_COUNTS
from tactiboard.model.errors import Failure
from tactiboard.model.events import Frame
from tactiboard.model.notation import Cell
from tactiboard.sim.board import SimulatedBoard
from tactiboard.sim.world import World
from tactiboard.storage.calibration import load_calibration
from tactiboard.tools.doctor.checks.rest import diagnose_rest
from tactiboard.tools.doctor.circuit import circuit_of
from tactiboard.tools.doctor.wording import phrase

HALL_6 = BoardShape()
PARTS = circuit_of(HALL_6, HALL.pi_pins)


def at_rest(change, seed=0):
    """The findings for a sound board's counts, once `change` has altered them."""
    world = World(HALL_6, seed)
    counts = np.array([world.hall_counts() for _ in range(100)], np.int64)
    change(counts)
    frames = [Frame(20 * n, row.astype(np.uint16)) for n, row in enumerate(counts)]
    return [(each.kind, each.where) for each in diagnose_rest(PARTS, frames, range(36)).findings]


@pytest.mark.parametrize("board", ["hall", "hall8", "reed"])
def test_a_sound_board_gets_no_finding(doctor, board):
    assert [doctor(board=board, seed=seed).found for seed in range(10)] == [[]] * 10


@pytest.mark.parametrize(
    ("fault", "kind"),
    [
        ("dead", "dead"),
        ("stuck", "stuck"),
        ("frozen", "stuck"),
        ("noisy", "noisy"),
        ("loose", "loose"),
    ],
)
def test_a_bad_sensor_is_named_wherever_it_is(doctor, fault, kind):
    places = [("hall", "a1.nw"), ("hall", "f6.sw"), ("hall8", "h5.se"), ("reed", "pad.ne")]
    for seed, (board, sensor) in enumerate(places):
        assert doctor(None, f"{fault}:{sensor}", board=board, seed=seed).found == [(kind, sensor)]


def test_a_finding_names_the_cell_the_module_the_part_and_the_joints(doctor):
    text = doctor(None, "dead:d4.se").text
    assert "Sensor d4 se (near right, U15 on module M5) is dead" in text
    assert "Resolder pins 1 and 2 of U15, and pin 17 of U17." in text


@pytest.mark.parametrize("kind", ["missing", "dead", "noisy", "loose"])
def test_a_bad_module_is_one_finding(doctor, kind):
    for seed, (board, module) in enumerate([("hall", "M0"), ("hall", "M10"), ("hall8", "M7")]):
        assert doctor(None, f"{kind}:{module}", board=board, seed=seed).found == [(kind, module)]


@pytest.mark.parametrize("line", range(4))
def test_an_open_select_line_is_traced_to_its_module_or_to_the_hub(doctor, line):
    assert doctor(None, f"select:M6.S{line}", seed=line).found == [("select", f"M6.S{line}")]
    everywhere = [f"select:M{module}.S{line}" for module in PARTS.modules]
    assert doctor(None, *everywhere).found == [("select", f"hub.S{line}")]


def test_a_first_module_is_checked_while_the_others_are_missing(doctor):
    others = [f"missing:M{module}" for module in PARTS.modules if module]
    result = doctor(None, *others, "dead:b2.nw")
    assert result.found == [("dead", "b2.nw"), ("missing", "M1 M2 M4 M5 M6 M8 M9 M10")]
    assert doctor(None, *others, cells="a1-b2").found == []


def test_the_converter_is_suspected_only_if_none_of_its_modules_answers(doctor):
    two = "missing:M8", "missing:M9"
    assert doctor_says(doctor(None, *two, "missing:M10").text, "check-converter", chip="U4")
    assert not doctor_says(doctor(None, *two).text, "check-converter")


def test_a_hub_or_a_pad_with_no_power_is_one_finding(doctor):
    assert doctor(None, *(f"missing:M{m}" for m in PARTS.modules)).found == [("silent", "hub")]
    assert doctor(None, "missing:pad", board="reed").found == [("missing", "pad")]


def test_real_circuits_are_not_as_clean_as_planted_faults():
    jitter = np.random.default_rng(0).integers(0, 9, (100, 16))

    def change(counts):
        counts[:, PARTS.modules[1]] = jitter  # Missing.
        counts[:, PARTS.modules[2]] = MID_COUNTS + jitter  # The amplifier has no input.
        counts[:, PARTS.modules[4]] += 150  # A wrong resistor in the divider.
        counts[:, 0] = 4095 - jitter[:, 0]
        counts[:, 5] = 2400 + jitter[:, 0]
        counts[40, 143] = 4095  # One wild value is no fault.

    assert at_rest(change) == [
        ("missing", "M1"),
        ("stuck", "M2"),
        ("off-centre", "M4"),
        ("dead", "a1.nw"),
        ("off-centre", "b1.ne"),
    ]


def test_a_tile_laid_during_the_check_is_not_taken_for_noise():
    def change(counts):
        counts[70:, 8:12] += [880, 880, 190, 0]

    assert at_rest(change) == [("magnet", "c1")]


def test_closed_reeds_and_stuck_buttons_are_named(doctor):
    found = doctor(None, "stuck:e2", "stuck:menu", board="reed").found
    assert found == [("closed", "e2"), ("stuck", phrase("button.menu"))]
    grounded = doctor(None, *(f"stuck:f{row}" for row in range(1, 7)), board="reed")
    assert grounded.found == [("closed", phrase("column", column="f"))]
    assert doctor_says(grounded.text, "pin.pi", pin=10, gpio=15)


def test_the_calibration_is_each_sensors_offset(doctor):
    result = doctor(seed=3)
    exact = MID_COUNTS + COUNTS_PER_MT * result.rig.world.offset_mt
    assert np.abs(load_calibration(result.calibration, HALL_6).zero - exact).max() < 3


@pytest.mark.parametrize(("board", "place"), [("hall", "c3"), ("reed", "pad")])
def test_a_cell_that_holds_a_magnet_is_never_zeroed(doctor, board, place):
    result = doctor(None, f"magnet:{place}", board=board)
    assert result.found == [("magnet", place)]
    assert not result.calibration.exists()


def test_a_cell_that_holds_a_magnet_keeps_its_earlier_zero(doctor):
    earlier = np.array(load_calibration(doctor(seed=1).calibration, HALL_6).zero)
    result = doctor(None, "magnet:c3", seed=2)
    later = np.array(load_calibration(result.calibration, HALL_6).zero)
    unchanged = (earlier == later).reshape(-1, 4).all(axis=1)
    assert [PARTS.cells[place] for place in np.flatnonzero(unchanged)] == [Cell.parse("c3")]


def test_the_scan_rate_is_measured(doctor):
    assert doctor_says(doctor().text, "ok.rate", hz=50, gap_ms=20)
    slow = doctor(None, "slow:25")
    assert slow.found == [("slow", "board")]
    assert doctor_says(slow.text, "slow", hz=25)


def test_a_stall_is_a_finding_though_the_rate_is_high(doctor):
    def stall_once(rig, bench):
        board = SimulatedBoard(rig.world, rig, 100)

        def scan(wait_ms):
            if rig.now_ms() == 800:
                rig.sleep_ms(410)
            return board.scan(wait_ms)

        bench.board.scan = scan

    assert doctor_says(doctor(prepare=stall_once).text, "slow", hz=80, gap_ms=410)


@pytest.mark.parametrize("step", [None, "walk"])
def test_a_pulled_cable_blames_no_sensor(doctor, step):
    def pull(rig, bench):
        bench.overhear = lambda request: setattr(rig.world, "plugged_in", False)
        rig.world.plugged_in = step is not None

    with pytest.raises(Failure) as failure:
        doctor(step, prepare=pull)
    assert doctor_says(str(failure.value), "error.silent")
