"""Which board, and which size, `play --board` and `--size` give."""

import pytest

from support.menu import MOST_PRESSES
from tactiboard.boards.clock import VirtualClock
from tactiboard.cli import play
from tactiboard.games import GAMES
from tactiboard.model.events import ANYBODY, Key, Press, Stroke, Typed
from tactiboard.output.router import PUBLIC
from tactiboard.runtime import launch
from tactiboard.runtime.saving import Disk
from tactiboard.runtime.table import Table

HALL_SETTINGS = '[board]\nsize = 8\nconnection = "gpio"\n[pins]\nbuzzer = 14\n'
MATRIX = '[board]\nkind = "presence"\nsize = 8\ndriver = "liboard"\nport = "/dev/null/no"\n'


@pytest.fixture
def start(command, home, monkeypatch):
    """Runs `play` until its table is ready, makes so many moves, and returns its controller."""
    tables = []
    monkeypatch.setattr(play, "RealClock", VirtualClock)
    monkeypatch.setattr(launch, "Disk", lambda table, threaded: Disk(table, threaded=False))

    def start(options, settings=None, moves=0, then=lambda table: None):
        def run(table):
            tables.append(table)
            table.run_until(lambda: table.controller.ready)
            for _ in range(moves):
                make_a_move(table)
            then(table)

        monkeypatch.setattr(Table, "run_to_the_end", run)
        if settings is not None:
            home.mkdir(exist_ok=True)
            (home / "settings.toml").write_text(settings)
        outcome = command("play", "--no-speech", "--no-coach", *options.split())
        return outcome.refusal() if outcome.status else tables[-1].controller

    return start


def make_a_move(table):
    for event in (Typed(1, 3), Typed(1, 3), Press(Key.DONE, 1)):
        table.submit(event)
    table.run(100)


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_it_is_as_large_as_the_game_and_needs_no_settings(start, game):
    controller = start(f"--board none --game {game.name}")
    assert controller.match.setup.size == controller.shape.size == game.usual_size


@pytest.mark.parametrize(
    ("options", "settings", "size"),
    [
        ("--board none --game four", HALL_SETTINGS, 6),
        ("--board none --game four", MATRIX, 6),
        ("--game connect4", 'board.kind = "none"', 8),
        ("--game connect4 --unattended", 'board.kind = "none"\nboard.size = 6', 6),
        ("--game connect4 --size 10", 'board.kind = "none"\nboard.size = 6', 10),
    ],
)
def test_it_takes_no_pin_or_size_from_another_boards_settings(start, options, settings, size):
    controller = start(options, settings)
    assert (controller.shape.kind.name, controller.match.setup.size) == ("none", size)


def choose_game(table, name):
    """Through MENU, as a player does."""
    heard = []

    def press(key):
        table.submit(Press(key, ANYBODY))
        table.run(50)
        return heard[-1].fields

    with table.outputs.connected(PUBLIC, lambda told: heard.extend(told.notices())):
        for key, field, wanted in (
            (Key.MENU, "name", "games"),
            (Key.MENU, "name", "game"),
            (Key.ASK, "value", name),
        ):
            assert any(press(key).get(field) == wanted for _ in range(MOST_PRESSES))
            if wanted != "game":
                press(Key.DONE)


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_the_menu_offers_every_game_at_its_own_size_and_that_replays(
    start, command, tmp_path, game
):
    first, recording = "four" if game.name == "othello" else "othello", tmp_path / "game.jsonl"

    def then(table):
        choose_game(table, game.name)
        table.submit(Typed(1, Stroke.UP))
        table.run(50)

    options = f"--board none --game {first} --record {recording}"
    controller = start(options, then=then)
    assert controller.match.setup.game is game
    assert controller.match.setup.size == controller.shape.size == game.usual_size
    replayed = command("replay", recording, "--json")
    assert replayed.notices("new-game")[-1]["game"] == game.name


def test_a_cursor_that_a_smaller_game_has_left_outside_begins_again(start):
    heard = []

    def then(table):
        for _ in range(10):
            table.submit(Typed(1, Stroke.UP))
        choose_game(table, "four")
        table.outputs.connect(PUBLIC, lambda told: heard.extend(told.notices()))
        table.submit(Typed(1, Stroke.CHOOSE))
        table.run(50)

    start("--board none --game draughts", then=then)
    assert (heard[-1].notice, heard[-1].cell) == ("fits", "a1")


def test_a_game_of_another_size_is_found_again_without_it(start):
    assert start("--board none --game four --size 9", moves=1).match.moves
    for options in ("", "--game four", "--continue 1"):
        match = start(f"--board none {options}").match
        assert (match.setup.size, len(match.moves)) == (9, 1)
    assert start("--board none --game four --new").match.setup.size == 6


@pytest.mark.parametrize(
    ("options", "settings", "message"),
    [
        ("--board none --size 11", None, "has size 3 to 10, not 11"),
        ("--board none --size 8 --game draughts", None, "needs a board of size 10"),
        ("--size 8", None, "--size goes with --board none"),
        ("--board presence", None, "--board presence needs a driver"),
        ("--board polarity", MATRIX, "liboard cannot tell the poles apart"),
    ],
)
def test_a_board_that_cannot_be_is_refused(start, options, settings, message):
    assert message in start(options, settings)
