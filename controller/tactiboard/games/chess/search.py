"""The table's own search: alpha-beta, which plays captures out before it judges a position.

The shared `AlphaBeta` does not serve: in chess a capture may be declined, and a board is too slow
to copy at every node.
"""

from collections.abc import Iterable
from contextlib import suppress

import chess

from tactiboard.games import WON, Budget
from tactiboard.games.chess.evaluation import WORTH, evaluate
from tactiboard.games.chess.rules import Chess, Key, key_of

DEEPEST = 40
LONGEST_EXCHANGE = 8
MOST_FOR_PLACE = 150  # What a capture may gain beyond the piece that it takes.


class Search:
    """Of one position. A mate is worth `WON`, less one for each move that comes before it."""

    def __init__(self, position: Chess, budget: Budget) -> None:
        self._diagram = position.diagram.copy(stack=False)
        self._budget = budget
        self._seen = set(position.keys)
        self._best_replies: dict[Key, chess.Move] = {}
        self._killers: dict[int, chess.Move] = {}  # By ply, the last move that cut the search off.

    def best(self, moves: Iterable[chess.Move]) -> chess.Move:
        """One move deeper each round, until the budget is spent or a mate is certain."""
        ranked = sorted(moves, key=self._gain, reverse=True)
        with suppress(TimeoutError):
            for depth in range(DEEPEST):
                alpha = -2 * WON
                for rank, move in enumerate(list(ranked)):
                    if (worth := self.worth(move, depth, alpha)) > alpha:
                        alpha = worth
                        ranked.insert(0, ranked.pop(rank))
                if abs(alpha) > WON / 2:
                    break
        return ranked[0]

    def worth(
        self, move: chess.Move, depth: int, alpha: int = -2 * WON, beta: int = 2 * WON, ply: int = 0
    ) -> int:
        """For the side that makes the move, with `depth` more moves looked at after it."""
        self._budget.spend()
        if self._budget.spent:
            raise TimeoutError
        self._diagram.push(move)
        worth = -self._negamax(depth, -beta, -alpha, ply + 1)
        self._diagram.pop()
        return worth

    def _negamax(self, depth: int, alpha: int, beta: int, ply: int) -> int:
        diagram = self._diagram
        key, in_check = key_of(diagram), diagram.is_check()
        if key in self._seen or diagram.is_insufficient_material() or diagram.is_fifty_moves():
            return 0
        if depth <= 0 and not in_check:
            return self._after_captures(depth, alpha, beta, ply)
        first = self._best_replies.get(key), self._killers.get(ply)
        moves = sorted(
            diagram.generate_legal_moves(),
            key=lambda move: (move == first[0], self._gain(move), move == first[1]),
            reverse=True,
        )
        if not moves:
            return ply - 1 - WON if in_check else 0
        # Getting out of check is forced, so it does not count as one of the moves looked at.
        deeper = depth if in_check and depth > 0 and ply < DEEPEST else depth - 1
        self._seen.add(key)
        for move in moves:
            if (worth := self.worth(move, deeper, alpha, beta, ply)) > alpha:
                alpha, self._best_replies[key] = worth, move
            if alpha >= beta:
                self._killers[ply] = move
                break
        self._seen.remove(key)
        return alpha

    def _after_captures(self, depth: int, alpha: int, beta: int, ply: int) -> int:
        """The quiescence search. The mover may also leave the position as it stands."""
        diagram = self._diagram
        has_few = diagram.occupied_co[diagram.turn].bit_count() <= 3
        if has_few and diagram.is_stalemate():
            return 0
        standing = evaluate(diagram)
        if standing >= beta or depth <= -LONGEST_EXCHANGE:
            return standing
        alpha = max(alpha, standing)
        promotions = diagram.generate_legal_moves(
            diagram.pawns, chess.BB_BACKRANKS & ~diagram.occupied
        )
        forcing = (*diagram.generate_legal_captures(), *promotions)
        for move in sorted(forcing, key=self._gain, reverse=True):
            if standing + self._gain(move) + MOST_FOR_PLACE <= alpha or alpha >= beta:
                break
            if not self._loses_by(move):
                alpha = max(alpha, self.worth(move, depth - 1, alpha, beta, ply))
        return alpha

    def _gain(self, move: chess.Move) -> int:
        """What it takes or becomes. Of two equal captures, that of the lesser piece is ahead."""
        taken = self._diagram.piece_type_at(move.to_square)
        gain = WORTH[taken] - (self._diagram.piece_type_at(move.from_square) or 0) if taken else 0
        return gain + (WORTH[move.promotion] if move.promotion else 0)

    def _loses_by(self, move: chess.Move) -> bool:
        """Whether it takes a guarded piece with a greater one."""
        diagram = self._diagram
        taker = WORTH[diagram.piece_type_at(move.from_square) or chess.PAWN]
        is_greater = taker > self._gain(move) + MOST_FOR_PLACE
        return is_greater and diagram.is_attacked_by(not diagram.turn, move.to_square)
