"""A running table on a simulated board, and the hands that play on it."""

from collections import deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import Future
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import partial

from tactiboard.boards.clock import Clock
from tactiboard.core.opening import Opening
from tactiboard.model.errors import BadInput
from tactiboard.model.notation import Cell, Face
from tactiboard.runtime.launch import Extras, launch
from tactiboard.runtime.opponent import Opponent
from tactiboard.runtime.plan import Plan
from tactiboard.runtime.table import Table
from tactiboard.sensing.calibration import Sign
from tactiboard.sim.board import SimulatedBoard, measured_zero
from tactiboard.sim.gestures import Gestures
from tactiboard.sim.hands import Hands
from tactiboard.sim.world import FLAWLESS, Flaws, Place, World


@dataclass
class Simulation:
    """A table with the simulated board and hands that go with it."""

    table: Table
    opponent: Opponent
    board: SimulatedBoard
    gestures: Gestures
    _requests: deque[tuple[Callable[[], None], Future[None]]] = field(default_factory=deque)

    def start(self) -> None:
        self.table.run_until(lambda: self.table.controller.ready)
        self.table.wait_for_disk()

    def request(self, line: str) -> Future[None]:
        """Asks for a gesture from another thread. One that makes no sense ends in BadInput."""
        return self._later(partial(self.gestures.perform, line))

    def request_sweep(self, places: Sequence[Place]) -> Future[None]:
        """The same, for taking the tiles off many places in one go."""
        return self._later(partial(self.gestures.hands.sweep, places))

    def request_set_up(self, faces: Mapping[Cell, Face]) -> Future[None]:
        """The same, for laying many tiles in one go."""
        return self._later(partial(self.gestures.hands.set_up, faces))

    def idle(self) -> None:
        """Makes a gesture that has been requested, or else lets a moment pass."""
        if not self._requests:
            self.table.step()
            return
        gesture, outcome = self._requests.popleft()
        if outcome.set_running_or_notify_cancel():
            try:
                gesture()
                self.table.wait_for_disk()
                outcome.set_result(None)
            except BadInput as error:
                outcome.set_exception(error)

    def _later(self, gesture: Callable[[], None]) -> Future[None]:
        outcome: Future[None] = Future()
        self._requests.append((gesture, outcome))
        return outcome


@contextmanager
def simulation(
    plan: Plan, opening: Opening, clock: Clock, extras: Extras, flaws: Flaws | None = None
) -> Iterator[Simulation]:
    """The tiles of a game that is under way lie on the board.

    With any `flaws` it is like a real board, whose sign is unknown until it is calibrated.
    """
    world, position = World(opening.shape, flaws=flaws or FLAWLESS), opening.match.position
    if position.board:
        opening = replace(opening, calibration=measured_zero(world))
    if flaws and opening.shape.hall_sensors:
        unsigned = replace(opening.calibration, without_gain=Sign.UNKNOWN)
        opening = replace(opening, calibration=unsigned, offers_calibration=True)
    board = SimulatedBoard(world, clock, plan.settings.wiring.scan_hz)
    with launch(plan, opening, board, clock, extras) as (table, opponent):
        hands = Hands.at(world, lambda: table.controller.match.setup, table.run)
        hands.set_up(position.board)
        yield Simulation(table, opponent, board, Gestures(hands, lambda: table))
