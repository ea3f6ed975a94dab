"""Debounces each reed switch by itself, and finds those that flicker."""

from collections.abc import Set
from math import inf
from typing import NamedTuple

from tactiboard.sensing.flicker import LIKELY, UNSURE, Flicker

STEADY_MS = 58
BLINK_MS = 140  # Too short to lay a tile and lift it, or to lift one and turn it.
_SUSPECT_MS = 1000
_SUSPECTED_FOR_MS = 6000
_LONG_AGO_MS = 60_000


class Reeds:
    """The reeds that are closed, as bits, once they have stopped bouncing."""

    def __init__(self) -> None:
        self.closed = 0
        self._differs_since_ms: dict[int, int] = {}

    def feed(self, t_ms: int, bits: int) -> list[int]:
        """Takes a scan, and returns the cells whose reed has settled open or closed."""
        differing = bits ^ self.closed
        if not (differing or self._differs_since_ms):
            return []
        self._differs_since_ms = {
            index: self._differs_since_ms.get(index, t_ms)
            for index in range(differing.bit_length())
            if differing >> index & 1
        }
        settled = [
            index
            for index, since_ms in self._differs_since_ms.items()
            if t_ms - since_ms >= STEADY_MS
        ]
        for index in settled:
            self.closed ^= 1 << index
            del self._differs_since_ms[index]
        return settled


class _Change(NamedTuple):
    t_ms: int
    after_ms: int  # How long the reed had been the other way.


class SteadyReeds:
    """Debounced reeds, less the changes that a bad contact or a cracked reed makes.

    A reed that has just closed for a blink must hold a change for a second before it is believed.
    One that keeps flickering is ignored until it is steady.
    """

    def __init__(self) -> None:
        self.closed: set[int] = set()
        self._reeds = Reeds()
        self._flicker = Flicker()
        self._changes: dict[int, _Change] = {}
        self._believed_from_ms: dict[int, int] = {}
        self._suspect_until_ms: dict[int, int] = {}
        self._first_ms = inf

    @property
    def ignored(self) -> Set[int]:
        return self._flicker.ignored

    def feed(self, t_ms: int, bits: int, *, awaiting_tile: bool) -> list[int]:
        """Returns the cells that have opened or closed, or begun or ceased to be ignored."""
        if t_ms < self._first_ms:
            self._first_ms = t_ms
        settled = self._reeds.feed(t_ms, bits)
        if not (settled or self._believed_from_ms or self.ignored):
            return []
        changed = {index for index in settled if self._note(index, t_ms, awaiting_tile)}
        changed.update(self._flicker.steady_again(t_ms))
        for index, from_ms in list(self._believed_from_ms.items()):
            if t_ms >= from_ms and index not in self.ignored:
                del self._believed_from_ms[index]
                if self._is_closed(index) != (index in self.closed):
                    self.closed ^= {index}
                    changed.add(index)
        return sorted(changed)

    def _note(self, index: int, t_ms: int, awaiting_tile: bool) -> bool:
        """Takes a change, and says whether the reed is ignored from now on."""
        before, closed = self._changes.get(index), self._is_closed(index)
        lasted_ms = t_ms - before.t_ms if before else _LONG_AGO_MS
        # A switch that is closed at power on has not just closed, however soon it opens.
        was_closed_at_first = not before and t_ms <= self._first_ms + 2 * STEADY_MS
        self._changes[index] = _Change(t_ms - _LONG_AGO_MS * was_closed_at_first, lasted_ms)
        self._believed_from_ms[index] = t_ms
        # A flickering reed is taken to belong in the state in which it spends more of its time.
        if before and lasted_ms <= before.after_ms:
            weight = _weight(lasted_ms, was_closed=not closed)
            if weight == LIKELY:
                self._suspect_until_ms[index] = t_ms + _SUSPECTED_FOR_MS
            return weight > 0 and self._flicker.note(index, t_ms, weight)
        # A tile that a player is known to carry is never kept waiting.
        if t_ms < self._suspect_until_ms.get(index, 0) and not (closed and awaiting_tile):
            self._believed_from_ms[index] += _SUSPECT_MS
        return False

    def _is_closed(self, index: int) -> bool:
        return bool(self._reeds.closed >> index & 1)


def _weight(lasted_ms: int, *, was_closed: bool) -> float:
    """Only a closing for a blink is surely no hand's. A rocked tile opens its reed as briefly."""
    if lasted_ms < BLINK_MS:
        return LIKELY if was_closed else UNSURE
    return UNSURE if was_closed and lasted_ms < _SUSPECT_MS else 0
