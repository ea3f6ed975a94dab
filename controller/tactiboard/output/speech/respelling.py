"""Spells for espeak-ng the few words that it would say wrongly. Screens and braille keep theirs."""

import re
from functools import cache

from tactiboard.model.messages import Phrase
from tactiboard.model.notation import COLUMNS
from tactiboard.output.speech.voice import Utterance
from tactiboard.output.wording import wording

_WORDS = {
    "en": {
        "ASK": "Ask",  # Else it is spelt out, letter by letter.
        "en passant": "on passon",
    },
    "fr": {
        "touche plus": "touche plusse",
        "Pat": "Patte",
        "Othello": "Otello",  # Else it is said in English, and so is the word before it.
        "Start": "Starte",
        "tactiboard": "tactiborde",
    },
}
# French runs a number into the word that it counts: "deux-z-amis", "si' cases". espeak-ng does so
# even where the number is a name, and says "Joueur deux-z-a joué". These spellings never change.
_NUMBERS = {2: "deu", 3: "troi", 6: "sisse", 8: "huite"}
_NUMBERS |= {tens + n: f"{tens} {word}" for tens in (30, 40) for n, word in _NUMBERS.items()}
_NUMBERS |= {20 + n: f"vinte {_NUMBERS[n]}" for n in (2, 3, 6, 8)}
_NUMBERS |= {10: "disse", 18: "dizuite", 20: "vin"}
_NUMBERED = ("joueur", "ordinateur", "place", "rangée", "colonne", "case", "niveau", "coup")
_NEVER_COUNTED = ("à", "a", "au", "avec", "en", "et", "ou", "est", "sur", "fait", "faisait")


def respelt(phrase: Utterance) -> str:
    text = phrase.plain_text
    for word, spelling in _WORDS.get(phrase.language, {}).items():
        text = re.sub(rf"\b{word}\b", spelling, text)
    return _number_as_name().sub(_spelt, text) if phrase.language == "fr" else text


@cache
def _number_as_name() -> re.Pattern[str]:
    """A number that has another word after it, but does not count that word."""
    columns = (wording("fr", "").say(Phrase(f"column.{letter}")) for letter in COLUMNS)
    after_noun = "|".join(rf"(?<=\b{noun} )" for noun in (*_NUMBERED, *columns))
    link = "|".join(_NEVER_COUNTED)
    return re.compile(rf"(?:{after_noun})\d\d?(?= \w)|\b\d\d?(?= (?:{link})\b)", re.IGNORECASE)


def _spelt(number: re.Match[str]) -> str:
    return _NUMBERS.get(int(number[0]), number[0])
