"""The power budget. Currents are data-sheet figures, rounded up, and none is measured."""

from collections.abc import Iterator
from math import ceil
from typing import NamedTuple

from circuits.hub import module_places
from circuits.parts_lists import BOARDS
from circuits.tables import as_csv
from tactiboard.boards.kinds import BoardKind
from tactiboard.boards.physical import MUX_CHANNELS, PAD_CHANNELS

SENSORS, MOTORS, ADAPTOR = "sensors' 3.3 V", "motors' 3.3 V", "5 V adaptor"
COMPUTER_3V3, COMPUTER_5V = "computer's 3.3 V", "computer's 5 V"
# A computer's two limits are a USB port's 500 mA, less 50 mA for the Pico. A Pi can give more.
LIMITS_MA = {SENSORS: 3000, MOTORS: 800, ADAPTOR: 4000, COMPUTER_3V3: 100, COMPUTER_5V: 350}

SENSOR_MA = (6, 10)
# A motor draws most as it starts.
MOTOR_MA = (80, 120)
CONVERTER_MA = (0.4, 0.6)


class Load(NamedTuple):
    """Parts of one kind, and the current that each draws from a supply."""

    supply: str
    name: str
    quantity: int
    each_ma: tuple[float, float]
    """Typical, and at most."""


def _loads(kind: BoardKind, size: int) -> Iterator[Load]:
    if kind.has_reeds:
        yield Load(COMPUTER_3V3, "sensor", len(PAD_CHANNELS), SENSOR_MA)
        yield Load(COMPUTER_3V3, "converter", 1, CONVERTER_MA)
        yield Load(COMPUTER_5V, "motor", kind.seat_count, MOTOR_MA)
        yield Load(COMPUTER_5V, "loudspeaker", 1, (35, 70))
        return
    modules = len(module_places(size))
    yield Load(SENSORS, "sensor", modules * MUX_CHANNELS, SENSOR_MA)
    yield Load(SENSORS, "amplifier and multiplexer", modules, (1.5, 2.5))
    yield Load(SENSORS, "converter", 2, CONVERTER_MA)
    yield Load(SENSORS, "buffer, LED and regulator's divider", 1, (18, 25))
    yield Load(MOTORS, "motor", kind.seat_count, MOTOR_MA)
    yield Load(ADAPTOR, "regulators' own current", 1, (25, 60))
    yield Load(ADAPTOR, "loudspeaker", 1, (40, 85))


def _rows(build: str) -> Iterator[tuple[object, ...]]:
    loads = list(_loads(*BOARDS[build]))
    for supply in dict.fromkeys(load.supply for load in loads):
        for load in loads:
            if load.supply == supply:
                yield build, supply, load.name, load.quantity, *_milliamps([load]), ""
        # A linear regulator takes from the adaptor all that it gives.
        fed = [load for load in loads if supply in (load.supply, ADAPTOR)]
        yield build, supply, "total", "", *_milliamps(fed), LIMITS_MA[supply]


def _milliamps(loads: list[Load]) -> list[int]:
    return [ceil(sum(load.quantity * load.each_ma[case] for load in loads)) for case in (0, 1)]


def power_budget() -> str:
    header = ("build", "supply", "load", "quantity", "typical mA", "most mA", "limit mA")
    return as_csv(header, (row for build in BOARDS for row in _rows(build)))
