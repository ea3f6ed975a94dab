"""Checks a game's catalogues."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from string import Formatter

import polib

from tactiboard.games import Game, Phrase
from tactiboard.games.options import variant_sets
from tactiboard.model.preferences import LANGUAGES, Language
from tactiboard.output.grammar import Filling
from tactiboard.output.wording import catalogues, wording


def faults_of_words(game: Game) -> Iterator[str]:
    if unreadable := list(_faults_of_braces(game)):
        yield from unreadable
        return
    own = {language: _blanks(*game.catalogues(language)) for language in LANGUAGES}
    plain = _keys_without_blanks(game)
    needed = plain.union((f"reason.{reason}" for reason in game.reasons), *own.values())
    for language, blanks in own.items():
        file = game.words(language).name
        if missing := sorted(needed - blanks.keys()):
            yield f"{file} has no words for {', '.join(missing)}"
        filled = {key: {"noun"} for key in plain} | _blanks_of_the_table(game, language)
        for variants in variant_sets(game):
            for step in game.teaching(frozenset(variants))[1:]:
                filled[step] |= {"first", "second"}
        for key, names in blanks.items():
            if strange := names - filled.get(key, names):
                yield f"{file}: the table gives {key} no value for {{{min(strange)}}}"
            elif names != own["en"].get(key, names):
                yield f"{file}: {key} has other blanks than in English"
        if len(set(map(wording(language, game.name).say, game.tiles.faces))) < len(
            game.tiles.faces
        ):
            yield f"{file}: two faces are described in the same words"


def faults_of_phrase(game: Game, phrase: object, made_by: str) -> Iterator[str]:
    """Says, in each language, a phrase that a method of the rules has made."""
    if not isinstance(phrase, Phrase):
        yield f"`{made_by}` returns {phrase!r}, which is not a Phrase"
        return
    for value in phrase.values.values():
        if isinstance(value, Phrase):
            yield from faults_of_phrase(game, value, made_by)
    for language in LANGUAGES:
        path, key = game.words(language), phrase.key
        try:
            said = wording(language, game.name).say(phrase)
        except KeyError as blank:
            yield f"{path.name}: `{made_by}` gives {key} no value for {{{blank.args[0]}}}"
        except ValueError as error:
            yield _badly_written(path, key, error)
        else:
            # gettext gives back a key that it cannot find, but a key may also be its own words.
            if said == key and key not in _texts(path).get(key, ()):
                yield f"{path.name} has no words for {key}"


def _keys_without_blanks(game: Game) -> set[str]:
    """What the table says of a game with no values, apart from its own word for a tile."""
    return {
        "name",
        *game.sides,
        *(key for variants in variant_sets(game) for key in game.teaching(frozenset(variants))),
        *(exercise.task for exercise in game.exercises),
        *(key for keys in game.mark_rules.values() for key in keys),
        *(f"variant.{variant}{part}" for variant in game.variants for part in ("", ".about")),
        *(f"reason.{reason}.short" for reason in game.reasons),
        *(f"mark.{mark}" for mark in game.marks if not game.tiles_from),
        *(f"place.{place}" for place in range(4) if game.marks_at_corners and not game.tiles_from),
        *(f"piece.{piece}" for piece in map(game.piece, game.tiles.faces) if piece),
        *(f"mission.{card}" for card in game.cards),
    }


def _blanks_of_the_table(game: Game, language: Language) -> dict[str, set[str]]:
    own = {path for each in LANGUAGES for path in game.catalogues(each)}
    return _blanks(*(path for path in catalogues(language, game.name) if path not in own))


def _texts(path: Path) -> dict[str, tuple[str, ...]]:
    """The words of each phrase that has been translated, with any plural forms."""
    entries = polib.pofile(str(path)).translated_entries() if path.exists() else []
    return {entry.msgid: (entry.msgstr, *entry.msgstr_plural.values()) for entry in entries}


def _blanks(*paths: Path) -> dict[str, set[str]]:
    """The names of the blanks in each phrase, by the first catalogue that has it."""
    return {
        key: {name for text in texts for _, name, _, _ in Formatter().parse(text) if name}
        for path in reversed(paths)
        for key, texts in _texts(path).items()
    }


def _faults_of_braces(game: Game) -> Iterator[str]:
    for path in map(game.words, LANGUAGES):
        for key, texts in _texts(path).items():
            try:
                for text in texts:
                    text.format_map(defaultdict(lambda: Filling("word")))
            except ValueError as error:
                yield _badly_written(path, key, error)


def _badly_written(path: Path, key: str, error: ValueError) -> str:
    return f"{path.name}: {key} has a blank that is badly written: {error}"
