"""`python -m benchmarks.distant`: from DONE at one table to the motor at the other.

Each table is a process on mock pins, in real time. Mosquitto runs on loopback, with TLS.
"""

import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from math import inf
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

import click

from tactiboard.boards.clock import PacedClock
from tactiboard.boards.kinds import HALL, BoardShape
from tactiboard.core.controller import Controller
from tactiboard.model.events import Press
from tactiboard.room.member import joining
from tactiboard.room.membership import Membership
from tactiboard.runtime.launch import Extras, launch_real
from tactiboard.runtime.plan import Overrides, Plan
from tactiboard.sim.gestures import Gestures
from tactiboard.sim.hands import Hands
from tactiboard.sim.pins import MockWiring
from tactiboard.sim.world import World
from tactiboard.storage.settings import Settings
from tactiboard.storage.store import Store
from tactiboard.tools.broker.local import LocalBroker

# Long enough for the other table's cues to end, so that its motor is idle.
THINKING_MS = 1500


def play(
    me: Membership, home: Path, seat: int, partner: str, seed: int, moves: int
) -> dict[str, list[float]]:
    """Returns when DONE was seen, how long its commit took, and when the motor started."""
    times: dict[str, list[float]] = {"done": [], "commit": [], "motor": []}
    world, clock, random = World(BoardShape()), PacedClock(), Random(seed)
    wiring = MockWiring(world, HALL.pi_pins, clock)
    drive, feed, save = wiring.drive, Controller.feed, Store.save

    def probed_drive(number: int, level: float | None, hz: float | None = None) -> None:
        if level and number == HALL.pi_pins.motors[seat - 1]:
            times["motor"].append(time.monotonic())
        drive(number, level, hz)

    def probed_feed(controller, t_ms, event):
        if isinstance(event, Press):
            times["done"].append(time.monotonic())
        return feed(controller, t_ms, event)

    def probed_save(*arguments):
        began_s = time.monotonic()
        save(*arguments)
        if len(times["commit"]) < len(times["done"]):
            times["commit"].append(time.monotonic() - began_s)

    wiring.drive, Controller.feed, Store.save = probed_drive, probed_feed, probed_save
    plan = Plan(Settings(), Overrides(remote=(3 - seat, partner)), home, simulated=False)
    with (
        closing(wiring.open_board()) as board,
        launch_real(plan, board, clock, Extras(real_time=True), new=True) as (table, _),
        joining(table, me, home, partner),
    ):
        controller = table.controller
        gestures = Gestures(Hands(world, lambda: controller.match.setup.tiles, table.run))
        table.run_until(lambda: table.controller.distant.standing == "joined")
        table.run_until(lambda: table.cues.next_change_ms == inf)
        table.run(3 * THINKING_MS)
        while not (position := controller.match.position).over and len(position.board) < moves:
            if position.mover == seat:
                gestures.perform(f"put {random.choice(list(position.placements()))}")
                table.run(THINKING_MS + random.uniform(0, 10))
                gestures.perform(f"done {seat}")
            else:
                table.run_until(lambda: bool(controller.waiting.wanted))
                table.run(300)
                gestures.perform(f"put {controller.waiting.wanted}")
        table.run(500)
    return times


def measure(moves: int) -> list[float]:
    delays_ms = []
    while (seed := len(delays_ms)) < moves:
        with TemporaryDirectory() as folder, ProcessPoolExecutor(2) as pool:
            (broker := LocalBroker(Path(folder), "bench", ["a", "b"])).start()
            try:
                runs = [
                    pool.submit(
                        play,
                        broker.member("bench", me),
                        broker.home(me),
                        seat,
                        other,
                        seed,
                        moves - seed,
                    )
                    for seat, (me, other) in enumerate(("ab", "ba"), 1)
                ]
                tables = [run.result() for run in runs]
            finally:
                broker.kill()
        for sender, receiver in (tables, tables[::-1]):
            for done_s, commit_s in zip(sender["done"], sender["commit"], strict=True):
                motor_s = min(at_s for at_s in receiver["motor"] if at_s > done_s)
                delays_ms.append(1000 * (motor_s - done_s - commit_s))
    return delays_ms


@click.command()
@click.option("--moves", default=36, show_default=True, type=click.IntRange(1))
def main(moves: int) -> None:
    delays = measure(moves)
    print(
        f"DONE to the distant motor, less the commit, in {len(delays)} moves:"
        f" least {min(delays):.0f} ms, median {median(delays):.0f} ms, most {max(delays):.0f} ms"
    )


if __name__ == "__main__":
    main()
