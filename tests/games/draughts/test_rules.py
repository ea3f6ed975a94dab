"""The rules of both kinds of draughts, with no table."""

import pytest

from support.draughts import square
from support.games import position
from tactiboard.games import GAMES, BadInput, Budget, Cell
from tactiboard.games.draughts.fen import to_fen
from tactiboard.games.strategy import strategy_for
from tactiboard.output.wording import wording

MANY_CAPTURES = "B:BK17,K24:W6,9,10,11,20,21,22,23,30,K31,33,37,41,42,43,44,46"
WOLDOUBY = "W:W25,27,28,30,32,33,34,35,37,38:B12,13,14,16,18,19,21,23,24,26"


def count(now, depth):
    moves = now.plain_moves()
    return len(moves) if depth == 1 else sum(count(now.after(move), depth - 1) for move in moves)


def legal(game, fen):
    return {str(move) for move in position(game, fen=fen).plain_moves()}


def said(now, phrase, language="en"):
    return wording(language, now.setup.game.name).say(phrase)


def is_quiet(now):
    own, other, kings, is_first = now.diagram
    return not any(map(now.movement.captures, (now.diagram, (other, own, kings, not is_first))))


def wander(now, plies):
    """Moves kings to positions that are new, and offers nothing to take."""
    for _ in range(plies):
        assert not now.over
        afters = (now.after(move) for move in now.plain_moves() if "king" in str(move.face))
        now = min(filter(is_quiet, afters), key=lambda each: each.occurrences)
    return now


@pytest.mark.parametrize(
    ("game", "fen", "counts"),
    [
        ("draughts", "", [9, 81, 658, 4265, 27117, 167140]),
        ("draughts", MANY_CAPTURES, [14, 55, 1168, 5432]),
        ("draughts", WOLDOUBY, [6, 12, 30, 73, 215, 590]),
        ("checkers", "", [7, 49, 302, 1469, 7361, 36768, 179740]),
    ],
)
def test_the_moves_are_as_many_as_published(game, fen, counts):
    start = position(game, fen=fen)
    assert [count(start, depth) for depth in range(1, len(counts) + 1)] == counts


@pytest.mark.parametrize(
    ("game", "cells"),
    [
        ("draughts", {"a1": 46, "i1": 50, "b10": 1, "j10": 5}),
        ("checkers", {"a1": 4, "g1": 1, "b8": 32, "h8": 29}),
    ],
)
def test_the_squares_have_their_usual_numbers(game, cells):
    assert {name: GAMES[game].squares[Cell.parse(name)] for name in cells} == cells


@pytest.mark.parametrize(
    ("game", "fen", "moves"),
    [
        pytest.param("draughts", "W:W28,50:B32,1", {"28x37"}, id="a man takes backwards"),
        pytest.param("draughts", "W:W33,K47:B28,18,42", {"33x13"}, id="the most, by any piece"),
        pytest.param("draughts", "W:WK46:B19,1", {"46x14", "46x10", "46x5"}, id="a king flies"),
        pytest.param("draughts", "W:WK46:B37,32", {"46-41"}, id="never two at a jump"),
        pytest.param("draughts", "W:W38:B32,22,23,33,1", {"38x38"}, id="either way round is one"),
        pytest.param(
            "draughts",
            "W:WK47:B42,29,19,14,31",
            {"47x38x24x13x36", "47x38x20x9x36"},
            id="the way is written if it matters",
        ),
        pytest.param("checkers", "B:W10,32:B14", {"14-17", "14-18"}, id="a man takes forwards"),
        pytest.param("checkers", "B:W10,32:BK14", {"14x7"}, id="a king takes backwards"),
        pytest.param("checkers", "B:W14,15,23:B10", {"10x17", "10x26"}, id="any capture, whole"),
        pytest.param("checkers", "B:W26,27:B22", {"22x31"}, id="a crowning ends the move"),
    ],
)
def test_these_are_the_legal_moves(game, fen, moves):
    assert legal(game, fen) == moves


@pytest.mark.parametrize(
    ("game", "fen", "move", "after"),
    [
        ("draughts", "W:W13:B8,7,25", "13x11", "B:W11:B25"),
        ("draughts", "W:W13:B8,25", "13x2", "B:WK2:B25"),
        ("draughts", "B:W6:B41", "41-46", "W:W6:BK46"),
        ("checkers", "W:W5:B12", "5-1", "B:WK1:B12"),
    ],
)
def test_a_man_is_crowned_only_if_it_stops_on_the_far_row(game, fen, move, after):
    assert to_fen(position(game, move, fen=fen)) == after


@pytest.mark.parametrize(
    ("fen", "move", "why"),
    [
        ("W:W28:B23", "28x19", "Black has no piece left."),
        ("W:W26,27:B16", "26-21", "Black cannot move."),
    ],
)
def test_whoever_cannot_move_has_lost(fen, move, why):
    end = position("draughts", move, fen=fen)
    assert (end.over, end.winner, said(end, end.ending())) == (True, 1, why)


@pytest.mark.parametrize(
    ("fen", "plies", "why"),
    [
        ("W:WK50:BK1", 10, "lone king"),
        ("W:WK50,K49:BK1", 10, "lone king"),
        ("W:WK50,46,47:BK2", 32, "lone king"),
        ("W:WK50,46:BK1,5", 50, "25 moves"),
    ],
)
def test_an_ending_that_goes_nowhere_is_drawn_on_time(fen, plies, why):
    end = wander(position("draughts", fen=fen), plies)
    assert (end.over, end.winner) == (True, None)
    assert why in said(end, end.ending())


