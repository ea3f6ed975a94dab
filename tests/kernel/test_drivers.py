"""Each driver, on the real GPIO and I2C libraries, against models of its chips."""

import json
import re
import sys
from pathlib import Path

import pytest

from kernel import other_boards as made
from support.programs import ROOT


def example(name):
    return (ROOT / "docs" / "boards" / f"{name}.toml").read_text()


def described(keys, kind="presence", size=8):
    return f'[board]\nkind = "{kind}"\nsize = {size}\n' + keys.replace("; ", "\n")


SETTINGS = {
    made.HighMatrix: example("gpio-matrix"),
    made.LowMatrix: example("gpio-matrix").replace('drive = "high"', ""),
    made.DirectPins: described(f"driver = 'direct'; inputs = {list(range(17, 26))}", size=3),
    made.Expanders: example("mcp23017"),
    made.ExpandersLeftInBanks: described("driver = 'mcp23017'; addresses = [0x24,0x25,0x26,0x27]"),
    made.ShiftRegisters: described("driver='74HC165'; load=17; clock=27; data=22; chips=8"),
    made.DigitalMultiplexers: described(
        "driver = '74hc4067'; select = [5, 6, 13, 19]; inputs = [17, 27, 22, 23]"
    ),
    made.HallOnAds1015: example("ads1015"),
    made.HallOnMcp3008: described(
        "driver = 'mcp3008'; select = [21, 20, 16, 12]; inputs = [0, 1, 2, 3]", "polarity"
    ),
}
A_MAGNET = 0.05  # The least by which one moves a level.


def probe(board, settings=None):
    (path := board.pi.folder / "settings.toml").write_text(settings or SETTINGS[type(board)])
    board.pi.start(sys.executable, "-P", Path(__file__).with_name("probe.py"), path)


def printed(board):
    assert board.pi.running, board.pi.output
    return [json.loads(line) for line in board.pi.output.split("\n")[:-1]]


def latest(board):
    assert board.pi.running, board.pi.output
    return json.loads(["null", *board.pi.output.split("\n")[:-1]][-1])


def moved(levels, empty):
    """The sensors that have left their empty level, and in which direction."""
    if levels == "lost":
        return {}
    swings = enumerate(level - rest for level, rest in zip(levels, empty, strict=True))
    return {sensor: swing > 0 for sensor, swing in swings if abs(swing) > A_MAGNET}


def until(board, condition):
    board.pi.wait_until(condition)
    return condition()


def lay(board, cell, pole, empty):
    board.show(cell, pole)
    ((sensor, rises),) = until(board, lambda: moved(latest(board), empty)).items()
    board.show(cell, 0)
    until(board, lambda: latest(board) != "lost" and not moved(latest(board), empty))
    return sensor, rises


@pytest.mark.parametrize("make", SETTINGS)
def test_each_cell_moves_a_sensor_of_its_own_and_no_other_pin_is_driven(other_board, make):
    probe(board := other_board(make))
    empty, cells = until(board, lambda: latest(board)), board.size**2
    assert len(empty) == cells
    assert len({lay(board, cell, 1, empty)[0] for cell in range(cells)}) == cells
    assert max(len(moved(levels, empty)) for levels in printed(board)) == 1
    if "polarity" in SETTINGS[make]:
        assert [lay(board, 5, pole, empty)[1] for pole in (1, -1)] == [True, False]
    numbers = set(map(int, re.findall(r"\b\d+\b", SETTINGS[make].partition("driver")[2])))
    assert {pin for pin in range(28) if board.machine.rises[pin]} <= numbers


@pytest.mark.parametrize(
    "make", [made.Expanders, made.ShiftRegisters, made.HallOnAds1015, made.HallOnMcp3008]
)
def test_a_pulled_cable_is_noticed_and_the_board_is_read_again(other_board, make):
    probe(board := other_board(make))
    empty = until(board, lambda: latest(board))
    before = lay(board, 12, 1, empty)
    board.unplug()
    until(board, lambda: latest(board) == "lost")
    board.plug_in()
    until(board, lambda: latest(board) != "lost" and not moved(latest(board), empty))
    assert lay(board, 12, 1, empty) == before


def test_an_expander_that_has_browned_out_gives_no_false_reading(other_board):
    probe(board := other_board(made.Expanders))
    empty = until(board, lambda: latest(board))
    for cell in (3, 30, 60):
        board.machine.i2c_chips[1 + cell // 16].is_powered = False
        lay(board, cell, 1, empty)
    assert max(len(moved(levels, empty)) for levels in printed(board)) == 1


def without(device):
    return lambda board: (board.pi.folder / "dev" / device).unlink()


def spi_on(board):
    (board.pi.folder / "dev/spidev0.0").touch()


def one_chip_off(board):
    board.machine.i2c_chips[3].address = 0


@pytest.mark.parametrize(
    ("make", "mishap", "message"),
    [
        (made.Expanders, without("i2c-1"), "I2C is switched off.* /dev/i2c-1.*do_i2c 0"),
        (made.Expanders, made.OtherBoard.unplug, "does not answer: the TCA9548A at 0x71"),
        (made.Expanders, one_chip_off, "does not answer: the MCP23017 at 0x20 on channel 2"),
        (made.HallOnAds1015, made.OtherBoard.unplug, "does not answer: the ADS1015 at 0x48"),
        (made.HallOnMcp3008, without("spidev0.0"), "SPI is switched off"),
        (made.HallOnMcp3008, made.OtherBoard.unplug, "no MCP3008 .* on /dev/spidev0.0"),
        (made.ShiftRegisters, made.OtherBoard.unplug, "nothing drives GPIO 22"),
        (made.HighMatrix, spi_on, "pins are in use.*switch off.*SPI"),
    ],
)
def test_a_board_that_is_missing_at_the_start_is_named(other_board, make, mishap, message):
    mishap(board := other_board(make))
    probe(board)
    assert board.pi.finish() == 1
    assert re.fullmatch(f".*{message}.*\n", board.pi.output)
