"""`python -m benchmarks.history`: what reading past games costs, with few of them and with many."""

import os
import sqlite3
import subprocess
import sys
import time
import tracemalloc
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import click

from benchmarks.pages import request
from tactiboard.boards.clock import VirtualClock
from tactiboard.boards.kinds import HALL, BoardShape
from tactiboard.games.match import new_match
from tactiboard.model.effects import Save
from tactiboard.model.preferences import Preferences
from tactiboard.runtime.launch import Extras
from tactiboard.runtime.plan import Overrides, Plan
from tactiboard.sim.simulation import simulation
from tactiboard.storage.archive import Archive
from tactiboard.storage.settings import Settings
from tactiboard.storage.store import Store
from tactiboard.web.server.server import serving

GAMES_A_DAY = 20
# The child's own peak. Its getrusage would include that of this process.
_COMMAND = (
    "import sys; from tactiboard.cli import run; run(sys.argv[1:]);"
    "print(open('/proc/self/status').read().split('VmHWM:')[1].split()[0], file=sys.stderr)"
)


def fill(home: Path, count: int) -> None:
    """Copies of one whole game of Quads, a few each day."""
    match = new_match(Preferences(), BoardShape(), {}, seed=0)
    while not match.position.over:
        match.play(next(match.position.placements()))
    store, end = Store(home, HALL, simulated=False), match.position
    store.save(0, Save(match.record(), end.mover, end.over, end.winner, is_new=True))
    store.close(0)
    with closing(sqlite3.connect(Archive(home).path)) as database, database:
        for number in range(2, count + 1):
            values = {"n": number, "later": (number - 1) // GAMES_A_DAY * 86_400}
            for copy in (
                "games SELECT :n, board, simulated, started + :later, setup, over, winner, 600, :n"
                " FROM games WHERE id = 1",
                "moves SELECT :n, number, at + :later, move FROM moves WHERE game = 1",
                "events SELECT game, at, 'fits', 1, NULL FROM moves WHERE game = :n",
            ):
                database.execute(f"INSERT INTO {copy}", values)


def in_process(read: Callable[[], object]) -> str:
    times_s = []
    for _ in range(9):
        start_s = time.process_time()
        read()
        times_s.append(time.process_time() - start_s)
    tracemalloc.start()
    read()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return f"{1000 * median(times_s):.0f} ms, {peak / 1e6:.1f} MB"


def as_a_command(home: Path, *arguments: str) -> str:
    before = os.times()
    done = subprocess.run(
        [sys.executable, "-c", _COMMAND, *arguments],
        env=os.environ | {"TACTIBOARD_HOME": str(home)},
        capture_output=True,
        check=True,
    )
    cpu_s = sum(os.times()[2:4]) - sum(before[2:4])
    return f"{cpu_s:.2f} s, {int(done.stderr.split()[-1]) * 1024 / 1e6:.0f} MB"


def as_a_page(home: Path) -> str:
    plan = Plan(Settings(), Overrides(), home, simulated=True)
    with (
        simulation(plan, plan.opening(BoardShape()), VirtualClock(), Extras()) as sim,
        serving(sim.table, home, sim, port=0) as url,
    ):
        return in_process(lambda: request("GET", f"{url}games").read())


def measure(count: int) -> dict[str, str]:
    with TemporaryDirectory() as folder:
        fill(home := Path(folder), count)
        archive = Archive(home)
        return {
            "A page of 50": in_process(lambda: archive.newest(50)),
            "The last day's games": in_process(lambda: archive.games(archive.last_day())),
            "Checking the file when a table starts": in_process(archive.check),
            "`tactiboard games`": as_a_command(home, "games"),
            "`tactiboard games list --last 50`": as_a_command(home, "games", "list", "--last=50"),
            "The console's `/games`": as_a_page(home),
        }


@click.command()
@click.option("--games", default=500, show_default=True, type=click.IntRange(1))
def main(games: int) -> None:
    """With so many games stored, and with ten times as many."""
    few, many = measure(games), measure(10 * games)
    click.echo(f"| CPU time and peak memory | {games:,} games | {10 * games:,} games |")
    click.echo("|---|---|---|")
    for name in few:
        click.echo(f"| {name} | {few[name]} | {many[name]} |")


if __name__ == "__main__":
    main()
