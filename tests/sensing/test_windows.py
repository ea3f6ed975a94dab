from array import array

from hypothesis import given
from hypothesis import strategies as st

from tactiboard.sensing.windows import Windows

MARGINS = st.integers(-1, 2) | st.integers(0, 12_000)


@given(st.lists(st.tuples(st.integers(0, 4095), MARGINS, MARGINS), max_size=6))
def test_one_subtraction_says_what_a_loop_would(sensors):
    lowest = [count - below for count, below, _ in sensors]
    highest = [count + above for count, _, above in sensors]
    counts = array("H", [count for count, _, _ in sensors])
    inside = all(below >= 0 and above >= 0 for _, below, above in sensors)
    assert Windows(lowest, highest).hold(counts) == inside


def test_any_one_of_256_sensors_is_noticed_one_count_outside():
    windows = Windows([2000] * 256, [2100] * 256)
    for sensor in range(256):
        for count, holds in ((1999, False), (2000, True), (2100, True), (2101, False)):
            counts = array("H", [2050]) * 256
            counts[sensor] = count
            assert windows.hold(counts) == holds
