"""A board's wiring as the table would learn it, found at once and with no dialogue."""

from collections import Counter

from tactiboard.boards.grid.cell_map import CellMap, Sensor
from tactiboard.boards.grid.driver import Levels
from tactiboard.boards.grid.feed import SensorFeed
from tactiboard.model.notation import cells
from tactiboard.sim.world import World


def learned_map(feed: SensorFeed, world: World) -> CellMap | None:
    """Closes each switch in turn, and asks the real driver. None if it notices none of them."""
    rest = _read(feed, ())
    sensors: list[Sensor | None] = []
    for cell in cells(world.shape.size):
        world.stuck_reeds = {cell: True}
        swings = [now - was for now, was in zip(_read(feed, rest), rest, strict=False)]
        world.stuck_reeds = {}
        _read(feed, rest)
        swing = max(swings, key=abs, default=0)
        index = swings.index(swing) if swing else 0
        sensors.append(Sensor(index, rest[index], swing / 2) if swing else None)
    uses = Counter(sensor.index for sensor in sensors if sensor)
    working = tuple(sensor if sensor and uses[sensor.index] == 1 else None for sensor in sensors)
    return CellMap(working) if any(working) else None


def _read(feed: SensorFeed, otherwise: Levels) -> Levels:
    """Twice, since a reading may have been under way."""
    return [otherwise, *feed.take(), *feed.take()][-1]
