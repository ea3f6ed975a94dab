"""Chooses the computer's move, at three levels."""

import time
from random import Random

from tactiboard.games.budget import Budget
from tactiboard.games.moves import legal_variations, without_secrets
from tactiboard.games.position import State
from tactiboard.games.strategy import strategy_for
from tactiboard.model.errors import BadInput
from tactiboard.model.notation import AnyMove, Face
from tactiboard.model.preferences import LEVELS

USUAL_SECONDS = 1.0
# How many moves, picked at random, the two lower levels look at.
LEVEL_1_GLANCES = 3
LEVEL_2_GLANCES = 16


def choose_move(
    position: State,
    drawn: tuple[Face, ...],
    level: int,
    *,
    seconds: float | None = None,
    nodes: int | None = None,
    seed: int = 0,
) -> AnyMove:
    """A legal move, with one of the `drawn` tiles if the game has the mover draw.

    With a limit in `nodes` alone, the same question gets the same answer.
    """
    if seconds is None and nodes is None:
        seconds = USUAL_SECONDS
    return think(position, drawn, level, Budget(seconds, nodes, time.monotonic), Random(seed))


def think(
    position: State, drawn: tuple[Face, ...], level: int, budget: Budget, random: Random
) -> AnyMove:
    """`choose_move`, for a caller that has its own budget and source of chance."""
    if level not in LEVELS:
        raise BadInput("the computer plays at level 1, 2 or 3, not {level}", level=level)
    if position.over:
        raise ValueError("the game is over")
    if (position.draws and not drawn) or any(face.design not in position.spare for face in drawn):
        raise ValueError("the computer needs a drawn tile that is not in play")
    position = without_secrets(position)
    strategy = strategy_for(position)
    moves = position.plain_moves(drawn)
    random.shuffle(moves)
    if level == 1:  # It takes the worst move that it sees, so that a beginner can win.
        return min(moves[:LEVEL_1_GLANCES], key=strategy.worth)
    if level == 2:
        moves = moves[:LEVEL_2_GLANCES]
        moves += [random.choice([move, *legal_variations(position, move)]) for move in moves]
        return max(dict.fromkeys(moves), key=strategy.worth)
    return strategy.best(moves, budget)
