"""Quads: an alpha-beta search for the move that keeps the most room.

A player's moves are the bits of one integer: a field for each free cell, and in it a bit for each
face that they could lay there. Laying a tile only ever rules moves out, so it is a bitwise AND.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache
from itertools import chain, count

from tactiboard.games import WON, Budget, Cell, Face, Move, Position, Seat, Side, Strategy, cells
from tactiboard.games.quads.rules import SIZE, owner

# A cell that a player can use is worth this many ways of laying a tile. Found by playing matches.
CELL_WORTH = 8
# So many of the best-looking moves are searched to the full depth. The others get a round less
# for each doubling of their rank.
FAVOURITES = 3

# The mover's possible moves, the other player's, and the fields of the cells that touch a tile.
_State = tuple[int, int, int]


class _Bits:
    """Where each move lies in the integers. Player 0 is the mover at the start of the search."""

    def __init__(self, position: Position) -> None:
        self._tiles = [
            [tile for tile in position.spare.elements() if owner(tile) == seat]
            for seat in (position.mover, Seat(3 - position.mover))
        ]
        self._faces = [
            [(number, face) for number, tile in enumerate(tiles) for face in tile.rotations()]
            for tiles in self._tiles
        ]
        self._cells = [cell for cell in cells(SIZE) if cell not in position.board]
        # One bit more than the faces need, to take a carry: see `_room`.
        self._width = max(map(len, self._faces)) + 1
        self._shift = {cell: index * self._width for index, cell in enumerate(self._cells)}
        self._field = (1 << self._width - 1) - 1
        self._every_cell = sum(1 << shift for shift in self._shift.values())
        self.fields = self._field * self._every_cell
        self.carries = self._every_cell << self._width - 1
        self._showing = cache(self._faces_showing)
        self.effect = cache(self._effect)

    def state(self, position: Position) -> _State:
        possible = [((1 << len(faces)) - 1) * self._every_cell for faces in self._faces]
        touched = 0
        for cell, face in position.board.items():
            touched |= self._around(cell)
            for player in (0, 1):
                possible[player] &= ~self._clashing(player, cell, face)
        if "border" in position.setup.variants:
            for cell, shift in self._shift.items():
                for side in Side:
                    if not cell.beside(side).within(SIZE):
                        for player in (0, 1):
                            possible[player] &= ~(self._showing(player, side, "X") << shift)
        return possible[0], possible[1], touched

    def bit(self, move: Move) -> int:
        return self._shift[move.cell] + [face for _, face in self._faces[0]].index(move.face)

    def _effect(self, player: int, bit: int) -> _State:
        """What a move leaves to its player and to the other, and the fields that it touches."""
        index, lane = divmod(bit, self._width)
        cell, (tile, face) = self._cells[index], self._faces[player][lane]
        filled = self._field << self._shift[cell]
        lanes = sum(
            1 << lane for lane, (other, _) in enumerate(self._faces[player]) if other == tile
        )
        own = filled | self._clashing(player, cell, face) | lanes * self._every_cell
        other = filled | self._clashing(1 - player, cell, face)
        return self.fields & ~own, self.fields & ~other, self._around(cell)

    def _around(self, cell: Cell) -> int:
        return sum(self._field << shift for _, shift in self._neighbours(cell))

    def _clashing(self, player: int, cell: Cell, face: Face) -> int:
        return sum(
            (self._field ^ self._showing(player, side.opposite, face.marks[side])) << shift
            for side, shift in self._neighbours(cell)
        )

    def _neighbours(self, cell: Cell) -> list[tuple[Side, int]]:
        beside = ((side, cell.beside(side)) for side in Side)
        return [(side, self._shift[other]) for side, other in beside if other in self._shift]

    def _faces_showing(self, player: int, side: Side, mark: str) -> int:
        faces = enumerate(self._faces[player])
        return sum(1 << lane for lane, (_, face) in faces if face.marks[side] == mark)


class QuadsStrategy(Strategy):
    """Plays Quads. A move is worth the room that it leaves the mover, less the other player's."""

    def __init__(self, position: Position) -> None:
        super().__init__(position)
        self._bits = _Bits(position)
        self._root = self._bits.state(position)
        self._budget = Budget()
        self._last_good_bit = [0, 0]

    def worth(self, move: Move) -> float:
        if owner(move.face) is None:
            return super().worth(move)
        return -self._room(self._after(self._root, 0, self._bits.bit(move)))

    def best(self, moves: Sequence[Move], budget: Budget) -> Move:
        ranked = self.ranked(moves, budget)
        if len(ranked) == 1 or owner(ranked[0].face) is None:
            return ranked[0]
        self._budget = budget
        with suppress(TimeoutError):
            for depth in count(1):
                alpha = -WON
                for rank, move in enumerate(list(ranked)):
                    child = self._after(self._root, 0, self._bits.bit(move))
                    worth = self._try(child, 1, rank, depth, alpha, WON)
                    if worth > alpha:
                        alpha = worth
                        ranked.insert(0, ranked.pop(rank))
                    if alpha == WON:
                        break
                if abs(alpha) == WON:
                    break
        return ranked[0]

    def _try(self, child: _State, player: int, rank: int, depth: int, alpha: int, beta: int) -> int:
        """A move's worth. One that ranks low gets the full depth only if it then looks good."""
        # Whole rounds are cut, because whoever moved last always seems to be ahead.
        shallow = max(depth - 2 * (rank // FAVOURITES).bit_length(), depth % 2)
        worth = -self._search(child, player, shallow, -beta, -alpha)
        if shallow < depth and worth > alpha:
            return -self._search(child, player, depth, -beta, -alpha)
        return worth

    def _search(self, state: _State, player: int, depth: int, alpha: int, beta: int) -> int:
        """The worth of a state to its mover, looking so many moves ahead."""
        if depth == 0:
            return self._room(state)
        if self._budget.spent:
            raise TimeoutError
        if depth == 1:
            return self._last_move(state, player, alpha, beta)
        children = [self._after(state, player, bit) for bit in _bits_of(state[0] & state[2])]
        self._budget.spend(len(children))
        for rank, child in enumerate(sorted(children, key=self._room)):
            alpha = max(alpha, self._try(child, 1 - player, rank, depth - 1, alpha, beta))
            if alpha >= beta:
                break
        return alpha

    def _last_move(self, state: _State, player: int, alpha: int, beta: int) -> int:
        # Sorting would cost as much as searching, so only the last good move is tried first.
        moves = state[0] & state[2]
        hunch = moves & 1 << self._last_good_bit[player]
        for bit in chain(_bits_of(hunch), _bits_of(moves ^ hunch)):
            self._budget.spend()
            worth = -self._room(self._after(state, player, bit))
            if worth > alpha:
                alpha, self._last_good_bit[player] = worth, bit
                if alpha >= beta:
                    break
        return alpha

    def _after(self, state: _State, player: int, bit: int) -> _State:
        own, other, touched = self._bits.effect(player, bit)
        return state[1] & other, state[0] & own, state[2] | touched

    def _room(self, state: _State) -> int:
        """How much more room the mover has than the other player."""
        own, other, touched = state
        own &= touched
        if not own:
            return -WON
        other &= touched
        fields, carries = self._bits.fields, self._bits.carries
        # Adding a full field to one with any move in it carries into the spare bit.
        usable = (own + fields & carries).bit_count() - (other + fields & carries).bit_count()
        return CELL_WORTH * usable + own.bit_count() - other.bit_count()


def _bits_of(number: int) -> Iterator[int]:
    while number:
        bit = number.bit_length() - 1
        number ^= 1 << bit
        yield bit
