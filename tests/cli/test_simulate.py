import json
import os
import pty
import subprocess
import sys
import threading
from itertools import count, pairwise
from types import SimpleNamespace

import pytest

from support.games import OPENING
from support.waiting import PATIENCE_S
from support.words import player, spoken
from tactiboard.model.messages import Phrase
from tactiboard.output.speech.speaker import Speaker

SCRIPT = "put c3 PPPP\ndone 1\nwait 0.5\nput e5 XXXX\ndone 2\n"


@pytest.mark.parametrize(
    "untidy",
    [
        SCRIPT.encode("utf-8-sig"),
        SCRIPT.replace("\n", "\r\n").encode("utf-16"),
        f"# déjà vu\n{SCRIPT}".encode("cp1252"),
        SCRIPT.swapcase().replace(" ", " \t\u00a0").replace("0.5", "0,5"),
        SCRIPT.replace("\n", "  # why\n\n").rstrip(),
    ],
)
def test_a_script_gives_the_same_however_it_was_saved(command, untidy):
    kinds = ("fits", "played", "turn")
    tidy = command("simulate", "--json", typed=SCRIPT).notices(*kinds)
    assert command("simulate", "--json", typed=untidy).notices(*kinds) == tidy != []


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("putt c4 LPPP", "unknown gesture 'putt'; did you mean 'put'"),
        ("put c4", "the form of this gesture is: put CELL FACE"),
        ("put g4 LPPP", "no cell 'g4'; cells run from a1 to f6"),
        ("put c4 LLLL", "the tile set has no tile LLLL"),
        ("put c4 LPP", "'lpp' is not a face"),
        ("put c3 LPPP", "c3 holds a tile already"),
        ("put a1 PPPP", "every tile PPPP is on the board, on c3"),
        ("put pad LPPP", "this board has no pad"),
        ("lift a1", "there is no tile on a1"),
        ("done 5", "no seat '5'"),
        ("wait -1", "'-1' is not a number of seconds"),
        ("wait nan", "'nan' is not a number of seconds"),
        ('setup {"game":"quads","size":6}', "setup must come before any gesture"),
        ("x" * 70_000, "longer than 65,536 characters"),
    ],
    ids=lambda text: text[:20],
)
def test_from_a_pipe_a_senseless_line_ends_the_run_and_loses_nothing(command, line, cause):
    assert f"line 6: {cause}" in command("simulate", typed=f"{SCRIPT}{line}\n").refusal()
    assert "after 2 moves" in command("simulate", "--resume").out


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--game shogi", "unknown game 'shogi'"),
        ("--players 3", "quads is for 2 players, not 3"),
        ("--game connect4 --players 0", "not 0"),
        ("--game connect4 --board reed --players 3", "a reed board has 2 seats"),
        ("--board reed --size 8", "a reed board has size 6"),
        ("--variant boarder", "did you mean 'border'"),
        ("--game connect4 --missions line-R,line-Q", "unknown connect4 mission 'line-Q'"),
        ("--computer 3", "no seat 3 for the computer"),
        ("--think nan", "--think takes more than 0"),
        ("--tiles nowhere.csv", "cannot read nowhere.csv"),
        ("--record no/such/folder.jsonl", "cannot record to"),
        ("--port 80", "go with --web"),
        ("--lang de", "'de' is not one of"),
    ],
)
def test_a_bad_option_is_refused_with_its_cause(command, options, cause):
    assert cause in command("simulate", *options.split()).refusal()


def test_a_gesture_takes_under_half_a_second_and_each_line_gets_a_prompt(command):
    script = "put pad PPPP\nput c3 PPPP\n\nlift c3\ndone 1\nask 2\nmenu\n"
    notices = command("simulate", "--board", "reed", "--json", typed=script).notices(
        "ready", "prompt"
    )
    times = [notice["t"] for notice in notices]
    assert len(times) == 8
    assert max(later - earlier for earlier, later in pairwise(times)) < 500