def test_at_checkers_a_draw_that_nobody_claims_comes_after_eighty_king_moves_each():
    moves = ["1-5", "32-28", "5-1", "28-32"] * 40
    assert not position("checkers", *moves[:-1], fen="B:WK32:BK1").over
    end = position("checkers", *moves, fen="B:WK32:BK1")
    assert (end.over, end.winner, end.ending().key) == (True, None, "draw.kings")


def test_a_lone_king_gains_no_time_by_a_capture():
    now = position("draughts", fen="B:WK50,K49,K28:BK5")
    assert now.plies_left == 32
    assert now.after(now.parse("5x37")).plies_left == 10
    late = type(now)(setup=now.setup, board=now.board, mover=now.mover, plies_left=3)
    assert late.after(late.parse("5x37")).plies_left == 2


@pytest.mark.parametrize(
    ("game", "fen", "there_and_back"),
    [
        ("draughts", "W:WK50,46:BK1,5", ["50-44", "1-7", "44-50", "7-1"]),
        ("checkers", "B:WK32:BK1", ["1-5", "32-28", "5-1", "28-32"]),
    ],
)
def test_a_third_repetition_may_be_claimed_and_ends_nothing(game, fen, there_and_back):
    moves = there_and_back * 2
    assert position(game, *moves[:-1], fen=fen).draw_to_claim() is None
    now = position(game, *moves, fen=fen)
    assert (now.draw_to_claim().key, now.over) == ("draw.repetition", False)


def test_forty_king_moves_each_may_be_claimed_at_checkers_until_a_man_moves():
    now = wander(position("checkers", fen="B:WK32,K30,29:BK1,K3,4"), 79)
    assert now.draw_to_claim() is None
    now = wander(now, 1)
    assert "40 moves" in said(now, now.draw_to_claim())
    assert now.after(now.parse("4-8")).draw_to_claim() is None


@pytest.mark.parametrize(
    ("number", "attackers"), [(28, [5, 22]), (22, [28]), (17, [22]), (50, []), (45, [])], ids=str
)
def test_a_square_is_attacked_by_those_that_could_take_a_piece_on_it(number, attackers):
    found = position("draughts", fen="W:W28,50:B22,K5").attackers(square("draughts", number))
    assert found == [square("draughts", each) for each in attackers]


@pytest.mark.parametrize(
    ("fen", "move", "merit"),
    [
        ("W:W28,50:B23,1", "28x19", "why.only-move"),
        ("W:W6,50:B25", "6-1", "why.crowns"),
        ("W:W28:B23,22,1", "28x19", "why.gains"),
        pytest.param("W:W32,38,43:B22,1", "32-28", None, id="an even exchange"),
        ("W:W33,50:B28,22,17", "33-29", "why.saves"),
        ("W:W50:B1", "50-45", None),
    ],
)
def test_a_move_has_its_merit(fen, move, merit):
    now = position("draughts", fen=fen)
    found = now.merit(now.parse(move))
    assert (found and found.key) == merit


@pytest.mark.parametrize("language", ["en", "fr"])
def test_no_two_moves_sound_alike(language):
    now = position("draughts", fen=MANY_CAPTURES)
    assert len({said(now, now.describe(move), language) for move in now.plain_moves()}) == 14


@pytest.mark.parametrize(
    "text",
    [
        "W:W31-33,K46:B1,2",
        ' [FEN "W:B1,2:WK46,31,32,33."]\r\n',
        "w : w 31, 32, 33, k46 : b 01, 02",
        "W:W31,32,33,K46:B1,2:H0:F1",
    ],
)
def test_fen_is_read_as_people_and_programs_write_it(text):
    assert to_fen(position("draughts", fen=text)) == "W:W31,32,33,K46:B1,2"


@pytest.mark.parametrize(
    ("game", "fen", "cause"),
    [
        ("draughts", "8/8/8/8/8/8/8/K1k5 w - - 0 1", "is no FEN of draughts"),
        ("draughts", "W:W31:W32", "is no FEN of draughts"),
        ("draughts", "W:W31,Q5:B1", "'Q5' is neither a square"),
        ("draughts", "W:W35-31:B1", "'35-31' is neither a square"),
        ("draughts", "W:W31:B1,31", "square 31 is named twice"),
        ("checkers", "W:W33:B1", "no square 33; they run from 1 to 32"),
        ("draughts", "W:W3:B10", "would be a king; write K3"),
        ("draughts", "W:W:B10", "the game is over"),
        ("draughts", "W:W31:B", "the game is over"),
        ("checkers", "B:W20-32:B1", "more pieces than the set"),
    ],
)
def test_a_bad_fen_is_refused_with_its_cause(game, fen, cause):
    with pytest.raises(BadInput, match=cause):
        position(game, fen=fen)


@pytest.mark.parametrize(
    ("game", "fen", "shot"),
    [("draughts", "W:W32,38,43:B19,23,31", "32-28"), ("checkers", "B:W22,24,27:B8,11,15", "15-19")],
)
def test_the_computer_gives_a_man_to_take_two(game, fen, shot):
    now = position(game, fen=fen)
    move = strategy_for(now).best(now.plain_moves(), Budget(nodes=2000))
    assert (str(move), now.merit(move).key) == (shot, "why.shot")
