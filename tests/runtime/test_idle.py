"""A table that nobody uses says so, and then switches off."""

import pytest

from support.games import OPENING
from support.internals import running, submit
from support.words import spoken
from tactiboard.model.errors import BadInput, Failure
from tactiboard.model.events import ConsoleAddress, TakeBack
from tactiboard.storage.settings import read_settings
from tactiboard.storage.store import Store

SETTING = "power.idle_minutes = 5"


@pytest.fixture
def idle(table_with):
    return lambda **options: table_with(more=SETTING, **{"board": "reed", **options})


def told(table):
    return [(n.notice, n.cue) for n in table.notices if n.notice in ("idle", "shut-down")]


def test_it_warns_a_minute_before_and_the_game_goes_on_at_the_next_start(idle):
    table = idle()
    table.play(*OPENING)
    table.wait(235)
    assert told(table) == []
    felt = len(table.motor_pulses(2))
    submit(table, ConsoleAddress())  # No person's doing.
    table.wait(60)
    assert table.notices[-1].text == spoken("warning.idle")
    assert table.vibrations(2)[felt:] == [450, 450, 450, 120, 500, 500, 120, 120, 120, 120]
    assert not running(table).shut_down
    table.wait(10)
    assert told(table) == [("idle", "warning"), ("shut-down", "taken")]
    assert running(table).shut_down
    with table.switched_off():
        pass
    assert [n.moves for n in table.notices if n.notice == "resumed"] == [2]


@pytest.mark.parametrize(
    ("board", "use"),
    [
        ("reed", lambda table: table.ask(2)),
        ("reed", lambda table: table.put("a1", "DDDP")),
        ("reed", lambda table: submit(table, TakeBack())),
        ("none", lambda table: table.type(1, "3")),
        ("reader", lambda table: table.put("pad", "PPPP")),
        ("hall", lambda table: table.put("c3", "PPPP")),
    ],
    ids=[
        "a press",
        "a tile on reeds",
        "the console",
        "a digit",
        "the pad",
        "a tile on Hall sensors",
    ],
)
def test_any_use_starts_the_wait_again(idle, board, use):
    table = idle(board=board)
    table.wait(280)
    use(table)
    table.wait(230)
    assert told(table) == [("idle", "warning"), ("idle", "restored")]
    table.wait(80)
    assert running(table).shut_down


def test_a_game_that_could_not_be_saved_keeps_it_on(idle, monkeypatch):
    def fail(*_):
        raise Failure("the disk is full")

    table = idle()
    monkeypatch.setattr(Store, "save", fail)
    table.play(*OPENING)
    table.wait(320)
    assert told(table) == []


@pytest.mark.parametrize("minutes", ["1", "-5", "1441", '"never"'])
def test_a_bad_time_is_refused_with_its_line(tmp_path, minutes):
    (path := tmp_path / "settings.toml").write_text(f"[power]\nidle_minutes = {minutes}\n")
    with pytest.raises(BadInput, match="line 2"):
        read_settings(path)
