"""Models of the multiplexers, the converters and Linux's spidev, at the level of SPI bytes."""

import ctypes
import errno
import os
from collections.abc import Callable, Mapping
from functools import cache, partial

from tactiboard.boards.gpio.converters import SET_MODE, TRANSFER, message_request
from tactiboard.boards.gpio.sensors import hall_wires
from tactiboard.boards.physical import CONVERTER_CHANNELS, PAD_CHANNELS
from tactiboard.sim.world import World


class AnalogInputs:
    """What reaches the converters from a world's Hall sensors, through the multiplexers."""

    def __init__(self, world: World) -> None:
        self.select_lines = 0
        self._world = world
        self._wires: list[tuple[int, int]]
        if world.shape.has_hall_cells:
            self._wires = [(wire.module, wire.mux_channel) for wire in hall_wires(world.shape.size)]
        else:
            self._wires = [(channel, 0) for channel in PAD_CHANNELS if world.shape.has_pad]
        self._unread: dict[tuple[int, int], int] = {}

    def sample(self, first_input: int, channel: int) -> int:
        wire = (first_input + channel, self.select_lines)
        counts = self._unread.pop(wire, None)
        if counts is None:
            if wire not in self._wires:
                return 0
            # A sensor is being read for the second time, so a new scan has begun.
            self._unread = dict(zip(self._wires, self._world.hall_counts().tolist(), strict=True))
            counts = self._unread.pop(wire)
        if self._world.plugged_in:
            return counts
        self._world.require_bus()
        return 0

    def converter(self, index: int) -> "Mcp3208":
        return Mcp3208(partial(self.sample, index * CONVERTER_CHANNELS))


class Mcp3208:
    """The converter, as its SPI bytes show it."""

    def __init__(self, sample: Callable[[int], int]) -> None:
        self._sample = sample

    def exchange(self, sent: bytes) -> bytes:
        """Answers the bytes that are clocked in during one fall of the select line."""
        channel, floating, bits_after = _parse(sent)
        counts = 0 if channel is None else self._sample(channel)
        return (floating | counts << bits_after >> 12).to_bytes(len(sent))


@cache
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
        self._messages: dict[tuple[int, bytes], list[tuple[memoryview, memoryview]]] = {}

    def open(self, path: str) -> int:
        if path not in self._chips:
            raise FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT), path)
        descriptor = max(self._opened, default=2) + 1
        self._opened[descriptor] = self._chips[path]
        return descriptor

    def ioctl(self, descriptor: int, request: int, argument: bytes, /) -> None:
        if descriptor not in self._opened:
            raise OSError(errno.EBADF, os.strerror(errno.EBADF))
        if request == SET_MODE:
            return
        transfers = self._messages.get((request, argument))
        if transfers is None:
            transfers = self._messages[request, argument] = _transfers(request, argument)
        exchange = self._opened[descriptor].exchange
        for sent, reply in transfers:
            reply[:] = exchange(sent.tobytes())

    def close(self, descriptor: int, /) -> None:
        del self._opened[descriptor]
        self._messages.clear()


def _transfers(request: int, message: bytes) -> list[tuple[memoryview, memoryview]]:
    fields = list(TRANSFER.iter_unpack(message))
    if request != message_request(len(fields)):
        raise OSError(errno.EINVAL, os.strerror(errno.EINVAL))
    if [cs_change for *_, cs_change in fields] != [1] * (len(fields) - 1) + [0]:
        raise ValueError("the converter would stay selected, and make no new conversion")
    return [(_memory(out, length), _memory(back, length)) for out, back, length, *_ in fields]


def _memory(address: int, length: int) -> memoryview:
    return memoryview((ctypes.c_uint8 * length).from_address(address)).cast("B")
