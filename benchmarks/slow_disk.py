"""`python -m benchmarks.slow_disk`: a table in real time, on a card whose fsync takes 500 ms.

It needs a C compiler, since SQLite calls fsync without Python.
"""

import os
import subprocess
import sys
from contextlib import closing
from math import inf
from pathlib import Path
from tempfile import TemporaryDirectory

from tactiboard.boards.clock import Clock, RealClock, VirtualClock
from tactiboard.boards.kinds import HALL, BoardShape
from tactiboard.model.messages import Kind
from tactiboard.output.router import PUBLIC
from tactiboard.runtime.launch import Extras, launch_real
from tactiboard.runtime.plan import Overrides, Plan
from tactiboard.sim.gestures import Gestures
from tactiboard.sim.hands import Hands
from tactiboard.sim.pins import MockWiring
from tactiboard.sim.world import World
from tactiboard.storage.settings import Settings

_SLOW_CARD = """
int usleep(unsigned);
int fsync(int file) { return usleep(500000); }
int fdatasync(int file) { return usleep(500000); }
"""
_TURN_HINTS_OFF = ["menu"] * 5 + ["done 1", *["menu"] * 4, "ask 1"]
_MOVES = ("c3 PPPP", "e5 XXXX", "c4 LPPP")


def play(home: Path, clock: Clock) -> tuple[list[float], list[Kind]]:
    """Returns the lengths of the pulses, and what was told."""
    world, kinds = World(BoardShape()), []
    wiring = MockWiring(world, HALL.pi_pins, clock)
    plan = Plan(Settings(), Overrides(), home, simulated=False)
    extras = Extras(real_time=isinstance(clock, RealClock), record=home / "game.jsonl")
    with (
        closing(wiring.open_board()) as board,
        launch_real(plan, board, clock, extras) as (table, _),
    ):
        table.outputs.connect(PUBLIC, lambda told: kinds.extend(m.kind for m in told.messages))
        gestures = Gestures(Hands(world, lambda: table.controller.match.setup.tiles, table.run))

        def perform_to_the_last_pulse(line: str) -> None:
            gestures.perform(line)
            table.run_until(lambda: not table.saving and table.cues.next_change_ms == inf)

        table.run_until(lambda: bool(kinds))
        for line in ["wait 0", *_TURN_HINTS_OFF, "done 1"]:
            perform_to_the_last_pulse(line)
        for number, move in enumerate(_MOVES):
            perform_to_the_last_pulse(f"put {move}")
            perform_to_the_last_pulse(f"done {number % 2 + 1}")
    return [pulse.length_ms for seat in (1, 2) for pulse in wiring.motor_pulses(seat)], kinds


def measure(folder: Path) -> str:
    """Against the same gestures in virtual time, where every pulse is exact."""
    for name in ("exact", "real"):
        (folder / name).mkdir()
    exact, _ = play(folder / "exact", VirtualClock())
    pulses, kinds = play(folder / "real", RealClock())
    worst_ms = max(abs(pulse - length) for pulse, length in zip(pulses, exact, strict=True))
    return (
        f"{kinds.count('played')} moves, {kinds.count('chosen')} choice, {kinds.count('fault')}"
        f" faults. Of {len(pulses)} pulses, the worst is {worst_ms:.1f} ms off its length."
    )


if __name__ == "__main__":
    if sys.argv[1:]:
        print(measure(Path(sys.argv[1])))
        sys.exit()
    with TemporaryDirectory() as folder:
        compiling = ["cc", "-shared", "-fPIC", "-x", "c", "-o", f"{folder}/slow.so", "-"]
        subprocess.run(compiling, input=_SLOW_CARD, text=True, check=True)
        slowed = os.environ | {"LD_PRELOAD": f"{folder}/slow.so"}
        subprocess.run([sys.executable, "-m", __spec__.name, folder], env=slowed, check=True)
