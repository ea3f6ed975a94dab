"""A table that nobody touches scans less, and misses nothing."""

from contextlib import ExitStack, closing

import pytest

from tactiboard.boards.clock import VirtualClock
from tactiboard.boards.kinds import HALL, REED, BoardShape
from tactiboard.games import GAMES
from tactiboard.model.events import Button, Frame, Key, Press
from tactiboard.model.notation import Cell, Face
from tactiboard.runtime import idle_mode
from tactiboard.runtime.plan import Overrides, Plan
from tactiboard.runtime.table import Table
from tactiboard.sim.board import SimulatedBoard
from tactiboard.sim.pins import MockWiring
from tactiboard.sim.world import PAD, World
from tactiboard.storage.settings import Settings

CODE = {face: code for code, face in GAMES["quads"].tiles.face_of.items()}[Face.parse("PPPP")]
C3 = Cell.parse("c3")
SPI_MESSAGE_MS = 0.29  # Of eight samples, on a Pi.
SOON_MS = 300


class Hand(VirtualClock):
    """Acts at set times, even in the middle of a scan."""

    def __init__(self):
        super().__init__()
        self.plans = []

    def sleep_ms(self, duration_ms):
        super().sleep_ms(duration_ms)
        while self.plans and self.plans[0][0] <= self.now_ms():
            self.plans.pop(0)[1]()


def table_on(board, clock):
    plan = Plan(Settings(), Overrides(), None, simulated=True)
    return Table(plan.opening(board.shape), board, clock, plan.settings.rhythms)


class OnPins:
    """The real driver, with a bus that takes its time."""

    def __init__(self, shape, boards):
        self.world, self.clock, self.events = World(shape), Hand(), []
        wiring = MockWiring(self.world, shape.kind.pi_pins, self.clock)
        ioctl = wiring.kernel.ioctl
        wiring.kernel.ioctl = lambda *call: (ioctl(*call), self.clock.sleep_ms(SPI_MESSAGE_MS))
        self.table = table_on(boards.enter_context(closing(wiring.open_board())), self.clock)
        self.table.recorders.append(lambda _, event: self.events.append(event))
        self.table.run_until(lambda: self.table.controller.ready)

    def during(self, duration_ms, kind):
        self.events.clear()
        self.table.run(duration_ms)
        return [event for event in self.events if isinstance(event, kind)]

    def rest(self):
        self.table.run(SOON_MS + 60)
        assert len(self.during(100, Frame)) <= 4

    def lay(self, place):
        self.world.bring(place, CODE)
        self.world._bouncing.clear()  # It counts a bounce in scans, where a real one takes 1 ms.

    def hold(self, held):
        self.world.held = held


@pytest.fixture
def on_pins(monkeypatch):
    monkeypatch.setattr(idle_mode, "REST_AFTER_MS", SOON_MS)
    with ExitStack() as boards:
        yield lambda shape: OnPins(shape, boards)


def test_it_rests_ten_minutes_after_the_last_touch():
    world, clock, calls = World(BoardShape()), VirtualClock(), []
    board = SimulatedBoard(world, clock, scan_hz=10)
    board.rest = lambda gap_ms: calls.append((round(clock.now_ms() / 1000), gap_ms))
    table = table_on(board, clock)
    table.run(60_000)
    world.bring(C3, CODE)
    table.run(640_000)
    world.take_away(C3)
    table.run(1000)
    assert calls == [(660, 50), (700, 0)]


def test_at_rest_a_fifth_of_the_scans_are_made_and_the_board_is_not_taken_for_silent(on_pins):
    pins = on_pins(BoardShape(size=8))
    pins.rest()
    assert len(pins.during(2000, Frame)) == 40
    assert not pins.table.controller.health.silent
    pins.world.bring(C3, CODE)
    pins.table.run(100)
    assert len(pins.during(200, Frame)) == 20


@pytest.mark.parametrize(
    ("shape", "place"),
    [(BoardShape(HALL, 8), C3), (BoardShape(REED, 6, True), PAD), (BoardShape(REED, 6, False), C3)],
)
def test_the_first_tile_is_known_within_100_ms_whenever_it_lands(on_pins, shape, place):
    pins, known_ms = on_pins(shape), []
    senses = pins.table.controller.senses
    feed = senses.feed

    def timed(frame):
        if changes := feed(frame):
            known_ms.append(pins.clock.now_ms())
        return changes

    senses.feed = timed
    for phase_ms in range(0, 50, 7):
        pins.rest()
        known_ms.clear()
        laid_ms = pins.clock.now_ms() + phase_ms
        pins.clock.plans = [(laid_ms, lambda: pins.lay(place))]
        pins.table.run(1200)
        assert laid_ms < known_ms[0] <= laid_ms + 100
        pins.world.take_away(place)


def test_no_press_is_lost_at_rest_however_short_and_whenever_it_comes(on_pins):
    pins = on_pins(BoardShape(size=8))
    for phase_ms in range(0, 50, 3):
        pins.rest()
        down_ms = pins.clock.now_ms() + phase_ms
        pins.clock.plans = [
            (down_ms, lambda: pins.hold(Button(Key.ASK, 1).bit)),
            (down_ms + 31, lambda: pins.hold(0)),
        ]
        assert pins.during(150, Press) == [Press(Key.ASK, 1)]


def test_the_watchdog_is_still_polled_at_rest(on_pins):
    pins, polls = on_pins(BoardShape()), []
    pins.rest()
    pins.table.pollers.append(lambda: polls.append(pins.clock.now_ms()))
    pins.table.run(1000)
    assert len(polls) >= 20
