"""From a key or a button to the first sample of its answer, as the sound card plays it."""

import os
from collections.abc import Callable
from itertools import cycle
from pathlib import Path

from benchmarks.faked_pi import FakedTable, faked_table
from benchmarks.outputs import sounds_ms

_SILENCE_MS = 700  # Longer than any pause between two sentences.
_KEYS = (b"\x1b[A", b"\x1b[C", b"\x1b[B", b"\x1b[D")  # The arrows, each of which names a cell.


def answers_ms(library: Path, strokes: int, asks: int) -> tuple[list[float], list[float]]:
    """Of keys at the terminal, and of ASK. The board has a buzzer, so all that sounds is speech."""
    keyboard, terminal = os.openpty()
    keys = cycle(_KEYS)
    with faked_table(library, 8, "gpio-matrix", "chess") as table:

        def strike() -> float:
            struck_ms = table.pi.now_ms
            os.write(keyboard, next(keys))
            return struck_ms

        table.start("--no-coach", terminal=terminal)
        table.play_move()
        of_ask = [_answer_ms(table, lambda: table.press("ask 2")) for _ in range(asks)]
        of_keys = [_answer_ms(table, strike) for _ in range(strokes)]
        table.check()
    os.close(keyboard)
    os.close(terminal)
    return of_keys, of_ask


def _answer_ms(table: FakedTable, act: Callable[[], float]) -> float:
    """Waits for silence first, since the end of one phrase cannot be told from the next one."""
    pi = table.pi

    def last_sound_ms() -> float:
        return max((ended for _, ended in sounds_ms(table.folder)[-1:]), default=pi.now_ms)

    pi.wait_until(lambda: pi.now_ms > last_sound_ms() + _SILENCE_MS, step_ms=100)
    pi.wait(table.random.uniform(0, 30))
    acted_ms = act()
    pi.wait_until(lambda: last_sound_ms() > acted_ms and sounds_ms(table.folder), step_ms=200)
    return next(began for began, ended in sounds_ms(table.folder) if ended > acted_ms) - acted_ms
