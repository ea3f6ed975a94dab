"""Everything that can reach the controller: frames, presses and commands."""

from array import array
from enum import StrEnum
from typing import Annotated, Literal, NamedTuple, TypeAlias

import msgspec

from tactiboard.model.analysis import Finding
from tactiboard.model.channels import Channel
from tactiboard.model.distant import Name, Sharing
from tactiboard.model.notation import CELL_PATTERN, Seat, seats
from tactiboard.model.preferences import Level, Preferences
from tactiboard.model.records import MatchRecord
from tactiboard.model.signals import Sign

MAX_COUNTS = 4095  # The converters have 12 bits.
NOT_HEARD = -1  # In place of `reeds`, from a board that speaks only when something changes.
Counts: TypeAlias = "array[int]"  # Of the type code "H".
Count = Annotated[int, msgspec.Meta(ge=0, le=MAX_COUNTS)]  # One of them, as a file must give it.

# The same in English and French, since a page and the table may differ in language.
PAIRING_WORDS = (
    *("piano", "taxi", "judo", "koala", "cactus", "domino"),
    *("safari", "pizza", "robot", "kiwi", "tango", "puzzle"),
)


class Part(StrEnum):
    """What a warning is about. A new one goes at the end, since players know them by number."""

    STORAGE = "storage"
    SPEECH = "speech"
    COMPUTER = "computer"
    RECORDING = "recording"
    CONSOLE = "console"
    SAVED_GAME = "saved-game"
    SEAT_PAGE = "seat-page"
    CALIBRATION = "calibration"
    SETTINGS = "settings"
    CHOICES = "choices"
    ROOM = "room"
    BRAILLE = "braille"
    EARPHONES = "earphones"
    IDLE = "idle"
    DRIVER = "driver"
    KEYPAD = "keypad"

    @property
    def number(self) -> int:
        """It follows the warning cue."""
        return list(Part).index(self) + 1


class Frame(NamedTuple):
    """One reading of every sensor.

    `hall` has four counts for each cell in the order of `notation.cells`, or those of a pad, or
    none on a board without one. `reeds` has a bit for each cell, lowest first, which is set while
    its switch is closed, and `dark` has one for each of those whose magnet is the other way up.
    `dead` has one for each cell that has no working sensor. Nobody changes `hall` once the frame
    is made.
    """

    t_ms: int
    hall: Counts
    reeds: int = 0
    dark: int = 0
    dead: int = 0


class Key(StrEnum):
    """What a button is for."""

    DONE = "done"
    ASK = "ask"
    MENU = "menu"


class Button(NamedTuple):
    """One button of the table. MENU belongs to no seat."""

    key: Key
    seat: Seat | None = None

    @property
    def bit(self) -> int:
        return 1 << BUTTONS.index(self)


BUTTONS = (
    *(Button(Key.DONE, seat) for seat in seats(4)),
    *(Button(Key.ASK, seat) for seat in seats(4)),
    Button(Key.MENU),
)


ANYBODY = Seat(0)  # The seat of a keyboard that all share. The table gives it to whoever is to act.


class Press(NamedTuple):
    """A button has been pressed and released."""

    key: Key
    seat: Seat | None = None


class Stuck(NamedTuple):
    """A button has been held for too long to be a press."""

    button: Button
    stuck: bool  # False once it is free again.


class _Command(msgspec.Struct, frozen=True, tag_field="do"):
    pass


class Decided(_Command, frozen=True, tag="computer"):
    """The computer has chosen its move."""

    move: str


class Analysed(_Command, frozen=True, tag="analysed"):
    """The solver's answer to the question of that number. None if it has found nothing."""

    number: int
    finding: Finding | None


class NewGame(_Command, frozen=True, tag="new-game"):
    """Begins a game as the preferences describe it."""

    names: tuple[str, ...] = ()
    # The seat of the distant table, or 0 for none. None is as in the game before.
    distant_seat: Annotated[int, msgspec.Meta(ge=0, le=2)] | None = None
    first: Annotated[int, msgspec.Meta(ge=1, le=4)] | None = None  # None is the preferred seat.
    is_answer: bool = False  # To the distant table's invitation.
    fen: str = ""  # The first position, unless it is the usual one.


class ContinueGame(_Command, frozen=True, tag="continue"):
    """Goes on with a stored game. It carries the whole match, so that a recording can replay it."""

    number: int | None  # None has it stored as a new game.
    record: MatchRecord


class PartnerNews(_Command, frozen=True, tag="partner"):
    """The latest that is known of the distant table. The first one also says that there is one."""

    table: Name
    seed: int  # For the tokens of new games. It differs from run to run.
    present: bool | None = None
    sharing: Sharing = Sharing()


class Reply(_Command, frozen=True, tag="reply"):
    """A player answers the distant table's invitation or wish to take back."""

    word: Literal["decline", "agree", "refuse"]


class TakeBack(_Command, frozen=True, tag="take-back"):
    """A facilitator takes the last move back. The board then asks for the tiles to follow."""


class ClaimDraw(_Command, frozen=True, tag="claim-draw"):
    """The mover claims the draw that the rules allow."""


class Resign(_Command, frozen=True, tag="resign"):
    """That seat gives the game up."""

    seat: Seat


class WantDraw(_Command, frozen=True, tag="draw"):
    """That seat offers a draw or agrees to one, or else declines it."""

    seat: Seat
    is_wanted: bool = True


class ChangeSides(_Command, frozen=True, tag="change-sides"):
    """The player and the computer each take over the other's side."""


Courtesy = ClaimDraw | Resign | WantDraw | ChangeSides


