"""Does slow work before it is needed, so that no scan and no verdict has to wait for it."""

from collections.abc import Iterator
from contextlib import closing, contextmanager

from tactiboard.games.options import games_that_fit
from tactiboard.runtime.jobs import JobQueue
from tactiboard.runtime.table import Table


def load_ahead(table: Table) -> None:
    """Reads the files that the first notice and the first MENU need.

    On a slow and busy computer that takes seconds, and the watchdog ends a table that stops
    scanning for so long.
    """
    _ = table.words
    games_that_fit(table.controller.shape.largest_size)


@contextmanager
def preparing(table: Table, *, threaded: bool) -> Iterator[None]:
    """Works out each position's moves in a thread."""
    latest: object = None

    def prepare() -> None:
        nonlocal latest
        if (position := table.controller.match.position) is not latest:
            latest = position
            jobs.do(position.prepare)

    # If a game's rules fail here, they fail again for the referee, which says where.
    with closing(JobQueue(lambda error: None, threaded=threaded)) as jobs:
        table.observers.append(prepare)
        yield
