"""Lets a phone into the console on a press of a button, which proves that somebody is at the table.

The game does not wait meanwhile. Only a press that answers the question is kept from it.
"""

from math import inf

from tactiboard.model.events import PAIRING_WORDS, Key, PairDevice, Part, Press
from tactiboard.model.messages import Cue, Kind, Message, Phrase
from tactiboard.model.notation import Seat

PAIRING_MS = 60_000
# Somebody who pressed the button this recently may press it again before they hear the question.
_IN_USE_MS = 3000


class Pairing:
    """The one request that awaits an answer.

    Its messages have an `outcome`: asked, admitted, refused, expired, busy or cancelled.
    """

    def __init__(self, seats: tuple[Seat, ...]) -> None:
        self.deadline_ms = inf
        self._seats = seats
        self._request: PairDevice | None = None
        self._pressed_ms: dict[Press, int] = {}

    @property
    def asking_seat(self) -> Seat | None:
        return self._request.seat if self._request else None

    def ask(self, request: PairDevice, t_ms: int, confirming: tuple[Seat, ...]) -> Message:
        """A device's word and seat are said, so that nobody lets in another by mistake.

        `confirming` are the seats whose next DONE would be for a move.
        """
        if request.cancels:
            return self._end(request, "cancelled", Cue.RESTORED)
        in_use = t_ms - self._pressed_ms.get(_consent(request), -inf) < _IN_USE_MS
        if in_use or request.seat in confirming:
            return self._end(request, "busy", Cue.NO)
        self._request = request
        self.deadline_ms = t_ms + PAIRING_MS
        numbers = (Part.SEAT_PAGE.number, request.seat or 0, request.word)
        return self._message(request, "asked", Cue.WARNING, numbers)

    def answer(self, press: Press, t_ms: int, confirming: tuple[Seat, ...]) -> Message | None:
        """None if the press is for the game."""
        self.note(press, t_ms)
        if not (self._request and self.is_answer(press, t_ms, confirming)):
            return None
        if press.key is Key.ASK:
            return self._end(self._request, "refused", Cue.NO)
        return self._end(self._request, "admitted", Cue.TAKEN)

    def note(self, press: Press, t_ms: int) -> None:
        self._pressed_ms[press] = t_ms

    def is_answer(self, press: Press, t_ms: int, confirming: tuple[Seat, ...]) -> bool:
        if not (request := self._request) or t_ms >= self.deadline_ms:
            return False
        if press.key is Key.ASK:
            return request.seat in (None, press.seat)
        return press == _consent(request) and request.seat not in confirming

    def expire(self) -> Message:
        assert self._request
        return self._end(self._request, "expired", Cue.RESTORED)

    def _end(self, request: PairDevice, outcome: str, cue: Cue) -> Message:
        self._request, self.deadline_ms = None, inf
        return self._message(request, outcome, cue)

    def _message(
        self, request: PairDevice, outcome: str, cue: Cue, numbers: tuple[int, ...] = ()
    ) -> Message:
        seat = request.seat
        word = PAIRING_WORDS[request.word - 1]
        key = f"pairing.{outcome}"
        if outcome in ("asked", "admitted"):
            key += ".seat" if seat else ".facilitator"
        to = (seat,) if seat else self._seats
        said = [Phrase(key, seat=seat, word=word)]
        if outcome not in ("asked", "admitted"):
            # The phone that already has the seat shows this too, and must not seem to be meant.
            said.append(Phrase("pairing.others-stay"))
        facts = {"outcome": outcome, "seat": seat, "word": word}
        return Message(Kind.PAIRING, cue, to, tuple(said), facts, numbers, subject="pairing")


def _consent(request: PairDevice) -> Press:
    return Press(Key.DONE, request.seat) if request.seat else Press(Key.MENU)
