from array import array

import numpy as np
import pytest

from tactiboard.model.readings import NoFace
from tactiboard.sensing.calibration import Calibration
from tactiboard.sensing.decode import decode
from tactiboard.sensing.hall import HallCells

CODE, TILE_MT = (2, -2, 1, 0), (11.9, -11.9, 2.6, 0)
OFFSETS_MT = np.array([0.8, -0.8, 0.5, -0.3] * 36)
OFFSETS_MT[8:] = np.random.default_rng(0).uniform(-0.9, 0.9, 136)


class Bench:
    """A board at 50 frames a second, with tiles in its first two cells only."""

    def __init__(self, zero=None):
        self.cells, self.t_ms, self.drift_mt = HallCells(36, Calibration(zero)), 0, np.zeros(144)

    def show(self, first=(0,) * 4, second=(0,) * 4, *, frames):
        """The cells that changed, each with the frame in which it did, counted from 1."""
        changes = []
        for frame in range(1, frames + 1):
            self.t_ms += 20
            changes += [(i, frame) for i in self.cells.feed(self.t_ms, self.counts(first, second))]
        return changes

    def counts(self, first=(0,) * 4, second=(0,) * 4):
        field_mt = np.array([*first, *second, *[0] * 136]) + OFFSETS_MT + self.drift_mt
        return array("H", np.clip(2048 + 74.5 * field_mt, 0, 4095).round().astype(int))


@pytest.fixture
def bench():
    bench = Bench()
    assert bench.show(frames=30) == []
    return bench


@pytest.mark.parametrize(
    ("fields_mt", "reading"),
    [
        ((0.99, -0.99, 0, 0), NoFace.EMPTY),
        ((7.4, -20, 1.25, 0.9), CODE),
        ((11.9, -11.9, 1.1, 0), NoFace.UNREADABLE),
        ((11.9, -11.9, 4.3, 0), NoFace.UNREADABLE),
        ((11.9, -7.3, 2.6, 0), NoFace.UNREADABLE),
        ((20.1, -11.9, 2.6, 0), NoFace.UNREADABLE),
        ((8, -11.9, 3.3, 0), NoFace.UNREADABLE),
        ((11.9, -11.9, 0, 0), NoFace.UNREADABLE),
    ],
)
def test_a_field_outside_the_bands_is_never_guessed_at(fields_mt, reading):
    assert decode(fields_mt) == reading


def test_an_empty_board_is_zeroed_in_half_a_second(bench):
    assert bench.cells.ready(bench.t_ms)
    assert bench.cells.zero == pytest.approx(bench.counts().tolist(), abs=1)


def test_a_tile_settles_in_its_second_frame_whatever_its_neighbour_does(bench):
    assert bench.show(TILE_MT, (5, 0, 0, 0), frames=1) == []
    assert bench.show(TILE_MT, (0, 6, 0, 0), frames=1) == [(0, 1)]
    assert bench.cells.states[:2] == [CODE, NoFace.EMPTY]


@pytest.mark.parametrize(
    "wild", [(0, 0, 0, 0), (-40, 0, 0, 0), (40, -11.9, 2.6, 0), (11.9, 11.9, 2.6, 0)]
)
def test_wild_values_as_from_a_running_motor_change_nothing(bench, wild):
    bench.show(TILE_MT, frames=5)
    for _ in range(100):
        assert bench.show(wild, wild, frames=1) + bench.show(TILE_MT, frames=1) == []


def test_a_wild_value_does_not_start_the_settling_afresh(bench):
    wild = (-40, 0, 0, 0)
    changes = [bench.show(each, frames=1) for each in (TILE_MT, wild, TILE_MT)]
    changes += [bench.show(each, frames=1) for each in ((0,) * 4, wild, (0,) * 4, (0,) * 4)]
    assert list(map(len, changes)) == [0, 0, 1, 0, 0, 0, 1]


def test_a_cell_that_holds_a_magnet_is_never_zeroed():
    bench = Bench()
    bench.show(TILE_MT, frames=1000)
    assert bench.cells.zero is None
    bench.show(frames=60)
    assert bench.cells.zero == pytest.approx(bench.counts().tolist(), abs=1)


def test_slow_drift_is_followed_on_empty_cells_only(bench):
    before = bench.cells.zero
    bench.show(second=TILE_MT, frames=2)
    for _ in range(50):
        bench.drift_mt[[0, 4]] += 0.01
        assert bench.show(second=TILE_MT, frames=25) == []
    bench.show(second=TILE_MT, frames=3000)
    assert bench.cells.zero[:4] == pytest.approx(bench.counts().tolist()[:4], abs=1)
    assert bench.cells.zero[4:8] == pytest.approx(before[4:8], abs=4)


def test_a_stored_zero_from_another_board_mends_itself():
    bench = Bench(zero=(2048 - 74.5 * OFFSETS_MT).astype(int).tolist())
    bench.show(frames=500)
    assert bench.cells.states == [NoFace.EMPTY] * 36
    assert bench.cells.zero == pytest.approx(bench.counts().tolist(), abs=1)