class ChooseCell(_Command, frozen=True, tag="choose", omit_defaults=True):
    """On a board with no sensors, gives the cell of the pad's tile or of its bonus.

    With no cell, it plays the move as it stands.
    """

    cell: Annotated[str, msgspec.Meta(pattern=rf"^{CELL_PATTERN}\Z")] | None
    quarters: Annotated[int, msgspec.Meta(ge=1, le=3)] = 1  # How far a bonus turns that tile.


class Stroke(StrEnum):
    """The keys of a keypad or a gamepad, other than digits, DONE, ASK and MENU."""

    BACK = "back"
    LAST_MOVE = "last-move"
    WHAT_IS_LEFT = "what-is-left"
    UP = "up"
    RIGHT = "right"
    DOWN = "down"
    LEFT = "left"
    CHOOSE = "choose"  # The cell under the cursor.


class Digits(msgspec.Struct, frozen=True):
    """A whole entry at once, as a page sends it. It replaces any digits before it."""

    text: Annotated[str, msgspec.Meta(pattern=r"^[0-9]{1,12}\Z")]


class Typed(_Command, frozen=True, tag="typed"):
    """A key of that seat's keypad or gamepad."""

    seat: Annotated[Seat, msgspec.Meta(ge=1, le=4)]
    key: Annotated[int, msgspec.Meta(ge=0, le=9)] | Stroke | Digits


class _MenuStep(_Command, frozen=True, omit_defaults=True):
    seat: Annotated[Seat, msgspec.Meta(ge=1, le=4)]
    item: str
    value: str = ""
    key: Key | None = None  # The button that stands for it. None is from a program.


class Browse(_MenuStep, frozen=True, tag="browse"):
    """Has the menu offer that item, or with a value that one of its values. No item closes it."""


class Select(_MenuStep, frozen=True, tag="select"):
    """That seat takes a value of an item of the menu, wherever it stands."""


class Motors(_Command, frozen=True, tag="motors"):
    """The seats that can feel a cue have changed, as when a gamepad is plugged in."""

    seats: tuple[Seat, ...]


class Gamepads(_Command, frozen=True, tag="gamepads"):
    """These seats now have a gamepad and no keypad, so they can type nothing."""

    seats: tuple[Seat, ...]


class Prefer(_Command, frozen=True, tag="prefer"):
    """Replaces the preferences."""

    preferences: Preferences


class Recall(_Command, frozen=True, tag="recall"):
    """Gives the coach the stored progress of every learner."""

    progress: dict[str, tuple[str, ...]]


class Streak(_Command, frozen=True, tag="streak"):
    """After a game: the level that this player now keeps beating, if there is one."""

    game: str
    name: str
    beaten: Level | None


class NameSeats(_Command, frozen=True, tag="names"):
    """Gives the players of this game other names."""

    names: tuple[str, ...]


class Warn(_Command, frozen=True, tag="warn", omit_defaults=True):
    """Something around the game has failed, and the game goes on without it."""

    part: Part
    detail: str = ""  # For the facilitator, and not spoken.
    cause: str = ""  # Picks the words, where a part can fail in several ways.


class PairDevice(_Command, frozen=True, tag="pair", omit_defaults=True):
    """A device asks the console for a seat's page, or with no seat for the facilitator's."""

    seat: Seat | None
    word: Annotated[int, msgspec.Meta(ge=1, le=len(PAIRING_WORDS))]  # Its place in that list.
    cancels: bool = False  # The device no longer wants an answer.


class OwnNetwork(msgspec.Struct, frozen=True):
    """The Wi-Fi network that a table offers. It is all digits, since a motor can play those."""

    number: Annotated[str, msgspec.Meta(pattern=r"^[0-9]{4}\Z")]
    password: Annotated[str, msgspec.Meta(pattern=r"^[0-9]{12}\Z")]

    @property
    def name(self) -> str:
        return f"tactiboard-{self.number}"


class ConsoleAddress(_Command, frozen=True, tag="console-address"):
    """Where a phone finds the console. With no `numbers`, it cannot."""

    name: str = ""
    numbers: Annotated[str, msgspec.Meta(pattern=r"^([0-9]{1,3}(\.[0-9]{1,3}){3})?\Z")] = ""
    port: Annotated[int, msgspec.Meta(ge=0, le=65535)] = 0
    is_local: bool = False
    own_network: OwnNetwork | None = None  # Which the phone must join first.

    def without_password(self) -> "ConsoleAddress":
        own = self.own_network and OwnNetwork(self.own_network.number, "0" * 12)
        return msgspec.structs.replace(self, own_network=own)


class SendSignal(_Command, frozen=True, tag="signal"):
    """A player signals to the others, from a page or a distant table."""

    seat: Annotated[Seat, msgspec.Meta(ge=1, le=4)]
    sign: Sign


class ChannelState(_Command, frozen=True, tag="channel", omit_defaults=True):
    """A seat's braille display or earphones have failed, are back, or are no longer wanted."""

    channel: Channel
    seat: Seat
    trouble: str = ""  # For the facilitator, and not spoken.
    is_back: bool = False


class SoundCards(_Command, frozen=True, tag="sound-cards"):
    """The USB sound cards that the menu can offer as earphones."""

    devices: tuple[str, ...]


Command = (
    Decided
    | Analysed
    | NewGame
    | ContinueGame
    | PartnerNews
    | Reply
    | TakeBack
    | Courtesy
    | ChooseCell
    | Typed
    | Browse
    | Select
    | Motors
    | Gamepads
    | Prefer
    | Recall
    | Streak
    | NameSeats
    | Warn
    | PairDevice
    | ConsoleAddress
    | SendSignal
    | ChannelState
    | SoundCards
)
Event = Frame | Press | Stuck | Command
ByAPlayer = Press | Typed | Browse | Select
