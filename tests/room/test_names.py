"""Two tables with one name, and one whose clock is set back, on a real Mosquitto."""

import shutil
import time
from contextlib import closing
from itertools import product
from types import SimpleNamespace

import pytest
from msgspec.structs import replace

from support.room import ROOM, SLOW_TO_CALL_LOST, Simulated
from support.waiting import wait_until
from support.words import says
from tactiboard.room import link as links
from tactiboard.room.claim import STAY_OUT_S, NameClaim
from tactiboard.room.link import Link
from tactiboard.room.payloads import Lineup, Presence, Status, topic_of


def start_link(broker, running, name, moves=()):
    link = running.enter_context(closing(Link(broker.member(ROOM, name), ["x"], lambda *_: None)))
    link.publish(Presence(online=True))
    link.publish(Status(lineup=Lineup(game="quads"), moves=moves))
    link.start()
    return link


def test_a_cloned_table_stays_out_and_says_why_and_the_partner_hears_nothing(
    broker, simulated, client, running, tmp_path
):
    shutil.copytree(broker.home("paris"), tmp_path / "clone")
    screen = client("screen")
    lyon = simulated("lyon", "--remote=2=paris", program=SLOW_TO_CALL_LOST)
    paris = simulated("paris", "--remote=1=lyon", program=SLOW_TO_CALL_LOST)
    lyon.do("put c3 PPPP", "done 1")
    paris.do("await 60", "put c3 PPPP")
    lyon.hears("distant", state="joined")
    before = [table.do("wait 0") or table.told("distant") for table in (lyon, paris)]

    card = SimpleNamespace(address=broker.address, home=lambda name: tmp_path / "clone")
    clone = Simulated(card, "paris", "--remote=1=lyon")
    running.callback(clone.kill)
    assert says(clone.hears("warning", part="room")["text"], "warning.room.name")
    shared = {"kind": "name", "what": "shared"}
    wait_until(
        lambda: (
            lyon.do("wait 0")
            or paris.do("wait 0")
            or shared in screen.payloads("paris/status")[-1]["troubles"]
        )
    )
    paris.do("put e5 XXXX", "done 2")
    lyon.do("await 60", "put e5 XXXX")
    assert len(lyon.told("played")) == 2
    assert [table.told("distant") for table in (lyon, paris)] == before


@pytest.mark.parametrize("one_connection", [True, False])
def test_the_second_publishes_no_game_until_the_first_has_gone(
    broker, running, client, monkeypatch, one_connection
):
    if not one_connection:
        text = broker.configuration.read_text()
        broker.configuration.write_text(text.replace("clientid true", "clientid false"))
        broker.kill()
        broker.start()
    monkeypatch.setattr(links, "STAY_OUT_S", 1)
    monkeypatch.setattr(links, "TRIAL_S", 60)  # However slow this machine, the first answers.
    screen, first = client("screen"), start_link(broker, running, "lyon", ("first",))
    screen.sees("lyon/status")
    second = start_link(broker, running, "lyon", ("second",))
    wait_until(lambda: second.outage and second.outage.cause == "name")
    wait_until(lambda: first.claim.is_shared(time.monotonic()))
    screen.sees("lyon/presence", lambda presence: presence["online"])
    assert {each["moves"][0] for each in screen.payloads("lyon/status")} == {"first"}
    monkeypatch.setattr(links, "TRIAL_S", 0.1)
    last_long_trial = second.connection
    wait_until(lambda: second.connection > last_long_trial)
    first.close()
    screen.sees("lyon/status", lambda status: status["moves"] == ["second"])


@pytest.mark.parametrize("states", list(product(["new", "held"], repeat=2)))
def test_exactly_one_gives_way_and_never_to_a_newcomer(states):
    claims = NameClaim(), NameClaim()
    for claim, state in zip(claims, states, strict=True):
        claim.state = state
    said = [claim.presence(online=False) for claim in claims]
    for claim, other in zip(claims, reversed(said), strict=True):
        for connection in (1, 1):  # As from its own life before a restart.
            claim.hear(replace(other, serial=(connection, 1)), 0)
        assert claim.state != "given-up"
        claim.hear(replace(other, serial=(2, 1)), 0)
    (kept,) = (claim for claim in claims if claim.state != "given-up")
    assert kept.state == min(states)  # "held", if either had it.
    assert (kept.is_shared(STAY_OUT_S), kept.is_shared(2 * STAY_OUT_S)) == (True, False)


def test_a_table_that_restarts_with_its_clock_behind_is_heard(broker, running, monkeypatch):
    monkeypatch.setattr("tactiboard.room.inbox.LOST_AFTER_S", 3600)  # Waiting must not mend it.
    heard, topics = [], [topic_of(ROOM, "lyon", Status)]
    reader = Link(broker.member(ROOM, "facilitator"), topics, lambda _, s: heard.append(s.moves))
    running.enter_context(closing(reader)).start()
    before = start_link(broker, running, "lyon", ("before",))
    wait_until(lambda: heard)
    before.close()
    monkeypatch.setattr(time, "time_ns", lambda: int((time.time() - 1800) * 1e9))
    after = start_link(broker, running, "lyon", ("after",))
    wait_until(lambda: ("after",) in heard)
    assert after.connection < before.connection


def test_two_room_pages_learn_that_they_push_each_other_off(broker, running):
    pages = [Link(broker.member(ROOM, "facilitator"), ["x"], lambda *_: None) for _ in range(2)]
    for page in pages:
        assert not page.is_pushed_off
        running.enter_context(closing(page)).start()
    wait_until(lambda: all(page.is_pushed_off for page in pages))
