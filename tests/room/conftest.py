from contextlib import ExitStack, closing

import pytest

from support.room import ROOM, Client, Simulated
from tactiboard.model.errors import Failure
from tactiboard.tools.broker.local import LocalBroker


@pytest.fixture
def running():
    with ExitStack() as running:
        yield running


@pytest.fixture
def broker(tmp_path, running, monkeypatch):
    """The configuration that ships, on loopback."""
    monkeypatch.delenv("TACTIBOARD_BROKER_PASSWORD", raising=False)
    try:
        broker = LocalBroker(tmp_path / "broker", ROOM, ["lyon", "paris", "nice"], ["screen"])
    except Failure as failure:
        if "not installed" not in str(failure):
            raise
        pytest.skip(str(failure))
    broker.start()
    running.callback(broker.kill)
    return broker


@pytest.fixture
def simulated(broker, running):
    def start(name, *options, **how):
        table = Simulated(broker, name, *options, **how)
        running.callback(table.kill)
        return table

    return start


@pytest.fixture
def client(broker, running):
    return lambda name, room=ROOM: running.enter_context(closing(Client(broker, name, room)))
