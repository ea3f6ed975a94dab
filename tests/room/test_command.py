"""The options and settings of a room, and the mistakes in them."""

import os
import subprocess
import sys

import pytest

from support.programs import ROOT, in_a_new_python
from support.room import ROOM
from tactiboard.model.addresses import Broker
from tactiboard.model.errors import BadInput
from tactiboard.room.membership import Membership

BROKER = "--broker=mqtt://127.0.0.1:1"  # Each of these is refused before any connection.
TABLE = f"{BROKER} --table=lyon"


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("simulate --remote=2=paris", "go with --broker"),
        (f"play {BROKER}", "needs a name of its own"),
        ("simulate --broker=localhost --table=a", "has the form mqtts://host:port"),
        ("simulate --broker=mqtt://localhost:port --table=a", "has the form"),
        ("simulate --broker=mqtt://a:hunter2@localhost --table=a", "no name or password"),
        (f"simulate {BROKER} --table=a/b", "'a/b' cannot name a room or a table"),
        (f"simulate {TABLE} --room=#", "'#' cannot name"),
        (f"simulate {BROKER} --table=Facilitator", "no table may be called facilitator"),
        (f"simulate {TABLE} --remote=paris", "as in --remote 2=paris"),
        (f"simulate {TABLE} --remote=3=paris", "seat 1 or 2"),
        (f"simulate {TABLE} --remote=2=Lyon", "another name than this one"),
        (f"simulate {TABLE} --remote=2=paris --game=connect4", "has secrets or a pile"),
        (f"play {TABLE} --remote=2=paris --computer=1", "two people"),
        ("room", "--broker"),
        (f"room --trial {BROKER}", "of its own"),
        (f"room setup {BROKER} --out=nowhere lyon", "in the clear"),
    ],
)
def test_a_mistake_is_refused_with_its_cause(command, options, message):
    refusal = command(*options.split()).refusal()
    assert message in refusal
    assert "hunter2" not in refusal


def test_await_needs_a_distant_table(command):
    assert (
        "line 1: await waits for a distant table" in command("simulate", typed="await 1").refusal()
    )


def test_a_password_never_leaves_this_computer_without_tls(home, monkeypatch):
    monkeypatch.setenv("TACTIBOARD_BROKER_PASSWORD", "hunter2")
    with pytest.raises(BadInput, match="in the clear"):
        Membership.with_keys_in(home, Broker.parse("mqtt://broker.invalid"), "main", "lyon")
    assert Membership.with_keys_in(home, Broker.parse("mqtt://[::1]"), "main", "lyon").password


def test_settings_join_a_room_and_name_a_partner_to_invite(broker, simulated):
    for name, partner in (("lyon", "Paris"), ("paris", "lyon")):
        (broker.home(name) / "settings.toml").write_text(
            f"[room]\nbroker = '{broker.address}'\npartner = '{partner}'"
        )
    lyon, paris = simulated("lyon"), simulated("paris", "--game=four")
    lyon.do("select 1 new-game invite")
    paris.hears("distant", state="invited")
    paris.do("menu", "done 2")
    lyon.do("put c3 PPPP", "done 1")
    assert paris.hears("remote")["cell"] == "c3"


def test_a_distant_game_is_not_resumed_without_its_table(broker, simulated, command, monkeypatch):
    lyon = simulated("lyon", "--remote=2=paris")
    lyon.do("put c3 PPPP", "done 1")
    lyon.kill()
    monkeypatch.setenv("TACTIBOARD_HOME", str(broker.home("lyon")))
    assert "played with the table paris" in command("simulate", "--resume").refusal()
    script = command("games", "export", "1").out + "put e5 XXXX\ndone 2\n"
    assert command("simulate", "--json", typed=script).moves() == ["c3 PPPP", "e5 XXXX"]


def test_a_table_with_no_broker_does_not_load_paho():
    ran = in_a_new_python(
        "from tactiboard.cli import run", "run(['simulate'])", "print(*sys.modules)"
    )
    assert "tactiboard.cli.joining" in ran.out
    assert "paho" not in ran.out


def test_play_joins_a_distant_game_though_the_menus_last_choice_was_another(broker, client):
    (broker.home("lyon") / "settings.toml").write_text("[game]\nname = 'connect4'\nplayers = 3")
    options = [f"--broker={broker.address}", f"--room={ROOM}", "--table=lyon", "--remote=2=paris"]
    folders = {"TACTIBOARD_HOME": broker.home("lyon"), "PYTHONPATH": f"{ROOT}:{ROOT / 'tests'}"}
    with subprocess.Popen(
        [sys.executable, "-m", "support.mock_pi", "play", "--no-speech", *options],
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        env=os.environ | folders,
    ) as table:
        try:
            table.stdin.write(b"put c3 PPPP\ndone 1\n")
            table.stdin.close()
            play = client("paris").sees(
                "lyon/play", lambda play: play["sharing"]["current"]["moves"]
            )
        finally:
            table.kill()
    assert play["sharing"]["current"]["moves"] == ["c3 PPPP"]
