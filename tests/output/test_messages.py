import ast
from functools import cache
from string import Formatter

import polib
import pytest

from support.games import position
from support.programs import ROOT
from tactiboard.games import GAMES
from tactiboard.games.trial import Refusal, TableReason
from tactiboard.model.events import Part
from tactiboard.model.messages import Cue, Phrase
from tactiboard.model.notation import Bonus, Face
from tactiboard.output.wording import catalogues, wording

PLAYER_1 = Phrase("who.player", seat=1)


def entries(language, game):
    catalogue = [each for path in catalogues(language, game)[::-1] for each in polib.pofile(path)]
    return {each.msgid: list(each.msgstr_plural.values()) or [each.msgstr] for each in catalogue}


def blanks(text):
    return {name for _, name, _, _ in Formatter().parse(text) if name} - {"noun"}


@cache
def keys_in_the_source():
    """The keys that stand as plain text in a `Phrase(...)`, outside the console and the games."""
    keys = set()
    for path in (ROOT / "controller").rglob("*.py"):
        has_own_words = "web" in path.parts or path.parent.parent.name == "games"
        for node in () if has_own_words else ast.walk(ast.parse(path.read_text())):
            if isinstance(node, ast.Call) and getattr(node.func, "id", "") == "Phrase":
                key = node.args[0]
                choices = [key.body, key.orelse] if isinstance(key, ast.IfExp) else [key]
                keys |= {each.value for each in choices if isinstance(each, ast.Constant)}
    return keys


@pytest.mark.parametrize("name", GAMES)
def test_both_languages_have_the_same_keys_blanks_and_plurals(name):
    english, french = entries("en", name), entries("fr", name)
    assert english.keys() == french.keys()
    for key, texts in english.items():
        assert all(texts + french[key]), key
        assert list(map(blanks, texts)) == list(map(blanks, french[key])), key


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_all_that_can_be_said_in_a_game_has_words(game):
    needed = {
        *keys_in_the_source(),
        *(f"reason.{reason}" for reason in TableReason),
        *(f"bonus.{bonus}{part}" for bonus in Bonus for part in ("", ".offered")),
        *(f"tour.{cue}" for cue in Cue),
        *(f"warning.{part}" for part in Part if part is not Part.SEAT_PAGE),
    }
    assert needed - entries("en", game.name).keys() == set()


@pytest.mark.parametrize("reasons", [game.reasons for game in GAMES.values()])
def test_each_reason_has_a_number_of_its_own_for_the_motor(reasons):
    numbers = [Refusal(reason).number for reason in (*reasons, *TableReason)]
    assert len(set(numbers)) == len(numbers)


@pytest.mark.parametrize("language", ["en", "fr"])
@pytest.mark.parametrize("game", GAMES)
def test_no_two_faces_are_described_alike(language, game):
    faces = {face for design in position(game).spare for face in design.rotations()}
    assert len({wording(language, game).say(face) for face in faces}) == len(faces)


@pytest.mark.parametrize(
    ("language", "phrase", "text"),
    [
        ("en", Phrase("score", who="ana", count=0), "ana has 0 points."),
        ("fr", Phrase("score", who="Ana", count=0), "Ana a 0 point."),
        ("fr", Phrase("score", who=Phrase("who.computer"), count=2), "L’ordinateur a 2 points."),
        ("fr", Phrase("tile", face=Face("VVVV")), "Croix violette partout."),
        ("fr", Phrase("count.missing", count=1), "Il manque une tuile."),
        ("fr", Phrase("count.missing", count=21), "Il manque vingt et une tuiles."),
        ("fr", Phrase("tile.seen-by", who=PLAYER_1, face="…"), "Depuis la place du joueur 1, …."),
        ("fr", Phrase("tile.seen-by", who="Émile", face="…"), "Depuis la place d’Émile, …."),
        ("fr", Phrase("tile.seen-by", who="Zoé", face="…"), "Depuis la place de Zoé, …."),
        ("en", Phrase("turn", who="{seat} %s"), "{seat} %s, your turn."),
    ],
)
def test_plurals_genders_and_names(language, phrase, text):
    assert wording(language, "connect4").sentence(phrase) == text
