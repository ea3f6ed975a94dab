"""What a piece on each cell did to the levels, and the map that follows from that."""

from collections.abc import Mapping
from dataclasses import dataclass
from math import hypot
from statistics import median

from tactiboard.boards.grid.cell_map import CellMap, Levels, Sensor
from tactiboard.model.notation import Cell, cells

# A sensor that gives less than this share of its best is only feeling a neighbour's magnet.
OWN_SHARE = 0.6
_WEAKEST_SHARE = 0.4  # Of the typical swing. Any less may be the sensor of the next cell.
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
    found: dict[int, list[Cell]] = {}
    for cell, seen in sightings.items():
        found.setdefault(seen.index, []).append(cell)
    typical = _typical_swing(sightings)

    def is_outdone(cell: Cell, other: Cell) -> bool:
        full = min(abs(sightings[other].swing), typical)
        return _are_near(cell, other) and abs(sightings[cell].swing) < OWN_SHARE * full

    return {
        index: [cell for cell in sharing if not any(is_outdone(cell, other) for other in sharing)]
        for index, sharing in found.items()
    }


def _typical_swing(sightings: Sightings) -> float:
    return median([abs(seen.swing) for seen in sightings.values()] or [0])


def with_own_wire(sightings: Sightings) -> dict[Cell, Sighting]:
    alone = {sharing[0] for sharing in owners(sightings).values() if len(sharing) == 1}
    least = _WEAKEST_SHARE * _typical_swing(sightings)
    return {c: seen for c, seen in sightings.items() if c in alone and abs(seen.swing) >= least}


def cell_map(size: int, live: Sightings, rest: Levels, least_swings: Levels) -> CellMap:
    """A cell whose piece would not stand out from the noise is left dead."""
    drift = {cell: _drift(cell, live) for cell in live}
    swing = {cell: live[cell].swing - drift[cell] for cell in live}

    def felt_by(cell: Cell) -> dict[Cell, float]:
        """How much of its own swing that sensor gives for a piece on each cell around it.

        A switch that a neighbour closes is left out: two pieces do not close it twice as much.
        """
        index, near = live[cell].index, [other for other in live if _are_near(cell, other)]
        shares = {other: (live[other].swings[index] - drift[cell]) / swing[cell] for other in near}
        return {other: s for other, s in shares.items() if 0 < abs(s) < OWN_SHARE} | {cell: 1.0}

    empty = {cell: rest[live[cell].index] + drift[cell] for cell in live}
    sensors = {}
    for cell, row in _inverse({cell: felt_by(cell) for cell in live}).items():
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
