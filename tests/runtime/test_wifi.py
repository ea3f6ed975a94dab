"""Which network an installed table is on, in virtual time."""

import shutil

import pytest

from support.internals import running
from support.programs import ROOT
from support.waiting import play_on_until
from support.wifi import OWN, Kept
from support.words import says
from tactiboard.boards.clock import VirtualClock
from tactiboard.model.events import OwnNetwork
from tactiboard.runtime.wifi import PERMISSION_VARIABLE
from tactiboard.runtime.wifi.nmcli import Network, Security
from tactiboard.runtime.wifi.service import keeping_wifi
from tactiboard.storage.own_network import FILE_NAME, own_network

HALL = ("Town hall", "the right one")


def test_with_no_known_network_it_offers_its_own_at_once_and_keeps_it(air):
    keeper = Kept().settle()
    assert (air.active, keeper.offered, keeper.clock.now_ms()) == (OWN, keeper.own, 0)
    profiles = air["profiles"]
    assert keeper.after(3600).link == "own"
    assert air["profiles"] == profiles
    assert air.saved == []


def test_a_known_network_is_waited_for_and_taken_again_once_no_phone_needs_the_tables_own(air):
    air.remember(*HALL)
    keeper = Kept().settle()
    assert (air.active, keeper.clock.now_ms()) == (OWN, 30_000)
    assert keeper.after(200).link == "own"  # It has looked, and found nothing.
    air.add(*HALL)
    air.set(guests=1)
    assert keeper.after(600).link == "own"
    air.set(guests=0)
    keeper.clock.sleep_ms(170_000)
    keeper.note_use()
    assert keeper.after(170).link == "own"
    assert (keeper.after(20).link, keeper.offered, air.active) == ("joined", None, HALL)
    air.set(networks=[])
    assert (keeper.settle().link, air.active) == ("own", OWN)


@pytest.mark.parametrize(("scans_always", "listed"), [(True, ["A", "B"]), (False, ["A"])])
def test_looking_again_loses_no_list_on_a_radio_that_cannot_scan_while_it_offers(
    air, scans_always, listed
):
    air.add("A")
    keeper = Kept().settle()
    air.add("B")
    air.set(scans_always=scans_always)
    keeper.look_around(asked=True)
    assert [each.name for each in keeper.in_sight] == listed


def test_a_cable_is_a_network_until_it_is_pulled(air):
    air.set(cable=True)
    keeper = Kept().settle()
    assert (keeper.link, air.active) == ("cable", None)
    air.set(cable=False)
    assert keeper.settle().link == "own"
    air.set(cable=True)
    assert (keeper.after(200).link, air.active) == ("cable", None)


def test_a_radio_that_is_off_is_switched_on_only_when_there_is_no_other_way_in(air):
    air.set(radio="off", cable=True)
    keeper = Kept().settle()
    assert air["radio"] == "off"
    air.set(cable=False)
    assert keeper.settle().settle().link == "own"


@pytest.mark.parametrize("lack", [{"radio": None}, {"refusal": "NetworkManager is not running."}])
def test_it_waits_for_a_radio_and_for_networkmanager(air, lack):
    air.set(**lack)
    keeper = Kept().settle()
    assert (keeper.link, keeper.trouble) == ("none", lack.get("refusal", ""))
    air.set(radio="on", refusal=None)
    assert (keeper.settle().link, keeper.trouble) == ("own", "")


@pytest.mark.parametrize(
    ("name", "password", "more"),
    [
        ("--ask", " a\\040b: $(x) é ", {}),
        ("Café: l’étage", "new standard", {"security": "WPA3"}),
        ("Library", None, {"security": ""}),
        ("Unlisted", "the right one", {"hidden": True}),
    ],
)
def test_a_network_is_saved_once_a_phone_has_reached_the_table_on_it(air, name, password, more):
    air.add(name, password, **more)
    keeper = Kept().settle()
    assert keeper.wish(name, password or "") == "on-trial"
    assert (air.active, air.saved) == ((name, password), [])
    assert keeper.visit() == "joined"
    assert air.saved == [(name, password)]
    arguments = [word for call in air["calls"] for word in call]
    assert not [word for word in arguments if OWN[1] in word or (password and password in word)]


