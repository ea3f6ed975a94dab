"""Works out each position's moves in a thread, so that no verdict has to wait for them."""

from collections.abc import Iterator
from contextlib import closing, contextmanager

from tactiboard.runtime.jobs import JobQueue
from tactiboard.runtime.table import Table


@contextmanager
def preparing(table: Table, *, threaded: bool) -> Iterator[None]:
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
