"""What every board gives and takes, whether it is on GPIO pins, on USB or simulated."""

import sys
from array import array
from typing import NamedTuple, Protocol

from tactiboard.boards.kinds import BoardShape
from tactiboard.model.events import Counts, Frame
from tactiboard.model.notation import Seat

NO_COUNTS: Counts = array("H")
_LOW_FOUR_BITS = bytes(byte & 0x0F for byte in range(256))


def counts_from(low_bytes: bytes | bytearray, high_bytes: bytes | bytearray) -> Counts:
    """Takes each count's two bytes. A converter leaves the bits above its twelve undriven."""
    pairs = bytearray(2 * len(low_bytes))
    pairs[::2], pairs[1::2] = low_bytes, high_bytes.translate(_LOW_FOUR_BITS)
    counts = array("H", pairs)
    if sys.byteorder == "big":
        counts.byteswap()
    return counts


class Scan(NamedTuple):
    """One look at the sensors and the buttons."""

    frame: Frame
    held: int  # The bits of the buttons that are down.


class Board(Protocol):
    """One thread calls these. After opening, none of them raises for a pulled cable."""

    motors: tuple[Seat, ...]  # The seats that can feel a cue. Gamepads add theirs.

    @property
    def shape(self) -> BoardShape: ...

    @property
    def description(self) -> str: ...

    @property
    def has_buzzer(self) -> bool: ...

    def scan(self, wait_ms: float) -> Scan | None:
        """The next scan, timed on the table's clock, or None if none comes within `wait_ms`."""

    def rest(self, gap_ms: int) -> None:
        """Saves work by letting scans be up to `gap_ms` late, but misses no press. 0 ends that."""

    def set_motor(self, seat: Seat, on: bool) -> None: ...

    def set_tone(self, hz: int | None) -> None: ...

    def close(self) -> None:
        """Switches the motors and the buzzer off, and lets go of the hardware."""
