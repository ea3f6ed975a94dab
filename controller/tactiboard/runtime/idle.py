"""Switches off a table that nobody has used for a while, after saying so."""

from collections.abc import Callable

from tactiboard.model import events
from tactiboard.model.events import Event, Part
from tactiboard.model.messages import Cue, Kind, Message, Phrase
from tactiboard.runtime.table import Table

_NOTICE_MS = 60_000  # The words of the warning say "one minute".
# What a person does at the console or at a distant table. Hands on the board need no list.
_BY_A_PERSON = (
    events.ByAPlayer,
    events.NewGame,
    events.ContinueGame,
    events.TakeBack,
    events.ChooseCell,
    events.Prefer,
    events.Reply,
    events.SendSignal,
)


class IdleSwitch:
    """It stays on while `is_saved` says that a game would be lost."""

    def __init__(self, table: Table, minutes: int, is_saved: Callable[[], bool]) -> None:
        self._table, self._is_saved = table, is_saved
        self._quiet_ms = minutes * 60_000 - _NOTICE_MS
        self._used_ms = table.clock.now_ms()
        self._warned_ms: float | None = None

    def attach(self) -> None:
        self._table.recorders.append(self._note)
        self._table.pollers.append(self._poll)

    def _note(self, t_ms: int, event: Event | None) -> None:
        if isinstance(event, _BY_A_PERSON):
            self._used_ms = self._table.clock.now_ms()

    def _poll(self) -> None:
        table = self._table
        now_ms = table.clock.now_ms()
        is_idle = now_ms - max(self._used_ms, table.touched_ms) >= self._quiet_ms
        if not (is_idle and self._loses_nothing()):
            if self._warned_ms is not None:
                self._warned_ms = None
                self._tell(Kind.IDLE, Cue.RESTORED, Phrase("idle.stays-on"))
        elif self._warned_ms is None:
            self._warned_ms = now_ms
            self._tell(Kind.IDLE, Cue.WARNING, Phrase("warning.idle"), Part.IDLE.number)
        elif now_ms - self._warned_ms >= _NOTICE_MS and not table.shut_down:
            self._tell(Kind.SHUT_DOWN, Cue.TAKEN, Phrase("shut-down"))
            table.shut_down = True

    def _loses_nothing(self) -> bool:
        return not self._table.controller.match.moves or self._is_saved()

    def _tell(self, kind: Kind, cue: Cue, said: Phrase, *numbers: int) -> None:
        seats, waits = self._table.board.shape.seats, kind is Kind.IDLE
        message = Message(kind, cue, seats, (said,), numbers=numbers, waits=waits, subject="idle")
        self._table.interject(message)
