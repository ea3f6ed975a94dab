"""Finds the installed drivers, through the entry point group `tactiboard.drivers`."""

from importlib.metadata import entry_points

from tactiboard.boards.grid.driver import Driver
from tactiboard.model.errors import unknown

GROUP = "tactiboard.drivers"


def driver_named(name: str) -> type[Driver]:
    """Raises BadInput if there is none."""
    installed = entry_points(group=GROUP)
    if (wanted := name.strip().lower()) not in installed.names:
        raise unknown("driver", name, sorted(installed.names))
    driver: type[Driver] = installed[wanted].load()
    return driver
