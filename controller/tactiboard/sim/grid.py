"""Boards of other people's making, at a simulated table."""

from tactiboard.boards.board import Scan
from tactiboard.boards.grid.board import GridBoard
from tactiboard.boards.grid.driver import Driver, DriverSettings, Hardware, Levels
from tactiboard.sim.world import World


def world_driver(world: World) -> type[Driver]:
    """It reads the world directly, for a grid whose wiring nobody has described."""

    class WorldDriver(Driver):
        is_in_order = True

        def __init__(self, settings: DriverSettings, hardware: Hardware) -> None:
            pass

        def read(self) -> Levels:
            return world.poles()

    return WorldDriver


def bare_board(world: World) -> type[GridBoard]:
    """It has no sensors whose reads could fail, so it is unplugged as a whole."""

    class BareBoard(GridBoard):
        def scan(self, wait_ms: float) -> Scan | None:
            scan = super().scan(wait_ms)
            return scan if world.plugged_in else None

    return BareBoard


def on_a_cable(driver: type[Driver], world: World) -> type[Driver]:
    """The same driver, whose reads fail while the board is unplugged."""

    def read(self: Driver) -> Levels | None:
        if not world.plugged_in:
            raise OSError
        return driver.read(self)

    return type(driver.__name__, (driver,), {"read": read, "__module__": driver.__module__})
