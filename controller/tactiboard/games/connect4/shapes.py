"""Finds Connect 4's shapes on the grid of dots.

The dots of one colour are the bits of an integer. A row is wider than the board by more than any
shape, so that no shape can wrap round an edge.
"""

from collections.abc import Iterator, Mapping
from functools import lru_cache

from tactiboard.games import Cell, Face, Mission

COLOURS = "RYGV"
WILD = "W"
ROW_BITS = 20

_Pattern = tuple[tuple[int, int], ...]
_OUTLINES: dict[str, tuple[_Pattern, ...]] = {
    "line": (((0, 0), (1, 0), (2, 0), (3, 0)), ((0, 0), (1, 1), (2, 2), (3, 3))),
    "square": (((0, 0), (1, 0), (0, 1), (1, 1)),),
    "ell": (((0, 0), (1, 0), (2, 0), (2, 1)),),
}
# Where a face's marks lie within its cell: clockwise from the far left.
_DOT_BITS = (ROW_BITS, ROW_BITS + 1, 1, 0)


def _orientations(outline: _Pattern) -> Iterator[tuple[int, ...]]:
    for pattern in (outline, tuple((y, x) for x, y in outline)):
        for flip_x, flip_y in ((1, 1), (1, -1), (-1, 1), (-1, -1)):
            bits = sorted(x * flip_x + y * flip_y * ROW_BITS for x, y in pattern)
            yield tuple(bit - bits[0] for bit in bits)


# For each shape, every way in which it can lie, as bit offsets from its first dot.
OFFSETS = {
    shape: tuple(sorted({offsets for outline in outlines for offsets in _orientations(outline)}))
    for shape, outlines in _OUTLINES.items()
}
CARDS = {(shape, colour): Mission(f"{shape}-{colour}") for shape in OFFSETS for colour in COLOURS}
MISSIONS = tuple(CARDS.values())
# Each shape as tiles side by side, with a dot for the mission's colour.
_PICTURES = {"line": ("..BB", "..BB"), "square": ("....",), "ell": ("..B.", ".BBB")}


def picture(card: Mission) -> tuple[Face, ...]:
    shape, colour = card.traits
    return tuple(Face(marks.replace(".", colour)) for marks in _PICTURES[shape])


@lru_cache(maxsize=512)
def tile_dots(cell: Cell, face: Face) -> tuple[int, ...]:
    """The bits that one tile gives each colour."""
    corner = 2 * (cell.row * ROW_BITS + cell.column)
    dots = list(zip(face.marks, _DOT_BITS, strict=True))
    return tuple(
        sum(1 << (corner + bit) for mark, bit in dots if mark in (colour, WILD))
        for colour in COLOURS
    )


def board_dots(board: Mapping[Cell, Face]) -> dict[str, int]:
    tiles = [tile_dots(cell, face) for cell, face in board.items()]
    return {colour: sum(tile[index] for tile in tiles) for index, colour in enumerate(COLOURS)}


def new_shapes(
    before: Mapping[Cell, Face], after: Mapping[Cell, Face]
) -> dict[Mission, tuple[Cell, ...]]:
    """Each mission that has a new shape, with the cells under one such shape."""
    old, new = board_dots(before), board_dots(after)
    found = {}
    for (shape, colour), mission in CARDS.items():
        for offsets in OFFSETS[shape]:
            fresh = _starts(new[colour], offsets) & ~_starts(old[colour], offsets)
            if fresh:
                first = fresh.bit_length() - 1
                found[mission] = tuple(sorted({_cell_of(first + offset) for offset in offsets}))
                break
    return found


def joins_a_colour(board: Mapping[Cell, Face], cell: Cell, face: Face) -> bool:
    """Whether a dot of this tile lies right beside one of its colour on another tile."""
    return any(
        own & (dots << 1 | dots >> 1 | dots << ROW_BITS | dots >> ROW_BITS)
        for own, dots in zip(tile_dots(cell, face), board_dots(board).values(), strict=True)
    )


def _starts(dots: int, offsets: tuple[int, ...]) -> int:
    return dots & dots >> offsets[1] & dots >> offsets[2] & dots >> offsets[3]


def _cell_of(bit: int) -> Cell:
    y, x = divmod(bit, ROW_BITS)
    return Cell(x // 2, y // 2)
