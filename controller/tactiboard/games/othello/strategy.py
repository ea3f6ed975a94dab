"""Othello: the general search, with an eye for corners and for room to move."""

from functools import cache

from tactiboard.games import Cell, State, Strategy, cells
from tactiboard.games.othello.rules import COLOURS

# By a cell's distance from the nearest edges. One beside a corner gives that corner away.
CELL_WORTH = {(0, 0): 30, (0, 1): -6, (1, 1): -12, (0, 2): 4, (0, 3): 2}
MOVE_WORTH = 2


@cache
def _worths(area: int) -> dict[Cell, int]:
    def worth(cell: Cell) -> int:
        near, far = sorted(min(place, area - 1 - place) for place in cell)
        return CELL_WORTH.get((near, far), 0)

    return {cell: worth(cell) for cell in cells(area)}


class OthelloStrategy(Strategy):
    """Plays Othello. Until the end, having more discs says little about who will win."""

    def standing(self, position: State) -> float:
        if position.over:
            return super().standing(position)
        own, worths = COLOURS[self.seat], _worths(position.area)
        held = sum(worths[c] if face == own else -worths[c] for c, face in position.board.items())
        room = MOVE_WORTH * len(position.plain_moves())
        return held + (room if position.mover == self.seat else -room)
