"""The firmware in real MicroPython, seen from the line and from the pins."""

import os
import random
import struct
import subprocess
from collections import Counter
from itertools import count, pairwise

import numpy as np
import pytest

from support import pico_converter
from support.pico import IDENTITY
from support.pico_cable import fill
from support.programs import ROOT, require
from tactiboard.boards.kinds import HALL, READER, REED, BoardShape
from tactiboard.boards.physical import COUNTS_PER_MT, SENSOR_NOISE_MT
from tactiboard.boards.serial import link
from tactiboard.boards.serial.constants import constants_source
from tactiboard.boards.serial.link import Command, Hello, PacketType, Parser, Reading
from tactiboard.model.events import BUTTONS
from tactiboard.model.notation import cells

SHAPES = [
    BoardShape(HALL, 6),
    BoardShape(HALL, 8),
    BoardShape(REED, 6),
    BoardShape(REED, 6, pad=False),
    BoardShape(READER, 10),
]
# What mpremote sends first.
KNOCK = b"\r\x03\r\x01"

sequences = count()


def tell(pico, **overrides):
    pico.cable.to_device(Command(**overrides).framed(next(sequences)))


def listen(pico, duration_ms, step_ms=10):
    data = b""
    for _ in range(duration_ms // step_ms):
        pico.step(step_ms)
        data += pico.cable.from_device()
    return data


def readings(pico, data):
    scans = [packet for packet in Parser().feed(data) if packet.type == PacketType.SCAN]
    return [Reading.parse(packet.body, pico.world.shape) for packet in scans]


def scan(pico):
    tell(pico, scan_hz=100)
    (reading,) = readings(pico, listen(pico, 10))
    return reading


def test_the_committed_constants_are_current():
    assert (ROOT / "firmware/tactiboard_pico/constants.py").read_text() == constants_source()


def test_every_file_compiles_for_the_rp2040(tmp_path):
    sources = sorted((ROOT / "firmware").rglob("*.py"))
    assert ROOT / "firmware/main.py" in sources
    for source in sources:
        command = [require("mpy-cross"), "-march=armv6m", "-o", tmp_path / "out.mpy", source]
        compiled = subprocess.run(command, capture_output=True, text=True)
        assert compiled.returncode == 0, compiled.stderr


@pytest.mark.parametrize("shape", SHAPES, ids=str)
def test_unasked_it_says_only_who_it_is(plug_in_pico, shape):
    packets = Parser().feed(listen(plug_in_pico(shape), 1000))
    assert [Hello.parse(packet.body) for packet in packets] == [Hello(IDENTITY, shape)] * 11
    assert [packet.sequence for packet in packets] == list(range(1, 12))


@pytest.mark.parametrize("shape", SHAPES[:3], ids=str)
def test_every_hall_sensor_arrives_in_its_place(plug_in_pico, shape):
    pico = plug_in_pico(shape)
    sensors = shape.hall_sensors
    # Frames of zeros, and frames with none, are the two hard cases of COBS.
    for counts in (random.Random(1).sample(range(4096), sensors), [0] * sensors, [4095] * sensors):
        pico.world.stuck_counts = dict(enumerate(counts))
        tell(pico, scan_hz=100)
        packet = Parser().feed(listen(pico, 10))[-1]
        assert packet.body[link.SCAN.size :] == struct.pack(f"<{sensors}H", *counts)


def test_the_model_of_the_rp2040s_converter_has_the_errata():
    widths = Counter(pico_converter.code_of(step / 16) for step in range(4096 * 16))
    assert {code for code, width in widths.items() if width > 100} == {512, 1536, 2560, 3584}
    assert set(range(4096)) - set(widths) == {2047}
    assert 2.7 < np.std([pico_converter.convert(1000) for _ in range(5000)]) < 3.1


def test_a_reader_averages_the_converters_noise_away_even_at_its_bad_codes(plug_in_pico):
    pico = plug_in_pico(BoardShape(READER))
    levels = [1536, 2047, 2560, 3584]
    pico.world.stuck_counts = dict(enumerate(levels))
    errors_mt = (np.array([scan(pico).hall for _ in range(50)], float) - levels) / COUNTS_PER_MT
    assert errors_mt.std(axis=0).max() < SENSOR_NOISE_MT / 4
    assert abs(errors_mt).max() < 0.1


def test_a_readers_sensor_that_has_come_off_reads_at_the_rail(plug_in_pico):
    pico = plug_in_pico(BoardShape(READER))
    pico.world.stuck_counts = {2: 0}
    assert [counts < 10 for counts in scan(pico).hall] == [False, False, True, False]


@pytest.mark.parametrize("shape", SHAPES[2:4], ids=str)
def test_every_reed_arrives_in_its_place(plug_in_pico, shape):
    pico = plug_in_pico(shape)
    for bit, cell in enumerate(cells(6)):
        pico.world.stuck_reeds = {cell: True}
        assert scan(pico).reeds == 1 << bit
    pico.world.stuck_reeds = dict.fromkeys(cells(6), True)
    assert scan(pico).reeds == 2**36 - 1


@pytest.mark.parametrize("shape", [*SHAPES[1:3], SHAPES[4]], ids=str)
def test_every_button_and_motor_is_on_its_own_pin(plug_in_pico, shape):
    pico = plug_in_pico(shape)
    for button in BUTTONS:
        pico.world.held = button.bit
        assert scan(pico).held == (button.bit if button.seat in (None, *shape.boxes) else 0)
    for seat in (1, 2, 3, 4):
        tell(pico, motors=1 << (seat - 1))
        pico.step()
        assert pico.motors == ([seat] if seat in shape.boxes else [])


def test_a_tone_outside_the_buzzers_range_is_silence(plug_in_pico):
    pico = plug_in_pico()
    for asked, heard in [(440, 440), (1, None), (55, 55), (3520, 3520), (65535, None), (0, None)]:
        tell(pico, tone_hz=asked)
        pico.step()
        assert pico.tone_hz == heard


@pytest.mark.parametrize("scan_hz", [50, 100, 200])
def test_it_scans_at_the_rate_asked_for(plug_in_pico, scan_hz):
    pico = plug_in_pico(SHAPES[2])
    tell(pico, scan_hz=scan_hz)
    ticks = [reading.ticks_ms for reading in readings(pico, listen(pico, 400, step_ms=1))]
    assert {(b - a) % link.TICKS_PERIOD for a, b in pairwise(ticks)} == {1000 // scan_hz}


def test_the_largest_boards_frames_fit_the_slowest_link(plug_in_pico):
    pico = plug_in_pico(SHAPES[1])
    pico.world.stuck_counts = dict.fromkeys(range(256), 4095)  # No zeros: the longest COBS.
    pico.cable.from_device()
    tell(pico, scan_hz=100)
    one_second = listen(pico, 1000)
    assert len(readings(pico, one_second)) == 100
    assert len(one_second) < 54_100  # About half of the 106 kB/s that it carries.


def test_outputs_go_off_when_the_host_falls_silent_and_scans_stop_later(plug_in_pico):
    pico = plug_in_pico()
    tell(pico, scan_hz=100, motors=0b1001, tone_hz=880)
    listen(pico, 500)
    assert (pico.motors, pico.tone_hz) == ([1, 4], 880)
    assert readings(pico, listen(pico, 10))
    assert (pico.motors, pico.tone_hz) == ([], None)
    assert len(readings(pico, listen(pico, 4000, step_ms=1000))) == 4
    assert not readings(pico, listen(pico, 2000, step_ms=500))


def test_outputs_go_off_although_nobody_reads_the_line(plug_in_pico):
    pico = plug_in_pico(SHAPES[1])
    fill(pico.cable.far_end)
    os.set_blocking(pico.cable.far_end, True)
    tell(pico, scan_hz=100, motors=1)
    pico.step()
    assert pico.motors == [1]
    pico.step(500)
    assert pico.motors == []


def test_neither_noise_nor_a_repeated_packet_keeps_a_motor_running(plug_in_pico):
    pico = plug_in_pico()
    command = Command(motors=1).framed(7)
    pico.cable.to_device(command)
    pico.step()
    assert pico.motors == [1]
    for _ in range(5):
        pico.cable.to_device(b"AT\r" + command)
        pico.step(100)
    assert pico.motors == []


def test_modem_commands_and_control_characters_change_nothing(plug_in_pico):
    pico = plug_in_pico()
    noises = [b"AT\r", b"AT+GCAP\r\n", b"~\x00x\xf0~", b"\x03\x03", b"\x04", b"AT\r\x03"]
    for noise in [*noises, bytes(range(256)), pico.cable.from_device()]:
        pico.cable.to_device(noise)
        assert not readings(pico, listen(pico, 100))
        assert (pico.motors, pico.tone_hz, pico.at_prompt) == ([], None, False)
    assert not pico.heeds_ctrl_c
    assert scan(pico).hall.tolist() == pico.counts.tolist()


def test_mpremotes_knock_is_not_heeded_during_a_game(plug_in_pico):
    pico = plug_in_pico()
    tell(pico, scan_hz=100)
    listen(pico, 100)
    pico.cable.to_device(KNOCK)
    assert len(readings(pico, listen(pico, 100))) == 10


def test_after_a_knock_that_nobody_follows_up_it_starts_again(plug_in_pico):
    pico = plug_in_pico()
    tell(pico, motors=1)
    listen(pico, 100)
    pico.cable.to_device(KNOCK)
    assert listen(pico, 10).endswith(b"raw REPL; CTRL-B to exit\r\n>")
    assert pico.motors == []
    pico.step(5000)
    assert scan(pico)


def test_a_crash_switches_the_outputs_off_and_it_starts_again(plug_in_pico):
    pico = plug_in_pico()
    pico.unplug()
    with (pico.flash / "tactiboard_pico/controls.py").open("a") as source:
        source.write("    def held(self):\n        raise MemoryError\n")
    pico.plug_in()
    tell(pico, motors=1, tone_hz=440)
    pico.step()
    assert (pico.motors, pico.tone_hz) == ([1], 440)
    tell(pico, scan_hz=100, motors=1, tone_hz=440)
    pico.step()
    assert "MemoryError" in pico.errors
    assert (pico.motors, pico.tone_hz, pico.at_prompt) == ([], None, True)
    pico.step(5000)
    assert not pico.at_prompt
