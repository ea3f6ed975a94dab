"""Othello: a search with an eye for corners and for room to move."""

from tactiboard.games import WON, AlphaBeta, Cell, Seat
from tactiboard.games.othello.lines import BIT_OF, area_of, openings, trapped
from tactiboard.games.othello.rules import Othello

Discs = tuple[int, int]  # The mover's, then the other side's.

MOVE_WORTH = 10
CORNER_WORTH = 80
EDGE_WORTH = 4
# A disc next to a free corner gives that corner away.
DIAGONAL_COST, BESIDE_COST = 40, 15
_PASS = 0


class OthelloStrategy(AlphaBeta[Discs]):
    """Plays Othello. Until the end, having more discs says little about who will win."""

    def __init__(self, position: Othello) -> None:
        super().__init__(position)
        last = position.area - 1
        self._area = area_of(position.area)
        self._edges = self._area & sum(bit for cell, bit in BIT_OF.items() if {*cell} & {0, last})
        ends = (0, 1), (last, last - 1)
        self._by_corner = [
            (
                BIT_OF[Cell(x, y)],
                BIT_OF[Cell(next_x, next_y)],
                BIT_OF[Cell(next_x, y)] | BIT_OF[Cell(x, next_y)],
            )
            for x, next_x in ends
            for y, next_y in ends
        ]
        corners, diagonals, beside = (sum(set(each)) for each in zip(*self._by_corner, strict=True))
        self._likeliest_first = corners, ~(diagonals | beside), self._area

    def node(self, position: Othello) -> Discs:
        return position.discs(Seat(3 - self.seat)), position.discs(self.seat)

    def branches(self, node: Discs) -> list[int]:
        own, other = node
        if not (free := openings(own, other, self._area)):
            return [_PASS] if openings(other, own, self._area) else []
        found = []
        for group in self._likeliest_first:
            free ^= (bits := free & group)
            while bits:
                found.append(bits & -bits)
                bits &= bits - 1
        return found

    def follow(self, node: Discs, branch: int) -> Discs:
        own, other = node
        flips = trapped(own, other, branch)
        return other ^ flips, own | flips | branch

    def outcome(self, node: Discs) -> int:
        lead = node[0].bit_count() - node[1].bit_count()
        return (lead > 0) - (lead < 0)

    def estimate(self, node: Discs) -> int:
        own, other = node
        ours, theirs = openings(own, other, self._area), openings(other, own, self._area)
        if not ours | theirs:
            return WON * self.outcome(node)
        worth = MOVE_WORTH * (ours.bit_count() - theirs.bit_count())
        worth += EDGE_WORTH * ((own & self._edges).bit_count() - (other & self._edges).bit_count())
        for corner, diagonal, beside in self._by_corner:
            if corner & own:
                worth += CORNER_WORTH
            elif corner & other:
                worth -= CORNER_WORTH
            elif (own | other) & (diagonal | beside):
                worth -= DIAGONAL_COST * (bool(own & diagonal) - bool(other & diagonal))
                worth -= BESIDE_COST * ((own & beside).bit_count() - (other & beside).bit_count())
        return worth
