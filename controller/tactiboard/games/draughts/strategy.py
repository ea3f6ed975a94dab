"""Any kind of draughts: a search that plays captures out before it counts the pieces."""

from tactiboard.games import AlphaBeta
from tactiboard.games.draughts.movement import Diagram, Route, each_bit
from tactiboard.games.draughts.rules import Men

MAN_WORTH = 100
KING_WORTH, FLYING_KING_WORTH = 135, 300
GUARD_WORTH = 9  # A man on its back row, while the other side has men to crown.
CENTRE_WORTH = 4
ADVANCE_WORTH = 5  # A man in the far half.
# The side that is ahead gains by every exchange, since its lead is then a larger share.
LEAD_WORTH = 3
ENDING_PIECES = 8
CHASE_WORTH = 3  # For each step that the stronger side's kings are nearer to their prey.


class DraughtsStrategy(AlphaBeta[Diagram]):
    """Plays international draughts and checkers."""

    decisive_lead = 0.8 * MAN_WORTH

    def __init__(self, position: Men) -> None:
        super().__init__(position)
        self._movement = movement = position.movement
        size, half = movement.size, movement.size // 2
        self._king_worth = FLYING_KING_WORTH if movement.kings_fly else KING_WORTH
        self._centre = sum(
            bit for cell, bit in movement.bit_of.items() if all(1 < n < size - 2 for n in cell)
        )
        # By whether the side is seat 1's.
        self._back_row = {True: movement.rows[0], False: movement.rows[-1]}
        self._far_half = {True: sum(movement.rows[half:]), False: sum(movement.rows[:half])}

    def node(self, position: Men) -> Diagram:
        return position.diagram

    def branches(self, node: Diagram) -> list[Route]:
        return self._movement.routes(node)

    def follow(self, node: Diagram, branch: Route) -> Diagram:
        return self._movement.after(node, branch)

    def forced(self, node: Diagram) -> list[Route]:
        return self._movement.compulsory(node)

    def is_as_good_as_drawn(self, position: Men) -> bool:
        return position.occurrences > 1

    def estimate(self, node: Diagram) -> int:
        own, other, kings, is_first = node
        ours, theirs = self._material(own, kings), self._material(other, kings)
        pieces = (own | other).bit_count()
        worth = ours - theirs + LEAD_WORTH * (ours - theirs) // pieces
        worth += self._placing(own, other, kings, is_first)
        worth -= self._placing(other, own, kings, not is_first)
        if kings and pieces <= ENDING_PIECES and ours != theirs and not self._movement.kings_fly:
            hunters, prey, sign = (own, other, 1) if ours > theirs else (other, own, -1)
            worth -= sign * CHASE_WORTH * self._distance(hunters & kings, prey)
        return worth

    def _material(self, side: int, kings: int) -> int:
        crowned = (side & kings).bit_count()
        return MAN_WORTH * (side.bit_count() - crowned) + self._king_worth * crowned

    def _placing(self, side: int, rival: int, kings: int, is_first: bool) -> int:
        men = side & ~kings
        worth = CENTRE_WORTH * (side & self._centre).bit_count()
        if rival & ~kings:
            worth += GUARD_WORTH * (men & self._back_row[is_first]).bit_count()
        return worth + ADVANCE_WORTH * (men & self._far_half[is_first]).bit_count()

    def _distance(self, hunters: int, prey: int) -> int:
        """The steps from each hunter to the same one of the prey, so that they hunt together."""
        if not prey:
            return 0
        cell_of = self._movement.cell_of
        x, y = cell_of[prey & -prey]
        places = (cell_of[bit] for bit in each_bit(hunters))
        return sum(max(abs(column - x), abs(row - y)) for column, row in places)
