"""The physical side of a simulated table: where magnets are, and what the sensors make of them."""

import errno
import os
from collections.abc import Iterable, Mapping
from dataclasses import astuple, dataclass, fields
from functools import lru_cache
from math import hypot, radians, sin
from typing import Final, Literal

import msgspec
import numpy as np
from numpy.typing import NDArray

from tactiboard.boards import physical
from tactiboard.boards.kinds import BoardShape
from tactiboard.model.errors import BadInput, unknown
from tactiboard.model.notation import Cell, Seat, cells
from tactiboard.model.tiles.codes import Code
from tactiboard.sim.magnets import Floats, Magnet, Pose, field_mt

PAD: Final = "pad"
Place = Cell | Literal["pad"]

SEATED = Pose()
_PAD_CELL = Cell(-2, 0)
_REED_REACH_MM = 3.0
_REED_BOUNCE_SCANS = 2
_HUM_PER_CHANNEL = 2 * np.pi * 50 * 0.0005  # Radians of 50 Hz in the half millisecond of a channel.


@dataclass
class _Lying:
    """A tile on or above a place, and its field at every sensor."""

    magnets: list[Magnet]
    pose: Pose
    field_mt: Floats


@dataclass(frozen=True)
class Flaws:
    """How a board differs from the data sheets. The default is not at all."""

    strength: float = 1.0  # Of every field. Negative on a board whose sensors are upside down.
    spread: float = 0.0  # Each sensor's gain is off by up to this fraction.
    offset_counts: float = 0.0  # Added to every reading.
    noise_counts: float = 0.0  # Root mean square, on top of the sensors' own.
    hum_counts: float = 0.0  # The peak of mains hum.
    sag_counts: float = 0.0  # Taken off every reading while a motor runs.
    centre_magnets: bool = False  # The tiles are those of a reed board.


FLAWLESS = Flaws()


def flaws_from(levels: Mapping[str, object]) -> Flaws:
    """Raises BadInput for a flaw that does not exist, or a level that makes no sense."""
    names = [each.name for each in fields(Flaws)]
    for name in levels.keys() - names:
        raise unknown("flaw", name, names)
    try:
        flaws = msgspec.convert(levels, Flaws, strict=False)
    except msgspec.ValidationError as error:
        raise BadInput("flaws: {cause}", cause=str(error).replace("$.", "")) from None
    if not np.isfinite(astuple(flaws)).all():
        raise BadInput("the level of a flaw must be a finite number")
    return flaws


@lru_cache(maxsize=1)  # Nearly every scan reads what the last one did.
def _poles(closed: int, dark: int, count: int) -> tuple[int, ...]:
    return tuple((closed >> n & 1) * (-1 if dark >> n & 1 else 1) for n in range(count))


