"""Opens and closes each seat's devices as the preferences change, and reports their troubles."""

from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

from tactiboard.model.channels import CHANNELS, Channel
from tactiboard.model.errors import Failure
from tactiboard.model.events import ChannelState
from tactiboard.model.notation import Seat
from tactiboard.model.preferences import Preferences
from tactiboard.model.texts import text_of
from tactiboard.output.addressing import Listener, meant_for
from tactiboard.output.router import Audience, Delivery
from tactiboard.output.sharing import sharing_trouble
from tactiboard.output.speech.cards import lasting_name, playing_cards
from tactiboard.runtime.channels.sound_cards import following_cards
from tactiboard.runtime.table import Table

if TYPE_CHECKING:
    from tactiboard.runtime.channels.devices import Device

# A driver that restarts, or a card that the loudspeaker is about to leave, is worth no warning.
GRACE_MS = 1500
# After a boot, BRLTTY may still be looking for its display when the table starts.
LATE_DISPLAY_MS = 10_000


@dataclass
class _Connection:
    """One seat's display or earphones, and how long it has been failing."""

    name: str
    device: "Device | None" = None
    is_shared: bool = False  # Another seat names the same device.
    refusal: str | None = None  # Why it was not opened.
    failing_since_ms: float | None = None
    warned: bool = False


class Switchboard:
    """Hands each seat's messages to that seat's devices.

    A device that moves to another seat is opened anew, so that no old secret goes with it.
    """

    def __init__(self, table: Table, loudspeaker: str | None) -> None:
        self._table, self._loudspeaker = table, loudspeaker
        self._connections: dict[tuple[Seat, Channel], _Connection] = {}
        self._preferences: Preferences | None = None
        self._began_ms = table.clock.now_ms()
        self._follow_preferences()

    def deliver(self, seat: Seat, delivery: Delivery) -> None:
        self._follow_preferences()
        for (owner, _), connection in self._connections.items():
            if owner == seat and connection.device:
                announcer = self._table.controller.announcer
                plays = seat in announcer.everybody
                listener = Listener(seat, announcer.who(seat), announcer.quarters(seat), plays)
                connection.device.take(
                    delivery._replace(messages=meant_for(listener, delivery.messages))
                )

    def poll(self) -> None:
        self._follow_preferences()
        for (seat, channel), connection in self._connections.items():
            now_ms = self._table.clock.now_ms()
            if trouble := connection.device.trouble if connection.device else connection.refusal:
                if connection.failing_since_ms is None:
                    connection.failing_since_ms = now_ms
                due_ms = connection.failing_since_ms + GRACE_MS
                if channel == "braille" and connection.device:
                    due_ms = max(due_ms, self._began_ms + LATE_DISPLAY_MS)
                if not connection.warned and now_ms >= due_ms:
                    connection.warned = True
                    self._table.submit(ChannelState(channel, seat, trouble))
            else:
                if connection.warned:
                    self._table.submit(ChannelState(channel, seat, is_back=True))
                connection.failing_since_ms, connection.warned = None, False

    def look_again(self) -> None:
        """After a sound card has come or gone, two names may mean one card, or no longer."""
        self._preferences = None
        self._follow_preferences()

    def close(self) -> None:
        for connection in self._connections.values():
            if connection.device:
                connection.device.close(wait=True)

    def _follow_preferences(self) -> None:
        if (preferences := self._table.controller.preferences) is self._preferences:
            return
        self._preferences = preferences
        for seat in self._table.board.shape.seats:
            for channel in CHANNELS:
                name = getattr(preferences.at(seat), channel)
                if name and channel == "earphones":  # Storing it so then cuts off no phrase.
                    name = lasting_name(name, playing_cards())
                sharing = sharing_trouble(preferences, channel, name) if name else None
                connection = self._connections.get((seat, channel))
                if connection and (connection.name, connection.is_shared) != (name, bool(sharing)):
                    self._disconnect(seat, channel)
                if name and (seat, channel) not in self._connections:
                    self._connections[seat, channel] = self._open(seat, channel, name, sharing)

    def _open(self, seat: Seat, channel: Channel, name: str, sharing: str | None) -> _Connection:
        if sharing:
            return _Connection(name, is_shared=True, refusal=sharing)
        from tactiboard.runtime.channels.devices import BrailleDevice, EarphonesDevice

        try:
            if channel == "braille":
                return _Connection(name, BrailleDevice(self._table, seat, name))
            return _Connection(name, EarphonesDevice(self._table, seat, name, self._loudspeaker))
        except Failure as failure:
            return _Connection(name, refusal=text_of(failure))

    def _disconnect(self, seat: Seat, channel: Channel) -> None:
        connection = self._connections.pop((seat, channel))
        if connection.device:
            connection.device.close(wait=False)
        if connection.warned:
            self._table.submit(ChannelState(channel, seat))


@contextmanager
def seat_channels(table: Table, loudspeaker: str | None, *, real_time: bool) -> Iterator[None]:
    """Serves the seats' devices within the block. `loudspeaker` is the device in the settings."""
    with ExitStack() as parts:
        switchboard = parts.enter_context(closing(Switchboard(table, loudspeaker)))
        for seat in table.board.shape.seats:
            output = partial(switchboard.deliver, seat)
            parts.enter_context(table.outputs.connected(Audience.at(seat), output))
        table.pollers.append(switchboard.poll)
        parts.callback(table.pollers.remove, switchboard.poll)
        if real_time:
            parts.enter_context(following_cards(table, switchboard.look_again))
        yield
