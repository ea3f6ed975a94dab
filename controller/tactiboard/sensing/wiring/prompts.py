"""What the builder is told. Every prompt also says, for programs, where pieces should now lie."""

from collections.abc import Callable, Collection, Generator, Sequence
from typing import TypeVar

from tactiboard.boards.kinds import BoardShape
from tactiboard.model.events import Key
from tactiboard.model.messages import Cue, Kind, Message, Phrase
from tactiboard.model.notation import Cell

T = TypeVar("T")
# It yields a message, or None to wait. It is then sent DONE, or None for a new sample.
Asking = Generator[Message | None, Key | None, T]


class GoBack(Exception):
    """Thrown into a step when the builder wants the one before."""


def one_by_one(count: int, step: Callable[[int], Asking[None]]) -> Asking[None]:
    number = 0
    while number < count:
        try:
            yield from step(number)
            number += 1
        except GoBack:
            number = max(number - 1, 0)


class Prompts:
    """A prompt cuts off the one before, so what must be heard first is noted for the next."""

    def __init__(self, shape: BoardShape) -> None:
        self.piece = Phrase("wiring.white-piece" if shape.kind.reads_poles else "wiring.any-piece")
        self._seats = shape.seats
        self._notes: list[Phrase] = []

    def note(self, *said: Phrase) -> None:
        self._notes += said

    def say(
        self,
        step: str,
        cue: Cue,
        *said: Phrase,
        cell: Cell | None = None,
        pieces: Collection[Cell] | None = None,
        numbers: Sequence[int] | None = None,
        **facts: object,
    ) -> Message:
        if pieces is None:
            pieces = [cell] if cell else []
        if numbers is None:
            numbers = cell.numbers if cell else ()
        phrases, self._notes = (*self._notes, *said), []
        facts = {"step": step, "cell": cell, "pieces": tuple(sorted(pieces)), **facts}
        return Message(
            Kind.CALIBRATE, cue, self._seats, phrases, facts, tuple(numbers), subject="wiring"
        )
