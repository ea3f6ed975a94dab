"""The lists in which a player sets their own pace and channels."""

from collections.abc import Callable
from functools import partial
from typing import Any, get_args

from tactiboard.core.menu.channel_choices import channel_choices
from tactiboard.core.menu.items import Item, in_steps, listing, on_or_off, setting
from tactiboard.core.scene import Scene
from tactiboard.model.messages import Phrase
from tactiboard.model.notation import Seat
from tactiboard.model.preferences import LANGUAGES, Talk, Vibration

VOLUMES_PERCENT = (20, 40, 60, 80, 100)
WORDS_PER_MINUTE = (110, 140, 170, 220, 280)
CUE_SPEEDS_PERCENT = (60, 80, 100, 125, 150)


def own_seat(scene: Scene, seat: Seat, number: int) -> Item:
    own = partial(setting, scene, seat=seat)
    speed = own("cue_speed_percent", 3, (None, *CUE_SPEEDS_PERCENT), _or_as_table("value.percent"))
    items = [
        own("reading_s", 1, (2, 4, 8, 15, 30), lambda n: Phrase("value.seconds", n=n)).only_if(
            scene.shape.senses_cells
        ),
        own("vibration", 2, get_args(Vibration), lambda v: Phrase(f"value.vibration.{v}")),
        in_steps(speed, _held(scene, seat, "cue_speed_percent"), "slower", "faster"),
        own("talk", 4, get_args(Talk), lambda talk: Phrase(f"value.talk.{talk}")),
        own("signals", 5, (False, True), on_or_off),
        _devices(scene, seat, 6),
    ]
    return listing("seat", number, items, list_number=7)


def _devices(scene: Scene, seat: Seat, number: int) -> Item:
    own, now = partial(setting, scene, seat=seat), scene.preferences.at(seat)
    displays = channel_choices(scene, seat, "braille")
    cards = channel_choices(scene, seat, "earphones")
    volume = own("volume_percent", 4, (None, *VOLUMES_PERCENT), _or_as_table("value.percent"))
    volume = in_steps(volume, _held(scene, seat, "volume_percent"), "softer", "louder")
    rate = own("words_per_minute", 5, (None, *WORDS_PER_MINUTE), _or_as_table("value.rate"))
    rate = in_steps(rate, _held(scene, seat, "words_per_minute"), "slower", "faster")
    language = own("language", 6, (None, *LANGUAGES), _or_as_table("value.language.{}"))
    items = [
        own("braille", 1, displays, displays.__getitem__),
        own("contracted", 2, (False, True), on_or_off).only_if(now.braille),
        own("earphones", 3, cards, cards.__getitem__),
        volume.only_if(now.earphones),
        rate.only_if(now.earphones),
        language.only_if(now.braille or now.earphones or scene.around.console_address),
    ]
    return listing("devices", number, items, list_number=8)


def _held(scene: Scene, seat: Seat, field: str) -> int:
    own: int | None = getattr(scene.preferences.at(seat), field)
    return getattr(scene.preferences, field) if own is None else own


def _or_as_table(key: str) -> Callable[[Any], Phrase]:
    """Words for a setting in which None follows the table's."""
    return lambda value: Phrase(key.format(value), n=value) if value else Phrase("value.as-table")
