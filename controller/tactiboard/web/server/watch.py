"""The console's hold on a table. It loads none of the server, which may come later."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from tactiboard.model.messages import Phrase
from tactiboard.runtime.switching import quick_switching
from tactiboard.runtime.table import Table
from tactiboard.web.live.observer import TableObserver

if TYPE_CHECKING:
    from tactiboard.sim.simulation import Simulation


class Watch:
    """Keeps what the pages will show. Its methods are for the table's thread."""

    def __init__(self, table: Table, simulation: "Simulation | None" = None) -> None:
        self.table, self.simulation = table, simulation
        self.on_change: Callable[[], None] = lambda: None
        self.observer = TableObserver(table, simulation, lambda: self.on_change())

    @contextmanager
    def kept(self) -> Iterator[None]:
        with self.observer.attached(), quick_switching():
            yield

    def announce(self, url: str) -> None:
        self.table.announce("web", self.table.words.sentence(Phrase("web")), url=url)
