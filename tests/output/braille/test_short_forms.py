from string import Formatter

import polib
import pytest

from support.games import position
from support.programs import require_bindings
from tactiboard.games import GAMES
from tactiboard.model.messages import Phrase
from tactiboard.model.notation import Cell
from tactiboard.model.preferences import LANGUAGES
from tactiboard.output.braille.pages import TABLES, paginate
from tactiboard.output.braille.wording import braille_wording, short_catalogues
from tactiboard.output.wording import catalogues, wording

pytestmark = [
    pytest.mark.parametrize("game", GAMES),
    pytest.mark.parametrize("language", LANGUAGES),
]
ME, OTHER = Phrase("who.player", seat=1), Phrase("who.player", seat=2)
# The columns' spoken names are not needed where their letters can be read.
UNWRITTEN = {"noun", "names"}


def blanks(paths):
    def of(entry):
        texts = entry.msgstr_plural.values() or [entry.msgstr]
        return {name for text in texts for _, name, _, _ in Formatter().parse(text) if name}

    return {each.msgid: of(each) - UNWRITTEN for path in paths[::-1] for each in polib.pofile(path)}


def test_a_short_form_keeps_every_fact_of_its_spoken_phrase(language, game):
    lender = GAMES[game].tile_owner.name
    spoken = blanks([*catalogues(language, game), *catalogues(language, lender)])
    short = blanks(short_catalogues(language, game))
    assert short.keys() == blanks(short_catalogues("en", game)).keys()
    for key, used in short.items():
        whole = spoken[key.removesuffix(".own")]
        assert used == (whole - {"who"} if key.endswith(".own") else whole), key


def test_a_phrase_with_no_short_form_is_shown_as_it_is_spoken(language, game):
    goal = GAMES[game].goal()
    assert braille_wording(language, game).line(goal) == wording(language, game).say(goal)


def test_no_two_faces_read_alike(language, game):
    faces = {face for design in position(game).spare for face in design.rotations()}
    assert len({braille_wording(language, game).say(face) for face in faces}) == len(faces)


def test_what_every_turn_brings_fits_twenty_cells(language, game):
    require_bindings("louis")
    cell, words = Cell(7, 7), braille_wording(language, game)
    phrases = [
        *(Phrase(key, cell=cell) for key in ("fits", "refused", "hint.cell", "repair.empty")),
        *(Phrase(key, who=who, cell=cell) for key in ("played", "turn") for who in (ME, OTHER)),
        *(Phrase("over.won", who=who) for who in (ME, OTHER)),
        *(Phrase("played.move", who=who, move="e2e4") for who in (ME, OTHER)),
        Phrase("remind.confirm.move", who=ME, move="e2e4"),
        Phrase("lay.then-move", source=cell, cell=cell),
        *map(Phrase, ("type.piece", "type.squares", "type.cell", "typed.again", "claim.offered")),
    ]
    for phrase in phrases:
        assert len(paginate([words.line(phrase, ME)], TABLES[language][0], 19)) == 1, phrase


def test_only_the_reader_is_called_you(language, game):
    words, won = braille_wording(language, game), Phrase("over.won", who="Zoé")
    assert "Zoé" in words.line(won, "Ana")
    assert "Zoé" not in words.line(won, "Zoé")
