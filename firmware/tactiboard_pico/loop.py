"""The one loop: obey the host, say hello, scan."""

import struct
from time import sleep_ms, ticks_add, ticks_diff, ticks_ms

import machine

from . import constants, fitted
from .controls import Controls
from .framing import CommandParser, Outgoing
from .sensors import AnalogSensors, HallSensors, ReedMatrix
from .usb import Usb

# A flood of noise must not hold up the scans.
_MOST_BYTES_A_TURN = 32
# The "knock": mpremote opens with these two bytes to ask for MicroPython's prompt. Noise can hold
# them too, but hardly just after a pause.
_KNOCK = b"\r\x03"
_PAUSE_BEFORE_KNOCK_MS = 50
_WORD = (1 << 64) - 1
_WIDEST_IN_ONE_WORD = 8


class Countdown:
    """A timer to poll. It forgets its end once that has passed, because `ticks_ms` wraps round."""

    def __init__(self) -> None:
        self._end = None

    def start(self, duration_ms: int) -> None:
        self._end = ticks_add(ticks_ms(), duration_ms)

    def running(self) -> bool:
        if self._end is not None and ticks_diff(self._end, ticks_ms()) <= 0:
            self._end = None
        return self._end is not None


class Host:
    """Carries out the computer's commands, and stops outputs and scans if it falls silent."""

    def __init__(self, usb: Usb, controls: Controls) -> None:
        self.scan_hz = 0
        self.wants_prompt = False
        self._usb = usb
        self._controls = controls
        self._parser = CommandParser()
        self._outputs_allowed = Countdown()
        self._scans_wanted = Countdown()
        self._line_busy = Countdown()
        self._knock_begun = False

    def obey(self) -> bool:
        """Acts on the bytes that have arrived. True if more may be waiting."""
        if not self._outputs_allowed.running():
            self._controls.drive(0, 0)
        if not self._scans_wanted.running():
            self.scan_hz = 0
        after_pause = not self._line_busy.running()
        for _ in range(_MOST_BYTES_A_TURN):
            # What follows a knock is for MicroPython to read.
            if self.wants_prompt or (byte := self._usb.read_byte()) is None:
                return False
            self._line_busy.start(_PAUSE_BEFORE_KNOCK_MS)
            self._listen_for_knock(byte, after_pause)
            after_pause = False
            if command := self._parser.feed(byte):
                self.scan_hz, motors, tone_hz = command
                self._controls.drive(motors, tone_hz)
                self._outputs_allowed.start(constants.OUTPUTS_OFF_AFTER_MS)
                self._scans_wanted.start(constants.SCANS_STOP_AFTER_MS)
        return True

    def _listen_for_knock(self, byte: int, after_pause: bool) -> None:
        if self._knock_begun and byte == _KNOCK[1]:
            # A table that is using the board must not lose it.
            self.wants_prompt = not (self.scan_hz and self._outputs_allowed.running())
        self._knock_begun = after_pause and byte == _KNOCK[0]


class Scanner:
    """Reads every sensor and button of the fitted board into one packet."""

    def __init__(self, pins: dict, controls: Controls) -> None:
        if not pins["spi_selects"]:
            self._hall = AnalogSensors(pins["analog"])
        elif pins["mux_select"]:
            self._hall = HallSensors(pins, constants.HALL_INPUTS[fitted.SIZE])
        else:
            self._hall = HallSensors(pins, constants.PAD_INPUTS if fitted.PAD else ())
        self._reeds = ReedMatrix(pins)
        self._controls = controls
        self._is_wide = len(pins["reed_rows"]) > _WIDEST_IN_ONE_WORD
        self._layout = constants.SCAN_LAYOUT + ("Q" if self._is_wide else "")
        counts_at = struct.calcsize(self._layout)
        self._packet = Outgoing(constants.SCAN_TYPE, counts_at + 2 * self._hall.count)
        self._counts = self._packet.body[counts_at:]

    def scan(self) -> Outgoing:
        self._hall.read_into(self._counts)
        reeds, held = self._reeds.read(), self._controls.held()
        words = (reeds & _WORD, reeds >> 64) if self._is_wide else (reeds,)
        struct.pack_into(self._layout, self._packet.body, 0, ticks_ms(), held, *words)
        return self._packet


def _hello() -> Outgoing:
    hello = Outgoing(constants.HELLO_TYPE, struct.calcsize(constants.HELLO_LAYOUT))
    fields = (constants.PROTOCOL_VERSION, fitted.KIND, fitted.SIZE, fitted.PAD, machine.unique_id())
    struct.pack_into(constants.HELLO_LAYOUT, hello.body, 0, *fields)
    return hello


def run() -> None:
    """Returns when mpremote knocks."""
    pins = fitted.PINS or constants.PINS[fitted.KIND]
    usb, controls = Usb(), Controls(pins)
    host, scanner, hello = Host(usb, controls), Scanner(pins, controls), _hello()
    next_hello, next_scan = Countdown(), Countdown()
    try:
        while True:
            busy = host.obey()
            if host.wants_prompt:
                return
            if not next_hello.running():
                next_hello.start(constants.HELLO_EVERY_MS)
                usb.send(hello)
            if not next_scan.running() and host.scan_hz:
                next_scan.start(1000 // host.scan_hz)
                usb.send(scanner.scan())
            elif not busy:
                sleep_ms(1)
    finally:
        controls.drive(0, 0)
