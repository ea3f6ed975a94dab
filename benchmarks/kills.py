"""Kills `play` as it saves a move, and counts what is lost: `python -m benchmarks.kills`."""

import os
import signal
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from math import ceil
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from benchmarks.faked_pi import FakedTable, faked_table
from kernel.memory import build_library

# The kills are spread from the release of DONE until well after the save, and the motor's answer.
_FSYNC_MS, _LATEST_KILL_MS = 10, 45
_MOST_KILLS_TO_A_TABLE = 50
# International draughts is left out, since no faked board has 10×10 cells.
_TABLES = {
    "chess": ("gpio-matrix", 8),
    "othello": ("hall", 8),
    "checkers": ("mcp23017", 8),
    "quads": ("hall", 6),
    "connect4": ("hall", 6),
    "four": ("hall", 6),
}


def _kills(library: Path, number: int, count: int) -> Counter[str]:
    """One table, which is started again after each kill and plays game after game."""
    counted, game = Counter[str](), list(_TABLES)[number % len(_TABLES)]
    board, size = _TABLES[game]
    while counted[game] < count:
        with faked_table(library, size, board, game) as table:
            table.random.seed(f"{number} {counted[game]}")
            table.pi.machine.fsync_ns = _FSYNC_MS * 10**6
            moves = _start(table)
            while not table.position.over and counted[game] < count:
                moment = _kill_and_start_again(table, moves)
                counted.update((game, moment))
                moves += moment != "unsaved"
            counted["games"] += table.position.over
    return counted


def _kill_and_start_again(table: FakedTable, moves: int) -> str:
    """Returns how far the move had got. The pieces stay where they lay at the kill."""
    before = table.position
    table.lay_out(move := table.any_move())
    table.press(f"done {before.mover}")
    table.pi.wait(table.random.uniform(0, _LATEST_KILL_MS))
    table.pi.stop(signal.SIGKILL)
    announced = bool(table.notices("played"))
    # A game that is over is not resumed, so there the database is asked.
    stored, after = table.stored_moves(), before.after(move)
    kept = stored if after.over and stored > moves else _start(table)
    if kept != stored or kept not in (moves + announced, moves + 1):
        raise RuntimeError(
            f"{before.setup.game.name}: {kept} of {moves + announced} moves are kept"
        )
    table.position = after if kept > moves else before
    if not table.position.over:
        table.match_the_position()
    return "announced" if announced else "saved" if kept > moves else "unsaved"


def _start(table: FakedTable) -> int:
    """Returns the number of moves that the table has resumed."""
    table.start("--no-speech", "--no-coach")
    table.pi.wait_until(lambda: table.notices("ready"))
    table.await_motor(0)
    table.check()
    return sum(notice["moves"] for notice in table.notices("resumed"))


@click.command()
@click.option("--kills", default=1000, show_default=True, type=click.IntRange(1))
def main(kills: int) -> None:
    """It fails at the first move that is lost, or game that cannot go on."""
    rounds = ceil(kills / len(_TABLES) / _MOST_KILLS_TO_A_TABLE)
    tables = rounds * len(_TABLES)
    counts = [len(range(number, kills, tables)) for number in range(tables)]
    with TemporaryDirectory() as folder, ProcessPoolExecutor(os.cpu_count()) as pool:
        one_table = partial(_kills, build_library(Path(folder)))
        counted = sum(pool.map(one_table, range(tables), counts), Counter[str]())
    by_game = ", ".join(f"{counted[game]} in {game}" for game in _TABLES)
    total = sum(counted[game] for game in _TABLES)
    click.echo(f"{total} kills lost no move: {by_game}. {counted['games']} games were finished.")
    click.echo(
        f"{counted['unsaved']} came before the save, {counted['saved']} between the save and "
        f"its announcement, and {counted['announced']} after that."
    )


if __name__ == "__main__":
    main()
