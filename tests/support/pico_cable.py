"""USB cables made of pseudo-terminals, and the list of ports in which they show."""

import os
import select
import struct
import time
import tty
from contextlib import contextmanager, suppress
from pathlib import Path
from types import SimpleNamespace

from support.waiting import PATIENCE_S, repeatedly
from tactiboard.boards.serial import link
from tactiboard.boards.serial.link import Packet, PacketType


class Usb:
    """A computer's USB sockets. No two cables get the same port name unless a test asks for it."""

    def __init__(self, folder):
        self.folder = folder
        self.cables = []

    def plug_in(self, usb_serial=None, usb_ids=(0x2E8A, 0x0005), name=None):
        path = Path(name or self.folder / f"ttyACM{len(self.cables)}")
        vid, pid = usb_ids
        listing = SimpleNamespace(device=str(path), vid=vid, pid=pid, serial_number=usb_serial)
        self.cables.append(Cable(path, listing))
        return self.cables[-1]

    def comports(self):
        return [cable.listing for cable in self.cables if cable.plugged_in]


class Cable:
    """A port called `name`. A device reads and writes its `far_end`."""

    def __init__(self, path, listing):
        self.name, self.listing = str(path), listing
        self.far_end, self.near_end = os.openpty()
        tty.setraw(self.near_end)
        # A Pico too gives up on a write that the host does not take.
        os.set_blocking(self.far_end, False)
        os.set_blocking(self.near_end, False)
        path.symlink_to(os.ttyname(self.near_end))
        self.plugged_in = True

    def pull(self):
        if self.plugged_in:
            self.plugged_in = False
            Path(self.name).unlink()
            os.close(self.far_end)
            os.close(self.near_end)

    @property
    def has_unread_bytes(self):
        """At the host's end."""
        return bool(select.select([self.near_end], [], [], 0)[0])

    def to_host(self, data):
        _write(self.far_end, data)

    def to_device(self, data):
        _write(self.near_end, data)

    def from_host(self):
        return _read(self.far_end)

    def from_device(self):
        return _read(self.near_end)

    @contextmanager
    def repeating(self, data):
        """Stands in for a device that says the same thing over and over."""

        def say():
            with suppress(BlockingIOError):
                os.write(self.far_end, data)

        with repeatedly(say):
            yield self


def _write(end, data):
    deadline_s = time.monotonic() + PATIENCE_S
    while data:
        assert time.monotonic() < deadline_s, "nobody reads the line"
        with suppress(BlockingIOError):
            data = data[os.write(end, data) :]


def _read(end):
    data = b""
    with suppress(BlockingIOError):
        while chunk := os.read(end, 4096):
            data += chunk
    return data


def fill(end):
    """Writes until the line takes no more, even after the kernel has had time to move it along."""
    written = 1
    while written:
        written = 0
        time.sleep(0.02)
        with suppress(BlockingIOError):
            while True:
                written += os.write(end, b"?")


def hello_frame(identity, version=link.PROTOCOL_VERSION, kind=b"reed", size=6):
    body = struct.pack("<B4sBB8s", version, kind, size, 0, bytes.fromhex(identity))
    return Packet(PacketType.HELLO, 0, body).framed()


def scan_frame(sequence, ticks_ms, held=0):
    """From the board of `hello_frame`, which has no Hall sensors."""
    return Packet(PacketType.SCAN, sequence, struct.pack("<IHQ", ticks_ms, held, 0)).framed()
