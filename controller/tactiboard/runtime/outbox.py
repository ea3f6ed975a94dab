"""Keeps messages back until the move that they confirm is on disk."""

from collections import deque
from collections.abc import Callable, Iterator
from typing import NamedTuple

from tactiboard.output.router import Delivery

# A healthy SD card can stall for a second or two. Beyond this the game goes on without it.
DISK_PATIENCE_MS = 5000
# The loop looks far more often. A longer gap is its own stall, and says nothing of the disk.
_LONGEST_GAP_MS = 100


class _Waiting(NamedTuple):
    delivery: Delivery
    is_saved: Callable[[], bool] | None


class Outbox:
    """A queue of deliveries. Later ones wait behind a save too, so that the order holds."""

    def __init__(self, on_stall: Callable[[], None]) -> None:
        self._on_stall = on_stall
        self._waiting: deque[_Waiting] = deque()
        self._stalled: Callable[[], bool] | None = None  # A save that was given up on.
        self._looked_ms = 0.0
        self._waited_ms = 0.0  # For the first in the queue.

    def __bool__(self) -> bool:
        return bool(self._waiting)

    def add(self, delivery: Delivery, is_saved: Callable[[], bool] | None) -> None:
        self._waiting.append(_Waiting(delivery, is_saved))

    def due(self, now_ms: float) -> Iterator[Delivery]:
        self._waited_ms += min(now_ms - self._looked_ms, _LONGEST_GAP_MS)
        self._looked_ms = now_ms
        if self._stalled and self._stalled():
            self._stalled = None
        while self._waiting:
            is_saved = self._waiting[0].is_saved
            if is_saved and not (self._stalled or is_saved()):
                if self._waited_ms < DISK_PATIENCE_MS:
                    return
                self._stalled = is_saved
                self._on_stall()
            self._waited_ms = 0
            yield self._waiting.popleft().delivery
