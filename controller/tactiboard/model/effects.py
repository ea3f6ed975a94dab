"""Everything that can come out of the controller. The runtime carries it out."""

from typing import NamedTuple

from tactiboard.model.analysis import Search
from tactiboard.model.messages import Message
from tactiboard.model.notation import Face, Seat
from tactiboard.model.preferences import Preferences
from tactiboard.model.progress import Progress
from tactiboard.model.readings import Settled
from tactiboard.model.records import MatchRecord


class Save(NamedTuple):
    """The match must be on disk before the messages that follow this are given."""

    record: MatchRecord
    mover: Seat
    over: bool
    winner: Seat | None
    # With neither of these, it is the match that was saved last.
    is_new: bool = False
    continues: int | None = None  # The number of a stored game.


class SaveChoices(NamedTuple):
    """The preferences have changed, through the menu or the console."""

    before: Preferences
    after: Preferences


class SaveProgress(NamedTuple):
    """A learner has finished a step of the course."""

    progress: Progress


class Calibrated(NamedTuple):
    """The table has learned its sensors, and should remember them."""

    zero: tuple[int, ...] | None
    gain: tuple[float, ...] | None


class LearnWiring(NamedTuple):
    """A player wants the table to learn again which sensor lies under which cell."""


class Think(NamedTuple):
    """The computer must choose its move now. The answer comes back as the command `Decided`."""

    drawn: tuple[Face, ...]


class Analyse(NamedTuple):
    """The solver must look for something. The answer comes back as the command `Analysed`."""

    number: int
    search: Search


class ShutDown(NamedTuple):
    """A player has switched the table off."""


# Settled is an effect so that the console can draw a cell that changes without a word.
Effect = (
    Message
    | Save
    | SaveChoices
    | SaveProgress
    | Calibrated
    | LearnWiring
    | Think
    | Analyse
    | ShutDown
    | Settled
)
