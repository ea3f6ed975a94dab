"""Each sample was written by the code of its day: 5bf7263, dc69c02, and then format 2."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tactiboard.boards.kinds import HALL
from tactiboard.model.effects import Save
from tactiboard.model.records import MatchRecord
from tactiboard.storage.archive import Archive
from tactiboard.storage.database import FILE_NAME, open_to_write
from tactiboard.storage.store import Store

DATA = Path(__file__).parents[1] / "data"
FIRST, WITH_LENGTHS = "format-1/games.sqlite3", "format-1/games-with-lengths.sqlite3"
FORMAT_2 = "format-2/games.sqlite3"


def put_in(home, sample, *changes):
    home.mkdir()
    path = shutil.copyfile(DATA / sample, home / FILE_NAME)
    for change in changes:
        query(path, change)
    return path


def query(path, statement):
    with closing(sqlite3.connect(path)) as database, database:
        return database.execute(statement).fetchall()


def schema(path):
    names = query(path, "SELECT name FROM sqlite_master ORDER BY name")
    return [(name, query(path, f"PRAGMA table_info({name})")) for (name,) in names]


@pytest.mark.parametrize(
    ("sample", "changes", "lengths_s", "played_last"),
    [
        (FIRST, [], [1.62, 2.3], 2),
        (WITH_LENGTHS, [], [101.48, 20.26], 1),
        (FORMAT_2, [], [101.48, 20.26], 1),
        # The first release could add a game to a newer file. Its dates give its length.
        (
            WITH_LENGTHS,
            [
                "DELETE FROM play WHERE game = 2",
                "UPDATE events SET at = 1000 WHERE game = 2",
                "UPDATE moves SET at = 1007 WHERE game = 2",
            ],
            [101.48, 7],
            2,
        ),
        # A pause of more than half an hour is no time played.
        (
            FIRST,
            ["DELETE FROM events", "UPDATE moves SET at = 1000 + 5 * number + 9000 * (number > 2)"],
            [5, 10],
            2,
        ),
    ],
)
def test_a_file_reads_the_same_before_and_after_it_is_migrated(
    home, tmp_path, sample, changes, lengths_s, played_last
):
    path, archive = put_in(home, sample, *changes), Archive(home)
    written, before = path.read_bytes(), archive.games()
    assert [game.duration_s for game in before] == pytest.approx(lengths_s, abs=0.01)
    assert [game.problem for game in before] == [None, None]
    assert archive.last_played().number == played_last
    assert path.read_bytes() == written

    for each in (path, fresh := tmp_path / "fresh"):
        open_to_write(each).close()
    assert (archive.games(), archive.last_played().number) == (before, played_last)
    assert schema(path) == schema(fresh)
    assert query(path, "PRAGMA user_version") == [(2,)]
    assert query(path, "PRAGMA integrity_check") == [("ok",)]
    assert query(path, "PRAGMA foreign_key_check") == []


@pytest.mark.parametrize(("sample", "moves"), [(WITH_LENGTHS, 3), (FORMAT_2, 0)])
def test_a_blank_start_stays_one_and_so_does_a_game_that_was_set_up(command, home, sample, moves):
    put_in(home, sample)
    for _ in range(2):
        assert command("simulate", "--resume", "--json").notices("resumed")[0]["moves"] == moves


def test_a_migration_that_fails_changes_nothing(home):
    path = put_in(home, WITH_LENGTHS, "CREATE TABLE games_by_recency (in_the_way)")
    before = schema(path), Archive(home).games()
    with pytest.raises(sqlite3.Error):
        open_to_write(path)
    assert (schema(path), Archive(home).games()) == before


@pytest.mark.parametrize("size", [3, 10])
def test_any_notation_and_size_is_stored_for_a_game_of_one_player(command, home, size):
    home.mkdir()
    store, moves = Store(home, HALL, simulated=False), ("f5", "O-O", "j10xh8=Q+", "pass", "12")
    for played in (moves, (*moves[:2], "32x21x12", "pass")):
        record = MatchRecord(game="solitaire", size=size, players=1, moves=played)
        store.save(0, Save(record, 1, True, 1))
        saved = Archive(home).game(1)
        assert (saved.record, saved.winner) == (record, 1)
    store.close(0)
