"""Lets through only what is well formed, new and not part of a flood."""

from collections import deque
from dataclasses import dataclass, field
from math import inf

from tactiboard.room.payloads import LOST_AFTER_S, Payload, Presence, parse

MOST_TOPICS = 40_000


@dataclass
class RateLimit:
    """A token bucket: a burst of so many, and after that a steady rate."""

    burst: float
    per_s: float
    _used: float = 0
    _at_s: float = -inf

    def take(self, now_s: float) -> bool:
        self._used, self._at_s = max(0, self._used - (now_s - self._at_s) * self.per_s), now_s
        if self._used + 1 > self.burst:
            return False
        self._used += 1
        return True


@dataclass
class _Topic:
    # Twice what a Link can send.
    limit: RateLimit = field(default_factory=lambda: RateLimit(burst=40, per_s=40))
    serial: tuple[int, int] = (-1, -1)
    heard_s: float = -inf
    past_connections: deque[int] = field(default_factory=lambda: deque(maxlen=8))

    def is_old(self, payload: Payload, *, retained: bool) -> bool:
        """A connection's number comes from a clock that may be set back, so it gives no order."""
        connection, count = payload.serial
        if connection == self.serial[0]:
            # After a break the broker repeats what it has retained, and the reader needs it again.
            return count < self.serial[1] or (count == self.serial[1] and not retained)
        is_late_will = isinstance(payload, Presence) and payload.is_will
        return is_late_will or connection in self.past_connections

    def note(self, payload: Payload, now_s: float) -> None:
        if payload.serial[0] != self.serial[0]:
            self.past_connections.append(self.serial[0])
        self.serial, self.heard_s = payload.serial, now_s


class Inbox:
    """Drops messages that come too fast, or are older than the latest on their topic."""

    def __init__(self) -> None:
        self._topics: dict[str, _Topic] = {}

    def admit(
        self, topic: str, data: bytes, now_s: float, *, retained: bool = False
    ) -> tuple[str, Payload] | None:
        """The sender and the payload, or None if it is to be dropped."""
        known = self._topics.get(topic)
        if not (known.limit.take(now_s) if known else len(self._topics) < MOST_TOPICS):
            return None
        if not (parsed := parse(topic, data)):
            return None
        _, payload = parsed
        known = self._topics.setdefault(topic, known or _Topic())
        is_old = now_s - known.heard_s < LOST_AFTER_S and known.is_old(payload, retained=retained)
        if is_old or (retained and not payload.retained):
            return None
        known.note(payload, now_s)
        return parsed
