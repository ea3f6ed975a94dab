"""`tactiboard demo`: a whole game that plays itself."""

import sys
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import click

from tactiboard.boards.clock import PacedClock, VirtualClock
from tactiboard.cli import options
from tactiboard.cli.audience import console, printing
from tactiboard.cli.screen import Screen
from tactiboard.games import GAMES
from tactiboard.model.errors import BadInput
from tactiboard.model.preferences import Preferences
from tactiboard.runtime.launch import Extras
from tactiboard.runtime.plan import Plan
from tactiboard.sim.scripts import demonstration
from tactiboard.sim.simulation import simulation
from tactiboard.storage.folder import home_folder
from tactiboard.storage.settings import load_settings

# After a gesture: time to read a line, to follow on a page, and to hear it said.
_PAUSE_MS = {"terminal": 250, "web": 1200, "speech": 3500}
_LAST_LOOK_MS = 5000


@click.command()
@options.game
@options.simulated_board
@options.running
def demo(**typed: Any) -> None:
    """Plays a whole game by itself, on a simulated board."""
    given = options.Options(**typed)
    if given.no_pad:
        raise BadInput("the demonstration shows each tile on the pad; try --no-pad with simulate")
    settings, overrides = load_settings(home_folder(), given.settings), given.overrides()
    unhelped = {"game": Preferences().game, "computers": (), **overrides.preferences}
    overrides = replace(overrides, preferences=unhelped, seed=given.seed or 0)
    real_time = bool(given.web or given.speech or (sys.stdout.isatty() and not given.as_json))
    pause_ms = _PAUSE_MS["speech" if given.speech else "web" if given.web else "terminal"]
    clock = PacedClock() if real_time else VirtualClock()
    extras = Extras(real_time, bool(given.speech), given.record)

    with TemporaryDirectory() as home:  # Saved games and choices are left alone.
        plan = Plan(settings, overrides, Path(home), simulated=True)
        opening = plan.opening(given.shape(GAMES[unhelped["game"]].usual_size))
        with (
            simulation(plan, opening, clock, extras) as sim,
            printing(sim.table, Screen(given), threaded=False),
            console(given, sim.table, Path(home)),
        ):
            sim.start()
            for line in demonstration(opening.match.position, opening.seed, opening.shape):
                if sim.table.controller.match is not opening.match:
                    return  # The console has begun another game.
                sim.gestures.perform(line)
                if not line.startswith("lift"):
                    sim.table.run(pause_ms)
            if given.web or given.speech:
                sim.table.run(_LAST_LOOK_MS)
