"""Kills `play` as it saves a move, and counts what is lost: `python -m benchmarks.kills`."""

import os
import signal
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import click

from benchmarks.faked_pi import FakedTable, faked_table
from kernel.memory import build_library

# The kills are spread from the release of DONE until well after the save, and the motor's answer.
_FSYNC_MS, _LATEST_KILL_MS = 10, 45
_KILLS_TO_A_TABLE = 50
_GAMES = ("quads", "connect4", "four")  # In these, a move is one laid tile.


def _kills(library: Path, number: int, count: int) -> Counter[str]:
    """One table, which is started again after each kill and plays game after game."""
    random, counted = Random(number), Counter[str]()
    while counted["kills"] < count:
        game = _GAMES[(number + counted["games"]) % len(_GAMES)]
        with faked_table(library, 6, game=game) as table:
            table.pi.machine.fsync_ns = _FSYNC_MS * 10**6
            _play(table, game, random, counted, count)
    return counted


def _play(table: FakedTable, game: str, random: Random, counted: Counter[str], count: int) -> None:
    _start(table, game)
    while not table.position.over and counted["kills"] < count:
        before = table.position
        move, moves = random.choice(list(before.placements())), len(before.board)
        verdicts = len(table.notices("fits"))
        table.hands.put(str(move.cell), str(move.face))
        table.pi.wait_until(lambda n=verdicts: len(table.notices("fits")) > n)
        announced = _kill_on_done(table, before.mover, random.uniform(0, _LATEST_KILL_MS))
        counted["kills"] += 1
        resumed, after = _start(table, game), before.after(move)
        # A game that is over is not resumed, so there the database is asked.
        if (kept := table.stored_moves() if after.over else resumed) == moves + 1:
            table.position = after
            counted["announced" if announced else "saved"] += 1
        elif kept == moves and not announced:
            table.hands.lift(str(move.cell))
            counted["unsaved"] += 1
        else:
            raise RuntimeError(f"{game}: {kept} moves were kept of {moves + announced}")
    counted["games"] += table.position.over


def _start(table: FakedTable, game: str) -> int:
    """Returns the number of moves that the table has resumed."""
    table.start("--game", game, "--seed", "0", "--no-speech", "--no-coach")
    table.pi.wait_until(lambda: table.notices("turn"))
    table.check()
    return sum(notice["moves"] for notice in table.notices("resumed"))


def _kill_on_done(table: FakedTable, seat: int, after_ms: float) -> bool:
    """Whether the table had announced the move."""
    button = table.pi.contacts[f"done {seat}"]
    button.closed = True
    table.pi.wait(150)
    button.closed = False
    table.pi.wait(after_ms)
    table.pi.stop(signal.SIGKILL)
    return bool(table.notices("played"))


@click.command()
@click.option("--kills", default=1000, show_default=True)
def main(kills: int) -> None:
    """It fails at the first move that is lost, or game that cannot go on."""
    counts = [min(kills - done, _KILLS_TO_A_TABLE) for done in range(0, kills, _KILLS_TO_A_TABLE)]
    with TemporaryDirectory() as folder, ProcessPoolExecutor(os.cpu_count()) as pool:
        one_table = partial(_kills, build_library(Path(folder)))
        counted = sum(pool.map(one_table, range(len(counts)), counts), Counter[str]())
    click.echo(f"{counted['kills']} kills lost no move. {counted['games']} games were finished.")
    click.echo(
        f"{counted['unsaved']} came before the save, {counted['saved']} between the save and "
        f"its announcement, and {counted['announced']} after that."
    )


if __name__ == "__main__":
    main()
