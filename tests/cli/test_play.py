import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from serial.tools import list_ports

from support.games import OPENING_SCRIPT, position, random_game, script_of
from support.menu import SHUT_DOWN_SCRIPT
from support.outcome import Outcome
from support.programs import ROOT
from support.words import says
from tactiboard.boards.gpio import backends


def play(gestures, *options, stdout=subprocess.PIPE):
    """Runs the command in a process of its own. Returns its outcome, and what the pins did."""
    paths = [ROOT / "controller", ROOT / "tests"]
    done = subprocess.run(
        [sys.executable, "-m", "support.mock_pi", "play", "--no-speech", *options],
        input=gestures,
        stdout=stdout,
        stderr=subprocess.PIPE,
        text=True,
        # A shell starts a background job with SIGINT ignored, and children inherit that.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        env=os.environ | {"PYTHONPATH": os.pathsep.join(map(str, paths))},
    )
    *complaints, pins = done.stderr.splitlines()
    return Outcome(done.returncode, done.stdout, "\n".join(complaints)), json.loads(pins)


def test_a_whole_game_then_shutting_down_powers_the_computer_off(tmp_path, monkeypatch):
    monkeypatch.setenv("TACTIBOARD_POWER_OFF", f"touch '{tmp_path}/off'")
    moves = random_game(position("quads"), 2)
    script = "".join(script_of(position("quads"), moves)) + f"wait 6\n{SHUT_DOWN_SCRIPT}"
    # The coach would add the turning point, which a process finds in real time.
    outcome, pins = play(script, "--json", "--no-coach")
    assert outcome.moves() == moves
    winner = outcome.notices("over")[0]["winner"]
    assert "120, 120, 120, 120, 1000" in str([round(ms) for ms in pins["motors"][winner - 1]])
    assert [round(ms) for ms in pins["motors"][0][-2:]] == [120, 450]
    assert (tmp_path / "off").exists()


@pytest.mark.parametrize("ending", ["signal SIGTERM", "signal SIGINT", "signal SIGHUP", "crash"])
def test_however_it_ends_the_motors_and_the_buzzer_are_off(ending, tmp_path, monkeypatch):
    monkeypatch.setenv("TACTIBOARD_POWER_OFF", f"touch '{tmp_path}/off'")
    outcome, pins = play(f"wait 15\nput c3 LPPP\n{ending}\n")
    # Whether the motor ran and the buzzer sounded, just before the end and after it.
    assert (pins["before"], pins["after"]) == ([True, True], [False, False])
    assert outcome.status == (1 if ending == "crash" else 0)
    assert "Traceback" not in outcome.err
    assert not (tmp_path / "off").exists()


def test_it_resumes_unless_told_otherwise():
    play(f"{OPENING_SCRIPT}crash\n")
    assert says(play("signal SIGTERM\n", "--game", "quads")[0].out, "resumed", count=2)
    assert says(play("signal SIGTERM\n", "--new")[0].out, "turn.first")


def test_any_unfinished_game_can_be_chosen(command):
    play(f"{OPENING_SCRIPT}signal SIGTERM\n")
    play("put a1 XXXX\ndone 1\nsignal SIGTERM\n", "--new")
    command("simulate", typed=OPENING_SCRIPT)
    assert says(play("signal SIGTERM\n", "--continue", "1")[0].out, "resumed", count=2)
    assert "on a simulated board" in play("", "--continue", "3")[0].refusal()
    assert "it is quads" in play("", "--continue", "2", "--game", "connect4")[0].refusal()


def test_it_prints_secrets_only_for_programs():
    gestures = "ask 1\nask 1\nsignal SIGTERM\n"
    options = "--game", "connect4", "--missions", "line-R", "--no-coach"
    assert not says(play(gestures, *options)[0].out, "game.connect4.mission.line-R")
    (missions,) = play(gestures, *options, "--json")[0].notices("missions")
    assert missions["private"]
    assert says(missions["text"], "game.connect4.mission.line-R")


def test_an_output_that_fails_does_not_stop_the_game(command, monkeypatch):
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)
    if not (device := Path("/dev/full")).exists():
        pytest.skip("this system has no /dev/full")
    with device.open("w") as full:
        outcome, _ = play(f"{OPENING_SCRIPT}signal SIGTERM\n", stdout=full)
    assert outcome.err.count("no output") == 1
    assert "2 moves" in command("games").out


def test_off_a_pi_it_says_what_is_missing_and_points_to_demo(command, monkeypatch, tmp_path):
    monkeypatch.setattr(backends, "DEVICE_TREE", tmp_path)
    monkeypatch.setattr(list_ports, "comports", list)
    message = command("play").refusal(status=1)
    assert "not a Raspberry Pi" in message
    assert "tactiboard demo" in message
    assert "--board none" in message
    assert "unknown quads variant" in command("play", "--variant", "young").refusal()
