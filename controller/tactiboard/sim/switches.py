"""How the switches under a simulated board's cells are wired to the pins."""

from collections.abc import Callable
from functools import partial
from typing import Literal

import msgspec

from tactiboard.sim.world import World

Source = Callable[[], bool | None]  # The level that it puts on a pin. None leaves it floating.


class Switches(msgspec.Struct, frozen=True, kw_only=True):
    """A matrix, or a pin for each cell. Either takes the cells in order: a1, b1 and so on."""

    rows: tuple[int, ...] = ()
    columns: tuple[int, ...] = ()
    # Where the diodes have their bands. With None they suit any scan.
    cathodes: Literal["rows", "columns"] | None = None
    inputs: tuple[int, ...] = ()
    common: Literal["ground", "3v3"] = "ground"  # What each switch joins its input to.


class SwitchCircuit:
    """Works out what an input reads, from the closed switches and the lines that are driven."""

    def __init__(self, world: World, wired: Switches) -> None:
        self._world, self._wired = world, wired
        self._driven: dict[int, bool] = {}
        self._unread: set[int] = set()
        self._closed = 0
        rows, columns = wired.rows, wired.columns
        crossings = [(row, column) for row in rows for column in columns]
        # For each line, the lines that cross it and the cells where they do.
        across: dict[int, dict[int, int]] = {line: {} for line in (*rows, *columns)}
        for cell, (row, column) in enumerate(crossings[: world.shape.size**2]):
            across[row][column] = across[column][row] = cell
        # Current flows to the cathodes, so their side can only pull the other side low.
        low_side = {"rows": rows, "columns": columns, None: None}[wired.cathodes]
        self.sources: dict[int, Source] = {
            line: partial(self._follow, cells, None if low_side is None else line in low_side)
            for line, cells in across.items()
        }
        self.sources |= {n: partial(self._join, cell) for cell, n in enumerate(wired.inputs)}

    def drive(self, line: int, level: float | None, hz: float | None) -> None:
        if level is None:
            self._driven.pop(line, None)
        else:
            self._driven[line] = bool(level)

    def _follow(self, cells: dict[int, int], passed: bool | None) -> bool | None:
        """`passed` is the one level that the diodes let through to this line."""
        if not self._world.plugged_in:
            self._world.require_bus()
        found = None
        for line, level in self._driven.items():
            if line in cells and self._is_closed(cells[line]) and passed in (None, level):
                found = level
        return found

    def _join(self, cell: int) -> bool | None:
        self._world.require_bus()
        return self._wired.common == "3v3" if self._is_closed(cell) else None

    def _is_closed(self, cell: int) -> bool:
        if cell not in self._unread:  # Read for the second time, so this is a new scan.
            self._closed = self._world.reeds()
            self._unread = set(range(self._world.shape.size**2))
        self._unread.remove(cell)
        return bool(self._closed >> cell & 1)
