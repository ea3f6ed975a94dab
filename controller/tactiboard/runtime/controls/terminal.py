"""A terminal that gives each key as it is struck, and never makes its reader wait.

click's `getchar` blocks, and its raw mode would break the lines that are printed meanwhile.
"""

import os
import re
import signal
import sys
from contextlib import suppress
from typing import Any

if sys.platform != "win32":
    import select
    import termios
    import tty

    class PosixTerminal:
        """Leaves the terminal alone while the program is in the background."""

        def __init__(self) -> None:
            self._fd = sys.stdin.fileno()
            self._usual_mode: list[Any] | None = None
            self._is_asked_to_pause = False
            self._usual_handlers = {
                signal.SIGTSTP: signal.signal(signal.SIGTSTP, self._note_ctrl_z),
                # With these two, a terminal stops a background job that reads or prints.
                signal.SIGTTIN: signal.signal(signal.SIGTTIN, signal.SIG_IGN),
                signal.SIGTTOU: signal.signal(signal.SIGTTOU, signal.SIG_IGN),
            }

        def read(self) -> bytes:
            if self._is_asked_to_pause:
                self._pause()
            with suppress(OSError, termios.error):  # The terminal may have been closed.
                if self._is_ours():
                    self._take_over()
                    if select.select([self._fd], [], [], 0)[0]:
                        return os.read(self._fd, 1024)
            return b""

        def close(self) -> None:
            self._restore()
            for number, handler in self._usual_handlers.items():
                signal.signal(number, handler)

        def _is_ours(self) -> bool:
            try:
                return os.tcgetpgrp(self._fd) == os.getpgrp()
            except OSError:  # It is not the terminal of our session, so no shell shares it with us.
                return True

        def _take_over(self) -> None:
            """Asked each time, since a shell puts its own mode back when a job is stopped."""
            mode = termios.tcgetattr(self._fd)
            if mode[tty.LFLAG] & (termios.ICANON | termios.ECHO):
                self._usual_mode = self._usual_mode or mode
                tty.setcbreak(self._fd, termios.TCSANOW)

        def _restore(self) -> None:
            with suppress(termios.error):
                if self._usual_mode and self._is_ours():
                    termios.tcflush(self._fd, termios.TCIFLUSH)  # Or the shell would get the keys.
                    termios.tcsetattr(self._fd, termios.TCSANOW, self._usual_mode)
            self._usual_mode = None

        def _note_ctrl_z(self, *_: object) -> None:
            self._is_asked_to_pause = True  # Not at once, which could be in the middle of `read`.

        def _pause(self) -> None:
            self._is_asked_to_pause = False
            self._restore()
            signal.signal(signal.SIGTSTP, signal.SIG_DFL)
            signal.raise_signal(signal.SIGTSTP)
            signal.signal(signal.SIGTSTP, self._note_ctrl_z)


# Windows gives a key that has no character as two bytes: the arrows, and Delete.
_TWO_BYTES = re.compile(rb"[\x00\xe0](.)", re.DOTALL)
_AS_ELSEWHERE = {b"H": b"\x1b[A", b"P": b"\x1b[B", b"M": b"\x1b[C", b"K": b"\x1b[D", b"S": b"\b"}


class WindowsTerminal:
    """Its console needs no change of mode, and so nothing is left to restore."""

    def __init__(self) -> None:
        import msvcrt

        self._console: Any = msvcrt

    def read(self) -> bytes:
        # Not `getwch`, for which the first byte of an arrow is the "à" of a French keyboard.
        struck = b""
        while self._console.kbhit():
            struck += self._console.getch()
        if b"\x03" in struck:
            raise KeyboardInterrupt
        return _TWO_BYTES.sub(lambda key: _AS_ELSEWHERE.get(key[1], b""), struck)

    def close(self) -> None:
        pass
