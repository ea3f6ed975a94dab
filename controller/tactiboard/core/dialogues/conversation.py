"""Runs one dialogue at a time, and with that holds the table's mode."""

from collections.abc import Iterator
from math import inf

from tactiboard.core.dialogues.dialogue import Action, Bookmark, Dialogue, Keys, Request, WakeAt
from tactiboard.core.modes import Mode
from tactiboard.core.referee.guidance import Guidance
from tactiboard.model.effects import Effect
from tactiboard.model.events import Frame, Select
from tactiboard.model.messages import Kind, Message

_BOOKMARK_MS = 20_000


class Conversation:
    """The dialogue in progress, if there is one."""

    def __init__(self) -> None:
        self.mode = Mode.STARTING
        self.dialogue: Dialogue | None = None
        self.question: Message | None = None  # The last thing that the dialogue has said.
        self.guidance: Guidance | None = None  # What it shows on the board, if it is a lesson.
        self.wake_ms = inf
        self.search: int | None = None  # The number of its question to the solver.
        self.keys: Keys | None = None
        self.touched_ms = 0  # When it began, or anybody last pressed anything.
        self._last_choice: Select | None = None

    def touch(self, t_ms: int) -> Select | None:
        """Somebody has acted. Returns the menu's last choice, if that is all that came before."""
        is_fresh = t_ms - self.touched_ms <= _BOOKMARK_MS
        choice, self._last_choice, self.touched_ms = self._last_choice, None, t_ms
        return choice if is_fresh else None

    def forget_choice(self) -> None:
        self._last_choice = None

    @property
    def takes_digits(self) -> bool:
        """Any other dialogue gives way to a typed move, as it does to a tile that is laid."""
        asked = self.question
        # One Backspace too many asks about taking back, and the digits after it are a move.
        is_a_choice = asked and asked.kind is Kind.CHOICE and asked.facts["question"] != "undo"
        return bool(is_a_choice) or self.mode is Mode.ACTIVITY

    def begin(self, dialogue: Dialogue, mode: Mode) -> None:
        self.end()
        self.mode, self.dialogue = mode, dialogue

    def end(self) -> None:
        self.mode = Mode.PLAYING
        self.dialogue = None
        self.question = self.guidance = self.keys = None
        self.wake_ms, self.search = inf, None

    def steps(self, action: Action | Frame | None) -> Iterator[Effect | Request]:
        """Runs the dialogue until it listens again or is replaced. Play goes on once it ends."""
        dialogue, self.wake_ms = self.dialogue, inf
        while dialogue and dialogue is self.dialogue:
            try:
                step, action = dialogue.send(action), None
            except StopIteration:
                yield Mode.PLAYING
                return
            match step:
                case None:
                    return
                case WakeAt():
                    self.wake_ms = step.t_ms
                case Guidance():
                    self.guidance = step
                case Keys():
                    self.keys = step
                case Bookmark():
                    self._last_choice = step.choice
                case _:
                    if isinstance(step, Message) and step.kind not in (Kind.DECLINED, Kind.TYPED):
                        self.question = step
                    yield step
