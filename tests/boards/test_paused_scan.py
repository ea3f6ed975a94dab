"""A scan of 8×8 keeps a Pi's bus busy for 9 ms, and must hold up nothing that is due sooner."""

import pytest

from tactiboard.boards.clock import VirtualClock
from tactiboard.boards.kinds import HALL, BoardShape
from tactiboard.sim.pins import MockWiring
from tactiboard.sim.world import World

MESSAGE_MS = 0.29
COUNTS = [4095 - 15 * sensor for sensor in range(256)]


@pytest.fixture
def clock():
    return VirtualClock()


@pytest.fixture
def board(clock):
    world = World(BoardShape(size=8))
    world.stuck_counts = dict(enumerate(COUNTS))
    wiring = MockWiring(world, HALL.pi_pins, clock)
    ioctl = wiring.kernel.ioctl
    wiring.kernel.ioctl = lambda *call: (ioctl(*call), clock.sleep_ms(MESSAGE_MS))
    board = wiring.open_board()
    yield board
    board.close()


@pytest.mark.parametrize("wait_ms", [0.5, 1, 4])
def test_a_scan_is_paused_when_the_wait_is_over_and_loses_nothing(board, clock, wait_ms):
    clock.sleep_ms(10)
    end_ms, frames = clock.now_ms() + 200, []
    while (began_ms := clock.now_ms()) < end_ms:
        if scan := board.scan(wait_ms):
            frames.append(scan.frame.hall.tolist())
        assert clock.now_ms() - began_ms < wait_ms + 2
    assert len(frames) >= 19
    assert frames == [COUNTS] * len(frames)
