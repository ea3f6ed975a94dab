"""Runs the console on a thread of its own, beside the table's loop."""

import asyncio
import socket
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from threading import Thread
from typing import TYPE_CHECKING

import uvicorn

from tactiboard.model.events import ConsoleAddress
from tactiboard.runtime.table import Table
from tactiboard.runtime.wifi.keeper import Keeper
from tactiboard.web.server.address import Address, listen
from tactiboard.web.server.app import application
from tactiboard.web.server.console import Console
from tactiboard.web.server.quiet import quiet_server
from tactiboard.web.server.watch import Watch

if TYPE_CHECKING:
    from tactiboard.sim.simulation import Simulation

_FAREWELL_S = 0.5

_Job = Callable[[], Awaitable[None]]


@contextmanager
def serving(
    table: Table,
    home: Path,
    simulation: "Simulation | None" = None,
    *,
    host: str | None = None,
    port: int | None = None,
    wifi: Keeper | None = None,
) -> Iterator[str]:
    """Gives the facilitator's address. Call it on the table's thread."""
    watch = Watch(table, simulation)
    with watch.kept(), running(watch, home, host, port, wifi) as url:
        watch.announce(url)
        yield url


@contextmanager
def running(
    watch: Watch, home: Path, host: str | None, port: int | None, wifi: Keeper | None
) -> Iterator[str]:
    """The same for a table that is watched already. Any thread may call this."""
    with listen(host, port) as listener:
        bound, bound_port, *_ = listener.getsockname()
        address = Address(bound, bound_port, host)
        console = Console(watch, home, address, wifi)
        server = quiet_server(application(console), _FAREWELL_S)
        arguments = server, console, listener, _announcer(console)
        (thread := Thread(target=_run, args=arguments, name="console", daemon=True)).start()
        try:
            yield address.origin() + console.facilitator_path
        finally:
            console.close()
            server.should_exit = True
            thread.join(2 * _FAREWELL_S)


def _announcer(console: Console) -> _Job | None:
    """What makes the console known on the network, unless it is for this computer alone."""
    if console.address.is_local:
        console.table.submit(ConsoleAddress(is_local=True))
        return None
    from tactiboard.web.server.mdns import announce  # Slow to import, and large.

    return partial(announce, console.address, console.table.submit, console.wifi)


def _run(
    server: uvicorn.Server, console: Console, listener: socket.socket, announcer: _Job | None
) -> None:
    async def announce() -> None:
        try:
            if announcer:
                await announcer()
        except Exception as error:
            console.observer.warn(error)

    async def serve() -> None:
        console.changes.attach(asyncio.get_running_loop())
        announcing = asyncio.create_task(announce())
        await server.serve([listener])
        announcing.cancel()

    try:
        asyncio.run(serve())
    except BaseException as error:
        console.observer.warn(error)
