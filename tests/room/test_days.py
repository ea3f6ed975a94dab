"""The days that a table publishes for the room's report."""

from datetime import date

import msgspec

from support.room import play_on_three_days
from tactiboard.room import day as days
from tactiboard.room.payloads import LARGEST_BYTES
from tactiboard.storage.archive import Archive


def test_earlier_days_are_published_newest_first_as_far_as_they_fit(
    broker, simulated, client, monkeypatch
):
    last, *others = play_on_three_days(broker)
    screen = client("screen")
    simulated("lyon").hears("ready")
    published = screen.sees("lyon/earlier")["days"]
    assert [date.fromisoformat(each["day"]) for each in published] == others
    assert [len(each["games"]) for each in published] == [1, 1]

    archive = Archive(broker.home("lyon"))
    both = len(msgspec.json.encode(days.earlier_days(archive, last)))
    assert both < LARGEST_BYTES
    monkeypatch.setattr(days, "LARGEST_BYTES", both)
    assert [each.day for each in days.earlier_days(archive, last).days] == others[:1]


def test_an_access_list_from_before_that_topic_alarms_nobody(broker, simulated, client):
    play_on_three_days(broker)
    acl = broker.folder / "mosquitto" / "acl"
    acl.write_text("".join(ln for ln in acl.read_text().splitlines(True) if "earlier" not in ln))
    broker.kill()
    broker.start()
    screen, lyon = client("screen"), simulated("lyon")
    lyon.hears("ready")
    screen.sees("lyon/day")
    lyon.do("put c3 PPPP", "done 1")
    screen.sees("lyon/status", lambda status: status["moves"])
    lyon.do("put e5 XXXX", "done 2")
    screen.sees("lyon/status", lambda status: status["moves"][1:])
    lyon.do("wait 0")
    assert not lyon.told("warning")
