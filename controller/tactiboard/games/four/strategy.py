"""Four in a row: an alpha-beta search that follows forced moves to their end.

A player's tiles are the bits of one integer, row by row.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from tactiboard.games import WON, Budget, Cell, Move, Position, Strategy
from tactiboard.games.four.rules import Four
from tactiboard.games.quads.rules import owner

# What a line that only one player has tiles in is worth, by the number of those tiles.
LINE_WORTH = (0, 1, 5, 20)
# Beyond the first move, only so many of the best-looking ones are searched.
FAVOURITES = 7


class FourStrategy(Strategy):
    """Plays four in a row. A move is worth the lines left open to the mover, less the other's."""

    def __init__(self, position: Position) -> None:
        assert isinstance(position, Four)
        super().__init__(position)
        self._area, self._gravity = position.area, position.gravity
        self._lines = [sum(map(self._bit, line)) for line in position.lines]
        self._nearly = len(position.lines[0]) - 1
        seats = (position.mover, 3 - position.mover)
        self._own, self._other = (
            sum(self._bit(cell) for cell, face in position.board.items() if owner(face) == seat)
            for seat in seats
        )
        own, other = (sum(owner(f) == seat for f in position.spare.elements()) for seat in seats)
        # The game is drawn with so many tiles down: a player has run out, or the board is full.
        self._most_tiles = min(len(position.board) + min(2 * own, 2 * other + 1), self._area**2)
        self._budget = Budget()

    def worth(self, move: Move) -> float:
        after = self.position.after(move)
        if after.over:
            return self.standing(after)
        lead, wins, threats = self._survey(self._other, self._own | self._bit(move.cell))
        if wins:
            return -WON / 2
        return WON / 2 if threats.bit_count() > 1 else -lead

    def best(self, moves: Sequence[Move], budget: Budget) -> Move:
        ranked = self.ranked(moves, budget)
        if self.position.after(ranked[0]).winner:
            return ranked[0]
        self._budget = budget
        with suppress(TimeoutError):
            for depth in range(1, self._most_tiles - len(self.position.board)):
                alpha = -WON
                for rank, move in enumerate(list(ranked)):
                    own = self._own | self._bit(move.cell)
                    worth = -self._search(self._other, own, depth, -WON, -alpha)
                    if worth > alpha:
                        alpha = worth
                        ranked.insert(0, ranked.pop(rank))
                if abs(alpha) > WON / 2:
                    break
        return ranked[0]

    def _search(self, own: int, other: int, depth: int, alpha: int, beta: int) -> int:
        """The worth of a position to its mover. A win is worth more the sooner it comes."""
        self._budget.spend()
        if self._budget.spent:
            raise TimeoutError
        laid = (own | other).bit_count()
        if laid >= self._most_tiles:
            return 0
        lead, wins, threats = self._survey(own, other)
        if wins:
            return WON - laid
        if threats:  # The block is forced, so it costs no depth.
            return -self._search(other, own | threats & -threats, depth, -beta, -alpha)
        if depth == 0:
            return lead
        for bit in self._favourites(own, other):
            alpha = max(alpha, -self._search(other, own | bit, depth - 1, -beta, -alpha))
            if alpha >= beta:
                break
        return alpha

    def _survey(self, own: int, other: int) -> tuple[int, int, int]:
        """The mover's lead in open lines, and the cells where each player could win at once."""
        lead = wins = threats = 0
        for line in self._lines:
            if not line & other:
                lead += LINE_WORTH[count := (line & own).bit_count()]
                wins |= line if count == self._nearly else 0
            elif not line & own:
                lead -= LINE_WORTH[count := (line & other).bit_count()]
                threats |= line if count == self._nearly else 0
        playable = self._playable(own | other)
        return lead, wins & playable, threats & playable

    def _favourites(self, own: int, other: int) -> list[int]:
        """The cells that lie on the most promising lines, of either player."""
        promise = dict.fromkeys(_bits_of(playable := self._playable(own | other)), 0)
        for line in self._lines:
            if not (line & own and line & other):
                worth = 1 + LINE_WORTH[(line & (own | other)).bit_count()]
                for bit in _bits_of(line & playable):
                    promise[bit] += worth
        return sorted(promise, key=promise.__getitem__, reverse=True)[:FAVOURITES]

    def _playable(self, taken: int) -> int:
        free = (1 << self._area**2) - 1 & ~taken
        first_row = (1 << self._area) - 1
        return free & (first_row | taken << self._area) if self._gravity else free

    def _bit(self, cell: Cell) -> int:
        return 1 << cell.row * self._area + cell.column


def _bits_of(number: int) -> Iterator[int]:
    while number:
        yield (bit := number & -number)
        number ^= bit
