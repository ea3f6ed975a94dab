"""What dialogues are made of.

A dialogue is a generator that begins with a `Scene`. It yields effects and requests for the
controller to carry out, and `yield from listen()` waits for what a player does next.
"""

from collections.abc import Callable, Generator, Sequence
from typing import TYPE_CHECKING, Generic, NamedTuple, TypeVar

from tactiboard.core.modes import Mode
from tactiboard.core.referee.guidance import Guidance
from tactiboard.core.scene import Scene
from tactiboard.model.analysis import Search
from tactiboard.model.effects import Effect
from tactiboard.model.entries import Entry
from tactiboard.model.events import (
    Analysed,
    Browse,
    ChooseCell,
    ContinueGame,
    Courtesy,
    Frame,
    Key,
    NameSeats,
    NewGame,
    Prefer,
    Press,
    Reply,
    Select,
    TakeBack,
    Typed,
)
from tactiboard.model.messages import Cue, Kind, Message, Phrase
from tactiboard.model.notation import AnyMove, Seat
from tactiboard.model.preferences import Preferences
from tactiboard.model.progress import Step
from tactiboard.model.readings import Settled, Shown

if TYPE_CHECKING:
    from tactiboard.core.menu.place import Place

T = TypeVar("T")


class Then(NamedTuple):
    """Asks for another dialogue in this one's place. It begins with the table as it is by then."""

    dialogue: Callable[..., "Dialogue"]
    arguments: tuple[object, ...] = ()  # Those after the scene.


class InNewGame(NamedTuple):
    """Asks for a new game that waits, with nobody's turn announced, until a dialogue has ended."""

    game: NewGame
    then: Then


class Play(NamedTuple):
    """Asks the referee to play this one of the moves that the trial may be."""

    move: AnyMove


class ForThisVisit(NamedTuple):
    """Asks for preferences that are not stored."""

    preferences: Preferences


class Accompany(NamedTuple):
    """Asks the coach to see a beginner through the next game. None is no beginner."""

    seat: Seat | None
    ends_course: bool = False


class Learned(NamedTuple):
    """Tells the coach that a seat has finished a step of the course, or None to begin it anew."""

    seat: Seat
    step: Step | None


class Keys(NamedTuple):
    """Asks that presses and keys be turned into steps of the menu, until the dialogue ends."""

    lead: Callable[[Press | Typed], Browse | Select | None]
    place: "Place | None" = None  # For the console to draw.


class Bookmark(NamedTuple):
    """Asks that the menu go on after this choice, if MENU is the next thing that anybody does."""

    choice: Select


class WakeAt(NamedTuple):
    """Asks to be sent this very request at that time, if no player has acted before."""

    t_ms: float


Order = (
    Prefer | NewGame | ContinueGame | NameSeats | Reply | TakeBack | Courtesy | ChooseCell
)  # As a command.
# The solver answers a `Search` with `Analysed`.
Request = (
    Mode | Order | Entry | Then | InNewGame | Play | ForThisVisit | Accompany | Learned | Search
)
Action = Press | Typed | Entry | Settled | Shown | ChooseCell | Analysed | WakeAt
_Note = Keys | Bookmark | Guidance | WakeAt  # The conversation keeps these itself.
Asking = Generator[Effect | Request | _Note | None, Action | Frame | None, T]
Dialogue = Asking[None]
Act = Callable[[Scene], Dialogue]


class Option(NamedTuple, Generic[T]):
    """One answer to a question, in words and in numbers."""

    value: T
    said: Phrase
    numbers: tuple[int, ...]


def listen() -> Asking[Action]:
    action = yield None
    assert isinstance(action, Action)
    return action


def watch() -> Asking[Press | Frame]:
    """What `listen` is in the mode CALIBRATING."""
    action = yield None
    assert isinstance(action, Press | Frame)
    return action


def next_press() -> Asking[Press]:
    while not isinstance(action := (yield from listen()), Press):
        pass
    return action


def next_key() -> Asking[Key]:
    return (yield from next_press()).key


def finding_of(search: Search, meanwhile: Message) -> Asking[Analysed | None]:
    """Waits for the answer to a search. DONE and ASK get `meanwhile`, and MENU gives up."""
    yield search
    while not isinstance(action := (yield from listen()), Analysed):
        if action == Press(Key.MENU):
            return None
        yield from [meanwhile] if isinstance(action, Press) else ()
    return action


def tell(
    scene: Scene,
    kind: Kind,
    cue: Cue,
    *said: Phrase,
    numbers: tuple[int, ...] = (),
    **facts: object,
) -> Message:
    """For every seat, in the game or not, since MENU does not say who pressed it."""
    return Message(kind, cue, scene.shape.seats, said, facts, numbers, subject="dialogue")


def back_to_game(scene: Scene, *said: Phrase) -> Message:
    said = (*said, Phrase("back-to-game"), scene.announcer.what_follows())
    return tell(scene, Kind.BACK, Cue.RESTORED, *said, numbers=(scene.position.mover,))


def choose(
    scene: Scene,
    question: Phrase,
    options: Sequence[Option[T]],
    *tips: Phrase,
    lead: tuple[int, ...],
    first: int = 0,
) -> Asking[Option[T] | None]:
    """ASK steps through the options and DONE takes one. MENU takes none.

    `lead` tells a motor which question this is.
    """
    index = first
    option = options[first]
    item = question.key
    numbers = (*lead, *option.numbers)
    yield tell(scene, Kind.MENU, Cue.MENU, question, option.said, *tips, numbers=numbers, item=item)
    while (key := (yield from next_key())) is Key.ASK:
        index = (index + 1) % len(options)
        option = options[index]
        yield tell(scene, Kind.MENU, Cue.ANSWER, option.said, numbers=option.numbers, item=item)
    return option if key is Key.DONE else None
