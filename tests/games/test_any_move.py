"""Plug-ins whose moves are more than a laid tile, on every kind of board."""

import importlib
import sys
from dataclasses import replace

import pytest

from support.games import kinds, last
from support.programs import ROOT
from support.words import named, says
from tactiboard.games import GAMES, BadInput, Cell

BOARDS = ["hall", "reed", "reader"]
PEG = "round-peg"
SOLUTION = "d1-b1 a1-c1 a3-a1 c2-a2 d3-d1 b4-b2 c4-c2 a1-a3 d1-b1 b1-b3 a3-c3 c2-c4 d4-b4 a4-c4"


@pytest.fixture
def toys(monkeypatch):
    for folder in ("example-game", "example-pegs"):
        monkeypatch.syspath_prepend(ROOT / "docs" / folder)
    yield importlib.import_module("support.toy_games")
    for name in ("support.toy_games", "tactiboard_islands", "tactiboard_pegs"):
        del sys.modules[name]  # Other tests install changed copies of the examples.


@pytest.fixture
def install(monkeypatch):
    def install(game):
        monkeypatch.setitem(GAMES._loaded, game.name, game)
        monkeypatch.setitem(GAMES._entries, game.name, GAMES._entries["quads"])
        return game.name

    return install


@pytest.fixture
def pegs(toys, install, tactile_table):
    return lambda **options: tactile_table(install(toys.PEGS), **options)


def jump(table, start, end):
    table.lift(start)
    table.put(end, PEG)


@pytest.mark.parametrize("board", BOARDS)
def test_one_player_jumps_to_the_end(pegs, board):
    table = pegs(board=board)
    table.play(*SOLUTION.split())
    assert [n.move for n in table.notices if n.notice == "played"] == SOLUTION.split()
    assert (last(table, "over").winner, last(table, "over").cue) == (1, "won")


def test_a_lone_player_may_resign_and_has_nobody_to_draw_with(pegs):
    table = pegs()
    table.play(SOLUTION.split()[0])
    with pytest.raises(BadInput, match="draw"):
        table.select(1, "draw")
    table.select(1, "resign")
    over = last(table, "over")
    assert (over.winner, over.reason, over.cue) == (None, "resigned", "lost")


@pytest.mark.parametrize("any_seat_starts", [False, True])
def test_another_seat_starts_a_plug_in_only_if_it_says_so(
    toys, install, tactile_table, any_seat_starts
):
    islands = importlib.import_module("tactiboard_islands").ISLANDS
    table = tactile_table(install(replace(islands, any_seat_starts=any_seat_starts)))
    table.play("b1 OOOO")
    table.select(2, "resign")
    table.lift("b1")
    table.select(1, "rematch")
    table.play("b1 OOOO", "a3 OOOO", "c4 OOOO", "d2 OOOO")
    assert last(table, "over").winner == (1 if any_seat_starts else 2)
    if not any_seat_starts:
        with pytest.raises(BadInput, match="first"):
            table.select(1, "first", "2")


@pytest.mark.parametrize("board", BOARDS[:2])
@pytest.mark.parametrize("order", ["012", "021", "201"])
def test_the_steps_of_a_move_come_in_any_order(pegs, board, order):
    table = pegs(board=board)
    steps = [lambda: table.lift("b3"), lambda: table.put("b1", PEG), lambda: table.lift("b2")]
    for step in order:
        steps[int(step)]()
    table.done(1)
    assert last(table, "played").fields["changes"] == {"b1": PEG, "b3": None, "b2": None}


@pytest.mark.parametrize("board", BOARDS[:2])
def test_half_a_move_is_not_played_and_a_wrong_one_gets_its_reason(pegs, board):
    table = pegs(board=board)
    jump(table, "b2", "b1")
    assert last(table, "refused").reason == "no-jump"
    jump(table, "b1", "b2")
    jump(table, "b3", "b1")
    table.done(1)
    assert table.notices[-1].notice == "declined"
    assert named("b2") in table.notices[-1].text
    assert "played" not in kinds(table)


def test_a_jump_that_is_put_back_is_taken_back(pegs):
    table = pegs()
    table.play("b3-b1")
    jump(table, "b1", "b3")
    table.put("b2", PEG)
    table.done(1)
    assert last(table, "undone").moves == 1
    table.play("d1-b1")


def test_on_a_reader_the_buttons_alone_move_a_piece(pegs):
    table = pegs(board="reader")
    table.done(1)
    assert table.notices[-1].fields == {"question": "piece", "option": "b3"}
    table.ask(1)
    while "played" not in kinds(table):
        table.done(1)
        assert len(table.notices) < 20
    assert last(table, "played").move == "d1-b1"


@pytest.mark.parametrize("size", range(3, 11))
def test_a_game_has_any_size(toys, install, tactile_table, size):
    table = tactile_table(install(toys.pegs_on(size)))
    corner, end = Cell(size - 1, size - 1), Cell(size - 3, size - 1)
    table.play(f"{corner}-{end}", f"{end}-{Cell(size - 3, size - 3)}")
    assert last(table, "over").winner == 1


@pytest.mark.parametrize("board", BOARDS)
def test_a_game_of_laying_may_change_other_cells(toys, install, tactile_table, board):
    table = tactile_table(install(toys.SINKING), board=board)
    table.play("a1 OOOO")
    since = len(table.notices)
    table.play("c1 OOOO")
    assert last(table, "played").fields["changes"] == {"c1": "OOOO", "a1": None}
    key = "lay.then-take" if board == "reader" else "clear"
    assert any(says(notice, key, cell="a1") for notice in table.notices[since:])
    assert "repair" not in kinds(table)


def test_only_what_the_sensors_leave_open_is_asked(toys, install, tactile_table):
    asked = {}
    for board in BOARDS[:2]:
        table = tactile_table(install(toys.CROWNING), board=board)
        table.lift("a1")
        table.put("a2", "white-disc")
        table.done(1)
        if "choice" in kinds(table):
            table.ask(1)
            table.done(1)
        asked[board] = [n.move for n in table.notices if n.notice == "choice"]
        assert last(table, "played").move == "a2=white"
    assert asked == {"hall": [], "reed": ["a2=black", "a2=white"]}


@pytest.mark.parametrize("board", BOARDS[:2])
def test_the_piece_that_the_computer_moves_may_be_felt_first(toys, install, tactile_table, board):
    table = tactile_table(install(toys.DUEL), board=board, computers=[1], level=1)
    end, start, jumped = last(table, "computer").fields["changes"]
    with table.expect_silence():
        for cell in (start, jumped):
            table.lift(cell)
            table.put(cell, PEG)
        table.wait(10)
    table.lift("a4")
    table.wait(5)
    table.put("a4", PEG)
    assert last(table, "guide").fields["source"] == start
    jump(table, start, end)
    table.lift(jumped)
    assert kinds(table)[-2:] == ["played", "turn"]
