"""A device at two seats would give away both their secrets, so it serves neither."""

from tactiboard.model.channels import Channel, seats_using
from tactiboard.model.preferences import Preferences
from tactiboard.model.texts import Text
from tactiboard.output.speech.cards import card_names


def sharing_trouble(preferences: Preferences, channel: Channel, name: str) -> str | None:
    users = seats_using(preferences, channel, name, card_names() if channel == "earphones" else {})
    if len(users) < 2:
        return None
    return Text(
        "seats {first} and {second} have the same {channel} setting, {name!r}; give each seat a "
        "device of its own",
        first=users[0],
        second=users[1],
        channel=channel,
        name=name,
    )
