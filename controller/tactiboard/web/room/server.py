"""Runs the room's page until the program is stopped."""

import asyncio
import secrets
import socket
import sys
from collections.abc import Callable
from pathlib import Path

import uvicorn

from tactiboard.model.preferences import Language
from tactiboard.model.textfiles import read_text, write_atomically
from tactiboard.room.membership import Membership
from tactiboard.web.room.facilitator import Facilitator
from tactiboard.web.room.routes import RoomSite
from tactiboard.web.server.address import Address, listen
from tactiboard.web.server.guard import Guard
from tactiboard.web.server.quiet import quiet_server

KEY_FILE = "room-key"
_KEY_BYTES = 16


def serve_room(
    me: Membership,
    home: Path,
    language: Language,
    where: tuple[str | None, int | None],
    on_ready: Callable[[str], None],
) -> None:
    """`where` is a host and a port. `on_ready` gets the page's address."""
    facilitator, key = Facilitator(me, home), _key(home)
    with listen(*where) as listener:
        bound, port, *_ = listener.getsockname()
        address = Address(bound, port, where[0])
        site = Guard(RoomSite(facilitator, key, language).app, address, _complain)
        on_ready(f"{address.origin()}/room/{key}/")
        asyncio.run(_serve(quiet_server(site, farewell_s=0), listener, facilitator))


async def _serve(server: uvicorn.Server, listener: socket.socket, facilitator: Facilitator) -> None:
    with facilitator.connected():
        await server.serve([listener])


def _key(home: Path) -> str:
    """It is kept, so that a bookmark outlives a restart. Deleting the file withdraws it."""
    path = home / KEY_FILE
    key = read_text(path).strip() if path.exists() else ""
    if not (key.isascii() and key.isalnum() and len(key) == 2 * _KEY_BYTES):
        home.mkdir(mode=0o700, parents=True, exist_ok=True)
        write_atomically(path, key := secrets.token_hex(_KEY_BYTES))
    return key


def _complain(error: Exception) -> None:
    print(f"tactiboard: a request failed: {error!r}", file=sys.stderr)
