"""Files that a release has written must open in every later one. Never write these again."""

import shutil
from pathlib import Path

import pytest

from support.games import kinds, last
from tactiboard.storage.archive import Archive

FORMAT_1 = Path(__file__).parents[1] / "data" / "format-1"


@pytest.fixture
def old_home(home):
    return shutil.copytree(FORMAT_1, home)


def test_games_keep_their_tiles_and_their_figures(old_home):
    quads, _ = Archive(old_home).games()
    assert (quads.winner, quads.trials, quads.refusals) == (1, 4, {"neutral-first": 1})
    assert quads.record.moves == ("c3 PPPP", "e5 XXXX", "c4 LPPP")
    assert len(quads.match().setup.tiles.tiles) == 3


def test_an_unfinished_game_keeps_its_stack_hands_and_pile(old_home):
    position = Archive(old_home).game(2).match().position
    assert [(str(cell), str(face)) for cell, (face,) in position.beneath.items()] == [
        ("d4", "YRRR")
    ]
    assert (position.scores, list(map(str, position.hands[1]))) == (
        {1: 1, 2: 0},
        ["line-V", "ell-V"],
    )
    assert str(position.setup.pile[position.cards_dealt]) == "line-Y"


def test_a_table_starts_from_its_settings_choices_zero_and_game(old_home, tactile_table):
    table = tactile_table(home=old_home, settings=old_home / "settings.toml")
    assert kinds(table)[:3] == ["ready", "resumed", "turn"]
    assert table.notices[0].t < 200  # With no stored zero it would take half a second.
    assert last(table, "resumed").text == "La partie reprend après 4 coups."


@pytest.mark.parametrize(
    ("name", "told"),
    [
        ("hall", ["resumed", "played"]),
        ("reed", ["played", "computer", "fault", "recovered", "new-game"]),
    ],
)
def test_recordings_replay(command, name, told):
    outcome = command("replay", "--json", FORMAT_1 / f"{name}.jsonl.gz")
    assert [notice["notice"] for notice in outcome.notices(*told)] == told
    assert outcome.err == ""


@pytest.mark.parametrize(
    ("name", "moves"),
    [
        # A take-back, a DONE on a refused tile and a first lesson, none of which goes so today.
        ("format-1/reader-take-back", ["c3 PPPP", "e5 XXXX", "a1 XXXX", "c4 LPPP"]),
        # Four in a row with no pad, which asked four questions a move.
        ("format-1/reed-questions", ["a1 LPPP", "b2 PPDP", "a2 LLPP"]),
        # The welcome, and a walk through the one long menu that chooses two games.
        ("format-1/long-menu", ["a1 LLLP", "a2 DDDP", "c3 PPPP", "e5 XXXX"]),
        # The course, with three DONEs for ASK, one tile for three marks, and a DONE for each rule.
        ("format-1/course", ["d4 XXXX", "b2 PPPP"]),
        ("format-2/othello", ["f5"]),
        ("format-2/short-lists", ["c3 LPPP", "a1 LPPP"]),
    ],
)
def test_presses_answer_the_questions_of_their_day(command, name, moves):
    outcome = command("replay", "--json", FORMAT_1.parent / f"{name}.jsonl.gz")
    assert [notice["move"] for notice in outcome.notices("played")] == moves


def test_a_recordings_later_game_is_dealt_as_it_was(command):
    dealt = command("replay", "--json", FORMAT_1 / "reed.jsonl.gz").notices("dealt")
    assert [notice["mission"] for notice in dealt] == ["square-V", "ell-Y", "ell-Y", "line-G"]


def test_an_exported_game_plays(command):
    script = (FORMAT_1 / "exported.txt").read_text()
    assert command("simulate", "--json", typed=script).notices("over")[0]["winner"] == 1
