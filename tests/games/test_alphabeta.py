"""The search that Othello and both kinds of draughts share."""

from itertools import accumulate
from random import Random

import pytest

from benchmarks.strength import at_random, computer, match, most_changed
from support.games import position, random_game
from tactiboard.games import GAMES, Budget
from tactiboard.games.strategy import strategy_for
from tactiboard.model.analysis import Turn
from tactiboard.opponent.turning_point import find_turning_point

THREE = ["othello", "draughts", "checkers"]


def result(now, seat):
    """With best play by both, found by trying everything."""
    if now.over:
        return 0 if now.winner is None else 1 if now.winner == seat else -1
    results = [result(now.after(move), seat) for move in now.plain_moves()]
    return max(results) if now.mover == seat else min(results)


@pytest.mark.parametrize("size", [6, 8])
def test_the_last_moves_of_othello_are_played_perfectly(size):
    mattered = 0
    for seed in range(25):
        moves = random_game(position("othello", size=size), seed)
        now = position("othello", *moves[:-6], size=size)
        results = {move: result(now.after(move), now.mover) for move in now.plain_moves()}
        chosen = strategy_for(now).best(list(results), Budget())
        assert results[chosen] == max(results.values())
        mattered += len(set(results.values())) > 1
    assert mattered > 2


def test_two_kings_hunt_one_down_at_checkers():
    now, random = position("checkers", fen="B:WK32:BK1,K4"), Random(0)
    player = computer(3, lambda: Budget(nodes=3000))
    while not (now.over or now.draw_to_claim()):
        now = now.after(player(now, (), random))
    assert now.winner == 1


def test_the_side_that_is_ahead_does_not_repeat_and_the_other_does():
    there_and_back = ["1-5", "32-28", "5-1", "28-32"]
    ahead = position("checkers", *there_and_back, fen="B:WK32:BK1,K4")
    behind = ahead.after(ahead.parse("1-5"))
    assert str(strategy_for(ahead).best(ahead.plain_moves(), Budget(nodes=500))) != "1-5"
    assert str(strategy_for(behind).best(behind.plain_moves(), Budget(nodes=500))) == "32-28"


@pytest.mark.parametrize("game", THREE)
def test_a_child_beats_level_1_and_level_3_beats_the_child(game):
    gentle, strong = (computer(level, lambda: Budget(nodes=300)) for level in (1, 3))
    assert match(GAMES[game], at_random, gentle, games=10)["won"] >= 8
    assert match(GAMES[game], strong, most_changed, games=2)["won"] == 2


def turning_point(start, texts):
    positions = list(accumulate(texts, lambda now, t: now.after(now.parse(t)), initial=start))
    moves = [now.parse(text) for now, text in zip(positions, texts, strict=False)]
    return find_turning_point(start, moves, Budget(nodes=1500)), positions


def test_a_game_of_checkers_turns_where_a_man_was_given_away_for_good():
    now = start = position("checkers", fen="B:W22,30,31:B2,3,14")
    texts, players = ["14-17"], [computer(level, lambda: Budget(nodes=1000)) for level in (2, 3)]
    while not (now := now.after(now.parse(texts[-1]))).over:
        texts.append(str(players[now.mover - 1](now, (), Random(0))))
    assert (now.winner, len(texts) > 10) == (2, True)
    assert turning_point(start, texts)[0].number == 1


def test_at_othello_a_better_defence_is_another_move_and_saves_the_game():
    start, checked = position("othello", size=6), 0
    for seed in range(12):
        texts = random_game(start, seed)
        found, positions = turning_point(start, texts)
        if found and found.better and found.turn is Turn.UNSTOPPABLE:
            before = positions[found.number - 2]
            assert before.allows(before.parse(found.better))
            assert found.better != texts[found.number - 2]
        elif found and found.better:
            assert found.better != texts[found.number - 1]
            if len(texts) - found.number < 6:
                now = positions[found.number - 1]
                assert result(now.after(now.parse(found.better)), now.mover) >= 0
                checked += 1
    assert checked
