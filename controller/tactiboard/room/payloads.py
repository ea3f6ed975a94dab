"""The topics and payloads of version 1, which docs/room-protocol.md describes."""

from datetime import date, datetime
from typing import Annotated, ClassVar, Literal

import msgspec
from msgspec import Meta

from tactiboard.model.distant import MOST_MOVES, Moves, Name, Number, Sharing, Word

ROOT = "tactiboard/v1"
FACILITATOR = "facilitator"  # The name under which the room's page signs in, and writes.
LARGEST_BYTES = 60_000
MOST_GAMES_A_DAY = 100
MOST_EARLIER_DAYS = 30
MOST_TROUBLES = 16
LONGEST_NAME = 60

# A table repeats its presence this often, and counts as lost once it has missed three.
HEARTBEAT_S = 10
LOST_AFTER_S = 35
# One that drops out and is back within this time was never lost.
BLIP_S = 2

WILL_COUNT = 2**31  # In the serial of a last will, which comes after all else on its connection.

SeatNumber = Annotated[int, Meta(ge=1, le=4)]
Seats = Annotated[tuple[SeatNumber, ...], Meta(max_length=4)]
Words = Annotated[tuple[Word, ...], Meta(max_length=8)]
Names = Annotated[tuple[Annotated[str, Meta(max_length=LONGEST_NAME)], ...], Meta(max_length=4)]
Seconds = Annotated[int, Meta(ge=0, le=10**9)]
_Serial = Annotated[int, Meta(ge=0, le=2**53)]


class Payload(msgspec.Struct, frozen=True, kw_only=True):
    """What is sent on one topic. Of two on one connection, the higher `serial` is the later."""

    topic: ClassVar[str]
    retained: ClassVar[bool] = True
    qos: ClassVar[int] = 1

    serial: tuple[_Serial, _Serial] = (0, 0)  # When the sender connected, then a count.


class Presence(Payload, frozen=True, kw_only=True):
    """Whether a table is connected. Its last will says that it is not."""

    topic = "presence"

    online: bool
    run: Word = "-"  # Drawn at random when the program starts. It tells two of one name apart.
    claim: Word = "held"  # To its name: new, held or given-up.

    @property
    def is_will(self) -> bool:
        return self.serial[1] == WILL_COUNT

    def online_until_s(self, before_s: float, now_s: float) -> float:
        """When its table will count as lost, given when it would have without this."""
        return now_s + LOST_AFTER_S if self.online else min(before_s, now_s + BLIP_S)


class Lineup(msgspec.Struct, frozen=True, kw_only=True):
    """Which game it is, who plays it, and how it has ended."""

    game: Word
    variants: Words = ()
    players: SeatNumber = 2
    names: Names = ()
    computers: Seats = ()
    over: bool = False
    winner: SeatNumber | None = None


class Trouble(msgspec.Struct, frozen=True, omit_defaults=True):
    """Something at a table that a person may have to see to."""

    kind: Word  # As in docs/room-protocol.md. The room's page adds wait.
    what: Word | None = None


class Status(Payload, frozen=True, kw_only=True):
    """A table's public state: its game, its moves and its troubles."""

    topic = "status"

    lineup: Lineup
    moves: Moves = ()
    mover: SeatNumber = 1
    waited_s: Seconds = 0  # Since the turn began, or the game ended.
    troubles: Annotated[tuple[Trouble, ...], Meta(max_length=MOST_TROUBLES)] = ()
    last_signal: tuple[SeatNumber, Word] | None = None  # In this turn.

    @property
    def under_way(self) -> bool:
        return bool(self.moves) and not self.lineup.over


class GameSummary(msgspec.Struct, frozen=True, kw_only=True):
    """One game's line in the day's report."""

    number: Number
    started: Annotated[datetime, Meta(tz=False)]
    lineup: Lineup
    simulated: bool = False
    seconds: Seconds = 0
    moves: Annotated[int, Meta(ge=0, le=MOST_MOVES)] = 0
    trials: Number = 0
    refusals: Annotated[dict[Word, Annotated[int, Meta(ge=0, le=9999)]], Meta(max_length=16)] = {}
    hints: Number = 0
    take_backs: Number = 0


class Day(Payload, frozen=True, kw_only=True):
    """The games of the last day on which a table was played."""

    topic = "day"

    day: date
    games: Annotated[tuple[GameSummary, ...], Meta(max_length=MOST_GAMES_A_DAY)]


class Earlier(Payload, frozen=True, kw_only=True):
    """The days before that one, newest first, as many as fit."""

    topic = "earlier"
    # With no acknowledgement, an access list from before this topic drops it and alarms nobody.
    qos = 0

    days: Annotated[tuple[Day, ...], Meta(max_length=MOST_EARLIER_DAYS)]


class Play(Payload, frozen=True, kw_only=True):
    """A table's side of its games with its partner."""

    topic = "play"

    sharing: Sharing


class Signal(Payload, frozen=True, kw_only=True):
    """A sign from the player at one table to the partner. One that comes late is of no use."""

    topic = "signal"
    retained = False

    token: Word  # Of the sender's game.
    sign: Word


class Order(Payload, frozen=True, kw_only=True):
    """The facilitator tells one table to start a game, or to clear its calls and warnings."""

    topic = "order"
    retained = False

    do: Literal["start", "attend"]
    id: Word = "-"  # An order that comes twice is obeyed once.
    connection: _Serial = 0  # The table's current one, so that it ignores an old order.
    game: Word | None = None
    variants: Words = ()
    ends_game: bool = False  # Even if one is under way.


_DECODERS = {
    kind.topic: msgspec.json.Decoder(kind)
    for kind in (Presence, Status, Day, Earlier, Play, Signal, Order)
}


def topic_of(room: str, sender: str, kind: type[Payload], to: str | None = None) -> str:
    """The sender's name is in the topic, so that the access list can keep others out of it."""
    return "/".join([ROOT, room, sender, kind.topic, *([to] if to else [])])


def parse(topic: str, data: bytes) -> tuple[str, Payload] | None:
    """The sender and the payload, or None for anything that is not as described."""
    match topic.split("/"):
        case ["tactiboard", "v1", _, "facilitator" as sender, "order" as kind, _]:
            pass
        case ["tactiboard", "v1", _, sender, kind] if kind != "order" and sender != FACILITATOR:
            pass
        case _:
            return None
    if kind not in _DECODERS or len(data) > LARGEST_BYTES:
        return None
    try:
        return msgspec.convert(sender, Name), _DECODERS[kind].decode(data)
    except (msgspec.DecodeError, ValueError, RecursionError):
        return None
