"""A board behind a Pico, on a USB cable that may be pulled at any time."""

import threading
import time
from collections import deque
from contextlib import suppress

from tactiboard.boards.board import Scan
from tactiboard.boards.clock import Clock
from tactiboard.boards.kinds import BoardShape
from tactiboard.boards.serial.link import (
    BUZZER_BIT,
    COMMAND_EVERY_MS,
    SEQUENCE_PERIOD,
    Command,
    Hello,
    Packet,
    PacketType,
    Reading,
    Timeline,
)
from tactiboard.boards.serial.ports import Line, find_ports, listen, named_port, ports_again
from tactiboard.model.errors import BadInput, Failure
from tactiboard.model.events import Frame
from tactiboard.model.notation import Seat
from tactiboard.model.texts import Text, joined

__all__ = ["SerialBoard", "find_ports", "open_serial_board"]

# A Pico that has just been plugged in, or reset, has to compile its firmware first.
FIRST_HELLO_WITHIN_S = 3.0
REOPEN_AFTER_SILENT_S = 2.0
SEARCH_EVERY_S = 0.25
MOST_SCANS_WAITING = 1000
_FASTEST_SCAN_HZ = 1000


def open_serial_board(
    clock: Clock, *, port: str | None = None, identity: str | None = None, scan_hz: int = 100
) -> "SerialBoard":
    """Opens the one board there is, or the one on that port, or the one with that identity."""
    if not 1 <= scan_hz <= _FASTEST_SCAN_HZ:
        raise BadInput(
            "a Pico scans 1 to {most} times a second, not {rate}",
            most=_FASTEST_SCAN_HZ,
            rate=scan_hz,
        )
    identity = identity.strip().lower() if identity else None
    ports = [named_port(port)] if port else find_ports()
    if not ports:
        raise Failure(
            "no board found on USB: no Pico with MicroPython is plugged in "
            "(some cables carry only power)"
        )
    heard = listen(ports, FIRST_HELLO_WITHIN_S, identity)
    fitting = [line for line, hello in heard.boards.items() if identity in (None, hello.identity)]
    if len(fitting) == 1:
        heard.close(keep=fitting[0])
        return SerialBoard(clock, fitting[0], heard.boards[fitting[0]], scan_hz)
    heard.close()
    findings = heard.problems | {
        line.port.name: hello.description for line, hello in heard.boards.items()
    }
    if fitting:
        headline = Text("several boards are plugged in; choose one by its port or identity")
    elif identity:
        headline = Text("no board {identity} found on USB", identity=identity[:40])
    else:
        headline = Text("no board found on USB")
    lines = [
        Text("{where}: {cause}", where=name, cause=found)
        for name, found in sorted(findings.items())
    ]
    raise Failure(joined("\n  ", [headline, *lines]))


