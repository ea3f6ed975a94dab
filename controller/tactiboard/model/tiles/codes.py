"""Magnet codes: a level for each spot, `nw` first and then clockwise."""

from collections.abc import Iterable, Iterator
from itertools import product

Code = tuple[int, ...]
NO_CODE: Code = ()  # Of a tile from a box, which no sensor can tell from another.

SPOT_NAMES = ("nw", "ne", "se", "sw")
LEVELS = (2, 1, 0, -1, -2)
# Raising or tilting a tile only weakens levels. With the sum fixed, that makes the tile unreadable
# and never another tile. Sum 7 also leans on the gaps between the bands, so it is given out last.
SAFE_SUMS = (5, 7)


def turned(code: Code, quarters: int = 1) -> Code:
    cut = -quarters % 4
    return code[cut:] + code[:cut]


def flipped(code: Code) -> Code:
    """The same magnets with the tile turned over, left to right. Near and far change places."""
    if not code:
        return NO_CODE
    nw, ne, se, sw = ({2: -1, 1: -2, 0: 0, -1: 2, -2: 1}[level] for level in code)
    return ne, nw, sw, se


def rotations(code: Code) -> tuple[Code, ...]:
    return tuple(turned(code, quarters) for quarters in range(4))


def strength(code: Code) -> int:
    return sum(map(abs, code))


def unused_codes(taken: Iterable[Code]) -> Iterator[Code]:
    """Safe codes, no rotation of which is taken. An odd sum cannot be a rotation of itself."""
    used = {max(rotations(code)) for code in taken}
    for total in SAFE_SUMS:
        for code in product(LEVELS, repeat=4):
            if strength(code) == total and code == max(rotations(code)) and code not in used:
                yield code
