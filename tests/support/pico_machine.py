"""Runs in MicroPython, in the place of a Pico's `machine` module: pins, and the chips on them."""

import json
import sys

import pico_converter

with open(sys.argv[1]) as file:  # noqa: PTH123
    WIRING = json.load(file)
PINS = WIRING["pins"]
# A diode lets only its cathode's line pull the other one low.
CATHODES, ANODES = PINS["reed_rows"], PINS["reed_columns"]
if WIRING["drives_high"]:
    CATHODES, ANODES = ANODES, CATHODES
_FLOATING_COUNTS = 1100


class Bench:
    """What lies on the other side of the pins."""

    def __init__(self):
        self.counts = ()
        self.reeds = self.held = 0
        self.power_on()

    def power_on(self):
        self.levels, self.modes, self.pulled_up = {}, {}, set()
        self.pulled_down = set()
        self.tone_hz = self.timer = self.selected = None
        self.mux_channel = self.settled_us = 0

    def drive(self, pin, level):
        assert self.modes[pin] != Pin.IN, "drove an input"
        if self.levels.get(pin) == level:
            return
        self.levels[pin] = level
        if pin in PINS["spi_selects"]:
            assert level or self.selected is None, "selected both converters"
            self.selected = None if level else PINS["spi_selects"].index(pin)
        elif pin in PINS["mux_select"]:
            bit = 1 << PINS["mux_select"].index(pin)
            self.mux_channel = self.mux_channel & ~bit | bit * level
            self.settled_us = 0
        elif pin in CATHODES:
            assert self.modes[pin] == Pin.OPEN_DRAIN, "a missing diode would short this row"
            self.settled_us = 0

    def sense(self, pin):
        assert pin in self.pulled_up, "read a floating pin"
        if pin not in ANODES:
            return int(not self.held & WIRING["buttons"][str(pin)])
        assert self.settled_us, "read a column before it settled"
        read, width = ANODES.index(pin), len(ANODES)
        low = [line for line, number in enumerate(CATHODES) if not self.levels[number]]
        cells = [read * width + n if WIRING["drives_high"] else n * width + read for n in low]
        return int(not any(self.reeds >> cell & 1 for cell in cells))

    def convert(self, request):
        """An MCP3208 answers a start bit and four more with two idle bits and twelve of data."""
        assert self.selected is not None, "no converter is newly selected"
        assert self.settled_us >= WIRING["settle_us"], "the multiplexer has not settled"
        start = 23
        while not request >> start:
            start -= 1
        assert request >> (start - 1) & 1, "asked for a difference between two channels"
        channel = request >> (start - 4) & 7
        sensor = WIRING["sensors"][self.selected][channel][self.mux_channel]
        self.selected = None
        # Until the null bit the output floats, here high.
        return (-1 << 13 | self.counts[sensor]) << (start - 18) & 0xFFFFFF


bench = Bench()


class Pin:
    IN, OUT, OPEN_DRAIN, PULL_UP, PULL_DOWN = 0, 1, 2, 1, 2

    def __init__(self, number, mode=None, pull=None, *, value=None):
        assert number in WIRING["header"], "not on the header"
        self.number = number
        bench.modes[number] = mode
        if pull == Pin.PULL_UP:
            bench.pulled_up.add(number)
        if pull == Pin.PULL_DOWN:
            bench.pulled_down.add(number)
        if value is not None:
            bench.drive(number, value)

    def __call__(self, level=None):
        return bench.sense(self.number) if level is None else bench.drive(self.number, level)


class ADC:
    def __init__(self, pin):
        assert pin.number in (26, 27, 28, 29), "an RP2040 has no converter on this pin"
        self._pin = pin.number
        bench.pulled_down.discard(pin.number)

    def read_u16(self):
        level = bench.counts[PINS["analog"].index(self._pin)]
        # The world gives 0 for a sensor that has come off. Its pin then floats.
        if not level and self._pin not in bench.pulled_down:
            level = _FLOATING_COUNTS
        code = pico_converter.convert(level)
        return code << 4 | code >> 8


class SPI:
    def __init__(self, bus, *, baudrate, sck, mosi, miso):
        numbers = [pin.number for pin in (miso, sck, mosi)]
        assert numbers == [PINS["spi_miso"], PINS["spi_clock"], PINS["spi_mosi"]]
        can_be = [(number >> 3 & 1, number & 3) for number in numbers]
        assert can_be == [(bus, 0), (bus, 2), (bus, 3)], "an RP2040 has no SPI on these pins"
        assert baudrate <= 1_000_000, "too fast for an MCP3208 at 3.3 V"

    def write_readinto(self, request, reply):
        reply[:] = bench.convert(int.from_bytes(request, "big")).to_bytes(3, "big")


class PWM:
    def __init__(self, pin, *, freq, duty_u16):
        assert pin.number == PINS["buzzer"]
        self._duty = duty_u16
        self.freq(freq)

    def freq(self, hz):
        if hz < 8:
            raise ValueError("freq too small")
        self._hz = hz
        self.duty_u16(self._duty)

    def duty_u16(self, duty):
        self._duty = duty
        bench.tone_hz = self._hz if duty else None


class Timer:
    ONE_SHOT = 0

    def __init__(self, *, mode, period, callback):
        self.left_ms, self.callback = period, callback
        bench.timer = self


class Reset(BaseException):
    pass


def reset():
    raise Reset


def unique_id():
    return bytes.fromhex(WIRING["identity"])
