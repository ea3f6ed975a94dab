"""The hub: supplies, converters, drivers, and a place for either a Pi's cable or a Pico."""

from circuits import catalogue
from circuits.connectors import (
    MENU_CABLE,
    MODULE_CABLE,
    SEAT_CABLE,
    SELECT_LINES,
    pi_header,
    pico_header,
    signals,
)
from circuits.design import GND, SENSOR_SUPPLY, Design, Point, numbered
from circuits.supplies import FUSED_5V, MOTOR_SUPPLY, TRACK_WIDTHS, add_cut_off, add_regulators
from tactiboard.boards.kinds import HALL
from tactiboard.boards.physical import SensorWire, sensor_wire
from tactiboard.model.notation import cells, seats

BUFFERED = (*SELECT_LINES, "CLK", "MOSI", "CS0", "CS1")
HEADER_PITCH_MM = 2.54


def hub() -> Design:
    design = Design(
        "hub",
        size=(160, 100),
        holes=[(x, y) for x in (-76, 76) for y in (-46, 46)],
        planes={"F.Cu": GND, "In1.Cu": GND, "In2.Cu": SENSOR_SUPPLY, "B.Cu": GND},
        track_widths=TRACK_WIDTHS
        | {_module_supply(wire): 0.5 for wire in module_places(max(HALL.sizes))},
        notes=[("tactiboard hub", (62, -14))],
    )
    add_regulators(design)
    _converters(design)
    _buffer(design)
    _computer(design)
    for seat in seats(HALL.seat_count):
        _seat(design, seat, x=-2 + 18.5 * (seat - 1))
    _menu(design)
    _speaker(design)
    add_cut_off(design)
    return design