@pytest.mark.parametrize(
    ("more", "name", "password", "outcome"),
    [
        ({}, HALL[0], "the wrong one", "wrong-password"),
        ({}, HALL[0], "", "wrong-password"),
        ({}, "Town hell", HALL[1], "not-found"),
        ({"gives_addresses": False}, *HALL, "no-address"),
        ({"security": "WPA2 802.1X"}, *HALL, "unsupported"),
    ],
)
def test_a_network_that_fails_leaves_the_tables_own_and_the_reason(
    air, more, name, password, outcome
):
    air.add(*HALL, **more)
    keeper = Kept().settle()
    assert keeper.wish(name, password) == outcome
    assert (air.active, len(air["profiles"]), keeper.told) == (OWN, 1, [outcome])


def test_a_network_on_which_no_phone_reaches_the_table_is_left(air):
    air.add(*HALL)
    keeper = Kept().settle()
    keeper.note_visit()
    keeper.wish(*HALL)
    assert keeper.after(290).link == "joined"
    assert keeper.after(20).attempt.outcome == "unreached"
    assert (air.active, air.saved) == (OWN, [])


def test_a_wrong_password_spares_the_profile_that_works_and_a_new_one_replaces_it(air):
    air.remember("Home", "from the imager")
    air.add(*HALL)
    keeper = Kept().settle()
    keeper.wish(*HALL)
    keeper.visit()
    assert keeper.wish(HALL[0], "the wrong one") == "wrong-password"
    assert (air.active, air.saved) == (HALL, [("Home", "from the imager"), HALL])
    air.set(networks=[])
    air.add(*(changed := (HALL[0], "changed since")))
    keeper.wish(*changed)
    keeper.visit()
    assert air.saved == [("Home", "from the imager"), changed]


def test_a_table_that_was_killed_during_a_trial_is_not_left_on_that_network(air):
    air.add(*HALL)
    Kept().settle().wish(*HALL)
    Kept().settle()
    assert (air.active, len(air["profiles"])) == (OWN, 1)


@pytest.mark.parametrize(("is_installed", "wanted"), [(False, True), (True, False)])
def test_only_an_installed_table_that_wants_to_touches_the_network(
    air, table, tmp_path, monkeypatch, is_installed, wanted
):
    monkeypatch.setenv(PERMISSION_VARIABLE, "1" if is_installed else "")
    with keeping_wifi(running(table), tmp_path, wanted=wanted) as keeper:
        assert keeper is None
    assert air["calls"] == []


def test_the_table_says_how_it_went_and_takes_its_network_down_when_it_stops(
    air, table, tmp_path, monkeypatch
):
    monkeypatch.setenv(PERMISSION_VARIABLE, "1")
    monkeypatch.setattr("tactiboard.runtime.wifi.service.RealClock", VirtualClock)
    monkeypatch.setattr("tactiboard.runtime.wifi.keeper._GLANCE_MS", 0)
    with keeping_wifi(running(table), tmp_path, wanted=True) as keeper:
        play_on_until(table, lambda: keeper.offered)
        felt = table.vibrations(1)
        keeper.join(Network(b"Nowhere", Security.OPEN), "")
        play_on_until(table, lambda: table.notices and keeper.offered)
        assert says(table.notices[-1], "wifi.not-joined")
        assert table.vibrations(1) == felt
        assert air.active == (keeper.own.name, own_network(tmp_path).password)
    assert air.active is None


def test_each_table_has_a_password_of_its_own_that_only_its_user_can_read(tmp_path, home):
    home.mkdir()
    assert own_network(home) == own_network(home)
    assert own_network(home).password != own_network(tmp_path).password
    assert (home / FILE_NAME).stat().st_mode & 0o777 == 0o600


def test_a_stored_password_is_kept_and_a_damaged_one_replaced(tmp_path):
    shutil.copy(ROOT / "tests/data/format-1/own-network.json", path := tmp_path / FILE_NAME)
    assert own_network(tmp_path) == OwnNetwork("0471", OWN[1])
    path.write_text(path.read_text().replace(OWN[1], "1234"))
    assert len(own_network(tmp_path).password) == 12
    assert own_network(tmp_path) == own_network(tmp_path)
