"""Reading the Hall sensors and the reed matrix."""

import time

import micropython
from machine import ADC, SPI, Pin

from .constants import ANALOG_SAMPLES, MUX_SETTLE_US, SPI_HZ

# A column rises slowly: only the Pico's own pull-up of 50 to 80 kΩ charges its wire.
_REED_SETTLE_US = 50


class HallSensors:
    """MCP3208 converters, behind multiplexers on a Hall board."""

    def __init__(self, pins: dict, inputs: tuple) -> None:
        selects = [Pin(number, Pin.OUT, value=1) for number in pins["spi_selects"]]
        self._spi = SPI(
            0,
            baudrate=SPI_HZ,
            sck=Pin(pins["spi_clock"]),
            mosi=Pin(pins["spi_mosi"]),
            miso=Pin(pins["spi_miso"]),
        )
        self._mux_lines = [Pin(number, Pin.OUT, value=0) for number in pins["mux_select"]]
        self._reply = bytearray(3)
        # A start bit, "single-ended" and the channel, placed so that the answer ends with a byte.
        requests = [bytes((0b110 | channel >> 2, (channel & 3) << 6, 0)) for channel in range(8)]
        self._rows = [
            [(selects[converter], requests[channel], 2 * at) for converter, channel, at in row]
            for row in inputs
        ]
        self.count = sum(len(row) for row in inputs)

    @micropython.viper
    def read_into(self, counts: ptr8):
        """Two bytes a sensor, low first. For speed, the requests and offsets are ready-made."""
        transfer = self._spi.write_readinto
        reply = self._reply
        reply_bytes = ptr8(reply)
        for mux_channel, row in enumerate(self._rows):
            levels = int(mux_channel)
            for line in self._mux_lines:
                line(levels & 1)
                levels >>= 1
            time.sleep_us(MUX_SETTLE_US)
            for select, request, offset in row:
                select(0)
                transfer(request, reply)
                select(1)
                at = int(offset)
                counts[at] = reply_bytes[2]
                counts[at + 1] = reply_bytes[1] & 0x0F


class AnalogSensors:
    """Hall sensors on the RP2040's own converter. A presence board has none."""

    def __init__(self, numbers: tuple) -> None:
        self._inputs = [ADC(Pin(number)) for number in numbers]
        # With a pull-down, a sensor that has come off reads at the bottom rail, and not like a
        # magnet. It is set last, because `ADC` switches the pulls off.
        for number in numbers:
            Pin(number, pull=Pin.PULL_DOWN)
        self.count = len(numbers)

    def read_into(self, counts: memoryview) -> None:
        """Two bytes a sensor, low first."""
        for index, analog in enumerate(self._inputs):
            total = ANALOG_SAMPLES // 2
            for _ in range(ANALOG_SAMPLES):
                total += analog.read_u16() >> 4
            mean = total // ANALOG_SAMPLES
            counts[2 * index] = mean & 0xFF
            counts[2 * index + 1] = mean >> 8


class ReedMatrix:
    """The reed switches, read one row at a time. A board without them has no rows."""

    def __init__(self, pins: dict) -> None:
        rows, columns = pins["reed_rows"], pins["reed_columns"]
        self._row_step, self._column_step = len(columns), 1
        # Diodes that point away from the rows conduct just as well when a column is pulled low.
        if pins.get("drives_columns"):
            rows, columns = columns, rows
            self._row_step, self._column_step = 1, len(rows)
        # An idle row floats, so that a missing diode cannot short one output to another.
        self._rows = [Pin(number, Pin.OPEN_DRAIN, value=1) for number in rows]
        self._columns = [Pin(number, Pin.IN, Pin.PULL_UP) for number in columns]

    def read(self) -> int:
        """A bit for each closed reed."""
        closed = 0
        for number, row in enumerate(self._rows):
            row(0)
            time.sleep_us(_REED_SETTLE_US)
            in_row = 0
            for bit, column in enumerate(self._columns):
                if not column():
                    in_row |= 1 << bit * self._column_step
            row(1)
            closed |= in_row << number * self._row_step
        return closed
