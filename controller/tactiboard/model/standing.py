"""What the stored games say of the players: who they are, and how they fare against the computer.

The answers are plain data, and no more than was asked for, because a recording holds them.
"""

from typing import Annotated, NamedTuple

import msgspec

from tactiboard.model.preferences import Level

WINS_IN_A_ROW = 2  # After so many, the next level is suggested.
# The same in English and French, and none is a word that pairs a phone.
_NICKNAMES = (
    *("Panda", "Puma", "Cobra", "Bison", "Lynx", "Jaguar"),
    *("Toucan", "Gecko", "Caribou", "Condor", "Hamster", "Lion"),
)

Count = Annotated[int, msgspec.Meta(ge=0)]


def nickname(number: int) -> str:
    """For a new player. It ends with their number, which is all that a motor gives of it."""
    return f"{_NICKNAMES[(number - 1) % len(_NICKNAMES)]} {number}"


def nickname_number(name: str) -> int | None:
    """None for a name that somebody has typed."""
    digits = name.rpartition(" ")[2]
    number = int(digits) if digits.isdecimal() else 0
    return number if number and same_name(name, nickname(number)) else None


def name_key(name: str) -> str:
    return name.strip().casefold()


def same_name(one: str, other: str) -> bool:
    return name_key(one) == name_key(other)


class FindRecord(NamedTuple):
    """Asks how that player has fared at a game. Players with no name share one record."""

    game: str
    name: str


class FindPlayers(NamedTuple):
    """Asks for a few of the names that the table knows, the latest to have played first."""

    skip: int
    most: int
    own: str = ""  # Comes before the others.
    without: tuple[str, ...] = ()


class Tally(msgspec.Struct, frozen=True):
    """The games against one level."""

    level: Level
    wins: Count
    draws: Count
    losses: Count


class Record(msgspec.Struct, frozen=True, tag_field="found", tag="record"):
    """One player's games against the computer, for each level that they have met."""

    tallies: tuple[Tally, ...] = ()
    beaten: Level | None = None  # The level that they have just beaten WINS_IN_A_ROW times.


class Player(msgspec.Struct, frozen=True):
    """Somebody whom the table knows."""

    number: Count  # Stands for the name on a motor.
    name: str


class Players(msgspec.Struct, frozen=True, tag_field="found", tag="players"):
    """A part of the list of names."""

    players: tuple[Player, ...] = ()
    has_more: bool = False
    free_number: Count = 1  # For a new player.


LookUp = FindRecord | FindPlayers
