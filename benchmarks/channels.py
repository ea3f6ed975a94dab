"""`python -m benchmarks.channels`: from a verdict to braille cells and to speech, in real time.

The display is the real BRLTTY's virtual one, the voice is the real espeak-ng, and the sound card is
a model.
"""

import os
import time
from contextlib import closing
from itertools import pairwise
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

import click

from benchmarks import p99
from benchmarks.outputs import sound_card, sounds_ms
from support.fake_programs import fake_program
from support.virtual_display import VirtualDisplay
from tactiboard.boards.clock import PacedClock
from tactiboard.boards.kinds import BoardShape
from tactiboard.model.messages import Kind
from tactiboard.model.notation import cells
from tactiboard.output.router import PROGRAMS, Delivery
from tactiboard.runtime.launch import Extras
from tactiboard.runtime.plan import Overrides, Plan
from tactiboard.sim.simulation import simulation
from tactiboard.storage.settings import load_settings

_SPOKEN_MS = 1800  # Long enough for "Cesar 3 fits" and a silence.


def _trials(home: Path, count: int, *, stalled: bool) -> dict[str, list[float]]:
    """Delays in ms, by what they lead to. `scans` has the times between turns of the loop."""
    if stalled:
        fake_program(home, "aplay", "exec sleep 3600")
    verdicts_s: list[float] = []
    turns_s: list[float] = []
    braille_ms = []
    with closing(VirtualDisplay(home)) as display:
        own = f'braille = "{display.host}"\nearphones = "hw:Model"'
        (home / "settings.toml").write_text(f"[seats.1]\n{own}\n")
        plan = Plan(load_settings(home, None), Overrides({"language": "en"}), None, simulated=True)
        with simulation(plan, plan.opening(BoardShape()), PacedClock(), Extras(True)) as sim:

            def note_verdict(delivery: Delivery) -> None:
                if delivery.messages[0].kind is Kind.FITS:
                    verdicts_s.append(time.monotonic())

            # Ahead of the other outputs, so that their work counts.
            sim.table.outputs._outputs.insert(0, (PROGRAMS, note_verdict))
            sim.table.run(6000)
            if stalled:
                display.stall()
            sim.table.pollers.append(lambda: turns_s.append(time.monotonic()))
            for number in range(count):
                sim.gestures.perform(f"put {(cell := cells(6)[number % 36])} PPPP")
                sim.table.run(_SPOKEN_MS + Random(number).uniform(0, 40))
                braille_ms.append(1000 * (display.shown_s - verdicts_s[-1]))
                sim.gestures.perform(f"lift {cell}")
    delays = {"scans": [1000 * (after - before) for before, after in pairwise(turns_s)]}
    if not stalled:
        heard_ms = [began_ms for began_ms, _ in sounds_ms(home)]
        speech_ms = [next(ms for ms in heard_ms if ms > 1000 * t) - 1000 * t for t in verdicts_s]
        delays |= {"braille": braille_ms, "speech": speech_ms}
    return delays


def _spread(delays_ms: list[float]) -> str:
    return f"p50 {median(delays_ms):.0f} ms, p99 {p99(delays_ms):.0f} ms"


@click.command()
@click.option("--trials", default=40, show_default=True, type=click.IntRange(1))
def main(trials: int) -> None:
    with TemporaryDirectory() as folder:
        home = Path(folder)
        os.environ["PATH"] = sound_card(home)
        working, stalled = (_trials(home, trials, stalled=each) for each in (False, True))
        click.echo(f"Verdict → braille cells: {_spread(working['braille'])} (target 30)")
        click.echo(f"Verdict → first sample heard: {_spread(working['speech'])} (target 100)")
        click.echo(f"Between scans, all working: {_spread(working['scans'])}")
        click.echo(f"Between scans, display and card stalled: {_spread(stalled['scans'])}")


if __name__ == "__main__":
    main()
