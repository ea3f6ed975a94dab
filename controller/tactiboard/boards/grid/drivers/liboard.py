"""LiBoard's format: eight bytes a board, with nothing to mark where a board begins."""

import re
import time
from collections import deque
from itertools import groupby

from tactiboard.boards.grid.driver import Driver, Hardware, Levels, SerialSettings, bits_of
from tactiboard.model.errors import BadInput

SIZE = FRAME_BYTES = 8

_PAUSE_S = 0.004  # Four bytes' time at 9600 baud.
_MOST_TURNS = 12  # Of that length. A line that is busy for longer carries a stream.
_SILENT_READS = 5  # After which no more of a frame is to come.
_NEAR = 4  # The most cells that may change in a frame that was found among noise.
_USUAL_FIRST_BOARDS = (0, 0xFFFF_0000_0000_FFFF)  # Empty, or set up for chess.
_GREETING = re.compile(rb"\A(?:[ -~]*[A-Za-z]{3}[ -~]*(?:\r?\n)+)+")


class Framer:
    """Finds the frames by the pauses on the line and, where those fail, by the board before."""

    def __init__(self) -> None:
        self._pending = b""
        self._last: bytes | None = None
        self._is_streaming = False

    def burst(self, data: bytes) -> list[bytes]:
        """Takes bytes that a short pause has followed. USB may put one within a frame."""
        if not self._last and (greeting := _GREETING.match(self._pending + data)):
            self._pending, data = b"", (self._pending + data)[greeting.end() :]
        if len(data) == FRAME_BYTES and (not self._last or self._changes(data) <= _NEAR):
            self._pending, self._is_streaming = b"", False  # What came before it was damaged.
        if self._is_streaming or len(self._pending) >= 2 * FRAME_BYTES:
            return self.stream(data)
        self._pending += data
        if len(self._pending) % FRAME_BYTES:
            return []
        whole, self._pending = self._pending, b""
        starts = range(0, len(whole), FRAME_BYTES)
        return [self._believe(whole[at : at + FRAME_BYTES]) for at in starts]

    def silence(self) -> list[bytes]:
        """Nothing more is coming. Bytes to spare are noise, either before a frame or after it."""
        left, self._pending, self._is_streaming = self._pending, b"", False
        if len(left) <= FRAME_BYTES:
            return [self._believe(left)] if len(left) == FRAME_BYTES else []
        whole = left[: len(left) - len(left) % FRAME_BYTES]
        best, *others = sorted({left[-FRAME_BYTES:], whole[-FRAME_BYTES:]}, key=self._changes)
        is_clear = all(self._changes(best) < self._changes(other) for other in others)
        return [self._believe(best)] if is_clear and self._changes(best) <= _NEAR else []

    def stream(self, data: bytes) -> list[bytes]:
        """Takes bytes with no pause. A frame then counts once it has come twice running."""
        self._is_streaming = True
        left, frames = self._pending + data, []
        while len(left) >= 2 * FRAME_BYTES:
            frame, step = left[:FRAME_BYTES], FRAME_BYTES
            if left.startswith(frame, FRAME_BYTES):
                # The board before, with its bytes turned round, shows by how many it has slipped.
                slip = (frame * 2).find(self._last) if self._last else -1
                if slip > 0:
                    step = slip
                else:
                    frames.append(self._believe(frame))
            left = left[step:]
        self._pending = left
        return frames

    def _believe(self, frame: bytes) -> bytes:
        self._last = frame
        return frame

    def _changes(self, frame: bytes) -> int:
        before = [int.from_bytes(self._last)] if self._last else _USUAL_FIRST_BOARDS
        return min((int.from_bytes(frame) ^ board).bit_count() for board in before)


class LiBoardSettings(SerialSettings, frozen=True):
    def check(self, size: int) -> None:
        if size != SIZE:
            raise BadInput("a LiBoard needs {setting} = 8, not {size}", setting="size", size=size)


class LiBoard(Driver):
    """A big-endian number with bit 0 for a1 and bit 63 for h8."""

    Settings = LiBoardSettings
    is_in_order = True
    sends_changes = True

    def __init__(self, settings: LiBoardSettings, hardware: Hardware) -> None:
        self._port = hardware.serial_port(settings.port, settings.baud)
        self._framer = Framer()
        self._silent_reads = 0
        self._frames: deque[bytes] = deque()

    def read(self) -> Levels | None:
        if not self._frames:
            self._frames.extend(frame for frame, _ in groupby(self._listen()))
        return bits_of(int.from_bytes(self._frames.popleft()), SIZE**2) if self._frames else None

    def _listen(self) -> list[bytes]:
        if not (data := self._port.read(1)):
            self._silent_reads += 1
            return self._framer.silence() if self._silent_reads >= _SILENT_READS else []
        self._silent_reads = 0
        for _ in range(_MOST_TURNS):
            time.sleep(_PAUSE_S)
            if not (waiting := self._port.in_waiting):
                return self._framer.burst(data)
            data += self._port.read(waiting)
        return self._framer.stream(data)
