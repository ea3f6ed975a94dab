"""Which sensor lies under which cell, and at what level it means a piece."""

from collections.abc import Sequence
from functools import cached_property
from typing import Annotated, NamedTuple, Self

import msgspec

# One number for each sensor, in any order that stays the same: 0 or 1 for a switch, and a share of
# its converter's range, from 0 to 1, for an analogue sensor.
Levels = Sequence[float]

# A piece is still there until its level is this much nearer to empty than the threshold.
_HYSTERESIS = 0.25

_Index = Annotated[int, msgspec.Meta(ge=0)]


class Sensor(msgspec.Struct, frozen=True, array_like=True):
    """One cell's sensor."""

    index: _Index  # Among the driver's levels.
    empty: float
    threshold: float  # From `empty`, with its sign. On a polarity board, that of a light piece.
    # Other levels, each with a weight. They are added, to cancel the magnets on the cells around.
    others: tuple[tuple[_Index, float], ...] = ()

    def swing(self, levels: Levels) -> float:
        """0 when empty, and 1 at the threshold. A dark piece makes it negative."""
        level = levels[self.index]
        for index, weight in self.others:
            level += weight * levels[index]
        return (level - self.empty) / self.threshold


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

    @cached_property
    def inputs(self) -> int:
        """How many levels a reading must have."""
        live = [sensor for sensor in self.sensors if sensor]
        return 1 + max((i for each in live for i in (each.index, *dict(each.others))), default=0)

    def occupancy(self, levels: Levels, before: Occupancy) -> Occupancy:
        taken = dark = 0
        for cell, sensor in enumerate(self.sensors):
            if sensor:
                swing = sensor.swing(levels)
                if abs(swing) >= 1 - _HYSTERESIS * (before.taken >> cell & 1):
                    taken |= 1 << cell
                    dark |= (swing < 0) << cell
        return Occupancy(taken, dark)
