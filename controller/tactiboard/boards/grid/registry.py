"""Finds the installed drivers, through the entry point group `tactiboard.drivers`."""

import sys
from contextlib import redirect_stdout
from importlib.metadata import entry_points
from inspect import isabstract, isclass
from traceback import walk_tb

import msgspec

from tactiboard.boards.grid.driver import Driver, DriverSettings
from tactiboard.model.errors import BadInput, unknown
from tactiboard.model.texts import Text

GROUP = "tactiboard.drivers"


def driver_names() -> list[str]:
    return sorted(entry_points(group=GROUP).names)


def driver_named(name: str) -> type[Driver]:
    """Raises BadInput if there is none, or if it does not load."""
    wanted = name.strip().lower()
    entries = [entry for entry in entry_points(group=GROUP) if entry.name.lower() == wanted]
    if not entries:
        raise unknown("driver", wanted, driver_names())
    # A plug-in cannot take the name of a built-in driver.
    entry = min(entries, key=lambda each: (not each.module.startswith("tactiboard."), each.value))
    try:
        with redirect_stdout(sys.stderr):  # With `--json`, standard output is for notices alone.
            driver = entry.load()
        if isclass(driver) and issubclass(driver, Driver) and _is_complete(driver):
            return driver
        cause = Text(
            "{entry} is not a Driver with __init__, read and DriverSettings", entry=entry.value
        )
    except (Exception, SystemExit) as error:
        cause = Text(place_of(error, entry.module))
    package = entry.dist.name if entry.dist else entry.value
    raise BadInput(
        "the driver {name!r} of the package {package} does not load: {cause}",
        name=wanted,
        package=package,
        cause=cause,
    )


def place_of(error: BaseException, module: str) -> str:
    """An exception in one line, with the last place that it passed in that module's package."""
    package, place = module.partition(".")[0], ""
    for frame, line in walk_tb(error.__traceback__):
        if frame.f_globals.get("__name__", "").partition(".")[0] == package:
            place = f"{frame.f_code.co_filename}, line {line}: "
    return f"{place}{type(error).__name__}: {error}"


def _is_complete(driver: type[Driver]) -> bool:
    msgspec.inspect.type_info(driver.Settings)  # Raises for an annotation that it cannot follow.
    return issubclass(driver.Settings, DriverSettings) and not isabstract(driver)
