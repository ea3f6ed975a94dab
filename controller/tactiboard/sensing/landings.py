"""Believes at once that a piece has landed, unless there is a reason to wait."""

from collections.abc import Set
from math import inf

from tactiboard.sensing.reeds import BLINK_MS, STEADY_MS

# A piece that is slid opens one switch and closes the next. One that is carried takes longer.
_SLIDE_MS = 300
_DISTRUSTED_MS = 600_000


class Landings:
    """The switches that have closed, and count before they have been steady for long enough.

    A switch must wait if it or a neighbour has just opened, as when a piece is slid or rocked. It
    also waits for the next ten minutes once it has closed for a blink, as a bad contact does.
    """

    def __init__(self, size: int) -> None:
        self.cells: set[int] = set()
        self._size = size
        self._bits: int | None = None
        self._closed_ms: dict[int, int] = {}
        self._opened_ms: dict[int, int] = {}
        self._distrusted_until_ms: dict[int, float] = {}

    def feed(self, t_ms: int, bits: int, steady: Set[int]) -> list[int]:
        """`steady` are the switches that are known to be closed. Returns those that changed."""
        before, self._bits = bits if self._bits is None else self._bits, bits
        if bits == before and not self.cells:
            return []
        for index in _indexes(before & ~bits):
            self._opened_ms[index] = t_ms
        self.cells -= steady
        changed = [
            index
            for index in self.cells
            if not bits >> index & 1 and t_ms - self._opened_ms[index] >= STEADY_MS
        ]
        self.cells.difference_update(changed)
        for index in _indexes(bits & ~before):
            self._note_closing(index, t_ms)
            if index not in steady and self._is_calm(index, t_ms):
                self.cells.add(index)
                changed.append(index)
        return changed

    def _note_closing(self, index: int, t_ms: int) -> None:
        """Judges its last closing, unless it has only bounced open since then."""
        opened_ms = self._opened_ms.get(index, -inf)
        if t_ms - opened_ms >= STEADY_MS:
            if 0 <= opened_ms - self._closed_ms.get(index, inf) < BLINK_MS:
                self._distrusted_until_ms[index] = opened_ms + _DISTRUSTED_MS
            self._closed_ms[index] = t_ms

    def _is_calm(self, index: int, t_ms: int) -> bool:
        row, column = divmod(index, self._size)
        return t_ms >= self._distrusted_until_ms.get(index, -inf) and not any(
            abs(other // self._size - row) <= 1 and abs(other % self._size - column) <= 1
            for other, opened_ms in self._opened_ms.items()
            if t_ms - opened_ms < _SLIDE_MS
        )


def _indexes(bits: int) -> list[int]:
    return [index for index in range(bits.bit_length()) if bits >> index & 1]
