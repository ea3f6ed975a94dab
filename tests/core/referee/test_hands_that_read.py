"""Pieces on plain switches, among hands that lift them in order to read them."""

import pytest

from support.words import named
from tactiboard.sim.scripts import changing


def told(table, *kinds):
    return [notice for notice in table.notices if notice.notice in kinds]


def carry(table, origin, cell, piece):
    table.lift(origin)
    table.put(cell, piece)


def read(table, cell, piece):
    carry(table, cell, cell, piece)


@pytest.fixture
def table(tactile_table):
    """White's pawn on e4 can take d5."""
    table = tactile_table("chess", board="presence")
    table.play("e2e4", "d7d5")
    return table


def test_reading_their_piece_and_then_lifting_ones_own_is_no_capture(table):
    read(table, "d5", "black-pawn")
    table.lift("e4")
    table.wait(10)
    table.done(1)
    assert table.notices[-1].reason == "no-tile"
    table.put("e5", "white-pawn")
    table.done(1)
    assert told(table, "played", "repair")[-1].move == "e4e5"
    assert not told(table, "repair")


def test_with_two_pieces_in_the_air_nobody_knows_which_has_landed(table):
    table.lift("g1")
    carry(table, "b1", "f3", "white-knight")
    table.done(1)
    assert (table.notices[-1].notice, len(told(table, "played"))) == ("declined", 2)
    table.put("b1", "white-knight")
    table.done(1)
    assert told(table, "played")[-1].move == "g1f3"


def test_a_piece_that_is_lifted_after_the_move_holds_nothing_up(table):
    carry(table, "g1", "f3", "white-knight")
    table.lift("a2")
    table.done(1)
    assert told(table, "played")[-1].move == "g1f3"


def test_an_unlawful_capture_is_taught_on_done_and_not_while_it_may_be_reading(table):
    with table.expect_silence():
        table.lift("a1")
        table.lift("a7")
        table.put("a7", "white-rook")
        table.wait(5)
    table.done(1)
    assert table.notices[-1].reason == "refused"
    assert named("a7") in table.notices[-1].text


def test_a_wrong_move_to_the_cell_that_a_capture_has_left_is_no_take_back(table):
    table.play("e4d5")
    carry(table, "e8", "e4", "black-king")
    assert table.notices[-1].notice == "refused"


def test_castling_may_begin_with_the_rook_and_pause_with_the_king_in_hand(tactile_table):
    table = tactile_table("chess", board="presence", fen="4k3/8/8/8/8/8/8/4K2R w K - 0 1")
    carry(table, "h1", "f1", "white-rook")
    table.lift("e1")
    table.wait(10)
    table.put("g1", "white-king")
    table.done(1)
    assert [notice.move for notice in told(table, "played", "repair")] == ["e1g1"]


def test_a_piece_may_rest_between_two_jumps(tactile_table):
    table = tactile_table("draughts", board="presence", fen="W:W32:B28,19,1")
    carry(table, "d4", "f6", "white-man")
    table.wait(10)
    table.done(1)
    assert table.notices[-1].notice == "declined"
    carry(table, "f6", "h8", "white-man")
    table.lift("e5")
    table.lift("g7")
    table.done(1)
    assert [notice.move for notice in told(table, "played", "repair", "refused")] == ["32x14"]


@pytest.mark.parametrize("name", ["chess", "draughts", "checkers", "othello"])
def test_a_verdict_generates_no_moves(tactile_table, monkeypatch, name):
    table = tactile_table(name, board="presence")
    position = table._table.controller.match.position
    move = next(iter(position.legal_moves()))
    monkeypatch.setattr(type(position), "legal_moves", lambda _: pytest.fail("on the scan thread"))
    for line in changing(position.board, move.changes, pad=False):
        table._gestures.perform(line)
    assert told(table, "fits")[-1].move == str(move)
