"""What is plugged into the table, and how a phone reaches it."""

from dataclasses import dataclass

from tactiboard.model.events import ConsoleAddress, Gamepads, Motors, SoundCards
from tactiboard.model.notation import Seat

Change = Motors | Gamepads | SoundCards | ConsoleAddress


@dataclass
class Surroundings:
    """The runtime reports each change as a command."""

    motors: tuple[Seat, ...]  # The seats that can feel a cue.
    gamepads: tuple[Seat, ...] = ()
    sound_cards: tuple[str, ...] = ()
    console_address: ConsoleAddress | None = None  # None while there is no console.

    def note(self, change: Change) -> None:
        match change:
            case Motors(seats):
                self.motors = seats
            case Gamepads(seats):
                self.gamepads = seats
            case SoundCards(devices):
                self.sound_cards = devices
            case ConsoleAddress():
                self.console_address = change
