from array import array

import numpy as np
import pytest

from support.fields import SPOTS, sensed_mt
from tactiboard.games import GAMES
from tactiboard.model.readings import NoFace
from tactiboard.model.tiles.codes import rotations, unused_codes
from tactiboard.sensing.calibration import Calibration
from tactiboard.sensing.decode import decode
from tactiboard.sensing.hall import HallCells
from tactiboard.sim.magnets import Magnet, Pose, field_mt
from tactiboard.tools.doctor.checks.tile_faults import Laid, diagnose_tiles, read_tile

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


# A tile comes down after a second, at 50 frames a second, and then lies for as long.
NEARNESS = np.array([0] * 50 + [0.03, 0.1, 0.3] + [1] * 50)
LANDING = 53
NOISE_COUNTS = 4.5


def frames_of_laying(fields_mt, random):
    counts = 2048 + 74.5 * np.outer(NEARNESS, fields_mt)
    return counts + random.normal(0, NOISE_COUNTS, counts.shape)


def states_of(frames):
    """Each state of a lone cell, with the frame in which it began."""
    hall = HallCells(1, Calibration((2048,) * 4))
    rows = frames.round().clip(0, 4095).astype(int).tolist()
    return [
        (at, hall.states[0]) for at, row in enumerate(rows) if hall.feed(20 * at, array("H", row))
    ]


@pytest.mark.parametrize("jitter", [0, 0.5], ids=["frozen", "with a converter's noise"])
def test_one_dead_sensor_at_any_value_never_makes_another_tile(jitter):
    random, tempted = np.random.default_rng(3), 0
    laid = [ASSIGNABLE[index] for index in random.integers(len(ASSIGNABLE), size=1500)]
    for code, fields_mt in zip(laid, sensed_mt(laid, random, askew=False), strict=True):
        frames, spot = frames_of_laying(fields_mt, random), random.integers(4)
        # Half of the values are near a magnet's level, where they do most harm.
        level_mt = random.choice([0, 2.6, -2.6, 11.9, -11.9]) + random.uniform(-1, 1)
        value = random.choice([2048 + 74.5 * level_mt, random.uniform(0, 4095)])
        # Only a frozen one is caught if it dies just as the tile comes down.
        dies = random.choice([0, 34, 60, 75] if jitter else [0, *range(44, 62)])
        frames[dies:, spot] = round(value) + random.normal(0, jitter, len(frames) - dies)
        assert {state for _, state in states_of(frames)} <= {code, *NoFace}, (code, value, dies)
        tempted += decode((frames[-1] - 2048) / 74.5) not in (code, *NoFace)
    assert tempted > 100  # So often the fields alone would have named another tile.


@pytest.mark.parametrize("dies", [0, 70], ids=["before the tile comes", "under the tile"])
def test_a_sensor_stuck_at_a_magnets_level_is_caught_even_with_a_live_ones_noise(dies):
    random = np.random.default_rng(4)
    laid = [ASSIGNABLE[index] for index in random.integers(len(ASSIGNABLE), size=300)]
    for code, fields_mt in zip(laid, sensed_mt(laid, random, askew=False), strict=True):
        frames, level_mt = frames_of_laying(fields_mt, random), random.choice([2.6, -2.6, 11.9])
        stuck = random.normal(2048 + 74.5 * level_mt, NOISE_COUNTS, len(frames) - dies)
        frames[dies:, random.integers(4)] = stuck
        assert {state for _, state in states_of(frames)} <= {code, *NoFace}, code


def test_live_sensors_are_never_taken_for_dead_and_a_tile_is_named_within_100_ms():
    random = np.random.default_rng(5)
    laid = [SHIPPED[index] for index in random.integers(len(SHIPPED), size=1000)]
    for code, fields_mt in zip(laid, sensed_mt(laid, random, askew=False), strict=True):
        *before, (at, state) = states_of(frames_of_laying(fields_mt, random))
        assert (state, 20 * (at - LANDING) <= 100) == (code, True)
        assert NoFace.BROKEN not in [state for _, state in before]


@pytest.mark.parametrize("game", ["quads", "connect4"])
def test_one_missing_magnet_is_no_tile_or_else_the_doctor_names_it(game):
    tiles, random, disguised = GAMES[game].tiles, np.random.default_rng(6), 0
    for number, (_, code) in enumerate(tiles.tiles, 1):
        for spot in np.flatnonzero(code):
            made = tuple(0 if at == spot else level for at, level in enumerate(code))
            for fields_mt in sensed_mt([made] * 2, random, askew=False):
                disguised += decode(fields_mt) in tiles.face_of
                box = [Laid(tile.code) for tile in tiles.tiles]
                box[number - 1] = read_tile(fields_mt)
                (found,) = diagnose_tiles(tiles, box)
                assert f"{number:02}" in found.where
    assert bool(disguised) == (game == "connect4")  # Only levels that sum to 7 can lose a 2.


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
