"""Lets through only what is well formed, new and not part of a flood."""

from dataclasses import dataclass, field
from math import inf

from tactiboard.room.payloads import LOST_AFTER_S, Payload, parse

MOST_TOPICS = 30_000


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
        # Serials begin with the sender's clock, which may be set back. So after a silence, a lower
        # one is taken too.
        is_old = payload.serial <= known.serial and now_s - known.heard_s < LOST_AFTER_S
        if is_old or (retained and not payload.retained):
            return None
        known.serial, known.heard_s = payload.serial, now_s
        return parsed
