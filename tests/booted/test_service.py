"""One day in the life of an installed table. The tests tell it in order."""

import json

import pytest

from booted.debian import USER
from booted.table import NOTICES_OPTION
from support.programs import ROOT

GAME = json.loads((ROOT / "tests/acceptance/games/quads-hall-clean.json").read_text())["expect"]
MOVES = [step for step in GAME if step["notice"] == "played"]
BEFORE_THE_CUT = 9
JOURNAL = "journalctl --boot -u tactiboard"
RESTART = "systemctl daemon-reload && systemctl restart tactiboard"


def play(table, moves):
    for move in moves:
        seat, cell, face = move["seat"], move["cell"], move["face"]
        table.do(f"put pad {face}")
        assert table.expect("shown")["face"] == face
        table.do("lift pad", f"put {cell} {face}")
        assert table.expect("fits", "refused")["notice"] == "fits"
        table.do(f"done {seat}")
        played = table.expect("played", "declined")
        assert [played.get(key) for key in ("seat", "cell", "face")] == [seat, cell, face]


def as_user(name, line):
    return f"setpriv --reuid {name} --regid {name} --init-groups {line}"


def test_it_boots_into_a_game_and_says_so_through_the_usb_sound_card(table, machine):
    table.switch_on()
    machine.wait_until(lambda: machine.loud_seconds(1) > 2, "speech")
    assert table.alarms() == []


def test_it_referees_a_whole_game_across_a_power_cut(table, machine):
    machine.output("journalctl --sync")  # Before the moves, which must reach the disk unaided.
    play(table, MOVES[:BEFORE_THE_CUT])
    assert table.alarms() == []
    machine.cut_power()
    table.switch_on()
    assert table.expect("resumed")["moves"] == BEFORE_THE_CUT
    play(table, MOVES[BEFORE_THE_CUT:])
    assert table.expect("over")["winner"] in GAME[-1]["winner"]
    assert table.alarms() == []


def test_it_answers_to_its_name_on_a_network_that_comes_up_after_it(machine):
    address = "192.168.77.2"
    machine.output(
        "ip link add eth0 type veth peer name switch && ip link set switch up && "
        f"ip address add {address}/24 dev eth0 && ip link set eth0 up"
    )
    # Avahi does the asking, so the two also share their port.
    asking = "getent ahostsv4 tactiboard.local"
    machine.wait_until(lambda: address in machine.run(asking).stdout, "its name")
    fetch = "import urllib.request as web; web.urlopen('http://tactiboard.local/static/base.css')"
    machine.output(f'python3 -c "{fetch}"')


def test_it_loads_no_numpy(table, machine):
    loaded = machine.output(f"cat /proc/{table.service('MainPID')}/maps")
    assert "msgspec" in loaded
    assert "numpy" not in loaded


def test_a_table_that_is_killed_comes_back(table, machine):
    machine.output("systemctl kill --kill-whom=main --signal=KILL tactiboard")
    table.expect("ready")
    assert table.service("NRestarts") == "1"


def test_a_table_that_hangs_is_ended_and_comes_back(table, machine):
    machine.output("systemctl kill --kill-whom=main --signal=STOP tactiboard")
    table.expect("ready")
    journal = machine.output(JOURNAL)
    assert "Watchdog timeout (limit 5s)" in journal
    assert "most recent call first" in journal


def test_the_journal_outlives_a_power_cut_and_holds_no_key(table, machine):
    key = [notice for notice in table.heard if notice["notice"] == "web"][-1]["url"].split("/")[-2]
    machine.output(f"mv {NOTICES_OPTION} /root && {RESTART}")
    machine.wait_until(lambda: "http://" in machine.output(JOURNAL), "the console's address")
    machine.output(f"mv /root/*.conf {NOTICES_OPTION} && {RESTART}")
    table.expect("ready")
    assert table.expect("web")["url"].endswith(f"/{key}/")
    assert key not in machine.output("journalctl")
    assert "Started tactiboard.service" in machine.output("journalctl --boot -1 -u tactiboard")


def test_wi_fi_does_not_doze(machine):
    assert "wifi.powersave=2" in machine.output("NetworkManager --print-config")


@pytest.mark.parametrize("host", [":0", ":1"])
def test_each_display_has_its_brltty_which_only_the_tables_user_may_reach(machine, host):
    connect = f"python3 -c 'import brlapi; brlapi.Connection(b\"{host}\")'"
    machine.wait_until(lambda: machine.run(as_user(USER, connect)).returncode == 0, "BRLTTY")
    assert machine.run(as_user("paul", connect)).returncode != 0


def test_it_can_be_removed_and_installed_again_while_the_system_runs(table, machine):
    def running():
        listing = machine.output("systemctl --plain --no-legend --state=active list-units 'tacti*'")
        return {line.split(".")[0] for line in listing.splitlines()}

    machine.output("tactiboard install --undo")
    assert running() == set()
    displays = " ".join(f"--display usb:serialNumber={name}" for name in "ABC")
    machine.output(f"tactiboard install --web --port 80 --user {USER} {displays}")
    table.expect("ready")
    assert running() == {"tactiboard", "tactiboard-braille-2", "tactiboard-braille-3"}


def test_menu_switches_it_off_though_another_user_may_not(table, machine):
    assert machine.run(as_user("paul", "systemctl poweroff")).returncode != 0
    table.go_to("table", "shut-down")
    assert table.alarms() == []
    table.do("ask 1", "done 1")
    machine.wait_until_off()
