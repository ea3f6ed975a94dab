"""A board that reads a simulated world directly, with no pins between."""

from array import array

import numpy as np

from tactiboard.boards.board import NO_COUNTS, Scan
from tactiboard.boards.clock import Clock, Pacer
from tactiboard.boards.kinds import BoardShape
from tactiboard.model.events import Frame
from tactiboard.model.notation import Seat
from tactiboard.model.texts import Text
from tactiboard.sensing.calibration import Calibration
from tactiboard.sim.world import World

_ZEROING_FRAMES = 50


class SimulatedBoard:
    """A `Board` that is quicker than mock pins. Its motors load the supply, but are not timed."""

    is_simulated = has_buzzer = True
    description = Text("a simulated board")

    def __init__(self, world: World, clock: Clock, scan_hz: int = 100) -> None:
        self.shape = world.shape
        self.motors = motors_of(world.shape)
        self._world = world
        self._clock = clock
        self._pacer = Pacer(clock, scan_hz)

    def scan(self, wait_ms: float) -> Scan | None:
        world = self._world
        if not (self._pacer.wait(wait_ms) and world.plugged_in):
            return None
        reeds = world.reeds() if self.shape.has_switches else 0
        dark = reeds & world.bits(world.dark) if self.shape.kind.reads_poles else 0
        hall = array("H", world.hall_counts().tobytes()) if self.shape.hall_sensors else NO_COUNTS
        return Scan(Frame(round(self._clock.now_ms()), hall, reeds, dark), world.held)

    def rest(self, gap_ms: int) -> None:
        """Never slows its scan, so that a script's notices keep their times after a long wait."""

    def set_motor(self, seat: Seat, on: bool) -> None:
        self._world.switch_motor(seat, on)

    def set_tone(self, hz: int | None) -> None:
        pass

    def close(self) -> None:
        pass


def motors_of(shape: BoardShape) -> tuple[Seat, ...]:
    """A simulated table has a motor at each seat, unless it is only a laptop."""
    return shape.seats if shape.has_sensors else ()


def measured_zero(world: World) -> Calibration:
    """The calibration that an earlier run would have stored. No tile may lie in the world yet."""
    frames = [world.hall_counts() for _ in range(_ZEROING_FRAMES)]
    return Calibration(tuple(np.mean(frames, axis=0).round().astype(int).tolist()) or None)
