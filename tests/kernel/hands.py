"""Hands that lay tiles on a faked Pi's board and press its buttons. magpylib gives the fields."""

import numpy as np
from magpylib.func import cylinder_field

from kernel.wiring import centre_mm
from tactiboard.games import GAMES

# In millimetres, and written out again so that a slip in `physical.py` would show.
SPOTS = ((-7, 7), (7, 7), (7, -7), (-7, -7))
MAGNET_CENTRE_Z = {2: 3.5, 1: 7.5}
REED_MAGNET_CENTRE_Z, SENSOR_Z = 2.0, -2.5
COUNTS_PER_MT, MID_COUNTS, OFFSET_MT = 74.5, 2048, 0.9
# A tile on its way into its well, a step every 40 ms.
HEIGHTS = (12, 5, 2, 0)
GESTURE_MS = 200


class Hands:
    """A `gain` under 1 makes a weak board, and a negative one a board with its sensors inverted."""

    def __init__(self, pi, *, gain=1.0, spread=0.05, noise_counts=4.5, game="quads"):
        self._pi = pi
        self._random = np.random.default_rng(1)
        self._sensors = np.array([(x, y, SENSOR_Z) for x, y in pi.sensors_mm])
        count = len(self._sensors)
        self._gains = gain * (1 + self._random.uniform(-spread, spread, count))
        self._offsets_mt = self._random.uniform(-OFFSET_MT, OFFSET_MT, count)
        self._codes = {str(face): code for code, face in GAMES[game].tiles.face_of.items()}
        self._fields_mt = {}
        pi.machine.noise_counts = noise_counts
        self._show()

    def put(self, place, face):
        magnets = self._magnets(face)
        play = self._random.uniform(-0.4, 0.4, 2)
        for height in HEIGHTS:
            self._pi.wait(40)
            self._fields_mt[place] = self._field_mt(magnets, (*(play + centre_mm(place)), height))
            self._show()
        self._switch(place, True)

    def lift(self, place):
        del self._fields_mt[place]
        self._show()
        self._switch(place, False)

    def press(self, button):
        self._switch(button, True)
        self._switch(button, False)

    def do(self, gesture):
        """One line of a script for `simulate`."""
        verb, *words = gesture.split()
        if verb in ("put", "lift"):
            getattr(self, verb)(*words)
        else:
            self.press(gesture)

    def _magnets(self, face):
        magnets = [
            (x, y, MAGNET_CENTRE_Z[abs(level)], np.sign(level))
            for (x, y), level in zip(SPOTS, self._codes[face], strict=True)
            if level
        ]
        if self._pi.wiring.reeds:
            magnets.append((0, 0, REED_MAGNET_CENTRE_Z, 1))
        return magnets

    def _switch(self, name, closed):
        if name in self._pi.contacts:
            self._pi.contacts[name].closed = closed
        self._pi.wait(GESTURE_MS)

    def _field_mt(self, magnets, base):
        table = np.array(magnets)
        offsets = (self._sensors - base - table[:, None, :3]).reshape(-1, 3)
        tesla = np.outer(np.repeat(1.19 * table[:, 3], len(self._sensors)), (0, 0, 1))
        upward = cylinder_field("B", offsets / 1000, (0.003, 0.002), tesla)[:, 2]
        return 1000 * upward.reshape(len(magnets), -1).sum(axis=0)

    def _show(self):
        seen_mt = sum(self._fields_mt.values()) * self._gains + self._offsets_mt
        self._pi.machine.counts[: len(seen_mt)] = (MID_COUNTS + COUNTS_PER_MT * seen_mt).tolist()
