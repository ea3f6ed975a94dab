"""What the table tells its players, before it is put into words or rhythms."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import TypeGuard

from tactiboard.model.notation import Seat


class Kind(StrEnum):
    """What a message is about. Programs get it as the `notice` of a line of `--json`."""

    # The start and the course of a game.
    READY = "ready"
    NEW_GAME = "new-game"
    RESUMED = "resumed"
    SIDES = "sides"  # Who plays which.
    TURN = "turn"
    PLAYED = "played"
    MISSION = "mission"
    SCORE = "score"  # Points that came with no mission.
    SKIPPED = "skipped"
    DEALT = "dealt"
    UNCOVERED = "uncovered"
    CLAIM = "claim"  # A draw may be claimed.
    DRAW_OFFER = "draw-offer"
    OVER = "over"

    # Trials, and DONE.
    SHOWN = "shown"
    TYPED = "typed"
    CHOICE = "choice"  # What the buttons offer, where no sensor can tell.
    FITS = "fits"
    REFUSED = "refused"
    UNNAMED = "unnamed"
    BONUS = "bonus"
    TARGET = "target"
    DECLINED = "declined"
    REMOVED = "removed"

    # Taking a move back.
    TAKE_BACK = "take-back"
    KEPT = "kept"
    UNDONE = "undone"

    # An absent player's turn, and guidance.
    COMPUTER = "computer"
    DRAW = "draw"
    GUIDE = "guide"

    # A distant table: its player's move, and how things stand with it.
    REMOTE = "remote"
    DISTANT = "distant"

    # A board that differs from the game.
    REPAIR = "repair"
    CLEAR = "clear"
    UNSEATED = "unseated"
    RESTORED = "restored"

    # The table's own health.
    FAULT = "fault"
    RECOVERED = "recovered"
    WARNING = "warning"
    SEAT_PAGE = "seat-page"
    PAIRING = "pairing"
    CHANNEL_BACK = "channel-back"
    KEYPAD = "keypad"
    IDLE = "idle"

    # From one player to the others.
    OFFER = "offer"
    SIGNAL = "signal"

    # Answers to ASK.
    ANSWER = "answer"
    HINT = "hint"
    MISSIONS = "missions"

    # MENU, and what it leads to.
    MENU = "menu"
    CHOSEN = "chosen"
    BACK = "back"
    TOUR = "tour"
    READ = "read"
    NAME = "name"
    COUNT = "count"
    CALIBRATE = "calibrate"
    SHUT_DOWN = "shut-down"

    # Practice.
    PUZZLE = "puzzle"
    TURNING_POINT = "turning-point"
    TRY_AGAIN = "try-again"
    RULES = "rules"

    # The coach.
    WELCOME = "welcome"
    REMINDER = "reminder"
    COURSE = "course"
    TIP = "tip"
    ADDRESS = "address"


class Cue(StrEnum):
    """A rhythm of the motors and the buzzer."""

    READY = "ready"
    FITS = "fits"
    NO = "no"
    TAKEN = "taken"
    TURN = "turn"
    REPAIR = "repair"
    UNSEATED = "unseated"
    RESTORED = "restored"
    WON = "won"
    LOST = "lost"
    DRAW = "draw"
    ANSWER = "answer"
    MENU = "menu"
    LAY = "lay"
    TAKE_BACK = "take-back"
    UNDONE = "undone"
    BONUS = "bonus"
    CARDS = "cards"
    MISSION = "mission"
    SCORED = "scored"
    WARNING = "warning"
    FAULT = "fault"
    SIGNAL = "signal"
    WHICH = "which"


class Phrase:
    """A key of the message catalogue, and the values for its blanks."""

    __slots__ = ("key", "values")

    def __init__(self, key: str, /, **values: object) -> None:
        self.key = key
        self.values = values

    def __repr__(self) -> str:
        return f"Phrase({self.key!r}, **{self.values})"


def as_you(who: Phrase | str) -> Phrase:
    """Fills `{who}` with somebody who is spoken to: a phrase then takes the words of `KEY.own`."""
    return Phrase("who.you", name=who)


def is_you(who: object) -> TypeGuard[Phrase]:
    return isinstance(who, Phrase) and who.key == "who.you"


@dataclass(frozen=True, slots=True)
class Message:
    """One thing that some seats are told, with all that each kind of output needs to tell it."""

    kind: Kind
    cue: Cue
    to: tuple[Seat, ...]
    phrases: tuple[Phrase, ...]
    facts: Mapping[str, object] = field(default_factory=dict)  # For programs.
    numbers: tuple[int, ...] = ()  # Played after the cue.
    # A secret is played as rows of pulses, each a (length, place of the long pulse).
    secret_rows: tuple[tuple[int, int], ...] = ()
    private: bool = False  # Only the seats in `to` may know it. The router sees to that.
    # The secret's owner is the only person playing, so that it may be said aloud at the table.
    plays_alone: bool = False
    waits: bool = False  # News waits its turn. Anything else cuts in.
    is_quiet: bool = False  # It has words, and no motor or buzzer plays its cue.
    subject: str | None = None  # Outdates earlier messages on it: see `output/precedence.py`.
    felt: Mapping[Seat, Cue] | None = None  # If not everybody in `to` feels `cue`.

    def cue_at(self, seat: Seat) -> Cue | None:
        """What that seat's motor plays."""
        if self.felt:
            return self.felt.get(seat)
        return self.cue if seat in self.to else None
