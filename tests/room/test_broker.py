"""What a table publishes, and what the shipped configuration lets through."""

import json
import shutil
import signal
import socket
import subprocess
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest

from support.fake_programs import fake_program
from support.games import OPENING, kinds
from support.room import ROOM
from support.waiting import wait_until
from support.words import says
from tactiboard.model.addresses import Broker
from tactiboard.model.errors import BadInput
from tactiboard.room.link import Link
from tactiboard.room.member import joining
from tactiboard.tools.broker.local import LocalBroker
from tactiboard.tools.broker.setup import set_up

ORDER = {"do": "start", "game": "four"}
# `openssl ca` is the only way to choose a certificate's dates in every version of OpenSSL 3.
SIGNING_WITH_DATES = """
[ca]
default_ca = own
[own]
database = index
new_certs_dir = .
serial = serial
default_md = sha256
policy = policy
x509_extensions = extensions
[policy]
commonName = supplied
[extensions]
subjectAltName = IP:127.0.0.1
basicConstraints = critical,CA:FALSE
"""


def test_status_is_retained_and_the_last_will_says_that_the_table_is_gone(simulated, client):
    lyon = simulated("lyon")
    lyon.do("put c3 PPPP", "done 1", "break a1", "wait 3")
    early = client("screen")
    early.sees("lyon/status", lambda status: status["troubles"])
    assert early.sees("lyon/presence")["online"]
    lyon.kill()
    early.sees("lyon/presence", lambda presence: not presence["online"])
    late = client("facilitator")
    status = late.sees("lyon/status")
    assert (status["moves"], status["mover"]) == (["c3 PPPP"], 2)
    assert status["troubles"] == [{"kind": "fault", "what": "a1"}]
    assert not late.sees("lyon/presence")["online"]


def test_a_wrong_password_is_refused_and_said_and_no_password_is_shown(broker, simulated, client):
    file = broker.home("lyon") / "broker-password"
    file.write_text(password := (broker.home("paris") / "broker-password").read_text())
    screen, lyon = client("screen"), simulated("lyon")
    assert says(lyon.hears("warning", part="room")["text"], "warning.room.password")
    lyon.do("put c3 PPPP", "done 1")
    assert lyon.told("played")
    assert not screen.heard
    shown = [broker.log, broker.folder / "mosquitto" / "passwords"]
    shown.append(Path(f"/proc/{lyon.process.pid}/cmdline"))
    for text in (json.dumps(lyon.notices), *(path.read_text() for path in shown if path.exists())):
        assert password.strip() not in text
    assert password.strip() not in repr(broker.member(ROOM, "lyon"))


def test_a_broker_with_another_certificate_is_not_trusted(broker, simulated, tmp_path):
    other = LocalBroker(tmp_path / "other", ROOM, ["lyon"])
    (other.home("lyon") / "broker-ca.pem").replace(broker.home("lyon") / "broker-ca.pem")
    assert "certificate" in simulated("lyon").hears("warning", part="room")["text"]


def test_a_table_whose_date_is_wrong_still_trusts_its_own_broker(broker, running):
    """A certificate for the next century stands in for a clock that is behind."""
    server, me = broker.folder / "mosquitto", broker.member(ROOM, "lyon")
    (server / "index").touch()
    (server / "dates.cnf").write_text(SIGNING_WITH_DATES)
    for line in (
        "req -new -key broker.key -subj /CN=room -out request",
        "ca -batch -config dates.cnf -selfsign -keyfile broker.key -in request -notext -rand_serial"
        " -startdate 21000101000000Z -enddate 21100101000000Z -out dated.pem",
    ):
        subprocess.run(["openssl", *line.split()], cwd=server, check=True)
    shutil.copy(server / "dated.pem", me.authority)
    (server / "broker.pem").write_bytes(me.authority.read_bytes())
    broker.kill()
    broker.start()
    link = running.enter_context(closing(Link(me, ["tactiboard/v1/#"], lambda *_: None)))
    link.start()
    wait_until(lambda: link.connected or (link.outage and link.outage.cause))
    assert not link.outage


def test_setting_up_again_adds_a_table_and_keeps_the_other_keys(broker, client):
    before = broker.member(ROOM, "lyon").password
    set_up(broker.folder, broker.address, ["metz"], ROOM)
    assert broker.member(ROOM, "lyon").password == before
    broker.process.send_signal(signal.SIGHUP)
    wait_until(lambda: "Reloading config" in broker.log.read_text())
    assert client("metz").publish("metz/status", {}) == "Success"
    assert client("lyon").publish("lyon/status", {}) == "Success"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_keys_that_windows_has_saved_let_a_table_in(broker, running, encoding):
    home = broker.home("lyon")
    for name, text in (
        ("password", "été 2030\n"),
        ("ca.pem", (home / "broker-ca.pem").read_text()),
    ):
        (home / f"broker-{name}").write_text(text, encoding, newline="\r\n")
    link = Link(broker.member(ROOM, "lyon"), ["tactiboard/v1/#"], lambda *_: None)
    set_up(broker.folder, broker.address, [])
    broker.process.send_signal(signal.SIGHUP)
    wait_until(lambda: "Reloading config" in broker.log.read_text())
    running.enter_context(closing(link)).start()
    wait_until(lambda: link.connected or link.outage)
    assert not link.outage


