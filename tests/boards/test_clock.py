from types import SimpleNamespace

import pytest

from tactiboard.boards.clock import PacedClock


@pytest.fixture
def real(monkeypatch):
    real = SimpleNamespace(now_s=0.0, monotonic=lambda: real.now_s)
    real.sleep = lambda seconds: setattr(real, "now_s", real.now_s + seconds)
    monkeypatch.setattr("tactiboard.boards.clock.time", real)
    return real


def test_a_paced_clock_keeps_up_with_real_time_though_computing_takes_some(real):
    clock = PacedClock()
    for _ in range(100):
        real.sleep(0.004)
        clock.sleep_ms(10)
    assert (clock.now_ms(), real.now_s) == pytest.approx((1000, 1))


def test_it_neither_counts_a_stall_nor_races_to_make_up_for_it(real):
    clock = PacedClock()
    real.sleep(5)
    for _ in range(11):
        clock.sleep_ms(10)
    assert (clock.now_ms(), real.now_s) == pytest.approx((110, 5.1))


def test_what_it_has_hurried_through_is_not_waited_for_afterwards(real):
    clock = PacedClock()
    with clock.hurrying():
        clock.sleep_ms(60_000)
    clock.sleep_ms(10)
    assert (clock.now_ms(), real.now_s) == pytest.approx((60_010, 0.01))
