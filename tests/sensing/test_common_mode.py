import pytest

from tactiboard.boards.physical import COUNTS_PER_MT, sensor_wire
from tactiboard.model.notation import cells
from tactiboard.sensing.common_mode import Baseline, BoardCommonMode

ZERO = 2048


@pytest.mark.parametrize("hum", [-134, -60, 60, 134])
def test_hum_that_sets_one_moment_of_a_scan_apart_is_still_taken_off(hum):
    shifts = [hum if sensor_wire(cell, 0).mux_channel < 4 else 0 for cell in cells(8)]
    baselines = [Baseline((ZERO,) * 4, (ZERO,) * 4, (COUNTS_PER_MT,) * 4) for _ in shifts]
    found = BoardCommonMode(baselines).estimate(0, [(ZERO + shift,) * 4 for shift in shifts])
    assert [spots[0] for spots in found] == pytest.approx(shifts, abs=6)
