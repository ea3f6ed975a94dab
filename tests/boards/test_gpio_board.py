import errno
import gc
import time
from dataclasses import replace
from itertools import pairwise
from types import SimpleNamespace

import numpy as np
import pytest
from gpiozero import Device

from tactiboard.boards.clock import VirtualClock
from tactiboard.boards.gpio.board import GpioBoard
from tactiboard.boards.kinds import HALL, REED, BoardShape
from tactiboard.boards.physical import TONE_RANGE_HZ
from tactiboard.model.errors import BadInput
from tactiboard.model.events import BUTTONS
from tactiboard.model.notation import Cell, cells
from tactiboard.sim.pins import MockWiring, Pulse
from tactiboard.sim.world import World

HALL_6, HALL_8 = BoardShape(), BoardShape(size=8)
REED_6, BARE_REED = BoardShape(REED), BoardShape(REED, pad=False)
SHAPES = [HALL_6, HALL_8, REED_6, BARE_REED]
HALL_PINS = HALL.pi_pins
CODE = (2, -1, 0, 2)


def wire(shape=HALL_6, pins=None):
    world, clock = World(shape, seed=3), VirtualClock()
    wiring = MockWiring(world, pins or shape.kind.pi_pins, clock)
    return SimpleNamespace(world=world, clock=clock, wiring=wiring)


def number_the_sensors(world):
    world.stuck_counts = {sensor: 4095 - 15 * sensor for sensor in range(world.shape.hall_sensors)}
    return list(world.stuck_counts.values())


def outputs(wiring):
    return [pin for pin in wiring.factory.pins.values() if pin.function == "output"]


@pytest.mark.parametrize("batched", [True, False])
@pytest.mark.parametrize("shape", SHAPES)
def test_every_frame_is_exactly_one_reading_of_the_world(shape, batched):
    rig, twin = wire(shape), World(shape, seed=3)
    board = rig.wiring.open_board(batched=batched)
    frames, expected = [], []
    for cell in (Cell(0, 0), Cell(5, 2), Cell(1, 5), Cell(4, 4)):
        for world in (rig.world, twin):
            world.bring(cell, CODE)
        frames.append(board.scan(10).frame)
        expected.append((twin.hall_counts().tolist(), twin.reeds()))
    assert [(frame.hall.tolist(), frame.reeds) for frame in frames] == expected
    assert Device.pin_factory is None


@pytest.mark.parametrize(
    ("cell", "spot", "select", "channel", "mux_channel"),
    [("a1", 0, 8, 0, 0), ("b1", 2, 8, 0, 6), ("c4", 1, 8, 5, 9), ("h8", 3, 7, 7, 15)],
)
def test_the_model_is_wired_as_the_board_is_built(cell, spot, select, channel, mux_channel):
    rig = wire(HALL_8)
    rig.world.stuck_counts[rig.world.sensor(Cell.parse(cell), spot)] = 0xABC
    for bit, number in enumerate((22, 23, 24, 25)):
        rig.wiring.drive(number, mux_channel >> bit & 1)
    sent = bytes([0b110 | channel >> 2, channel << 6 & 0xFF, 0])
    assert rig.wiring.converters[select].exchange(sent) == b"\xff\xea\xbc"


def test_each_step_of_a_scan_changes_one_select_line():
    rig = wire(HALL_8)
    steps = []
    ioctl = rig.wiring.kernel.ioctl

    def watch(*arguments):
        steps.append(tuple(rig.wiring.factory.pin(n).state for n in HALL_PINS.mux_select))
        ioctl(*arguments)

    rig.wiring.kernel.ioctl = watch
    board = rig.wiring.open_board()
    steps.clear()
    board.scan(10)
    board.scan(10)
    assert steps[::2] == steps[1::2]
    assert (len(steps), len(set(steps))) == (64, 16)
    assert all(np.not_equal(*pair).sum() == 1 for pair in pairwise(steps[::2]))


def test_the_buffers_that_the_kernel_is_given_outlive_garbage_collection():
    rig = wire(HALL_8)
    expected = number_the_sensors(rig.world)
    board = rig.wiring.open_board()
    gc.collect()
    # These would take the place of any buffer that was freed, and the scan would write into them.
    litter = [np.zeros((8, 3), np.uint8) for _ in range(200)]
    assert board.scan(10).frame.hall.tolist() == expected
    assert not np.any(litter)


def test_a_kernel_that_refuses_batches_gets_the_plain_path():
    def refuse(*arguments):
        raise OSError(errno.EMSGSIZE, "Message too long")

    rig = wire()
    assert rig.wiring.open_board().description == "mock pins, batched SPI through spidev"
    rig = wire()
    expected = number_the_sensors(rig.world)
    rig.wiring.kernel.ioctl = refuse
    board = rig.wiring.open_board()
    assert board.description == "mock pins, plain SPI through gpiozero"
    assert board.scan(10).frame.hall.tolist() == expected


@pytest.mark.parametrize("pins", [replace(HALL_PINS, spi_selects=(7, 8)), HALL.pico_pins])
def test_other_pins_give_the_same_frame(pins):
    rig = wire(HALL_6, pins)
    expected = number_the_sensors(rig.world)
    assert rig.wiring.open_board().scan(10).frame.hall.tolist() == expected


