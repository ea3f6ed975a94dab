"""The `tactiboard` command on a faked Pi, as players meet it: by their hands and their motors."""

import json
import sys

from kernel.diagrams import reed_wiring
from kernel.hands import Hands
from kernel.netlists import hall_wiring
from kernel.pi import Pi
from support.calibration import calibrated_earlier
from tactiboard.boards.kinds import BoardShape, board_kind

# Longer than the pause before a number, which is the longest within a cue.
QUIET_MS = 1100


class Table:
    """`board` is passed on to `Hands`, and says how weak or noisy the sensors are."""

    def __init__(
        self, library, folder, *, kind="hall", size=6, backend="lgpio", virtual_time=True, **board
    ):
        wiring = reed_wiring() if kind == "reed" else hall_wiring(size)
        self.pi = Pi(library, folder / "pi", wiring, virtual_time=virtual_time)
        self.hands = Hands(self.pi, **board)
        self.home = folder / "home"
        self.home.mkdir(exist_ok=True)
        # Without the connection, a real Pico on this computer would be preferred to the pins.
        (self.home / "settings.toml").write_text(
            f'[board]\nconnection = "gpio"\nkind = "{kind}"\nsize = {size}\nbackend = "{backend}"\n'
        )
        if "gain" not in board:
            calibrated_earlier(self.home, BoardShape(board_kind(kind), size))
        self._felt = dict.fromkeys(wiring.motors, 0)

    def run(self, *arguments, **variables):
        command = sys.executable, "-m", "tactiboard", *arguments
        self.pi.start(*command, TACTIBOARD_HOME=str(self.home), PYTHONUNBUFFERED="1", **variables)

    def calibrate(self):
        """Runs `calibrate` to its end, with the tile PPPP laid once."""
        place = "pad" if self.pi.wiring.reeds else "b2"
        self._start("calibrate", "--no-speech")
        self.hands.put(place, "PPPP")
        self.pi.wait(2000)
        self.feel()
        self.hands.lift(place)
        self.hands.press("done 1")
        assert self.pi.finish() == 0, self.pi.output
        self._new_pulses()

    def play(self, *options):
        """Returns what the seats feel as the table starts."""
        return self._start("play", "--json", "--no-speech", "--no-coach", *options)

    def notices(self, *kinds):
        found = (json.loads(line) for line in self.pi.output.splitlines() if line.startswith("{"))
        return [notice for notice in found if notice["notice"] in kinds]

    def lay(self, cell, face):
        if self.pi.wiring.reeds:
            self.hands.put("pad", face)
            self.feel()
            self.hands.lift("pad")
        self.hands.put(cell, face)

    def feel(self):
        """Waits until the motors rest. Returns the lengths of the new pulses, by seat."""
        begun_ms = self.pi.now_ms
        self.pi.wait_until(lambda: self._rests_since(begun_ms), step_ms=100)
        return self._new_pulses()

    def _start(self, *arguments):
        self.run(*arguments)
        self.pi.wait_until(lambda: len(self.pi.pulses(1)) > self._felt[1])
        return self.feel()

    def _new_pulses(self):
        felt = {}
        for seat, count in self._felt.items():
            if pulses := self.pi.pulses(seat)[count:]:
                felt[seat] = [pulse.length_ms for pulse in pulses]
                self._felt[seat] += len(pulses)
        return felt

    def _rests_since(self, begun_ms):
        ends_ms = [pulse.end_ms for seat in self._felt for pulse in self.pi.pulses(seat)[-1:]]
        return None not in ends_ms and self.pi.now_ms >= max([begun_ms, *ends_ms]) + QUIET_MS
