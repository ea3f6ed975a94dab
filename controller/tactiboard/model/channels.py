"""A seat's braille display and earphones, and when two names mean the same device."""

import re
from collections.abc import Mapping
from typing import Literal

from tactiboard.model.notation import Seat, seats
from tactiboard.model.preferences import Preferences

Channel = Literal["braille", "earphones"]  # Each is a field of SeatPreferences.
CHANNELS: tuple[Channel, ...] = ("braille", "earphones")

_THIS_COMPUTER = ("", "auto", "localhost", "127.0.0.1", "::1")
_CARD = re.compile(r"[^:]+:(?:.*CARD=)?\"?([^,\"]+).*")


def device_of(channel: Channel, name: str, card_names: Mapping[str, str] = {}) -> str:
    """The same for every way to write one display or sound card.

    With `card_names`, the name for each card's number and socket, a card may be given by those too.
    """
    name = name.strip()
    if channel == "earphones":
        given = card[1] if (card := _CARD.fullmatch(name)) else name
        return card_names.get(given, given)
    host, _, number = name.rpartition(":") if ":" in name else (name, "", "")
    return f"{'' if host.lower() in _THIS_COMPUTER else host.lower()}:{number.lstrip('0') or 0}"


def earphones_of(preferences: Preferences) -> list[str]:
    """The sound cards that the loudspeaker must keep off."""
    return [seat.earphones for seat in preferences.seats if seat.earphones]


def seats_using(
    preferences: Preferences, channel: Channel, name: str, card_names: Mapping[str, str] = {}
) -> list[Seat]:
    named = {seat: getattr(preferences.at(seat), channel) for seat in seats(4)}
    wanted = device_of(channel, name, card_names)
    return [
        seat for seat, own in named.items() if own and device_of(channel, own, card_names) == wanted
    ]
