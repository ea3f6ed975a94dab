"""What is plugged into the table, and how a phone reaches it."""

from dataclasses import dataclass

from tactiboard.model.events import ConsoleAddress, Motors, SoundCards
from tactiboard.model.notation import Seat


@dataclass
class Surroundings:
    """The runtime reports each change as a command."""

    motors: tuple[Seat, ...]  # The seats that can feel a cue.
    sound_cards: tuple[str, ...] = ()
    console_address: ConsoleAddress | None = None  # None while there is no console.

    def note(self, change: Motors | SoundCards | ConsoleAddress) -> None:
        match change:
            case Motors(seats):
                self.motors = seats
            case SoundCards(devices):
                self.sound_cards = devices
            case ConsoleAddress():
                self.console_address = change
