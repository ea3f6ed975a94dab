"""The course asks for what only a learner who has understood can do."""

import importlib
import json
import sys
from dataclasses import replace

import pytest

from support.child import child_at
from support.games import position
from support.programs import ROOT
from support.words import says, spoken
from tactiboard.games import GAMES
from tactiboard.games.options import variant_sets
from tactiboard.model.messages import Phrase
from tactiboard.model.notation import Face, Seat


@pytest.fixture
def at_step(coached, tmp_path):
    """A table whose learner has finished those steps, and has gone on from there."""

    def make(*finished, game="quads", seat=1, **options):
        steps = ["buttons", "cells", *(step.format(game) for step in finished)]
        stored = {"progress": 1, "learners": {f"seat:{seat}": steps}}
        (tmp_path / "progress.json").write_text(json.dumps(stored))
        table = coached(game=game, home=tmp_path, **options)
        table.select(seat, "course")
        table.ask(seat)
        table.done(seat)
        return table

    return make


def passes(table, face, cell="d4"):
    before = len(table.notices)
    table.put(cell, face)
    told = [each.cue for each in table.notices[before:] if each.notice == "course"]
    table.lift(cell)
    return told[0] == "fits"


def is_played(table, move, seat=1):
    """A wrong tile is taken off again."""
    table.put(*move.split())
    before = len(table.notices)
    table.done(seat)
    if not (solved := table.notices[before].fields["solved"]):
        table.lift(move.split()[0])
    return solved


@pytest.mark.parametrize(("game", "design"), [("quads", "DPPX"), ("connect4", "RYGV")])
def test_one_tile_answers_only_one_question_whichever_way_round(at_step, game, design):
    table = at_step(game=game, size=6)
    assert sum(passes(table, face) for face in Face(design).rotations() * 3) == 1


@pytest.mark.parametrize(("seat", "along", "towards"), [(1, "PLXX", "XLPP"), (2, "XXPL", "PPXL")])
def test_the_ridges_must_be_told_apart_on_the_learners_far_side(at_step, seat, along, towards):
    table = at_step(seat=seat)
    assert not passes(table, towards)
    assert says(table.notices[-2], "course.other-mark", mark=Phrase("mark.X.some"))
    assert passes(table, along)
    assert not passes(table, "XXXX")  # After a mistake, it asks once more.
    assert passes(table, "PPPP")
    assert passes(table, towards)


@pytest.mark.parametrize(
    ("seat", "first", "own", "other"), [(1, 1, "L", "D"), (2, 1, "D", "L"), (2, 2, "L", "D")]
)
def test_tiles_are_sorted_into_the_learners_and_the_others(at_step, seat, first, own, other):
    table = at_step(game="four", seat=seat, more=f"game.first = {first}")
    table.done(seat)
    tries = [
        *((other + "PPP", False), ("PPPP", False), (own + "PPP", True)),
        *((own + "PPX", False), (other + "PPP", True)),
        *((other + "PPP", False), (other + "XXX", True)),
        *((own + "PPP", False), (own + "XXX", True)),
    ]
    assert [(face, passes(table, face)) for face, _ in tries] == tries
    assert "buzz" in table.notices[-1].text


def test_a_tile_that_goes_from_the_pad_to_a_cell_is_judged_once(at_step):
    table = at_step(board="reed")
    assert passes(table, "PLXX", "pad")
    with table.expect_silence():
        table.put("c3", "PLXX")


def test_a_symbol_is_explained_before_it_is_asked_for(at_step):
    table = at_step(game="connect4", size=6)
    assert all(passes(table, face) for face in ("RRRY", "YYYG", "GGGV", "VVVR", "BRRG"))
    assert says(table.notices[-1], "game.connect4.rules.wild")


def test_pressing_done_does_not_get_through_the_rules(at_step):
    table = at_step("marks:{}", "vibrations")
    for _ in range(12):
        table.done(1)
    assert not is_played(table, "c3 LPPP")
    assert is_played(table, "c3 PPPP")
    assert not is_played(table, "c4 XXXX")
    assert is_played(table, "e5 XXXX")
    table.done(1)
    assert not any(is_played(table, move) for move in ("c4 PPLP", "c4 LPXP", "c4 DPPP", "a1 LPPP"))
    assert is_played(table, "c4 LPPP")
    assert table.notices[-1].cue == "repair"


@pytest.mark.parametrize("seat", [1, 2])
@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_each_exercise_can_be_solved_in_every_variant(game, seat):
    for variants in variant_sets(game):
        left = position(game.name, variants=variants, size=game.usual_size)
        exercises = [each for each in game.exercises if each.rule in game.teaching(variants)]
        assert exercises
        for exercise in exercises:
            now = exercise.position(left, Seat(seat))
            left = now.after(next(m for m in now.plain_moves() if exercise.is_right(now, m)))


@pytest.mark.parametrize(
    ("game", "seat", "told"),
    [
        (
            "quads",
            1,
            [
                spoken("intro.seat", seat=1),
                spoken("intro.side", side=Phrase("game.quads.plays.first")),
                spoken("intro.computer.lay"),
            ],
        ),
        (
            "four",
            2,
            [
                spoken("intro.seat", seat=2),
                spoken("intro.side", side=Phrase("game.four.plays.second")),
                spoken("intro.computer"),
            ],
        ),
        ("connect4", 1, [spoken("intro.draw"), spoken("intro.draw.computer")]),
        (
            "checkers",
            1,
            [
                spoken("game.checkers.intro.side", side=Phrase("plays.first")),
                spoken("game.checkers.intro.computer.move"),
            ],
        ),
        (
            "othello",
            2,
            [
                spoken("game.othello.intro.side", side=Phrase("plays.second")),
                spoken("game.othello.intro.computer.lay"),
            ],
        ),
    ],
)
def test_a_beginner_is_told_their_part_before_the_first_game_only(coached, game, seat, told):
    table = coached(game=game, think=0.01)
    for name in ("easy-game", "new-game"):
        table.select(seat, name)
    first, second = (each.text for each in table.notices if each.notice == "new-game")
    assert [words for words in told if words not in first or words in second] == []


@pytest.fixture
def install(monkeypatch):
    def install(game):
        monkeypatch.setitem(GAMES._loaded, game.name, game)
        monkeypatch.setitem(GAMES._entries, game.name, GAMES._entries["quads"])
        return game.name

    return install


def test_a_plug_in_gets_its_piles_and_an_exercise_from_its_rules_alone(at_step, install):
    game = install(replace(GAMES["quads"], name="edges", exercises=(), mark_rules={}))
    table = at_step(game=game, seat=2)
    assert all(passes(table, face) for face in ("PPPP", "XXXX"))
    table.done(2)
    assert [passes(table, face) for face in ("LPPP", "DPPP")] == [False, True]

    table = at_step("marks:{}", "vibrations", game=game)
    for _ in range(12):
        table.done(1)
    assert [is_played(table, move) for move in ("c3 LPPP", "c3 PPPP")] == [False, True]


def test_a_child_gets_through_a_plug_in_whose_tiles_are_all_alike(install, monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "docs" / "example-game")
    game = install(importlib.import_module("tactiboard_islands").ISLANDS)
    del sys.modules["tactiboard_islands"]  # Other tests install changed copies of it.
    with child_at(game, "fr") as child:
        child.play_to_the_end()
    assert [each.fields["solved"] for each in child.notices if "solved" in each.fields][-1]
