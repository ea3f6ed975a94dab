"""What the keys of a display do."""

from enum import Enum, auto
from typing import NamedTuple

from tactiboard.model.events import Key


class Browse(Enum):
    """A key that only changes what the display shows."""

    PAN_BACK = auto()
    PAN_ON = auto()
    UP = auto()
    DOWN = auto()
    NEWEST = auto()
    BOARD = auto()
    HELP = auto()


class Routing(NamedTuple):
    """The key above a braille cell, counted from 0."""

    place: int


DisplayKey = Browse | Routing | Key

# By BRLTTY's names for its commands, which are the same on every display.
COMMANDS: dict[str, DisplayKey] = {
    "FWINLT": Browse.PAN_BACK,
    "FWINLTSKIP": Browse.PAN_BACK,
    "FWINRT": Browse.PAN_ON,
    "FWINRTSKIP": Browse.PAN_ON,
    "WINUP": Browse.PAN_BACK,
    "WINDN": Browse.PAN_ON,
    "LNUP": Browse.UP,
    "LNDN": Browse.DOWN,
    "HOME": Browse.NEWEST,
    "RETURN": Browse.NEWEST,
    "BOT": Browse.NEWEST,
    "BOT_LEFT": Browse.NEWEST,
    "TOP": Browse.BOARD,
    "TOP_LEFT": Browse.BOARD,
    "HELP": Browse.HELP,
}
# Typed on a braille keyboard. Enter is DONE too.
LETTERS: dict[str, DisplayKey] = {
    "d": Key.DONE,
    "a": Key.ASK,
    "m": Key.MENU,
    "b": Browse.BOARD,
    "n": Browse.NEWEST,
    "h": Browse.HELP,
}
# For a display with no keyboard. Each job has two routing keys, and a spare key follows them.
_FROM_THE_LEFT: tuple[DisplayKey, ...] = (Key.ASK, Key.MENU, Browse.BOARD, Browse.NEWEST)


def routed(place: int, width: int) -> DisplayKey:
    """What a routing key does above a message. One with no job tells what the others do."""
    if width - 2 <= place < width:  # On a display of several lines, the places run on.
        return Key.DONE
    job, within = divmod(place, 3)
    return _FROM_THE_LEFT[job] if job < len(_FROM_THE_LEFT) and within < 2 else Browse.HELP
