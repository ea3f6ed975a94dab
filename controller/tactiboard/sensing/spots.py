"""Arithmetic on the four readings of a cell.

It is written out because a table does without NumPy, which would add a third to its memory.
"""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from math import ceil
from statistics import median

Spots = Sequence[float]  # A value for each of a cell's four sensors.


def by_cell(values: Iterable[float]) -> list[Spots]:
    """Takes values in the order of a frame."""
    each = iter(values)
    return list(zip(each, each, each, each, strict=True))


def plus(spots: Spots, other: Spots) -> Spots:
    (a, b, c, d), (e, f, g, h) = spots, other
    return a + e, b + f, c + g, d + h


def minus(spots: Spots, other: Spots) -> Spots:
    (a, b, c, d), (e, f, g, h) = spots, other
    return a - e, b - f, c - g, d - h


def towards(spots: Spots, goal: Spots, share: float) -> Spots:
    """Goes that share of the way."""
    return [spot + share * (end - spot) for spot, end in zip(spots, goal, strict=True)]


def largest(spots: Spots) -> float:
    """The greatest size, whatever its sign."""
    return max(map(abs, spots))


def spread(spots: Spots) -> float:
    lowest, _, _, highest = sorted(spots)
    return highest - lowest


def is_between(spots: Spots, lowest: Spots, highest: Spots) -> bool:
    a, b, c, d = spots
    (e, f, g, h), (i, j, k, m) = lowest, highest
    return e <= a <= i and f <= b <= j and g <= c <= k and h <= d <= m


def medians(readings: Iterable[Spots]) -> Spots:
    """Each spot's own, over several readings of a cell."""
    return [median(each) for each in zip(*readings, strict=True)]


def in_parts(readings: Sequence[Spots], count: int) -> list[Spots]:
    """The medians of so many stretches in a row. They ignore wild values, and show a movement."""
    ends = [ceil(len(readings) * part / count) for part in range(count + 1)]
    return [medians(readings[start:end]) for start, end in pairwise(ends)]


def steps(readings: Sequence[Spots]) -> list[float]:
    """How far each spot has moved from each reading to the next."""
    return [abs(step) for change in map(minus, readings[1:], readings) for step in change]
