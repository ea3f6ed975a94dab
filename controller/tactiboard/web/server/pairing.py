"""Devices that ask to be let in. The table puts the question: see core/dialogues/pairing.py."""

import secrets
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field
from math import ceil
from time import monotonic

from tactiboard.core.dialogues.pairing import PAIRING_MS
from tactiboard.model.events import PAIRING_WORDS, PairDevice
from tactiboard.model.messages import Message
from tactiboard.model.notation import Seat
from tactiboard.web.pages.wording import Refused
from tactiboard.web.server.keys import new_token, same_token

# Each request interrupts the players, so only so many may fail within this time.
RATE_WINDOW_S = 300
MOST_FROM_ONE_ADDRESS = 3
MOST_IN_ALL = 10
# The table ends a request sooner, unless its board is unplugged.
_EXPIRES_AFTER_S = PAIRING_MS / 1000 + 5


@dataclass
class PairingRequest:
    """One device's request for a seat, or with no seat to facilitate."""

    seat: Seat | None
    device: str
    ip_address: str
    word: str
    made_s: float
    ticket: str = field(default_factory=new_token)  # For a seat, it becomes the key.
    answer: str | None = None
    page: str | None = None  # Names the page that its device loaded last.
    page_is_closed: bool = False  # Its device has gone Back, or elsewhere.

    @property
    def number(self) -> int:
        """The word as a motor gives it."""
        return PAIRING_WORDS.index(self.word) + 1

    @property
    def outcome(self) -> str | None:
        """None while it waits."""
        return self.answer or ("expired" if monotonic() - self.made_s > _EXPIRES_AFTER_S else None)


class PairingRequests:
    """Passes requests to the table one at a time, and remembers the latest ones."""

    def __init__(self, submit: Callable[[PairDevice], None]) -> None:
        self._submit = submit
        self._requests: deque[PairingRequest] = deque(maxlen=64)

    @property
    def waiting(self) -> PairingRequest | None:
        return self._requests[-1] if self._requests and not self._requests[-1].outcome else None

    def with_ticket(self, ticket: str) -> PairingRequest | None:
        return next((each for each in self._requests if same_token(each.ticket, ticket)), None)

    def ask(self, seat: Seat | None, device: str, ip_address: str) -> PairingRequest:
        """A second tap on the same button gives the same request. Another button replaces it."""
        if waiting := self.waiting:
            if (waiting.seat, waiting.device) == (seat, device):
                return waiting
            # Never for the same seat, where a press meant for one device would let in the other.
            gives_way = waiting.page_is_closed and waiting.seat != seat
            if not (gives_way or waiting.device == device):
                which = "seat" if waiting.seat else "facilitator"
                raise Refused(f"error.other-request.{which}", 409, seat=waiting.seat)
        self._limit_rate(ip_address)
        if waiting:
            waiting.answer = "cancelled"  # The table's next question replaces this one.
        # Never the same word twice, so that two requests in a row cannot be confused.
        last = self._requests[-1].word if self._requests else None
        word = secrets.choice([each for each in PAIRING_WORDS if each != last])
        self._requests.append(
            request := PairingRequest(seat, device, ip_address, word, monotonic())
        )
        self._submit(PairDevice(seat, request.number))
        return request

    def cancel(self, request: PairingRequest) -> None:
        if request is self.waiting:
            request.answer = "cancelled"
            self._submit(PairDevice(request.seat, request.number, cancels=True))

    def note(self, message: Message) -> PairingRequest | None:
        """Takes the table's answer. Returns the request if it is admitted."""
        request, outcome = self.waiting, str(message.facts["outcome"])
        if not request or outcome == "asked" or message.facts["word"] != request.word:
            return None
        request.answer = outcome
        return request if outcome == "admitted" else None

    def _limit_rate(self, ip_address: str) -> None:
        since_s = monotonic() - RATE_WINDOW_S
        failed = [r for r in self._requests if r.made_s > since_s and r.answer != "admitted"]
        own = [request for request in failed if request.ip_address == ip_address]
        for requests, most in ((own, MOST_FROM_ONE_ADDRESS), (failed, MOST_IN_ALL)):
            if len(requests) >= most:
                minutes = ceil((requests[-most].made_s - since_s) / 60)
                raise Refused("error.too-many-requests", 429, minutes=minutes)
