"""Plants a fault, written as `KIND:PLACE`, so that it reads as it would on the real circuits."""

import re
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from tactiboard.boards.physical import COUNTS_PER_MT, SPOTS_MM
from tactiboard.model.errors import BadInput, unknown
from tactiboard.model.events import MAX_COUNTS, Button, Key
from tactiboard.model.notation import Cell, Seat
from tactiboard.model.texts import Text, any_of
from tactiboard.model.tiles.codes import SPOT_NAMES
from tactiboard.model.tiles.tileset import TileSet
from tactiboard.sim.world import PAD, Place
from tactiboard.tools.doctor.bench import ANY_MAGNET
from tactiboard.tools.doctor.circuit import Circuit
from tactiboard.tools.doctor.simulated.world import FaultyWorld

_NOISY_MT = 0.4
_WEAK_GAIN = 0.25  # That of a DRV5055A3, which looks the same.
_FROZEN_COUNTS = 2060

# What each word in a form of fault stands for, and an example.
_WORDS = {
    "SENSOR": (r"((?:[a-z]\d|pad)\.[ns][ew])", "c3.nw"),
    "MODULE": (r"m(\d{1,2})", "M5"),
    "LINE": (r"s([0-3])", "S2"),
    "CELL": (r"([a-z]\d\d?)", "c3"),
    "ROW": (r"row(\d\d?)", "row2"),
    "COLUMN": (r"column([a-z])", "columnb"),
    "BUTTON": (r"(menu|done\d|ask\d)", "done1"),
    "MOTOR": (r"motor(\d)", "motor1"),
    "TILE": (r"tile(\d{1,3})", "tile05"),
    "SPOT": (r"([ns][ew])", "nw"),
    "RATE": (r"([1-9]\d?)", "30"),
    "FACTOR": (r"(-?\d(?:\.\d+)?)", "0.6"),
    "COUNTS": (r"(-?\d{1,3})", "60"),
}


def faulty_world(circuit: Circuit, tiles: TileSet, faults: Iterable[str], seed: int) -> FaultyWorld:
    world = FaultyWorld(circuit.shape, tiles, seed)
    for fault in faults:
        _plant(world, circuit, fault)
    return world


def _plant(world: FaultyWorld, circuit: Circuit, fault: str) -> None:
    kind, _, place = fault.strip().lower().partition(":")
    try:
        forms = _Planter(world, circuit).forms()
        if kind not in forms:
            raise unknown("fault", kind, forms)
        for form, action in forms[kind].items():
            pattern = re.sub("[A-Z]+", lambda word: _WORDS[word[0]][0], re.escape(form))
            if found := re.fullmatch(pattern, place):
                action(*found.groups())
                return
        examples = (re.sub("[A-Z]+", lambda word: _WORDS[word[0]][1], f) for f in forms[kind])
        raise BadInput(
            "after {kind}: comes a place such as {examples}", kind=kind, examples=any_of(examples)
        )
    except BadInput as error:
        raise BadInput("--fault {fault!r}: {cause}", fault=fault[:40], cause=error) from None


