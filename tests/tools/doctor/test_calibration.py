"""Boards that are not as the data sheets say: what the doctor makes of them, and stores."""

import re

import numpy as np
import pytest

from support.words import doctor_says
from tactiboard.boards.physical import COUNTS_PER_MT, MID_COUNTS
from tactiboard.storage.calibration import load_calibration

WITHIN_REACH = [
    ["strength:0.6"],
    ["strength:1.5"],
    ["strength:-1"],
    ["offset:200"],
    ["offset:-200"],
    ["noise:12"],
    ["hum:60"],
    ["strength:-0.7", "offset:120", "noise:8", "hum:30"],
]


def stored(result):
    return load_calibration(result.calibration, result.rig.world.shape)


def margins(result):
    rows = " ".join(row["cells"] for row in doctor_says(result.text, "margins"))
    return {place: float(mt) for place, mt in re.findall(r"(\w+) (-?\d\.\d\d)", rows)}


@pytest.mark.parametrize("board", ["hall", "reed"])
@pytest.mark.parametrize("flaws", WITHIN_REACH, ids=" ".join)
def test_a_board_within_reach_has_no_fault_and_the_walk_calibrates_it(doctor, flaws, board):
    result = doctor("walk", *flaws, board=board, cells="a1-b2", seed=len(flaws[0]))
    assert result.found == []
    true_gain = result.rig.world.gain
    assert np.abs(np.array(stored(result).gain) / true_gain - 1).max() < 0.25
    assert bool(doctor_says(result.text, "note.inverted")) == (true_gain[0] < 0)


@pytest.mark.parametrize("seed", range(3))
def test_sensors_that_are_far_apart_each_get_their_own_gain(doctor, seed):
    def spread(rig, bench):
        rig.world.gain *= np.random.default_rng(seed).uniform(0.7, 1.3, 144)

    result = doctor("walk", cells="a1-f1", seed=seed, prepare=spread)
    assert result.found == []
    assert np.abs(np.array(stored(result).gain) / result.rig.world.gain - 1)[:24].max() < 0.25


@pytest.mark.parametrize("strength", [0.6, -1, -1.5])
def test_faults_are_still_found_on_such_a_board(doctor, strength):
    faults = ["reversed:b1.nw", "weak:a2.se", "swapped:b2.ne,b2.sw"]
    result = doctor("walk", f"strength:{strength}", *faults, cells="a1-c2")
    assert result.found == [("reversed", "b1.nw"), ("swapped", "b2.ne b2.sw"), ("weak", "a2.se")]
    assert set(margins(result)) == {"a1", "c1", "c2"}
    assert min(np.array(stored(result).gain) / strength) > 0.7  # No faulty gain is stored.
    wrong = doctor("walk", f"strength:{strength}", "reversed:tile03.sw")
    assert wrong.found == [("wrong-tile", "tile")]


@pytest.mark.parametrize("seed", range(3))
def test_a_weak_sensor_on_an_inverted_pad_does_not_get_the_tile_blamed(doctor, seed):
    result = doctor("walk", "strength:-1", "weak:pad.se", board="reed", seed=seed)
    assert result.found == [("weak", "pad.se")]


@pytest.mark.parametrize("was_calibrated", [False, True])
def test_the_walking_tiles_twin_cannot_reverse_a_board(doctor, was_calibrated):
    def take_the_twin(rig, bench):
        rig.world.box[2] = tuple(-level for level in rig.world.box[2])

    before = stored(doctor("walk" if was_calibrated else None, cells="a1")).gain
    result = doctor("walk", cells="a1-f6", prepare=take_the_twin)
    assert result.found == [("wrong-tile", "tile")]
    assert stored(result).gain == before


def test_a_board_beyond_reach_is_a_fault(doctor):
    assert doctor("walk", "strength:0.25", cells="a1-b2").found == [("weak", "M0")]
    assert ("strong", "board") in doctor("walk", "strength:2.4", cells="a1-b2").found
    assert doctor(None, "offset:400").found == [("off-centre", "board")]
    assert doctor(None, "noise:35").found == [("noisy", "hub")]


