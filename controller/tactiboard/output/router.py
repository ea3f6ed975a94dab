"""Gives each output only the messages that its audience may know.

An output names its audience once, when it is connected. It never sees another's secret, so it has
nothing to check.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from tactiboard.model.messages import Message
from tactiboard.model.notation import Seat, seats
from tactiboard.model.notice import Notice
from tactiboard.model.preferences import Language, Preferences
from tactiboard.output.wording import wording


class Audience(NamedTuple):
    """Those who can hear, feel or read an output, by the seats whose secrets they may know."""

    seats: tuple[Seat, ...] = ()
    at_the_table: bool = False  # And so may know the secrets of somebody who plays alone.

    @classmethod
    def at(cls, seat: Seat) -> "Audience":
        """A seat's motor, braille display, earphones or page."""
        return cls((seat,))

    def may_know(self, message: Message) -> bool:
        if not message.private or (message.plays_alone and self.at_the_table):
            return True
        return any(seat in self.seats for seat in message.to)


PUBLIC = Audience()  # The buzzer, the terminal, the network.
TABLE = Audience(at_the_table=True)  # The loudspeaker, and the table's own screen.
PROGRAMS = Audience(seats(4))  # `--json` and the fixture, which mark secrets as private.


class Delivery(NamedTuple):
    """The messages that one event has caused, with the game and preferences of that moment."""

    t_ms: int
    messages: Sequence[Message]
    game: str
    preferences: Preferences

    def notices(self, language: Language | None = None) -> list[Notice]:
        """One for each message, by default in the table's language."""
        words = wording(language or self.preferences.language, self.game)
        return [words.notice(self.t_ms, message) for message in self.messages]


Output = Callable[[Delivery], None]  # It runs on the scan thread, so it must not block.


class Router:
    """The one way from the controller's messages to the outputs."""

    def __init__(self) -> None:
        self._outputs: list[tuple[Audience, Output]] = []

    def connect(self, audience: Audience, output: Output) -> None:
        self._outputs.append((audience, output))

    @contextmanager
    def connected(self, audience: Audience, output: Output) -> Iterator[None]:
        self.connect(audience, output)
        try:
            yield
        finally:
            self._outputs.remove((audience, output))

    def deliver(self, delivery: Delivery) -> None:
        for audience, output in self._outputs:
            if known := list(filter(audience.may_know, delivery.messages)):
                output(delivery._replace(messages=known))
