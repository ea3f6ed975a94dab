"""A seat's latest messages, and the reader's place in them."""

from collections import deque
from collections.abc import Callable
from typing import NamedTuple

from tactiboard.model.messages import Message

MOST_ENTRIES = 50


class Sentence(NamedTuple):
    text: str
    message: Message | None = None  # None for the display's own words.


class Entry(NamedTuple):
    """All that one event had to say to the seat."""

    sentences: tuple[Sentence, ...]
    table: str  # Of liblouis. An entry keeps the language that it came in.
    in_dialogue: bool = False  # A step of the menu or of a lesson.

    def split(self, test: Callable[[Message], bool]) -> tuple["Entry", "Entry"]:
        """The sentences whose message passes the test, and the rest."""
        passed = tuple(each for each in self.sentences if each.message and test(each.message))
        rest = tuple(each for each in self.sentences if not (each.message and test(each.message)))
        return self._replace(sentences=passed), self._replace(sentences=rest)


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

    @shown.setter
    def shown(self, entry: Entry) -> None:
        self._entries[self._shown] = entry

    @property
    def next_unread(self) -> Entry:
        return self._entries[self._furthest + 1]

    @property
    def has_unread(self) -> bool:
        return self._furthest < len(self._entries) - 1

    def add(self, entry: Entry) -> None:
        self._entries.append(entry)
        if len(self._entries) > MOST_ENTRIES:
            del self._entries[0 if self._shown else 1]
            self._shown, self._furthest = max(self._shown - 1, 0), max(self._furthest - 1, 0)

    def take_from_unread(self, test: Callable[[Message], bool]) -> list[Entry]:
        """Removes the unread messages that pass the test, and returns them."""
        unread = [self._entries.pop() for _ in range(len(self._entries) - 1 - self._furthest)]
        halves = [entry.split(test) for entry in reversed(unread)]
        self._entries.extend(rest for _, rest in halves if rest.sentences)
        return [taken for taken, _ in halves if taken.sentences]

    def join_next_unread(self, joined: Entry) -> None:
        """`joined` takes the place of both the shown entry and the next."""
        self.shown = joined
        del self._entries[self._furthest + 1]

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
