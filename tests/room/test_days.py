"""The days that a table publishes for the room's report."""

import sqlite3
from contextlib import closing
from datetime import date, timedelta
from random import Random

import msgspec

from support.room import ROOM
from tactiboard.room import day as days
from tactiboard.room.payloads import LARGEST_BYTES
from tactiboard.storage.archive import Archive
from tactiboard.storage.database import FILE_NAME
from tactiboard.tools.broker.trial import play_a_move, simulated_table


def spread_over_days(home):
    """Moves each game back by a week for each game that followed it."""
    with closing(sqlite3.connect(home / FILE_NAME)) as database, database:
        weeks = "((SELECT max(game) FROM moves) - game)"
        for table in ("events", "moves"):
            database.execute(f"UPDATE {table} SET at = at - 7 * 86400 * {weeks}")


def play_on_three_days(broker):
    for _ in range(3):
        with simulated_table(broker.member(ROOM, "lyon"), broker.home("lyon"), "quads") as sim:
            play_a_move(sim, Random(0))
    spread_over_days(broker.home("lyon"))
    last = Archive(broker.home("lyon")).last_day()
    return [last - timedelta(weeks=weeks) for weeks in range(3)]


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