def test_a_bus_error_loses_one_scan_and_leaves_the_multiplexers_in_step():
    rig = wire()
    expected = number_the_sensors(rig.world)
    ioctl, calls = rig.wiring.kernel.ioctl, iter(range(999))

    def fail_once(*arguments):
        if next(calls) == 15:
            raise OSError(errno.ETIMEDOUT, "timed out")
        ioctl(*arguments)

    rig.wiring.kernel.ioctl = fail_once
    board = rig.wiring.open_board()
    assert board.scan(10) is None
    assert board.scan(10).frame.hall.tolist() == expected


def test_an_unplugged_board_reads_at_the_low_rail_and_comes_back():
    rig = wire()
    board = rig.wiring.open_board()
    rig.world.plugged_in = False
    assert max(board.scan(10).frame.hall) == 0
    rig.world.plugged_in = True
    assert min(board.scan(10).frame.hall) > 1900


def test_each_reed_has_its_own_bit():
    rig = wire(BARE_REED)
    board = rig.wiring.open_board()
    for bit, cell in enumerate(cells(6)):
        rig.world.stuck_reeds = {cell: True}
        assert board.scan(10).frame.reeds == 1 << bit


def test_three_reeds_show_a_fourth_only_without_a_diode():
    rig = wire(REED_6)
    board = rig.wiring.open_board()
    rig.world.stuck_reeds = dict.fromkeys([Cell(0, 0), Cell(1, 0), Cell(0, 1)], True)
    assert board.scan(10).frame.reeds == 0b01_000011
    rig.world.missing_diodes = {Cell(0, 0)}
    assert board.scan(10).frame.reeds == 0b11_000011


def test_no_reed_row_is_ever_driven_high_which_a_missing_diode_would_short():
    rig = wire(REED_6)
    levels, drive = set(), rig.wiring.drive

    def watch(number, level, hz=None):
        if number in REED.pi_pins.reed_rows:
            levels.add(level)
        drive(number, level, hz)

    rig.wiring.drive = watch
    rig.wiring.open_board().scan(10)
    assert levels == {0, None}


@pytest.mark.parametrize("shape", [HALL_6, REED_6])
def test_buttons_are_polled_so_that_they_need_no_edges(shape):
    rig = wire(shape)
    board = rig.wiring.open_board()
    for button in BUTTONS:
        rig.world.held = button.bit
        assert board.scan(10).held == (button.bit if button.seat in (*shape.seats, None) else 0)
    assert all(pin.when_changed is None for pin in rig.wiring.factory.pins.values())


def test_scans_are_paced_and_stamped_by_the_clock_alone(monkeypatch):
    monkeypatch.delattr(time, "sleep")
    board = wire().wiring.open_board(scan_hz=50)
    assert board.scan(5) is None
    assert [board.scan(100).frame.t_ms for _ in range(3)] == [20, 40, 60]


def test_each_seat_has_its_own_motor():
    rig = wire()
    board = rig.wiring.open_board()
    for seat, number in zip(HALL_6.seats, HALL_PINS.motors, strict=True):
        board.set_motor(seat, True)
        assert rig.wiring.factory.pin(number).state
        assert rig.wiring.motor_pulses(seat) == []
        rig.clock.sleep_ms(120)
        board.set_motor(seat, False)
    pulses = [rig.wiring.motor_pulses(seat) for seat in HALL_6.seats]
    assert pulses == [[Pulse(start, 120, None)] for start in (0, 120, 240, 360)]


def test_the_buzzer_plays_the_whole_range_in_hertz():
    rig = wire()
    board = rig.wiring.open_board()
    low, high = TONE_RANGE_HZ
    for hz in (low, 100, None, None, high, high, None):
        board.set_tone(hz)
        assert rig.wiring.tone_hz == hz
        rig.clock.sleep_ms(50)
    assert rig.wiring.buzzer_pulses() == [(0, 50, low), (50, 50, 100), (200, 100, high)]


def test_closing_switches_everything_off_even_if_one_pin_fails():
    def fail_once(value):
        del broken._set_state
        raise OSError("the pin is busy")

    rig = wire()
    board = rig.wiring.open_board()
    for seat in HALL_6.seats:
        board.set_motor(seat, True)
    board.set_tone(440)
    broken = rig.wiring.factory.pin(HALL_PINS.motors[2])
    broken._set_state = fail_once
    board.close()
    board.close()
    assert not any(rig.wiring.motor_on(seat) for seat in HALL_6.seats)
    assert rig.wiring.tone_hz is None
    assert outputs(rig.wiring) == []


def test_a_failed_open_lets_go_of_all_it_took():
    rig = wire()
    open_device, opened, closed = rig.wiring.kernel.open, [], []

    def open_only_the_first(path):
        opened.append(open_device(path if not opened else "/dev/spidev9.9"))
        return opened[-1]

    kernel = SimpleNamespace(open=open_only_the_first, close=closed.append)
    # Holding the traceback keeps the garbage collector from freeing the pins in the driver's place.
    with pytest.raises(FileNotFoundError) as kept_alive:
        GpioBoard(HALL_6, HALL_PINS, rig.wiring.factory, rig.clock, kernel=kernel)
    assert closed == opened != []
    assert rig.wiring.open_board().scan(10), kept_alive


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"mux_select": (22, 23, 24)}, "needs 4 pins in mux_select, not 3"),
        ({"spi_selects": (8,)}, "needs 2 pins in spi_selects, not 1"),
        ({"buzzer": 10}, "GPIO 10 is given more than one job"),
        ({"menu": 40}, "no GPIO 40"),
    ],
)
def test_wiring_that_cannot_work_is_refused_by_name(changes, message):
    with pytest.raises(BadInput, match=message):
        wire(HALL_6, replace(HALL_PINS, **changes)).wiring.open_board()
