"""Who follows a running table besides its players: standard output, and the console."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, closing, contextmanager, nullcontext
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from tactiboard.cli.options import Options
from tactiboard.cli.screen import Screen, write
from tactiboard.model.errors import Failure
from tactiboard.model.notice import Notice
from tactiboard.model.texts import Text
from tactiboard.runtime.jobs import JobQueue
from tactiboard.runtime.table import Table

if TYPE_CHECKING:
    from tactiboard.runtime.wifi.keeper import Keeper
    from tactiboard.sim.simulation import Simulation
    from tactiboard.web.server.watch import Watch


@contextmanager
def printing(table: Table, screen: Screen, *, threaded: bool) -> Iterator[None]:
    """With a thread, a reader that stalls or goes away stops nothing."""
    jobs = JobQueue(
        lambda why: print(f"tactiboard: no output: {why}", file=sys.stderr), threaded=threaded
    )

    def show(notices: Sequence[Notice]) -> None:
        if text := screen.text(notices, table.controller.match.position):
            jobs.do(partial(write, text)) if threaded else write(text)

    table.printers.append(lambda notice: show([notice]))
    with closing(jobs), table.outputs.connected(screen.audience, lambda told: show(told.notices())):
        yield


def console(
    options: Options,
    table: Table,
    home: Path,
    simulation: "Simulation | None" = None,
    wifi: "Keeper | None" = None,
) -> AbstractContextManager[object]:
    if not options.web:
        return nullcontext()
    with _needing_the_extra():
        from tactiboard.web.server.server import serving
    return serving(table, home, simulation, host=options.host, port=options.port, wifi=wifi)


def late_console(
    options: Options, table: Table, home: Path, wifi: "Keeper | None"
) -> AbstractContextManager[object]:
    """For a service, whose ready cue must not wait for it."""
    if not options.web:
        return nullcontext()
    from tactiboard.web.server.late import serving_once_ready

    def start(watch: "Watch") -> AbstractContextManager[str]:
        with _needing_the_extra():
            from tactiboard.web.server.server import running
        return running(watch, home, options.host, options.port, wifi)

    return serving_once_ready(table, start)


@contextmanager
def _needing_the_extra() -> Iterator[None]:
    try:
        yield
    except ImportError as error:
        advice = Text('in the project\'s folder, run: pip install ".[{extra}]"', extra="web")
        raise Failure(
            "the console needs an extra ({error}); {advice}", error=error, advice=advice
        ) from error
