"""Names in any script, through the real liblouis and espeak-ng."""

import subprocess
from itertools import chain

import pytest

from support.games import last
from support.internals import match_of, submit
from support.programs import require, require_bindings
from tactiboard.model.events import NewGame
from tactiboard.model.messages import Phrase
from tactiboard.model.names import PlayerName
from tactiboard.model.preferences import LANGUAGES
from tactiboard.output.braille.pages import BLANK, TABLES, in_braille
from tactiboard.output.braille.wording import braille_wording
from tactiboard.output.names import KNOWN, in_known_letters, readable

LETTERS = sorted(filter(str.isalpha, KNOWN))


def on_a_display(*names, language="en"):
    seated = dict(enumerate(names, 1))
    named = (readable(Phrase("", who=PlayerName.at(s, seated))).values["who"] for s in seated)
    return list(map(braille_wording(language, "quads").say, named))


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("Nguyễn", "Nguyen"),
        ("Łucja", "Lucja"),
        ("Ayşe", "Ayse"),
        ("Мария", "Mariya"),
        ("Игорь", "Igor"),
        ("Σοφία", "Sofia"),
        ("राहुल", "rahul"),
        ("さくら", "sakura"),
        ("민준", "MinJun"),
        ("Éloïse-Zoë d’Arc", "Éloïse-Zoë d’Arc"),
        ("Zoe\N{COMBINING DIAERESIS}", "Zoë"),
        ("Léa 😀", "Léa"),
        ("مريم Maryam", "Maryam"),
        *((name, "p1") for name in ("مريم", "مَرْيَم", "שָׂרָה", "田中", "😀", "\u202e", "???")),
    ],
)
def test_a_name_keeps_its_letters_or_gets_base_letters_or_the_seat(name, shown):
    assert on_a_display(name, "Tom") == [shown, "Tom"]


@pytest.mark.parametrize(
    ("names", "shown"),
    [
        (("Łucja", "Lucja"), ["Lucja j1", "Lucja j2"]),
        (("Мария", "Tom", "mariya"), ["Mariya j1", "Tom", "mariya j3"]),
        (("مريم", "مريم"), ["j1", "j2"]),
        (("Ana", "Ana"), ["Ana j1", "Ana j2"]),
    ],
)
def test_two_players_stay_apart(names, shown):
    assert on_a_display(*names, language="fr") == shown


def test_every_character_there_is_gives_known_letters():
    assert KNOWN.issuperset(in_known_letters("".join(map(chr, range(0x1F700)))))


@pytest.mark.parametrize("table", list(chain(*TABLES.values())))
def test_each_table_has_six_dot_cells_for_every_known_letter(table):
    require_bindings("louis")
    cells = {letter: in_braille(f"a{letter}a", table) for letter in LETTERS}
    assert {k: v for k, v in cells.items() if not all(BLANK < cell <= "⠿" for cell in v)} == {}


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_voice_spells_out_no_word_with_a_known_letter(language):
    command = [require("espeak-ng"), "-q", "-x", "-v", language]
    words = "".join(f"mar{letter.lower()}na.\n" for letter in LETTERS)
    said = subprocess.run(command, input=words, capture_output=True, text=True).stdout.split()
    assert len(said) == len(LETTERS)  # A spelt word has a space after each letter.


def test_the_voice_gets_readable_names_and_programs_and_records_the_real_ones(
    tactile_table, listen
):
    table, names = tactile_table("four"), ("مريم", "Мария")
    listener = listen(table)
    submit(table, NewGame(names))
    table.play("c3 LLLP")
    played, turn = (phrase.text for phrase in listener.hear_out()[-2:])
    assert (played.split()[:2], turn.split(",")[0]) == (["Player", "1"], "Mariya")
    assert (last(table, "played").text[:4], last(table, "turn").text[:5]) == names
    assert match_of(table).record().names == names
