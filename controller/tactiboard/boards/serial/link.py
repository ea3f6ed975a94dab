"""The packets that cross the USB cable to and from a Pico. `docs/pico.md` describes them."""

import struct
from enum import IntEnum
from typing import NamedTuple
from zlib import crc32

from cobs import cobs

from tactiboard.boards.board import counts_from
from tactiboard.boards.kinds import OWN_KINDS, POLARITY, PRESENCE, BoardShape
from tactiboard.model.errors import Failure
from tactiboard.model.events import Counts
from tactiboard.model.notation import Seat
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
SCAN = struct.Struct("<IHQ")  # Ticks, buttons, reeds. More cells or Hall counts may follow.
COMMAND = struct.Struct("<HBH")  # Scans a second, motors, tone.
CHECK = struct.Struct("<I")
# A hello has room for four letters of the name.
_KINDS_BY_TAG = {kind.name[:4].encode(): kind for kind in (*OWN_KINDS.values(), PRESENCE, POLARITY)}
# A presence or polarity board has no pad. That byte has a bit for each motor, and then this one.
BUZZER_BIT = 0b1_0000
_ALL_OUTPUTS = 0b1_1111
_WORD_BYTES = 8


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
    outputs: int = _ALL_OUTPUTS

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
            _, tag, size, pad, identity = HELLO.unpack(body)
            kind = _KINDS_BY_TAG[tag]
            if kind.has_grid:
                return cls(identity.hex(), BoardShape(kind, size), pad)
            return cls(identity.hex(), BoardShape(kind, size, bool(pad)))
        except (struct.error, KeyError, ValueError):
            raise Failure(
                "its firmware describes an unknown board; {advice}", advice=remedy
            ) from None

    @property
    def motors(self) -> tuple[Seat, ...]:
        return tuple(seat for seat in self.shape.seats if self.outputs >> seat - 1 & 1)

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
    dark: int = 0

    @classmethod
    def parse(cls, body: bytes, shape: BoardShape) -> "Reading | None":
        width = _WORD_BYTES * (2 if shape.kind.has_grid and shape.size**2 > 64 else 1)
        reeds_at = SCAN.size - _WORD_BYTES
        dark_at = reeds_at + width
        counts_at = dark_at + width * shape.kind.reads_poles
        if len(body) != counts_at + 2 * shape.hall_sensors:
            return None
        ticks_ms, held, _ = SCAN.unpack_from(body)
        every_cell = (1 << shape.size**2) - 1
        reeds = int.from_bytes(body[reeds_at:dark_at], "little") & every_cell
        dark = int.from_bytes(body[dark_at:counts_at], "little") & reeds
        counts = body[counts_at:]
        return cls(ticks_ms, held, reeds, counts_from(counts[::2], counts[1::2]), dark)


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
