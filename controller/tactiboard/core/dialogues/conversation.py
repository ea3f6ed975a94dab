"""Runs one dialogue at a time, and with that holds the table's mode."""

from collections.abc import Iterator
from math import inf

from tactiboard.core.dialogues.dialogue import Action, Dialogue, Request, WakeAt
from tactiboard.core.modes import Mode
from tactiboard.core.referee.guidance import Guidance
from tactiboard.model.effects import Effect
from tactiboard.model.events import Frame
from tactiboard.model.messages import Kind, Message


class Conversation:
    """The dialogue in progress, if there is one."""

    def __init__(self) -> None:
        self.mode = Mode.STARTING
        self.dialogue: Dialogue | None = None
        self.question: Message | None = None  # The last thing that the dialogue has said.
        self.guidance: Guidance | None = None  # What it shows on the board, if it is a lesson.
        self.wake_ms = inf
        self.search: int | None = None  # The number of its question to the solver.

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
        self.question = self.guidance = None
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
            if step is None:
                return
            if isinstance(step, WakeAt):
                self.wake_ms = step.t_ms
                continue
            if isinstance(step, Guidance):
                self.guidance = step
                continue
            if isinstance(step, Message) and step.kind not in (Kind.DECLINED, Kind.TYPED):
                self.question = step
            yield step
