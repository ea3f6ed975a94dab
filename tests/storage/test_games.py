import resource
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from support.games import OPENING, kinds, last, position, random_game, script_of
from support.kills import kill_and_finish
from support.words import player, says
from tactiboard.storage.archive import Archive
from tactiboard.storage.folder import occupied

TWO_MOVES = "put c3 PPPP\ndone 1\nput e5 XXXX\ndone 2\n"


def test_a_move_is_on_the_disk_before_anybody_is_told(tactile_table, home):
    table, on_disk = tactile_table(home=home), []
    queue = table._table.cues.queue

    def look_then_queue(seat, delivery, t_ms):
        if seat == 1 and delivery.messages[0].kind == "played":
            on_disk.append(Archive(home).game(1).record.moves)
        queue(seat, delivery, t_ms)

    table._table.cues.queue = look_then_queue
    table.play(*OPENING)
    assert on_disk == [OPENING[:1], OPENING]
    assert (home / "games.sqlite3").stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("game", ["quads", "connect4"])
def test_sigkill_loses_no_confirmed_move(home, game, seed):
    confirmed, kept, finished = kill_and_finish(game, seed, home)
    assert confirmed <= kept <= confirmed + 1
    assert finished


def test_trials_refusals_hints_and_times_are_kept_for_the_report(command, home):
    script = (
        "put c3 LPPP\nlift c3\nwait 60\n" + TWO_MOVES + "ask 1\n" * 5 + "lift e5\ndone 2\ndone 1\n"
    )
    command("simulate", typed=script)
    (game,) = Archive(home).games()
    assert (game.trials, game.refusals, game.hints, game.take_backs) == (
        3,
        {"neutral-first": 1},
        2,
        1,
    )
    assert game.record.moves == ("c3 PPPP",)
    assert 60 < game.duration_s < 62


def test_a_game_with_stacks_and_a_pile_resumes_at_any_move(command):
    start = position("connect4", size=6, players=3)
    moves = random_game(start, 4)
    assert position("connect4", *moves[:-3], size=6, players=3).beneath
    options = ["--game", "connect4", "--size", 6, "--players", 3, "--seed", 0, "--json"]
    told = ("played", "mission", "dealt", "over")
    whole = command("simulate", *options, typed="".join(script_of(start, moves))).notices(*told)
    pieces = command("simulate", *options).notices(*told)
    for number, gestures in enumerate(script_of(start, moves)):
        outcome = command("simulate", "--resume", "--json", typed=gestures)
        assert outcome.notices("resumed")[0]["moves"] == number
        pieces += outcome.notices(*told)
    assert [{**each, "t": 0} for each in pieces] == [{**each, "t": 0} for each in whole]


def test_resuming_another_game_than_the_saved_one_is_refused(command):
    command("simulate", typed=TWO_MOVES)
    assert (
        "the saved game is quads" in command("simulate", "--resume", "--game", "connect4").refusal()
    )
    assert says(command("simulate", "--resume").out, "resumed", count=2)


def test_simulating_leaves_the_real_tables_game_and_zero_alone(tactile_table, command, home):
    table = tactile_table(home=home)
    table.play("a1 XXXX")
    with table.switched_off():
        zero = (home / "calibration-hall-6.json").read_text()
        command("simulate", typed=TWO_MOVES)
        assert (home / "calibration-hall-6.json").read_text() == zero
    assert kinds(table) == ["ready", "resumed", "turn"]
    assert last(table, "resumed").moves == 1


def test_two_tables_cannot_share_a_home(command, home):
    with occupied(home):
        assert "already using" in command("simulate").refusal(status=1)
    assert command("simulate").status == 0


def test_a_newer_database_is_refused_and_left_untouched(command, home):
    command("simulate", typed=TWO_MOVES)
    with closing(sqlite3.connect(path := home / "games.sqlite3")) as database:
        database.execute("PRAGMA user_version = 3")
    before = path.read_bytes()
    for arguments in (["simulate"], ["games"]):
        assert "newer tactiboard" in command(*arguments).refusal(status=1)
    assert path.read_bytes() == before


@pytest.mark.parametrize(
    "spoil",
    [
        lambda data: b"not a database at all" * 100,
        lambda data: data[:5000],
        lambda data: data[:4096] + b"\xff" * 4096 + data[8192:],
        lambda data: b"",
    ],
)
def test_a_damaged_database_is_set_aside_and_play_goes_on(command, home, spoil):
    command("simulate", typed=TWO_MOVES)
    for number in (1, 2):
        (path := home / "games.sqlite3").write_bytes(damaged := spoil(path.read_bytes()))
        outcome = command("simulate", "--resume", "--json", typed=TWO_MOVES)
        assert [each["part"] for each in outcome.notices("warning")] == ["saved-game"]
        assert outcome.moves() == list(OPENING)
        assert (home / f"games.sqlite3.damaged-{number}").read_bytes() == damaged


def test_a_home_that_cannot_be_written_gets_one_warning(command, home):
    home.write_text("a file where the folder should be")
    outcome = command("simulate", "--json", typed=TWO_MOVES)
    assert [each["part"] for each in outcome.notices("warning")] == ["storage"]
    assert outcome.moves() == list(OPENING)


def test_on_a_full_disk_the_saved_game_still_resumes_and_goes_on_in_memory(command):
    command("simulate", typed=TWO_MOVES)
    done = subprocess.run(
        [sys.executable, "-B", "-m", "tactiboard", "simulate", "--resume"],
        input="put c4 LPPP\ndone 1\n",
        capture_output=True,
        text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0)),
    )
    assert (done.returncode, done.stderr) == (0, "")
    assert len(says(done.stdout, "warning.storage")) == 1
    assert says(done.stdout, "played", who=player(1), cell="c4")
    assert says(command("simulate", "--resume").out, "resumed", count=2)


def test_saving_catches_up_when_the_disk_is_back(tactile_table, home):
    table = tactile_table(home=home)
    with closing(sqlite3.connect(home / "games.sqlite3")) as database:
        database.execute("BEGIN IMMEDIATE")
        table.play(*OPENING)
    table.play("c4 LPPP")
    assert kinds(table).count("warning") == 1
    assert Archive(home).game(1).record.moves == (*OPENING, "c4 LPPP")


@pytest.mark.parametrize("game", ["quads", "connect4"])
def test_an_exported_game_is_played_again(command, game):
    start = position(game)
    script = "".join(script_of(start, random_game(start, 6)))
    told = ("played", "mission", "over")
    first = command("simulate", "--game", game, "--seed", 0, "--json", typed=script).notices(*told)
    again = command("simulate", "--json", typed=command("games", "export", 1).out).notices(*told)
    assert [each["text"] for each in again] == [each["text"] for each in first]
    assert command("games").out.count(f"won by seat {first[-1]['winner']}") == 2
    assert f"1. Seat 1: {first[0]['cell']} {first[0]['face']}" in command("games", "show", 2).out
    assert "there is no game 3" in command("games", "show", 3).refusal()
