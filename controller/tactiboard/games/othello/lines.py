"""Where a disc can go, and what it traps.

A set of discs is the bits of one integer. An unused bit after each row stands for the sides of the
board, so a step in one direction is the same shift from every cell.
"""

from functools import cache

from tactiboard.games import Cell, cells

WIDTH = 9
SHIFTS = (1, WIDTH - 1, WIDTH, WIDTH + 1)
BIT_OF = {cell: 1 << cell.row * WIDTH + cell.column for cell in cells(8)}


@cache
def area_of(size: int) -> int:
    return sum(BIT_OF[cell] for cell in cells(size))


def cells_of(bits: int) -> list[Cell]:
    found = []
    while bits:
        row, column = divmod((bits & -bits).bit_length() - 1, WIDTH)
        found.append(Cell(column, row))
        bits &= bits - 1
    return found


def openings(own: int, other: int, area: int) -> int:
    """The free cells on which a disc would trap another."""
    ends = 0
    for shift in SHIFTS:
        line = own << shift & other
        while line:
            ends |= (line := line << shift)
            line &= other
        line = own >> shift & other
        while line:
            ends |= (line := line >> shift)
            line &= other
    return ends & (area ^ own ^ other)


def trapped(own: int, other: int, laid: int) -> int:
    flips = 0
    for shift in SHIFTS:
        line, end = 0, laid << shift
        while end & other:
            line, end = line | end, end << shift
        if end & own:
            flips |= line
        line, end = 0, laid >> shift
        while end & other:
            line, end = line | end, end >> shift
        if end & own:
            flips |= line
    return flips
