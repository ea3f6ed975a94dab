"""Fills in the doctor's phrases, which are in the gettext catalogues of `words/`."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from gettext import GNUTranslations
from pathlib import Path
from typing import Any

from tactiboard.model.preferences import Language
from tactiboard.output.translation import translate
from tactiboard.output.wording import translations

WORDS = Path(__file__).with_name("words")

# One examination has one language, so it is set once and not handed to every check.
_language = ContextVar[Language]("language", default="en")


@contextmanager
def speaking(language: Language) -> Iterator[None]:
    token = _language.set(language)
    try:
        yield
    finally:
        _language.reset(token)


@cache
def _catalogue(language: Language) -> GNUTranslations:
    return translations([WORDS / f"{language}.po", WORDS / "en.po"])


def has_phrase(key: str) -> bool:
    return _catalogue("en").gettext(key) != key


def worded(key: str, variant: str) -> str:
    """The key of that variant of a phrase, if there is one."""
    return f"{key}.{variant}" if has_phrase(f"{key}.{variant}") else key


def phrase(key: str, /, **values: Any) -> str:
    """A value called `count` chooses between singular and plural, if the phrase has both."""
    catalogue = _catalogue(_language.get())
    counted = catalogue.ngettext(key, key, values.get("count", 1))
    return (catalogue.gettext(key) if counted == key else counted).format_map(values)


def translated(said: object) -> str:
    """What a driver or another part of the program has said in English."""
    return translate(said, _language.get())


def listed(things: Iterable[object], conjunction: str = "and") -> str:
    *others, last = map(str, things)
    return phrase(conjunction, others=", ".join(others), last=last) if others else last


def ordinal(number: int) -> str:
    in_the_teens = number % 100 // 10 == 1
    ending = number % 10 if number % 10 in (1, 2, 3) and not in_the_teens else "other"
    return phrase("ordinal.first" if number == 1 else f"ordinal.{ending}", number=number)
