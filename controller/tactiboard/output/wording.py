"""Fills in the phrases of the gettext catalogues.

A catalogue's `msgid` is a key, so English is a translation like any other. A game's own catalogue
is looked in first, and may reword anything in the table's, which are the files in `words/`.
Whatever game is being played, `game.NAME` is the name of the game NAME, and `game.NAME.KEY` is
its phrase KEY. `KEY.own` takes the place of KEY when `{who}` is the listener.
"""

import gettext
import re
from collections.abc import Iterable, Mapping
from copy import copy
from functools import cache
from pathlib import Path

from tactiboard.games import GAMES, Game
from tactiboard.games.catalogues import catalogue
from tactiboard.model.messages import Message, Phrase, is_you
from tactiboard.model.notation import COLUMNS, Cell, Face, Mission, Side
from tactiboard.model.notice import Notice
from tactiboard.model.preferences import LANGUAGES, Language
from tactiboard.model.texts import Text, text_of
from tactiboard.output.grammar import Filling
from tactiboard.output.translation import translate

_WORDS = Path(__file__).with_name("words")
# As blind chess players say them, since b, d and e sound alike.
_COLUMN_KEYS = tuple(f"column.{letter}" for letter in COLUMNS)
_MANY_PLACES = {3: Phrase("place.rest"), 4: Phrase("place.all")}
_OF_THE_TILES = ("mark.", "place.", "tile-noun")


def catalogues(language: Language, game: str) -> list[Path]:
    """The game's own, if it is installed, and then the table's."""
    table = sorted((_WORDS / language).glob("*.po"))
    if game not in GAMES:
        return table
    # A game that lacks this language is better heard in another than as bare keys.
    others = (path for other in LANGUAGES for path in GAMES[game].catalogues(other))
    own = GAMES[game].catalogues(language)
    return [*own, *table] if own[0].exists() else [*table, *others]


def translations(paths: list[Path]) -> gettext.GNUTranslations:
    """Looks a key up in each of the catalogues that exist, in their order."""
    # Copies, since a fallback would otherwise reach everybody who shares the catalogue.
    first, *fallbacks = map(copy, filter(None, map(catalogue, paths)))
    for fallback in fallbacks:
        first.add_fallback(fallback)
    return first


class Wording:
    """The words of one game in one language."""

    _lender: Game | None = None  # The game whose tiles this one uses.
    _squares: Mapping[Cell, int] = {}

    def __init__(self, language: Language, game: str, *further: Path) -> None:
        self.language = language
        paths = [*self._first(game), *catalogues(language, game), *further]
        self._catalogues = list(filter(None, map(catalogue, paths)))
        self._lender = GAMES[game].tiles_from if game in GAMES else None
        self._squares = GAMES[game].squares if game in GAMES else {}

    def _first(self, game: str) -> list[Path]:
        """Catalogues that come before the spoken ones."""
        return []

    def notice(self, t_ms: int, message: Message) -> Notice:
        fields = {name: _plain(value) for name, value in message.facts.items()}
        text = self.sentences(message.phrases)
        to: list[int] = list(message.to)
        kind, cue = str(message.kind), "" if message.is_quiet else str(message.cue)
        return Notice(t_ms, kind, cue, text, to, message.private, fields, self.language)

    def sentences(self, phrases: Iterable[Phrase]) -> str:
        """A phrase that ends in a colon is finished by the next."""
        said = [""]
        for phrase in phrases:
            said.append(self.say(phrase) if said[-1].endswith(":") else self.sentence(phrase))
        return " ".join(said[1:])

    def sentence(self, phrase: Phrase) -> str:
        text = self.say(phrase)
        who = phrase if is_you(phrase) else phrase.values.get("who")
        name = who.values["name"] if is_you(who) else who
        # A player's name stays as they wrote it.
        opens_with_name = isinstance(name, str) and text.startswith(name)
        return text if opens_with_name else text[:1].upper() + text[1:]

    def say(self, value: object) -> str:
        match value:
            case Phrase(key=key, values=values):
                count = values.get("count")
                own = (f"{key}.own",) if is_you(values.get("who")) else ()
                template = (own and self._look_up((*own, key), count)) or self._template(key, count)
                if "{noun}" in template:  # Games differ in what they call a tile.
                    values = {"noun": Phrase("tile-noun"), **values}
                return template.format_map({k: Filling(self.say(v)) for k, v in values.items()})
            case Cell() if value in self._squares:
                return str(self._squares[value])
            case Cell(column, row):
                return f"{self._look_up((_COLUMN_KEYS[column],))} {row + 1}"
            case Face():
                return self._face(value)
            case Mission():
                return self.say(Phrase(f"mission.{value}"))
            case Side():
                return self.say(Phrase(f"side.{value.name.lower()}"))
            case tuple() if len(value) > 1:
                *others, last = map(self.say, value)
                return self.say(Phrase("and", others=", ".join(others), last=last))
            case tuple():
                return "".join(map(self.say, value))
            case Text() | Exception():
                return translate(value, self.language)
            case _:
                return str(value)

    def _template(self, key: str, count: object) -> str:
        if key.startswith("game."):
            game, _, own_key = key.removeprefix("game.").partition(".")
            if game not in GAMES:  # As for a stored game whose plug-in is gone.
                return (own_key.rpartition(".")[2] or game).replace("{", "{{").replace("}", "}}")
            found = wording(self.language, game)._template(own_key or "name", count)
            return game if found == "name" else found
        if self._lender and key.startswith(_OF_THE_TILES):
            return wording(self.language, self._lender.name)._template(key, count)
        if found := self._look_up((key,), count):
            return found
        # A game need not give its pieces a plural, nor its marks an article, and words that name
        # no key suit a gamepad too.
        plainer = re.sub(r"^pieces\.", "piece.", key).removesuffix(".some").removesuffix(".gamepad")
        return key if plainer == key else self._template(plainer, None)

    def _look_up(self, keys: tuple[str, ...], count: object = None) -> str:
        """The text of the first of the keys, in the first catalogue that has any. Else ""."""
        for each in self._catalogues:
            for key in keys:
                text = each.ngettext(key, key, count) if isinstance(count, int) else key
                if (text := each.gettext(key) if text == key else text) != key:
                    return text
        return ""

    def _face(self, face: Face) -> str:
        if face.is_piece:
            return self.say(Phrase(f"piece.{face}"))
        parts = []
        # The odd one out comes first, so that the three others need no list.
        for mark in sorted(dict.fromkeys(face.marks), key=lambda m: face.marks.count(m) == 3):
            places = tuple(Phrase(f"place.{i}") for i in range(4) if face.marks[i] == mark)
            where = _MANY_PLACES.get(len(places), places)
            parts.append(Phrase("face.part", mark=Phrase(f"mark.{mark}"), where=where))
        if face.bonus:
            parts.append(Phrase(f"bonus.{face.bonus}"))
        return self.say(Phrase("face.separator")).join(map(self.say, parts))


@cache
def wording(language: Language, game: str) -> Wording:
    return Wording(language, game)


def _plain(value: object) -> object:
    if isinstance(value, Cell | Face | Mission | str):
        return text_of(value)
    if isinstance(value, Mapping):
        return {str(key): _plain(each) for key, each in value.items()}
    return list(map(_plain, value)) if isinstance(value, tuple) else value
