"""`play --board none` on a pseudo-terminal, in real time."""

import pty
import shlex
import signal
import sys
from contextlib import ExitStack, closing

import pytest

from support.games import position, random_game
from support.programs import require
from support.terminal import PLAY, Terminal
from support.waiting import wait_until
from tactiboard import cli
from tactiboard.boards.clock import VirtualClock
from tactiboard.boards.kinds import NONE, BoardShape
from tactiboard.cli import calibrate
from tactiboard.runtime import boards
from tactiboard.sim.board import SimulatedBoard
from tactiboard.sim.scripts import typing
from tactiboard.sim.world import World

BOXED = [*PLAY, "--board", "none", "--no-coach"]


@pytest.fixture
def terminal():
    with ExitStack() as made:
        yield lambda *command: made.enter_context(closing(Terminal(*command)))


def test_quads_is_played_to_its_end_from_a_keypad_alone_across_a_restart(terminal):
    now = position("quads")
    play = terminal(*BOXED, "--json")
    for number, text in enumerate(random_game(now, seed=2)):
        if number == 5:
            play.type("\x03")
            assert play.wait_for_the_end() == 0
            play = terminal(*BOXED, "--json")
            assert play.notice("resumed")["moves"] == 5
        assert play.notice("turn")["seat"] == now.mover
        (gesture,) = typing(now, move := now.parse(text), BoardShape(NONE))
        play.type(f"{gesture.split()[-1]}\r")
        assert play.notice("played")["move"] == text
        now = now.after(move)
    assert play.notice("over")["winner"] == now.winner
    assert number > 15


@pytest.mark.parametrize("ending", ["\x03", "\x1c", signal.SIGTERM])
def test_keys_are_not_echoed_and_the_terminal_is_restored(terminal, ending):
    play = terminal(*BOXED, "--no-drawing")
    play.expect("Quads")
    wait_until(lambda: play.gives_single_keys)
    play.type("\x1b[15~-")
    assert play.expect("3. ").startswith("3. ")  # The menu's first list, and nothing before it.
    play.type(ending) if isinstance(ending, str) else play.process.send_signal(ending)
    assert play.wait_for_the_end() == 0
    assert play.mode == play.usual_mode
    assert b"15~" not in play.screen
    assert play.screen.count(b"\n") == play.screen.count(b"\r\n")


def test_a_job_leaves_the_terminal_to_the_shell_until_it_is_in_the_foreground(terminal):
    shell = terminal(require("dash"), "-i")
    shell.type(f"stty tostop; {shlex.join(BOXED)} --json &\n")
    shell.notice("turn")
    shell.type("echo $((6 * 7))-\n")
    shell.expect("42-")
    for _ in range(2):
        assert not shell.gives_single_keys
        shell.type("fg\n")
        wait_until(lambda: shell.gives_single_keys)
        shell.type("+")
        shell.notice("answer")
        shell.type("\x1a")
        shell.expect("Stopped")
        shell.type("bg; echo $((6 * 8))-\n")
        shell.expect("48-")
    shell.type("jobs\n")
    assert "Running" in shell.expect("[1] +")
    shell.type("kill %1; wait; exit\n")
    shell.wait_for_the_end()


def test_the_minus_key_leaves_the_calibration_of_a_hall_board(monkeypatch, capsys):
    ours, theirs = pty.openpty()
    monkeypatch.setattr(calibrate, "RealClock", VirtualClock)
    monkeypatch.setattr(
        boards, "open_board", lambda settings, clock: SimulatedBoard(World(BoardShape()), clock, 50)
    )
    with open(ours, "wb", 0) as keys, open(theirs) as terminal:  # noqa: PTH123
        monkeypatch.setattr(sys, "stdin", terminal)
        keys.write(b"-")
        assert cli.run(["calibrate", "--no-speech"]) == 1
    assert "nothing was stored" in capsys.readouterr().err
