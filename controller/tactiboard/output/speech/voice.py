"""What a speaker needs of a speech engine."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass

from tactiboard.model.errors import Failure
from tactiboard.model.messages import Message

# Engines take [[...]], and what follows some control characters, for phonemes or commands.
_NOT_TEXT = re.compile(r"[\x00-\x1f\[\]]")


class NoSound(Failure):
    """A sound card takes no sound. It may be one that has not appeared yet."""


# Compared by identity: a player who is dealt the same mission twice must hear it twice.
@dataclass(frozen=True, eq=False, slots=True)
class Utterance:
    """Words, and how to say them."""

    text: str
    language: str
    words_per_minute: int
    volume_percent: int
    message: Message | None = None  # What they tell, if a table says them.

    @property
    def plain_text(self) -> str:
        return _NOT_TEXT.sub(" ", self.text)


class Voice(ABC):
    """One way to be heard. All but `kill` run on one thread, may block, and raise Failure."""

    name: str

    @property
    def rest_s(self) -> float | None:
        """How often `rest` is to be called while there is nothing to say."""
        return None

    def has_moved(self) -> bool:
        """Whether it would now choose another output than the one that it has open."""
        return False

    def mix_in(self, mix: Callable[[bytes], bytes]) -> bool:
        """Has `mix` add to all that it plays, silence too. False if the sound is not its own."""
        return False

    @abstractmethod
    def open(self) -> None:
        """Gets ready for the first phrase. If it fails, `speak` tries again."""

    @abstractmethod
    def speak(self, phrase: Utterance, is_wanted: Callable[[], bool]) -> None:
        """Returns when the phrase has been said, or soon after it is no longer wanted."""

    def rest(self) -> None:  # noqa: B027
        """Keeps an output awake."""

    def kill(self) -> None:  # noqa: B027
        """Frees a `speak` that is stuck."""

    def close(self) -> None:  # noqa: B027
        """Lets go of the output."""
