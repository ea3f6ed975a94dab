"""People back up `games.sqlite3` by itself, and put it back by itself."""

import re
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from support.games import OPENING, kinds, position, random_game
from support.programs import require
from tactiboard.storage.archive import Archive
from tactiboard.storage.database import FILE_NAME, reading

TWO_MOVES = "put c3 PPPP\ndone 1\nput e5 XXXX\ndone 2\n"
SIMULATE = [sys.executable, "-m", "tactiboard", "simulate", "--json"]


def moves_in(folder):
    with closing(sqlite3.connect(folder / FILE_NAME)) as database:
        assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
    return [game.record.moves for game in Archive(folder).games()]


@pytest.fixture
def copied(home, tmp_path_factory):
    def copy():
        folder = tmp_path_factory.mktemp("copy")
        # Another process, since closing the file in this one would release SQLite's locks.
        subprocess.run(["cp", home / FILE_NAME, folder], check=True)
        return folder

    return copy


def play_and_kill(gestures, *options):
    pipe = subprocess.PIPE
    with subprocess.Popen([*SIMULATE, *options], stdin=pipe, stdout=pipe, text=True) as table:
        for line in gestures.splitlines():
            print(line, file=table.stdin, flush=True)
            while '"prompt"' not in table.stdout.readline():
                assert table.poll() is None
        table.kill()


def test_a_copy_made_after_any_move_holds_it(tactile_table, home, copied):
    table, moves = tactile_table(home=home), tuple(map(str, random_game(position("quads"), 3)))
    for count, move in enumerate(moves, 1):
        table.play(move)
        assert moves_in(copied()) == [moves[:count]]


def test_a_reader_holds_up_no_move_and_the_file_catches_up_after_it(tactile_table, home, copied):
    table = tactile_table(home=home)
    with reading(home / FILE_NAME) as database:
        database.execute("SELECT * FROM games").fetchall()
        table.play(*OPENING)
        assert (kinds(table).count("played"), kinds(table).count("warning")) == (2, 0)
        assert moves_in(copied()) == []
    table.wait(0.5)
    assert moves_in(copied()) == [OPENING]


def test_after_a_kill_the_file_is_whole_and_a_backup_can_be_copied_over_it(home, copied):
    play_and_kill(TWO_MOVES)
    backup = copied()
    assert moves_in(backup) == [OPENING]
    play_and_kill("put a1 XXXX\ndone 1\n")
    assert moves_in(copied()) == [OPENING, ("a1 XXXX",)]
    shutil.copy(backup / FILE_NAME, home)
    assert moves_in(home) == [OPENING]


def test_a_move_waits_for_the_disk_once_before_it_is_confirmed(tmp_path):
    trace = tmp_path / "trace"
    strace = [require("strace"), "-y", "-s99", "-o", trace, "-e", "trace=fsync,fdatasync,write"]
    subprocess.run(
        [*strace, *SIMULATE], input=TWO_MOVES, text=True, capture_output=True, check=True
    )
    turns = re.findall(r'notice[\\": ]+fits(.*?)notice[\\": ]+played', trace.read_text(), re.DOTALL)
    waits = [[line for line in turn.splitlines() if "sync(" in line] for turn in turns]
    assert [len(each) for each in waits] == [1, 1]
    assert all(f"{FILE_NAME}-wal" in line for (line,) in waits)


def test_the_backup_command_also_has_what_is_still_in_the_log(
    tactile_table, command, home, tmp_path
):
    target = tmp_path / FILE_NAME
    assert "there are no games" in command("games", "backup", target).refusal()
    table = tactile_table(home=home)
    with reading(home / FILE_NAME) as database:
        database.execute("SELECT * FROM games").fetchall()
        table.play(*OPENING)
        assert command("games", "backup", target).status == 0
    assert [path.name for path in tmp_path.glob("games*")] == [FILE_NAME]
    assert target.stat().st_mode & 0o777 == 0o600
    table.play("c4 LPPP")
    assert "exists" in command("games", "backup", target).refusal()
    assert moves_in(tmp_path) == [OPENING]
