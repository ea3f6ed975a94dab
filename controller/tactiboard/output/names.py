"""Names in letters that the French and English voices and braille tables know.

Given any other, liblouis shows a blank or a hex escape, and espeak-ng spells the word out.
"""

import string
import unicodedata
from functools import lru_cache

from anyascii import anyascii

from tactiboard.model.messages import Phrase
from tactiboard.model.names import PlayerName

_ACCENTED = "àáâãäåæçèéêëìíîïñòóôöøùúûüœ"
KNOWN = frozenset(string.printable + _ACCENTED + _ACCENTED.upper() + "’«»…\u00a0\u202f")


def readable(phrase: Phrase) -> Phrase:
    """The same phrase for a voice or a display. Pages and programs get the real names."""
    return Phrase(phrase.key, **{blank: _readable(each) for blank, each in phrase.values.items()})


def readable_name(name: PlayerName) -> Phrase | str:
    """The seat stands in for a name that has no letters left, and tells two alike apart."""
    letters = in_known_letters(name)
    if not any(map(str.isalnum, letters)):
        return Phrase("who.player", seat=name.seat)
    if _bare(name) in map(_bare, name.others):
        return Phrase("who.namesake", name=letters, seat=name.seat)
    return letters


@lru_cache(maxsize=256)
def in_known_letters(text: str) -> str:
    if KNOWN.issuperset(text):
        return str(text)
    return " ".join("".join(map(_spelling, unicodedata.normalize("NFC", text))).split())


def _readable(value: object) -> object:
    match value:
        case PlayerName():
            return readable_name(value)
        case Phrase():
            return readable(value)
        case str() if type(value) is str:  # Such as the name of a network, which has no seat.
            return in_known_letters(value) or anyascii(value)
        case tuple() if type(value) is tuple:
            return tuple(map(_readable, value))
    return value


def _spelling(char: str) -> str:
    if char in KNOWN:
        return char
    # Arabic and Hebrew leave most vowels unwritten, and an ideograph has a different sound in
    # each language that uses it. Letter by letter, either would give a wrong name.
    is_right_to_left = unicodedata.bidirectional(char) in ("R", "AL")
    if is_right_to_left or unicodedata.name(char, "").startswith(("CJK", "ARABIC", "HEBREW")):
        return ""
    category = unicodedata.category(char)[0]
    if category in "LMN":  # Letters, their marks, and numbers.
        return "".join(filter(str.isalnum, anyascii(char)))
    return " " if category in "PZ" else ""


def _bare(name: str) -> str:
    return anyascii(in_known_letters(name)).casefold()
