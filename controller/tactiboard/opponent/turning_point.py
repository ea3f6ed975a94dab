"""Finds the move on which a game without luck turned."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import accumulate
from math import inf

from tactiboard.games.budget import Budget
from tactiboard.games.position import State
from tactiboard.games.strategy import strategy_for
from tactiboard.model.analysis import Turn, TurningPoint
from tactiboard.model.notation import AnyMove, Seat
from tactiboard.opponent.solver import Solver

# Small, since the strategy only picks the move to try first, at each of the loser's turns.
STRATEGY_NODES = 1000


def find_turning_point(
    start: State, moves: Sequence[AnyMove], budget: Budget, winner: Seat | None = None
) -> TurningPoint | None:
    """A win that was missed, or the move that threw the game away, or the loser's last chance.

    `winner` is needed only for a game that was resigned.
    """
    *positions, end = accumulate(moves, lambda position, move: position.after(move), initial=start)
    winner = end.winner or winner
    proved = _last_chance(positions, moves, end, winner, budget)
    if not winner or (proved and proved.turn is Turn.MISSED_WIN):
        return proved
    return _blunder(positions, moves, winner) or proved


def _blunder(
    positions: Sequence[State], moves: Sequence[AnyMove], winner: Seat
) -> TurningPoint | None:
    """The move that left the loser far behind for good, if another would not have."""
    lead, first = strategy_for(positions[0]).decisive_lead, None
    if lead == inf:
        return None
    for index in reversed(range(len(moves))):
        if positions[index].mover != winner:
            if strategy_for(positions[index]).worth(moves[index]) > -lead:
                break
            first = index
    if first is None:
        return None
    strategy = strategy_for(positions[first])
    better = strategy.best(positions[first].plain_moves(), Budget(nodes=STRATEGY_NODES))
    # Somebody who was nearly that far behind already has not lost the game by one move.
    if strategy.worth(better) < max(-lead, strategy.worth(moves[first]) + lead / 2):
        return None
    return TurningPoint(first + 1, Turn.MISTAKE, str(better))


def _last_chance(
    positions: Sequence[State],
    moves: Sequence[AnyMove],
    end: State,
    winner: Seat | None,
    budget: Budget,
) -> TurningPoint | None:
    """The loser's last chance, or else the last win that was missed, as in a draw.

    Where that chance lies deeper than the budget goes, it is the winner's first move that is
    proved to be unstoppable, with a defence before it that the search has not refuted.
    """
    # A win by points is no smaller for coming later, so there a way out must save the game.
    solver, found, winners_moves = Solver(budget), None, len(positions) if end.scores else 0
    with suppress(TimeoutError):
        is_forced = end.over
        if winner and not end.over:  # The loser has resigned, and may have seen the end coming.
            to_come = next((n for n in (1, 2) if solver.wins(end, winner, n)), 0)
            is_forced, winners_moves = bool(to_come), winners_moves + to_come
        for number, position in reversed(list(enumerate(positions, 1))):
            if position.mover == winner:
                # The search runs backwards, and has found no escape for the loser after this.
                found = TurningPoint(number, Turn.UNSTOPPABLE) if is_forced else None
                winners_moves += 1
                continue
            if win := next(solver.winning(position, position.legal_moves()), None):
                return TurningPoint(number, Turn.MISSED_WIN, str(win))
            if not (winner and is_forced):
                continue
            proved = found
            for move in _defences(position, moves[number - 1]):
                if proved and proved.number == number + 1:
                    # This stands only if the budget runs out before the move is refuted.
                    found = TurningPoint(proved.number, proved.turn, str(move))
                if not solver.wins(solver.after(position, move), winner, winners_moves):
                    return TurningPoint(number, Turn.MISTAKE, str(move))
            found = proved
    return found


def _defences(position: State, played: AnyMove) -> list[AnyMove]:
    """The other moves, with the most promising first."""
    best = strategy_for(position).best(position.plain_moves(), Budget(nodes=STRATEGY_NODES))
    moves = dict.fromkeys([best, *position.legal_moves()])
    return [move for move in moves if not position.alike(move, played)]
