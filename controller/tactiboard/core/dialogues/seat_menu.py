"""The part of the menu in which a player sets their own pace and channels."""

from collections.abc import Callable
from functools import partial
from typing import Any, get_args

from tactiboard.core.dialogues.channel_choices import channel_choices
from tactiboard.core.dialogues.dialogue import (
    Dialogue,
    back_to_game,
    tell,
)
from tactiboard.core.dialogues.items import on_or_off, setting_of
from tactiboard.core.scene import Scene
from tactiboard.model.events import Prefer
from tactiboard.model.messages import Cue, Kind, Phrase
from tactiboard.model.notation import Seat
from tactiboard.model.preferences import LANGUAGES, Talk, Vibration

WORDS_PER_MINUTE = (110, 140, 170, 220, 280)
CUE_SPEEDS_PERCENT = (60, 80, 100, 125, 150)


def seat_menu(scene: Scene, seat: Seat) -> Dialogue:
    setting = partial(setting_of, scene.preferences.at(seat), partial(_set, seat))
    displays = channel_choices(scene, seat, "braille")
    cards = channel_choices(scene, seat, "earphones")
    items = [
        setting("reading_s", (2, 4, 8, 15, 30), lambda n: Phrase("value.seconds", n=n)),
        setting("cue_speed_percent", (None, *CUE_SPEEDS_PERCENT), _or_as_table("value.percent")),
        setting("talk", get_args(Talk), lambda talk: Phrase(f"value.talk.{talk}")),
        setting("vibration", get_args(Vibration), lambda v: Phrase(f"value.vibration.{v}")),
        setting("signals", (False, True), on_or_off),
        setting("braille", displays, displays.__getitem__),
        setting("contracted", (False, True), on_or_off),
        setting("earphones", cards, cards.__getitem__),
        setting("words_per_minute", (None, *WORDS_PER_MINUTE), _or_as_table("value.rate")),
        setting("language", (None, *LANGUAGES), _or_as_table("value.language.{}")),
    ]
    for number, item in enumerate(items, 1):
        yield from item.offer(scene, Phrase(f"seat.{item.name}"), number)
    yield back_to_game(scene)


def _or_as_table(key: str) -> Callable[[Any], Phrase]:
    """Words for a setting in which None follows the table's."""
    return lambda value: Phrase(key.format(value), n=value) if value else Phrase("value.as-table")


def _set(seat: Seat, name: str, value: Any, said: Phrase, scene: Scene) -> Dialogue:
    yield Prefer(scene.preferences.with_seat(seat, **{name: value}))
    yield tell(scene, Kind.CHOSEN, Cue.TAKEN, said)
