import re
import sqlite3
from contextlib import closing
from datetime import date, datetime

import pytest

from support.programs import ROOT
from tactiboard.storage.archive import Archive

TWO_MOVES = "put c3 PPPP\ndone 1\nput e5 XXXX\ndone 2\n"
THIRD_MOVE = "put c4 LPPP\ndone 1\n"
DAMAGED, NOT_INSTALLED = "it is damaged", "its game is not installed"


def change(home, statement, *values):
    with closing(sqlite3.connect(home / "games.sqlite3")) as database, database:
        database.execute(statement, values)


def numbers(games):
    return [game.number for game in games]


@pytest.mark.parametrize(
    ("spoil", "listed"),
    [
        ("games SET setup = replace(setup, 'quads', 'shogi') WHERE id", NOT_INSTALLED),
        (
            'games SET setup = replace(setup, \'"variants":[\', \'"variants":["x"\') WHERE id',
            DAMAGED,
        ),
        (
            "games SET setup = replace(setup, '\"players\":2', '\"players\":99999') WHERE id",
            DAMAGED,
        ),
        ("games SET setup = substr(setup, 1, 30) WHERE id", DAMAGED),
        ("games SET setup = CAST(x'ff00fe' AS TEXT) WHERE id", DAMAGED),
        ("games SET board = 'abacus' WHERE id", DAMAGED),
        ("games SET winner = 7 WHERE id", DAMAGED),
        ("moves SET move = 'c3 PPPP' WHERE game", DAMAGED),
        ("moves SET at = 'noon' WHERE game", DAMAGED),
        ("moves SET at = 1e300 WHERE game", DAMAGED),
    ],
)
def test_one_unreadable_game_is_listed_as_such_and_harms_no_other(command, home, spoil, listed):
    command("simulate", typed=TWO_MOVES)
    command("simulate", typed=TWO_MOVES)
    change(home, f"UPDATE {spoil} = 2")

    outcome = command("simulate", "--resume", "--json", typed=TWO_MOVES)
    assert [each["part"] for each in outcome.notices("warning")] == ["saved-game"]
    endings = [line.split(", ")[-1].split(": ")[-1] for line in command("games").out.splitlines()]
    assert endings == ["unfinished.", f"{listed}.", "unfinished."]
    assert "2. Seat 2: e5 XXXX" in command("games", "show", 1).out
    for verb in ("show", "export"):
        assert "game 2 cannot be opened" in command("games", verb, 2).refusal(status=1)
    assert [game.can_continue for game in Archive(home).games()] == [True, False, True]
    assert not list(home.glob("*.damaged-*"))


def test_a_game_whose_plug_in_is_back_goes_on(command, home):
    command("simulate", typed=TWO_MOVES)
    change(home, "UPDATE games SET setup = replace(setup, 'quads', 'shogi')")
    command("simulate", "--resume")
    change(home, "UPDATE games SET setup = replace(setup, 'shogi', 'quads')")
    assert "after 2 moves" in command("simulate", "--resume").out


def test_a_database_of_zero_bytes_is_not_taken_for_no_games(command, home):
    command("simulate", typed=TWO_MOVES)
    (home / "games.sqlite3").write_bytes(b"")
    assert "is empty, so the games that it held are lost" in command("games").refusal(status=1)


def test_a_game_with_no_move_hides_no_unfinished_one(command):
    command("simulate", typed=TWO_MOVES)
    command("simulate", "--game", "connect4")
    assert "after 0 moves" in command("simulate", "--resume", "--game", "connect4").out
    assert "after 2 moves" in command("simulate", "--resume").out


def test_games_are_found_by_page_and_by_the_days_of_their_moves(command, home):
    for _ in range(3):
        command("simulate", typed=TWO_MOVES)
    command("simulate")
    played = {
        (1, 1): "2030-05-01 00:00:00",
        (1, 2): "2030-05-03 23:59:59",
        (2, 1): "2030-05-02 10:00:00",
        (2, 2): "2030-05-02 10:01:00",
        (3, 1): "2030-05-04 00:00:00",
        (3, 2): "2030-05-04 00:01:00",
    }
    for move, at in played.items():
        at_s = datetime.fromisoformat(at).timestamp()
        change(home, "UPDATE moves SET at = ? WHERE game = ? AND number = ?", at_s, *move)

    archive, days = Archive(home), [date(2030, 5, day) for day in range(1, 6)]
    assert [numbers(archive.games(day, day)) for day in days] == [[1], [2], [1], [3], []]
    assert numbers(archive.games(days[2])) == [1, 3]
    assert numbers(archive.games(date.min, date.max)) == [1, 2, 3]
    assert archive.last_day() == days[3]
    assert [numbers(archive.newest(2, skip)) for skip in (0, 2, 10**30)] == [[3, 2], [1], []]

    def listed(*options):
        return [line.split(",")[0] for line in command("games", "list", *options).out.splitlines()]

    assert listed("--last", 2) == ["Game 2", "Game 3"]
    assert listed("--from", days[1], "--to", days[1]) == ["Game 2"]
    assert "on those days" in listed("--from", days[4])[0]
    assert "later than" in command("games", "list", "--from", days[1], "--to", days[0]).refusal()


def test_a_home_with_no_database_has_no_games(home):
    archive = Archive(home)
    assert (archive.games(), archive.newest(5), archive.last_day()) == ([], [], None)
    assert not home.exists()


def test_make_console_goes_on_where_it_stopped(command):
    (line,) = re.findall(r"tactiboard (simulate.*)", (ROOT / "Makefile").read_text())
    arguments = line.replace("--web", "--json").split()
    assert command(*arguments, typed="put c3 PPPP\ndone 1\n").status == 0
    assert command(*arguments).notices("resumed")[0]["moves"] == 1
