"""A running table's place in a room: it publishes its status, and obeys the facilitator."""

import time
from collections import deque
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import date
from pathlib import Path

from msgspec.structs import replace

from tactiboard.games import GAMES
from tactiboard.games.match import new_match
from tactiboard.games.options import consistent
from tactiboard.model.errors import BadInput, Failure
from tactiboard.model.events import NewGame, Part, Prefer, Warn
from tactiboard.model.messages import Kind
from tactiboard.output.router import PUBLIC, Delivery
from tactiboard.room.day import earlier_days, last_day
from tactiboard.room.link import Link
from tactiboard.room.membership import Membership
from tactiboard.room.partner import Partner
from tactiboard.room.payloads import (
    FACILITATOR,
    HEARTBEAT_S,
    Order,
    Payload,
    Play,
    Presence,
    Signal,
    topic_of,
)
from tactiboard.room.status import StatusTracker, board_work
from tactiboard.runtime.jobs import JobQueue
from tactiboard.runtime.switching import quick_switching
from tactiboard.runtime.table import Table
from tactiboard.storage.archive import Archive


@contextmanager
def joining(
    table: Table, me: Membership, home: Path, partner: str | None = None, patience_s: float = 0
) -> Iterator[None]:
    """Keeps the table in the room while the block runs.

    The players are warned if the broker has not been reached within `patience_s` of the start.
    """
    member = _Member(table, me, Archive(home), partner, patience_s)
    with closing(member), quick_switching(), table.outputs.connected(PUBLIC, member.hear):
        table.observers.append(member.publish)
        table.pollers.append(member.poll)
        yield


class _Member:
    """Joins a table to its link.

    `_receive` and `_publish_day` have other threads. The rest runs in the scan, and must not wait.
    """

    def __init__(
        self, table: Table, me: Membership, archive: Archive, partner: str | None, patience_s: float
    ) -> None:
        now_s = time.monotonic()
        self._table, self._archive = table, archive
        topics = [topic_of(me.room, FACILITATOR, Order, me.name)]
        topics += [topic_of(me.room, partner, kind) for kind in (Play, Presence, Signal) if partner]
        self._link = Link(me, topics, self._receive)
        self._partner = Partner(table, me.name, partner, now_s) if partner else None
        if self._partner:
            with suppress(Failure):
                self._partner.load_earlier_games(archive)
        self._status = StatusTracker()
        self._play: Play | None = None
        self._orders: deque[Order] = deque(maxlen=8)
        self._obeyed: deque[str] = deque(maxlen=64)
        self._archive_jobs = JobQueue(lambda why: None, threaded=True)
        self._day_is_stale = False
        self._last_day: date | None = None
        self._heartbeat_due_s = now_s
        self._warn_from_s = now_s + patience_s
        self._warned: set[str] = set()  # The causes of outages that have had their warning.
        self._link.start()

    def hear(self, delivery: Delivery) -> None:
        self._status.hear(delivery, self._table.controller.match.absent)
        for message in delivery.messages:
            self._day_is_stale |= message.kind in (Kind.PLAYED, Kind.UNDONE)
            if message.kind in (Kind.READY, Kind.OVER, Kind.NEW_GAME):
                self._archive_jobs.do(self._publish_day)
            if self._partner and (signal := self._partner.signal_in(message)):
                self._link.publish(signal)

    def publish(self) -> None:
        """Sends whatever has changed, once it is on disk."""
        table = self._table
        if table.saving or not (table.controller.ready or table.controller.health.silent):
            return
        if (
            self._partner
            and table.controller.ready
            and (play := self._partner.play()) != self._play
        ):
            self._play = play
            self._link.publish(play)
        self._status.hold("board", board_work(table.controller.waiting))
        if self._status.has_changed:
            self._link.publish(self._status.status(table.controller.match, table.t_ms))

    def poll(self) -> None:
        now_s, link, controller = time.monotonic(), self._link, self._table.controller
        if self._partner:
            self._partner.poll(now_s, connected=link.connected)
        if now_s >= self._heartbeat_due_s and (controller.ready or controller.health.silent):
            self._heartbeat(now_s)
        # One at a time, since a game that is still being started would wipe out the next refusal.
        if self._orders and controller.ready and not self._table.saving:
            self._obey(self._orders.popleft())
        self._status.hold("name", "shared" if link.claim.is_shared(now_s) else None)
        if self._status.has_changed:
            self.publish()
        self._warn_of_outage(now_s)

    def close(self) -> None:
        self._table.observers.remove(self.publish)
        self._table.pollers.remove(self.poll)
        self._archive_jobs.do(self._publish_day)
        self._archive_jobs.close()
        self._link.close()

    def _heartbeat(self, now_s: float) -> None:
        """Publishes all its state again. It runs in the scan, so a table that hangs goes silent."""
        if self._table.saving:
            return
        self._heartbeat_due_s = now_s + HEARTBEAT_S
        self._play, self._status.has_changed = None, True  # So that `publish` sends both again.
        self.publish()
        self._link.publish(Presence(online=True))
        if self._day_is_stale:
            self._day_is_stale = False
            self._archive_jobs.do(self._publish_day)

    def _warn_of_outage(self, now_s: float) -> None:
        outage = self._link.outage
        if self._link.connected:
            # Once it has connected, a lost connection (the empty cause) gets no warning: the
            # room's page shows that, and a distant game announces it.
            self._warned.add("")
        if (
            outage
            and outage.cause not in self._warned
            and (outage.cause or now_s >= self._warn_from_s)
        ):
            self._warned.add(outage.cause)
            self._table.submit(Warn(Part.ROOM, outage.detail, outage.cause))

    def _publish_day(self) -> None:
        with suppress(Failure):
            if day := last_day(self._archive):
                self._link.publish(day)
                if day.day != self._last_day:
                    if (earlier := earlier_days(self._archive, day.day)).days:
                        self._link.publish(earlier)
                    self._last_day = day.day

    def _receive(self, sender: str, payload: Payload) -> None:
        if isinstance(payload, Order):
            self._orders.append(payload)
        elif self._partner and sender == self._partner.name:
            self._partner.hear(payload, time.monotonic())

    def _obey(self, order: Order) -> None:
        if order.id in self._obeyed or order.connection != self._link.connection:
            return
        self._obeyed.append(order.id)
        if order.do == "attend":
            self._status.drop("call", "warning", "order")
        elif self._table.controller.match.under_way and not order.ends_game:
            self._status.add("order", "busy")
        else:
            try:
                self._start_game(order)
            except BadInput:
                self._status.add("order", "unfit")

    def _start_game(self, order: Order) -> None:
        controller = self._table.controller
        game = GAMES.require(order.game or "")
        wished = replace(controller.preferences, game=game.name)
        # `consistent` would drop a variant that the game lacks, and that must be refused.
        wished = replace(consistent(wished, len(controller.shape.seats)), variants=order.variants)
        new_match(wished, controller.shape, controller.own_tiles, seed=0)  # Only as a check.
        self._table.submit(Prefer(wished))
        self._table.submit(NewGame(controller.match.names))
