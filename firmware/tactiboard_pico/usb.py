"""The serial line, which the firmware shares with MicroPython's own prompt."""

import select
import sys

from .constants import SEQUENCE_PERIOD
from .framing import Outgoing

# Long enough for the packet before to leave.
_WAIT_FOR_ROOM_MS = 10


class Usb:
    """Reads bytes from the host and sends it numbered packets, without waiting for it."""

    def __init__(self) -> None:
        self._readable = select.poll()
        self._readable.register(sys.stdin, select.POLLIN)
        self._writable = select.poll()
        self._writable.register(sys.stdout, select.POLLOUT)
        self._byte = bytearray(1)
        self._sequence = 0

    def read_byte(self) -> int | None:
        """One at a time, because a longer read would block until it is full."""
        for _ in self._readable.ipoll(0):
            if sys.stdin.buffer.readinto(self._byte):
                return self._byte[0]
        return None

    def send(self, packet: Outgoing) -> None:
        """Drops the packet if the host is not reading: waiting would leave the motors running."""
        self._sequence = (self._sequence + 1) % SEQUENCE_PERIOD
        for _ in self._writable.ipoll(_WAIT_FOR_ROOM_MS):
            sys.stdout.buffer.write(packet.framed(self._sequence))
