"""Models of the multiplexers, the converters and Linux's spidev, at the level of SPI bytes."""

import ctypes
import errno
import os
from collections.abc import Callable, Mapping
from functools import cache, partial

import numpy as np

from tactiboard.boards.gpio.converters import SET_MODE, TRANSFER, message_request
from tactiboard.boards.gpio.sensors import hall_wires
from tactiboard.boards.physical import CONVERTER_CHANNELS, MUX_CHANNELS, PAD_CHANNELS
from tactiboard.sim.world import World

_MOST_CONVERTERS = 2
_GROUNDED = [0] * CONVERTER_CHANNELS


class AnalogInputs:
    """What reaches the converters from a world's Hall sensors, through the multiplexers."""

    def __init__(self, world: World) -> None:
        self.select_lines = 0
        self._world = world
        wires: list[tuple[int, int]]
        if world.shape.has_hall_cells:
            wires = [(wire.module, wire.mux_channel) for wire in hall_wires(world.shape.size)]
        else:
            wires = [(channel, 0) for channel in PAD_CHANNELS if world.shape.has_pad]
        # A row has the channels of one converter, with the multiplexers in one state.
        places = [
            (MUX_CHANNELS * (n // CONVERTER_CHANNELS) + lines, n % CONVERTER_CHANNELS)
            for n, lines in wires
        ]
        self._places = np.array(
            [row * CONVERTER_CHANNELS + channel for row, channel in places], int
        )
        self._counts = np.zeros((_MOST_CONVERTERS * MUX_CHANNELS, CONVERTER_CHANNELS), np.uint16)
        self._rows: list[list[int]] = self._counts.tolist()
        self._wired = [0] * len(self._rows)  # Of each row, a bit for each channel with a sensor.
        for row, channel in places:
            self._wired[row] |= 1 << channel
        self._unread = [0] * len(self._rows)

    def sample(self, first_row: int, channels: int) -> list[int]:
        """The counts of a whole converter, which is about to read the channels with these bits."""
        row = first_row + self.select_lines
        if not (channels := channels & self._wired[row]):
            return _GROUNDED
        if channels & ~self._unread[row]:  # A sensor's second reading begins a new scan.
            self._counts.put(self._places, self._world.hall_counts())
            self._rows, self._unread = self._counts.tolist(), self._wired[:]
        self._unread[row] ^= channels
        if self._world.plugged_in:
            return self._rows[row]
        self._world.require_bus()
        return _GROUNDED

    def converter(self, index: int) -> "Mcp3208":
        return Mcp3208(partial(self.sample, index * MUX_CHANNELS))


class Mcp3208:
    """The converter, as its SPI bytes show it. With nothing to sample, its inputs are grounded."""

    def __init__(self, sample: Callable[[int], list[int]] = lambda channels: _GROUNDED) -> None:
        self._sample = sample

    def exchange(self, sent: bytes) -> bytes:
        """Answers the bytes that are clocked in during one fall of the select line."""
        channel, replies = _replies(sent)
        return replies[0 if channel is None else self._sample(1 << channel)[channel]]

    def prepare(self, transfers: list[tuple[bytes, memoryview]]) -> Callable[[], None]:
        """A function that makes these exchanges. Each answer goes into the memory beside it."""
        parsed = [(reply, *_replies(sent)) for sent, reply in transfers]
        conversions = [(reply, n or 0, replies) for reply, n, replies in parsed]
        sample, channels = self._sample, sum({1 << n for _, n, _ in parsed if n is not None})

        def exchange_all() -> None:
            counts = sample(channels)
            for reply, channel, replies in conversions:
                reply[:] = replies[counts[channel]]

        return exchange_all


@cache
def _replies(sent: bytes) -> tuple[int | None, list[bytes]]:
    """The channel that these bytes ask for, if any, and the answer for each count."""
    channel, floating, bits_after = _parse(sent)
    return channel, _answers(floating, 0 if channel is None else bits_after, len(sent))


@cache
def _answers(floating: int, bits_after: int, length: int) -> list[bytes]:
    return [(floating | count << bits_after >> 12).to_bytes(length) for count in range(1 << 12)]


def _parse(sent: bytes) -> tuple[int | None, int, int]:
    """The channel, the bits during which the output floats, and how many follow the null bit.

    The first 1 is the start bit. Then come "single-ended", three bits of channel, a clock for
    sampling, a null bit and the count. A floating line reads as ones here, to catch a missing mask.
    """
    bits = int.from_bytes(sent)
    ones = (1 << 8 * len(sent)) - 1
    bits_after = bits.bit_length() - 7
    if bits_after < 0:
        return None, ones, 0
    header = bits >> bits_after + 2
    channel = header & 0b111 if header & 0b1000 else None  # Nothing is wired as a pair.
    return channel, ones >> bits_after + 1 << bits_after + 1, bits_after


class SpidevModel:
    """Stands in for the kernel: it follows the addresses in each message, as spidev does."""

    def __init__(self, chips: Mapping[str, Mcp3208]) -> None:
        self._chips = chips
        self._opened: dict[int, Mcp3208] = {}
        self._messages: dict[tuple[int, int, bytes], Callable[[], None]] = {}

    def open(self, path: str) -> int:
        if path not in self._chips:
            raise FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT), path)
        descriptor = max(self._opened, default=2) + 1
        self._opened[descriptor] = self._chips[path]
        return descriptor

    def ioctl(self, descriptor: int, request: int, argument: bytes, /) -> None:
        """A message is read once, since the driver sends the same ones over and over."""
        if not (exchange := self._messages.get((descriptor, request, argument))):
            if descriptor not in self._opened:
                raise OSError(errno.EBADF, os.strerror(errno.EBADF))
            if request == SET_MODE:
                return
            exchange = self._opened[descriptor].prepare(_transfers(request, argument))
            self._messages[descriptor, request, argument] = exchange
        exchange()

    def close(self, descriptor: int, /) -> None:
        del self._opened[descriptor]
        self._messages.clear()


def _transfers(request: int, message: bytes) -> list[tuple[bytes, memoryview]]:
    fields = list(TRANSFER.iter_unpack(message))
    if request != message_request(len(fields)):
        raise OSError(errno.EINVAL, os.strerror(errno.EINVAL))
    if [cs_change for *_, cs_change in fields] != [1] * (len(fields) - 1) + [0]:
        raise ValueError("the converter would stay selected, and make no new conversion")
    return [(ctypes.string_at(out, size), _memory(back, size)) for out, back, size, *_ in fields]


def _memory(address: int, length: int) -> memoryview:
    return memoryview((ctypes.c_uint8 * length).from_address(address)).cast("B")
