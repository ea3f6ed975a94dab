"""Starts the console behind a table that is already playing, since it takes seconds to load."""

from collections import deque
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from threading import Event, Thread

from tactiboard.model.errors import Failure
from tactiboard.model.events import Part, Warn
from tactiboard.model.texts import text_of
from tactiboard.runtime.table import Table
from tactiboard.web.server.watch import Watch

_FAREWELL_S = 2


@contextmanager
def serving_once_ready(
    table: Table, running: Callable[[Watch], AbstractContextManager[str]]
) -> Iterator[None]:
    """The table is watched from the start, so the pages miss nothing. A failure is a warning."""
    watch, urls, closing = Watch(table), deque[str](), Event()

    def serve() -> None:
        try:
            with running(watch) as url:
                urls.append(url)
                closing.wait()
        except (Failure, OSError) as error:
            table.submit(Warn(Part.CONSOLE, text_of(error)))
        except Exception as error:
            watch.observer.warn(error)

    def poll() -> None:
        if urls:
            watch.announce(urls.pop())
        elif not thread.ident and _has_spoken(table):
            thread.start()

    thread = Thread(target=serve, name="console's start", daemon=True)
    with watch.kept():
        table.pollers.append(poll)
        try:
            yield
        finally:
            table.pollers.remove(poll)
            closing.set()
            if thread.ident:
                thread.join(_FAREWELL_S)


def _has_spoken(table: Table) -> bool:
    """The ready cue waits for the new game to be saved."""
    controller = table.controller
    has_opened = controller.ready or controller.health.silent or table.interlude
    return bool(has_opened) and not table.saving
