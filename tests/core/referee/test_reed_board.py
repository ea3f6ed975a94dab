import pytest

from support.four import ROUGH, SMOOTH
from support.games import OPENING, kinds, last
from support.menu import pick, pick_marks
from support.words import named


@pytest.fixture
def table(tactile_table):
    table = tactile_table(board="reed")
    table.play(*OPENING)
    table.notices.clear()
    return table


def test_the_tile_that_lands_is_the_one_last_shown(table):
    table.put("pad", "LXXX")
    table.lift("pad")
    table.put("pad", "LPPP")
    table.put("c4", "LPPP")
    assert [(each.notice, each.face) for each in table.notices] == [
        ("shown", "LXXX"),
        ("shown", "LPPP"),
        ("fits", "LPPP"),
    ]


def test_a_played_tile_may_be_lifted_and_put_back_without_the_pad(table):
    with table.expect_silence():
        table.lift("c3")
        table.put("c3", "PPPP")
        table.wait(3)


def test_a_tile_that_was_not_shown_is_asked_about_and_not_played(table):
    table.put("c4", "LPPP")
    table.done(1)
    assert kinds(table) == ["unnamed", "declined"]


def test_with_no_pad_a_tile_is_named_side_by_side_as_its_player_feels_it(tactile_table):
    table = tactile_table(board="reed", pad=False)
    for seat, cell, face, sides in [
        (1, "c3", "PPPP", "PPPP"),
        (2, "e5", "XXXX", "XXXX"),
        (1, "c4", "LPPP", "LPPP"),
        (2, "c2", "PPDP", "DPPP"),
    ]:
        table.put(cell, face)
        pick_marks(table, seat, sides)
        assert (table.notices[-1].notice, table.notices[-1].face) == ("fits", face)
        table.done(seat)
        assert last(table, "played").cell == cell


@pytest.mark.parametrize("pad", [True, False])
def test_nothing_is_asked_where_the_rules_leave_nothing_open(tactile_table, pad):
    table = tactile_table("four", board="reed", pad=pad)
    table.notices.clear()
    for seat, cell, face in [(1, "a1", SMOOTH[3]), (2, "b1", ROUGH[3])]:
        table.put(cell, face)
        table.done(seat)
    assert kinds(table) == ["fits", "played", "turn"] * 2


def test_a_tile_on_the_pad_may_be_the_one_that_an_unnamed_tile_was_taken_for(tactile_table):
    table = tactile_table("four", board="reed")
    table.put("a1", SMOOTH[3])
    table.done(1)
    table.play(f"b1 {ROUGH[0]}", f"c1 {last(table, 'played').face}")
    table.lift("a1")
    table.put("pad", SMOOTH[3])
    with table.expect_silence():
        table.put("a1", SMOOTH[3])
        table.wait(3)


def test_a_question_with_one_answer_is_left_out(tactile_table, tmp_path):
    (few := tmp_path / "few.csv").write_text(
        "face,nw,ne,se,sw\nPPPP,2,2,1,0\nXXXX,2,2,0,1\nLLLL,2,2,0,-1\n"
    )
    table = tactile_table(board="reed", pad=False, tiles=few)
    table.put("c3", "XXXX")
    pick_marks(table, 1, "X")
    assert (table.notices[-1].notice, table.notices[-1].face) == ("fits", "XXXX")


def test_a_broken_pad_hands_over_to_the_buttons(table):
    table.stick_sensor("pad")
    table.wait(2)
    table.put("c4", "LPPP")
    pick_marks(table, 1, "LPPP")
    assert (table.notices[0].notice, table.notices[-1].notice) == ("fault", "fits")


def test_a_tile_that_was_shown_is_forgotten_with_its_game(tactile_table):
    table = tactile_table(board="reed")
    table.put("pad", "LPPP")
    table.select(1, "game", "connect4")
    for _ in range(6):
        table.ask(1)
    assert "tile" not in [notice.fields.get("topic") for notice in table.notices]


def test_a_move_onto_a_dead_reed_is_declared_with_the_buttons(table):
    table.stick_reed("c2", closed=False)
    with table.expect_silence():
        table.put("c2", "PPLP")
    table.select(1, "name")
    pick(table, 1, named("c2"))
    pick_marks(table, 1, "PPLP")
    table.done(1)
    assert (last(table, "played").cell, last(table, "played").face) == ("c2", "PPLP")
    table.play("c4 DPPP")