def module_places(size: int) -> dict[SensorWire, tuple[int, int]]:
    """Each module of a board of this size, and its column and row among the modules."""
    corners = [cell for cell in cells(size) if cell.column % 2 == cell.row % 2 == 0]
    return {sensor_wire(cell, 0): (cell.column // 2, cell.row // 2) for cell in corners}


def _module_supply(wire: SensorWire) -> str:
    return f"{SENSOR_SUPPLY}_M{wire.module}"


def _converters(design: Design) -> None:
    """Adds the converters, and a header for each module, laid out like the modules themselves."""
    inputs: list[dict[str, str]] = [{} for _ in HALL.pi_pins.spi_selects]
    for wire, (column, row) in module_places(max(HALL.sizes)).items():
        x, y, out = -10.16 + 21.59 * column, 2.54 + 13.335 * row, f"OUT{wire.module}"
        names = {"OUT": out, SENSOR_SUPPLY: _module_supply(wire)}
        names |= {line: f"{line}_OUT" for line in SELECT_LINES}
        nets = tuple(names.get(net, net) for net in MODULE_CABLE)
        design.add(f"M{wire.module}", catalogue.PH8_UPRIGHT, (x, y), numbered(nets))
        fuse, fused = f"FM{wire.module}", names[SENSOR_SUPPLY]
        design.between(fuse, catalogue.BRANCH_FUSE, (x + 10.5, y - 5), SENSOR_SUPPLY, fused)
        # A missing module must read low. With the resistor alone it would read as the channel
        # before it, whose charge the converter carries over.
        design.between("R", catalogue.R_100K, (x - 0.5, y - 5), out, GND, 180)
        design.between("C", catalogue.C_1N, (x + 4, y - 5), out, GND)
        inputs[wire.converter][f"CH{wire.converter_channel}"] = out

    for converter, channels in enumerate(inputs):
        x, y = -22, 9 + 28 * converter
        supply = {"Vdd": SENSOR_SUPPLY, "Vref": SENSOR_SUPPLY, "AGND": GND, "DGND": GND}
        bus = {"CLK": "CLK_OUT", "Din": "MOSI_OUT", "Dout": "MISO_IN"}
        select = {"~{CS}/SHDN": f"CS{converter}_OUT"}
        design.add("U", catalogue.CONVERTER, (x, y), channels | supply | bus | select, 180)
        design.between("C", catalogue.C_100N, (x - 1.5, y - 7), SENSOR_SUPPLY, GND)
        design.between("C", catalogue.C_10U, (x - 1.5, y - 10), SENSOR_SUPPLY, GND)
    design.between("R", catalogue.R_1K, (-30, 2), "MISO_IN", "MISO", -90)
    design.between("R", catalogue.R_100K, (-33.5, 2), "MISO_IN", GND, -90)


def _buffer(design: Design) -> None:
    """Drives the sixteen cables, and draws nothing from a computer while the hub is unpowered."""
    nets = {"VCC": SENSOR_SUPPLY, "GND": GND, "1OE": GND, "2OE": GND}
    for index, line in enumerate(BUFFERED):
        bank, gate = divmod(index, 4)
        nets |= {f"{bank + 1}A{gate}": line, f"{bank + 1}Y{gate}": f"{line}_BUFFERED"}
        y = 2 - 2.54 * index
        design.between("R", catalogue.R_100K, (-70, y), line, GND, 180)
        design.between("R", catalogue.R_120, (-42, y), f"{line}_BUFFERED", f"{line}_OUT")
    design.add("U", catalogue.BUFFER, (-56, -7), nets)
    design.between("C", catalogue.C_100N, (-52.3, 1.5), SENSOR_SUPPLY, GND, 180)


def _computer(design: Design) -> None:
    """The Pi's header lies between the Pico's sockets, so that both can never be plugged in.

    The computers' supply pins stay free: each has its own supply, and cannot feed the hub.
    """
    wanted = {GND, *signals(HALL.pi_pins).values()}
    pi, pico = (
        tuple(net if net in wanted else "" for net in header(HALL))
        for header in (pi_header, pico_header)
    )
    left, middle = -73.66, -30.48
    right, half_width = left + 19 * HEADER_PITCH_MM, 3.5 * HEADER_PITCH_MM
    design.add("PI1", catalogue.PI_HEADER, (left, middle - HEADER_PITCH_MM / 2), numbered(pi), 90)
    design.add("PICO1", catalogue.PICO_SOCKET, (left, middle - half_width), numbered(pico[:20]), 90)
    design.add(
        "PICO2", catalogue.PICO_SOCKET, (right, middle + half_width), numbered(pico[20:]), -90
    )
    design.notes.append(("< Pico's USB this end", (-59, -45)))


def _switch(design: Design, signal: str, load: str, at: Point) -> None:
    """A MOSFET that stays off while nothing drives it."""
    x, y = at
    gate = f"{signal}_GATE"
    design.between("R", catalogue.R_100, (x - 4.5, y + 1.5), signal, gate)
    design.between("R", catalogue.R_100K, (x - 4.5, y - 1.5), gate, GND, 180)
    design.add("Q", catalogue.MOSFET, at, {"G": gate, "S": GND, "D": load})


def _seat(design: Design, seat: int, x: float) -> None:
    drain = f"MOTOR{seat}_DRAIN"
    nets = {"MOTOR+": MOTOR_SUPPLY, "MOTOR-": drain, GND: GND}
    for button, offset in (("DONE", 7), ("ASK", 10.5)):
        nets[button] = f"{button}{seat}_SWITCH"
        design.between(
            "R", catalogue.R_220, (x + offset, -36), f"{button}{seat}", nets[button], -90
        )
    cable = tuple(nets[pin] for pin in SEAT_CABLE)
    design.add(f"SEAT{seat}", catalogue.XH5, (x, -42.5), numbered(cable))
    design.between("C", catalogue.C_100N, (x + 1.25, -37.5), MOTOR_SUPPLY, drain)
    design.add("D", catalogue.FLYBACK_DIODE, (x + 1.25, -33), {"K": MOTOR_SUPPLY, "A": drain})
    _switch(design, f"MOTOR{seat}", drain, (x + 3, -27))


def _menu(design: Design) -> None:
    cable = tuple("MENU_SWITCH" if pin == "MENU" else pin for pin in MENU_CABLE)
    design.add("MENU1", catalogue.XH2, (-14, -42.5), numbered(cable))
    design.between("R", catalogue.R_220, (-14, -36), "MENU", "MENU_SWITCH", -90)


def _speaker(design: Design) -> None:
    """The buzzer's pin works a loudspeaker, since a piezo cannot sound the low masking hum."""
    plus, drain = "SPEAKER", "BUZZER_DRAIN"
    design.add("BZ", catalogue.XH2, (39, -14), numbered((plus, drain)))
    design.notes.append(("LOUDSPEAKER", (40, -19.5)))
    _switch(design, "BUZZER", drain, (6, -15))
    # These set the volume. Four share the heat, in case a crashed program leaves the pin high.
    for x in (15, 18.5, 22, 25.5):
        design.between("R", catalogue.R_220, (x, -11.5), FUSED_5V, plus, -90)
    design.add("D", catalogue.FLYBACK_DIODE, (31, -14), {"K": plus, "A": drain}, -90)
