import sys

import pytest

from support.fingertip import Fingertip
from support.games import as_move, kinds, last, position
from support.words import spoken
from tactiboard.model.notation import Bonus, Cell, Face, cells


def follow(table):
    wanted = last(table, "computer")
    table.put(wanted.cell, wanted.face)
    return wanted


def test_the_hand_is_guided_until_the_computers_tile_lies_right(tactile_table):
    table = tactile_table(computers=[1], level=1)
    follow(table)
    table.play("f1 XXXX" if last(table, "played").face == "PPPP" else "f1 PPPP")
    wanted = last(table, "computer")
    free = next(cell for cell in ("a1", "a6", "f6") if cell not in {n.cell for n in table.notices})
    for cell, face, advice in [
        (wanted.cell, "DPPP", "That is the wrong tile."),
        (free, wanted.face, "That is "),
        (wanted.cell, str(Face(wanted.face).turned()), "Nearly. Turn it a quarter turn anti"),
    ]:
        table.put(cell, face)
        assert table.notices[-1].text.startswith(advice)
        table.lift(cell)
    follow(table)
    assert kinds(table)[-2:] == ["played", "turn"]
    assert "refused" not in kinds(table)


def test_three_mistakes_with_the_computers_tile_are_three_short_vibrations(tactile_table):
    table = tactile_table(computers=[1], level=1)
    follow(table)
    table.play("f1 XXXX" if last(table, "played").face == "PPPP" else "f1 PPPP")
    wanted, finger = last(table, "computer"), Fingertip(table, 2)
    free = next(cell for cell in ("a1", "a6", "f6") if cell not in {n.cell for n in table.notices})
    finger.skip()
    felt = []
    for cell, face in [
        (wanted.cell, "DPPP"),
        (wanted.cell, Face(wanted.face).turned()),
        (free, wanted.face),
    ]:
        table.put(cell, face)
        felt += finger.signals()
        table.lift(cell)
        finger.skip()
    assert felt == [("no", []), ("no", [3]), ("no", list(Cell.parse(wanted.cell).numbers))]


def test_done_after_the_computers_tile_is_harmless(tactile_table):
    table = tactile_table(computers=[2])
    table.play("c3 PPPP")
    follow(table)
    table.done(1)
    assert (table.notices[-1].notice, table.notices[-1].cue) == ("answer", "taken")
    table.done(1)
    assert table.notices[-1].reason == "no-tile"


def test_a_tile_lifted_in_the_computers_turn_is_asked_back_whatever_it_has_drawn(tactile_table):
    table = tactile_table("connect4", computers=[2], level=1, seed=1)
    table.play("d4 GGVR", "e4 GGGV")
    table.put("a1", "GRRB/cover")
    assert last(table, "computer").cell != "e4"
    table.lift("e4")
    table.wait(10)
    assert last(table, "repair").text == spoken("repair.empty", cell="e4")
    table.put("e4", "GGGV")
    assert kinds(table)[-2:] == ["restored", "guide"]


@pytest.mark.parametrize(
    ("variants", "drawn"), [([], ["YYYG"]), (["double-draw"], ["YYYG", "GGGV"])]
)
def test_a_tile_drawn_for_the_computer_gets_no_verdict(tactile_table, variants, drawn):
    table = tactile_table("connect4", computers=[2], variants=variants)
    table.play("d4 YRRR", "e4 RGRR")
    table.notices.clear()
    for face in drawn:
        table.put("a1", face)
        table.lift("a1")
    assert set(kinds(table)) <= {"draw", "computer"}
    wanted = follow(table)
    assert Face(wanted.face).design in [Face(face).design for face in drawn]
    assert "played" not in kinds(table)
    table.done(1)
    assert (last(table, "played").seat, last(table, "played").cell) == (2, wanted.cell)


def test_one_done_takes_a_computers_move_back_and_it_then_waits(tactile_table):
    table = tactile_table(computers=[2])
    table.play("c3 PPPP")
    table.lift(follow(table).cell)
    table.notices.clear()
    table.done(1)
    table.wait(5)
    assert kinds(table) == ["undone", "turn", "guide"]
    table.done(1)
    assert table.notices[-1].notice == "computer"


def test_a_thinking_process_that_dies_does_not_stop_the_game(tactile_table, monkeypatch):
    monkeypatch.setattr(sys, "executable", "false")
    table = tactile_table(computers=[2])
    table.play("c3 PPPP")
    follow(table)
    assert last(table, "warning").fields["part"] == "computer"
    assert last(table, "played").seat == 2


@pytest.mark.parametrize("board", ["hall", "reed"])
def test_two_computers_are_served_through_a_whole_game_with_their_bonuses(table_with, board):
    table = table_with(game="connect4", board=board, size=6, computers=[1, 2], level=2, seed=0)
    now, bonuses = position("connect4", size=6), set()
    while not now.over:
        drawn = str(min(now.spare, key=lambda face: (not face.bonus, face.marks)))
        free = str(next(cell for cell in cells(6) if cell not in now.board))
        for place in ("pad", free) if board == "reed" else (free,):
            table.put(place, drawn)
        table.lift(free)
        move = as_move(last(table, "computer"))
        bonuses |= {move.face.bonus} if move.change or move.cell in now.board else set()
        table.play(str(move))
        now = now.after(move)
    assert bonuses == set(Bonus)
    assert kinds(table)[-1] == "over"
    assert not {"refused", "declined", "repair"} & set(kinds(table))
