"""The computer's chess."""

from collections.abc import Sequence

from tactiboard.games import Budget, Ply, Strategy
from tactiboard.games.chess.notation import move_of
from tactiboard.games.chess.rules import Chess
from tactiboard.games.chess.search import Search
from tactiboard.games.chess.stockfish import STOCKFISH

RESCUE_NODES = 2000  # For when waiting on an engine that failed has used the budget up.


class ChessStrategy(Strategy):
    """Stockfish where it works, and otherwise the table's own search."""

    decisive_lead = 250  # A knight, or nearly.
    position: Chess

    def worth(self, move: Ply) -> float:
        """It sees the reply, and the captures that follow."""
        return Search(self.position, Budget()).worth(move_of(move), depth=1)

    def best(self, moves: Sequence[Ply], budget: Budget) -> Ply:
        plies = {move_of(ply): ply for ply in moves}
        if len(moves) == 1:
            return moves[0]
        if found := STOCKFISH.best(self.position.with_history(), list(plies), budget):
            return plies[found]
        left = Budget(nodes=RESCUE_NODES) if budget.spent else budget
        return plies[Search(self.position, left).best(plies)]
