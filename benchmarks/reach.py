"""`python -m benchmarks.reach`: where a flawed board stops being read, as a Markdown table."""

from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from math import copysign
from random import Random

import click

from tactiboard.boards.clock import VirtualClock
from tactiboard.boards.kinds import BoardShape
from tactiboard.games import GAMES
from tactiboard.model.errors import BadInput
from tactiboard.model.messages import Kind, Message
from tactiboard.model.notation import Face, cells
from tactiboard.model.readings import Settled
from tactiboard.runtime.launch import Extras, launch
from tactiboard.runtime.plan import Overrides, Plan
from tactiboard.sensing.calibration import UNCALIBRATED, Calibration
from tactiboard.sensing.learner import Learner
from tactiboard.sim.board import SimulatedBoard
from tactiboard.sim.hands import Hands
from tactiboard.sim.world import Flaws, World, flaws_from
from tactiboard.storage.settings import Settings

SHAPE = BoardShape(size=8)
SCAN_HZ = 50
LEVELS = {
    "strength": (0.3, 0.4, 0.6, 0.8, 1.3, 1.5, 1.8, 2.2, -0.6, -1.5),
    "spread": (0.3, 0.45, 0.6),
    "offset_counts": (-800, -600, 600, 800),
    "noise_counts": (12, 20, 30, 45),
    "hum_counts": (60, 100, 150, 250),
    "sag_counts": (150, 600, 800),
}
TOGETHER = Flaws(-0.8, 0.2, 150, 8, 40, 100)
_OUTCOMES = ("read", "warned", "press", "silent", "wrong")


def calibrated(world: World, cell_count: int) -> Calibration:
    """Lays the tile PPPP once in a single cell, or twice in each of more."""
    learner, clock = Learner(world.shape), VirtualClock()

    def wait_ms(duration_ms: float) -> None:
        for _ in range(round(duration_ms * SCAN_HZ / 1000)):
            clock.sleep_ms(1000 / SCAN_HZ)
            learner.feed(round(clock.now_ms()), world.hall_counts())

    hands, tile = Hands(world, lambda: GAMES["quads"].tiles, wait_ms), Face("PPPP")
    wait_ms(1500)
    for cell in cells(world.shape.size)[:cell_count]:
        for quarters in (0, 2)[:cell_count]:
            hands.put(cell, tile, quarters)
            wait_ms(400)
            hands.lift(cell)
    try:
        return learner.calibration()
    except BadInput:
        return UNCALIBRATED


def outcomes(flaws: Flaws, cells_calibrated: int, seed: int) -> Counter[str]:
    """Fills the board with Connect 4's tiles, and counts what the player is told of each."""
    world, clock, random = World(SHAPE, seed, flaws), VirtualClock(), Random(seed)
    calibration = calibrated(world, cells_calibrated) if cells_calibrated else UNCALIBRATED
    if not calibration.gain:
        calibration = Calibration(gain=(copysign(1, flaws.strength),) * SHAPE.hall_sensors)
    plan = Plan(Settings(), Overrides({"game": "connect4"}, seed=seed), None, simulated=True)
    opening = plan.opening(SHAPE, replace(calibration, zero=None))
    board, tiles = SimulatedBoard(world, clock, SCAN_HZ), opening.match.setup.tiles
    counted, seen, told = Counter[str](), list[Settled](), list[Message]()
    with closing(board), launch(plan, opening, board, clock, Extras()) as (table, _):
        table.on(Settled, seen.append)
        table.on(Message, told.append)
        hands = Hands(world, lambda: tiles, table.run)
        table.run(1500)
        places = random.sample(cells(SHAPE.size), len(tiles.tiles))
        laid = {}
        for cell, tile in zip(places, tiles.tiles, strict=True):
            face = laid[cell] = tile.face.turned(random.randrange(4))
            seen.clear()
            told.clear()
            hands.put(cell, face)
            if table.controller.scene.layout.readings[cell] != {face}:
                table.run(2500)
            kinds = {message.kind for message in told}
            if any(isinstance(s.reading, Face) and s.reading != laid.get(s.cell) for s in seen):
                counted["wrong"] += 1
            elif table.controller.scene.layout.readings[cell] == {face}:
                counted["read"] += 1
            elif kinds & {Kind.WARNING, Kind.FAULT} or cell in table.controller.health.broken_cells:
                counted["warned"] += 1
            else:
                counted["press" if Kind.UNSEATED in kinds else "silent"] += 1
    return counted


def _rows(names: tuple[str, ...], most: int | None) -> Iterator[tuple[str, Flaws]]:
    for name, levels in LEVELS.items():
        if name in names or not names:
            yield from ((f"`{name}` {level}", flaws_from({name: level})) for level in levels[:most])
    if not names:
        yield "`centre_magnets`", Flaws(centre_magnets=True)
        yield "Together", TOGETHER


def _summary(counted: Counter[str]) -> str:
    if counted["read"] == counted.total():
        return "all read"
    return ", ".join(f"{counted[name]} {name}" for name in _OUTCOMES if counted[name])


@click.command()
@click.argument("names", nargs=-1, type=click.Choice(list(LEVELS)))
@click.option("--boards", default=1, help="Simulated boards for each figure.")
@click.option("--levels", type=click.IntRange(1), help="Only so many of each flaw.")
def main(names: tuple[str, ...], boards: int, levels: int | None) -> None:
    """Sweeps the flaws with these NAMES, or all of them."""
    click.echo("| Flaw | Sign alone | One cell | Every cell |\n|---|---|---|---|")
    for title, flaws in _rows(names, levels):
        results = (
            sum((outcomes(flaws, count, seed) for seed in range(boards)), Counter[str]())
            for count in (0, 1, SHAPE.size**2)
        )
        click.echo(f"| {title} | {' | '.join(map(_summary, results))} |")


if __name__ == "__main__":
    main()
