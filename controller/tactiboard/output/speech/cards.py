"""Which of ALSA's sound cards the table speaks through.

ALSA numbers cards as they appear, and so too the names of two that are alike: Device, Device_1.
So a device may give a USB card by its make and socket: `plughw:CARD=0d8c:0014@xhci-hcd.0-1.2`.
"""

import os
import re
from collections.abc import Collection, Sequence
from pathlib import Path
from typing import NamedTuple

from tactiboard.boards.gpio.backends import pi_model
from tactiboard.model.channels import device_of
from tactiboard.model.texts import Text

CARDS = Path("/proc/asound")
SYSFS = Path("/sys/class/sound")
ALSA_SETTINGS = ("/etc/asound.conf", "~/.asoundrc")

# Such as " 2 [Device         ]: USB-Audio - USB Audio Device".
_CARD_LINE = re.compile(r"^ *(\d+) \[(\S+) *\]: (.*?) - (.*)$", re.MULTILINE)
_SOUND_SERVERS = ("pipewire-0", "pulse/native")


class SoundOutput(NamedTuple):
    """A device as `aplay -D` takes it, and what to call it in a report."""

    device: str
    description: str
    doubtful: bool = False  # It takes sound, but probably nobody hears it.


class Card(NamedTuple):
    """One sound card that can play."""

    name: str
    driver: str
    product: str
    number: str
    socket: str  # With the card's make, so that no other kind of card passes for it. Or empty.

    @property
    def is_usb(self) -> bool:
        return self.driver == "USB-Audio"

    def is_meant_by(self, device: str) -> bool:
        return bool(device) and _given(device) in (self.name, self.number, self.socket)

    def as_output(self, description: str) -> SoundOutput:
        # By name, because the numbers change from one boot to the next.
        return SoundOutput(f"plughw:CARD={self.name}", description)


def choose_output(wanted: str | None = None, earphones: Collection[str] = ()) -> SoundOutput:
    """The device in the settings. Without one, on a Pi: a USB loudspeaker, then the jack.

    ALSA's own default is the first card, which on a Pi 5 or a Zero is HDMI. A card that is
    somebody's `earphones` is passed over. Another computer keeps a built-in first card.
    """
    if wanted:
        return SoundOutput(
            for_alsa(wanted), Text("{device}, which the settings name", device=wanted)
        )
    present = playing_cards()
    cards = [card for card in present if not any(map(card.is_meant_by, earphones))]
    has_own_sound = not present or (present[0] in cards and not present[0].is_usb)
    if _default_was_chosen() or (has_own_sound and not pi_model()):
        return SoundOutput("default", Text("the system's default output"))
    for card in sorted(cards, key=lambda card: card.socket):
        if card.is_usb:
            return card.as_output(Text("the USB sound card {product}", product=card.product))
    for card in cards:
        if card.name == "Headphones":
            return card.as_output(Text("the headphone socket"))
    for card in cards:
        if "hdmi" not in card.name.lower():
            return card.as_output(Text("the sound card {product}", product=card.product))
    found = Text("HDMI, which needs a screen with loudspeakers") if cards else Text("no sound card")
    return SoundOutput("default", found, doubtful=True)


def card_of(device: str) -> str:
    """The name of a device's card, whether the device gives that, its number or its socket."""
    return device_of("earphones", device, card_names())


def card_names() -> dict[str, str]:
    """The name for each card's number and socket."""
    cards = playing_cards()
    return {key: card.name for card in cards for key in (card.number, card.socket) if key}


def for_alsa(device: str) -> str:
    """With the name that the card in its socket has now. ALSA refuses an empty socket's device."""
    return _with_card(device, card_of(device)) if "@" in _given(device) else device


def lasting_name(device: str, cards: Sequence[Card]) -> str:
    """The device by its card's socket, if it could mean another card after a restart."""
    card = next((card for card in cards if card.socket and card.is_meant_by(device)), None)
    if not card:
        return device
    has_twin = [_stem(each.name) for each in cards].count(_stem(card.name)) > 1
    return _with_card(device, card.socket) if has_twin or _given(device) == card.number else device


def usb_cards(in_use: Collection[str] = (), cards: Sequence[Card] | None = None) -> tuple[str, ...]:
    """A device for each USB sound card: the one of `in_use` that means it, or else its socket."""
    usb = [card for card in (playing_cards() if cards is None else cards) if card.is_usb]
    return tuple(
        next(filter(card.is_meant_by, in_use), f"plughw:CARD={card.socket or card.name}")
        for card in sorted(usb, key=lambda card: (card.socket, card.name))
    )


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


def playing_cards() -> list[Card]:
    """A microphone or a webcam is a card too, but has no playback stream."""
    return [
        Card(name, driver, product.strip(), number, _socket(number))
        for number, name, driver, product in _CARD_LINE.findall(_text(CARDS / "cards"))
        if any(CARDS.glob(f"card{number}/pcm*p"))
    ]


def _socket(number: str) -> str:
    """By the USB controller's name, since the numbers of the buses can change too."""
    device = Path(os.path.realpath(SYSFS / f"card{number}/device")).parent
    make_and_ports = [_text(device / name).strip() for name in ("idVendor", "idProduct", "devpath")]
    bus = next((path for path in device.parents if re.fullmatch(r"usb\d+", path.name)), None)
    vendor, product, ports = make_and_ports
    return f"{vendor}:{product}@{bus.parent.name}-{ports}" if bus and all(make_and_ports) else ""


def _given(device: str) -> str:
    return device_of("earphones", device)


def _with_card(device: str, card: str) -> str:
    plugin, colon, arguments = device.partition(":")
    given = re.escape(_given(device))
    return plugin + colon + re.sub(rf'(^|CARD=)"?{given}"?', rf"\g<1>{card}", arguments, count=1)


def _stem(name: str) -> str:
    """What twins have in common. ALSA cuts a long name short to make room for the count."""
    return re.sub(r"_[0-9A-F]+$", "", name)[:13]


def _text(path: Path) -> str:
    try:
        return path.read_text("utf-8", "replace")
    except OSError:
        return ""
