"""The facilitator's end of the broker, on the web server's loop."""

import asyncio
import secrets
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from msgspec.structs import replace

from tactiboard.room.link import Link
from tactiboard.room.membership import Membership
from tactiboard.room.overview import Overview
from tactiboard.room.payloads import Day, Earlier, Order, Payload, Presence, Status, topic_of
from tactiboard.web.room.seen import Seen


@dataclass(eq=False)
class Backlog:
    """The tables that have changed since one open page was last sent an update."""

    names: set[str]
    grown: asyncio.Event = field(default_factory=asyncio.Event)


class Facilitator:
    """Hears every table of the room, and sends them orders."""

    def __init__(self, me: Membership, home: Path) -> None:
        self.room = me.room
        self.overview = Overview()
        self.seen = Seen(home / f"room-seen-{me.room}.json")
        topics = [topic_of(me.room, "+", kind) for kind in (Presence, Status, Day, Earlier)]
        self.link = Link(me, topics, self._receive)
        self._pages: set[Backlog] = set()

    @contextmanager
    def connected(self) -> Iterator[None]:
        self._loop = asyncio.get_running_loop()
        self.link.start()
        try:
            yield
        finally:
            self.link.close()

    @contextmanager
    def following(self) -> Iterator[Backlog]:
        self._pages.add(backlog := Backlog(set(self.overview.tables)))
        try:
            yield backlog
        finally:
            self._pages.remove(backlog)

    def order(self, names: Iterable[str], order: Order) -> None:
        for name in names:
            connection = self.overview.tables[name].connection
            self.link.publish(replace(order, id=secrets.token_hex(8), connection=connection), name)

    def attend(self, name: str) -> None:
        table, now_s = self.overview.tables[name], time.monotonic()
        if self.link.connected or not table.is_online(now_s):
            self.seen.mark(table, now_s)
            self.order([name], Order(do="attend"))
            self._redraw(name)

    def _receive(self, name: str, payload: Payload) -> None:
        self._loop.call_soon_threadsafe(self._take, name, payload)

    def _take(self, name: str, payload: Payload) -> None:
        if self.overview.hear(name, payload, time.monotonic()):
            self.seen.recall(self.overview.tables[name])
            self._redraw(name)

    def _redraw(self, name: str) -> None:
        for backlog in self._pages:
            backlog.names.add(name)
            backlog.grown.set()
