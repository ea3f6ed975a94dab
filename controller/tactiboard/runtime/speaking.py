"""Says aloud what everybody at the table may know."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from tactiboard.model.channels import earphones_of
from tactiboard.model.events import Part, Warn
from tactiboard.model.messages import Kind
from tactiboard.output.addressing import without_echoes
from tactiboard.output.router import TABLE, Delivery
from tactiboard.runtime.table import Table

if TYPE_CHECKING:
    from tactiboard.output.speech.speaker import Speaker

_NEVER_LOST = (Kind.DEALT, Kind.MISSION, Kind.OVER, Kind.FAULT, Kind.SIGNAL)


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
        with table.outputs.connected(TABLE, speak):
            yield
    finally:
        speaker.close(finish=table.shut_down)


def say(speaker: "Speaker", delivery: Delivery) -> None:
    """In the language, and at the rate and volume, of the delivery's preferences."""
    chosen = delivery.preferences
    delivery = delivery._replace(messages=without_echoes(delivery.messages))
    speaker.drop(delivery.subjects)
    for message, notice in zip(delivery.messages, delivery.notices(), strict=True):
        speaker.say(
            notice.text,
            language=chosen.language,
            words_per_minute=chosen.words_per_minute,
            volume_percent=chosen.volume_percent,
            urgent=not message.waits,
            subject=message.subject,
            must_be_heard=message.kind in _NEVER_LOST,
        )
