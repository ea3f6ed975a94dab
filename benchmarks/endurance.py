"""Whether a long day loses a move or leaks memory: `python -m benchmarks.endurance`."""

import gc
import os
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import click
from msgspec.structs import replace

from benchmarks.outputs import ROOM, TABLE, broker_for, sound_card, sounds_ms
from benchmarks.pages import open_pages
from benchmarks.process import memory_mb
from support.virtual_display import VirtualDisplay
from tactiboard.boards.clock import VirtualClock
from tactiboard.boards.kinds import BoardShape
from tactiboard.model.events import NewGame, Prefer
from tactiboard.model.messages import Kind
from tactiboard.output.router import PROGRAMS, Delivery
from tactiboard.room.member import joining
from tactiboard.runtime.launch import Extras
from tactiboard.runtime.plan import Overrides, Plan
from tactiboard.sim.scripts import demonstration
from tactiboard.sim.simulation import Simulation, simulation
from tactiboard.storage.archive import Archive
from tactiboard.storage.settings import load_settings
from tactiboard.web.server.server import serving

_HOUR_MS = 3_600_000
_GAMES = ("quads", "connect4", "four", "othello")


@contextmanager
def _with_every_output(home: Path, display: VirtualDisplay) -> Iterator[Simulation]:
    (home / "settings.toml").write_text(
        f'[seats.1]\nbraille = "{display.host}"\n[seats.2]\nearphones = "plughw:CARD=Ears"\n'
    )
    plan = Plan(load_settings(home, None), Overrides(seed=0), home, simulated=True)
    extras = Extras(speech=True, record=home / "day.jsonl.gz")
    with (
        broker_for(home) as broker,
        simulation(plan, plan.opening(BoardShape(size=8)), VirtualClock(), extras) as sim,
        joining(sim.table, broker.member(ROOM, TABLE), home),
        serving(sim.table, home, sim, port=0) as url,
        open_pages(url, 2),
    ):
        sim.table.outputs.connect(PROGRAMS, _refuse_complaints)
        sim.start()
        yield sim


def _refuse_complaints(delivery: Delivery) -> None:
    for notice, message in zip(delivery.notices(), delivery.messages, strict=True):
        if message.kind in (Kind.WARNING, Kind.FAULT):
            raise RuntimeError(f"the table complained: {notice.as_json()}")


def _play(sim: Simulation, number: int) -> int:
    """A game with mistakes and questions. It returns the count of moves, and begins the next."""
    table, match = sim.table, sim.table.controller.match
    for line in demonstration(match.position, number, table.board.shape):
        sim.gestures.perform(line)
        for more in ("ask 1", "wait 15") if line.startswith("done") else ():
            sim.gestures.perform(more)
    if not match.position.over:
        raise RuntimeError("a game did not reach its end")
    for cell in sim.gestures.hands.lying:
        sim.gestures.hands.lift(cell)
    game = _GAMES[(number + 1) % len(_GAMES)]
    table.submit(Prefer(replace(table.controller.preferences, game=game)))
    table.submit(NewGame())
    table.run(100)
    sim.gestures.hands.set_up(table.controller.match.position.board)
    table.run(1000)
    return len(match.moves)


@click.command()
@click.option("--hours", default=8.0, show_default=True, help="The workshop's simulated length.")
def main(hours: float) -> None:
    """The status is 1 if the stored games are not those that were played."""
    played: list[int] = []
    memory_by_hour_mb: dict[int, float] = {}
    with TemporaryDirectory() as folder, closing(VirtualDisplay(home := Path(folder))) as display:
        os.environ["PATH"] = sound_card(home)
        with _with_every_output(home, display) as sim:
            while (hour := sim.table.clock.now_ms() / _HOUR_MS) < hours:
                played.append(_play(sim, len(played)))
                del display.shown[1:-1]  # The stand-in's own list would look like a leak.
                gc.collect()
                memory_by_hour_mb[int(hour)] = memory_mb()
        if not (sounds_ms(home) and display.shown[1:]):
            raise RuntimeError("the table did not speak, or wrote no braille")
        games = sorted(Archive(home).games(), key=lambda game: game.number)
        stored = [len(game.record.moves) for game in games if game.over]
    outcome = "all stored" if stored == played else f"but these were stored: {stored}"
    click.echo(f"{hours:g} hours, {len(played)} games and {sum(played):,} moves, {outcome}.")
    click.echo(f"MB after each hour: {', '.join(f'{mb:.1f}' for mb in memory_by_hour_mb.values())}")
    raise SystemExit(int(stored != played))


if __name__ == "__main__":
    main()
