"""A simulated table that can have more things wrong with it than a game needs."""

import numpy as np
from numpy.typing import NDArray

from tactiboard.boards.kinds import BoardShape
from tactiboard.model.events import BUTTONS, Button
from tactiboard.model.notation import Cell, Seat, cells
from tactiboard.model.tiles.codes import Code
from tactiboard.model.tiles.tileset import TileSet
from tactiboard.sim.world import World

_LOOSE_SHARE = 0.2
_MOTOR_NOISE_COUNTS = 150


class FaultyWorld(World):
    """A world with a box of tiles, and more faults that are planted in its public attributes."""

    def __init__(self, shape: BoardShape, tiles: TileSet, seed: int = 0) -> None:
        super().__init__(shape, seed)
        self.tiles = tiles
        self.box: list[Code] = [tile.code for tile in tiles.tiles]  # The tiles as they were made.
        self.lost_tiles: set[int] = set()
        self.most_scans_hz: int | None = None
        self.loose: dict[int, int] = {}  # What a sensor reads while its joint is open.
        self.bridges: list[list[int]] = []
        self.reed_read_as: dict[Cell, Cell] = {}
        # The button that each is wired as, and the box that each motor's pin shakes. None if dead.
        fitted = (button for button in BUTTONS if button.seat in (None, *shape.boxes))
        self.button_read_as: dict[Button, Button | None] = {button: button for button in fitted}
        self.motor_shakes: dict[Seat, Seat | None] = {seat: seat for seat in shape.boxes}
        self.noisy_motors: set[Seat] = set()
        self.stuck_motors: set[Seat] = set()
        self.buzzer_sounds = True
        self._chance = np.random.default_rng([seed, 1])

    def hall_counts(self) -> NDArray[np.uint16]:
        self.motors_on |= self.stuck_motors
        counts = super().hall_counts()
        if self.motors_on & self.noisy_motors:
            spikes = self._chance.integers(_MOTOR_NOISE_COUNTS, size=len(counts), dtype=np.uint16)
            counts -= np.minimum(counts, spikes)
        for sensors in self.bridges:
            counts[sensors] = counts[sensors].mean()
        for sensor, open_counts in self.loose.items():
            if self._chance.random() < _LOOSE_SHARE:
                counts[sensor] = open_counts
        return counts

    def reeds(self) -> int:
        reeds = super().reeds()
        if not self.reed_read_as:
            return reeds
        every = cells(self.shape.size)
        closed = (cell for bit, cell in enumerate(every) if reeds >> bit & 1)
        return sum({1 << every.index(self.reed_read_as.get(cell, cell)) for cell in closed})
