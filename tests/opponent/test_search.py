from dataclasses import replace
from random import Random

import pytest

from benchmarks.strength import any_mission, at_random, computer, match, most_moves
from support.games import OPENING, position, random_game
from tactiboard.games import GAMES
from tactiboard.games.budget import Budget
from tactiboard.games.match import Match
from tactiboard.model.notation import Face, Move
from tactiboard.opponent.question import PackedPosition
from tactiboard.opponent.search import choose_move
from tactiboard.opponent.thinker import Thinker


def level(number):
    return computer(number, lambda: Budget(nodes=3000))


@pytest.mark.parametrize(
    ("game", "stronger", "weaker"),
    [
        ("quads", level(3), most_moves),
        ("quads", level(3), level(2)),
        ("quads", level(2), level(1)),
        ("quads", at_random, level(1)),
        ("connect4", level(3), at_random),
        ("connect4", level(2), level(1)),
        ("connect4", any_mission, level(1)),
    ],
)
def test_the_stronger_player_wins_most_games(game, stronger, weaker):
    assert match(GAMES[game], stronger, weaker, games=6)["won"] > 3


@pytest.mark.parametrize("strength", [1, 2, 3])
@pytest.mark.parametrize(
    ("game", "variants"),
    [("quads", ["border"]), ("connect4", ["double-draw", "open"]), ("connect4", ["young"])],
)
def test_every_move_is_legal_and_repeats(game, variants, strength):
    played, random = Match(position(game, variants=variants, size=6).setup), Random(0)
    while not (now := played.position).over:
        drawn = tuple(random.sample(sorted(now.spare.elements(), key=str), now.draws))
        move = choose_move(now, drawn, strength, nodes=200, seed=1)
        assert move == choose_move(now, drawn, strength, nodes=200, seed=1)
        assert played.position.allows(move)
        assert not drawn or move.face.design in drawn
        played.play(move)


@pytest.mark.parametrize("seed", range(5))
def test_level_3_takes_a_win_in_quads(seed):
    now = position("quads", *random_game(position("quads"), seed)[:-1])
    assert now.after(choose_move(now, (), 3, nodes=3000)).winner == now.mover


def test_the_thinking_process_is_told_no_secret():
    now = position(
        "connect4", "d4 YRRR", missions=["line-R", "ell-R", "square-V", "ell-G", "line-Y"]
    )
    asked = repr(PackedPosition.of(now))
    assert "line-R" in asked
    assert [colour for colour in "VGY" if f"-{colour}'" in asked] == []
    other = replace(now, hands={1: now.hands[1], 2: now.hands[1]})
    assert len({choose_move(each, (Face("RGRR"),), 3, nodes=500) for each in (now, other)}) == 1


def test_a_new_question_replaces_one_that_is_still_being_thought_about():
    thinker = Thinker(margin_s=100)
    try:
        thinker.start(position("quads", *OPENING), (), 3, 100, 0)
        assert thinker.poll() is None
        thinker.start(position("quads", "c3 PPPP"), (), 1, 100, 0)
        move = thinker.poll(wait_s=100)
    finally:
        thinker.close()
    assert isinstance(move, Move)
    assert (move.face.marks, thinker.last_failure) == ("XXXX", None)
