"""Which of ALSA's sound cards the table speaks through."""

import os
import re
from collections.abc import Collection
from pathlib import Path
from typing import NamedTuple

from tactiboard.boards.gpio.backends import pi_model
from tactiboard.model.channels import device_of

CARDS = Path("/proc/asound")
ALSA_SETTINGS = ("/etc/asound.conf", "~/.asoundrc")

# Such as " 2 [Device         ]: USB-Audio - USB Audio Device".
_CARD_LINE = re.compile(r"^ *(\d+) \[(\S+) *\]: (.*?) - (.*)$", re.MULTILINE)
_SOUND_SERVERS = ("pipewire-0", "pulse/native")


class SoundOutput(NamedTuple):
    """A device as `aplay -D` takes it, and what to call it in a report."""

    device: str
    description: str
    doubtful: bool = False  # It takes sound, but probably nobody hears it.


class _Card(NamedTuple):
    name: str
    driver: str
    product: str
    number: str

    def as_output(self, description: str) -> SoundOutput:
        # By name, because the numbers change from one boot to the next.
        return SoundOutput(f"plughw:CARD={self.name}", description)


def choose_output(wanted: str | None = None, earphones: Collection[str] = ()) -> SoundOutput:
    """The device in the settings. Without one, on a Pi: a USB loudspeaker, then the jack.

    ALSA's own default is the first card, which on a Pi 5 or a Zero is HDMI. A card that is
    somebody's `earphones` is passed over.
    """
    if wanted:
        return SoundOutput(wanted, f"{wanted}, which the settings name")
    if not pi_model() or _default_was_chosen():
        return SoundOutput("default", "the system's default output")
    taken = set(map(card_of, earphones))
    cards = [card for card in _playing_cards() if card.name not in taken]
    for card in cards:
        if card.driver == "USB-Audio":
            return card.as_output(f"the USB sound card {card.product}")
    for card in cards:
        if card.name == "Headphones":
            return card.as_output("the headphone socket")
    for card in cards:
        if "hdmi" not in card.name.lower():
            return card.as_output(f"the sound card {card.product}")
    found = "HDMI, which needs a screen with loudspeakers" if cards else "no sound card"
    return SoundOutput("default", found, doubtful=True)


def card_of(device: str) -> str:
    """The name of a device's card, whether the device gives that or the card's number."""
    return device_of("earphones", device, card_names())


def card_names() -> dict[str, str]:
    """The name for each card's number."""
    return {card.number: card.name for card in _playing_cards()}


def usb_cards() -> tuple[str, ...]:
    """The devices of the USB sound cards, any of which could be a seat's earphones."""
    cards = sorted(card for card in _playing_cards() if card.driver == "USB-Audio")
    return tuple(card.as_output("").device for card in cards)


def in_session(*names: str) -> bool:
    """Whether the user's desktop session has any of these sockets."""
    session = os.environ.get("XDG_RUNTIME_DIR")
    return bool(session) and any(os.access(Path(str(session), name), os.F_OK) for name in names)


def has_sound_server() -> bool:
    return in_session(*_SOUND_SERVERS)


def _default_was_chosen() -> bool:
    """Whether ALSA's settings name a default card, or a desktop's sound server holds the cards."""
    if has_sound_server():
        return True
    settings = "\n".join(_text(Path(os.path.expanduser(name))) for name in ALSA_SETTINGS)  # noqa: PTH111
    return bool(re.search(r"^\s*(pcm\.!?default|defaults\.pcm\.!?card)\b", settings, re.MULTILINE))


def _playing_cards() -> list[_Card]:
    """A microphone or a webcam is a card too, but has no playback stream."""
    return [
        _Card(name, driver, product.strip(), number)
        for number, name, driver, product in _CARD_LINE.findall(_text(CARDS / "cards"))
        if any(CARDS.glob(f"card{number}/pcm*p"))
    ]


def _text(path: Path) -> str:
    try:
        return path.read_text("utf-8", "replace")
    except OSError:
        return ""
