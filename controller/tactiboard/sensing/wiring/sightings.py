"""What a piece on each cell did to the levels, and the map that follows from that."""

from collections.abc import Mapping
from dataclasses import dataclass
from math import hypot
from statistics import median

from tactiboard.boards.grid.cell_map import CellMap, Levels, Sensor
from tactiboard.model.notation import Cell, cells

# A sensor that gives less than this share of its best is only feeling a neighbour's magnet.
OWN_SHARE = 0.6
_SMALLEST_WEIGHT = 0.01


@dataclass(frozen=True)
class Sighting:
    """A piece on one cell."""

    index: int  # The input that moved most.
    swings: Levels  # How far every input was from its rest.

    @property
    def swing(self) -> float:
        return self.swings[self.index]


Sightings = Mapping[Cell, Sighting]


def strongest(swings: Mapping[int, float]) -> list[int]:
    """The inputs that a magnet may be right above, the likeliest first."""
    ranked = sorted(swings, key=lambda index: -abs(swings[index]))
    return [index for index in ranked if abs(swings[index]) >= OWN_SHARE * abs(swings[ranked[0]])]


def owners(sightings: Sightings) -> dict[int, list[Cell]]:
    """The cells of each input. There are several if they are on one wire."""
    found: dict[int, dict[Cell, float]] = {}
    for cell, sighting in sightings.items():
        found.setdefault(sighting.index, {})[cell] = abs(sighting.swing)
    return {
        index: [cell for cell, swing in swings.items() if swing >= OWN_SHARE * max(swings.values())]
        for index, swings in found.items()
    }


def with_own_wire(sightings: Sightings) -> dict[Cell, Sighting]:
    alone = {sharing[0] for sharing in owners(sightings).values() if len(sharing) == 1}
    return {cell: sighting for cell, sighting in sightings.items() if cell in alone}


def cell_map(size: int, live: Sightings, rest: Levels, least_swings: Levels) -> CellMap:
    """A cell whose piece would not stand out from the noise is left dead."""
    drift = {cell: _drift(cell, live) for cell in live}
    swing = {cell: live[cell].swing - drift[cell] for cell in live}
    # How much of its own swing each cell's sensor gives for a piece on each cell around it.
    felt = {
        cell: {
            other: share
            for other in live
            if _are_near(cell, other)
            and (share := (live[other].swings[live[cell].index] - drift[cell]) / swing[cell])
        }
        for cell in live
    }
    empty = {cell: rest[live[cell].index] + drift[cell] for cell in live}
    sensors = {}
    for cell, row in _inverse(felt).items():
        weights = {
            other: weight * swing[cell] / swing[other] / row[cell]
            for other, weight in row.items()
            if abs(weight) >= _SMALLEST_WEIGHT
        }
        own_swing = swing[cell] / row[cell]
        if abs(own_swing) > hypot(*(w * least_swings[live[c].index] for c, w in weights.items())):
            sensors[cell] = Sensor(
                live[cell].index,
                round(sum(weight * empty[other] for other, weight in weights.items()), 5),
                round(own_swing / 2, 5),
                tuple((live[c].index, round(w, 4)) for c, w in weights.items() if c != cell),
            )
    return CellMap(tuple(map(sensors.get, cells(size))))


def _are_near(one: Cell, other: Cell) -> bool:
    return abs(one.column - other.column) <= 1 and abs(one.row - other.row) <= 1


def _drift(cell: Cell, live: Sightings) -> float:
    """The error of a sensor's rest level, which shows whenever the piece is far from it."""
    index = live[cell].index
    return median([0, *(live[far].swings[index] for far in live if not _are_near(cell, far))])


def _inverse(matrix: dict[Cell, dict[Cell, float]]) -> dict[Cell, dict[Cell, float]]:
    """By Gauss-Jordan elimination, since a real table does without NumPy.

    Empty if the sensors feel their neighbours too strongly to be told apart.
    """
    left = {cell: dict(row) for cell, row in matrix.items()}
    right = {cell: {cell: 1.0} for cell in matrix}
    for pivot in matrix:
        if (scale := left[pivot].pop(pivot)) < _SMALLEST_WEIGHT:
            return {}
        for side in (left, right):
            side[pivot] = {cell: value / scale for cell, value in side[pivot].items()}
        for other in matrix:
            if factor := left[other].pop(pivot, 0):
                for side in (left, right):
                    row = side[other]
                    for cell, value in side[pivot].items():
                        row[cell] = row.get(cell, 0) - factor * value
    return right
