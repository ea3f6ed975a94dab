"""The console's hooks in the table's loop. They run on the scan thread: never block or raise."""

from collections import deque
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from functools import partial
from typing import TYPE_CHECKING

from tactiboard.model.events import Part, Warn
from tactiboard.model.messages import Cue, Kind, Message, Phrase
from tactiboard.model.notation import Face, Seat
from tactiboard.output.router import TABLE, Audience, Delivery
from tactiboard.runtime.table import Table
from tactiboard.web.live import signals, snapshot
from tactiboard.web.live.logs import Logs

if TYPE_CHECKING:
    from tactiboard.sim.simulation import Simulation
    from tactiboard.sim.world import Place


class TableObserver:
    """Copies the table's state for the web server whenever it changes.

    Any thread may read `snapshot`, `signals` and `pairing_news`, and call `tell` and `warn`.
    """

    def __init__(
        self, table: Table, simulation: "Simulation | None", on_change: Callable[[], None]
    ) -> None:
        self._table = table
        self._simulation = simulation
        self._on_change = on_change
        self._logs = Logs(table.board.shape.seats, has_hand=bool(simulation))
        self._match = table.controller.match
        self._game_serial = 0
        self._to_tell: deque[tuple[str, Seat]] = deque(maxlen=16)
        self._warned: set[str] = set()
        self.pairing_news: deque[Message] = deque(maxlen=16)
        self.signals: signals.Playing = {}
        self.mask_hz = table.cues.rhythms.mask_hz
        self.snapshot = self._take()

    @contextmanager
    def attached(self) -> Iterator[None]:
        """Each kind of page is an output of the router, with an audience of its own."""
        table = self._table
        with ExitStack() as hooks:
            for callbacks, own in ((table.observers, self._observe), (table.pollers, self._poll)):
                callbacks.append(own)
                hooks.callback(callbacks.remove, own)
            for seat in (None, *table.board.shape.seats):
                audience = Audience.at(seat) if seat else TABLE
                hooks.enter_context(table.outputs.connected(audience, partial(self._listen, seat)))
            yield

    def tell(self, key: str, seat: Seat) -> None:
        """Lets everybody know, on every channel, that a seat's page has changed hands."""
        self._to_tell.append((key, seat))

    def warn(self, error: BaseException) -> None:
        """Warns once for each kind of error, without its text, which might quote a secret."""
        if (kind := type(error).__name__) not in self._warned:
            self._warned.add(kind)
            self._table.submit(Warn(Part.CONSOLE, kind))

    def _listen(self, viewer: Seat | None, delivery: Delivery) -> None:
        try:
            self._notice_new_game()
            self._logs.add(viewer, delivery.messages, self._table.controller.announcer)
            for message in delivery.messages:
                if not viewer and message.kind is Kind.PAIRING:
                    self.pairing_news.append(message)
        except Exception as error:
            self.warn(error)

    def _observe(self) -> None:
        try:
            self._publish()
        except Exception as error:
            self.warn(error)

    def _poll(self) -> None:
        try:
            if self._to_tell:
                self._say(*self._to_tell.popleft())
            now = signals.playing(self._table)
            if any(signals.is_new(now[each], self.signals.get(each)) for each in now):
                self.signals = now
                self._on_change()
            if (
                self._simulation
                and not self._table.saving
                and self._lying() != self.snapshot.picture.lying
            ):
                self._publish()
        except Exception as error:
            self.warn(error)

    def _notice_new_game(self) -> None:
        if self._table.controller.match is not self._match:
            self._match = self._table.controller.match
            self._game_serial += 1
            self._logs.forget_secrets()  # The seats may have changed hands with the game.

    def _say(self, key: str, seat: Seat) -> None:
        table, phrase = self._table, Phrase(key, seat=seat)
        seats, numbers = table.board.shape.seats, (Part.SEAT_PAGE.number, seat)
        message = Message(
            Kind.SEAT_PAGE, Cue.WARNING, seats, (phrase,), phrase.values, numbers, waits=True
        )
        table.interject(message)

    def _publish(self) -> None:
        self._notice_new_game()
        self.snapshot = self._take()
        self._on_change()

    def _take(self) -> snapshot.Snapshot:
        controller = self._table.controller
        return snapshot.take(controller, self._game_serial, self._logs.copy(), self._lying())

    def _lying(self) -> "Mapping[Place, Face | None]":
        return self._simulation.gestures.hands.lying if self._simulation else {}
