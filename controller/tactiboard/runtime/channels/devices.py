"""A display or earphones as the table's loop sees them. Nothing here blocks but a last `close`."""

from typing import Protocol

from tactiboard.core.modes import Mode
from tactiboard.model.events import Key, Press
from tactiboard.model.messages import Cue, Kind, Message
from tactiboard.model.notation import Seat
from tactiboard.output.braille.board import BoardView
from tactiboard.output.braille.display import Display
from tactiboard.output.braille.pager import Update
from tactiboard.output.router import Delivery
from tactiboard.output.sharing import sharing_trouble
from tactiboard.output.speech.choice import earphones_voice
from tactiboard.output.speech.speaker import Speaker
from tactiboard.runtime.speaking import say
from tactiboard.runtime.table import Table


class Device(Protocol):
    """What one seat reads or hears."""

    @property
    def trouble(self) -> str | None: ...

    def take(self, delivery: Delivery) -> None: ...

    def close(self, *, wait: bool) -> None: ...


class BrailleDevice:
    """Hands a display its messages and the board, and the table the display's keys."""

    def __init__(self, table: Table, seat: Seat, host: str) -> None:
        self._table, self._seat = table, seat
        first = self._update(Delivery(table.t_ms, (), "", table.controller.preferences))
        self._display = Display(
            seat,
            host,
            first,
            lambda key: table.submit(Press(key, None if key is Key.MENU else seat)),
        )

    @property
    def trouble(self) -> str | None:
        return self._display.trouble

    def take(self, delivery: Delivery) -> None:
        self._display.take(self._update(delivery))
        is_felt = any(message.cue_at(self._seat) for message in delivery.messages)
        if delivery.messages and self._display.connected and not is_felt:
            # A display makes no sound, so the motor says that there is something to read.
            nudge = Message(Kind.ANSWER, Cue.ANSWER, (self._seat,), (), waits=True)
            now_ms = self._table.clock.now_ms()
            self._table.cues.queue(self._seat, delivery._replace(messages=[nudge]), now_ms)
            self._table.cues.advance(now_ms)

    def close(self, *, wait: bool) -> None:
        self._display.close(wait=wait)

    def _update(self, delivery: Delivery) -> Update:
        controller, seat = self._table.controller, self._seat
        position, announcer = controller.match.position, controller.announcer
        board = BoardView(
            position.setup.game, position.area_in_use, position.board, announcer.quarters(seat)
        )
        return Update(
            tuple(delivery.messages),
            delivery.preferences,
            board,
            announcer.who(seat),
            controller.mode is not Mode.PLAYING
            or any(m.subject == "dialogue" for m in delivery.messages),
        )


class EarphonesDevice:
    """Speaks to one seat through one sound card, and through no other if that one fails."""

    def __init__(self, table: Table, seat: Seat, device: str, loudspeaker: str | None) -> None:
        self._table, self._seat = table, seat

        def sharing() -> str | None:
            return sharing_trouble(table.controller.preferences, "earphones", device)

        self._speaker = Speaker(lambda _: None, earphones_voice(device, loudspeaker, sharing))

    @property
    def trouble(self) -> str | None:
        return self._speaker.trouble

    def take(self, delivery: Delivery) -> None:
        chosen = delivery.preferences.in_earphones(self._seat)
        say(self._speaker, delivery._replace(preferences=chosen))

    def close(self, *, wait: bool) -> None:
        self._speaker.close(finish=wait and self._table.shut_down, wait=wait)
