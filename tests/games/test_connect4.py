from dataclasses import replace
from itertools import product
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from support.games import position, random_game, random_move
from tactiboard.games.connect4.shapes import new_shapes
from tactiboard.games.match import Match
from tactiboard.games.position import Completed, Dealt
from tactiboard.model.notation import Cell, Face, Move, cells
from tactiboard.model.tiles.tileset import TileSet

PICTURES = {
    "line": ["xxxx", "x/x/x/x", "x/.x/..x/...x", "...x/..x/.x/x"],
    "square": ["xx/xx"],
    "ell": ["xxx/x", "xxx/..x", "x/xxx", "..x/xxx", "xx/x/x", "xx/.x/.x", "x/x/xx", ".x/.x/xx"],
}
# Together these make a red square, across the edge between d4 and e4.
START, RED_SQUARE = "d4 YRRR", "e4 RGRR"


def brute_force_shapes(board):
    dots = {
        (2 * cell.column + x, 2 * cell.row + y): mark
        for cell, face in board.items()
        for (x, y), mark in zip([(0, 1), (1, 1), (1, 0), (0, 0)], face.marks, strict=True)
    }
    found = set()
    for shape, pictures in PICTURES.items():
        for picture, left, bottom in product(pictures, range(16), range(16)):
            rows = enumerate(picture.split("/"))
            places = [
                (left + x, bottom + y) for y, row in rows for x, c in enumerate(row) if c == "x"
            ]
            marks = {dots.get(place) for place in places} - {"W"}
            found |= {(f"{shape}-{c}", frozenset(places)) for c in "RYGV" if marks <= {c}}
    return found


boards = st.dictionaries(
    st.sampled_from(cells(8)), st.text("RRRRYGVBW", min_size=4, max_size=4).map(Face), max_size=50
)


@settings(max_examples=80)
@given(boards, boards)
def test_the_shape_finder_agrees_with_brute_force(before, changes):
    after = before | changes
    fresh = brute_force_shapes(after) - brute_force_shapes(before)
    found = new_shapes(before, after)
    assert set(map(str, found)) == {mission for mission, _ in fresh}
    under = [(mission, {Cell(x // 2, y // 2) for x, y in places}) for mission, places in fresh]
    assert all((str(mission), set(at)) in under for mission, at in found.items())


@settings(max_examples=10)
@given(st.integers(0, 10**6), st.integers(2, 4))
def test_taking_back_restores_every_position(seed, players):
    random, match = Random(seed), Match(position("connect4", players=players).setup)
    while not match.position.over:
        match.play(random_move(match.position, random))
    while match.moves:
        match.take_back()
        assert match.position == position("connect4", *map(str, match.moves), players=players)


def completed(now):
    return [(item.seat, str(item.mission)) for item in now.news if isinstance(item, Completed)]


def dealt(now):
    return [(item.seat, str(item.mission)) for item in now.news if isinstance(item, Dealt)]


def test_the_start_tile_is_central_scores_nothing_and_keeps_the_turn():
    start = position("connect4", variants=["young"])
    assert {str(move.cell) for move in start.placements()} == {"d4", "e4", "d5", "e5"}
    assert start.bonus(Face.parse("RYYB/turn")) is None
    now = start.after(Move.parse("d4 RRRR"))
    assert (now.mover, now.scores) == (1, {1: 0, 2: 0})


def test_a_mission_is_shared_and_replaced_clockwise_from_the_mover():
    pile = ["square-R", "line-V", "line-G", "ell-G", "ell-V", "square-R", "ell-R", "line-Y"]
    now = position("connect4", START, RED_SQUARE, players=3, missions=pile)
    assert completed(now) == [(1, "square-R"), (3, "square-R")]
    assert dealt(now) == [(1, "ell-R"), (3, "line-Y")]
    assert now.scores == {1: 1, 2: 0, 3: 1}  # The red L that lies there is not for a replacement.


def test_a_shape_that_the_mover_has_no_card_for_scores_for_nobody():
    pile = ["line-V", "line-G", "square-R", "ell-R"]
    assert completed(position("connect4", START, RED_SQUARE, missions=pile)) == []


def test_of_two_equal_cards_one_scores_a_turn_and_an_empty_pile_replaces_none():
    now = position("connect4", START, RED_SQUARE, missions=["square-R", "square-R"])
    assert (now.scores[1], list(map(str, now.hands[1])), dealt(now)) == (1, ["square-R"], [])


def test_the_young_get_one_point_a_turn_and_no_cards():
    now = position("connect4", START, RED_SQUARE, variants=["young"])
    assert (now.scores, now.hands) == ({1: 1, 2: 0}, {1: (), 2: ()})


@pytest.mark.parametrize(("scores", "winner"), [((3, 3, 3), 1), ((2, 3, 3), 2), ((2, 2, 3), 3)])
def test_who_gets_to_four_together_wins_clockwise_from_the_mover(scores, winner):
    now = position("connect4", START, players=3, missions=["square-R", "line-V"] * 3)
    now = replace(now, scores=dict(enumerate(scores, 1)))
    assert now.after(Move.parse(RED_SQUARE)).winner == winner


def test_a_full_board_with_equal_scores_is_a_draw():
    start = position("connect4", size=6, missions=[])
    end = position("connect4", *random_game(start, 1), size=6, missions=[])
    assert (len(end.board), end.over, end.winner) == (36, True, None)


def test_when_the_tiles_run_out_most_missions_win():
    setup = position("connect4", variants=["young"]).setup
    two = [tile for tile in setup.tiles.tiles if str(tile.face) in ("RRRY", "RRRG")]
    start = replace(setup, tiles=TileSet(tuple(two))).start()
    assert start.after(Move.parse(START)).after(Move.parse(RED_SQUARE)).winner == 1


def test_the_new_tile_counts_towards_surrounding_and_the_rim_does_not():
    three_sides = position("connect4", START, "c4 RGRR", "e4 YYYG", "d5 GGGV")
    assert three_sides.refusal(Move.parse("d3 RYYB/turn d4 RYRR")).reason == "surrounded"
    assert not three_sides.refusal(Move.parse("f4 RYYB/turn d4 RYRR"))
    corner = replace(three_sides, board={Cell(0, 0): Face("YRRR"), Cell(1, 0): Face("RGRR")})
    assert not corner.refusal(Move.parse("a2 RYYB/turn a1 RYRR"))


def test_shuffled_replacements_do_not_simply_come_up_again():
    pile = ["square-R", *map(str, position("connect4").setup.pile)]
    match = Match(position("connect4", missions=pile).setup, shuffle_seed=5)
    for move in (START, RED_SQUARE):
        match.play(Move.parse(move))
    before = match.setup.pile
    match.take_back()
    assert match.setup.pile[:4] == before[:4]
    assert match.setup.pile != before
    assert sorted(match.setup.pile) == sorted(before)
