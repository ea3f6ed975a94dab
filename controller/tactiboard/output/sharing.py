"""A device at two seats would give away both their secrets, so it serves neither."""

from tactiboard.model.channels import Channel, seats_using
from tactiboard.model.preferences import Preferences
from tactiboard.output.speech.cards import card_names


def sharing_trouble(preferences: Preferences, channel: Channel, name: str) -> str | None:
    users = seats_using(preferences, channel, name, card_names() if channel == "earphones" else {})
    if len(users) < 2:
        return None
    both = f"seats {users[0]} and {users[1]} have the same {channel} setting, {name!r}"
    return f"{both}; give each seat a device of its own"
