"""Finds the move on which a game without luck turned."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import accumulate

from tactiboard.games.budget import Budget
from tactiboard.games.position import State
from tactiboard.games.strategy import strategy_for
from tactiboard.model.analysis import Turn, TurningPoint
from tactiboard.model.notation import AnyMove, Seat
from tactiboard.opponent.solver import Solver

# Small, since the strategy only picks the move to try first, at each of the loser's turns.
STRATEGY_NODES = 1000


def find_turning_point(
    start: State, moves: Sequence[AnyMove], budget: Budget
) -> TurningPoint | None:
    """The loser's last chance, or in a draw the last win that was missed.

    Where that chance lies deeper than the budget goes, it is the winner's first move that is
    proved to be unstoppable.
    """
    *positions, end = accumulate(moves, lambda position, move: position.after(move), initial=start)
    solver, found, winners_moves = Solver(budget), None, 0
    with suppress(TimeoutError):
        for number, position in reversed(list(enumerate(positions, 1))):
            if position.mover == end.winner:
                # The search runs backwards, and has found no escape for the loser after this.
                found = TurningPoint(number, Turn.UNSTOPPABLE)
                winners_moves += 1
            elif win := next(solver.winning(position, position.legal_moves()), None):
                return TurningPoint(number, Turn.MISSED_WIN, str(win))
            elif end.winner and (way := _way_out(position, end.winner, winners_moves, solver)):
                return TurningPoint(number, Turn.MISTAKE, str(way))
    return found


def _way_out(position: State, winner: Seat, within: int, solver: Solver) -> AnyMove | None:
    """A move after which the winner could not have won as soon as they did."""
    best = strategy_for(position).best(position.plain_moves(), Budget(nodes=STRATEGY_NODES))
    for move in dict.fromkeys([best, *position.legal_moves()]):
        if not solver.wins(solver.after(position, move), winner, within):
            return move
    return None
