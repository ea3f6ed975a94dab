"""A program on a pseudo-terminal, as if a person had started it."""

import fcntl
import json
import os
import pty
import select
import signal
import subprocess
import sys
import termios

from support.programs import ROOT
from support.waiting import PATIENCE_S, wait_until

PLAY = [sys.executable, "-m", "tactiboard", "play", "--no-speech"]


def become_its_session():
    # A shell starts a background job with these ignored, and children inherit that.
    for number in (signal.SIGINT, signal.SIGQUIT, signal.SIGTSTP, signal.SIGTTIN, signal.SIGTTOU):
        signal.signal(number, signal.SIG_DFL)
    os.setsid()
    fcntl.ioctl(0, termios.TIOCSCTTY, 0)


class Terminal:
    def __init__(self, *command):
        self._ours, self._theirs = pty.openpty()
        self.usual_mode, self.screen, self._read = self.mode, b"", 0
        self.process = subprocess.Popen(
            command,
            stdin=self._theirs,
            stdout=self._theirs,
            stderr=self._theirs,
            preexec_fn=become_its_session,
            env=os.environ | {"PYTHONPATH": str(ROOT / "controller")},
        )

    @property
    def mode(self):
        return termios.tcgetattr(self._theirs)

    @property
    def gives_single_keys(self):
        return not self.mode[3] & termios.ICANON

    def type(self, text):
        os.write(self._ours, text.encode())

    def expect(self, text):
        """Returns the next whole line that has this text."""
        while True:
            while (end := self.screen.find(b"\n", self._read)) >= 0:
                line, self._read = self.screen[self._read : end].decode(), end + 1
                if text in line:
                    return line.strip()
            assert select.select([self._ours], [], [], PATIENCE_S)[0], self.screen[-3000:].decode()
            self.screen += os.read(self._ours, 1 << 16)

    def notice(self, kind):
        """With `--json`, the next of that kind."""
        return json.loads(self.expect(f'"notice":"{kind}"'))

    def wait_for_the_end(self):
        def has_ended():
            if select.select([self._ours], [], [], 0)[0]:
                self.screen += os.read(self._ours, 1 << 16)
            return self.process.poll() is not None

        wait_until(has_ended)
        return self.process.returncode

    def close(self):
        """As when its window is closed, which ends a shell's jobs too."""
        os.close(self._ours)
        os.close(self._theirs)
        try:
            self.process.wait(PATIENCE_S)
        finally:
            self.process.kill()
