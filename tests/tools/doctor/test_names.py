"""Holds the names that findings give against the circuits in `hardware`."""

import ast
import re
import runpy
from dataclasses import asdict
from functools import cache

import numpy as np
import pytest

from support.programs import ROOT
from tactiboard.boards.kinds import HALL, REED, BoardShape
from tactiboard.boards.physical import CELL_PITCH_MM, SPOTS_MM
from tactiboard.model.notation import Cell
from tactiboard.tools.doctor import circuit as paths
from tactiboard.tools.doctor.circuit import Joint, circuit_of
from tactiboard.tools.doctor.wording import phrase

HARDWARE = ROOT / "hardware"
DOCTOR = ROOT / "controller" / "tactiboard" / "tools" / "doctor"
PARTS = circuit_of(BoardShape(size=8), HALL.pi_pins)


@cache
def nets(board):
    """The net of each pin of each part."""
    text = (HARDWARE / "boards" / f"{board}.net").read_text()
    return {
        (part, int(pin)): re.search(r'name "(.*?)"', net)[1]
        for net in text.split("(net ")[1:]
        for part, pin in re.findall(r'ref "(\w+)"\) \(pin "(\d+)"', net)
    }


def nets_at(board, joint):
    pins = nets(board).items()
    return {net for (part, pin), net in pins if part == joint.part and joint.pin in (pin, None)}


def carry(board, signal, path):
    return all(any(net.split("_")[0] == signal for net in nets_at(board, each)) for each in path)


def test_each_sensor_has_the_name_of_the_part_that_lies_there():
    text = (HARDWARE / "boards" / "module.kicad_pcb").read_text()
    placed = {
        re.search(r'fp_text reference "(\w+)"', part)[1]: re.search(r"\(at (\S+) ([^ )]+)", part)
        for part in text.split("\n  (footprint ")[1:]
    }
    points = {f"U{n}": [float(mm) for mm in placed[f"U{n}"].groups()] for n in range(1, 17)}
    centre_x, centre_y = (sum(axis) / 16 for axis in zip(*points.values(), strict=True))
    for sensor in range(256):
        cell, (x, y) = Cell.parse(PARTS.place(sensor // 4)), SPOTS_MM[sensor % 4]
        right, away = ((number % 2 - 0.5) * CELL_PITCH_MM for number in cell)
        # KiCad's y runs towards seat 1.
        assert points[PARTS.chip(sensor)] == pytest.approx(
            [centre_x + right + x, centre_y - away - y]
        )


def test_the_modules_joints_carry_what_they_are_blamed_for():
    for channel in range(16):
        chip = f"U{channel + 1}"
        assert carry("module", f"CHANNEL{channel}", paths.sensor_output(channel))
        assert carry("module", "+3V3", [Joint(chip, 1), Joint(f"C{channel + 1}")])
        assert carry("module", "GND", [Joint(chip, 3)])
    for line in range(4):
        joints = [*paths.select_on_module(line), paths.select_resistor(line)]
        assert carry("module", f"S{line}", joints)
    assert carry("module", "OUT", [Joint("J1", 2), Joint("R6")])
    assert carry("module", "HALF", [Joint("R4"), Joint("R5")])
    assert carry("module", "SUM", [Joint("R2"), Joint("R3")])
    assert carry("module", "+3V3", [Joint("J1", 7), Joint("U17", 24), Joint("C19")])
    assert carry(
        "module", "GND", [Joint("J1", 1), Joint("J1", 8), Joint("U17", 12), Joint("U17", 15)]
    )


def test_the_hubs_joints_carry_what_they_are_blamed_for():
    for module in PARTS.modules:
        assert carry("hub", f"OUT{module}", paths.module_on_hub(module))
        assert nets_at("hub", Joint(f"FM{module}")) & nets_at("hub", Joint(f"M{module}", 7))
    for line in range(4):
        assert carry("hub", f"S{line}", paths.select_on_hub(line))
    for converter in range(2):
        assert carry("hub", f"CS{converter}", paths.converter_select(converter))
    for button in PARTS.buttons:
        assert carry("hub", f"{button.key.name}{button.seat or ''}", paths.button_on_hub(button))
    for seat in PARTS.shape.seats:
        assert carry("hub", f"MOTOR{seat}", paths.motor_on_hub(seat))
        assert carry("hub", f"MOTOR{seat}", paths.motor_filter(seat))
    assert carry("hub", "BUZZER", paths.BUZZER_ON_HUB)
    assert carry("hub", "MISO", [Joint("U3", 12), Joint("U4", 12), Joint("R19")])
    assert carry(
        "hub", "+3V3", [Joint("U1"), Joint("C2"), *(Joint(f"C{n}") for n in range(21, 25))]
    )


def test_header_pins_are_those_of_the_wiring_diagrams(monkeypatch):
    monkeypatch.syspath_prepend(HARDWARE)
    connectors = runpy.run_path(HARDWARE / "circuits" / "connectors.py")
    pico = circuit_of(PARTS.shape, HALL.pico_pins, on_pico=True)
    for parts, header, key in ((PARTS, "PI_HEADER", "pin.pi"), (pico, "PICO_HEADER", "pin.pico")):
        for pin, gpio in enumerate(connectors[header], 1):
            assert isinstance(gpio, str) or parts.header_pin(gpio) == phrase(
                key, pin=pin, gpio=gpio
            )


def test_the_pads_pins_are_those_of_its_diagram():
    text = (HARDWARE / "wiring" / "reed-pad.yml").read_text()
    pad = circuit_of(BoardShape(REED), REED.pi_pins)
    joined = re.findall(r"Converter: \[16, 14, (\d)\]\n.*\n.*Sensor (\w+): \[1, 2, (\d)\]", text)
    named = [(pad.output(s)[1].pin, pad.spot(s)[-2:], pad.output(s)[0].pin) for s in range(4)]
    assert [(int(channel), spot, int(out)) for channel, spot, out in joined] == named


def test_only_the_simulation_knows_the_planted_faults():
    assert (DOCTOR / "simulated").is_dir()
    for path in set(DOCTOR.rglob("*.py")) - set(DOCTOR.glob("simulated/*.py")):
        nodes = ast.walk(ast.parse(path.read_text()))
        imported = [node.module for node in nodes if isinstance(node, ast.ImportFrom)]
        assert not [name for name in imported if re.search(r"\.sim(ulated)?\b", name)], path


def test_the_pi_guide_gives_the_default_pins():
    guide = (ROOT / "docs" / "raspberry-pi.md").read_text()
    section = guide.split("## Default pins")[1].split("\n## ")[0]
    rows = [row.split("|")[1:4] for row in section.splitlines()]
    for column, kind in enumerate((HALL, REED), 1):
        given = {}
        for row in filter(None, rows):
            names, numbers = re.findall(r"`(\w+)`", row[0]), re.findall(r"\d+", row[column])
            groups = [numbers] if len(names) == 1 else [[number] for number in numbers]
            given |= {
                name: list(map(int, group)) for name, group in zip(names, groups, strict=True)
            }
        pins = asdict(kind.pi_pins)
        assert pins.pop("analog") == ()
        assert given == {name: np.ravel(numbers).tolist() for name, numbers in pins.items()}
