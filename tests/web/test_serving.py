"""Starting, listening, failing and stopping."""

import json
import socket
import subprocess
import sys
import threading
from urllib.parse import urlsplit

import pytest

from support.waiting import PATIENCE_S, wait_until
from support.words import page_says, says
from tactiboard.model.errors import BadInput, Failure
from tactiboard.web.live import parts, snapshot
from tactiboard.web.server import address
from tactiboard.web.server.address import Address, listen
from web.harness import client


@pytest.mark.parametrize("name", ["simulate", "demo"])
def test_the_command_serves_its_page_and_stops_with_a_stream_open(name):
    line = [sys.executable, "-m", "tactiboard", name, "--web", "--port", "0", "--json"]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(line, text=True, **pipes) as table, client() as http:
        try:
            notice = json.loads(table.stdout.readline())
            assert (notice["notice"], urlsplit(notice["url"]).hostname) == ("web", "127.0.0.1")
            page = http.get(notice["url"]).text
            assert 'role="grid"' in page
            assert ('data-do="touch"' in page) == (name == "simulate")
            with http.stream("GET", notice["url"] + "events") as stream:
                lines = stream.iter_lines()
                next(each for each in lines if says(each, "ready"))
                table.stdin.close() if name == "simulate" else table.terminate()
                assert "event: closed" in list(lines)
            assert table.wait(PATIENCE_S) == 0
        finally:
            table.kill()
        assert table.stderr.read() == ""
        assert all("url" not in json.loads(each) for each in table.stdout)


def test_stopping_leaves_the_process_as_it_was(serve):
    interval_s = sys.getswitchinterval()
    served = serve()
    assert sys.getswitchinterval() < interval_s
    served.close()
    assert sys.getswitchinterval() == interval_s
    wait_until(lambda: "console" not in [thread.name for thread in threading.enumerate()])


def test_the_usual_port_gives_way_and_a_named_one_does_not(monkeypatch):
    with listen(None, 0) as other:
        taken = other.getsockname()[1]
        monkeypatch.setattr(address, "USUAL_PORT", taken)
        with listen(None, None) as ours:
            assert ours.getsockname()[0] == "127.0.0.1"
            assert ours.getsockname()[1] != taken
        with pytest.raises(Failure, match=f"port {taken} is taken") as failure:
            listen(None, taken)
        assert not isinstance(failure.value, BadInput)
    with listen(None, None) as ours:
        assert ours.getsockname()[1] == taken


def test_a_host_that_is_no_name_is_bad_input():
    with pytest.raises(BadInput, match="no address of this computer"):
        listen("no\0name", 0)


@pytest.mark.parametrize(
    ("interfaces", "arrived_at", "host"),
    [
        ({"docker0": "172.17.0.1", "eth0": "10.0.0.5", "wlan0": "10.1.0.7"}, None, "10.1.0.7"),
        ({"docker0": "172.17.0.1", "eth0": "192.168.1.5"}, "127.0.0.1", "192.168.1.5"),
        ({"eth0": "10.0.0.5", "wlan0": "10.1.0.7"}, "::ffff:10.0.0.5", "10.0.0.5"),
        ({"lo": "127.0.0.1"}, None, "table.local"),
    ],
)
def test_links_name_an_address_that_a_phone_can_reach(monkeypatch, interfaces, arrived_at, host):
    monkeypatch.setattr(address, "interfaces", lambda: interfaces)
    monkeypatch.setattr(socket, "gethostname", lambda: "Table.example")
    everywhere = Address("0.0.0.0", 80)
    assert everywhere.origin(arrived_at) == f"http://{host}:80"
    assert everywhere.answers_to(host, "10.0.0.5" if host == "table.local" else host)
    assert not everywhere.answers_to("other.example", "10.0.0.5")
    assert not Address("127.0.0.1", 80).answers_to("table.local", "127.0.0.1")


def test_interfaces_are_read_from_the_system():
    assert "127.0.0.1" in address.interfaces().values()


@pytest.mark.parametrize(("module", "name"), [(snapshot, "take"), (parts, "live_grid")])
def test_a_failure_of_the_console_is_one_warning_and_the_game_goes_on(
    serve, monkeypatch, module, name
):
    def fail(*arguments, **options):
        raise KeyError("square-R")

    served = serve()
    with monkeypatch.context() as patch:
        patch.setattr(module, name, fail)
        served.play("c3 PPPP")
        statuses = {served.http.get("").status_code for _ in range(2)}
        wait_until(lambda: served.told("warning"))
    assert statuses == ({500} if module is parts else {200})
    served.play("e5 XXXX")
    assert len(served.match.moves) == 2
    assert [each.fields for each in served.told("warning")] == [
        {"part": "console", "detail": "KeyError"}
    ]
    page = served.http.get("").text
    assert page_says(page, "status.moves", count=2)
    assert says(page, "warning.console")
