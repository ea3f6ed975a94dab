import os
import socket

import pytest

from tactiboard.runtime import watchdog


@pytest.fixture(params=["file", "abstract"])
def systemd(request, monkeypatch, tmp_path):
    """Returns what systemd has been told since it was last asked."""
    monkeypatch.chdir(tmp_path)
    address = "notify" if request.param == "file" else f"@tactiboard-test-{os.getpid()}"
    monkeypatch.setenv("NOTIFY_SOCKET", address)
    monkeypatch.setenv("WATCHDOG_USEC", "90000000")
    monkeypatch.setenv("WATCHDOG_PID", str(os.getpid()))
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as listener:
        listener.bind(address.replace("@", "\0"))
        listener.setblocking(False)

        def told():
            try:
                return listener.recv(100).decode().split() + told()
            except BlockingIOError:
                return []

        yield told


def test_the_loop_feeds_it_once_a_second_under_a_shorter_limit(systemd, monkeypatch):
    pollers, fed_at = [], []
    with watchdog.watching(pollers):
        assert systemd() == []
        for tenths in range(25):
            monkeypatch.setattr(watchdog, "monotonic", lambda tenths=tenths: tenths / 10)
            pollers[0]()
            if told := systemd():
                assert told == ["WATCHDOG_USEC=5000000", "WATCHDOG=1"]
                fed_at.append(tenths)
    assert fed_at == [0, 10, 20]
    assert systemd() == ["WATCHDOG_USEC=90000000", "WATCHDOG=1"]
    assert pollers == []


def test_feeding_goes_on_when_nobody_reads(systemd):
    for _ in range(700):
        watchdog.feed()
    assert 0 < len(systemd()) < 700


@pytest.mark.parametrize(("name", "value"), [("WATCHDOG_PID", "1"), ("WATCHDOG_USEC", "")])
def test_a_process_that_is_not_watched_says_nothing(systemd, monkeypatch, name, value):
    monkeypatch.setenv(name, value)
    pollers = []
    with watchdog.watching(pollers):
        watchdog.feed()
        assert pollers == []
    assert systemd() == []
