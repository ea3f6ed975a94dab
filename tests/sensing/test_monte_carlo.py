import numpy as np
import pytest

from support.fields import SPOTS, sensed_mt
from tactiboard.games import GAMES
from tactiboard.model.readings import NoFace
from tactiboard.model.tiles.codes import rotations, unused_codes
from tactiboard.sensing.decode import decode
from tactiboard.sim.magnets import Magnet, Pose, field_mt

SHIPPED = sorted({code for game in GAMES.values() for code in game.tiles.face_of})
ASSIGNABLE = [turned for code in unused_codes(()) for turned in rotations(code)]


def read(codes, count, *, askew):
    """The tiles that were taken for another, and the share that was not read as laid."""
    random = np.random.default_rng(7)
    laid = [codes[index] for index in random.integers(len(codes), size=count)]
    readings = map(decode, sensed_mt(laid, random, askew=askew).tolist())
    missed = [(code, seen) for code, seen in zip(laid, readings, strict=True) if seen != code]
    return [(code, seen) for code, seen in missed if not isinstance(seen, NoFace)], len(
        missed
    ) / count


@pytest.mark.parametrize("codes", [SHIPPED, ASSIGNABLE], ids=["shipped", "assignable"])
def test_seated_tiles_are_read_and_never_as_another(codes):
    wrong, unread = read(codes, 20_000, askew=False)
    assert wrong == []
    assert unread < 0.001


@pytest.mark.parametrize("codes", [SHIPPED, ASSIGNABLE], ids=["shipped", "assignable"])
def test_a_tile_that_is_raised_tilted_or_shifted_is_never_another(codes):
    wrong, unread = read(codes, 60_000, askew=True)
    assert wrong == []
    assert 0.2 < unread < 0.9  # So the poses straddle the edge of what can be read.


def test_the_simulators_own_field_model_agrees_with_magpylib():
    code = (2, -1, 0, 2)
    truth = sensed_mt([code] * 2000, np.random.default_rng(1), askew=False).mean(axis=0)
    heights = {2: 2.5, 1: 6.5}
    magnets = [
        Magnet(x, y, heights[abs(level)], np.sign(level))
        for (x, y, _), level in zip(SPOTS, code, strict=True)
        if level
    ]
    modelled = field_mt(magnets, Pose(), SPOTS - (0, 0, 2.5))
    assert modelled == pytest.approx(truth, rel=0.05, abs=0.03)
