"""Times each feature in each game, in virtual time: python -m benchmarks.features

All figures are processor time, so the machine need not be quiet.
"""

import gc
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import pairwise
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from unittest.mock import patch
from urllib.request import urlopen

import click

from benchmarks.history import as_a_command
from support.games import position, random_game
from support.internals import running
from support.wired import HomeMade, run_until, table_on
from tactiboard.games import GAMES
from tactiboard.games.position import State
from tactiboard.model.analysis import FindHint, FindPuzzle, FindTurningPoint, ForSolver
from tactiboard.model.events import Event
from tactiboard.opponent import studies
from tactiboard.opponent.question import PackedPosition, Study
from tactiboard.runtime.table import Table
from tactiboard.testing import Tables, TactileTable
from tactiboard.web.server.server import serving

_BOARDS = ("hall", "reed", "reader", "presence", "polarity", "none")
_LAID_TILES = ("quads", "connect4", "four")
_ASKS = 8
_COLUMNS = (
    *("Game", "A move", "ASK", "Menu", "Reading out", "A page"),
    *("Hint", "Puzzle", "Turning point"),
)

Slowest = dict[str, float]  # In milliseconds, by the feature.


def _ms(work: Callable[[], object]) -> float:
    began_s = time.process_time()
    work()
    return 1000 * (time.process_time() - began_s)


@contextmanager
def _timing(feature: str, slowest: Slowest) -> Iterator[None]:
    """Notes the longest that one event holds up the scan, its words included."""
    feed = Table._feed

    def timed(table: Table, t_ms: int, event: Event | None) -> None:
        began_s = time.thread_time()
        feed(table, t_ms, event)
        slowest[feature] = max(slowest[feature], 1000 * (time.thread_time() - began_s))

    gc.freeze()  # Or the collector would go through all that the benchmark has kept.
    with patch.object(Table, "_feed", timed):
        yield
    gc.unfreeze()


def _boards(game: str) -> tuple[str, ...]:
    if game in _LAID_TILES:
        return _BOARDS
    return _BOARDS[3:] if GAMES[game].usual_size > 8 else ("hall", *_BOARDS[3:])


def _look_around(table: TactileTable, slowest: Slowest) -> None:
    seat = running(table).controller.match.person_in_turn
    with _timing("ASK", slowest):
        for _ in range(_ASKS):
            table.ask(seat)
    with _timing("Reading out", slowest):
        for item in ("read", "moves", "left"):
            table.select(seat, item)
    with _timing("Menu", slowest):
        table.menu()
        table.done(seat)
        table.menu()
        table.select(seat, "back:so-far", "out")


def _at_the_table(game: str, board: str, seed: int, home: Path, slowest: Slowest) -> None:
    with Tables() as tables:
        variants = ["open"] if game == "connect4" else []
        table = tables(game, board=board, variants=variants, coach=True, home=home, seed=seed)
        table.select(1, "hints", "off")
        moves = random_game(running(table).controller.match.position, seed)[:-1]
        for start, end in pairwise((0, 2, len(moves) // 2, len(moves))):
            with _timing("A move", slowest):
                table.play(*moves[start:end])
            _look_around(table, slowest)
        with serving(running(table), home, None, port=0) as url:
            table.wait(0.5)
            for page in ("", "games", "games/1", "report"):
                urlopen(url + page).read()  # The first time also compiles the template.
                took_ms = _ms(lambda page=page: urlopen(url + page).read())
                slowest["A page"] = max(slowest["A page"], took_ms)


def _searches(game: str, seed: int) -> Iterator[tuple[str, ForSolver, State, tuple]]:
    positions, moves = [position(game)], []
    for text in random_game(positions[0], seed):
        moves.append(positions[-1].parse(text))
        positions.append(positions[-1].after(moves[-1]))
    for now in (positions[2], positions[len(moves) // 2], positions[-2]):
        drawn = tuple(Random(seed).sample(now.tray(), now.draws))
        yield "Hint", FindHint(drawn), now, ()
    for aim in GAMES[game].puzzles:
        yield "Puzzle", FindPuzzle(aim), positions[0], ()
    if not positions[0].draws:  # With luck, the scores tell where a game turned.
        yield "Turning point", FindTurningPoint(), positions[0], tuple(moves)


def _row(game: str, seeds: range, boards: tuple[str, ...]) -> str:
    slowest: Slowest = defaultdict(float)
    for seed in seeds:
        for board in (each for each in _boards(game) if each in boards):
            with TemporaryDirectory() as home:
                _at_the_table(game, board, seed, Path(home), slowest)
        for feature, search, now, moves in _searches(game, seed):
            study = Study(search, PackedPosition.of(now, keep_own=False), moves, seed)
            slowest[feature] = max(slowest[feature], _ms(lambda s=study: studies.find(s)))
    times = (f"{slowest[name]:.0f}" if name in slowest else "" for name in _COLUMNS[1:])
    return f"| {game} | {' | '.join(times)} |"


def _other_jobs(game: str) -> Iterator[tuple[str, str]]:
    with Tables() as tables, TemporaryDirectory() as folder:
        for board in _BOARDS[:4]:
            table = tables(board=board)
            took_s = _ms(lambda table=table: table.wait(60)) / 1000
            yield f"A minute of waiting in the fixture, {board}", f"{took_s:.2f} s"
        (home := Path(folder, "learning")).mkdir()
        with table_on(HomeMade(size=8), home) as (learner, builder):
            took_s = _ms(lambda: run_until(learner, lambda: builder.steps("learned"))) / 1000
            share = took_s / (learner.clock.now_ms() / 1000)
        yield "Learning an 8×8 board", f"{took_s:.1f} s, {share:.1%} of the builder's time"
        table = tables(game, board="none", home=(home := Path(folder)))
        table.play(*(moves := random_game(running(table).controller.match.position, 0)))
        for command in ("show", "export"):
            job = f"`games {command}`, {len(moves)} moves of {game}"
            yield job, as_a_command(home, "games", command, "1")
        yield f"`parts --game {game}`", as_a_command(home, "parts", "--game", game, "--out", folder)


@click.command()
@click.option("--game", "games", multiple=True, type=click.Choice(list(GAMES)), help="Else all.")
@click.option("--board", "boards", multiple=True, type=click.Choice(_BOARDS), help="Else all.")
@click.option("--seed", default=0, help="Of the first random game.")
@click.option("--count", default=2, show_default=True, help="Random games on each board.")
def main(games: tuple[str, ...], boards: tuple[str, ...], seed: int, count: int) -> None:
    click.echo(f"| {' | '.join(_COLUMNS)} |\n{'|---' * len(_COLUMNS)}|")
    for game in games or GAMES:
        click.echo(_row(game, range(seed, seed + count), boards or _BOARDS))
    click.echo("\n| Job | Processor time |\n|---|---|")
    for job, cost in _other_jobs(games[0] if games else "chess"):
        click.echo(f"| {job} | {cost} |")


if __name__ == "__main__":
    main()
