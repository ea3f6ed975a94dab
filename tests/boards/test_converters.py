import ctypes
import os
import subprocess
from types import SimpleNamespace

import pytest
from gpiozero import MCP3208

from support.programs import require
from tactiboard.boards.clock import VirtualClock
from tactiboard.boards.gpio.converters import SET_MODE, BatchedBus, Linux, Replies, command
from tactiboard.boards.kinds import REED, BoardShape
from tactiboard.boards.physical import MUX_SETTLE_US, SPI_HZ
from tactiboard.sim.pins import MockWiring
from tactiboard.sim.world import World

READ_AS_THE_KERNEL_DOES = r"""
#include <linux/spi/spidev.h>
#include <stdio.h>

int main(void) {
    struct spi_ioc_transfer t;
    printf("%u %u\n", (unsigned) SPI_IOC_WR_MODE, (unsigned) SPI_IOC_MESSAGE(3));
    while (fread(&t, sizeof t, 1, stdin))
        printf("%llu %llu %u %u %u %u %u %u\n", t.tx_buf, t.rx_buf, t.len, t.speed_hz,
               t.bits_per_word, t.cs_change, t.delay_usecs, t.tx_nbits | t.rx_nbits);
}
"""


def test_a_message_means_to_the_kernels_header_what_it_means_to_us(tmp_path):
    program = tmp_path / "read"
    build = [require("gcc"), "-x", "c", "-o", program, "-"]
    subprocess.run(build, input=READ_AS_THE_KERNEL_DOES, text=True, check=True)
    calls = []
    replies = Replies(9)
    kernel = SimpleNamespace(ioctl=lambda *call: calls.append(call))
    read = BatchedBus(kernel, [5]).prepare(0, {0: 0, 8: 5, 4: 7}, replies)
    read()

    descriptor, request, message = calls[-1]
    printed = subprocess.run([program], input=message, capture_output=True, check=True).stdout
    requests, *transfers = [list(map(int, line.split())) for line in printed.splitlines()]
    assert (descriptor, requests) == (5, [SET_MODE, request])
    sent = [ctypes.string_at(transfer[0], 3).hex() for transfer in transfers]
    assert sent == ["060000", "074000", "07c000"]
    assert [transfer[1:] for transfer in transfers] == [
        [replies.buffer.buffer_info()[0] + offset, 3, 1_000_000, 8, cs_change, 0, 0]
        for offset, cs_change in [(0, 1), (24, 1), (12, 0)]
    ]


def test_gpiozeros_own_mcp3208_driver_agrees_with_the_model():
    world = World(BoardShape(REED))
    world.stuck_counts = {0: 1, 1: 4095, 2: 2048, 3: 0xA5A}
    factory = MockWiring(world, REED.pi_pins, VirtualClock()).factory
    for channel, counts in world.stuck_counts.items():
        with MCP3208(channel, select_pin=8, pin_factory=factory) as converter:
            assert converter.raw_value == counts


def test_a_multiplexer_has_settled_before_its_sample_is_held():
    leading_zeros = 24 - int.from_bytes(command(0)).bit_length()
    clocks_to_sampling = leading_zeros + 5
    assert clocks_to_sampling / SPI_HZ * 1e6 >= MUX_SETTLE_US


def test_two_programs_cannot_hold_one_device(tmp_path):
    device = tmp_path / "spidev0.0"
    device.touch()
    first = Linux().open(str(device))
    with pytest.raises(BlockingIOError):
        Linux().open(str(device))
    os.close(first)
    os.close(Linux().open(str(device)))


def test_the_real_ioctl_takes_our_arguments_and_an_ordinary_file_refuses_them(tmp_path):
    with (tmp_path / "file").open("w") as file, pytest.raises(OSError, match="ioctl"):
        BatchedBus(Linux(), [file.fileno()])
