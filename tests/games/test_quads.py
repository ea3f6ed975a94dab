from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from support.games import OPENING, position, random_game
from tactiboard.games.placing import Position
from tactiboard.games.quads.rules import owner
from tactiboard.model.notation import Face, Move, Side, cells


def count_sequences(now, depth):
    if depth == 1:
        return sum(1 for _ in now.placements())
    return sum(count_sequences(now.after(move), depth - 1) for move in now.placements())


@pytest.mark.parametrize(
    ("moves", "variants", "counts"),
    [
        ((), (), [72, 2_280, 268_048]),
        ((), ["border"], [52, 992, 111_760]),
        (OPENING, (), [152, 24_396, 4_204_734]),
        (OPENING, ["border"], [142, 21_210, 3_332_356]),
    ],
)
def test_move_counts(moves, variants, counts):
    start = position("quads", *moves, variants=variants)
    assert [count_sequences(start, depth) for depth in (1, 2, 3)] == counts


@pytest.mark.parametrize(
    ("moves", "move", "reason"),
    [
        ((), "g1 DPPP", "outside"),
        ((), "a1 DPPP", "not-yours"),
        ((), "a1 LXXX", "neutral-first"),
        (["a2 PPPP"], "a1 XXXX", "neutral-adjacent"),
        (["c3 PPPP"], "d4 XXXX", None),
        (OPENING, "a1 LXXX", "isolated"),
        (["a2 PPPP", "e5 XXXX"], "a1 LXXX", "mismatch"),
        (["a2 PPPP", "e5 XXXX"], "a1 PLXX", "rim"),
        (["a2 PPPP", "e5 XXXX"], "a1 PXLL", None),
        ((), "a1 XXXX", "rim"),
    ],
)
def test_the_first_reason_that_applies_is_given(moves, move, reason):
    refusal = position("quads", *moves, size=8, variants=["border"]).refusal(Move.parse(move))
    assert (refusal and refusal.reason) == reason


def test_a_mismatch_says_what_lies_against_what():
    refusal = position("quads", *OPENING).refusal(Move.parse("c4 PPLP"))
    assert refusal.clash == (Side.NEAR, "L", "P")


def test_each_seat_has_seventeen_tiles():
    assert Counter(map(owner, position("quads").spare.elements())) == {1: 17, 2: 17, None: 2}


@settings(max_examples=6)
@given(st.integers(0, 10**6), st.sampled_from([(), ("border",)]))
def test_the_quick_list_of_moves_is_all_that_is_not_refused_and_who_has_none_loses(seed, variants):
    now = position("quads", variants=variants)
    for move in random_game(now, seed):
        assert set(now.placements()) == set(Position.placements(now)) != set()
        mover, now = now.mover, now.after(Move.parse(move))
    assert list(Position.placements(now)) == []
    assert (now.over, now.winner) == (True, mover)


@given(st.sampled_from(cells(8)), st.text("LDPX", min_size=4, max_size=4))
def test_notation_round_trips(cell, marks):
    move = Move(cell, Face(marks))
    assert Move.parse(str(move).swapcase()) == move
    assert move.face.turned().marks == marks[3] + marks[:3]
