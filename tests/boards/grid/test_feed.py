"""A driver may do anything, and the table must say what it did."""

import re
from contextlib import closing
from queue import SimpleQueue
from threading import Event

import pytest

from support.waiting import wait_until
from tactiboard.boards.clock import VirtualClock
from tactiboard.boards.gpio.controls import Claims
from tactiboard.boards.grid import feed as feeds
from tactiboard.boards.grid.board import GridBoard
from tactiboard.boards.grid.feed import SensorFeed
from tactiboard.boards.kinds import PRESENCE, BoardShape
from tactiboard.boards.pins import NO_PINS
from tactiboard.drivers import Driver, DriverSettings
from tactiboard.model.errors import Failure
from tactiboard.output.router import PROGRAMS
from tactiboard.runtime.launch import Extras, launch_real
from tactiboard.runtime.plan import Overrides, Plan
from tactiboard.storage.settings import Settings

SHAPE = BoardShape(PRESENCE, 6)
EMPTY = [0] * 36


def raising(error):
    def read():
        raise error

    return read


def feed_of(clock, read, opening=lambda hardware: None, **traits):
    methods = {"__init__": lambda self, _, hardware: opening(hardware), "read": lambda self: read()}
    driver = type("Own", (Driver,), {"is_in_order": True} | traits | methods)
    return SensorFeed(driver, DriverSettings(), SHAPE.size, None, clock)


MISTAKES = [
    (lambda: [0] * 35, "gave 35 levels where 36 were expected"),
    (lambda: "0" * 36, "gave '000.* no list of numbers"),
    (lambda: 7, "gave 7, which is no list"),
    (lambda: [float("nan")] * 36, "no list of numbers"),
    (raising(KeyError("x")), "the driver has failed: .*KeyError: 'x'"),
    (raising(SystemExit(3)), "the driver has failed: .*SystemExit: 3"),
]


@pytest.mark.parametrize(
    ("mishap", "cause"),
    [(raising(OSError()), None), (lambda: None, "no reading for 5 s"), *MISTAKES],
)
def test_a_mishap_in_play_is_one_fault_with_its_cause_and_the_table_recovers(
    tmp_path, mishap, cause
):
    clock, doing, notices = VirtualClock(), [lambda: EMPTY], []
    board = GridBoard(SHAPE, NO_PINS, Claims(None), feed_of(clock, lambda: doing[-1]()), clock)
    plan = Plan(Settings(shape=SHAPE), Overrides({"game": "four"}), tmp_path, simulated=False)
    with launch_real(plan, board, clock, Extras()) as (table, _):
        table.outputs.connect(PROGRAMS, lambda told: notices.extend(told.notices()))
        table.run(1000)
        notices.clear()
        doing.append(mishap)
        table.run(20_000)
        doing.pop()
        table.run(500)
    assert [each.notice for each in notices] == ["fault", *["warning"] * bool(cause), "recovered"]
    assert not cause or re.search(cause, notices[1].fields["detail"])


@pytest.mark.parametrize(("mishap", "cause"), [(raising(OSError("no cable")), "cable"), *MISTAKES])
def test_a_mishap_at_the_start_is_a_failure(mishap, cause):
    with pytest.raises(Failure, match=cause):
        feed_of(VirtualClock(), mishap).start(100)


def test_a_driver_gets_no_pin_that_it_was_not_given_and_what_it_opened_is_closed(tmp_path):
    file = (tmp_path / "device").open("w")
    with pytest.raises(Failure, match="asks for GPIO 4, which its settings do not give it"):
        feed_of(VirtualClock(), list, lambda hardware: hardware.keep(file) and hardware.output(4))
    assert file.closed


def test_a_board_that_speaks_only_on_change_may_be_silent_for_ever():
    feed = feed_of(clock := VirtualClock(), lambda: None, sends_changes=True)
    for _ in range(1000):
        clock.sleep_ms(100)
        assert (feed.take(), feed.is_lost) == ([], False)


def test_a_driver_that_hangs_is_lost_until_it_returns_and_does_not_hold_up_the_end():
    clock, is_free = VirtualClock(), Event()
    is_free.set()
    with closing(feed_of(clock, lambda: is_free.wait() and EMPTY)) as feed:
        feed.start(100)
        is_free.clear()
        clock.sleep_ms(60_000)  # The whole computer stalls, which is not the driver's doing.
        feed.take()
        assert not feed.is_lost
        wait_until(lambda: clock.sleep_ms(100) or (not feed.take() and feed.is_lost))
        assert "no reading" in feed.trouble
        is_free.set()
        wait_until(lambda: feed.take() and not feed.is_lost)
        is_free.clear()
        wait_until(lambda: clock.sleep_ms(100) or (not feed.take() and feed.is_lost))
    is_free.set()


def test_a_driver_that_hangs_as_it_opens_is_a_failure(monkeypatch):
    monkeypatch.setattr(feeds, "OPEN_WITHIN_S", 0.01)
    is_free = Event()
    with pytest.raises(Failure, match="no reading"):
        feed_of(VirtualClock(), list, lambda hardware: is_free.wait() and None)
    is_free.set()


def test_a_reading_that_confirms_a_change_does_not_wait_for_the_next_scan():
    clock, readings = VirtualClock(), SimpleQueue()
    feed = feed_of(clock, readings.get)
    with closing(GridBoard(SHAPE, NO_PINS, Claims(None), feed, clock)) as board:

        def scan_after(levels):
            readings.put(levels)
            assert feed.wait_for_a_change(20_000)
            return board.scan(50)

        readings.put(EMPTY)
        feed.start(100)
        board.scan(50)
        first, second = (scan_after([1, *EMPTY[1:]]) for _ in range(2))
        readings.put(EMPTY)
    assert first is None
    assert (second.frame.reeds, second.frame.t_ms) == (1, 0)  # No scan has been due yet.


def test_a_change_after_a_steady_spell_is_read_again_in_half_the_time(monkeypatch):
    taken, rests_s = [1, *EMPTY[1:]], []
    readings = iter([EMPTY, EMPTY, taken, taken, taken])

    class Sleepless(Event):
        def wait(self, rest_s):
            rests_s.append(rest_s)
            return len(rests_s) == 5

    monkeypatch.setattr(feeds, "Event", Sleepless)
    with closing(feed_of(VirtualClock(), lambda: next(readings))) as feed:
        feed.start(scan_hz=1 / 1000)
        wait_until(lambda: len(rests_s) == 5)
    assert [round(rest_s, -2) for rest_s in rests_s] == [0, 1000, 500, 1000, 1000]