class World:
    """A simulated board's sensors, and the tiles over them. The seed draws their tolerances.

    Faults are planted by changing the public attributes, which are indexed as a frame's `hall` is.
    """

    def __init__(self, shape: BoardShape, seed: int = 0, flaws: Flaws = FLAWLESS) -> None:
        self.shape = shape
        self.flaws = flaws
        self._random = np.random.default_rng(seed)
        count = shape.hall_sensors
        self.offset_mt = self._spread(physical.SENSOR_OFFSET_MT, count)
        self.gain = 1 + self._spread(0.05, count)
        self.gain *= flaws.strength * (1 + self._spread(flaws.spread, count) if flaws.spread else 1)
        extra_noise_mt = flaws.noise_counts / physical.COUNTS_PER_MT
        self.noise_mt = np.full(count, np.hypot(physical.SENSOR_NOISE_MT, extra_noise_mt))
        self.motors_on: set[Seat] = set()
        self.stuck_counts: dict[int, int] = {}
        self.crossed: dict[int, int] = {}  # The sensor that is read in place of another.
        self.stuck_reeds: dict[Cell, bool] = {}
        self.missing_diodes: set[Cell] = set()
        self.dark: set[Place] = set()  # Where a piece has its magnet the other way up.
        self.held = 0  # The bits of the buttons that are down.
        self.plugged_in = True
        self.has_bus = False  # With one, a pulled cable makes reads fail. Without, they are 0.
        self.sprung_back = 0  # The bits of the switches that are in mid-bounce.

        sensed = cells(shape.size) if shape.has_hall_cells else (_PAD_CELL,) * shape.has_pad
        spots = [(x, y, -physical.SENSOR_DEPTH_MM) for x, y in physical.SPOTS_MM]
        sensors = np.array([self._centre_mm(cell) + spot for cell in sensed for spot in spots])
        self._sensors_mm = sensors.reshape(count, 3) + self._spread(0.2, (count, 3)) * (1, 1, 0)
        channels = [physical.sensor_wire(cell, spot) for cell in sensed for spot in range(4)]
        self._hum_phase = _HUM_PER_CHANNEL * np.array([wire.mux_channel for wire in channels])
        self._tiles: dict[Place, _Lying] = {}
        self._field_mt = np.zeros(count)
        self._closed: set[Cell] = set()
        self.closed_bits = 0
        self._bouncing: dict[Cell, int] = {}

    def bring(self, place: Place, code: Code, pose: Pose = SEATED) -> None:
        """Brings a tile with these magnets, as they lie, to a place that has none."""
        spots = zip(physical.SPOTS_MM, code, strict=False)
        nominal = [
            (x, y, physical.MAGNET_BASE_MM[abs(level)], np.sign(level))
            for (x, y), level in spots
            if level
        ]
        if self.shape.has_reeds or self.flaws.centre_magnets or not code:
            nominal.append((0, 0, physical.CENTRE_MAGNET_BASE_MM, 1))
        made = np.array(nominal) + self._spread(1, (len(nominal), 4)) * (0.2, 0.2, 0.2, 0.08)
        made[:, :2] += self._spread(physical.WELL_PLAY_MM, 2)
        self._tiles[place] = _Lying([Magnet(*row) for row in made], pose, self._field_mt * 0)
        self.move(place, pose)

    def move(self, place: Place, pose: Pose) -> None:
        tile = self._tiles[place]
        tile.pose = pose
        if self.shape.hall_sensors:
            tile.field_mt = field_mt(tile.magnets, pose, self._sensors_mm - self._centre_mm(place))
        self._changed()

    def take_away(self, place: Place) -> None:
        del self._tiles[place]
        self._changed()

    def switch_motor(self, seat: Seat, on: bool) -> None:
        """A motor that runs makes the supply sag."""
        (self.motors_on.add if on else self.motors_on.discard)(seat)

    def sensor(self, place: Place, spot: int) -> int:
        """The index of a Hall sensor in a frame."""
        return spot if place == PAD else 4 * (place.row * self.shape.size + place.column) + spot

    def hall_counts(self) -> NDArray[np.uint16]:
        """Reads every Hall sensor once, with fresh noise."""
        noise_mt = self._random.standard_normal(len(self.noise_mt)) * self.noise_mt
        seen_mt = self._field_mt * self.gain + self.offset_mt + noise_mt
        exact = physical.MID_COUNTS + physical.COUNTS_PER_MT * seen_mt
        if self.flaws != FLAWLESS:
            exact += self._common_counts()
        low, high = physical.SENSOR_SWING_COUNTS
        counts: NDArray[np.uint16] = np.minimum(np.maximum(exact + 0.5, low), high).astype(
            np.uint16
        )
        if self.crossed:
            counts[list(self.crossed)] = counts[list(self.crossed.values())]
        for sensor, value in self.stuck_counts.items():
            counts[sensor] = value
        return counts

    def reeds(self) -> int:
        """Reads the switches once, with their bounce and the ghosts that a missing diode makes."""
        if not (self._bouncing or self.stuck_reeds or self.missing_diodes):
            return self.closed_bits ^ self.sprung_back
        closed = set(self._closed)
        for cell, scans in list(self._bouncing.items()):
            if self._random.random() < 0.5:
                closed ^= {cell}
            self._bouncing[cell] = scans - 1
            if scans == 1:
                del self._bouncing[cell]
        closed = {cell for cell in (*closed, *self.stuck_reeds) if self.stuck_reeds.get(cell, True)}
        # Without its diode, a closed reed lets current run back from its row into its column.
        for back in self.missing_diodes & closed:
            columns = [cell.column for cell in closed if cell.row == back.row]
            rows = [cell.row for cell in closed if cell.column == back.column]
            closed |= {Cell(column, row) for column in columns for row in rows}
        return self.bits(closed) ^ self.sprung_back

    def poles(self) -> list[int]:
        """Reads each cell once: 0 if it is empty, -1 for a dark piece and otherwise 1."""
        closed, dark = self.reeds(), self.bits(self.dark)
        return list(_poles(closed, dark, self.shape.size**2))

    def require_bus(self) -> None:
        if self.has_bus and not self.plugged_in:
            raise OSError(errno.EIO, os.strerror(errno.EIO))

    def bits(self, places: Iterable[Place]) -> int:
        """As in a frame."""
        return sum(1 << (at.row * self.shape.size + at.column) for at in places if at != PAD)

    def _common_counts(self) -> Floats:
        """What the supply adds to this scan. The mains are at any phase when a scan begins."""
        flaws = self.flaws
        hum = flaws.hum_counts * np.sin(self._hum_phase + self._random.uniform(0, 2 * np.pi))
        common: Floats = hum + flaws.offset_counts - flaws.sag_counts * bool(self.motors_on)
        return common

    def _changed(self) -> None:
        fields = (tile.field_mt for tile in self._tiles.values())
        self._field_mt = sum(fields, np.zeros(self.shape.hall_sensors))
        if self.shape.has_switches:
            closed = {
                place
                for place, tile in self._tiles.items()
                if place != PAD and self._closes_reed(tile.pose)
            }
            self._bouncing |= dict.fromkeys(sorted(closed ^ self._closed), _REED_BOUNCE_SCANS)
            self._closed, self.closed_bits = closed, self.bits(closed)

    @staticmethod
    def _closes_reed(pose: Pose) -> bool:
        lift_mm = pose.lift_mm + physical.TILE_WIDTH_MM / 2 * sin(radians(pose.tilt_degrees))
        return hypot(lift_mm, pose.right_mm, pose.away_mm) < _REED_REACH_MM

    @staticmethod
    def _centre_mm(place: Place) -> Floats:
        column, row = _PAD_CELL if place == PAD else place
        return np.array([column * physical.CELL_PITCH_MM, row * physical.CELL_PITCH_MM, 0.0])

    def _spread(self, limit: float, shape: int | tuple[int, int]) -> Floats:
        return self._random.uniform(-limit, limit, shape)
