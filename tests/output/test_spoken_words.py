"""The rules of wording that a program can check, for every phrase of every game."""

import re
import subprocess
from functools import cache

import polib
import pytest

from support.games import last, notices_of
from support.programs import require
from tactiboard.games import GAMES
from tactiboard.model.messages import Phrase, as_you
from tactiboard.model.notation import Cell
from tactiboard.model.preferences import LANGUAGES
from tactiboard.output.braille.wording import short_catalogues
from tactiboard.output.speech.respelling import respelt
from tactiboard.output.speech.voice import Utterance
from tactiboard.output.wording import catalogues, wording

NOT_ABOUT_THE_GAME = ("wiring.", "tile-noun")  # The wiring is learned before there is a game.
NOUNS = {"en": {"tile", "piece", "disc"}, "fr": {"tuile", "pièce"}}
OTHER_WORDS_FOR_THE_SAME = {
    "en": r"\b(pulses?|impulses?)\b",
    "fr": r"\b(impulsions?|damier|échiquier|enlevez|reposez)\b",
}
# Where espeak-ng drops the s of "plus", it can only mean "no more", or "more" before an adjective.
PLUS_AS_NO_MORE = r"\b(?:ne |n’)[^.,]*?\bplus\b|\bplus (?:aucun|personne|rien)"
PLUS_FOR_AN_AMOUNT = r"\bplus (?:de\b|d’|que\b|qu’)|\b(?:de|en) plus\b|\bplus[.,]"


def texts(paths):
    """By key, the words that the first of the catalogues to have that key gives it."""
    entries = [entry for path in paths[::-1] for entry in polib.pofile(path)]
    return {each.msgid: " ".join(each.msgstr_plural.values()) or each.msgstr for each in entries}


@cache
def all_spoken(language):
    own = [texts(game.catalogues(language)) for game in GAMES.values()]
    shared = texts(catalogues(language, ""))
    # A piece's letter is for braille, and each language names itself in its own words.
    unspoken = ("sign.", "value.language.")
    return sorted(
        {text for each in (shared, *own) for k, text in each.items() if not k.startswith(unspoken)}
    )


def sounds(language, text):
    """What espeak-ng makes of the text that the table gives it, without the stresses."""
    command = [require("espeak-ng"), "-v", language, "-q", "-x", "-b", "1", "--stdin"]
    given = respelt(Utterance(text, language, 170, 100))
    return re.sub("[',_:!|-]", "", subprocess.check_output(command, input=given, text=True))


@cache
def sounds_of_everything(language):
    return sounds(language, re.sub(r"\{.*?\}", "Paul", ".\n\n".join(all_spoken(language))))


@pytest.mark.parametrize(
    ("language", "wrong"),
    [
        pytest.param("fr", r"\(en\)", id="a French word said in English"),
        pytest.param("fr", r"igrEk", id="y said as a letter"),
        pytest.param("fr", r"\bZw\b(?!~)", id="jouent with no vowel"),
        pytest.param("fr", r"sE~kA~sj", id="cinquantième with an s"),
        pytest.param("fr", r"myltipli", id="a sign of arithmetic"),
        pytest.param("fr", r"tuS ply\b", id="the plus key with no s"),
        pytest.param("fr", r"^ ?pa$", id="pat said as pas"),
        pytest.param("en", r"eI.?Es.?keI", id="ASK spelt out"),
        pytest.param("en", r"(^ ?|O@ )jus\b", id="the verb use said as the noun"),
    ],
)
def test_espeak_says_no_word_wrongly(language, wrong):
    clauses = sounds_of_everything(language).splitlines()
    assert [clause for clause in clauses if re.search(wrong, clause)] == []


def test_plus_is_never_used_where_its_s_must_be_heard():
    spoken = (re.sub(PLUS_AS_NO_MORE, "", text.lower()) for text in all_spoken("fr"))
    unclear = [t for t in spoken if re.search(PLUS_FOR_AN_AMOUNT, t.replace("touche plus", ""))]
    assert unclear == []


def test_a_number_that_names_something_sounds_the_same_whatever_follows():
    def said(*parts):
        return sounds("fr", " !\n".join(parts)).replace(" ", "").lower().split()

    names = [f"Hector {n}" for n in range(1, 11)] + [f"Joueur {n}" for n in range(1, 5)]
    for after, subjects in (("ici", names), ("dort", names), ("à 1", map(str, range(1, 51)))):
        subjects = list(subjects)
        apart = [each + said(after)[0] for each in said(*subjects)]
        assert said(*(f"{each} {after}" for each in subjects)) == apart


