"""The real BRLTTY on its virtual driver, whose display is a socket of ours."""

import signal
import socket
import subprocess
import threading
import time
from contextlib import suppress

from support.waiting import PATIENCE_S, wait_until
from tactiboard.output.system_modules import system_module

_BRLAPI_PORT = 4101  # A host's number is added to this.
_BLANK = 0x2800


class VirtualDisplay:
    """`shown` has every line of cells, in Unicode braille, and `shown_s` when the last came."""

    def __init__(self, folder, cells=20, lines=1):
        self.shown, self.shown_s = [""], 0.0
        self._folder, self._height = folder, lines
        self._socket = socket.create_server(("127.0.0.1", 0))
        self._socket.settimeout(PATIENCE_S)
        self._cable = None
        with socket.create_server(("127.0.0.1", 0)) as spare:
            self.host = f"127.0.0.1:{spare.getsockname()[1] - _BRLAPI_PORT}"
        self.start_brltty(cells)
        wait_until(lambda: self.cells and self._is_served())

    @property
    def cells(self):
        return self.shown[-1]

    @property
    def lines(self):
        cells = self.cells
        return [cells[start : start + self.width] for start in range(0, len(cells), self.width)]

    def start_brltty(self, cells=20):
        device = f"client:127.0.0.1:{self._socket.getsockname()[1]}"
        command = ["brltty", "-n", "-q", "-e", "-f", "/dev/null", "-x", "no", "-s", "no"]
        command += ["-b", "vr", "-d", device, "-A", f"auth=none,host={self.host}"]
        command += ["-W", self._folder, "-U", self._folder]
        self._brltty = subprocess.Popen(command, stderr=subprocess.DEVNULL)
        self.plug_in(cells)

    def stop_brltty(self):
        self._brltty.kill()
        self._brltty.wait()
        self.unplug()

    def plug_in(self, cells=20):
        self.width = cells
        self._cable, _ = self._socket.accept()
        self._cable.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.press(f"cells {cells} {self._height}")
        threading.Thread(target=self._read, args=(self._cable,), daemon=True).start()

    def unplug(self):
        with suppress(OSError):
            self._cable.shutdown(socket.SHUT_RDWR)
        self._cable.close()

    def stall(self):
        self._brltty.send_signal(signal.SIGSTOP)

    def resume(self):
        self._brltty.send_signal(signal.SIGCONT)

    def press(self, command):
        """By BRLTTY's name for it, such as FWINRT, or ROUTE 1 for the second routing key."""
        self._cable.sendall(f"{command}\n".encode())

    def close(self):
        self.stop_brltty()
        self._socket.close()

    def _is_served(self):
        """BRLTTY listens for programs a moment before it offers them the display."""
        brlapi = system_module("brlapi")
        with suppress(brlapi.OperationError):
            connection = brlapi.Connection(self.host.encode())
            try:
                size, online = (
                    connection.getParameter(name, 0, brlapi.PARAMF_GLOBAL)
                    for name in (brlapi.PARAM_DISPLAY_SIZE, brlapi.PARAM_DEVICE_ONLINE)
                )
            finally:
                connection.closeConnection()
            return online and size[0] == self.width
        return False

    def _read(self, cable):
        with suppress(OSError), cable.makefile("rb") as lines:
            for line in lines:
                if line.startswith(b'Braille "'):
                    self.shown_s = time.monotonic()
                    self.shown.append("".join(map(_cell, line.split(b'"')[1].decode().split("|"))))


def _cell(dots):
    return chr(_BLANK + sum(1 << int(dot) - 1 for dot in dots.strip()))
