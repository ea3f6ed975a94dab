"""`python -m circuits.schematics FOLDER` draws the schematics. This file is their layout."""

import sys
from pathlib import Path

from circuits import catalogue
from circuits.connectors import SELECT_LINES
from circuits.design import GND, SENSOR_SUPPLY, Point
from circuits.hub import BUFFERED, hub, module_places
from circuits.module import module
from circuits.sheet import DOWN, LEFT, RIGHT, Sheet
from circuits.supplies import FUSED_5V, MOTOR_SUPPLY
from tactiboard.boards.kinds import HALL
from tactiboard.model.notation import seats


def _sensors(sheet: Sheet) -> None:
    sensors = [part for part in sheet.waiting if part.component == catalogue.SENSOR]
    for channel, part in enumerate(sensors):
        x, y = 2 + 9.5 * (channel % 4), 1.5 - 3.8 * (channel // 4)
        sheet.between(SENSOR_SUPPLY, GND, (x - 1.5, y - 0.25), DOWN)
        sheet.chip(part.reference, (x + 0.5, y), right=[part.nets["OUT"]])
        sheet.wire(SENSOR_SUPPLY, y=round(y - 0.25, 2))
        sheet.label_the_rest()
    sheet.note("Beside U17, U18 and J1", (0, -14.3))
    for index in range(3):
        sheet.between(SENSOR_SUPPLY, GND, (0.5 + 2.5 * index, -15.3), DOWN)


def _signal_path(sheet: Sheet) -> None:
    sheet.chip("U17", (3, 2), right=["CHOSEN"])
    sheet.between("CHOSEN", GND, (8, 0), DOWN)
    sheet.amplifier("U18", ("2", "3", "1"), (10.5, 1.25))
    sheet.wire("CHOSEN", y=0)
    sheet.between("FOLLOWED", "SUM", (14.5, 0.62), RIGHT)
    sheet.wire("FOLLOWED", y=2.4)
    sheet.amplifier("U18", ("6", "5", "7"), (19, 0.62))
    sheet.between("SUM", "INVERTED", (18.5, 2.4), RIGHT)
    sheet.wire("SUM", x=17.5)
    sheet.between("INVERTED", "OUT", (24, 0), RIGHT)
    sheet.wire("INVERTED", x=22.2)
    sheet.between(SENSOR_SUPPLY, "HALF", (16.5, -1.5), DOWN)
    sheet.between("HALF", GND, (16.5, -4.5), DOWN)
    sheet.wire("HALF", y=-4)
    sheet.label_the_rest()

    sheet.chip("U18", (11, -4), only=("4", "8"))
    sheet.chip("J1", (24.5, -3))
    sheet.note("A module with no supply cannot drag the select lines down", (8, -8.3))
    for index, line in enumerate(SELECT_LINES):
        sheet.between(
            f"{line}_CABLE", line, (10.5 + 7 * (index % 2), -9.5 - index // 2 * 1.3), RIGHT
        )


def _power(sheet: Sheet) -> None:
    sheet.chip("J1", (0, 1.25), right=["JACK", GND])
    sheet.between("JACK", "FUSED", (3, 1), RIGHT)
    sheet.wire("JACK", y=1)
    sheet.transistor("FUSED", (7, 1), degrees=-90, mirrored=True)
    sheet.wire("FUSED", y=1)
    sheet.transistor("+5V", (21, 1), degrees=90)
    sheet.between("SOURCES", "BASE", (11, 0.5), DOWN)
    sheet.transistor("GATES", (14, -3.2))
    sheet.between("SOURCES", "GATES", (17.5, 0), DOWN)
    sheet.wire("SOURCES", y=1)
    sheet.between("BASE", "ZENER", (11, -4.5), DOWN)
    sheet.wire("BASE", x=11)
    sheet.extend("ZENER", GND, DOWN)
    sheet.between("GATES", GND, (14, -4.5), DOWN)
    sheet.between("GATES", "RED", (17.5, -4.5), DOWN)
    sheet.wire("GATES", y=-3.8)
    sheet.extend("RED", GND, DOWN)
    sheet.label_the_rest()

    sheet.note("For the sensors and converters", (0, -10.5))
    sheet.between("+5V", GND, (1, -12), DOWN)
    sheet.chip("U1", (4, -11.75), right=[SENSOR_SUPPLY, "ADJUST"])
    sheet.wire("+5V", x=2.5)
    sheet.between(SENSOR_SUPPLY, "ADJUST", (11, -12), DOWN)
    sheet.between("ADJUST", GND, (11, -15), DOWN)
    sheet.wire("ADJUST", y=-14.6)
    sheet.between(SENSOR_SUPPLY, GND, (14, -12), DOWN)
    sheet.between(SENSOR_SUPPLY, "GREEN", (17, -12), DOWN)
    sheet.wire(SENSOR_SUPPLY, y=-12)
    sheet.extend("GREEN", GND, DOWN)
    sheet.chip("HS1", (4, -15.5))
    sheet.label_the_rest()

    sheet.note("For the motors and the loudspeaker", (0, -19))
    sheet.between("+5V", FUSED_5V, (1, -20.5), RIGHT)
    sheet.between(FUSED_5V, GND, (5.5, -20.5), DOWN)
    sheet.chip("U2", (8.5, -20.25), right=[MOTOR_SUPPLY])
    sheet.between(MOTOR_SUPPLY, GND, (15, -20.5), DOWN)
    sheet.wire(FUSED_5V, y=-20.5)
    sheet.wire(MOTOR_SUPPLY, y=-20.5)


def _modules(sheet: Sheet) -> None:
    for wire, (column, row) in module_places(max(HALL.sizes)).items():
        x, y, header = 11 * column, 2 - 6 * (3 - row), f"M{wire.module}"
        _, out, *_, supply, _ = sheet.part(header).nets.values()
        sheet.chip(header, (x + 2, y), right=[out, supply])
        sheet.between(out, GND, (x + 7.2, y - 0.25), DOWN)
        sheet.between(out, GND, (x + 9, y - 0.25), DOWN)
        sheet.wire(out, y=y - 0.25)
        sheet.between(supply, SENSOR_SUPPLY, (x + 5.2, y - 1.5), DOWN)
        sheet.wire(supply, y=y - 1.5)
        sheet.label_the_rest()


def _computer(sheet: Sheet) -> None:
    sheet.note("Fit PI1, or PICO1 and PICO2", (0, 2.3))
    for index, header in enumerate(("PI1", "PICO1", "PICO2")):
        sheet.chip(header, (2.5 + 4 * (index > 0), 1.5 - 11 * (index > 1)))
    sheet.label_the_rest()

    sheet.chip("U5", (12, 1.5), right=[f"{line}_BUFFERED" for line in BUFFERED], pitch=1.1)
    for line in BUFFERED:
        sheet.extend(f"{line}_BUFFERED", f"{line}_OUT", RIGHT)
    sheet.note("Hold the inputs low while there is no computer", (10, -13))
    for index, line in enumerate(BUFFERED):
        sheet.between(line, GND, (11 + 2 * (index % 4), -14 - 4 * (index // 4)), DOWN)
    sheet.label_the_rest()

    for index, converter in enumerate(("U3", "U4")):
        sheet.chip(converter, (23, 1.5 - 9.5 * index), right=["MISO_IN"])
    sheet.between("MISO_IN", "MISO", (29, 1.25), RIGHT)
    sheet.between("MISO_IN", GND, (28, -9), DOWN)
    sheet.wire("MISO_IN", x=28)
    sheet.note("Beside U3, U4 and U5", (21, -17))
    for index in range(5):
        sheet.between(SENSOR_SUPPLY, GND, (22 + 2.2 * index, -18), DOWN)


def _switch(sheet: Sheet, signal: str, at: Point) -> None:
    """Draws a MOSFET and its gate's resistors, with the drain at `at`."""
    x, y = at
    gate = f"{signal}_GATE"
    sheet.transistor(f"{signal}_DRAIN", at)
    sheet.between(gate, signal, (x - 4, round(y - 1.17, 2)), LEFT)
    sheet.between(gate, GND, (x - 2, y - 1.6), DOWN)
    sheet.wire(gate, y=round(y - 1.17, 2))


def _seats(sheet: Sheet) -> None:
    for seat in seats(HALL.seat_count):
        x, y = 8 + 22 * ((seat - 1) % 2), -1 - 11.5 * ((seat - 1) // 2)
        drain = f"MOTOR{seat}_DRAIN"
        _switch(sheet, f"MOTOR{seat}", (x, y - 1))
        for offset in (0, 2.5):
            sheet.between(MOTOR_SUPPLY, drain, (x + offset, y + 2), DOWN)
        sheet.chip(f"SEAT{seat}", (x + 10, y + 3), pitch=2)
        sheet.wire(MOTOR_SUPPLY, y=y + 2)
        sheet.wire(drain, y=y)
        for button in (f"DONE{seat}", f"ASK{seat}"):
            sheet.extend(f"{button}_SWITCH", button, LEFT)
        sheet.label_the_rest()

    _switch(sheet, "BUZZER", (8, -26))
    for index in range(4):
        sheet.between(FUSED_5V, "SPEAKER", (2 + 2 * index, -20.5), DOWN)
    sheet.between("SPEAKER", "BUZZER_DRAIN", (11, -23.5), DOWN)
    sheet.chip("BZ1", (14, -21.5), pitch=3)
    for net, y in ((FUSED_5V, -20.5), ("SPEAKER", -23), ("BUZZER_DRAIN", -26)):
        sheet.wire(net, y=y)
    sheet.chip("MENU1", (30, -22), pitch=1)
    sheet.extend("MENU_SWITCH", "MENU", LEFT)


MODULE_SHEETS = {
    "module-sensors": ("Module: a row for each cell, with nw, ne, se and sw", _sensors),
    "module": ("Module: one sensor is chosen, turned over and sent to the hub", _signal_path),
}
HUB_SHEETS = {
    "hub-power": ("Hub: the cut-off against a wrong adaptor, and the supplies", _power),
    "hub-modules": ("Hub: the modules' headers, as they lie on the board", _modules),
    "hub-computer": ("Hub: the computer, the buffer and the converters", _computer),
    "hub-seats": ("Hub: the seats, the loudspeaker and MENU", _seats),
}


def schematics() -> dict[str, bytes]:
    """Raises ValueError if a part of a design is on no sheet."""
    files = {}
    for design, layouts in ((module(), MODULE_SHEETS), (hub(), HUB_SHEETS)):
        waiting = list(design.parts)
        for name, (title, lay_out) in layouts.items():
            sheet = Sheet(waiting, title)
            lay_out(sheet)
            files[f"{name}.svg"] = sheet.svg()
        if waiting:
            raise ValueError(f"no sheet shows {', '.join(part.reference for part in waiting)}")
    return files


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    folder.mkdir(parents=True, exist_ok=True)
    for name, svg in schematics().items():
        (folder / name).write_bytes(svg)