class SerialBoard:
    """The driver of a board behind a Pico.

    A thread reads the line and searches for it when it is lost, since both can block. Commands go
    out from the caller's thread, and `scan` repeats the last one. So if the table hangs, the
    commands stop, and the Pico switches the motors and the buzzer off.
    """

    def __init__(self, clock: Clock, line: Line, hello: Hello, scan_hz: int) -> None:
        self.hello = hello
        self.motors = hello.motors
        self.has_buzzer = bool(hello.outputs & BUZZER_BIT)
        self.lost_packets = 0
        self._clock = clock
        self._first_port = self._port = line.port
        self._line: Line | None = line
        self._command = Command(scan_hz)
        self._commands_sent = 0
        self._sent_at_ms = 0.0
        self._writing = threading.Lock()
        self._timeline = Timeline()
        self._scans: deque[Scan] = deque(maxlen=MOST_SCANS_WAITING)
        self._arrival = threading.Condition()
        self._closing = threading.Event()
        self._resting_gap_ms = 0
        self._woken = threading.Event()
        self._send()
        self._reader = threading.Thread(target=self._stay_connected, name="serial", daemon=True)
        self._reader.start()

    @property
    def shape(self) -> BoardShape:
        return self.hello.shape

    @property
    def description(self) -> str:
        return Text("{board} at {port}", board=self.hello.description, port=self._port.name)

    def scan(self, wait_ms: float) -> Scan | None:
        deadline_s = time.monotonic() + wait_ms / 1000
        while True:
            if self._clock.now_ms() - self._sent_at_ms >= COMMAND_EVERY_MS:
                self._send()
            wait_s = min(deadline_s - time.monotonic(), COMMAND_EVERY_MS / 1000)
            with self._arrival:
                if self._arrival.wait_for(lambda: self._scans, max(wait_s, 0)):
                    return self._scans.popleft()
            if time.monotonic() >= deadline_s:
                return None

    def rest(self, gap_ms: int) -> None:
        """The Pico keeps its rate, for the buttons' sake, and most scans are passed over."""
        self._resting_gap_ms = gap_ms
        if gap_ms:
            self._woken.clear()
        else:
            self._woken.set()

    def set_motor(self, seat: Seat, on: bool) -> None:
        bit, motors = 1 << (seat - 1), self._command.motors
        self._want(self._command._replace(motors=motors | bit if on else motors & ~bit))

    def set_tone(self, hz: int | None) -> None:
        self._want(self._command._replace(tone_hz=hz or 0))

    def close(self) -> None:
        self._want(Command())
        self._closing.set()
        self._reader.join()

    def _want(self, command: Command) -> None:
        if command != self._command:
            self._command = command
            self._send()

    def _send(self) -> None:
        # The reader notices a pulled cable, and the next command makes up for this one.
        with self._writing, suppress(OSError):
            self._sent_at_ms = self._clock.now_ms()
            if self._line:
                self._commands_sent += 1
                self._line.write(self._command.framed(self._commands_sent))

    def _stay_connected(self) -> None:
        while line := self._line or self._search():
            with suppress(OSError):
                self._read(line)
            with self._writing:
                self._line = None
            line.close()

    def _read(self, line: Line) -> None:
        self._timeline = Timeline(not_before_ms=self._timeline.latest_ms)
        sequence: int | None = None
        heard_at_s = time.monotonic()
        while not self._closing.is_set():
            fresh = []
            for packet in line.read(wait=True):
                if packet.sequence != sequence:
                    fresh.append(packet)
                    if sequence is not None:
                        self.lost_packets += (packet.sequence - sequence - 1) % SEQUENCE_PERIOD
                sequence = packet.sequence
            if fresh:
                heard_at_s = time.monotonic()
                self._deliver(fresh)
                if self._resting_gap_ms:
                    self._woken.wait(self._resting_gap_ms / 1000)
            elif time.monotonic() - heard_at_s > REOPEN_AFTER_SILENT_S:
                return

    def _deliver(self, packets: list[Packet]) -> None:
        bodies = (packet.body for packet in packets if packet.type == PacketType.SCAN)
        readings = [reading for body in bodies if (reading := Reading.parse(body, self.shape))]
        if not readings:
            return
        if self._resting_gap_ms and not any(reading.held for reading in readings):
            del readings[:-1]
        ticks_ms = [reading.ticks_ms for reading in readings]
        times_ms = self._timeline.place(ticks_ms, self._clock.now_ms())
        with self._arrival:
            for t_ms, reading in zip(times_ms, readings, strict=True):
                frame = Frame(t_ms, reading.hall, reading.reeds, reading.dark)
                self._scans.append(Scan(frame, reading.held))
            self._arrival.notify()

    def _search(self) -> Line | None:
        """Looks for this very board until it is back, or until `close`."""
        while not self._closing.wait(SEARCH_EVERY_S):
            heard = listen(ports_again(self._first_port), 2 * SEARCH_EVERY_S, self.hello.identity)
            line = next((line for line, hello in heard.boards.items() if hello == self.hello), None)
            heard.close(keep=line)
            if line:
                self._port, self._line = line.port, line
                self._send()
                return line
        return None
