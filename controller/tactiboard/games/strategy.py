"""A player for any game. One that knows more about its own game is a subclass."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import chain
from math import inf

from tactiboard.games.budget import Budget
from tactiboard.games.game import Position
from tactiboard.games.moves import layings, with_bonus
from tactiboard.model.notation import Move

WON = 1_000_000


class Strategy:
    """A computer player: it weighs the moves of one position, by nothing but the game's rules."""

    def __init__(self, position: Position) -> None:
        self.position = position
        self.seat = position.mover

    def worth(self, move: Move) -> float:
        """How good a move is at first sight. More is better."""
        return self.standing(self.position.after(move))

    def standing(self, position: Position) -> float:
        """A win or a loss, or else the lead in points."""
        if position.over:
            return 0 if position.winner is None else WON if position.winner == self.seat else -WON
        rivals = [score for seat, score in position.scores.items() if seat != self.seat]
        return position.scores.get(self.seat, 0) - max(rivals, default=0)

    def best(self, moves: Sequence[Move], budget: Budget) -> Move:
        """An alpha-beta search, one move deeper each round, until the budget is spent.

        It takes every other player to be against the mover, and to draw the tile that hurts most.
        """
        ranked = self.ranked(moves, budget)
        if self.standing(self.position.after(ranked[0])) >= WON:
            return ranked[0]
        with suppress(TimeoutError):
            for depth in range(1, self.position.spare.total() + 1):
                alpha = -inf
                for rank, move in enumerate(list(ranked)):
                    worth = self._minimax(self.position.after(move), depth, alpha, inf, budget)
                    if worth > max(alpha, -WON):  # When all lose, the slowest loss stays first.
                        ranked.insert(0, ranked.pop(rank))
                    alpha = max(alpha, worth)
                if abs(alpha) >= WON:
                    break
        return ranked[0]

    def ranked(self, moves: Sequence[Move], budget: Budget) -> list[Move]:
        """The layings and their bonus moves, best first, as far as the budget goes.

        One tile can have thousands of bonus moves, so those of the best layings come first.
        """
        worths: dict[Move, float] = {}

        def best_first() -> list[Move]:
            return sorted(worths, key=worths.__getitem__, reverse=True)

        def bonus_moves() -> Iterator[Move]:
            for laying in best_first():
                yield from with_bonus(self.position, laying)

        for move in chain(moves, bonus_moves()):
            worths[move] = self.worth(move)
            budget.spend()
            if budget.spent:
                break
        return best_first()

    def _minimax(
        self, position: Position, depth: int, alpha: float, beta: float, budget: Budget
    ) -> float:
        budget.spend()
        if budget.spent:
            raise TimeoutError
        if position.over or depth == 0:
            return self.standing(position)
        own = position.mover == self.seat
        for move in layings(position, ()):
            worth = self._minimax(position.after(move), depth - 1, alpha, beta, budget)
            alpha, beta = (max(alpha, worth), beta) if own else (alpha, min(beta, worth))
            if alpha >= beta:
                break
        return alpha if own else beta


def strategy_for(position: Position) -> Strategy:
    """The game's own strategy, or else the general one."""
    return (position.setup.game.strategy or Strategy)(position)