def test_a_number_that_counts_is_still_run_into_its_noun():
    assert sounds("fr", "Il reste 6 pièces à 2 amis").split()[2:] == [
        "si",
        "pjEsz2",
        "a",
        "dYz2",
        "ami",
    ]


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("game", GAMES)
def test_a_game_has_one_word_for_its_tiles(game, language):
    others = NOUNS[language] - {wording(language, game).say(Phrase("tile-noun"))}
    spoken = catalogues(language, game)
    mixed = {
        key
        for paths in (spoken, short_catalogues(language, game))
        for key, text in texts(paths).items()
        if re.search(rf"(?<!\{{)\b({'|'.join(others)})s?\b", text, re.IGNORECASE)
    }
    assert {key for key in mixed if not key.startswith(NOT_ABOUT_THE_GAME)} == set()


@pytest.mark.parametrize("language", LANGUAGES)
def test_one_thing_has_one_word(language):
    pattern = re.compile(OTHER_WORDS_FOR_THE_SAME[language], re.IGNORECASE)
    assert list(filter(pattern.search, all_spoken(language))) == []


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("game", GAMES)
def test_a_game_that_rewords_a_phrase_also_rewords_it_for_somebody_alone(game, language):
    shared, own = texts(catalogues(language, "")), texts(GAMES[game].catalogues(language))
    assert [key for key in own if f"{key}.own" in shared and f"{key}.own" not in own] == []


@pytest.mark.parametrize(
    ("language", "game", "phrase", "text"),
    [
        ("en", "four", Phrase("over.won", who=as_you("zoé")), "You won."),
        ("fr", "four", Phrase("over.won", who=as_you("zoé")), "Vous avez gagné."),
        ("en", "othello", Phrase("score", who=as_you("zoé"), count=2), "You have 2 discs."),
        ("en", "four", Phrase("signal.help", who=as_you("zoé")), "zoé calls the facilitator."),
        ("fr", "quads", Phrase("played", who="zoé", cell=Cell(0, 0)), "zoé a joué en Anna 1."),
    ],
)
def test_somebody_alone_is_you_wherever_the_phrase_allows(language, game, phrase, text):
    assert wording(language, game).sentence(phrase) == text


def test_whoever_plays_the_computer_is_never_called_by_their_number(tactile_table):
    table = tactile_table("connect4", computers=[2], seed=1)
    table.play("d4 RRGG", "e4 YYGG")
    for _ in range(6):
        table.ask(1)
    heard = [notice.text for notice in table.notices if 1 in notice.to]
    assert "You played Eva 4." in heard
    assert [text for text in heard if "Player" in text] == []


def test_two_people_are_each_called_by_their_number(tactile_table):
    table = tactile_table("four", variants=["three"])
    table.play("a1 LLLP", "a2 DDDP", "b1 LLLX", "b2 DDDX", "c1 LLPP")
    assert last(table, "over").text.endswith("Player 1 has won.")


def test_a_tile_is_described_before_it_is_asked_for_and_a_wrong_one_is_not(tactile_table):
    table = tactile_table(computers=[1], level=1, lang="fr")
    wanted = last(table, "computer")
    asked = r"Il faut cette pièce\s: stries [a-z ]+ partout\. Posez-la en \w+ \d\."
    assert re.fullmatch(rf"L’ordinateur a choisi\. {asked}", wanted.text)
    table.put(wanted.cell, "DPPP")
    assert re.fullmatch(rf"Ce n’est pas la bonne pièce\. {asked}", last(table, "guide").text)


def test_a_missing_tile_is_described_before_it_is_asked_back(tactile_table):
    table = tactile_table()
    table.play("c3 PPPP", "e5 XXXX")
    table.lift("c3")
    table.lift("e5")
    table.wait(3)
    assert last(table, "repair").text == (
        "Cesar 3 is empty. You need this tile: as Player 1 feels it, "
        "ridges along the edge all round. Put it back."
    )


def test_a_clash_is_a_sentence(tactile_table):
    table = tactile_table(lang="fr")
    table.play("c3 PPPP", "e5 XXXX")
    table.put("c4", "LLLP")
    assert last(table, "refused").text == (
        "Non, César 4. Devant, vous mettez un côté lisse contre des stries le long du bord."
    )


def test_ask_gives_no_figure_too_large_to_mean_anything(tactile_table):
    table = tactile_table()
    table.play("c3 PPPP", "e5 XXXX")
    since = len(table.notices)
    for _ in range(8):
        table.ask(1)
        table.wait(1)
    said = " ".join(notice.text for notice in table.notices[since:])
    assert notices_of(table, "hint", since)
    assert "You have plenty of moves." in said
    assert not re.search(r"\d\d", said)
