"""Whatever comes from the network is either as described, or dropped."""

import json
import re

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from support.games import OPENING
from support.programs import ROOT
from tactiboard.core.distant.agreement import counterpart, next_step
from tactiboard.games.match import Match
from tactiboard.model.distant import Partnership
from tactiboard.model.preferences import LANGUAGES
from tactiboard.model.records import MatchRecord
from tactiboard.room.inbox import Inbox
from tactiboard.room.overview import Overview
from tactiboard.room.payloads import LARGEST_BYTES, LOST_AFTER_S, WILL_COUNT, Play, Presence, parse
from tactiboard.web.room.view import report, row

EXAMPLES = {
    topic: json.loads(payload)
    for topic, payload in re.findall(
        r"^// (\S+)\n(\{.*?\})$", (ROOT / "docs" / "room-protocol.md").read_text(), re.M | re.S
    )
}
PRESENCE = "tactiboard/v1/main/lyon/presence"

hostile_text = st.sampled_from(["{who}", "<b>", "game.x.{", "=1+1", "c4 LPPP", "a1", "done 9"])
scalars = st.none() | st.booleans() | st.integers() | st.integers(0, 5) | st.text() | hostile_text
values = st.recursive(
    scalars, lambda inner: st.lists(inner) | st.dictionaries(st.text(), inner), max_leaves=4
)


@st.composite
def spoiled(draw, value):
    """The same JSON with one part of it, at any depth, replaced."""
    if not (value and isinstance(value, dict | list)):
        return draw(scalars | values)
    key = draw(st.sampled_from(list(value) if isinstance(value, dict) else range(len(value))))
    changed = value.copy()
    changed[key] = draw(spoiled(value[key]))
    return changed


def test_the_docs_have_an_example_of_each_topic_and_it_parses():
    parsed = [parse(topic, json.dumps(payload).encode()) for topic, payload in EXAMPLES.items()]
    topics = [payload.topic for _, payload in parsed]
    assert topics == ["presence", "status", "day", "earlier", "play", "signal", "order"]
    for (_, payload), example in zip(parsed, EXAMPLES.values(), strict=True):
        assert json.loads(msgspec.json.encode(payload)) == example


@given(st.sampled_from(list(EXAMPLES)) | st.text(), st.binary())
def test_noise_is_dropped(topic, data):
    assert parse(topic, data) is None


@pytest.mark.parametrize("topic", EXAMPLES, ids=lambda topic: topic.split("/")[4])
@given(st.data())
def test_whatever_parses_can_be_shown_and_judged(topic, data):
    if not (parsed := parse(topic, json.dumps(data.draw(spoiled(EXAMPLES[topic]))).encode())):
        return
    name, payload = parsed
    assert parse(topic, msgspec.json.encode(payload)) == parsed
    overview = Overview()
    overview.hear(name, Presence(online=True), 0)
    overview.hear(name, payload, 0)
    for language in LANGUAGES:
        shown = row(overview.tables[name], language, 1)
        assert bool(shown) == (payload.topic == "status")
        for day in overview.days():
            games = overview.tables[name].days[day].games
            assert report(overview, day, language).count(b"\r\nlyon") == len(games)
    if isinstance(payload, Play):
        mine = Partnership(table="lyon", seat=1, token="b2", partner_token="a1")
        match = Match.restore(MatchRecord(game="quads", size=6, moves=OPENING, partnership=mine))
        step = next_step(match, counterpart(match, payload.sharing))
        assert step.keep is None
        assert step.move is None or match.position.allows(step.move)


@pytest.mark.parametrize(
    "topic",
    [
        "tactiboard/v2/main/lyon/presence",
        "tactiboard/v1/main/<b>/presence",
        "tactiboard/v1/main/lyon\n/presence",
        "tactiboard/v1/main/facilitator/presence",
        "tactiboard/v1/main/lyon/order/paris",
    ],
)
def test_a_topic_that_is_not_as_described_is_dropped(topic):
    assert parse(topic, b'{"online":true,"do":"attend"}') is None


def test_a_field_of_a_later_version_is_ignored_but_not_at_any_size():
    assert parse(PRESENCE, b'{"online":true,"new":1}') == ("lyon", Presence(online=True))
    assert parse(PRESENCE, b'{"online":true,"new":"%s"}' % (b"x" * LARGEST_BYTES)) is None


def admits(inbox, serial, at_s, topic=PRESENCE):
    return bool(inbox.admit(topic, json.dumps({"serial": serial, "online": True}).encode(), at_s))


def test_what_comes_twice_or_late_is_dropped_until_the_sender_has_been_silent_for_long():
    inbox = Inbox()
    serials = [(5, 2), (5, 2), (5, 1), (6, 1), (5, 9)]
    assert [admits(inbox, serial, 0) for serial in serials] == [True, False, False, True, False]
    assert admits(inbox, (5, 1), LOST_AFTER_S)


@pytest.mark.parametrize("topic", [PRESENCE, "tactiboard/v1/main/facilitator/order/lyon"])
def test_a_sender_whose_clock_was_set_back_is_heard_at_once(topic):
    inbox, serials = Inbox(), [[9000, 7], [20, 1], [9000, 8], [20, 2]]
    sent = (json.dumps({"serial": each, "online": True, "do": "attend"}) for each in serials)
    assert [bool(inbox.admit(topic, each.encode(), 0)) for each in sent] == [
        True,
        True,
        False,
        True,
    ]


def test_a_will_counts_only_for_the_latest_connection():
    inbox, serials = Inbox(), [(5, 1), (4, WILL_COUNT), (6, WILL_COUNT), (5, 2), (5, WILL_COUNT)]
    assert [admits(inbox, serial, 0) for serial in serials] == [True, False, False, True, True]


def test_a_reader_that_comes_back_takes_what_was_retained_again():
    inbox = Inbox()
    assert admits(inbox, (5, 2), 0)
    assert inbox.admit(PRESENCE, b'{"serial":[5,2],"online":true}', 1, retained=True)
    assert not inbox.admit(PRESENCE, b'{"serial":[5,1],"online":true}', 1, retained=True)


def test_a_flood_is_dropped_and_costs_other_tables_nothing():
    inbox = Inbox()
    assert sum(admits(inbox, (1, n), n / 10_000) for n in range(10_000)) <= 81
    assert admits(inbox, (1, 1), 1, PRESENCE.replace("lyon", "paris"))
    assert admits(inbox, (2, 1), 2)


def test_a_retained_order_is_never_obeyed():
    topic, order = "tactiboard/v1/main/facilitator/order/lyon", b'{"do":"attend"}'
    assert Inbox().admit(topic, order, 0)
    assert not Inbox().admit(topic, order, 0, retained=True)
