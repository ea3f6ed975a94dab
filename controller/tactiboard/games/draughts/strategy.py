"""Any kind of draughts: a search that plays captures out before it counts the pieces."""

from functools import cache

from tactiboard.games import AlphaBeta, Cell
from tactiboard.games.draughts.movement import Diagram, Movement, Route, each_bit
from tactiboard.games.draughts.rules import Men

MAN_WORTH = 100
KING_WORTH, FLYING_KING_WORTH = 125, 300
GUARD_WORTH = 9  # A man on its back row, while the other side has men to crown.
CENTRE_WORTH = 4
ADVANCE_WORTH = 5  # A man in the far half.
ENDING_PIECES = 16
EXCHANGE_WORTH = 25  # For each piece fewer than that, to the side that has more.
CHASE_WORTH = 5  # For each step that the stronger side's kings are nearer to their prey.


@cache
def _rings(movement: Movement) -> dict[int, list[int]]:
    """From each square, those within two steps of a king, within three, and so on."""

    def within(steps: int, centre: Cell) -> int:
        return sum(
            bit
            for (column, row), bit in movement.bit_of.items()
            if max(abs(column - centre.column), abs(row - centre.row)) <= steps
        )

    reaches = range(2, movement.size)
    return {bit: [within(n, cell) for n in reaches] for cell, bit in movement.bit_of.items()}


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
        self._rings = {} if movement.kings_fly else _rings(movement)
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
        worth = ours - theirs + self._placing(own, other, kings, is_first)
        worth -= self._placing(other, own, kings, not is_first)
        if self._movement.kings_fly:  # There a lone king holds out against three, so no hurry.
            return worth
        if (lead := own.bit_count() - other.bit_count()) > 0:
            worth += self._progress(own, other, kings)
        elif lead:
            worth -= self._progress(other, own, kings)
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

    def _progress(self, side: int, rival: int, kings: int) -> int:
        """The side with more pieces must exchange and close in, or the game drags on to a draw."""
        pieces = (side | rival).bit_count()
        worth = EXCHANGE_WORTH * max(ENDING_PIECES - pieces, 0)
        if rival and pieces <= ENDING_PIECES:
            for king in each_bit(side & kings):
                for ring in self._rings[king]:
                    if ring & rival:
                        break
                    worth -= CHASE_WORTH
        return worth
