"""Proves wins a few moves deep, by nothing but a game's rules. No luck may be left in the game."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from tactiboard.games.budget import Budget
from tactiboard.games.position import State
from tactiboard.model.notation import AnyMove, Cell, Seat


class Solver:
    """Proves or disproves a forced win, for hints, puzzles and the turning point.

    Unlike a strategy it never guesses: when the budget is spent, it raises TimeoutError.
    """

    def __init__(self, budget: Budget) -> None:
        self._budget = budget
        # The killer heuristic: the cell that last cut the search off at a depth is tried first.
        self._killers: dict[tuple[bool, int], Cell] = {}

    def after(self, position: State, move: AnyMove) -> State:
        self._budget.spend()
        if self._budget.spent:
            raise TimeoutError
        return position.after(move)

    def wins(self, position: State, seat: Seat, within: int) -> bool:
        """Whether that seat wins with at most so many more moves, whatever the others do."""
        if position.over or not within:
            return position.winner == seat
        own = position.mover == seat
        left = within - 1 if own else within
        killer = self._killers.get((own, within))
        for move in sorted(position.legal_moves(), key=lambda move: move.cell != killer):
            # One move that wins settles it on the seat's turn, and one that escapes on another's.
            if self.wins(self.after(position, move), seat, left) == own:
                self._killers[own, within] = move.cell
                return own
        return not own and any(position.legal_moves())

    def winning(
        self, position: State, moves: Iterable[AnyMove], within: int = 1
    ) -> Iterator[AnyMove]:
        """The moves that win at once or, counting themselves, within so many."""
        seat = position.mover
        return (move for move in moves if self.wins(self.after(position, move), seat, within - 1))

    def is_safe(self, position: State, move: AnyMove) -> bool:
        """Whether the next player is left with no move that wins at once."""
        after = self.after(position, move)
        if after.over:
            is_drawn = after.winner is None and position.setup.players > 1
            return is_drawn or after.winner == position.mover
        return after.mover == position.mover or not self.wins(after, after.mover, 1)

    def is_threatened(self, position: State) -> bool:
        """Whether the next player could win at once, if it were their turn already."""
        rivals = position.setup.clockwise_from(position.mover)[1:2]
        return any(self.wins(replace(position, mover=rival), rival, 1) for rival in rivals)
