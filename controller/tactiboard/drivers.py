"""The public API for a driver of another make of board. docs/other-boards.md describes it."""

from tactiboard.boards.grid.driver import (
    Driver,
    DriverSettings,
    Hardware,
    Levels,
    Pin,
    SerialSettings,
)
from tactiboard.model.errors import BadInput

__all__ = ["BadInput", "Driver", "DriverSettings", "Hardware", "Levels", "Pin", "SerialSettings"]
