"""Runs the search for a hint, a puzzle or a turning point, each within its own budget."""

import time
from random import Random

from tactiboard.games.budget import Budget
from tactiboard.model.analysis import FindHint, Finding, FindPuzzle, FindTurningPoint
from tactiboard.opponent.hints import find_hint
from tactiboard.opponent.puzzles import find_puzzle
from tactiboard.opponent.question import Study
from tactiboard.opponent.turning_point import find_turning_point

# Limits in positions, so that the same game gets the same answer.
HINT_NODES = 2_000  # For the strategy, and as many again for the solver.
PUZZLE_NODES = 30_000
TURNING_POINT_NODES = 12_000
# A slow processor stops sooner, with the best that it has.
LONGEST_S = 10.0


def find(study: Study) -> Finding | None:
    def budget(nodes: int, seconds: float = LONGEST_S) -> Budget:
        return Budget(seconds, nodes, time.process_time)

    position = study.position.unpacked()
    match study.search:
        case FindHint() as hint:
            return find_hint(position, hint, lambda: budget(HINT_NODES, LONGEST_S / 2))
        case FindPuzzle() as wanted:
            return find_puzzle(position.setup, wanted, budget(PUZZLE_NODES), Random(study.seed))
        case FindTurningPoint(winner):
            return find_turning_point(position, study.moves, budget(TURNING_POINT_NODES), winner)
