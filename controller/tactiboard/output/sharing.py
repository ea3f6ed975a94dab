"""A device at two seats would give away both their secrets, so it serves neither."""

from tactiboard.model.channels import Channel, device_of
from tactiboard.model.notation import seats
from tactiboard.model.preferences import Preferences
from tactiboard.output.speech.cards import card_of


def sharing_trouble(preferences: Preferences, channel: Channel, name: str) -> str | None:
    def device(name: str) -> str:
        # Only the system knows which card's name goes with which number.
        return card_of(name) if channel == "earphones" else device_of(channel, name)

    named = {seat: getattr(preferences.at(seat), channel) for seat in seats(4)}
    users = [seat for seat, own in named.items() if own and device(own) == device(name)]
    if len(users) < 2:
        return None
    both = f"seats {users[0]} and {users[1]} have the same {channel} setting, {name!r}"
    return f"{both}; give each seat a device of its own"
