"""Tokens, foreign headers and bounds."""

import asyncio
import socket
from contextlib import ExitStack, closing, suppress
from http.client import HTTPConnection
from urllib.parse import urljoin, urlsplit

import pytest

from support.waiting import PATIENCE_S, wait_until
from support.words import player, spoken
from tactiboard.web.pages import facilitator, history, joining, seat, settings
from tactiboard.web.pages.wording import Refused
from tactiboard.web.server import guard
from tactiboard.web.server.waiting import RequestQueue


def connect(served, sent=""):
    connection = socket.socket()
    connection.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
    connection.settimeout(PATIENCE_S)
    connection.connect(("127.0.0.1", urlsplit(served.url).port))
    connection.sendall(sent.encode())
    return connection


def is_hung_up_on(connection):
    with suppress(ConnectionResetError):
        return connection.recv(1) == b""
    return True


def test_each_route_takes_its_own_token_and_no_other(serve):
    served = serve()
    urls = {"/console/": served.url, "/join/": served.invitation(2), "/seat/": served.take_seat(1)}
    tokens = {kind: url.strip("/").rpartition("/")[2] for kind, url in urls.items()}
    assert len(set(tokens.values())) == 3
    assert min(map(len, tokens.values())) >= 22

    own = facilitator.ROUTES + settings.ROUTES + history.ROUTES
    routes = [("/console/{token}" + route.path, route.methods) for route in own]
    routes += [(r.path, r.methods) for r in seat.ROUTES + joining.ROUTES if "token" in r.path]
    for path, methods in routes:
        others = [token for kind, token in tokens.items() if not path.startswith(kind)]
        for token in (*others, "é", tokens["/console/"][:-1]):
            for method in methods:
                url = urljoin(served.url, path.format(token=token, number=1, format="pgn"))
                response = served.http.request(method, url)
                assert response.status_code == 403, (method, path)
                assert tokens["/console/"] not in response.text


@pytest.mark.parametrize("path", ["/console/", "/static/nothing.js", "/tiles/quads/%3Cb%3E.svg"])
def test_an_address_with_no_token_leads_nowhere(serve, path):
    served = serve()
    response = served.http.get(urljoin(served.url, path))
    assert response.status_code == 404
    assert served.url.split("/")[-2] not in response.text


def test_foreign_hosts_and_origins_are_refused(serve):
    served = serve()
    served.play("c3 PPPP")
    port = urlsplit(served.url).port
    hosts = ["other.example", f"localhost.other.example:{port}", "a@localhost", "[", "localhost:x"]
    origins = ["http://other.example", "null", f"http://127.0.0.1:{port + 1}"]
    for headers in [{"host": host} for host in hosts] + [{"origin": each} for each in origins]:
        assert served.http.get("", headers=headers).status_code == 403, headers
        response = served.http.post("act", data={"do": "take-back", "moves": 1}, headers=headers)
        assert response.status_code == 403, headers
    assert len(served.match.moves) == 1

    ours = {"host": f"localhost:{port}", "origin": f"http://localhost:{port}"}
    response = served.http.get("", headers=ours)
    assert response.status_code == 200
    assert "default-src 'none'" in response.headers["content-security-policy"]
    assert "unsafe" not in response.headers["content-security-policy"]
    assert response.headers["cache-control"] == "no-store"


def test_bodies_are_bounded(serve):
    served = serve()
    assert served.act("ask", padding="x" * guard.LARGEST_BODY).status_code == 413
    assert served.http.post("act", content=iter([b"do=ask"])).status_code == 411
    assert served.http.post("act", content=b"\xff\xfe=%ff").status_code == 400
    assert not served.told("answer") + served.told("warning")


@pytest.mark.parametrize(("headers", "status"), [({}, 413), ({"origin": "null"}, 403)])
def test_a_refusal_reaches_a_client_that_is_still_sending(serve, headers, status):
    served = serve()
    with closing(HTTPConnection("127.0.0.1", urlsplit(served.url).port, PATIENCE_S)) as connection:
        connection.request("POST", "/", bytes(20_000_000), headers)
        assert connection.getresponse().status == status


def test_connections_are_bounded(serve, monkeypatch):
    monkeypatch.setattr(guard, "MOST_FROM_ONE_DEVICE", 3)
    served = serve()
    with ExitStack() as held:
        *kept, extra = (held.enter_context(connect(served)) for _ in range(4))
        assert is_hung_up_on(extra)
        kept[0].sendall(b"GET /static/icon.svg HTTP/1.1\r\nHost: localhost\r\n\r\n")
        assert kept[0].recv(12) == b"HTTP/1.1 200"


def test_a_request_that_never_ends_is_hung_up_on_and_a_quiet_stream_is_not(serve, monkeypatch):
    opened, made = [], guard.BoundedConnection.connection_made
    monkeypatch.setattr(
        guard.BoundedConnection, "connection_made", lambda c, t: (opened.append(c), made(c, t))
    )
    served = serve()
    post = f"POST {urlsplit(served.url).path}act HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9"
    with served.stream() as stream, ExitStack() as held:
        # Only now, or a busy machine could be too slow to send the stream's own request.
        monkeypatch.setattr(guard, "PATIENCE_S", 0.2)
        opened[0].loop.call_soon_threadsafe(opened[0]._look)
        slow = [held.enter_context(connect(served, s)) for s in ("", "GET /", f"{post}\r\n\r\ndo")]
        assert all(map(is_hung_up_on, slow))
        served.play("c3 PPPP")
        stream.read_until(spoken("played", who=player(1), cell="c3"))
    assert not served.told("warning")


def test_a_stalled_browser_holds_up_nobody_and_is_dropped(serve, monkeypatch):
    stalled, dropped = [], []
    made, lost = guard.BoundedConnection.connection_made, guard.BoundedConnection.connection_lost

    def with_small_buffers(connection, transport):
        if not stalled:
            stalled.append(connection)
            transport.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 1024)
            transport.set_write_buffer_limits(1024)
        made(connection, transport)

    monkeypatch.setattr(guard.BoundedConnection, "connection_made", with_small_buffers)
    monkeypatch.setattr(
        guard.BoundedConnection, "connection_lost", lambda c, e: (dropped.append(c), lost(c, e))
    )
    served = serve()
    request = f"GET {urlsplit(served.url).path}events HTTP/1.1\r\nHost: localhost\r\n\r\n"
    with connect(served, request):
        wait_until(lambda: stalled and stalled[0].flow.write_paused)
        waiting = stalled[0].transport.get_write_buffer_size()
        with served.stream() as stream:
            served.play("c3 PPPP", "e5 XXXX")
            stream.read_until(spoken("played", who=player(2), cell="e5"))
        assert stalled[0].transport.get_write_buffer_size() <= waiting

        monkeypatch.setattr(guard, "PATIENCE_S", 0.1)
        stalled[0].loop.call_soon_threadsafe(stalled[0]._look)
        wait_until(lambda: stalled[0] in dropped)


def test_a_flood_of_presses_is_turned_away():
    async def press(queue):
        async with queue:
            return "pressed"

    async def flood():
        queue = RequestQueue()
        outcomes = await asyncio.gather(*map(press, [queue] * 30), return_exceptions=True)
        return outcomes, await press(queue)

    outcomes, afterwards = asyncio.run(flood())
    assert outcomes.count("pressed") == 9
    assert {each.status for each in outcomes if isinstance(each, Refused)} == {429}
    assert afterwards == "pressed"
