"""A home-made board with its cells in any order, and a builder who does as the table says."""

from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from random import Random

from tactiboard.boards.clock import VirtualClock
from tactiboard.boards.gpio.controls import Claims
from tactiboard.boards.grid.board import GridBoard
from tactiboard.boards.grid.driver import Driver, DriverSettings
from tactiboard.boards.grid.feed import SensorFeed
from tactiboard.boards.kinds import KINDS, BoardShape
from tactiboard.boards.pins import NO_PINS
from tactiboard.model.events import ANYBODY, Key, Press
from tactiboard.model.notation import Cell, cells
from tactiboard.output.router import PROGRAMS
from tactiboard.runtime.launch import Extras, launch_real
from tactiboard.runtime.plan import Overrides, Plan
from tactiboard.storage.settings import Settings


@dataclass
class HomeMade:
    """`lying` maps each cell's name to its magnet's strength, which is negative for black."""

    size: int = 4
    kind: str = "presence"
    seed: int = 0
    spare: int = 0  # Inputs with no sensor.
    floating: bool = False  # Those read at random.
    closed: int = 1  # The level of a closed switch.
    analogue: bool = False
    noise: float = 0.003
    reach: float = 0.15  # Of a magnet's field, at the next cell.
    scan_ms: int = 0
    sends_changes: bool = False
    is_in_order: bool = False
    bounce_ms: int = 0
    line_length: int | None = 1
    dead: tuple = ()
    one_wire: tuple = ()
    missing_diodes: tuple = ()
    also_closes: dict = field(default_factory=dict)  # A magnet here reaches that switch too.
    lying: dict = field(default_factory=dict)
    plugged_in: bool = True

    def __post_init__(self):
        self.shape = BoardShape(KINDS[self.kind], self.size)
        self.names = [str(cell) for cell in cells(self.size)]
        self.random = random = Random(self.seed)
        inputs = list(range(len(self.names) + self.spare))
        if self.line_length is not None:
            random.shuffle(inputs)
        self.input_of = dict(zip(self.names, inputs, strict=False))
        self._unused = inputs[len(self.names) :]
        for name in self.one_wire:
            self.input_of[name] = self.input_of[self.one_wire[0]]
        self._rest = [random.uniform(0.42, 0.58) for _ in inputs]
        self._gain = [random.uniform(0.1, 0.2) * random.choice((1, 1, 1, -1)) for _ in inputs]
        self._was, self._bouncing = set(), {}
        self._due_ms, self._sent = 0, self._switches(0)

    def read(self, t_ms):
        if not self.plugged_in:
            raise OSError
        if t_ms < self._due_ms:
            return None
        self._due_ms = t_ms + self.scan_ms
        levels = self._fields() if self.analogue else self._switches(t_ms)
        for index in self._unused if self.floating else ():
            levels[index] = self.random.random() if self.analogue else self.random.randint(0, 1)
        before, self._sent = self._sent, levels
        return None if self.sends_changes and levels == before else levels

    def _switches(self, t_ms):
        closed = {self.input_of[name] for name in self.lying if name not in self.dead}
        closed |= {self.input_of[far] for at, far in self.also_closes.items() if at in self.lying}
        self._bouncing |= dict.fromkeys(closed ^ self._was, t_ms + self.bounce_ms)
        self._was = set(closed)
        closed ^= {
            i for i, end in self._bouncing.items() if t_ms < end and self.random.randint(0, 1)
        }
        width = self.line_length or self.size
        for back in closed & {self.input_of[name] for name in self.missing_diodes}:
            columns = [i % width for i in closed if i // width == back // width]
            rows = [i // width for i in closed if i % width == back % width]
            closed |= {row * width + column for row in rows for column in columns}
        return [self.closed if i in closed else 1 - self.closed for i in range(len(self._rest))]

    def _fields(self):
        levels = [self.random.gauss(rest, self.noise) for rest in self._rest]
        for name, strength in self.lying.items():
            column, row = Cell.parse(name)
            for right, up in ((x, y) for x in (-1, 0, 1) for y in (-1, 0, 1)):
                near = Cell(column + right, row + up)
                if near.within(self.size) and str(near) not in self.dead:
                    share = (1, self.reach, self.reach / 3)[abs(right) + abs(up)]
                    index = self.input_of[str(near)]
                    levels[index] += strength * share * self._gain[index]
        return levels

    def settings(self):
        length = self.line_length

        class OwnSettings(DriverSettings, frozen=True):
            chip: int = 1
            port: str = "first"

            def line_length(self):
                return length

        return Settings(shape=self.shape, pins=NO_PINS, driver=OwnSettings(), speech=False)

    def board(self, clock):
        wires, self._due_ms, self._bouncing = self, 0, {}

        class OwnDriver(Driver):
            sends_changes, is_in_order = wires.sends_changes, wires.is_in_order

            def __init__(self, settings, hardware):
                pass

            def read(self):
                return wires.read(clock.now_ms())

        feed = SensorFeed(OwnDriver, DriverSettings(), self.size, None, clock)
        return GridBoard(self.shape, NO_PINS, Claims(None), feed, clock, 50)


class Builder:
    """Follows the notices. `lying` is changed in place, and `press` is given a Key, if any.

    Each of `slips` is a step, a cell, and a generator function that acts once in place of that.
    """

    def __init__(self, lying, press=None, *, pace_ms=300, taps=("a1", "b2"), slips=()):
        self.lying, self.press, self.pace_ms, self.taps = lying, press, pace_ms, taps
        self.slips = {(step, cell): act for step, cell, act in slips}
        self.notices = []
        self._heard = 0
        self._due_ms = 0
        self._doing = self._work()

    def join(self, table):
        table.outputs.connect(PROGRAMS, lambda told: self.notices.extend(told.notices()))
        table.pollers.append(lambda: self.act(table.clock.now_ms()))

    def act(self, t_ms):
        if t_ms >= self._due_ms:
            self._due_ms = t_ms + next(self._doing)

    def steps(self, *names):
        return [each.fields for each in self.notices if each.fields.get("step") in names]

    def lay(self, *names):
        self.lying.clear()
        self.lying.update(dict.fromkeys(names, 1))

    def _work(self):
        while True:
            prompts = [each.fields for each in self.notices[self._heard :] if "step" in each.fields]
            self._heard = len(self.notices)
            if not prompts:
                yield 0
            elif slip := self.slips.pop((prompts[-1]["step"], prompts[-1]["cell"]), None):
                yield from slip(self)
            else:
                yield from self._obey(**prompts[-1])

    def _obey(self, step, cell, pieces, other=None, **_):
        if step == "tap":
            for names in ((), self.taps[:1], (), self.taps[1:], ()):
                yield 1000
                self.lay(*names)
        elif step in ("walk", "check", "clear", "put-back") or set(pieces) != set(self.lying):
            yield self.pace_ms
            self.lay(*(name for name in pieces if name != cell))
            yield max(self.pace_ms, 500)
            self.lay(*pieces)
        elif step in ("unfelt", "other-cell", "extra", "dark") and self.press:
            self.press(Key.DONE)
        elif step == "unfelt" and other and other != cell:
            self.lay(other)


@contextmanager
def table_on(wires, home, *, buttons=True, settings=None, language="en", **manner):
    """A table as `play` starts it, in virtual time, and its builder."""
    clock, settings = VirtualClock(), settings or wires.settings()
    variants = ("three",) if wires.size < 6 else ()
    chosen = {"game": "four", "variants": variants, "language": language}
    plan = Plan(replace(settings, preferences=chosen), Overrides(), home, simulated=False)
    with launch_real(plan, wires.board(clock), clock, Extras()) as (table, _):

        def press(key):
            table.submit(Press(key, ANYBODY))

        builder = Builder(wires.lying, press if buttons else None, **manner)
        builder.join(table)
        yield table, builder


def run_until(table, condition, limit_ms=3_600_000):
    end_ms = table.clock.now_ms() + limit_ms
    table.run_until(lambda: condition() or table.clock.now_ms() > end_ms)
    assert condition()
