"""No file of the home is read whole, however large it has grown."""

import json
import os
import resource
import socket
import subprocess
import sys

import pytest

from support.games import kinds, last

HUGE = 2**31
PLAY = """
from support.stand_in import mock_the_pins
from tactiboard import cli
from tactiboard.boards.clock import RealClock
from tactiboard.boards.kinds import HALL, BoardShape
from tactiboard.sim.pins import MockWiring
from tactiboard.sim.world import World

mock_the_pins(MockWiring(World(BoardShape()), HALL.pi_pins, RealClock()), setattr)
cli.main()
"""
WARNED_OF = {
    "choices.json": "choices",
    "progress.json": "choices",
    "settings.toml": "settings",
    "calibration-hall-6.json": "calibration",
    "games.sqlite3": "saved-game",
    "broker-password": "room",
    "broker-ca.pem": "room",
}
OTHERS = ["last-good-settings.json", "console-keys.json", "lock", "games.sqlite3-wal"]


def make_huge(path):
    """It is sparse, so it takes no room."""
    path.parent.mkdir(exist_ok=True)
    path.touch()
    os.truncate(path, HUGE)


@pytest.fixture
def mute_broker():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        yield f"mqtts://127.0.0.1:{listener.getsockname()[1]}"


@pytest.mark.parametrize("name", [*WARNED_OF, *OTHERS])
def test_an_unattended_table_plays_on_in_less_memory_than_the_file_would_take(
    home, mute_broker, name
):
    make_huge(home / name)
    options = ["--unattended", "--json", "--no-speech", "--web", "--port=0"]
    options += [f"--broker={mute_broker}", "--table=door"]
    with subprocess.Popen(
        [sys.executable, "-c", PLAY, "play", *options],
        stdout=subprocess.PIPE,
        text=True,
        env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path), "OPENBLAS_NUM_THREADS": "1"},
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_DATA, (HUGE // 2, HUGE // 2)),
    ) as table:
        awaited = {"web", "turn", WARNED_OF.get(name, "ready")}
        try:
            while awaited:
                notice = json.loads(table.stdout.readline())
                if notice["notice"] == "warning":
                    assert name in notice["detail"]
                awaited -= {notice["notice"], notice.get("part")}
        finally:
            table.kill()


@pytest.mark.parametrize("name", ["choices", "progress"])
def test_it_is_warned_of_once_and_kept(tactile_table, home, name):
    make_huge(home / f"{name}.json")
    table = tactile_table(home=home)
    assert "cannot be read" in last(table, "warning").text
    assert "larger than 1,000,000 bytes" in last(table, "warning").fields["detail"]
    with table.switched_off():
        assert (home / f"{name}.1.json").stat().st_size == HUGE
    assert "warning" not in kinds(table)
