"""Which sensor lies under which cell, and at what level it means a piece."""

from functools import cached_property
from typing import NamedTuple, Self

import msgspec

from tactiboard.boards.grid.driver import Levels

# A piece is still there until its level is this much nearer to empty than the threshold.
_HYSTERESIS = 0.25


class Sensor(msgspec.Struct, frozen=True, array_like=True):
    """One cell's sensor."""

    index: int  # Among the driver's levels.
    empty: float
    threshold: float  # From `empty`, with its sign. On a polarity board, that of a light piece.


class Occupancy(NamedTuple):
    """A bit for each cell, `a1` lowest."""

    taken: int = 0
    dark: int = 0  # Taken by a piece whose magnet is the other way up.


class CellMap(msgspec.Struct, frozen=True, dict=True):
    """What the table has learned of a board's wiring."""

    sensors: tuple[Sensor | None, ...]  # In the order of the cells. None is a dead cell.

    @classmethod
    def in_order(cls, size: int) -> Self:
        return cls(tuple(Sensor(index, 0, 0.5) for index in range(size * size)))

    @cached_property
    def dead(self) -> int:
        """The bits of the cells that have no sensor."""
        return sum(1 << cell for cell, sensor in enumerate(self.sensors) if not sensor)

    def occupancy(self, levels: Levels, before: Occupancy) -> Occupancy:
        taken = dark = 0
        for cell, sensor in enumerate(self.sensors):
            if sensor:
                swing = (levels[sensor.index] - sensor.empty) / sensor.threshold
                if abs(swing) >= 1 - _HYSTERESIS * (before.taken >> cell & 1):
                    taken |= 1 << cell
                    dark |= (swing < 0) << cell
        return Occupancy(taken, dark)
