import gzip
import json
from pathlib import Path

import numpy as np
import pytest

from benchmarks.reach import calibrated
from support.games import OPENING_SCRIPT
from tactiboard.boards.kinds import BoardShape
from tactiboard.sim.world import Flaws, World

GAMES = Path(__file__).parents[1] / "acceptance" / "games"
FORMAT_1 = Path(__file__).parents[1] / "data" / "format-1" / "calibration-hall-6.json"
FORMAT_2 = Path(__file__).parents[1] / "data" / "format-2" / "calibration-hall-6.json"
WALK = GAMES / "board-weak-walk.jsonl.gz"


@pytest.fixture
def record(command, tmp_path):
    def record(script, *options):
        path = tmp_path / "recorded.jsonl"
        assert command("simulate", "--record", path, *options, typed=script).status == 0
        return path

    return record


def with_header(path, **keys):
    header, *lines = path.read_text().splitlines()
    path.write_text("\n".join([json.dumps(json.loads(header) | keys), *lines]))
    return path


@pytest.mark.parametrize(("board", "place"), [("hall", "b2"), ("reed", "pad")])
def test_it_learns_into_the_home_which_a_replay_never_uses(command, record, home, board, place):
    flawed = "--flaw", "strength=-0.7", "--board", board
    outcome = command("calibrate", "--from", record(f"put {place} PPPP\nwait 1\n", *flawed))
    assert "Measured 2 of" in outcome.out
    assert "upside down" in outcome.out
    stored = home / f"calibration-{board}-6.json"
    assert json.loads(stored.read_text())["gain"][0] == pytest.approx(-0.7, abs=0.08)
    game = record(f"put {place} PPPP\n", *flawed)
    assert command("replay", "--json", game).notices("fits", "shown") == []
    helped = command("replay", "--json", game, "--calibration", stored)
    assert [each["face"] for each in helped.notices("fits", "shown")] == ["PPPP"]


def test_an_owner_of_connect_4_alone_calibrates_with_one_of_its_tiles(command, record):
    flawed = "--game", "connect4", "--flaw", "strength=-1"
    learn = "calibrate", "--game", "connect4", "--from"
    assert "is not YYGW" in command(*learn, record("put b2 RRRY\nwait 1\n", *flawed)).refusal()
    assert "upside down" in command(*learn, record("put b2 YYGW\nwait 1\n", *flawed)).out


def test_one_tile_in_a_recording_cannot_reverse_the_homes_board(command, record, home):
    command("calibrate", "--from", record("put b2 PPPP\nwait 1\n"))
    before = (stored := home / "calibration-hall-6.json").read_text()
    twin = record("put b2 VVYB\nwait 1\n", "--game", "connect4", "--size", "6")
    assert "lay PPPP and then XXXX" in command("calibrate", "--from", twin).refusal()
    assert stored.read_text() == before
    both = record("put b2 PPPP\nwait 1\nput c2 XXXX\nwait 1\n", "--flaw", "strength=-1")
    assert "upside down" in command("calibrate", "--from", both).out


def test_a_walk_gives_each_sensor_its_own_gain():
    world = World(BoardShape(), flaws=Flaws(spread=0.3))
    assert np.abs(calibrated(world, 36).gain / world.gain - 1).max() < 0.25


@pytest.mark.parametrize("options", [(), ("--resume",)], ids=["empty cells", "header"])
def test_a_recordings_own_zero_overrules_that_of_a_file(command, record, tmp_path, options):
    command("simulate", typed=OPENING_SCRIPT)
    game = record("put c4 LPPP\ndone 1\n" if options else OPENING_SCRIPT, *options)
    (stale := tmp_path / "stale.json").write_text(
        json.dumps({"calibration": 1, "zero": [1950, 2150] * 72})
    )
    plain = command("replay", "--json", game)
    assert plain.moves()
    assert command("replay", "--json", game, "--calibration", stale) == plain


def test_the_files_of_both_formats_open(command, record):
    game = record(OPENING_SCRIPT)
    assert len(command("replay", "--json", game, "--calibration", FORMAT_1).moves()) == 2
    game = record(OPENING_SCRIPT, "--flaw", "strength=-0.7")
    assert command("replay", "--json", game, "--calibration", FORMAT_1).moves() == []
    assert len(command("replay", "--json", game, "--calibration", FORMAT_2).moves()) == 2


def test_a_recording_with_gains_in_its_header_replays(command):
    outcome = command("replay", "--json", FORMAT_2.with_name("calibrated.jsonl.gz"))
    assert outcome.moves() == ["c3 PPPP"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "is empty"),
        ('{"calibration":3}', "format 3"),
        ('{"calibration":2}', "neither zero nor gain"),
        ('{"calibration":2,"gain":[1,1]}', "gain has 2 values, not 144"),
        ('{"calibration":2,"gain":[0]}', "gain number 1 is 0"),
        ('{"calibration":2,"gain":[1,', "not a calibration"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(command, record, tmp_path, content, cause):
    (path := tmp_path / "bad.json").write_text(content)
    assert cause in command("replay", record(""), "--calibration", path).refusal()


def test_a_header_with_a_gain_of_nothing_is_refused(command, record):
    assert "gain number 1" in command("replay", with_header(record(""), gain=[0] * 144)).refusal()


@pytest.mark.parametrize(
    ("script", "options", "cause"),
    [
        ("wait 1\n", (), "never lay still"),
        ("put a1 XXXX\nwait 1\n", (), "on a1 is not PPPP"),
        ("put a1 PPPP\nwait 1\n", ("--flaw", "strength=0.3"), "too weak"),
        ("wait 1\n", ("--board", "reed", "--no-pad"), "no Hall sensors"),
    ],
)
def test_a_useless_recording_changes_no_file(command, record, tmp_path, script, options, cause):
    (out := tmp_path / "out.json").write_text("earlier")
    source = record(script, *options)
    assert cause in command("calibrate", "--from", source, "--out", out).refusal()
    assert out.read_text() == "earlier"


def test_a_bad_place_for_the_result_is_refused_first(command, tmp_path):
    (source := tmp_path / "walk.jsonl").write_bytes(gzip.decompress(WALK.read_bytes()))
    for out, cause in ((source, "overwrite"), (tmp_path, "folder"), (tmp_path / "a/b", "folder")):
        assert cause in command("calibrate", "--from", source, "--out", out).refusal()


@pytest.mark.parametrize("flaw", ["strenth=1", "strength", "strength=nan", "hum_counts=loud"])
def test_a_flaw_that_makes_no_sense_is_refused(command, flaw):
    assert "flaw" in command("simulate", "--flaw", flaw).refusal()