class _Planter:
    """Knows each form of fault, and reads the names of the parts in it."""

    def __init__(self, world: FaultyWorld, circuit: Circuit) -> None:
        self._world = world
        self._circuit = circuit
        self._come_off, self._at_supply = (MAX_COUNTS, 0) if circuit.inverts else (0, MAX_COUNTS)

    def forms(self) -> dict[str, dict[str, Callable[..., object]]]:
        world, sensor, module = self._world, self._sensor, self._module
        return {
            "dead": {
                "SENSOR": lambda name: self._hold(sensor(name), self._come_off),
                "MODULE": lambda number: self._hold(module(number), MAX_COUNTS),
                "CELL": lambda name: world.stuck_reeds.update({self._reed(name): False}),
                "BUTTON": lambda name: world.button_read_as.update({self._button(name): None}),
                "MOTOR": lambda seat: world.motor_shakes.update({self._seat(seat): None}),
                "buzzer": lambda: setattr(world, "buzzer_sounds", False),
            },
            "stuck": {
                "SENSOR": lambda name: self._hold(sensor(name), self._at_supply),
                "CELL": lambda name: world.stuck_reeds.update({self._reed(name): True}),
                "BUTTON": lambda name: setattr(world, "held", world.held | self._button(name).bit),
                "MOTOR": lambda seat: world.stuck_motors.add(self._seat(seat)),
            },
            "frozen": {"SENSOR": lambda name: self._hold(sensor(name), _FROZEN_COUNTS)},
            "loose": {
                "SENSOR": lambda name: world.loose.update({sensor(name)[0]: self._come_off}),
                "MODULE": lambda number: world.loose.update(dict.fromkeys(module(number), 0)),
            },
            "noisy": {
                "SENSOR": lambda name: world.noise_mt.put(sensor(name), _NOISY_MT),
                "MODULE": lambda number: world.noise_mt.put(module(number), _NOISY_MT),
                "MOTOR": lambda seat: world.noisy_motors.add(self._seat(seat)),
            },
            "deaf": self._gains(0),
            "weak": self._gains(_WEAK_GAIN),
            "reversed": self._gains(-1)
            | {"TILE.SPOT": lambda number, spot: self._remake(number, spot, -1)},
            "bridged": {"SENSOR,SENSOR": lambda a, b: world.bridges.append(sensor(a) + sensor(b))},
            "swapped": {
                "SENSOR,SENSOR": lambda a, b: self._swap(sensor(a), sensor(b)),
                "MODULE,MODULE": lambda a, b: self._swap(module(a), module(b)),
                "MODULE.LINE,LINE": self._cross_selects,
                "BUTTON,BUTTON": self._swap_buttons,
                "MOTOR,MOTOR": self._swap_motors,
                "ROW,ROW": lambda a, b: self._swap_wires(f"a{a}", f"a{b}"),
                "COLUMN,COLUMN": lambda a, b: self._swap_wires(f"{a}1", f"{b}1"),
            },
            "turned": {"MODULE": self._turn},
            "select": {"MODULE.LINE": self._cut_select},
            "missing": {
                "MODULE": lambda number: self._hold(module(number), 0),
                "pad": lambda: self._hold([sensor(f"pad.{spot}")[0] for spot in SPOT_NAMES], 0),
                "TILE": lambda number: world.lost_tiles.add(self._tile(number)),
                "TILE.SPOT": lambda number, spot: self._remake(number, spot, 0),
            },
            "doubled": {"TILE": lambda number: world.box.append(world.box[self._tile(number)])},
            "diode": {"CELL": lambda name: world.missing_diodes.add(self._reed(name))},
            "magnet": {"CELL": self._leave_tile, PAD: lambda: self._leave_tile(PAD)},
            "slow": {"RATE": lambda hz: setattr(world, "most_scans_hz", int(hz))},
            "strength": {"FACTOR": lambda by: np.multiply(world.gain, float(by), out=world.gain)},
            "noise": {"COUNTS": lambda n: world.noise_mt.fill(abs(int(n)) / COUNTS_PER_MT)},
            **{name: {"COUNTS": partial(self._flaw, name)} for name in ("offset", "hum", "sag")},
        }

    def _gains(self, factor: float) -> dict[str, Callable[..., object]]:
        gain = self._world.gain
        return {
            "SENSOR": lambda name: np.multiply.at(gain, self._sensor(name), factor),
            "MODULE": lambda number: np.multiply.at(gain, self._module(number), factor),
        }

    def _flaw(self, name: str, counts: str) -> None:
        level: dict[str, Any] = {f"{name}_counts": int(counts)}
        self._world.flaws = replace(self._world.flaws, **level)

    def _hold(self, sensors: list[int], counts: int) -> None:
        self._world.stuck_counts |= dict.fromkeys(sensors, counts)

    def _swap(self, first: list[int], second: list[int]) -> None:
        self._world.crossed |= dict(zip(first + second, second + first, strict=True))

    def _rewire(self, number: str, source: Callable[[int], int]) -> None:
        sensors = self._module(number)
        self._world.crossed |= {own: sensors[source(c)] for c, own in enumerate(sensors)}

    def _cut_select(self, number: str, line: str) -> None:
        self._rewire(number, lambda channel: channel & ~(1 << int(line)))

    def _cross_selects(self, number: str, first: str, second: str) -> None:
        order = list(range(4))
        order[int(first)], order[int(second)] = int(second), int(first)
        self._rewire(number, lambda c: sum((c >> line & 1) << to for line, to in enumerate(order)))

    def _turn(self, number: str) -> None:
        """A quarter turn clockwise."""
        places = [(x + dx, y + dy) for y in (-24, 24) for x in (-24, 24) for dx, dy in SPOTS_MM]
        self._rewire(number, lambda c: places.index((places[c][1], -places[c][0])))

    def _swap_buttons(self, first: str, second: str) -> None:
        a, b = self._button(first), self._button(second)
        self._world.button_read_as |= {a: b, b: a}

    def _swap_motors(self, first: str, second: str) -> None:
        a, b = self._seat(first), self._seat(second)
        self._world.motor_shakes |= {a: b, b: a}

    def _swap_wires(self, first: str, second: str) -> None:
        a, b = self._reed(first), self._reed(second)
        columns, rows = {a.column: b.column, b.column: a.column}, {a.row: b.row, b.row: a.row}
        read_as = self._world.reed_read_as
        for cell in self._circuit.cells:
            column, row = read_as.get(cell, cell)
            read_as[cell] = Cell(columns.get(column, column), rows.get(row, row))

    def _remake(self, number: str, spot: str, factor: int) -> None:
        index = self._tile(number)
        levels = list(self._world.box[index])
        if not levels[SPOT_NAMES.index(spot)]:
            raise BadInput("tile {number} has no magnet at {spot}", number=number, spot=spot)
        levels[SPOT_NAMES.index(spot)] *= factor
        if not any(levels):
            raise BadInput("tile {number} must keep one magnet", number=number)
        self._world.box[index] = tuple(levels)

    def _leave_tile(self, name: str) -> None:
        if name == PAD:
            self._sensor("pad.nw")  # Raises if there is no pad.
        elif not self._circuit.shape.senses_cells:
            self._sensor("pad.nw")
            raise BadInput("a reader has sensors only under its pad")
        place: Place = PAD if name == PAD else Cell.parse(name, self._circuit.shape.size)
        self._world.bring(
            place, self._world.box[0] if self._circuit.shape.reads_tiles else ANY_MAGNET
        )

    def _sensor(self, name: str) -> list[int]:
        names = [self._circuit.spot(sensor) for sensor in range(self._circuit.shape.hall_sensors)]
        if name not in names:
            span = (
                Text("they run from {first} to {last}", first=names[0], last=names[-1])
                if names
                else Text("it has none")
            )
            raise BadInput("this board has no sensor {name}; {span}", name=name, span=span)
        return [names.index(name)]

    def _module(self, number: str) -> list[int]:
        if int(number) not in self._circuit.modules:
            known = ", ".join(f"M{module}" for module in self._circuit.modules) or Text("none")
            raise BadInput(
                "this board has no module M{number}; it has {modules}", number=number, modules=known
            )
        return self._circuit.modules[int(number)]

    def _reed(self, name: str) -> Cell:
        if not self._circuit.shape.has_switches:
            raise BadInput("this board has no reeds; add --board reed, or name a sensor as c3.nw")
        return Cell.parse(name, self._circuit.shape.size)

    def _seat(self, number: str) -> Seat:
        if int(number) not in self._circuit.shape.boxes:
            raise BadInput("this board has no seat {seat}", seat=number)
        return Seat(int(number))

    def _button(self, name: str) -> Button:
        return (
            Button(Key.MENU) if name == Key.MENU else Button(Key(name[:-1]), self._seat(name[-1]))
        )

    def _tile(self, number: str) -> int:
        if not 1 <= int(number) <= len(self._world.tiles.tiles):
            raise BadInput("the set has tiles 01 to {last:02}", last=len(self._world.tiles.tiles))
        return int(number) - 1
