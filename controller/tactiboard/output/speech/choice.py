"""Which voice the loudspeaker and each pair of earphones get."""

import os
import platform
import re
import shutil
from collections.abc import Callable, Collection

from tactiboard.model.errors import Failure
from tactiboard.model.texts import Text
from tactiboard.output.speech import dispatcher, mixer
from tactiboard.output.speech.alsa import AlsaVoice
from tactiboard.output.speech.cards import (
    card_of,
    choose_output,
    for_alsa,
    has_sound_server,
    in_session,
)
from tactiboard.output.speech.macos import MacVoice
from tactiboard.output.speech.voice import Voice
from tactiboard.output.speech.windows import WindowsVoice
from tactiboard.output.system_modules import system_module

# These pick a card by themselves, and move to the loudspeaker when the earphones are pulled out.
_ANY_CARD = re.compile(
    r"(plug:)?((pulse|pipewire|jack)(:.*)?|(sys)?default|dmix|(plug)?hw|speech-dispatcher)"
)
_EARPHONES_REMEDY = Text("plug the earphones' sound card into its own socket, or choose it again")
_EARPHONES_RETRY_S = 1.0


def choose_voice(device: str | None, earphones: Callable[[], Collection[str]] = tuple) -> Voice:
    """For the loudspeaker. `device` is that of the settings."""
    if platform.system() == "Darwin":
        return MacVoice()
    if platform.system() == "Windows":
        return WindowsVoice()
    if device == dispatcher.NAME or (not device and _desktop_has_dispatcher()):
        return dispatcher.DispatcherVoice()
    return AlsaVoice(lambda: choose_output(device, earphones()).device)


def earphones_voice(
    device: str, loudspeaker: str | None, sharing: Callable[[], str | None] = lambda: None
) -> Voice:
    """Raises Failure for a device that could let a secret out of the loudspeaker.

    `sharing` gives the trouble if another seat has the same card.
    """
    if platform.system() != "Linux":
        raise Failure("earphones need Linux; use the seat's page on a phone instead")
    if _ANY_CARD.fullmatch(device.strip()):
        advice = Text("name their own card, as in plughw:CARD=Device, from `aplay -L`")
        raise Failure("{device!r} may be the loudspeaker; {advice}", device=device, advice=advice)

    def own_card() -> str:
        """Asked before each phrase, since a card that is plugged in changes what names mean."""
        if loudspeaker and card_of(loudspeaker) == card_of(device):
            raise Failure(
                "{device!r} is the loudspeaker; give the earphones a card of their own",
                device=device,
            )
        if trouble := sharing():
            raise Failure(trouble)
        return for_alsa(device)

    own_card()
    return AlsaVoice(own_card, _EARPHONES_REMEDY, _EARPHONES_RETRY_S, mixer.EARPHONES_DB)


def _desktop_has_dispatcher() -> bool:
    """A table that runs as a service has no session, and keeps to espeak-ng."""
    is_running = "SPEECHD_ADDRESS" in os.environ or in_session("speech-dispatcher/speechd.sock")
    if not (is_running or (has_sound_server() and shutil.which(dispatcher.NAME))):
        return False
    try:
        system_module("speechd")
    except Failure:
        return False
    return True
