"""What players can choose at the table, through the menu or the console."""

from typing import Annotated, Literal

import msgspec
from msgspec import Meta
from msgspec.structs import replace

from tactiboard.model.notation import Seat

Language = Literal["en", "fr"]
LANGUAGES: tuple[Language, ...] = ("en", "fr")
LEVELS = (1, 2, 3)

Players = Annotated[int, Meta(ge=1, le=4)]
Level = Annotated[int, Meta(ge=1, le=3)]
SpeechRate = Annotated[int, Meta(ge=80, le=450)]
Volume = Annotated[int, Meta(ge=0, le=100)]
CueSpeed = Annotated[int, Meta(ge=50, le=150)]
ReadingTime = Annotated[int, Meta(ge=2, le=30)]
Talk = Literal["brief", "usual", "full"]
Vibration = Literal["plain", "quick"]

# The preferences that shape the next game. The level, like all the others, also holds at once.
OF_THE_GAME = ("game", "variants", "players", "computers", "level", "first")
_OF_THE_VOICE = ("language", "words_per_minute", "volume_percent")


class SeatPreferences(msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True):
    """What one player needs. None follows the table."""

    reading_s: ReadingTime = 2  # How long a played tile may be in a hand.
    cue_speed_percent: CueSpeed | None = None
    talk: Talk = "usual"
    vibration: Vibration = "plain"
    language: Language | None = None  # Of this seat's braille, earphones and page.
    braille: str = ""  # A BrlAPI host, or "auto". Empty is no display.
    contracted: bool = False  # Grade 2 braille.
    earphones: str = ""  # An ALSA device. Empty is none.
    words_per_minute: SpeechRate | None = None  # In the earphones.
    volume_percent: Volume | None = None  # In the earphones.
    signals: bool = False  # A DONE with nothing to play offers a signal to the others.


class Preferences(msgspec.Struct, frozen=True, kw_only=True):
    """The next game, and how the table talks to its players."""

    game: str = "quads"
    variants: tuple[str, ...] = ()
    players: Players = 2
    computers: tuple[Seat, ...] = ()
    level: Level = 2
    first: Players = 1  # The seat that starts, in a game that has it and lets it.

    hints: bool = True
    language: Language = "en"
    words_per_minute: SpeechRate = 170
    volume_percent: Volume = 80
    cue_speed_percent: CueSpeed = 100
    buzzer: bool = True
    coach: bool = False
    seats: Annotated[tuple[SeatPreferences, ...], Meta(min_length=4, max_length=4)] = (
        SeatPreferences(),
    ) * 4

    def at(self, seat: Seat) -> SeatPreferences:
        return self.seats[seat - 1]

    def in_earphones(self, seat: Seat) -> "Preferences":
        """With that seat's language, rate and volume in place of the table's."""
        own = {name: getattr(self.at(seat), name) for name in _OF_THE_VOICE}
        return replace(self, **{name: value for name, value in own.items() if value is not None})

    def with_seat(self, seat: Seat, **changes: object) -> "Preferences":
        seats = list(self.seats)
        seats[seat - 1] = replace(self.at(seat), **changes)
        return replace(self, seats=tuple(seats))
