"""The topics of answers, each with its number for the motor."""

from collections.abc import Iterable
from enum import IntEnum

from tactiboard.model.messages import Cue, Kind, Message, Phrase
from tactiboard.model.notation import Seat


class Answer(IntEnum):
    """The first number after the answer cue."""

    REFUSAL = 1
    LAST_MOVE = 2
    TURN = 3
    TILE = 4
    MOVES = 5
    HINT_CELL = 6
    HINT_TILE = 7
    BELONGS = 8
    RULES = 9
    TURNING_POINT = 10
    CELL = 11
    ROW = 12
    PIECES = 13
    ATTACKS = 14
    PLAYER = 18
    RECORD = 19

    def to(self, seat: Seat, numbers: Iterable[int], *said: Phrase) -> Message:
        facts = {"seat": seat, "topic": self.name.lower().replace("_", "-")}
        return Message(Kind.ANSWER, Cue.ANSWER, (seat,), said, facts, (self.value, *numbers))
