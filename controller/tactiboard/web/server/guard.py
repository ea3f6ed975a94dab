"""What every connection and every request must pass."""

import asyncio
from collections.abc import Callable
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.requests import ClientDisconnect
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from uvicorn.protocols.http.h11_impl import H11Protocol

from tactiboard.runtime.wifi.keeper import Keeper
from tactiboard.web.server.address import Address, is_loopback

LARGEST_BODY = 4096
MOST_CONNECTIONS = 128
MOST_FROM_ONE_DEVICE = 64
PATIENCE_S = 10.0

_HEADERS = {
    "content-security-policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
        "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "x-content-type-options": "nosniff",
    # Addresses hold tokens. With `no-referrer`, our own forms would come with no Origin.
    "referrer-policy": "same-origin",
    "cross-origin-resource-policy": "same-origin",
    "cache-control": "no-store",
}


class Guard:
    """Turns away foreign hosts, foreign origins and large bodies, and adds security headers."""

    def __init__(
        self,
        app: ASGIApp,
        address: Address,
        warn: Callable[[Exception], None],
        wifi: Keeper | None = None,
    ) -> None:
        self._app = app
        self._address = address
        self._warn = warn
        self._wifi = wifi

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        if self._wifi and not is_loopback(scope["server"][0]):
            self._wifi.note_visit()
        try:
            await (self._refusal(scope) or self._app)(scope, receive, send_with_headers)
        except ClientDisconnect:
            pass
        except Exception as error:
            self._warn(error)

    def _refusal(self, scope: Scope) -> PlainTextResponse | None:
        headers = Headers(scope=scope)
        host = headers.get("host", "").lower()
        if not self._address.answers_to(_name(host), scope["server"][0]):
            status, why = 403, "The console does not answer to this host name."
        elif any(origin.lower() != f"http://{host}" for origin in headers.getlist("origin")):
            status, why = 403, "The console takes no request from another site's page."
        elif "transfer-encoding" in headers:
            status, why = 411, "The console needs a Content-Length."
        elif int(headers.get("content-length", 0)) > LARGEST_BODY:
            status, why = 413, f"The console takes at most {LARGEST_BODY} bytes."
        else:
            return None
        # Closing with the body unread would reset the connection, and could lose this answer.
        # Uvicorn drops the rest, and `BoundedConnection` hangs up if that takes long.
        return PlainTextResponse(why, status)


def _name(host: str) -> str:
    try:
        parts = urlsplit(f"//{host}")
        is_plain = parts.netloc == host and "@" not in host and parts.port != 0
    except ValueError:
        return ""
    return parts.hostname or "" if is_plain else ""


class BoundedConnection(H11Protocol):
    """Limits the connections of each device, and hangs up on one that stalls.

    It extends a class that uvicorn does not document, because uvicorn has no setting for these
    limits, and ASGI middleware never sees a connection whose request is incomplete.
    """

    _stalled_in: object = False  # Uvicorn's `cycle`, if it was stalled at the last look.

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        peers = [other.client for other in self.connections if isinstance(other, H11Protocol)]
        devices = [peer and peer[0] for peer in peers]
        from_here = devices.count(self.client and self.client[0])
        if len(devices) > MOST_CONNECTIONS or from_here > MOST_FROM_ONE_DEVICE:
            transport.abort()
        self._next_look = self.loop.call_later(PATIENCE_S / 2, self._look)

    def connection_lost(self, exc: Exception | None) -> None:
        self._next_look.cancel()
        super().connection_lost(exc)

    def _look(self) -> None:
        """Hangs up if two checks in a row find a request incomplete, or its answer unread."""
        cycle = self.cycle
        stalled = not cycle or cycle.more_body or cycle.response_complete or self.flow.write_paused
        if stalled and self._stalled_in is cycle:
            self.transport.abort()
        self._stalled_in = cycle if stalled else False
        self._next_look = self.loop.call_later(PATIENCE_S / 2, self._look)
