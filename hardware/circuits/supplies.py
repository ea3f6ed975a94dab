"""The hub's power: a cut-off against a wrong adaptor, and regulators for sensors and motors."""

from circuits import catalogue
from circuits.design import GND, SENSOR_SUPPLY, Design

MOTOR_SUPPLY, FUSED_5V = "+3V3_MOTORS", "+5V_FUSED"
# The first four nets carry all the current of the table.
TRACK_WIDTHS = dict.fromkeys(("JACK", "FUSED", "SOURCES", "+5V"), 1.2)
TRACK_WIDTHS |= dict.fromkeys((FUSED_5V, MOTOR_SUPPLY), 0.7)


def add_regulators(design: Design) -> None:
    design.between("C", catalogue.C_470U, (-62.5, 28), "+5V", GND, 180)
    nets = {"VIN": "+5V", "EN": "+5V", "GND": GND, "VOUT": SENSOR_SUPPLY, "ADJ": "ADJUST"}
    design.add("U", catalogue.SENSOR_REGULATOR, (-55.4, 35.9), nets)
    design.add("HS", catalogue.HEAT_SINK, (-52, 41.5), {"1": GND})
    design.between("C", catalogue.C_470U, (-41, 28.5), SENSOR_SUPPLY, GND)
    # 1.24 V × (1 + 200 / 120). Values this low are also the 10 mA load that the regulator needs.
    design.between("R", catalogue.R_200, (-32, 31), SENSOR_SUPPLY, "ADJUST", 180)
    design.between("R", catalogue.R_120, (-32, 27), "ADJUST", GND)
    # Out of sequence, so that the next resistors keep the numbers that the doctor knows.
    design.between("R54", catalogue.R_220, (-76, 0), SENSOR_SUPPLY, "GREEN")
    design.add("D", catalogue.GREEN_LED, (-76, 4.5), {"A": "GREEN", "K": GND})
    design.notes.append(("POWER", (-70, 5)))

    design.between("F2", catalogue.BRANCH_FUSE, (-32, 16), "+5V", FUSED_5V, -90)
    nets = {"VI": FUSED_5V, "GND": GND, "VO": MOTOR_SUPPLY}
    design.add("U", catalogue.MOTOR_REGULATOR, (-17, -16), nets)
    design.between("C", catalogue.C_10U, (-24, -17.5), FUSED_5V, GND, -90)
    design.between("C", catalogue.C_10U, (-10.5, -17), MOTOR_SUPPLY, GND, -90)


def add_cut_off(design: Design) -> None:
    """Two MOSFETs back to back: the first blocks a reversed adaptor, the second one over 6 V or so.

    Both conduct while their gates are pulled to ground. Too high a voltage drives current through
    the Zener diode, so the PNP transistor lifts the gates to the sources, and lights the red LED.
    """
    design.add("J", catalogue.POWER_JACK, (-66, 18), {"1": "JACK", "2": GND, "3": GND}, -90)
    design.notes.append(("5 V, tip +", (-74, 27.5)))
    design.between("F1", catalogue.MAIN_FUSE, (-59, 18), "JACK", "FUSED")
    both = {"S": "SOURCES", "G": "GATES"}
    design.add("Q", catalogue.POWER_MOSFET, (-49.5, 18), both | {"D": "FUSED"}, 180)
    design.add("Q", catalogue.POWER_MOSFET, (-40, 18), both | {"D": "+5V"})
    design.between("R", catalogue.R_47K, (-36, 10.5), "GATES", GND)
    # Holds the MOSFETs off for the first milliseconds, until the PNP transistor can act.
    design.between("C", catalogue.C_100N, (-42, 10.5), "SOURCES", "GATES")

    design.add("Q", catalogue.PNP, (-48, 9.5), {"E": "SOURCES", "B": "BASE", "C": "GATES"})
    design.between("R", catalogue.R_4K7, (-54, 7), "SOURCES", "BASE", 180)
    design.between("R", catalogue.R_4K7, (-54, 11), "BASE", "ZENER", 180)
    design.add("D", catalogue.ZENER, (-60, 11), {"K": "ZENER", "A": GND}, 180)

    design.between("R", catalogue.R_10K, (-42, 6.5), "GATES", "RED", 180)
    design.add("D", catalogue.RED_LED, (-76, 8), {"A": "RED", "K": GND})
    design.notes.append(("NOT 5 V", (-69, 8)))
