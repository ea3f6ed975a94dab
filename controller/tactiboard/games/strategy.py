"""A player for any game. One that knows more about its own game is a subclass."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import chain, count
from math import inf
from typing import Any, ClassVar, TypeVar

from tactiboard.games.budget import Budget
from tactiboard.games.moves import legal_variations
from tactiboard.games.position import State
from tactiboard.model.notation import AnyMove, Mission

WON = 1_000_000

M = TypeVar("M", bound=AnyMove)


class Strategy:
    """A computer player: it weighs the moves of one position, by nothing but the game's rules."""

    # A lead in `worth` that usually wins. The move that gave it away is then the turning point.
    decisive_lead: ClassVar[float] = inf

    def __init__(self, position: State) -> None:
        self.position = position
        self.seat = position.mover
        self._was_cut_short = False  # Whether the last round left a line of play unfinished.

    def worth(self, move: Any) -> float:
        """How good a move is at first sight. More is better."""
        return self.standing(self.position.after(move))

    def prepares(self, move: Any) -> Mission | None:
        """The mover's mission that this move brings within reach, for a hint to name."""
        return None

    def standing(self, position: State) -> float:
        """A win or a loss, or else the lead in points."""
        if position.over:
            is_drawn = position.winner is None and position.setup.players > 1
            return 0 if is_drawn else WON if position.winner == self.seat else -WON
        rivals = [score for seat, score in position.scores.items() if seat != self.seat]
        return position.scores.get(self.seat, 0) - max(rivals, default=0)

    def best(self, moves: Sequence[Any], budget: Budget) -> AnyMove:
        """An alpha-beta search, one move deeper each round, until the budget is spent.

        It takes every other player to be against the mover, and to draw the tile that hurts most.
        """
        ranked: list[AnyMove] = self.ranked(moves, budget)
        if self.standing(self.position.after(ranked[0])) >= WON:
            return ranked[0]
        with suppress(TimeoutError):
            for depth in count(1):
                alpha, self._was_cut_short = -inf, False
                for rank, move in enumerate(list(ranked)):
                    worth = self._minimax(self.position.after(move), depth, alpha, inf, budget)
                    if worth > max(alpha, -WON):  # When all lose, the slowest loss stays first.
                        ranked.insert(0, ranked.pop(rank))
                    alpha = max(alpha, worth)
                if abs(alpha) >= WON or not self._was_cut_short:
                    break
        return ranked[0]

    def ranked(self, moves: Sequence[M], budget: Budget) -> list[M]:
        """The moves and their variations, best first, as far as the budget goes.

        There can be thousands of variations, so those of the best moves come first.
        """
        worths: dict[Any, float] = {}

        def best_first() -> list[M]:
            return sorted(worths, key=worths.__getitem__, reverse=True)

        def variations() -> Iterator[AnyMove]:
            for move in best_first():
                yield from legal_variations(self.position, move)

        for move in chain(moves, variations()):
            worths[move] = self.worth(move)
            budget.spend()
            if budget.spent:
                break
        return best_first()

    def _minimax(
        self, position: State, depth: int, alpha: float, beta: float, budget: Budget
    ) -> float:
        budget.spend()
        if budget.spent:
            raise TimeoutError
        if position.over or depth == 0:
            self._was_cut_short |= not position.over
            return self.standing(position)
        own = position.mover == self.seat
        for move in position.plain_moves():
            worth = self._minimax(position.after(move), depth - 1, alpha, beta, budget)
            alpha, beta = (max(alpha, worth), beta) if own else (alpha, min(beta, worth))
            if alpha >= beta:
                break
        return alpha if own else beta


def strategy_for(position: State) -> Strategy:
    """The game's own strategy, or else the general one."""
    strategy: Strategy = (position.setup.game.strategy or Strategy)(position.by_sides)
    return strategy
