"""`python -m benchmarks.vibrations`: how long each style takes to feel, in virtual time."""

from collections.abc import Callable, Iterator
from pathlib import Path
from random import Random
from statistics import mean
from tempfile import TemporaryDirectory

import click

from tactiboard.model.notation import cells
from tactiboard.testing import Tables, TactileTable


def _felt_ms(table: TactileTable, gesture: Callable[[], None]) -> float:
    """From the first pulse on seat 2's motor to the end of the last."""
    table.wait_for_cues()
    before = len(table.motor_pulses(2))
    gesture()
    table.wait_for_cues()
    first, *_, last = table.motor_pulses(2)[before:]
    return last.start_ms + last.length_ms - first.start_ms


def _vibration_ms(home: Path, style: str, games: int, moves: int) -> Iterator[float]:
    """The slowest last move, the computer's mean move, and both missions."""
    (settings := home / "style.toml").write_text(
        f'board.scan_hz = 50\n[seats.2]\nvibration = "{style}"'
    )
    with Tables() as tables:
        last_moves_ms, moves_ms = [], []
        for cell in cells(6)[::7][: 2 * games]:
            (table := tables(settings=settings)).play(f"{cell} PPPP")
            last_moves_ms.append(_felt_ms(table, lambda table=table: table.ask(2)))
        yield max(last_moves_ms)
        for seed in range(games):
            table = tables(settings=settings, computers=[1], level=1, seed=seed)
            last = len(moves_ms) + moves
            while table.notices[-1].notice != "over" and len(moves_ms) < last:
                if (asked := table.notices[-1]).notice == "computer":
                    moves_ms.append(_felt_ms(table, lambda table=table: table.ask(2)))
                    table.put(asked.cell, asked.face)
                else:
                    position = table._table.controller.match.position
                    table.play(str(Random(seed).choice(list(position.placements()))))
        yield mean(moves_ms)
        (table := tables("connect4", settings=settings)).ask(2)
        yield _felt_ms(table, lambda: table.ask(2))


@click.command()
@click.option("--games", default=3, show_default=True, type=click.IntRange(1))
@click.option("--moves", default=18, show_default=True, help="The computer's most in a game.")
def main(games: int, moves: int) -> None:
    with TemporaryDirectory() as folder:
        for style in ("plain", "quick"):
            times_ms = _vibration_ms(Path(folder), style, games, moves)
            last, computers, missions = (f"{ms / 1000:.1f} s" for ms in times_ms)
            click.echo(f"{style}: last move {last}, computer's {computers}, missions {missions}")


if __name__ == "__main__":
    main()
