"""Reading the MCP3208 converters: many samples to a system call, or one by one through gpiozero."""

import os
import struct
from array import array
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack, suppress
from functools import partial
from typing import Any, Protocol

from tactiboard.boards.board import counts_from
from tactiboard.boards.physical import CONVERTER_CHANNELS, SPI_HZ
from tactiboard.boards.pins import Pins
from tactiboard.model.events import Counts
from tactiboard.model.texts import Text

Read = Callable[[], None]

SAMPLE_BYTES = 3

# From linux/spi/spidev.h. A transfer is: tx_buf, rx_buf, len, speed_hz, delay_usecs,
# bits_per_word, cs_change, and four bytes that stay zero.
TRANSFER = struct.Struct("=QQIIHBB4x")
SET_MODE = 0x40016B01

_SPI0_LINES = (11, 10, 9)
SPI0_DEVICES = {8: "/dev/spidev0.0", 7: "/dev/spidev0.1"}
SPI0_PINS = (*SPI0_DEVICES, *_SPI0_LINES)  # The kernel holds them all while SPI is on.


def message_request(transfers: int) -> int:
    """The header's SPI_IOC_MESSAGE(N)."""
    return 0x40006B00 | (transfers * TRANSFER.size) << 16


def command(channel: int) -> bytes:
    """Five zeros, the start bit, "single-ended" and the channel.

    The sample is held at the 11th clock, which gives a multiplexer its time to settle.
    """
    return ((0b11000 | channel) << 14).to_bytes(SAMPLE_BYTES)


class Replies:
    """Where the converters' answers arrive: SAMPLE_BYTES for each sensor, in a frame's order."""

    def __init__(self, sensors: int) -> None:
        self.buffer = array("B", bytes(SAMPLE_BYTES * sensors))

    def address(self, sensor: int) -> int:
        return self.buffer.buffer_info()[0] + SAMPLE_BYTES * sensor

    def counts(self) -> Counts:
        answers = self.buffer.tobytes()
        return counts_from(answers[2::SAMPLE_BYTES], answers[1::SAMPLE_BYTES])


def spidev_paths(pins: Pins, converters: int) -> list[str] | None:
    """The kernel's device for each converter, or None if they are not on the Pi's SPI pins."""
    selects = pins.spi_selects[:converters]
    on_spi0 = (pins.spi_clock, pins.spi_mosi, pins.spi_miso) == _SPI0_LINES
    if on_spi0 and set(selects) <= SPI0_DEVICES.keys():
        return [SPI0_DEVICES[select] for select in selects]
    return None


class Kernel(Protocol):
    """The system calls that spidev needs. A model of the chips can stand in for them."""

    def open(self, path: str) -> int: ...

    def ioctl(self, descriptor: int, request: int, argument: bytes, /) -> object: ...

    def close(self, descriptor: int, /) -> None: ...


class Linux:
    """The system calls that reach a spidev device."""

    def __init__(self) -> None:
        import fcntl  # Windows has none, and runs the rest of this module on mock pins.

        self.ioctl = fcntl.ioctl
        self.close = os.close
        self._fcntl = fcntl

    def open(self, path: str) -> int:
        descriptor = os.open(path, os.O_RDWR)
        try:
            # RPi.GPIO would let two programs drive the multiplexers, and both would read nonsense.
            self._fcntl.flock(descriptor, self._fcntl.LOCK_EX | self._fcntl.LOCK_NB)
        except OSError:
            os.close(descriptor)
            raise
        return descriptor


class Bus(Protocol):
    """A way to the converters: the kernel's SPI, or plain pins."""

    description: Text

    def prepare(self, converter: int, channels: Mapping[int, int], replies: Replies) -> Read:
        """A function that samples these sensors, each on its channel, into `replies`."""


class Message:
    """A transfer for each sensor's command, ready to be sent again and again."""

    def __init__(
        self, kernel: Kernel, descriptor: int, commands: Mapping[int, bytes], replies: Replies
    ) -> None:
        # The kernel is given bare addresses, so the arrays must live as long as the message.
        self._sent = {sensor: array("B", each) for sensor, each in commands.items()}
        self._replies = replies
        *_, last = commands
        # A conversion starts when the select line falls, so the line must rise between transfers.
        # On the last transfer, cs_change would mean the opposite: stay selected.
        transfers = b"".join(
            TRANSFER.pack(
                sent.buffer_info()[0], replies.address(n), SAMPLE_BYTES, SPI_HZ, 0, 8, n != last
            )
            for n, sent in self._sent.items()
        )
        self._send = partial(kernel.ioctl, descriptor, message_request(len(commands)), transfers)

    def send(self) -> None:
        self._send()


class BatchedBus:
    """All the channels of a converter in one SPI_IOC_MESSAGE."""

    description = Text("batched SPI through spidev")

    def __init__(self, kernel: Kernel, descriptors: Sequence[int]) -> None:
        self._kernel = kernel
        self._descriptors = descriptors
        # A trial, which raises if the kernel refuses. With no start bit it converts nothing.
        zeros = dict.fromkeys(range(CONVERTER_CHANNELS), bytes(SAMPLE_BYTES))
        for descriptor in descriptors:
            kernel.ioctl(descriptor, SET_MODE, b"\0")
            Message(kernel, descriptor, zeros, Replies(len(zeros))).send()

    def prepare(self, converter: int, channels: Mapping[int, int], replies: Replies) -> Read:
        commands = {sensor: command(channel) for sensor, channel in channels.items()}
        return Message(self._kernel, self._descriptors[converter], commands, replies).send


class PlainBus:
    """One gpiozero transfer for each sample."""

    def __init__(self, pins: Pins, converters: int, factory: Any, resources: ExitStack) -> None:
        from gpiozero import SPIFixedRate
        from gpiozero.pins.spi import SPISoftware

        lines = {"clock_pin": pins.spi_clock, "mosi_pin": pins.spi_mosi, "miso_pin": pins.spi_miso}
        self._links = [
            resources.enter_context(factory.spi(select_pin=select, **lines))
            for select in pins.spi_selects[:converters]
        ]
        for link in self._links:
            with suppress(SPIFixedRate):
                link.rate = SPI_HZ
        in_software = any(isinstance(link, SPISoftware) for link in self._links)
        self.description = (
            Text("slow software SPI through gpiozero")
            if in_software
            else Text("plain SPI through gpiozero")
        )

    def prepare(self, converter: int, channels: Mapping[int, int], replies: Replies) -> Read:
        transfer = self._links[converter].transfer
        commands = {SAMPLE_BYTES * sensor: command(channel) for sensor, channel in channels.items()}

        def read() -> None:
            for start, sent in commands.items():
                replies.buffer[start : start + SAMPLE_BYTES] = array("B", transfer(list(sent)))

        return read


def open_bus(
    pins: Pins, converters: int, factory: Any, kernel: Kernel | None, resources: ExitStack
) -> Bus:
    """The batched bus if the kernel takes a trial batch, or else the plain one."""
    paths = spidev_paths(pins, converters)
    if kernel and paths:
        descriptors = []
        for path in paths:
            descriptors.append(kernel.open(path))
            resources.callback(kernel.close, descriptors[-1])
        with suppress(OSError):
            return BatchedBus(kernel, descriptors)
    return PlainBus(pins, converters, factory, resources)
