"""The loudspeaker: it says what everybody at the table may know, and stands in for a buzzer."""

from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from typing import TYPE_CHECKING

from tactiboard.model.channels import earphones_of
from tactiboard.model.errors import Failure
from tactiboard.model.events import Part, Warn
from tactiboard.output.addressing import without_echoes
from tactiboard.output.names import readable
from tactiboard.output.router import TABLE, Delivery
from tactiboard.output.wording import wording
from tactiboard.runtime.table import Table

if TYPE_CHECKING:
    from tactiboard.output.speech.speaker import Speaker
    from tactiboard.output.speech.voice import Voice


@contextmanager
def speaking(table: Table, device: str | None = None) -> Iterator[None]:
    from tactiboard.output.speech.choice import choose_voice
    from tactiboard.output.speech.speaker import Speaker

    def lose_voice(cause: str) -> None:
        table.cues.has_voice = False
        table.submit(Warn(Part.SPEECH, cause))

    def speak(delivery: Delivery) -> None:
        table.cues.has_voice = not speaker.trouble
        say(speaker, delivery)

    table.cues.has_voice = True
    voice = choose_voice(device, lambda: earphones_of(table.controller.preferences))
    speaker = Speaker(lose_voice, voice)
    try:
        with table.outputs.connected(TABLE, speak), sounding_cues(table, device, voice):
            yield
    finally:
        speaker.close(finish=table.shut_down)


@contextmanager
def sounding_cues(table: Table, device: str | None, voice: "Voice | None" = None) -> Iterator[None]:
    """On a board with no buzzer. The `voice` mixes the tones in, if it has the sound card."""
    if table.board.has_buzzer:
        yield
        return
    from tactiboard.output.speech import dispatcher
    from tactiboard.output.speech.cards import choose_output
    from tactiboard.output.speech.tones import TonePlayer, Tones

    tones = Tones()

    def set_tone(hz: int | None) -> None:
        masks_nothing = hz == table.cues.rhythms.mask_hz and not table.board.motors
        tones.set(None if masks_nothing else hz, table.cues.preferences.volume_percent)

    def card() -> str:
        earphones = earphones_of(table.controller.preferences)
        output = choose_output(None if device == dispatcher.NAME else device, earphones)
        if output.doubtful and earphones:  # ALSA's default may be their card, which it would block.
            raise Failure(output.description)
        return output.device

    with ExitStack() as parts:
        if not (voice and voice.mix_in(tones.mix)):
            parts.enter_context(closing(TonePlayer(tones, card)))
        table.cues.further_buzzers.append(set_tone)
        parts.callback(table.cues.further_buzzers.remove, set_tone)
        parts.callback(set_tone, None)
        yield


def say(speaker: "Speaker", delivery: Delivery) -> None:
    """In the language, and at the rate and volume, of the delivery's preferences."""
    chosen = delivery.preferences
    words = wording(chosen.language, delivery.game)
    speaker.drop(delivery.messages)
    for message in without_echoes(delivery.messages):
        speaker.say(
            " ".join(words.sentence(readable(phrase)) for phrase in message.phrases),
            language=chosen.language,
            words_per_minute=chosen.words_per_minute,
            volume_percent=chosen.volume_percent,
            urgent=not message.waits,
            message=message,
        )
