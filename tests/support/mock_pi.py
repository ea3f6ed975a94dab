"""`python -m support.mock_pi` is `tactiboard` on a Pi made of mock pins, in virtual time.

Standard input has gestures, and `signal NAME` or `crash` to end the run. What the pins did goes to
standard error at the very end.
"""

import json
import os
import signal
import sys
from threading import Semaphore, Thread

from support.calibration import calibrated_earlier
from support.stand_in import stand_in_for_a_pi
from tactiboard import cli
from tactiboard.boards.clock import VirtualClock
from tactiboard.boards.kinds import HALL, BoardShape
from tactiboard.cli import play
from tactiboard.games import GAMES
from tactiboard.runtime import launch
from tactiboard.runtime.saving import Disk
from tactiboard.sim.gestures import Gestures
from tactiboard.sim.hands import Hands
from tactiboard.sim.pins import MockWiring
from tactiboard.sim.world import World
from tactiboard.storage.folder import home_folder


class Room(VirtualClock):
    """A virtual clock, a mock Pi and a pair of hands, which move only while the table sleeps."""

    def __init__(self):
        super().__init__()
        self.world = World(BoardShape())
        calibrated_earlier(home_folder())
        self.wiring = MockWiring(self.world, HALL.pi_pins, self)
        self.running_at_the_end = None
        self._hands_wake_ms, self._ending = 1000, None
        self._hands_turn, self._tables_turn = Semaphore(0), Semaphore(0)
        Thread(target=self._make_gestures, daemon=True).start()

    def sleep_ms(self, duration_ms):
        super().sleep_ms(duration_ms)
        if self.now_ms() >= self._hands_wake_ms:
            self._hands_turn.release()
            self._tables_turn.acquire()
        if ending := self._ending:
            self._ending, self.running_at_the_end = None, self.running()
            if ending == ["crash"]:
                raise ZeroDivisionError
            os.kill(os.getpid(), getattr(signal, ending[1]))

    def running(self):
        return [self.wiring.motor_on(1), self.wiring.tone_hz is not None]

    def _wait_ms(self, duration_ms):
        self._hands_wake_ms = self.now_ms() + duration_ms
        self._tables_turn.release()
        self._hands_turn.acquire()

    def _make_gestures(self):
        gestures = Gestures(Hands(self.world, lambda: GAMES["quads"].tiles, self._wait_ms))
        self._hands_turn.acquire()
        for line in sys.stdin.read().splitlines():
            if line.startswith(("signal", "crash")):
                self._ending = line.split()
            else:
                gestures.perform(line)
        self._wait_ms(float("inf"))


if __name__ == "__main__":
    room = Room()
    play.RealClock = lambda: room
    # Virtual time would race ahead of a thread that writes to a real disk.
    launch.Disk = lambda table, threaded: Disk(table, threaded=False)
    stand_in_for_a_pi(room.wiring)
    try:
        cli.main()
    finally:
        pulses = [[pulse.length_ms for pulse in room.wiring.motor_pulses(seat)] for seat in (1, 2)]
        pins = {"before": room.running_at_the_end, "after": room.running(), "motors": pulses}
        print(json.dumps(pins), file=sys.stderr)
