"""From a terminal's bytes to keys. tests/cli/test_terminal.py has a real pseudo-terminal."""

import platform
import sys
from collections import deque
from types import SimpleNamespace

import pytest

from tactiboard.model.events import Key
from tactiboard.runtime.controls.keyboard import Repeats, Signs
from tactiboard.runtime.controls.terminal import WindowsTerminal


def read(*pieces, encoding="utf-8"):
    signs = Signs(encoding)
    return " ".join(str(action) for piece in pieces for action in signs.feed(piece))


@pytest.mark.parametrize(
    ("text", "actions"),
    [
        ("1590\n", "1 5 9 0 done"),
        ("\r\n\r+=-)", "done done ask ask menu menu"),
        (".,\b\x7f\x1b[3~", "back back back back back"),
        ("*/ ", "last-move what-is-left choose"),
        ("\x1b[A\x1b[B\x1bOC\x1bOD", "up down right left"),
        ("&é\"'(-è_çà", "1 2 3 4 5 6 7 8 9 0"),
        ("é§!-", "2 6 8 menu"),
        ("é4-", "2 4 menu"),
        ("\x1b[15~\x1b[1;5C\x1b[[A\x1bOPv^<>²", ""),
    ],
)
def test_keys(text, actions):
    assert read(text.encode()) == actions
    if "\r\n" not in text:
        assert read(*(bytes([byte]) for byte in text.encode())) == actions


def test_escape_swallows_no_later_key_and_bad_bytes_are_ignored():
    assert read(b"\x1b", b"5", b"\xff\xfe", b"6") == "5 6"


def test_on_a_french_mac_the_minus_has_a_key_of_its_own(monkeypatch):
    monkeypatch.setattr(platform, "system", lambda: "Darwin")
    assert read("é-".encode()) == "2 menu"


def test_windows_tells_its_arrows_from_a_french_zero(monkeypatch):
    struck = deque(bytes([byte]) for byte in b"\xe0H\x85\x00K\x00\x3b\xe0S\r")
    console = SimpleNamespace(kbhit=lambda: bool(struck), getch=struck.popleft)
    monkeypatch.setitem(sys.modules, "msvcrt", console)
    terminal = WindowsTerminal()
    assert read(terminal.read(), terminal.read(), encoding="cp850") == "up 0 left back done"
    struck.append(b"\x03")
    with pytest.raises(KeyboardInterrupt):
        terminal.read()


def passed(struck):
    """The times and keys that get through a loop that turns every 10 ms."""
    repeats = Repeats()
    return [
        (t_ms, action)
        for t_ms in range(0, 6000, 10)
        for action in repeats.feed(t_ms, [key for at_ms, key in struck if at_ms == t_ms])
    ]


@pytest.mark.parametrize(("delay_ms", "gap_ms"), [(250, 30), (500, 90), (660, 40), (1000, 30)])
def test_a_held_key_counts_once_and_again_after_its_release(delay_ms, gap_ms):
    times_ms = [0, *range(delay_ms, 3000, gap_ms), 4500]
    assert passed([(t_ms, Key.DONE) for t_ms in times_ms]) == [(0, Key.DONE), (4500, Key.DONE)]


@pytest.mark.parametrize(
    "times_ms", [(0, 300, 600, 900), (0, 250, 380, 500), (0, 0, 0, 0), (0, 400, 400, 400), (0, 50)]
)
def test_no_key_is_lost_that_is_struck_or_pasted_again(times_ms):
    through = passed([*((t_ms, 0) for t_ms in times_ms), (times_ms[-1] + 10, Key.DONE)])
    assert [key for _, key in through] == [*[0] * len(times_ms), Key.DONE]
    assert all(late <= t_ms + 110 for (late, _), t_ms in zip(through, times_ms, strict=False))
