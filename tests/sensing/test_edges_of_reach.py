"""Monte Carlo over calibrated boards: magpylib's fields, through the learner and the cells."""

from array import array
from functools import cache
from itertools import count

import numpy as np
import pytest

from support.fields import sensed_mt
from tactiboard.boards.kinds import BoardShape
from tactiboard.games import GAMES
from tactiboard.model.readings import NoFace
from tactiboard.sensing.hall import HallCells
from tactiboard.sensing.learner import Learner

CODES = sorted({code for game in GAMES.values() for code in game.tiles.face_of})
CELLS, AT_ONCE, TILES = 64, 48, 1200
PPPP, PPPP_TURNED = (2, 2, 1, 0), (1, 0, 2, 2)


class Board:
    """The counts of a flawed 8×8 board, worked out apart from the product's own simulator."""

    def __init__(self, strength=1, spread=0, offset=0, noise=0, hum=0, sag=0):
        self.random = random = np.random.default_rng(3)
        # Every sensor is at one end of the spread or the other.
        self.gain = strength * (1 + spread * random.choice([-1, 1], (CELLS, 4)))
        self.zero = 2048 + offset + 74.5 * random.uniform(-0.9, 0.9, (CELLS, 4))
        self.noise, self.hum, self.sag, self.times = noise, hum, sag, count(20, 20)
        row, column = np.divmod(np.arange(CELLS), 8)
        self.channel = (row % 2 * 2 + column % 2)[:, None] * 4 + np.arange(4)

    def show(self, reader, frames, cells=(), fields_mt=0):
        field_mt = np.zeros((CELLS, 4))
        field_mt[list(cells)] = fields_mt
        for _, t_ms in zip(range(frames), self.times, strict=False):
            counts = self.zero + 74.5 * self.gain * field_mt - self.sag * (t_ms % 2000 >= 1300)
            counts += self.hum * np.sin(2 * np.pi * 0.0502 * (t_ms + 0.5 * self.channel))
            counts += self.random.normal(0, np.hypot(4.5, self.noise), counts.shape)
            reader.feed(
                t_ms, array("H", counts.clip(250, 3850).round().astype(np.uint16).tobytes())
            )

    def calibration(self, *, walked):
        learner = Learner(BoardShape(size=8))
        self.show(learner, 60)
        for cells in np.split(np.arange(CELLS), 2) if walked else [[0]]:
            for code in (PPPP, PPPP_TURNED) if walked else [PPPP]:
                fields_mt = sensed_mt([code] * len(cells), self.random, askew=False)
                self.show(learner, 25, cells, fields_mt)
                self.show(learner, 5)
        return learner.calibration()


@cache
def layings(askew):
    random = np.random.default_rng(11)
    laid = [CODES[index] for index in random.integers(len(CODES), size=TILES)]
    return laid, sensed_mt(laid, random, askew=askew)


@pytest.mark.parametrize(
    ("flaws", "walked"),
    [
        ({"strength": 0.6}, False),
        ({"strength": -1.5}, False),
        ({"spread": 0.3}, True),
        ({"offset": -200}, False),
        ({"noise": 12}, False),
        ({"hum": 60}, False),
        ({"sag": 150}, False),
        ({"strength": -0.8, "spread": 0.2, "offset": 200, "noise": 8, "hum": 40, "sag": 150}, True),
    ],
    ids=str,
)
def test_seated_tiles_are_read_and_no_tile_is_ever_another(flaws, walked):
    board = Board(**flaws)
    hall = HallCells(CELLS, board.calibration(walked=walked))
    board.show(hall, 30)
    unread = 0
    for askew in (False, True):
        laid, fields_mt = layings(askew)
        for start in range(0, TILES, AT_ONCE):
            cells = board.random.permutation(CELLS)[:AT_ONCE]
            due = dict(zip(cells.tolist(), laid[start : start + AT_ONCE], strict=True))
            for _ in range(4):
                board.show(hall, 1, cells, fields_mt[start : start + AT_ONCE])
                read = {i: s for i, s in enumerate(hall.states) if not isinstance(s, NoFace)}
                assert read.items() <= due.items()
            unread += 0 if askew else AT_ONCE - len(read)
            board.show(hall, 5)
    assert unread / TILES < 0.01


@pytest.mark.parametrize(
    "flaws", [{"hum": 150}, {"hum": 300}, {"offset": -900}, {"sag": 900}, {"noise": 50}], ids=str
)
def test_beyond_reach_no_tile_is_another(flaws):
    board, hall = Board(**flaws), HallCells(CELLS)
    board.show(hall, 30)
    laid, fields_mt = layings(False)
    for start in range(0, 320, 8):
        cells = board.random.permutation(CELLS)[:8]
        due = dict(zip(cells.tolist(), laid[start : start + 8], strict=True))
        for _ in range(4):
            board.show(hall, 1, cells, fields_mt[start : start + 8])
            read = {i: s for i, s in enumerate(hall.states) if not isinstance(s, NoFace)}
            assert read.items() <= due.items()
        board.show(hall, 12)
