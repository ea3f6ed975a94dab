"""A quick search for two players who take turns, on a game's own compact form of a position."""

from abc import abstractmethod
from collections.abc import Hashable, Iterable, Sequence
from contextlib import suppress
from typing import Any, Generic, TypeVar

from tactiboard.games.budget import Budget
from tactiboard.games.position import State
from tactiboard.games.strategy import WON, Strategy
from tactiboard.model.notation import AnyMove

Node = TypeVar("Node", bound=Hashable)

_DEEPEST = 80
_BEYOND = 2 * WON
_NODES_BETWEEN_CHECKS = 32  # Reading the clock costs as much as looking at a position.


class AlphaBeta(Strategy, Generic[Node]):
    """A subclass gives its positions as nodes. Every worth is for the side that moves next."""

    @abstractmethod
    def node(self, position: Any) -> Node:
        """The position after a move, with the other side to move even if it can only pass."""

    @abstractmethod
    def branches(self, node: Node) -> Sequence[Any]:
        """The moves in any form, the likeliest first. Empty if the game is over."""

    @abstractmethod
    def follow(self, node: Node, branch: Any) -> Node:
        """The node after that move."""

    @abstractmethod
    def estimate(self, node: Node) -> int:
        """The worth at first sight. It is far less than `WON`, unless the game is over."""

    def outcome(self, node: Node) -> int:
        """1, 0 or -1 for a win, a draw or a loss, once there is no move."""
        return -1

    def forced(self, node: Node) -> Sequence[Any]:
        """The moves, if they must be played out before an estimate means anything."""
        return ()

    def is_as_good_as_drawn(self, position: Any) -> bool:
        """For what a node cannot tell, such as that the position has come before."""
        return False

    def standing(self, position: State) -> float:
        """After one of its own moves, with the best reply and whatever that forces."""
        self._begin(Budget())
        return self._worth(position, 1, -_BEYOND)

    def best(self, moves: Sequence[Any], budget: Budget) -> AnyMove:
        """One move deeper each round, until the budget is spent or the result is certain."""
        ranked: list[tuple[AnyMove, State]] = [(m, self.position.after(m)) for m in moves]
        self._begin(budget)
        with suppress(TimeoutError):
            for depth in range(_DEEPEST if ranked[1:] else 0):
                alpha = -_BEYOND
                for rank, (_, after) in enumerate(list(ranked)):
                    if (worth := self._worth(after, depth, alpha)) > alpha:
                        alpha = worth
                        ranked.insert(0, ranked.pop(rank))
                if abs(alpha) >= WON:
                    break
        return ranked[0][0]

    def _begin(self, budget: Budget) -> None:
        self._budget, self._unpaid = budget, 0
        # For each node: how deep it was searched, the bounds of its worth, and its best branch.
        self._known: dict[Node, tuple[int, int, int, Any]] = {}

    def _worth(self, after: State, depth: int, alpha: int) -> int:
        if after.over:
            sign = 0 if after.winner is None else 1 if after.winner == self.seat else -1
            return sign * (WON + _DEEPEST)
        if self.is_as_good_as_drawn(after):
            return 0
        return -self._negamax(self.node(after), depth, -_BEYOND, -alpha)

    def _negamax(self, node: Node, depth: int, alpha: int, beta: int) -> int:
        self._unpaid += 1
        if self._unpaid == _NODES_BETWEEN_CHECKS:
            self._budget.spend(self._unpaid)
            self._unpaid = 0
            if self._budget.spent:
                raise TimeoutError
        first = None
        branches: Iterable[Any]
        if depth <= 0:
            if not (branches := self.forced(node)):
                return self.estimate(node)
        else:
            if known := self._known.get(node):
                searched, least, most, first = known
                if searched >= depth and (least >= beta or least == most):
                    return least
                if searched >= depth and most <= alpha:
                    return most
            if not (branches := self.branches(node)):
                return self.outcome(node) * (WON + depth)  # The sooner, the more depth is left.
            if first is not None:
                branches = [first, *(each for each in branches if each != first)]
        best = -_BEYOND
        for branch in branches:
            child = self.follow(node, branch)
            worth = -self._negamax(child, depth - 1, -beta, -(best if best > alpha else alpha))
            if worth > best:
                best, first = worth, branch
                if best >= beta:
                    break
        if depth > 0:
            least, most = best if best > alpha else -_BEYOND, best if best < beta else _BEYOND
            self._known[node] = depth, least, most, first
        return best
