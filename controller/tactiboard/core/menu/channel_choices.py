"""The braille displays and earphones that a seat can choose in the menu."""

from tactiboard.core.scene import Scene
from tactiboard.model.channels import Channel, device_of, seats_using
from tactiboard.model.messages import Phrase
from tactiboard.model.notation import Seat

# Each further display has a BRLTTY of its own, which listens on the next number.
_DISPLAYS = ("auto", ":1", ":2", ":3")


def channel_choices(scene: Scene, seat: Seat, channel: Channel) -> dict[str, Phrase]:
    """Each value with its words. Another seat's device is left out, so that none is taken away."""
    held = getattr(scene.preferences.at(seat), channel)
    known = (
        _DISPLAYS[: len(scene.shape.seats)] if channel == "braille" else scene.around.sound_cards
    )
    choices = {"": Phrase("value.off")}
    for number, name in enumerate(known, 1):
        is_held = held and device_of(channel, held) == device_of(channel, name)
        if is_held or not seats_using(scene.preferences, channel, name):
            choices[held if is_held else name] = Phrase(f"value.{channel}", n=number)
    choices.setdefault(held, Phrase("value.list", items=held))
    return choices