@pytest.mark.parametrize("text", ["", "é", "hello"])
def test_a_certificate_file_with_no_certificate_is_refused(broker, text):
    (broker.home("lyon") / "broker-ca.pem").write_text(text)
    with pytest.raises(BadInput, match="holds no certificate"):
        Link(broker.member(ROOM, "lyon"), [], lambda *_: None)


@pytest.mark.parametrize("password", ["", "cut:short", "one\nmetz:two"])
def test_a_password_that_mosquitto_would_misread_is_refused(broker, password):
    hashes = broker.folder / "mosquitto" / "passwords"
    before = hashes.read_text()
    (broker.home("lyon") / "broker-password").write_text(password)
    with pytest.raises(BadInput, match="lyon/broker-password must hold one line with no colon"):
        set_up(broker.folder, broker.address, [])
    assert hashes.read_text() == before


@pytest.mark.parametrize("newer_openssl", [False, True])
def test_setting_up_again_for_another_host_says_so(broker, tmp_path, monkeypatch, newer_openssl):
    if newer_openssl:  # It gives the same answer, and then exits with 1.
        fake_program(tmp_path / "bin", "openssl", f'{shutil.which("openssl")} "$@"; exit 1')
        monkeypatch.setenv("PATH", str(tmp_path / "bin"), prepend=":")
    with pytest.raises(BadInput, match=r"is for another host than hall\.invalid"):
        set_up(broker.folder, Broker.parse("mqtts://hall.invalid"), [])


def test_an_order_is_obeyed_once_and_never_ends_a_game_unasked(simulated, client):
    facilitator, lyon = client("facilitator"), simulated("lyon")
    connection, _ = facilitator.sees("lyon/presence")["serial"]

    def order(serial, name, **more):
        sent = ORDER | {"serial": [1, serial], "id": name, "connection": connection} | more
        facilitator.publish("facilitator/order/lyon", sent)

    def refusal(why):
        facilitator.sees("lyon/status", lambda s: {"kind": "order", "what": why} in s["troubles"])

    lyon.hears("ready")
    lyon.process.send_signal(signal.SIGSTOP)  # So that they arrive together, as over slow Wi-Fi.
    order(1, "from before a restart", connection=connection - 1, game="connect4")
    order(2, "a")
    order(3, "a")
    order(4, "b", game="shogi")
    lyon.process.send_signal(signal.SIGCONT)
    facilitator.sees("lyon/status", lambda status: status["lineup"]["game"] == "four")
    refusal("unfit")
    lyon.do("put a1 LPPP", "done 1")
    order(5, "c")
    refusal("busy")
    lyon.do("wait 1")
    assert [each["game"] for each in lyon.told("new-game")] == ["four"]
    order(6, "d", ends_game=True, game="quads")
    lyon.hears("new-game", game="quads")


def test_nothing_published_depends_on_a_secret(broker, simulated, client):
    def published(name, missions):
        table = simulated(name, "--game=connect4", f"--missions={missions}", "--web", "--port=0")
        asks = ["ask 1"] * 4 + ["ask 2"] * 4
        table.do(*asks, "put d4 YRRY", "done 1", *asks, "put h8 RYGV", "lift h8")
        assert table.told("missions", private=True)
        follower.sees(f"{name}/status", lambda status: status["moves"])
        table.process.stdin.close()
        follower.sees(f"{name}/presence", lambda presence: not presence["online"])
        key = table.told("web")[0]["url"].rstrip("/").rpartition("/")[2]
        for secret in (key, *missions.split(",")):
            assert not any(secret.encode() in each.payload for each in follower.heard)
        status, day = (follower.payloads(f"{name}/{topic}")[-1] for topic in ("status", "day"))
        timeless = [game | {"started": 0, "seconds": 0} for game in day["games"]]
        topics = {each.topic.rpartition("/")[2] for each in follower.heard if name in each.topic}
        return topics, status | {"serial": 0, "waited_s": 0}, timeless

    follower = client("screen")
    one = published("lyon", "line-R,square-G,ell-Y,line-V")
    assert one == published("paris", "square-V,ell-R,line-G,square-Y")
    assert one[1]["moves"] == ["d4 YRRY"]


@pytest.mark.parametrize("trouble", ["absent", "mute", "frozen"])
def test_a_broker_that_does_not_answer_changes_no_notice_and_no_pulse(
    broker, tactile_table, running, client, home, trouble
):
    """In virtual time, a scan that waited for the broker would hang this test."""
    me = broker.member(ROOM, "lyon")
    if trouble == "mute":
        listener = running.enter_context(socket.create_server(("127.0.0.1", 0)))
        me = replace(me, broker=Broker("127.0.0.1", listener.getsockname()[1], tls=True))
    elif trouble == "absent":
        broker.kill()
    plain, joined = tactile_table(), tactile_table(home=home)
    with joining(joined._table, me, home, patience_s=3600):
        if trouble == "frozen":
            follower = client("nice")
            for table in (plain, joined):
                table.wait(0.1)
            follower.sees("lyon/presence")
            broker.process.send_signal(signal.SIGSTOP)
        for table in (plain, joined):
            table.play(*OPENING, "c4 LPPP")
            table.wait_for_cues()
        assert kinds(joined).count("played") == 3
        assert joined.notices == plain.notices
        assert joined.vibrations(1) == plain.vibrations(1)
        broker.kill()
