"""A seat's latest messages, and the reader's place in them."""

from collections import deque
from typing import NamedTuple

MOST_ENTRIES = 50


class Entry(NamedTuple):
    """All that one event had to say to the seat."""

    sentences: tuple[str, ...]
    table: str  # Of liblouis. An entry keeps the language that it came in.
    in_dialogue: bool = False  # A step of the menu or of a lesson.


class History:
    """The entries that a reader can go through. The one that is shown is never dropped."""

    def __init__(self, first: Entry) -> None:
        self.looks_back = False  # The reader has gone back from the furthest entry.
        self._entries = deque([first])
        self._shown = 0
        self._furthest = 0  # The latest entry that has been shown.

    @property
    def shown(self) -> Entry:
        return self._entries[self._shown]

    @property
    def has_unread(self) -> bool:
        return self._furthest < len(self._entries) - 1

    def add(self, entry: Entry) -> None:
        self._entries.append(entry)
        if len(self._entries) > MOST_ENTRIES:
            del self._entries[0 if self._shown else 1]
            self._shown, self._furthest = max(self._shown - 1, 0), max(self._furthest - 1, 0)

    def back(self) -> bool:
        """False if there is no earlier one."""
        return self._go_to(self._shown - 1)

    def on(self) -> bool:
        """False if there is no later one. It skips a menu's unread steps, but for the last."""
        place, entries = self._shown + 1, self._entries
        while (
            self._furthest < place < len(entries) - 1
            and entries[place].in_dialogue
            and entries[place + 1].in_dialogue
        ):
            place += 1
        return self._go_to(place)

    def newest(self) -> None:
        self._go_to(len(self._entries) - 1)

    def _go_to(self, place: int) -> bool:
        if exists := 0 <= place < len(self._entries):
            self._shown, self._furthest = place, max(place, self._furthest)
            self.looks_back = place < self._furthest
        return exists
