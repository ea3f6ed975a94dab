"""What the access list of `room setup` lets each name read and write, on a real Mosquitto."""

import os
import pwd
import shutil
import socket
from contextlib import closing

from support.room import ROOM
from support.waiting import wait_until
from support.words import says
from tactiboard.model.addresses import Broker
from tactiboard.room.link import Link
from tactiboard.room.membership import Membership
from tactiboard.tools.broker.setup import set_up

KINDS = ("status", "day", "earlier", "presence", "play", "signal")


def topics(client, last):
    """All that it has heard. The broker keeps the order, so nothing is still to come."""
    client.sees(last)
    return {each.topic.removeprefix("tactiboard/v1/") for each in client.heard}


def restart(broker):
    with broker.configuration.open("a") as file:
        file.write(f"user {pwd.getpwuid(os.getuid()).pw_name}\n")
    broker.kill()
    broker.start()


def test_each_name_reads_only_what_it_needs(broker, client):
    set_up(broker.folder, broker.address, ["metz"], "annex", interface="127.0.0.1")
    restart(broker)
    lyon, paris, screen, facilitator = map(client, ("lyon", "paris", "screen", "facilitator"))
    metz = client("metz", "annex")
    facilitator.publish("facilitator/order/paris", {})
    facilitator.publish("facilitator/order/lyon", {})
    for table, name in ((metz, "metz"), (paris, "paris")):
        for kind in KINDS:
            assert table.publish(f"{name}/{kind}", {}, retain=True) == "Success"
    metz.publish("metz/signal", {"last": True})
    metz.sees("metz/signal", lambda payload: payload)

    of_paris, of_metz = (
        {f"{at}/{kind}" for kind in KINDS} for at in (f"{ROOM}/paris", "annex/metz")
    )
    for_a_partner = {f"{ROOM}/paris/{kind}" for kind in ("presence", "play", "signal")}
    assert topics(lyon, "paris/signal") == {*for_a_partner, f"{ROOM}/facilitator/order/lyon"}
    assert topics(metz, "metz/signal") == of_metz
    assert topics(screen, "paris/signal") == of_paris
    assert topics(facilitator, "paris/signal") == of_paris | of_metz
    late = client("nice")  # It is sent what was retained, and then its own message.
    late.publish("nice/status", {})
    assert topics(late, "nice/status") == {*for_a_partner, f"{ROOM}/nice/status"}


def test_a_table_writes_only_its_own_topics_and_only_the_facilitator_gives_orders(client):
    lyon, screen, facilitator = map(client, ("lyon", "screen", "facilitator"))
    for topic in ("paris/status", "paris/play", "facilitator/order/paris", "lyon/anything"):
        assert lyon.publish(topic, {}) == "Not authorized"
    assert screen.publish("screen/status", {}) == "Not authorized"
    assert facilitator.publish("lyon/play", {}) == "Not authorized"
    assert lyon.publish("lyon/status", {}) == "Success"
    assert facilitator.publish("facilitator/order/lyon", {}) == "Success"
    lyon.room = "annex"
    assert lyon.publish("lyon/status", {}) == "Not authorized"


def test_no_players_name_reaches_another_table(simulated, client):
    nice, screen = client("nice"), client("screen")
    lyon = simulated("lyon")
    setup = '{"game":"quads","size":6,"names":["amina","ben"]}'
    lyon.do(f"setup {setup}", "put c3 PPPP", "done 1")
    assert screen.sees("lyon/status", lambda s: s["moves"])["lineup"]["names"] == ["amina", "ben"]
    lyon.kill()
    nice.sees("lyon/presence", lambda presence: presence["serial"][1] == 2**31)
    assert not any(b"amina" in each.payload for each in nice.heard)


def test_a_table_in_a_room_that_it_was_not_set_up_for_says_so(broker, simulated):
    set_up(broker.folder, broker.address, ["lyon"], "annex", interface="127.0.0.1")
    restart(broker)
    warning = simulated("lyon").hears("warning", part="room")
    assert says(warning["text"], "warning.room.access")
    assert f"does not let lyon into the room {ROOM}" in warning["detail"]


def test_a_broker_that_knows_only_the_older_mqtt_is_asked_again_in_that(running):
    listener = running.enter_context(socket.create_server(("127.0.0.1", 0)))
    me = Membership(Broker("127.0.0.1", listener.getsockname()[1], tls=False), ROOM, "lyon")
    link = running.enter_context(closing(Link(me, ["tactiboard/v1/#"], lambda *_: None)))
    link.start()
    for version, connack in ((5, b"\x20\x02\x00\x01"), (4, b"\x20\x02\x00\x00")):
        peer = running.enter_context(listener.accept()[0])
        assert peer.recv(4096).partition(b"MQTT")[2][0] == version
        peer.sendall(connack)
    wait_until(lambda: link.connected)


def test_the_command_keeps_each_names_room_and_gives_the_files_to_mosquitto(
    broker, command, tmp_path
):
    out = tmp_path / "room"
    setup = ["room", "setup", "--broker=mqtts://127.0.0.1", "--out", out]
    assert command(*setup, "door", "gone").status == 0
    assert command(*setup, "attic", "--room=Annex", "--follower=screen").status == 0
    shutil.rmtree(out / "keys" / "gone")
    assert command(*setup, "door", "attic").status == 0
    acl = out / "mosquitto" / "acl"
    written = {line for line in acl.read_text().splitlines() if line.endswith("/status")}
    assert written == {
        "topic read tactiboard/v1/+/+/status",
        "topic read tactiboard/v1/annex/+/status",
        "topic readwrite tactiboard/v1/annex/attic/status",
        "topic readwrite tactiboard/v1/main/door/status",
    }
    has_service = any(user.pw_name == "mosquitto" for user in pwd.getpwall())
    owner = pwd.getpwnam("mosquitto") if has_service and not os.geteuid() else None
    ids = (owner.pw_uid, owner.pw_gid) if owner else (os.geteuid(), os.getegid())
    for file in (acl, acl.with_name("passwords"), acl.with_name("broker.key")):
        assert (file.stat().st_mode & 0o777, file.stat().st_uid, file.stat().st_gid) == (
            0o600,
            *ids,
        )
    assert "name of its own" in command(*setup, "door", "--follower=door").refusal()


def test_mosquitto_starts_with_no_warning(broker):
    wait_until(lambda: "running" in broker.log.read_text())
    warnings = [line for line in broker.log.read_text().splitlines() if "Warning" in line]
    assert [line for line in warnings if "run as root" not in line] == []
