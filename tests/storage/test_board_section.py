"""Describing a board of somebody else's making."""

import re
from typing import Annotated, Literal

import pytest
from msgspec import Meta

from support.programs import ROOT
from tactiboard.boards.kinds import NONE, PRESENCE, BoardShape
from tactiboard.boards.pins import NO_PINS
from tactiboard.drivers import Driver, DriverSettings, Pin
from tactiboard.model.errors import BadInput
from tactiboard.storage import board_section
from tactiboard.storage.settings import read_settings

EXAMPLES = {path.stem: path.read_text() for path in (ROOT / "docs" / "boards").glob("*.toml")}
# The lines are 1 to 3, and a test's own begin at 4.
PRESENCE_3, PRESENCE_8 = (f"[board]; kind = 'presence'; size = {size}; " for size in (3, 8))
MATRIX = PRESENCE_3 + "driver = 'matrix'; rows = [4, 5, 6]; "
EXPANDER = PRESENCE_8 + "driver = 'mcp23017'; "
MULTIPLEXERS = PRESENCE_8 + "driver = 'ads1015'; "


@pytest.fixture
def read(tmp_path):
    def read(text, shape=None):
        (path := tmp_path / "settings.toml").write_text(text.replace("; ", "\n"))
        return read_settings(path, shape)

    return read


@pytest.mark.parametrize("name", EXAMPLES)
def test_an_example_has_no_controls_and_reads_the_same_however_it_is_typed(read, name):
    text = re.sub("#.*", "", EXAMPLES[name])
    tidy = read(text)
    assert (tidy.shape.size, tidy.pins) == (8, NO_PINS)
    capitals = re.sub(r'^\w+|"\w+"', lambda found: found[0].upper(), text, flags=re.MULTILINE)
    for untidy in (capitals, re.sub(r"\b(0x\w+|\d+)\b(?=[],\n])", r'"\1"', text)):
        assert read(untidy).driver == tidy.driver


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (PRESENCE_3 + "rows = [4]", "2: this kind of board needs a driver; choose from .*liboard"),
        (PRESENCE_3 + "driver = 'matirx'", "4: unknown driver 'matirx'; did you mean 'matrix'"),
        (PRESENCE_3 + "driver = matrix", "4: text needs quotes"),
        (PRESENCE_3 + "driver = 74", "4: driver needs text in quotes"),
        ("[board]; driver = 'lines'; port = 'COM3'", '2: a driver needs kind = "presence"'),
        (MATRIX, r"1: \[board\] needs the setting columns"),
        (MATRIX + "colums = [7, 8, 9]", "6: unknown setting 'colums'; did you mean 'columns'"),
        (MATRIX + "columns = [7, 8]", "6: 3 rows and 2 columns do not make the 9 cells"),
        (MATRIX + "columns = [7, 8, 9, 10]", "6: 3 rows and 4 columns"),
        (MATRIX + "columns = [7, 8, 40]", "6: columns runs from 0 to 27, not 40"),
        (MATRIX + "columns = [7, 8, 4]", "6: GPIO 4 .* more than one job: in rows and in columns"),
        (MATRIX + "columns = [7, 8, 9]; drive = 'up'", "7: unknown drive 'up'; choose from"),
        (MATRIX + "columns = [7, 8, 9]; [pins]; done = [9]", "8: GPIO 9 .* columns and in done"),
        (MATRIX + "columns = [7, 8, 9]; [pins]; menu = 28", "7: a Raspberry Pi has no GPIO 28"),
        (MATRIX.replace("presence", "polarity") + "columns = [7, 8, 9]", "2: .* poles apart"),
        (MATRIX.replace("3", "11") + "columns = [7]", "3: a presence board has size 3 to 10"),
        (EXPANDER + "addresses = [20]", r"5: addresses: .* 0x20 to 0x27, not 20 \(0x14\)"),
        (EXPANDER + "addresses = 0x20", "5: addresses needs a list"),
        (EXPANDER + "addresses = [0x20, 0x21]", "5: addresses allows for 32 sensors, .* 64 cells"),
        (EXPANDER + "addresses = [0x20, 0x20]", "5: addresses has 0x20 twice"),
        (EXPANDER + "addresses = [0x20]; channels = [0]", "6: channels needs the setting tca9548a"),
        (EXPANDER + "addresses = [32, 33, 34, 35]; [pins]; menu = 3", "7: GPIO 3 .* in bus and"),
        (MULTIPLEXERS + "select = [4, 5, 6]", "5: select allows for 32 sensors"),
        (MULTIPLEXERS + "select = [4, 5, 6, 7, 8]", "5: select has 5 pins"),
        (MULTIPLEXERS + "select = [4, 5, 6, 7]; inputs = [0]", "6: inputs allows for 16 sensors"),
        (PRESENCE_8 + "driver = '74hc165'; load=4; clock=5; data=6; chips=7", "8: chips allows"),
        (PRESENCE_3 + "driver = 'liboard'; port = 'COM3'", "3: a LiBoard needs size = 8, not 3"),
        (PRESENCE_8 + "driver = 'liboard'", r"1: \[board\] needs the setting port"),
    ],
    ids=lambda text: text[-30:],
)
def test_a_bad_description_names_the_setting_and_its_line(read, text, message):
    with pytest.raises(BadInput, match=f"line {message}"):
        read(text)


def test_a_given_shape_needs_no_driver_and_one_with_no_sensors_frees_the_drivers_pins(read):
    assert read(PRESENCE_3, BoardShape(PRESENCE, 4)).shape.size == 4
    assert list(read(EXAMPLES["gpio-matrix"], BoardShape(NONE)).driver.gpio_pins()) == []


class OwnSettings(DriverSettings, frozen=True):
    gain: Annotated[float, Meta(gt=0)] = 1.0
    offsets: list[float] = []  # noqa: RUF012
    rate: Literal[9600, 115200] = 9600
    port: int = 0
    corner: tuple[int, int] = (0, 0)
    banks: tuple[tuple[Pin, ...], ...] = ()

    def check(self, size):
        assert self.port != 13, "unlucky"


@pytest.fixture
def read_own(read, monkeypatch):
    own = type("Own", (Driver,), {"Settings": OwnSettings})
    monkeypatch.setattr(board_section, "driver_named", lambda name: own)
    return lambda text: read(PRESENCE_3 + "driver = 'own'; " + text).driver


def test_a_plug_in_may_have_settings_of_any_type(read_own):
    own = read_own("gain = 2; offsets = [0.5, '1,5']; rate = 115200; port = 80; banks = [[4], [5]]")
    assert own == OwnSettings(2.0, [0.5, 1.5], 115200, 80, banks=((4,), (5,)))
    assert own.gpio_pins() == [4, 5]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("gain = 'high'", "5: gain needs a number"),
        ("gain = -1", "5: gain: .* > 0"),
        ("gain = 1,5", "5: "),
        ("corner = [1]", "5: corner: .* length 2"),
        ("rate = 300", "5: unknown rate '300'"),
        ("port = 13", "4: .*AssertionError: unlucky"),
    ],
)
def test_a_mistake_in_a_plug_ins_settings_has_its_line(read_own, text, message):
    with pytest.raises(BadInput, match=f"line {message}"):
        read_own(text)
