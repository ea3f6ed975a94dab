"""The part of the menu in which a player sets their own pace and channels."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, get_args

from tactiboard.core.dialogues.channel_choices import channel_choices
from tactiboard.core.dialogues.dialogue import (
    Dialogue,
    Option,
    Then,
    back_to_game,
    choose,
    tell,
)
from tactiboard.core.scene import Scene
from tactiboard.model.channels import Channel
from tactiboard.model.events import Prefer
from tactiboard.model.messages import Cue, Kind, Phrase
from tactiboard.model.notation import Seat
from tactiboard.model.preferences import LANGUAGES, Talk, Vibration

WORDS_PER_MINUTE = (110, 140, 170, 220, 280)
CUE_SPEEDS_PERCENT = (60, 80, 100, 125, 150)


class SeatSetting(NamedTuple):
    """A field of SeatPreferences, the values that the menu offers, and their words."""

    name: str
    values: Sequence[Any]
    say: Callable[[Any], Phrase]


_SETTINGS = (
    SeatSetting("reading_s", (2, 4, 8, 15, 30), lambda n: Phrase("value.seconds", n=n)),
    SeatSetting(
        "cue_speed_percent",
        (None, *CUE_SPEEDS_PERCENT),
        lambda n: Phrase("value.percent", n=n) if n else Phrase("value.as-table"),
    ),
    SeatSetting("talk", get_args(Talk), lambda talk: Phrase(f"value.talk.{talk}")),
)


def _channel_settings(scene: Scene, seat: Seat) -> list[SeatSetting]:
    def device(channel: Channel) -> SeatSetting:
        choices = channel_choices(scene, seat, channel)
        return SeatSetting(channel, list(choices), choices.__getitem__)

    def switch(name: str) -> SeatSetting:
        return SeatSetting(
            name, (False, True), lambda on: Phrase("value.on" if on else "value.off")
        )

    return [
        SeatSetting("vibration", get_args(Vibration), lambda v: Phrase(f"value.vibration.{v}")),
        switch("signals"),
        device("braille"),
        switch("contracted"),
        device("earphones"),
        SeatSetting(
            "words_per_minute",
            (None, *WORDS_PER_MINUTE),
            lambda n: Phrase("value.rate", n=n) if n else Phrase("value.as-table"),
        ),
        SeatSetting(
            "language",
            (None, *LANGUAGES),
            lambda code: Phrase(f"value.language.{code}" if code else "value.as-table"),
        ),
    ]


def seat_menu(scene: Scene, seat: Seat) -> Dialogue:
    settings = (*_SETTINGS, *_channel_settings(scene, seat))
    for number, (name, values, say) in enumerate(settings, 1):
        held = getattr(scene.preferences.at(seat), name)
        options = [Option(value, say(value), (place,)) for place, value in enumerate(values, 1)]
        first = values.index(held) if held in values else 0
        question = Phrase(f"seat.{name}")
        if chosen := (yield from choose(scene, question, options, number=number, first=first)):
            yield Then(_set, (seat, name, chosen))
    yield back_to_game(scene)


def _set(scene: Scene, seat: Seat, name: str, chosen: Option[Any]) -> Dialogue:
    yield Prefer(scene.preferences.with_seat(seat, **{name: chosen.value}))
    yield tell(scene, Kind.CHOSEN, Cue.TAKEN, chosen.said)
