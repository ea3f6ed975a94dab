"""The terminal's keyboard, as a keypad that all the players share."""

import codecs
import os
import platform
import re
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from math import inf

from tactiboard.model.events import ANYBODY, Key, Stroke
from tactiboard.model.keypad import BUTTON_SIGNS, KEY_SIGNS
from tactiboard.runtime.controls import terminal
from tactiboard.runtime.controls.actions import Action, event_of
from tactiboard.runtime.table import Table

_ARROWS = {"A": Stroke.UP, "B": Stroke.DOWN, "C": Stroke.RIGHT, "D": Stroke.LEFT}
_KEYS: dict[str, Action] = {
    **BUTTON_SIGNS,
    **{sign: KEY_SIGNS[sign] for sign in "0123456789.*/"},
    **{f"\x1b{mode}{letter}": way for mode in "[O" for letter, way in _ARROWS.items()},
    **dict.fromkeys(["\b", "\x7f", ",", "\x1b[3~"], Stroke.BACK),
    " ": Stroke.CHOOSE,
    "\r": Key.DONE,
    "=": Key.ASK,  # The key of +, without Shift.
    ")": Key.MENU,  # Where a French keyboard has the key that others have as -.
}
# The top row of a French keyboard, without Shift. Its 6 is "-", or "§" in Belgium and on a Mac.
_FRENCH_DIGITS = dict(zip("à&é\"'(§è_ç!", [*range(10), 8], strict=True))
# A key such as F5 comes as an escape sequence, whose digits nobody has typed.
_ONE_KEY = re.compile(r"\x1b(?:\[\[?[0-?]*[ -/]*[@-~]|O.)|.", re.DOTALL)
_UNFINISHED = re.compile(r"\x1b(?:\[\[?[0-?]*|O)?\Z")

# A key that is held comes again after a delay, and from then on faster than a finger can strike.
_HOLD_DELAY_MS = range(170, 1100)
_REPEAT_GAP_MS = 100


class Signs:
    """Turns a terminal's bytes into actions."""

    def __init__(self, encoding: str) -> None:
        self._decoder = codecs.getincrementaldecoder(encoding)("replace")
        self._unfinished = ""
        self._minus_is_six = False

    def feed(self, struck: bytes) -> Iterator[Action]:
        text = self._unfinished + self._decoder.decode(struck)
        end = found.start() if (found := _UNFINISHED.search(text)) else len(text)
        self._unfinished = text[end:]
        for sign in _ONE_KEY.findall(text[:end].replace("\r\n", "\n")):
            if (action := self._action(sign)) is not None:
                yield action

    def _action(self, sign: str) -> Action | None:
        """Only the digit before it can tell a French 6 from a minus."""
        if sign in _FRENCH_DIGITS:
            self._minus_is_six = sign not in "§!" and platform.system() != "Darwin"
            return _FRENCH_DIGITS[sign]
        if sign.isdigit():
            self._minus_is_six = False
        return 6 if sign == "-" and self._minus_is_six else _KEYS.get(sign)


class Repeats:
    """Makes a held key count once. A terminal does not say when a key is released.

    A key that comes again after a pause waits for a moment, to see whether a stream follows it.
    """

    def __init__(self) -> None:
        self._last: Action | None = None
        self._last_ms = -inf
        self._is_waiting = self._is_held = False

    def feed(self, t_ms: float, actions: list[Action]) -> Iterator[Action]:
        """Call it on every turn of the loop, even with no action."""
        for action in actions:
            gap_ms = round(t_ms - self._last_ms) if action == self._last else None
            if gap_ms is not None and self._is_repeat(gap_ms):
                self._is_waiting, self._is_held = False, True
            else:
                yield from self._release()
                self._is_waiting, self._is_held = gap_ms in _HOLD_DELAY_MS, False
                if not self._is_waiting:
                    yield action
            self._last, self._last_ms = action, t_ms
        if t_ms - self._last_ms > _REPEAT_GAP_MS:
            yield from self._release()

    def _is_repeat(self, gap_ms: int) -> bool:
        if self._is_held:  # A busy computer may make a gap in the stream.
            return gap_ms < _HOLD_DELAY_MS.start
        return self._is_waiting and 0 < gap_ms <= _REPEAT_GAP_MS  # With no gap, it was pasted.

    def _release(self) -> Iterator[Action]:
        if self._is_waiting and self._last is not None:
            self._is_waiting = False
            yield self._last


def has_terminal() -> bool:
    return bool(sys.stdin and sys.stdin.isatty())


@contextmanager
def keyboard(table: Table) -> Iterator[None]:
    """Takes keys from standard input within the block, if that is a terminal."""
    if not has_terminal():
        yield
        return
    signs, repeats = Signs(os.device_encoding(0) or "utf-8"), Repeats()

    def poll() -> None:
        actions = list(signs.feed(struck)) if (struck := source.read()) else []
        for action in repeats.feed(table.clock.now_ms(), actions):
            table.submit(event_of(action, ANYBODY))

    is_windows = platform.system() == "Windows"
    source = terminal.WindowsTerminal() if is_windows else terminal.PosixTerminal()
    with closing(source):
        table.pollers.append(poll)
        try:
            yield
        finally:
            table.pollers.remove(poll)
