"""A Pi has no clock battery, and a game may be put aside for days."""

import time
from datetime import date, datetime

import pytest

from support.games import OPENING, kinds, last
from tactiboard.model.events import ContinueGame, NewGame
from tactiboard.storage.archive import Archive


@pytest.fixture
def set_date(monkeypatch):
    def set_to(text):
        monkeypatch.setattr(time, "time", datetime.fromisoformat(text).timestamp)

    return set_to


def think_and_play(table, seconds, move):
    table.wait(seconds)
    table.play(move)


def test_a_game_is_dated_by_the_corrected_clock_and_its_first_trial(tactile_table, home, set_date):
    set_date("2030-04-01 09:00")
    table = tactile_table(home=home)
    table.wait(20)
    table.put("c3", "PPPP")
    table.wait(10)
    set_date("2030-05-01 14:00")
    table.done(1)
    game = Archive(home).game(1)
    assert (game.last_played - game.started).total_seconds() == pytest.approx(10, abs=1)
    assert game.last_played == datetime(2030, 5, 1, 14)


@pytest.mark.parametrize("later", ["2030-05-01 14:10", "2030-05-31 14:00", "2030-04-01 14:00"])
def test_length_is_time_played_across_a_jump_of_the_clock_and_a_restart(
    tactile_table, home, set_date, later
):
    set_date("2030-05-01 14:00")
    table = tactile_table(home=home)
    table.play(OPENING[0])
    set_date(later)
    think_and_play(table, 10, OPENING[1])
    with table.switched_off():
        set_date("2030-06-10 10:00")
    table.put("c4", "LPPP")
    table.wait(10)
    table.done(1)
    archive = Archive(home)
    assert 20 < archive.game(1).duration_s < 24
    assert archive.last_day() == date(2030, 6, 10)
    assert len(archive.games(date(2030, 6, 10), date(2030, 6, 10))) == 1


def test_a_long_break_with_the_table_left_on_is_not_time_played(tactile_table, home, monkeypatch):
    monkeypatch.setattr("tactiboard.storage.store.LONGEST_PAUSE_S", 5)
    table = tactile_table(home=home)
    table.play(OPENING[0])
    think_and_play(table, 10, OPENING[1])
    assert 0 < Archive(home).game(1).duration_s < 2


def test_an_old_game_is_continued_in_its_own_row_and_is_the_one_to_resume(
    tactile_table, command, home, tmp_path
):
    table = tactile_table(home=home, record=tmp_path / "record.jsonl")
    table.play(*OPENING)
    table._table.submit(NewGame())
    for cell in ("c3", "e5"):
        table.lift(cell)
    table.play("a1 XXXX")

    first = Archive(home).game(1)
    table._table.submit(ContinueGame(first.number, first.record))
    table.lift("a1")
    for move in OPENING:
        table.put(*move.split())
    table.play("c4 LPPP")
    told = kinds(table)
    with table.switched_off():
        replayed = command("replay", "--json", tmp_path / "record.jsonl")
    assert [len(game.record.moves) for game in Archive(home).games()] == [3, 1]
    assert last(table, "resumed").moves == 3
    assert replayed.moves() == [*OPENING, "a1 XXXX", "c4 LPPP"]
    assert len(replayed.notices("resumed")) == told.count("resumed") == 1
