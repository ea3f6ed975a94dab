"""Follows the sound cards as they come and go, and keeps each seat to its own."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from msgspec.structs import replace

from tactiboard.model.channels import earphones_of
from tactiboard.model.events import Prefer, SoundCards
from tactiboard.output.speech.cards import Card, lasting_name, playing_cards, usb_cards
from tactiboard.runtime.table import Table

_LOOK_EVERY_S = 2


class _CardFollower:
    """`cards` is set by the thread that looks, and `poll` runs on the table's loop."""

    def __init__(self, table: Table, on_change: Callable[[], None]) -> None:
        self._table, self._on_change = table, on_change
        self.cards: list[Card] = []
        self._seen: tuple[object, object] = (None, None)
        self._offered: tuple[str, ...] = ()

    def poll(self) -> None:
        cards, preferences = self.cards, self._table.controller.preferences
        if cards is self._seen[0] and preferences is self._seen[1]:
            return
        if not self._table.controller.ready:  # A command would wait, and be out of date by then.
            return
        self._seen = cards, preferences
        self._on_change()
        seats = [replace(s, earphones=lasting_name(s.earphones, cards)) for s in preferences.seats]
        if (lasting := replace(preferences, seats=tuple(seats))) != preferences:
            self._table.submit(Prefer(lasting))
        if (offered := usb_cards(earphones_of(lasting), cards)) != self._offered:
            self._offered = offered
            self._table.submit(SoundCards(offered))

    def look_until(self, stop: threading.Event) -> None:
        # The devices are imported here, off the scan loop, so that choosing one holds up no cue.
        import tactiboard.runtime.channels.devices  # noqa: F401

        while True:
            if (cards := playing_cards()) != self.cards:
                self.cards = cards
            if stop.wait(_LOOK_EVERY_S):
                return


@contextmanager
def following_cards(table: Table, on_change: Callable[[], None]) -> Iterator[None]:
    """Tells the menu which cards it can offer, and stores a seat's card by its socket if needed."""
    follower, stop = _CardFollower(table, on_change), threading.Event()
    threading.Thread(target=follower.look_until, args=(stop,), name="cards", daemon=True).start()
    table.pollers.append(follower.poll)
    try:
        yield
    finally:
        stop.set()
        table.pollers.remove(follower.poll)
