"""How men and kings move, in any kind of draughts.

A set of pieces is the bits of one integer. An unused bit after every second row stands for the
sides of the board, so a step along a diagonal is the same shift from every square.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from tactiboard.games import Cell, cells

# The mover's pieces, the other side's, the kings of both, and whether the mover is seat 1.
Diagram = tuple[int, int, int, bool]
# The squares on which the piece stands, from first to last, and the pieces that it takes.
Route = tuple[tuple[int, ...], int]
_Rays = dict[int, list[tuple[int, ...]]]


def each_bit(bits: int) -> Iterator[int]:
    while bits:
        yield (bit := bits & -bits)
        bits ^= bit


@dataclass(frozen=True)
class Movement:
    """The board and the moves of one kind of draughts."""

    size: int
    kings_fly: bool
    men_take_backwards: bool
    must_take_most: bool

    @cached_property
    def bit_of(self) -> dict[Cell, int]:
        """The dark squares, row by row from `a1`."""
        dark = (cell for cell in cells(self.size) if (cell.column + cell.row) % 2 == 0)
        return {cell: 1 << (cell.row * (self.size + 1) + cell.column) // 2 for cell in dark}

    @cached_property
    def cell_of(self) -> dict[int, Cell]:
        return {bit: cell for cell, bit in self.bit_of.items()}

    @cached_property
    def dark(self) -> int:
        return sum(self.cell_of)

    @cached_property
    def rows(self) -> list[int]:
        return [sum(b for c, b in self.bit_of.items() if c.row == n) for n in range(self.size)]

    def routes(self, diagram: Diagram) -> list[Route]:
        """Every legal way to move. Two routes may leave the same board."""
        return self.compulsory(diagram) or self.steps(diagram)

    def compulsory(self, diagram: Diagram) -> list[Route]:
        """The captures among which the mover must choose."""
        captures = self.captures(diagram)
        if self.must_take_most and captures[1:]:
            most = max(len(stops) for stops, _ in captures)
            return [route for route in captures if len(route[0]) == most]
        return captures

    def after(self, diagram: Diagram, route: Route) -> Diagram:
        own, other, kings, is_first = diagram
        stops, taken = route
        origin, goal = stops[0], stops[-1]
        if origin & kings:
            kings ^= origin ^ goal
        else:
            kings |= goal & self.rows[-1 if is_first else 0]
        return other ^ taken, own ^ origin ^ goal, kings & ~taken, not is_first

    def steps(self, diagram: Diagram) -> list[Route]:
        """The moves that take nothing, even if a capture is compulsory."""
        own, other, kings, is_first = diagram
        free, men = self.dark ^ own ^ other, own & ~kings
        found: list[Route] = []
        for shift in (self.size // 2, self.size // 2 + 1):
            goals = (men << shift if is_first else men >> shift) & free
            while goals:
                goals ^= (goal := goals & -goals)
                found.append(((goal >> shift if is_first else goal << shift, goal), 0))
        for king in each_bit(own & kings):
            for ray in self._king_rays[king]:
                for goal in ray if self.kings_fly else ray[:1]:
                    if not goal & free:
                        break
                    found.append(((king, goal), 0))
        return found

    def captures(self, diagram: Diagram) -> list[Route]:
        """Each capture as far as it goes, whether or not another takes more."""
        own, other, kings, is_first = diagram
        free = self.dark ^ own ^ other
        left = self.size // 2
        right = left + 1
        up = (free >> left & other) >> left | (free >> right & other) >> right
        down = (free << left & other) << left | (free << right & other) << right
        ahead, behind = (up, down) if is_first else (down, up)
        takers = own & (ahead | (behind if self.men_take_backwards else behind & kings))
        if self.kings_fly:
            takers |= own & kings
        found: list[Route] = []
        if takers:
            for origin in each_bit(takers):
                is_king = bool(origin & kings)
                rays = self._king_rays if is_king else self._man_rays[is_first]
                flies = is_king and self.kings_fly
                self._jump((origin,), 0, other, free | origin, rays, flies, found)
        return found

    def _jump(
        self,
        stops: tuple[int, ...],
        taken: int,
        prey: int,
        free: int,
        rays: _Rays,
        flies: bool,
        found: list[Route],
    ) -> None:
        """A taken piece stays in the way until the move ends, and cannot be taken twice."""
        goes_on = False
        for ray in rays[stops[-1]]:
            near = 0
            while flies and near < len(ray) - 1 and ray[near] & free:
                near += 1
            if jumped := ray[near] & prey:
                for stop in ray[near + 1 : None if flies else near + 2]:
                    if not stop & free:
                        break
                    goes_on = True
                    self._jump(
                        (*stops, stop), taken | jumped, prey ^ jumped, free, rays, flies, found
                    )
        if taken and not goes_on:
            found.append((stops, taken))

    @cached_property
    def _king_rays(self) -> _Rays:
        return self._rays(1, -1)

    @cached_property
    def _man_rays(self) -> dict[bool, _Rays]:
        """Along which a man takes, by whether it is seat 1's."""
        if self.men_take_backwards:
            return {True: self._king_rays, False: self._king_rays}
        return {True: self._rays(1), False: self._rays(-1)}

    def _rays(self, *rises: int) -> _Rays:
        """From each square, the diagonals to the edge."""

        def ray(start: Cell, x: int, y: int) -> tuple[int, ...]:
            line = (Cell(start.column + n * x, start.row + n * y) for n in range(1, self.size))
            return tuple(self.bit_of[cell] for cell in line if cell.within(self.size))

        return {
            bit: [line for y in rises for x in (-1, 1) if (line := ray(cell, x, y))]
            for cell, bit in self.bit_of.items()
        }
