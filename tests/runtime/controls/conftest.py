from contextlib import ExitStack, closing

import pytest

from support.fake_input import FakeInput
from tactiboard.boards.clock import VirtualClock
from tactiboard.boards.kinds import NONE, BoardShape
from tactiboard.model.events import Motors, Press, Typed
from tactiboard.output.router import PROGRAMS
from tactiboard.runtime.controls.keypads import Keypads
from tactiboard.runtime.launch import Extras, launch
from tactiboard.runtime.plan import Overrides, Plan
from tactiboard.sim.board import SimulatedBoard
from tactiboard.sim.world import World
from tactiboard.storage.settings import load_settings


class Running:
    """A table in virtual time. `keys` and `motors` are what its devices have given the core."""

    def __init__(self, plan, shape, clock, parts, resumed):
        self.notices, self.keys, self.motors, self.close = [], [], [], parts.close
        board = SimulatedBoard(World(shape), clock, 50)
        self.keypads = parts.enter_context(closing(Keypads(plan, board, real_time=False)))
        self.first_motors = board.motors
        opening = (resumed or plan).opening(shape)
        self.table = parts.enter_context(
            launch(plan, opening, board, clock, Extras(think_s=0.01))
        ).table
        self.table.outputs.connect(PROGRAMS, lambda told: self.notices.extend(told.notices()))
        self.table.recorders.append(self._note)
        parts.enter_context(self.keypads.serving(self.table))
        self.wait(1.5)

    def wait(self, seconds=0.1):
        self.keypads.look()
        self.table.run(1000 * seconds)

    def wait_for_cues(self):
        self.wait()
        self.table.run_until(lambda: self.table.cues.next_change_ms == float("inf"))

    def take_keys(self):
        self.wait()
        keys, self.keys = self.keys, []
        return keys

    def take_news(self):
        """What it has said of its devices since it was last asked."""
        self.wait()
        notices, self.notices = self.notices, []
        return [n.text for n in notices if "keypad" in (n.notice, n.fields.get("part"))]

    def _note(self, t_ms, event):
        if isinstance(event, Press | Typed):
            self.keys.append((event.seat, event.key))
        elif isinstance(event, Motors):
            self.motors.append(event.seats)


@pytest.fixture
def clock():
    return VirtualClock()


@pytest.fixture
def usb(tmp_path, monkeypatch, clock):
    return FakeInput(tmp_path / "input", monkeypatch, clock)


@pytest.fixture
def start(usb, home, clock):
    """Starts a table, in place of any earlier one. `seats` is more text for its settings."""
    home.mkdir()
    with ExitStack() as parts:

        def start(seats="", kind=NONE, unattended=False, resumed=None, **preferences):
            parts.close()
            (home / "settings.toml").write_text(f'board.kind = "{kind}"\n{seats}')
            overrides = Overrides({"game": "four"} | preferences, seed=1)
            plan = Plan(load_settings(home), overrides, home, simulated=True, unattended=unattended)
            plan.may_store = False
            return Running(plan, BoardShape(kind), clock, parts, resumed)

        yield start
