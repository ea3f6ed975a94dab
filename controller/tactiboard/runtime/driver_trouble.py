"""Says why a board has gone silent, when the cause is its driver and no cable."""

from tactiboard.boards.grid.feed import SensorFeed
from tactiboard.model.events import Part, Warn
from tactiboard.runtime.table import Table


def warn_of_trouble(table: Table, feed: SensorFeed) -> None:
    """Once in each silence, however often the driver is tried again."""
    is_told = False

    def look() -> None:
        nonlocal is_told
        if not table.controller.health.silent:
            is_told = False
        elif (trouble := feed.trouble) and not is_told:
            is_told = True
            table.submit(Warn(Part.DRIVER, trouble))

    table.pollers.append(look)
