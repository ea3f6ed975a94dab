"""A builder who does as the prompts say, at a table that is wired to mock pins."""

from collections.abc import Iterable
from random import Random

from tactiboard.boards.board import Board
from tactiboard.boards.clock import VirtualClock
from tactiboard.model.events import Button, Key
from tactiboard.model.notation import Cell, Seat
from tactiboard.model.tiles.codes import Code, rotations, turned
from tactiboard.sim.hands import Motion, lifting, lowering, pressing
from tactiboard.sim.pins import MockWiring, usual_pins
from tactiboard.sim.world import PAD, Place
from tactiboard.tools.doctor.bench import ANY_MAGNET, Lay, Request, ShowTiles
from tactiboard.tools.doctor.findings import Transcript
from tactiboard.tools.doctor.simulated.world import FaultyWorld

_CARRY_MS = 120
_READ_MS = 120
_PUZZLED_MS = 2000


class Builder(VirtualClock):
    """Follows the doctor's prompts. It is also the clock, so that it acts as the doctor waits."""

    def __init__(self, world: FaultyWorld, transcript: Transcript, seed: int = 0) -> None:
        super().__init__()
        self.world = world
        self.wiring = MockWiring(world, usual_pins(world.shape), self)
        self._transcript = transcript
        self._random = Random(seed)
        self._lying: set[Place] = set()
        self._told_shaking: set[Seat] = set()
        self._task: Motion = iter(())
        self._due_ms = 0.0

    def open_board(self, scan_hz: int) -> Board:
        return self.wiring.open_board(min(scan_hz, self.world.most_scans_hz or scan_hz))

    def sleep_ms(self, duration_ms: float) -> None:
        super().sleep_ms(duration_ms)
        if self.now_ms() >= self._due_ms:
            self._due_ms = self.now_ms() + next(self._task, 0)

    def follow(self, request: Request) -> None:
        match request:
            case Lay(cell, code, taking, number):
                self._task = self._move(cell or PAD, code, taking, number)
            case ShowTiles(cell, whole_set):
                self._task = self._show_tiles(cell or PAD) if whole_set else self._try_things(cell)
            case Button():
                self._task = self._press([request])
            case "still":
                self._task = self._feel_for_shaking()
            case "feel":
                self._task = self._feel()
            case "listen":
                self._task = self._listen()

    def _move(
        self, place: Place, code: Code, taking: tuple[Cell | None, ...], number: int | None
    ) -> Motion:
        for start in self._lying & {cell or PAD for cell in taking}:
            self._lying.remove(start)
            yield from lifting(self.world, start)
            yield _CARRY_MS
        if self.world.shape.kind.has_grid:  # Any piece will do.
            self._lying.add(place)
            yield from lowering(self.world, place, code)
            return
        # The builder picks a tile by its face, and so gets whatever magnets were put in it.
        meant = [tile.code for tile in self.world.tiles.tiles]
        alike = (index for index, each in enumerate(meant) if code in rotations(each))
        index = number - 1 if number else next(alike)
        made = turned(self.world.box[index], rotations(meant[index]).index(code))
        self._lying.add(place)
        yield from lowering(self.world, place, made)

    def _show(self, place: Place, code: Code) -> Motion:
        """Lays a tile, and lifts it once the doctor has said something."""
        heard, until_ms = self._transcript.line_count, self.now_ms() + _PUZZLED_MS
        yield from lowering(self.world, place, code)
        while self._transcript.line_count == heard and self.now_ms() < until_ms:
            yield 0
        yield from lifting(self.world, place)
        yield _CARRY_MS

    def _show_tiles(self, place: Place) -> Motion:
        box = [code for n, code in enumerate(self.world.box) if n not in self.world.lost_tiles]
        for code in self._random.sample(box, len(box)):
            yield from self._show(place, turned(code, self._random.randrange(4)))
        yield from self._press([Button(Key.MENU)])

    def _try_things(self, cell: Cell | None) -> Motion:
        """For `live`: lays four tiles, on the cell or by turns on the pad and a1, and presses."""
        places: list[Place] = [cell] if cell else [PAD, Cell(0, 0)]
        codes = self.world.box[:4] if self.world.shape.reads_tiles else [ANY_MAGNET]
        for quarters, code in enumerate(codes if cell or self.world.shape.has_pad else ()):
            yield from self._show(places[quarters % len(places)], turned(code, quarters))
            yield 3 * _READ_MS
        yield from self._press([Button(Key.DONE, Seat(1))])

    def _press(self, buttons: Iterable[Button]) -> Motion:
        """Presses the first that works. The doctor has just told which ones do."""
        yield _READ_MS
        for wired in map(self.world.button_read_as.get, buttons):
            if wired and not wired.bit & self.world.held:
                yield from pressing(self.world, wired)
                return

    def _feel_for_shaking(self) -> Motion:
        """Points out each box that shakes all the time, once."""
        if untold := self.world.stuck_motors - self._told_shaking:
            self._told_shaking.add(seat := min(untold))
            return self._press(Button(key, seat) for key in (Key.DONE, Key.ASK))
        return self._press([Button(Key.MENU)])

    def _feel(self) -> Motion:
        shakes, runs = self.world.motor_shakes, self.wiring.motor_on
        while not (boxes := [shakes[seat] for seat in shakes if shakes[seat] and runs(seat)]):
            yield 0
        yield from self._press(Button(key, boxes[0]) for key in (Key.DONE, Key.ASK))

    def _listen(self) -> Motion:
        while not (self.wiring.tone_hz and self.world.buzzer_sounds):
            yield 0
        yield from self._press(self.world.button_read_as)
