import re
import subprocess

import polib
import pytest

from support.games import last
from support.programs import require
from tactiboard.games import GAMES, Face, Mission
from tactiboard.games.options import variant_sets
from tactiboard.output.wording import translations, wording


def taught(game, variants, language):
    steps = (GAMES[game].goal(variants), *GAMES[game].rules(variants))
    return list(map(wording(language, game).say, steps))


@pytest.mark.parametrize("language", ["en", "fr"])
@pytest.mark.parametrize("game", GAMES)
def test_each_step_of_the_rules_is_short(game, language):
    steps = {step for each in variant_sets(GAMES[game]) for step in taught(game, each, language)}
    assert [step for step in steps if len(re.findall(r"[\w’-]+", step)) > 20] == []


@pytest.mark.parametrize(
    ("game", "variants", "said", "unsaid"),
    [
        ("connect4", [], "secret missions", "score a point"),
        ("connect4", ["young"], "score a point", "mission"),
        ("connect4", ["open", "double-draw"], "draw two tiles", "secret"),
        ("quads", [], "neutral", "The rim"),
        ("four", ["three", "gravity"], "three of your tiles", "any free cell"),
    ],
)
def test_the_rules_follow_the_variant(game, variants, said, unsaid):
    rules = " ".join(taught(game, variants, "en"))
    assert said in rules
    assert unsaid not in rules
    assert any(unsaid in " ".join(taught(game, other, "en")) for other in variant_sets(GAMES[game]))


@pytest.mark.parametrize("game", GAMES)
def test_espeak_reads_no_french_word_as_english(game):
    text = ".\n".join(entry.msgstr for entry in polib.pofile(GAMES[game].words("fr")))
    text = text.replace("Othello", "")  # A name, which is understood with either accent.
    command = [require("espeak-ng"), "-v", "fr", "-q", "-x"]
    sounds = subprocess.check_output(command, input=re.sub(r"\{.*?\}", "2", text), text=True)
    assert [line for line in sounds.splitlines() if "(en)" in line] == []


@pytest.mark.parametrize(("language", "word"), [("en", "square"), ("fr", "carré")])
def test_one_red_dot_does_not_sound_like_four_in_a_square(language, word):
    say = wording(language, "connect4").say
    assert [word in say(each) for each in (Face("RRRR"), Mission("square-R"))].count(True) == 1


def test_the_young_are_told_who_starts_and_that_they_score_a_point(tactile_table):
    table = tactile_table("connect4", variants=["young"])
    assert last(table, "turn").text.startswith("The youngest starts.")
    table.play("d4 RRRY", "d5 GRRR")
    assert "scores a point" in last(table, "mission").text


@pytest.mark.parametrize(
    ("header", "encoding"),
    [("", "utf-8"), ("", "utf-8-sig"), ("CHARSET", "utf-8"), ("ISO-8859-1", "latin-1")],
)
def test_a_catalogue_keeps_its_accents_whatever_its_header(tmp_path, header, encoding):
    head = f'msgid ""\nmsgstr "Content-Type: text/plain; charset={header}\\n"\n\n' if header else ""
    (path := tmp_path / "fr.po").write_text(head + 'msgid "name"\nmsgstr "Îles"\n', encoding)
    assert translations([path]).gettext("name") == "Îles"
