"""What each page has been told lately, with left and right as that page draws the board."""

from collections import deque
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from itertools import count

from tactiboard.core.referee.announcer import Announcer
from tactiboard.model.messages import Cue, Kind, Message, Phrase
from tactiboard.model.notation import Seat
from tactiboard.model.signals import Sign
from tactiboard.output.viewpoint import seen_from

MOST_LINES = 60
_MOVING_ON = (Kind.PLAYED, Kind.NEW_GAME, Kind.RESUMED, Kind.UNDONE)
_ORDERS = (Kind.REMINDER, Kind.WELCOME)
OF_A_LESSON = (Kind.COURSE, Kind.PUZZLE, Kind.TRY_AGAIN)
_READING_TIME = timedelta(seconds=4)
_OF_THE_COACH = (*_ORDERS, *OF_A_LESSON, Kind.TIP)

Viewer = Seat | None  # Whose page it is. None is the facilitator.


@dataclass(frozen=True, eq=False)
class LogLine:
    """A message in a page's log. Each page words it in its own language."""

    serial: int
    batch: int  # The same for all that one event has caused.
    at: datetime
    game: str
    message: Message


class Logs:
    """A log for the facilitator and one for each seat. The router decides what each gets."""

    def __init__(self, seats: Iterable[Seat], *, has_hand: bool) -> None:
        self._has_hand = has_hand
        self._batch = 0
        self._serials = count(1)
        self._lines: dict[Viewer, deque[LogLine]] = {
            viewer: deque(maxlen=MOST_LINES) for viewer in (None, *seats)
        }

    def add(self, viewer: Viewer, messages: Iterable[Message], announcer: Announcer) -> None:
        self._batch += 1
        for message in messages:
            self._add(viewer, message, announcer)

    def _add(self, viewer: Viewer, message: Message, announcer: Announcer) -> None:
        match = announcer.match
        if message.private and viewer in match.absent:
            return  # Anybody may open the page of the computer's seat, or of a distant one.
        said = for_page(message.phrases, announcer, viewer)
        if self._has_hand and message.kind is Kind.TURN and message.facts["seat"] in match.absent:
            said += (Phrase("teach.computer" if match.computers else "teach.distant"),)
        self._append(viewer, replace(message, phrases=said), announcer)
        if viewer and message.private and message.kind is Kind.MISSIONS and match.people[1:]:
            # Without this note, the Table page would show no answer to that press of ASK.
            note = Phrase("log.in-private", who=announcer.who(viewer))
            self._append(None, Message(Kind.MISSIONS, message.cue, (), (note,)), announcer)

    def forget_secrets(self) -> None:
        for viewer, lines in self._lines.items():
            public = (line for line in lines if not line.message.private)
            self._lines[viewer] = deque(public, maxlen=MOST_LINES)

    def copy(self) -> Mapping[Viewer, tuple[LogLine, ...]]:
        return {viewer: tuple(lines) for viewer, lines in self._lines.items()}

    def _append(self, viewer: Viewer, message: Message, announcer: Announcer) -> None:
        game = announcer.match.setup.game.name
        self._lines[viewer].append(
            LogLine(next(self._serials), self._batch, datetime.now(), game, message)
        )


def standing(lines: Iterable[LogLine]) -> list[LogLine]:
    """The lines that still hold: an answer replaces all before it, and news is added.

    A move stays with what it has brought about, until there is something else to do.
    """
    shown: list[LogLine] = []
    for line in lines:
        message = line.message
        move = next((each.batch for each in shown if each.message.kind is Kind.PLAYED), None)
        if (not message.waits and line.batch != move) or message.kind is Kind.RESTORED:
            shown = []
        if message.kind in OF_A_LESSON:
            shown = [each for each in shown if each.message.kind in OF_A_LESSON]
        is_an_order = message.cue in (Cue.LAY, Cue.REPAIR) or message.kind in _ORDERS
        shown = [
            each
            for each in shown
            if each.batch == line.batch
            or (each.batch == move and not is_an_order)
            or not _is_outdated(each, line)
        ]
        shown.append(line)
    return shown


def _is_outdated(line: LogLine, by: LogLine) -> bool:
    subject = line.message.subject
    if line.message.kind is Kind.MENU:  # It may have closed. While it is open, the page draws it.
        return True
    return by.at - line.at > _READING_TIME or bool(subject and subject == by.message.subject)


def advice(log: Sequence[LogLine], viewer: Viewer, *, in_lesson: bool) -> tuple[Phrase, ...]:
    """What the coach or a lesson asks of this viewer, unless that has been overtaken."""
    orders: list[LogLine] = []
    for line in log:
        message = line.message
        is_advice = message.kind in _OF_THE_COACH and (not viewer or viewer in message.to)
        if is_advice and not (in_lesson and message.subject == "dialogue"):  # Not its verdicts.
            is_one_task = orders and orders[-1].message.subject == message.subject == "trial"
            orders = [*orders, line] if is_one_task and orders[-1].batch == line.batch else [line]
        elif message.kind in (*_MOVING_ON, Kind.BACK) or message.subject in ("trial", "repair"):
            orders = []
    return tuple(phrase for line in orders for phrase in line.message.phrases)


def call_for_help(log: Sequence[LogLine]) -> tuple[Phrase, ...]:
    """A player's call for the facilitator. It stands until the game moves on."""
    for message in (line.message for line in reversed(log)):
        if message.kind is Kind.SIGNAL and message.facts["sign"] == Sign.HELP:
            return message.phrases
        if message.kind in _MOVING_ON:
            break
    return ()


def viewpoint(announcer: Announcer, viewer: Viewer) -> Seat:
    """The seat from which that page draws the board. The facilitator is beside the first person."""
    return viewer or announcer.everybody[0]


def for_page(said: Iterable[Phrase], announcer: Announcer, viewer: Viewer) -> tuple[Phrase, ...]:
    seat = viewpoint(announcer, viewer)
    return tuple(seen_from(each, announcer.quarters(seat), announcer.who(seat)) for each in said)