def test_tiles_are_read_once_the_walk_has_calibrated_the_board(doctor):
    before = doctor("live", "strength:-0.5", board="reed")
    assert doctor_says(before.text, "note.no-gain")
    assert not doctor_says(before.text, "live.tile")
    doctor("walk", "strength:-0.5", board="reed")
    after = doctor("tiles", "strength:-0.5", board="reed")
    assert after.found == []
    assert not doctor_says(after.text, "note.no-gain")


def test_a_later_check_keeps_the_gains_and_a_later_walk_those_of_other_cells(doctor):
    first = stored(doctor("walk", "strength:0.7", cells="a1-b1")).gain
    assert stored(doctor(None, "strength:0.7")).gain == first
    later = stored(doctor("walk", "strength:0.7", cells="c1")).gain
    assert later[:8] == first[:8]
    assert later[8:12] != first[8:12]


@pytest.mark.parametrize("strength", ["strength:1", "strength:-1"])
def test_a_reversed_module_that_is_walked_alone_does_not_turn_the_boards_sign(doctor, strength):
    before = stored(doctor("walk", strength, cells="a1-b1")).gain
    result = doctor("walk", strength, "reversed:M5", cells="c3-d4")
    assert result.found == [("reversed", "M5")]
    assert doctor_says(result.text, "note.stored-sign")
    assert stored(result).gain == before


def test_a_first_module_alone_may_change_the_sign(doctor):
    others = [f"missing:M{module}" for module in (1, 2, 4, 5, 6, 8, 9, 10)]
    doctor("walk", *others, cells="a1-b2")
    result = doctor("walk", *others, "strength:-1", cells="a1-b2")
    assert result.found == []
    assert max(stored(result).gain) < 0


def test_each_cell_has_its_margin_and_a_thin_one_is_a_warning(doctor):
    def steel_comes_near_b1(rig, bench):
        def follow(lay):
            rig.world.offset_mt[4:8] = at_rest - 0.55
            rig.follow(lay)

        at_rest, bench.overhear = rig.world.offset_mt[4:8].copy(), follow

    sound = doctor("walk", cells="a1-c2")
    assert len(margins(sound)) == 6
    assert all(0.4 < mt < 0.75 for mt in margins(sound).values())
    assert not doctor_says(sound.text, "warning.thin")
    thin = doctor("walk", cells="a1-c2", prepare=steel_comes_near_b1)
    assert thin.found == []
    assert doctor_says(thin.text, "warning.thin", least_mt=0.25, places="b1")


@pytest.mark.parametrize(
    ("board", "sensors", "found"),
    [
        ("hall", slice(None), []),
        ("reed", slice(None), []),
        ("hall", [5], [("off-centre", "b1.ne")]),
        ("hall", [*range(8), *range(24, 32)], [("off-centre", "M0")]),
    ],
)
def test_a_zero_that_is_merely_off_centre_is_stored(doctor, board, sensors, found):
    def shift(rig, bench):
        rig.world.offset_mt[sensors] += 2.7

    result = doctor(board=board, prepare=shift)
    assert result.found == found
    exact = MID_COUNTS + COUNTS_PER_MT * result.rig.world.offset_mt
    assert np.abs(stored(result).zero - exact).max() < 3


@pytest.mark.parametrize("flaw", ["strength:0.6", "strength:-0.6", "offset:200", "offset:-200"])
@pytest.mark.parametrize(("board", "place"), [("hall", "c3"), ("reed", "pad")])
def test_a_tile_is_not_zeroed_on_such_a_board_either(doctor, board, place, flaw):
    result = doctor(None, flaw, f"magnet:{place}", board=board)
    assert result.found == [("magnet", place)]
    assert not result.calibration.exists()
