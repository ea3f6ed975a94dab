"""Packets as bytes: a header, a body and a CRC, in COBS, between two zeros."""

import struct
from binascii import crc32

import micropython

from .constants import CHECK_LAYOUT, COMMAND_LAYOUT, COMMAND_TYPE, HEADER_LAYOUT

_HEADER_SIZE = struct.calcsize(HEADER_LAYOUT)
_CHECK_SIZE = struct.calcsize(CHECK_LAYOUT)
_COMMAND_SIZE = _HEADER_SIZE + struct.calcsize(COMMAND_LAYOUT)


class Outgoing:
    """A packet that is filled and sent over and over, to spare the garbage collector."""

    def __init__(self, packet_type: int, body_size: int) -> None:
        self._type = packet_type
        self._packet = bytearray(_HEADER_SIZE + body_size + _CHECK_SIZE)
        self._content = memoryview(self._packet)[:-_CHECK_SIZE]
        self._frame = memoryview(bytearray(len(self._packet) + len(self._packet) // 254 + 3))
        self.body = self._content[_HEADER_SIZE:]

    def framed(self, sequence: int) -> memoryview:
        struct.pack_into(HEADER_LAYOUT, self._packet, 0, self._type, sequence)
        struct.pack_into(CHECK_LAYOUT, self._packet, len(self._content), crc32(self._content))
        return self._frame[: _stuff(self._packet, len(self._packet), self._frame)]


@micropython.viper
def _stuff(packet: ptr8, size: int, frame: ptr8) -> int:
    """COBS: each run without zeros gets its length in front. Returns the frame's size."""
    frame[0] = 0
    run_start = 1
    end = 2
    for index in range(size):
        byte = packet[index]
        if byte:
            frame[end] = byte
            end += 1
        if byte == 0 or end - run_start == 255:
            frame[run_start] = end - run_start
            run_start = end
            end += 1
    frame[run_start] = end - run_start
    frame[end] = 0
    return end + 1


class CommandParser:
    """Finds the intact commands in a stream of bytes, and drops the rest."""

    def __init__(self) -> None:
        # All commands have one size, to which COBS adds one byte.
        self._frame = bytearray(1 + _COMMAND_SIZE + _CHECK_SIZE)
        self._filled = 0
        self._sequence = -1

    def feed(self, byte: int) -> tuple[int, int, int] | None:
        """Scans a second, motors and tone, if this byte ends a new command."""
        if byte:
            if self._filled < len(self._frame):
                self._frame[self._filled] = byte
            self._filled = min(self._filled, len(self._frame)) + 1
            return None
        complete = self._filled == len(self._frame)
        self._filled = 0
        return self._command() if complete and _unstuff(self._frame) else None

    def _command(self) -> tuple[int, int, int] | None:
        content, check = self._frame[1:-_CHECK_SIZE], self._frame[-_CHECK_SIZE:]
        packet_type, sequence = struct.unpack_from(HEADER_LAYOUT, content)
        intact = check == struct.pack(CHECK_LAYOUT, crc32(content))
        if not intact or packet_type != COMMAND_TYPE or sequence == self._sequence:
            return None
        self._sequence = sequence
        return struct.unpack_from(COMMAND_LAYOUT, content, _HEADER_SIZE)


def _unstuff(frame: bytearray) -> bool:
    """Puts the zeros back into a frame of under 255 bytes. False if its runs do not add up."""
    position = 0
    while position < len(frame):
        run, frame[position] = frame[position], 0
        position += run
    return position == len(frame)
