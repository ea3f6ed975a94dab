"""Finding a board among the serial ports, by listening: the firmware speaks first."""

import errno
import os
import re
import time
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple

import serial
from serial.tools import list_ports
from serial.tools.list_ports_common import ListPortInfo

from tactiboard.boards.serial import brltty
from tactiboard.boards.serial.link import HELLO_EVERY_MS, Hello, Packet, PacketType, Parser
from tactiboard.model.errors import Failure
from tactiboard.model.texts import Text, text_of

# MicroPython has these, whatever program it runs: the Pico's build, then the RP2040-Zero's.
USB_VENDOR, USB_PRODUCTS = 0x2E8A, (0x0005, 0x101F)
# After the first hello, a second board has this long to show that there is a choice to make.
SECOND_BOARD_WITHIN_S = 3 * HELLO_EVERY_MS / 1000

_READ_TIMEOUT_S = 0.05
# Not 0, with which pyserial tries for ever when the line is full.
_WRITE_TIMEOUT_S = 0.002
_MOST_BYTES_AT_ONCE = 65536
_LISTEN_EVERY_S = 0.01
# On Windows pyserial gives no errno, only text in the user's language that ends in Windows's own
# code. "Access denied" (5) means there that the port is open elsewhere.
_WINDOWS_CODE = re.compile(r"Error\(\d+, .*, None, (\d+)\)$")
_WINDOWS_ERRORS = {"2": errno.ENOENT, "3": errno.ENOENT, "5": errno.EBUSY, "32": errno.EBUSY}


class Port(NamedTuple):
    """A serial port, with the USB serial number of what is plugged into it."""

    name: str
    usb_serial: str | None = None


def listed_ports() -> list[ListPortInfo]:
    try:
        return list(list_ports.comports())
    except (OSError, TypeError, ValueError):  # pyserial trips over a device that comes or goes.
        return []


def find_ports() -> list[Port]:
    """The ports of Picos that run MicroPython. It opens none of them."""
    return sorted(
        Port(found.device, found.serial_number)
        for found in listed_ports()
        if found.vid == USB_VENDOR and found.pid in USB_PRODUCTS
    )


def named_port(name: str) -> Port:
    """The port of that name, with its USB serial number if it is a Pico's port or a link to one."""
    known = {os.path.realpath(port.name): port.usb_serial for port in find_ports()}
    return Port(name, known.get(os.path.realpath(name)))


def ports_again(old: Port) -> list[Port]:
    """Where a Pico that went away may be. Its old name may have gone to another device."""
    ports = find_ports()
    if old.usb_serial:
        return [port for port in ports if port.usb_serial == old.usb_serial]
    return list(dict.fromkeys([old, *ports]))


class Line:
    """An open port, as packets. Reading and writing raise `OSError` once the cable is out."""

    def __init__(self, port: Port) -> None:
        # A port with a USB serial number is known to be a Pico's, whatever BRLTTY's settings say.
        if not port.usb_serial and brltty.opens(port.name):
            raise Failure(brltty.TABLE_ON_ITS_PORT)
        self.port = port
        self._parser = Parser()
        self._serial = serial.Serial(
            port.name,
            baudrate=115200,  # USB pays no heed to it.
            timeout=_READ_TIMEOUT_S,
            write_timeout=_WRITE_TIMEOUT_S,
            exclusive=True,
        )

    def read(self, *, wait: bool) -> list[Packet]:
        """All that has arrived. With `wait`, it waits a moment if there is nothing."""
        data = self._serial.read(1) if wait else b""
        while len(data) < _MOST_BYTES_AT_ONCE and (waiting := self._serial.in_waiting):
            data += self._serial.read(waiting)
        return self._parser.feed(data)

    def write(self, data: bytes) -> None:
        self._serial.write(data)

    def close(self) -> None:
        # Linux would wait half a minute for a Pico that has stopped reading. The error of a port
        # that is gone has a different type on each system.
        with suppress(Exception):
            time.sleep(_LISTEN_EVERY_S if self._serial.out_waiting else 0)
            if self._serial.out_waiting:
                self._serial.reset_output_buffer()
        with suppress(OSError):
            self._serial.close()


@dataclass
class Heard:
    """The lines on which a board said hello, still open, and what is wrong with each other port."""

    boards: dict[Line, Hello] = field(default_factory=dict)
    problems: dict[str, str] = field(default_factory=dict)

    def close(self, keep: Line | None = None) -> None:
        for line in self.boards.keys() - {keep}:
            line.close()


def listen(ports: Iterable[Port], patience_s: float, identity: str | None = None) -> Heard:
    """Opens the ports and waits for hellos, without writing to any of them.

    It ends early once the board with that identity has spoken or, with no identity, any board.
    """
    heard = Heard()
    silent: list[Line] = []
    for port in ports:
        try:
            silent.append(Line(port))
        except Exception as error:  # Besides `OSError`, pyserial lets those of termios through.
            heard.problems[port.name] = explain(error)
    deadline_s = time.monotonic() + patience_s
    while silent and time.monotonic() < deadline_s:
        time.sleep(_LISTEN_EVERY_S)
        for line in list(silent):
            try:
                if hello := _read_hello(line):
                    silent.remove(line)
                    heard.boards[line] = hello
                    if identity in (None, hello.identity):
                        grace_s = 0 if identity else SECOND_BOARD_WITHIN_S
                        deadline_s = min(deadline_s, time.monotonic() + grace_s)
            except (Failure, OSError) as error:
                silent.remove(line)
                line.close()
                heard.problems[line.port.name] = explain(error)
    for line in silent:
        line.close()
        heard.problems[line.port.name] = (
            brltty.PICO_ON_ITS_PORT
            if brltty.opens(line.port.name)
            else Text("it does not say hello; `tactiboard firmware` puts the firmware on a Pico")
        )
    return heard


def _read_hello(line: Line) -> Hello | None:
    hellos = [packet for packet in line.read(wait=False) if packet.type == PacketType.HELLO]
    return Hello.parse(hellos[-1].body) if hellos else None


def explain(error: Exception) -> str:
    """Why a port cannot be used, with the remedy where there is one."""
    windows = _WINDOWS_CODE.search(str(error))
    match _WINDOWS_ERRORS.get(windows[1]) if windows else getattr(error, "errno", None):
        case errno.ENOENT:
            return Text("there is no such port")
        case errno.EACCES:
            return Text("permission denied; run `sudo usermod -aG dialout $USER` and log in again")
        case errno.EBUSY | errno.EAGAIN:
            return Text("another program is using it")
    if isinstance(error, Failure):
        return text_of(error)
    return Text("not a working serial port ({error})", error=error)
