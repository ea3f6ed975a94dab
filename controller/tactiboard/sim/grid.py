"""A driver that reads a simulated world directly, for a grid whose wiring nobody has described."""

from tactiboard.boards.grid.driver import Driver, DriverSettings, Hardware, Levels
from tactiboard.sim.world import World


def world_driver(world: World) -> type[Driver]:
    class WorldDriver(Driver):
        is_in_order = True

        def __init__(self, settings: DriverSettings, hardware: Hardware) -> None:
            self._cells = range(hardware.size**2)

        def read(self) -> Levels:
            if not world.plugged_in:
                raise OSError
            closed, dark = world.reeds(), world.bits(world.dark)
            return [(closed >> n & 1) * (-1 if dark >> n & 1 else 1) for n in self._cells]

    return WorldDriver
