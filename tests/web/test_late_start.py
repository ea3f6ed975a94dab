"""The console of an installed table, which starts once the table is ready."""

import socket
from contextlib import closing, contextmanager
from threading import Event

import httpx

from support.internals import running
from support.waiting import wait_until
from tactiboard.web.server.late import serving_once_ready
from web.real_table import RealTable


def test_the_table_referees_while_the_console_is_still_loading(tactile_table):
    table, loaded, stopped = tactile_table(), Event(), Event()

    @contextmanager
    def slowly(watch):
        loaded.wait()
        yield "http://localhost/"
        stopped.set()

    def urls():
        table.wait(0.01)
        return [each.fields["url"] for each in printed]

    running(table).printers.append((printed := []).append)
    with serving_once_ready(running(table), slowly):
        table.play("c3 PPPP")
        assert ("played" in [each.notice for each in table.notices], urls()) == (True, [])
        loaded.set()
        wait_until(urls)
    assert (urls(), stopped.is_set()) == (["http://localhost/"], True)


def test_its_page_has_what_was_said_before_it_started():
    table = RealTable("--unattended")
    try:
        wait_until(lambda: table.told("web"))
        kinds = [each["notice"] for each in table.notices]
        assert kinds.index("ready") < kinds.index("web")
        page = httpx.get(table.told("web")[0]["url"], trust_env=False, timeout=60).text
        assert table.told("ready")[0]["text"] in page
    finally:
        table.kill()


def test_a_port_that_is_taken_is_a_warning_and_the_table_plays_on():
    with closing(socket.create_server(("127.0.0.1", 0))) as other:
        table = RealTable("--unattended", port=other.getsockname()[1])
        try:
            wait_until(lambda: table.told("warning"))
            assert "is taken" in str(table.told("warning"))
            table.do("put c3 RRRY")
            wait_until(lambda: table.told("fits") or table.told("refused"))
        finally:
            table.kill()
