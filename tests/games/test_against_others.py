"""Seeded games, refereed by us and by programs that share no code with us."""

from random import Random

import draughts
import pyspiel
import pytest

from benchmarks.mcts import follow, ways
from support.draughts import sides
from support.games import position
from tactiboard.games.draughts.fen import to_fen


def whole_moves(theirs):
    """In OpenSpiel a player goes on, jump by jump, until the capture is over."""
    for action in theirs.legal_actions():
        name, after = theirs.action_to_string(action), theirs.child(action)
        goes_on = after.current_player() == theirs.current_player()
        yield from ([name, *rest] for rest in (whole_moves(after) if goes_on else [[]]))


@pytest.mark.parametrize("game", ["othello", "checkers"])
def test_open_spiel_has_the_same_moves_and_winner(game):
    for random in map(Random, range(20)):
        now, theirs = position(game), pyspiel.load_game(game).new_initial_state()
        while not theirs.is_terminal():
            ours = [way for move in now.plain_moves() for way in ways(now, move)]
            assert sorted(ours) == sorted(whole_moves(theirs))
            now = follow(theirs, now, random.choice(now.plain_moves()))
        # It calls a draw at checkers far sooner than the federation does.
        assert now.over or len(now.earlier) > 10
        assert theirs.returns()[0] == {1: 1, 2: -1, None: 0}[now.winner]


@pytest.mark.parametrize(
    "fen", ["W:W31-50:B1-20", "W:WK46,K48,K50,26-28,33,35:BK1,K3,K5,12,14,16,18-20"]
)
def test_pydraughts_has_the_same_moves_and_boards(fen):
    now, random = position("draughts", fen=fen), Random(1)
    theirs, number = draughts.Board("standard", to_fen(now)), now.setup.game.squares.get
    while not now.over:
        offered = {
            (move.steps_move[0], move.steps_move[-1], frozenset(move.captures)): move
            for move in theirs.legal_moves()
        }
        ours = {
            (number(move.origin), number(move.cell), frozenset(map(number, move.taken))): move
            for move in now.plain_moves()
        }
        assert ours.keys() == offered.keys()
        chosen = random.choice(list(ours))
        now = now.after(ours[chosen])
        theirs.push(offered[chosen])
        assert sides(to_fen(now)) == sides(theirs.fen)
    assert theirs.winner() == {1: draughts.WHITE, 2: draughts.BLACK, None: 0}[now.winner]
