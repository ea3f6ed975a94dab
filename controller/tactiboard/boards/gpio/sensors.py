"""The order in which each kind of sensor is read. All that can be is worked out beforehand."""

from collections.abc import Iterator, Sequence
from time import perf_counter
from typing import Any

from tactiboard.boards.gpio.converters import Bus, Read, Replies
from tactiboard.boards.physical import MUX_CHANNELS, PAD_CHANNELS, SensorWire, sensor_wire
from tactiboard.model.notation import cells
from tactiboard.model.tiles.codes import SPOT_NAMES

# Each differs from the one before in one bit, and so does the first from the last.
GRAY_ORDER = tuple(step ^ step >> 1 for step in range(MUX_CHANNELS))

# A pull-up of 50 kΩ lifts 200 pF of hand wiring in about three time constants.
_COLUMN_RISE_S = 30e-6


def hall_wires(size: int) -> list[SensorWire]:
    """The Hall board's sensors in the order of a frame."""
    return [sensor_wire(cell, spot) for cell in cells(size) for spot in range(len(SPOT_NAMES))]


class HallArray:
    """Steps every multiplexer through its channels, and samples each module at each step."""

    def __init__(self, size: int, selects: Sequence[Any], bus: Bus) -> None:
        wires = hall_wires(size)
        self.replies = Replies(len(wires))
        self._steps: list[tuple[Any, bool, list[Read]]] = []

        previous = GRAY_ORDER[-1]
        for bit, select in enumerate(selects):
            select.value = previous >> bit & 1
        for mux_channel in GRAY_ORDER:
            channels: dict[int, dict[int, int]] = {}  # Of each converter, by their sensors.
            for sensor, wire in enumerate(wires):
                if wire.mux_channel == mux_channel:
                    channels.setdefault(wire.converter, {})[sensor] = wire.converter_channel
            reads = [bus.prepare(*batch, self.replies) for batch in channels.items()]
            bit = (mux_channel ^ previous).bit_length() - 1
            self._steps.append((selects[bit].pin, bool(mux_channel >> bit & 1), reads))
            previous = mux_channel

    def read(self) -> Iterator[None]:
        """Fills `replies`, and pauses after each step."""
        try:
            for pin, level, reads in self._steps:
                pin.state = level
                for read in reads:
                    read()
                yield
        except OSError:
            # Each step changes one line, so the next scan must start where a whole one ends.
            for pin, level, _ in self._steps:
                pin.state = level
            raise


class HallPad:
    """The reed board's four Hall sensors, which go straight to a converter."""

    def __init__(self, bus: Bus) -> None:
        self.replies = Replies(len(PAD_CHANNELS))
        self._read = bus.prepare(0, dict(enumerate(PAD_CHANNELS)), self.replies)

    def read(self) -> Iterator[None]:
        self._read()
        yield


class ReedMatrix:
    """Drives one row at a time, low as a rule, and sees which columns follow.

    The other rows float. Driven the other way, they would be shorted to it by a missing diode.
    """

    def __init__(
        self, rows: Sequence[Any], columns: Sequence[Any], *, drives_high: bool = False
    ) -> None:
        self._level = drives_high
        self._rows = [row.pin for row in rows]
        self._columns = [(column.pin, 1 << index) for index, column in enumerate(columns)]
        for row in self._rows:
            row.function = "input"

    def read(self) -> int:
        reeds = 0
        risen_s, level = 0.0, self._level
        for index, row in enumerate(self._rows):
            row.function = "output"
            if level:
                row.state = level
            while perf_counter() < risen_s:  # Far too short to sleep for.
                pass
            closed = sum([bit for column, bit in self._columns if column.state == level])
            row.function = "input"
            if closed:
                risen_s = perf_counter() + _COLUMN_RISE_S
                reeds |= closed << index * len(self._columns)
        return reeds
