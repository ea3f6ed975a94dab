"""What a test can do to a table."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from math import inf
from pathlib import Path
from typing import Any

from tactiboard.boards.clock import VirtualClock
from tactiboard.boards.physical import COUNTS_PER_MT
from tactiboard.games.placing import Position
from tactiboard.model.errors import BadInput, unknown
from tactiboard.model.events import MAX_COUNTS, Key
from tactiboard.model.notation import AnyMove, Face, Move
from tactiboard.model.tiles.codes import SPOT_NAMES
from tactiboard.output.router import PROGRAMS
from tactiboard.runtime.launch import Extras, launch_real
from tactiboard.runtime.plan import Plan
from tactiboard.sim.bounce import Bounce
from tactiboard.sim.gestures import Gestures, duration_ms_of
from tactiboard.sim.hands import Hands
from tactiboard.sim.pins import MockWiring
from tactiboard.sim.scripts import gestures_for, trying
from tactiboard.sim.world import World
from tactiboard.storage.wiring import store_wiring, wiring_path
from tactiboard.testing._build import Build
from tactiboard.testing._learned import learned_map
from tactiboard.testing._outputs import Outputs
from tactiboard.testing._pin import Pin

_LONGEST_START_MS = 5000  # A board that is unplugged or miswired may never be ready.


class TactileTable(Outputs):
    """What `tactiboard play` runs, with a simulated board on the far side of the pins."""

    def __init__(
        self,
        plan: Callable[[], Plan],
        build: Build,
        world: World,
        extras: Extras,
        bounce_ms: float,
        seed: int,
    ) -> None:
        self._plan, self._build, self._world, self._extras = plan, build, world, extras
        self._clock = VirtualClock()
        world.has_bus = True
        super().__init__(MockWiring(world, build.pins, self._clock, build.switches))
        self._power = ExitStack()
        self._is_on = False
        self._bounce = Bounce(world, bounce_ms, seed, self._wait_ms)
        self._hands = Hands.at(
            world, lambda: self._table.controller.match.setup, self._bounce.wait_ms
        )
        self._gestures = Gestures(self._hands, lambda: self._table, self._wiring.buttons)

    # The pins and the clock.

    @property
    def now_ms(self) -> float:
        """The virtual time, as in a notice's `t` and a pulse's `start_ms`."""
        return self._clock.now_ms()

    @property
    def pin_factory(self) -> Any:
        """For gpiozero devices of the test's own, which then share the table's pins and time."""
        return self._wiring.factory

    def pin(self, number: int) -> Pin:
        if number not in range(28):
            raise BadInput(
                "a Raspberry Pi has no GPIO {number}; its pins run from 0 to 27", number=number
            )
        return Pin(number, self._wiring, self._bounce)

    def levels(self) -> list[int]:
        """What the sensor of each cell feels, from a1: 0, 1, or -1 for a dark piece's pole."""
        return self._world.poles()

    # Gestures. Those with `seconds` are brisk unless it is given.

    def put(self, cell: str, face: str, seconds: float = 0) -> None:
        place = self._gestures.place(str(cell))
        self._hands.put(place, Face.parse(str(face)), duration_ms=duration_ms_of(str(seconds)))

    def lift(self, cell: str, seconds: float = 0) -> None:
        self._hands.lift(self._gestures.place(str(cell)), duration_ms_of(str(seconds)))

    def done(self, seat: int, seconds: float = 0) -> None:
        self._press(Key.DONE, seat, seconds)

    def ask(self, seat: int, seconds: float = 0) -> None:
        self._press(Key.ASK, seat, seconds)

    def menu(self, seconds: float = 0) -> None:
        self._press(Key.MENU, None, seconds)

    def wait(self, seconds: float) -> None:
        self._gestures.perform(f"wait {seconds}")

    def choose(self, cell: str) -> None:
        """On a reader, gives the cell of the pad's tile or of its bonus, as the console does."""
        self._gestures.perform(f"choose {cell}")

    def confirm(self) -> None:
        """On a reader, plays the move as it stands, as the console does."""
        self._gestures.perform("confirm")

    def type(self, seat: int, digits: str) -> None:
        """That seat types on a keypad."""
        self._gestures.perform(f"type {seat} {digits}")

    def select(self, seat: int, name: str, value: object = "") -> None:
        """That seat chooses an item of the menu by its name, and confirms it."""
        self._gestures.perform(f"select {seat} {name} {value}")

    def rock(self, cell: str, seconds: float = 1) -> None:
        self._gestures.perform(f"rock {cell} {seconds}")

    def slide(self, start: str, end: str, face: str) -> None:
        """Pushes a tile across the board, from above one cell until it drops into another."""
        self._gestures.perform(f"slide {start} {end} {face}")

    def perch(self, cell: str, face: str) -> None:
        """Leaves a tile on the edge of its well."""
        self._gestures.perform(f"perch {cell} {face}")

    def seat(self, cell: str) -> None:
        """Presses a perched tile into its well."""
        self._gestures.perform(f"seat {cell}")

    def play(self, *moves: str) -> None:
        """Makes whole moves, such as `c3 PPPP`, each with its DONE. Fails if one is not played."""
        shape = self._world.shape
        for text in moves:
            match = self._table.controller.match
            played, position = len(match.moves), match.position
            move = (
                Move.parse(text)
                if isinstance(position.by_sides, Position)
                else position.parse(text)
            )
            for line in gestures_for(position, move, shape):
                self._gestures.perform(line)
            if not any(position.alike(each, move) for each in match.moves[played:]):
                raise AssertionError(f"{move} was not played: {self.notices[-1].text}")

    def wait_for_cues(self) -> None:
        """Lets time pass until buzzer and motors have played all that they have to."""
        self._table.run_until(lambda: self._table.cues.next_change_ms == inf)

    # Faults.

    def unplug(self) -> None:
        """Makes every read of the sensors fail, as a pulled cable does on a bus or on USB."""
        self._gestures.perform("unplug")

    def plug(self) -> None:
        self._gestures.perform("plug")

    def stick_sensor(self, cell: str, spot: str = "nw", counts: int = 0) -> None:
        """Holds a Hall sensor at one reading, by default its low rail."""
        if not 0 <= counts <= MAX_COUNTS:
            raise BadInput(
                "a reading runs from 0 to {most}, not {counts}", most=MAX_COUNTS, counts=counts
            )
        self._world.stuck_counts[self._sensor(cell, spot)] = counts

    def mend_sensor(self, cell: str, spot: str = "nw") -> None:
        self._world.stuck_counts.pop(self._sensor(cell, spot), None)

    def stick_reed(self, cell: str, closed: bool | None) -> None:
        """Holds a reed closed or open, or with None frees it."""
        place = self._gestures.cell(cell)
        if closed is None:
            self._world.stuck_reeds.pop(place, None)
        else:
            self._world.stuck_reeds[place] = closed

    def drift(self, counts: float) -> None:
        """Shifts every Hall sensor's reading, for good."""
        self._world.offset_mt += counts / COUNTS_PER_MT

    @contextmanager
    def holding(self, button: str, seat: int | None = None) -> Iterator[None]:
        """Keeps `done`, `ask` or `menu` down within the block."""
        if button not in set(Key):
            raise unknown("button", button, map(str, Key))
        if (held := self._gestures.button(Key(button), seat)) not in self._wiring.buttons:
            raise BadInput("that button is not wired to a pin")
        with self._hands.holding(held):
            yield

    @contextmanager
    def switched_off(self) -> Iterator[None]:
        """Cuts the power within the block. Afterwards notices and pulses start afresh."""
        self._switch_off()
        yield
        self._switch_on()

    def _try(self, move: AnyMove) -> None:
        for line in trying(self._table.controller.match.position, move, self._world.shape):
            self._gestures.perform(line)

    def _press(self, key: Key, seat: int | None, seconds: float) -> None:
        self._gestures.press(self._gestures.button(key, seat), duration_ms_of(str(seconds)))

    def _start(self, home: Path, *, learned: bool) -> None:
        driver, path = self._build.driver, wiring_path(home)
        if learned and driver and not (driver[0].is_in_order or path.exists()):
            with closing(self._wiring.open_feed(driver)) as feed:
                if cell_map := learned_map(feed, self._world):
                    store_wiring(path, self._build.settings, cell_map)
        self._switch_on()
        match = self._table.controller.match
        if match.position.board and not match.moves and self._table.controller.ready:
            with self.switched_off():  # The table has now zeroed its empty board.
                self._hands.set_up(match.position.board)

    def _switch_on(self) -> None:
        plan, wiring = self._plan(), self._wiring
        self.notices = []
        for probe in wiring.probes.values():
            probe.pulses.clear()
        settings = plan.settings
        board = wiring.open_board(
            settings.wiring.scan_hz, pins=settings.pins, driver=self._build.driver
        )
        self._power.callback(board.close)
        launched = launch_real(plan, board, self._clock, self._extras)
        self._table, self._opponent = self._power.enter_context(launched)
        self._table.outputs.connect(PROGRAMS, self._hear)
        self._table.pollers.append(wiring.factory.notice_edges)
        self._is_on = True
        controller, end_ms = self._table.controller, self.now_ms + _LONGEST_START_MS
        self._table.run_until(lambda: controller.ready or self.now_ms > end_ms)
        self._opponent.catch_up()
        self.wait_for_cues()

    def _put_away(self) -> None:
        self._switch_off()
        self._wiring.factory.close_devices()

    def _switch_off(self) -> None:
        self._is_on = False
        self._power.close()

    def _wait_ms(self, duration_ms: float) -> None:
        end_ms = self._clock.now_ms() + duration_ms
        if self._is_on:
            self._table.run(duration_ms)
            self._opponent.catch_up()
            if self._table.shut_down:
                self._switch_off()
        self._clock.sleep_ms(end_ms - self._clock.now_ms())
        self._wiring.factory.notice_edges()

    def _sensor(self, cell: str, spot: str) -> int:
        if spot not in SPOT_NAMES:
            raise unknown("spot", spot, SPOT_NAMES)
        if not self._world.shape.has_hall_cells and cell != "pad":
            raise BadInput(
                "a {board} has Hall sensors only under its pad", board=self._world.shape.kind.title
            )
        return self._world.sensor(self._gestures.place(cell), SPOT_NAMES.index(spot))
