"""The packets that cross the USB cable to and from a Pico. `docs/pico.md` describes them."""

import struct
from enum import IntEnum
from typing import NamedTuple
from zlib import crc32

from cobs import cobs

from tactiboard.boards.board import counts_from
from tactiboard.boards.kinds import OWN_KINDS, BoardShape
from tactiboard.model.errors import Failure
from tactiboard.model.events import Counts
from tactiboard.model.texts import Text

PROTOCOL_VERSION = 1

HELLO_EVERY_MS = 100
COMMAND_EVERY_MS = 100
OUTPUTS_OFF_AFTER_MS = 500
# Longer, so that no button press is lost while the host waits for a slow disk.
SCANS_STOP_AFTER_MS = 5000

# MicroPython's millisecond counter starts again from 0 here, after twelve days.
TICKS_PERIOD = 2**30
SEQUENCE_PERIOD = 2**16
LONGEST_FRAME = 1024

HEADER = struct.Struct("<BH")  # Type, sequence number.
HELLO = struct.Struct("<B4sBB8s")  # Version, kind of board, size, pad, identity.
SCAN = struct.Struct("<IHQ")  # Ticks, buttons, reeds. The Hall counts follow.
COMMAND = struct.Struct("<HBH")  # Scans a second, motors, tone.
CHECK = struct.Struct("<I")
# A hello has room for four letters of the name.
_KINDS_BY_TAG = {name[:4].encode(): kind for name, kind in OWN_KINDS.items()}


class PacketType(IntEnum):
    """The first byte of a packet."""

    HELLO = ord("H")
    SCAN = ord("S")
    COMMAND = ord("C")


class Packet(NamedTuple):
    """One checked message on the serial line."""

    type: int
    sequence: int
    body: bytes

    def framed(self) -> bytes:
        """The zero in front cuts the frame off from any noise before it."""
        content = HEADER.pack(self.type, self.sequence % SEQUENCE_PERIOD) + self.body
        return b"\0%b\0" % cobs.encode(content + CHECK.pack(crc32(content)))


class Parser:
    """Finds the sound packets in a stream of bytes, however it is cut up, and drops the rest."""

    def __init__(self) -> None:
        self._unfinished = b""

    def feed(self, data: bytes) -> list[Packet]:
        *frames, unfinished = (self._unfinished + data).split(b"\0")
        self._unfinished = unfinished[: LONGEST_FRAME + 1]
        return [packet for frame in frames if (packet := _unframe(frame))]


def _unframe(frame: bytes) -> Packet | None:
    if not HEADER.size + CHECK.size < len(frame) <= LONGEST_FRAME:
        return None
    try:
        decoded: bytes = cobs.decode(frame)
    except cobs.DecodeError:
        return None
    content, check = decoded[: -CHECK.size], decoded[-CHECK.size :]
    if check != CHECK.pack(crc32(content)):
        return None
    packet_type, sequence = HEADER.unpack_from(content)
    return Packet(packet_type, sequence, content[HEADER.size :])


class Hello(NamedTuple):
    """What a board says of itself when it is found."""

    identity: str
    shape: BoardShape

    @classmethod
    def parse(cls, body: bytes) -> "Hello":
        remedy = Text("run `tactiboard firmware` to replace it")
        if body and body[0] != PROTOCOL_VERSION:
            raise Failure(
                "its firmware speaks protocol version {found} and this program version {known}; "
                "{advice}",
                found=body[0],
                known=PROTOCOL_VERSION,
                advice=remedy,
            )
        try:
            _, kind, size, pad, identity = HELLO.unpack(body)
            return cls(identity.hex(), BoardShape(_KINDS_BY_TAG[kind], size, bool(pad)))
        except (struct.error, KeyError, ValueError):
            raise Failure(
                "its firmware describes an unknown board; {advice}", advice=remedy
            ) from None

    @property
    def description(self) -> Text:
        return Text(
            "{board} on Pico {identity}", board=self.shape.description, identity=self.identity
        )

    def __str__(self) -> str:
        return str(self.description)


class Reading(NamedTuple):
    """A scan, timed on the Pico's own clock."""

    ticks_ms: int
    held: int
    reeds: int
    hall: Counts

    @classmethod
    def parse(cls, body: bytes, shape: BoardShape) -> "Reading | None":
        if len(body) != SCAN.size + 2 * shape.hall_sensors:
            return None
        ticks_ms, held, reeds = SCAN.unpack_from(body)
        counts = body[SCAN.size :]
        return cls(ticks_ms, held, reeds, counts_from(counts[::2], counts[1::2]))


class Command(NamedTuple):
    """All that the host wants, so that the next command makes up for one that is lost."""

    scan_hz: int = 0
    motors: int = 0  # A bit for each seat, lowest first.
    tone_hz: int = 0

    def framed(self, sequence: int) -> bytes:
        return Packet(PacketType.COMMAND, sequence, COMMAND.pack(*self)).framed()


class Timeline:
    """Moves a Pico's times onto the table's clock.

    A reading cannot arrive before it is taken, so the quickest one tells how the clocks stand.
    """

    # The Pico's clock may fall behind by this share of the time that passes. Crystals differ less.
    _DRIFT = 0.001

    def __init__(self, not_before_ms: int = 0) -> None:
        self.latest_ms = not_before_ms
        self._anchor: tuple[int, float] | None = None

    def place(self, ticks_ms: list[int], now_ms: float) -> list[int]:
        """Times for readings that arrived together, oldest first, spaced as they were taken."""
        newest, newest_ms = ticks_ms[-1], now_ms
        if self._anchor:
            anchor, anchor_ms = self._anchor
            passed_ms = (newest - anchor) % TICKS_PERIOD
            newest_ms = min(now_ms, anchor_ms + passed_ms * (1 + self._DRIFT))
        self._anchor = newest, newest_ms
        times_ms = []
        for ticks in ticks_ms:
            self.latest_ms = max(self.latest_ms, int(newest_ms) - (newest - ticks) % TICKS_PERIOD)
            times_ms.append(self.latest_ms)
        return times_ms
