"""Checks at one stroke that every sensor of a frame is where it should be."""

import sys
from array import array
from collections.abc import Iterable

from tactiboard.model.events import Counts

_TOP_BIT = 0x8000


class Windows:
    """The lowest and the highest count that each sensor may have.

    A loop over 256 sensors would be most of the work of a scan. So a frame is read as one long
    integer with 16 bits for each sensor, and one subtraction covers them all. Each sensor's top bit
    is set beforehand, and stays set unless its own difference is negative.
    """

    def __init__(self, lowest: Iterable[float], highest: Iterable[float]) -> None:
        less_lowest = array("H", [_TOP_BIT - int(count) for count in lowest])
        self._less_lowest = _joined(less_lowest)
        self._highest = _joined(array("H", [_TOP_BIT + int(count) for count in highest]))
        self._top_bits = _joined(array("H", [_TOP_BIT]) * len(less_lowest))

    def hold(self, counts: Counts) -> bool:
        frame = _joined(counts)
        above, below = frame + self._less_lowest, self._highest - frame
        return above & below & self._top_bits == self._top_bits


def _joined(counts: Counts) -> int:
    return int.from_bytes(counts, sys.byteorder)
