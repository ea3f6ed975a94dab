"""What a key does, whichever device it is on."""

from tactiboard.model.events import Key, Press, Stroke, Typed
from tactiboard.model.notation import Seat

Action = Key | Stroke | int  # A number is a digit.


def event_of(action: Action, seat: Seat) -> Press | Typed:
    if isinstance(action, Key):
        return Press(action, None if action is Key.MENU else seat)
    return Typed(seat, action)
