"""Words for a line of 20 or 40 cells: the fact first, `c3` for a cell, and few capitals.

A short form has the key of its spoken phrase. Where there is none, the spoken words are shown. A
game keeps its short forms in `words/braille/`. `KEY.own` is used when `{who}` is the reader.
"""

from functools import cache
from pathlib import Path

from tactiboard.games import GAMES
from tactiboard.model.messages import Phrase, as_you
from tactiboard.model.names import PlayerName
from tactiboard.model.notation import Cell, Face
from tactiboard.model.preferences import Language
from tactiboard.output.names import readable, readable_name
from tactiboard.output.wording import Wording

_WORDS = Path(__file__).with_name("words")


def short_catalogues(language: Language, game: str) -> list[Path]:
    """What is looked in before the table's spoken words.

    A game's spoken phrase comes before the table's short form, since it may mean something else.
    """
    own = GAMES[game].catalogues(language) if game in GAMES else []
    paths = [each for spoken in own for each in (spoken.parent / "braille" / spoken.name, spoken)]
    return [path for path in (*paths, _WORDS / f"{language}.po") if path.exists()]


class BrailleWording(Wording):
    """The short forms of one game in one language."""

    def _first(self, game: str) -> list[Path]:
        return short_catalogues(self.language, game)

    def line(self, phrase: Phrase, reader: Phrase | str | None = None) -> str:
        """`reader` is what the messages call the player at the display."""
        phrase = readable(phrase)
        reader = readable_name(reader) if isinstance(reader, PlayerName) else reader
        who = phrase.values.get("who")
        if who and reader and self.say(who) == self.say(reader):
            phrase = Phrase(phrase.key, **phrase.values | {"who": as_you(reader)})
        return self.say(phrase)

    def say(self, value: object) -> str:
        return (
            str(self._squares.get(value, value)) if isinstance(value, Cell) else super().say(value)
        )

    def _template(self, key: str, count: object) -> str:
        key = key.removesuffix(".some")
        if self._lender and key.startswith("mark."):
            return braille_wording(self.language, self._lender.name)._template(key, count)
        return super()._template(key, count)

    def _face(self, face: Face) -> str:
        """Clockwise from the far side, so that no side has to be named."""
        if face.is_piece:
            return super()._face(face)
        marks = [Phrase(f"mark.{mark}") for mark in face.marks]
        if len(set(face.marks)) == 1:
            marks = [Phrase("face.part", mark=marks[0], where=Phrase("place.all"))]
        bonus = [Phrase(f"bonus.{face.bonus}")] if face.bonus else []
        return ", ".join(map(self.say, marks + bonus))


@cache
def braille_wording(language: Language, game: str) -> BrailleWording:
    return BrailleWording(language, game)
