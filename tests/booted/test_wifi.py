"""A table arrives at a new venue, with the real NetworkManager. The tests tell it in order."""

import html
import json
import re
from types import SimpleNamespace

import pytest

from booted.radios import fit_radios
from booted.table import HOME

NAME, NUMBERS = "tactiboard.local", "10.42.0.1"
# Each of these would trip a shell, nmcli's options, its terse output or its password file.
HALL, HALL_PASSWORD = "--ask: l’été $(x)", " a\\040b: $(x) é "


@pytest.fixture(scope="module")
def venue(table, machine):
    table.switch_on()
    table.expect("web")
    phone, router = fit_radios(machine)
    router.offer(HALL, HALL_PASSWORD)
    own = json.loads(machine.output(f"cat {HOME}/own-network.json"))["network"]
    return SimpleNamespace(phone=phone, router=router, **own)


def read(page):
    return html.unescape(re.sub(r"<[^>]*>", "", page["text"]))


def saved_profiles(machine):
    return machine.output("find /etc/NetworkManager/system-connections -type f -exec cat {} +")


def test_a_phone_joins_the_tables_own_network_and_opens_the_console(table, machine, venue):
    venue.phone.join(f"tactiboard-{venue.number}", venue.password)
    assert "Run the table" in read(venue.phone.open(NAME, "/"))

    def asked():
        return venue.phone.open(NUMBERS, "/", facilitate="on")["location"]

    waiting = machine.wait_until(asked, "a table that takes requests")
    assert table.expect("pairing")["outcome"] == "asked"
    table.do("menu")
    assert table.expect("pairing")["outcome"] == "admitted"
    venue.page = venue.phone.open(NUMBERS, waiting)["location"] + "network"
    assert f"own Wi-Fi, tactiboard-{venue.number}" in read(venue.phone.open(NUMBERS, venue.page))


def test_menu_names_that_network(table, venue):
    table.do("put pad PPPP", "lift pad")  # It ends the welcome.
    table.go_to("table", "address")
    table.do("done 1")
    assert table.expect("address")["network"] == f"tactiboard-{venue.number}"
    table.do(*["ask 1"] * 4)
    assert table.expect("address")["host"] == NAME  # The password's three parts are not printed.
    table.do("menu")


def test_after_a_wrong_password_its_own_network_comes_back_and_says_why(table, machine, venue):
    venue.phone.open(NUMBERS, venue.page, name=HALL, password="the wrong one")
    assert table.expect("address")["cue"] == "no"
    assert f"“{HALL}” did not accept the password" in read(venue.phone.open(NUMBERS, venue.page))
    assert saved_profiles(machine) == ""


def test_with_the_right_one_it_joins_and_is_found_there_by_name(table, machine, venue):
    venue.phone.open(NUMBERS, venue.page, name=HALL, password=HALL_PASSWORD)
    assert table.expect("address")["cue"] == "restored"
    assert f"is on the Wi-Fi network “{HALL}”" in read(venue.router.open(NAME, venue.page))
    saved = machine.wait_until(lambda: saved_profiles(machine), "the saved profile")
    assert "psk=" in saved
    assert "autoconnect=false" not in saved


def test_no_password_is_in_the_journal_and_nobody_else_may_change_the_network(machine, venue):
    # QEMU's agent logs the test's own commands, which give the phone and the router theirs.
    entries = "journalctl -b --all -o json --output-fields=MESSAGE,SYSLOG_IDENTIFIER,_CMDLINE"
    journal = machine.output(f"{entries} | grep -v qemu-ga") + machine.notices.read_text()
    assert f"tactiboard-{venue.number}" in journal
    passwords = venue.password, "the wrong one", r"040b[:\\]"  # The last may be escaped.
    assert not re.findall(f".{{0,200}}(?:{'|'.join(passwords)})", journal)
    refused = machine.run("setpriv --reuid paul --regid paul --init-groups nmcli radio wifi off")
    assert "Not authorized" in refused.stdout