def test_a_program_can_play_the_computer_line_by_line():
    arguments = [sys.executable, "-m", "tactiboard", "simulate", "--json", "--computer", "2"]
    with subprocess.Popen(
        arguments, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as table:

        def answer(line):
            print(line, file=table.stdin, flush=True)
            notices = [{"notice": None}]
            while notices[-1]["notice"] != "prompt":
                notices.append(json.loads(table.stdout.readline()))
            return {notice["notice"]: notice for notice in notices}

        answer("put c3 PPPP")
        wanted = answer("done 1")["computer"]
        assert answer(f"put {wanted['cell']} {wanted['face']}")["played"]["seat"] == 2
    assert table.returncode == 0


def test_at_a_terminal_play_goes_on_after_a_slip_and_the_board_is_drawn():
    keyboard, terminal = pty.openpty()
    arguments = [sys.executable, "-m", "tactiboard", "simulate", "--no-speech"]
    with subprocess.Popen(arguments, stdin=terminal, stdout=terminal, stderr=terminal) as table:
        os.close(terminal)
        os.write(keyboard, b"put z9 PPPP\nput a1 XXXX\ndone 1\n")
        shown = b""
        while spoken("turn", who=player(2)).encode() not in shown:
            shown += os.read(keyboard, 4096)
        os.write(keyboard, b"\x04")
    os.close(keyboard)
    assert table.returncode == 0
    assert b"line 1: no cell 'z9'" in shown
    assert b"1 | X X |     |" in shown


def test_an_internal_error_is_one_line_that_cannot_pass_for_a_refusal(command, monkeypatch):
    monkeypatch.delenv("TACTIBOARD_DEBUG", raising=False)
    monkeypatch.setattr("tactiboard.core.controller.Controller.feed", lambda *_: 1 / 0)
    outcome = command("simulate", typed=SCRIPT)
    assert (outcome.status, outcome.err.count("\n"), "ZeroDivisionError" in outcome.err) == (
        1,
        1,
        True,
    )
    with pytest.raises(AssertionError):
        outcome.refusal(status=1)


def test_without_json_and_a_terminal_the_output_is_plain_sentences(command):
    assert command("simulate", typed=SCRIPT).out.splitlines()[:4] == [
        spoken("ready", game=Phrase("game.quads")),
        spoken("turn.first", who=player(1)),
        spoken("fits", cell="c3"),
        spoken("played", who=player(1), cell="c3"),
    ]


def test_missing_speech_is_reported_once_and_stops_nothing(command, monkeypatch):
    start, reported = Speaker.__init__, threading.Event()

    def start_and_fail(speaker, on_failure, voice):
        """Virtual time could run through the whole script before the speaker's thread starts."""
        start(speaker, lambda cause: (on_failure(cause), reported.set()), voice)
        assert reported.wait(PATIENCE_S)

    monkeypatch.setattr(Speaker, "__init__", start_and_fail)
    monkeypatch.setenv("PATH", "")
    outcome = command("simulate", "--speech", "--json", typed=f"{SCRIPT}wait 5\n")
    assert [each["part"] for each in outcome.notices("warning")] == ["speech"]
    assert outcome.moves() == list(OPENING)


@pytest.mark.parametrize(
    "options",
    [
        "",
        "--variant border --size 8 --lang fr",
        "--board reed",
        "--game connect4",
        "--game connect4 --board reed --variant young",
        "--game connect4 --players 4 --variant open --variant double-draw",
        "--game draughts",
        "--game checkers --board polarity",
    ],
)
def test_the_demo_plays_to_the_end_with_a_wrong_tile_and_a_knock(command, home, options):
    kinds = [notice["notice"] for notice in command("demo", "--json", *options.split()).notices()]
    assert {"refused", "repair", "restored"} <= set(kinds)
    assert "declined" not in kinds
    assert kinds[-1] == "over"
    assert not home.exists()


def test_the_demo_types_a_whole_game_of_numbered_squares(command):
    notices = command("demo", "--json", "--game", "checkers", "--board", "none").notices()
    kinds = [notice["notice"] for notice in notices]
    assert ("refused" in kinds, "declined" in kinds, kinds[-1]) == (True, False, "over")


def test_a_piece_that_is_lifted_right_after_power_on_is_no_bad_contact(command):
    ways = ("g1", "f3"), ("f3", "g1"), ("b1", "c3")
    typed = "".join(f"lift {origin}\nput {cell} white-knight\n" for origin, cell in ways)
    told = command("simulate", "--json", "--game", "chess", "--board", "presence", typed=typed)
    assert [n["move"] for n in told.notices() if n["notice"] == "fits"] == ["g1f3", "b1c3"]


@pytest.mark.parametrize(
    ("arguments", "last"), [("simulate", "turn"), ("demo --game four --variant three", "over")]
)
def test_no_gesture_is_lost_on_a_computer_that_is_held_up(monkeypatch, command, arguments, last):
    leaping = SimpleNamespace(monotonic=count(step=0.1).__next__, sleep=lambda _: None)
    monkeypatch.setattr("tactiboard.boards.clock.time", leaping)
    ran = command(*arguments.split(), "--json", "--web", "--port=0", "--no-coach", typed=SCRIPT)
    told = ran.notices("played", "turn", "over", "fault")
    assert [each["notice"] for each in told[:4] + told[-1:]] == [*["turn", "played"] * 2, last]
