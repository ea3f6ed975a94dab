"""Everything that is bought. Prices are estimates in US dollars, for the quantity of one build."""

from typing import NamedTuple


class Component(NamedTuple):
    """A thing to buy, with the maker's `number` and its price.

    `symbol` and `footprint` name entries of KiCad's libraries, for parts on a circuit board.
    `joints` is how many solder joints the builder makes by hand for each one.
    """

    value: str
    description: str
    maker: str
    number: str
    usd: float
    symbol: str = ""
    footprint: str = ""
    joints: int = 0


SOT_23, SOD_123 = "Package_TO_SOT_SMD:SOT-23", "Diode_SMD:D_SOD-123"
SOIC_8, R_0805 = "Package_SO:SOIC-8_3.9x4.9mm_P1.27mm", "Resistor_SMD:R_0805_2012Metric"


def _resistor(value: str, code: str) -> Component:
    number = f"0805W8F{code}T5E"
    return Component(value, "Resistor, 0805", "Uni-Royal", number, 0.01, "Device:R", R_0805)


def _ceramic(value: str, maker: str, number: str, usd: float) -> Component:
    footprint = "Capacitor_SMD:C_0805_2012Metric"
    return Component(value, "Capacitor, 0805", maker, number, usd, "Device:C", footprint)


def _led(colour: str, maker: str, number: str) -> Component:
    footprint = "LED_SMD:LED_0805_2012Metric"
    return Component(colour, "LED, 0805", maker, number, 0.02, "Device:LED", footprint)


def _jst(series: str, pins: int, number: str, usd: float, footprint: str) -> Component:
    symbol, footprint = f"Connector_Generic:Conn_01x{pins:02}", f"Connector_JST:JST_{footprint}"
    return Component(f"{series} {pins}-way", "Header", "JST", number, usd, symbol, footprint)


def _leaded_resistor(value: str, number: str) -> Component:
    return Component(value, "Resistor, leaded", "Yageo", number, 0.10, joints=2)


# fmt: off
# On the module and the hub.
R_100 = _resistor("100", "1000")
R_120 = _resistor("120", "1200")
R_200 = _resistor("200", "2000")
R_220 = _resistor("220", "2200")
R_1K = _resistor("1k", "1001")
R_4K7 = _resistor("4.7k", "4701")
R_10K = _resistor("10k", "1002")
R_47K = _resistor("47k", "4702")
R_100K = _resistor("100k", "1003")
R_10K_PRECISE = Component(
    "10k 0.1%", "Resistor, 0805", "Yageo", "RT0805BRD0710KL", 0.05, "Device:R", R_0805)
C_1N = _ceramic("1n", "Samsung", "CL21B102KBCNNNC", 0.01)
C_100N = _ceramic("100n", "Yageo", "CC0805KRX7R9BB104", 0.01)
C_10U = _ceramic("10u", "Samsung", "CL21A106KAYNNNE", 0.04)
C_470U = Component(
    "470u", "Electrolytic capacitor, 16 V", "Honor", "RVT1C471M0810", 0.15,
    "Device:C_Polarized", "Capacitor_SMD:CP_Elec_8x10")
GREEN_LED = _led("green", "Kento", "KT-0805G")
RED_LED = _led("red", "NationStar", "NCD0805R1")

SENSOR = Component(
    "DRV5055A1", "Linear Hall sensor, SOT-23", "Texas Instruments", "DRV5055A1QDBZR", 0.60,
    "Sensor_Magnetic:DRV5055A1xDBZxQ1", SOT_23)
MULTIPLEXER = Component(
    "CD74HC4067", "Analogue multiplexer, SOIC-24", "Texas Instruments", "CD74HC4067M96", 0.70,
    "74xx:CD74HC4067M", "Package_SO:SOIC-24W_7.5x15.4mm_P1.27mm")
AMPLIFIER = Component(
    "TLV9062", "Dual rail-to-rail amplifier, SOIC-8", "Texas Instruments", "TLV9062IDR", 0.50,
    "Amplifier_Operational:TLV9062", SOIC_8)
CONVERTER = Component(
    "MCP3208", "12-bit converter, SOIC-16", "Microchip", "MCP3208T-CI/SL", 4.20,
    "Analog_ADC:MCP3208", "Package_SO:SOIC-16_3.9x9.9mm_P1.27mm")
# KiCad has no symbol for the LVC part, whose pins are those of the HC.
BUFFER = Component(
    "74LVC244A", "Octal buffer, SOIC-20", "Nexperia", "74LVC244AD,118", 0.60,
    "74xx:74HC244", "Package_SO:SOIC-20W_7.5x12.8mm_P1.27mm")
SENSOR_REGULATOR = Component(
    "MIC29302", "3 A regulator, TO-220", "Microchip", "MIC29302WT", 4.00,
    "Regulator_Linear:MIC29302WT",
    "Package_TO_SOT_THT:TO-220-5_P3.4x3.7mm_StaggerEven_Lead3.8mm_Vertical", joints=5)
HEAT_SINK = Component(
    "11 K/W", "Heat sink", "Fischer Elektronik", "SK 104 38,1 STS", 1.80,
    "Mechanical:Heatsink_Pad", "Heatsink:Heatsink_Fischer_SK104-STC-STIC_35x13mm_2xDrill2.5mm",
    joints=2)
MOTOR_REGULATOR = Component(
    "AZ1117C-3.3", "3.3 V regulator, SOT-223", "Diodes", "AZ1117CH-3.3TRG1", 0.25,
    "Regulator_Linear:AZ1117-3.3", "Package_TO_SOT_SMD:SOT-223-3_TabPin2")
MOSFET = Component(
    "AO3400A", "N-channel MOSFET, SOT-23", "Alpha & Omega", "AO3400A", 0.15,
    "Transistor_FET:AO3400A", SOT_23)
# KiCad has no symbol for the AO4407A, whose pins are those of the IRF7404.
POWER_MOSFET = Component(
    "AO4407A", "P-channel MOSFET, 30 V, SOIC-8", "Alpha & Omega", "AO4407A", 0.40,
    "Transistor_FET:IRF7404", SOIC_8)
PNP = Component(
    "MMBT3906", "PNP transistor, SOT-23", "onsemi", "MMBT3906LT1G", 0.03,
    "Transistor_BJT:MMBT3906", SOT_23)
ZENER = Component(
    "5.6 V", "Zener diode, SOD-123", "any", "BZT52C5V6", 0.03, "Device:D_Zener", SOD_123)
FLYBACK_DIODE = Component(
    "B5819W", "Schottky diode, SOD-123", "Changjiang", "B5819W", 0.03, "Device:D_Schottky", SOD_123)
MAIN_FUSE = Component(
    "5 A", "Resettable fuse, 30 V, 2920", "any", "2920L500/30GR", 0.30,
    "Device:Polyfuse", "Fuse:Fuse_2920_7451Metric")
BRANCH_FUSE = Component(
    "0.75 A", "Resettable fuse, 1206", "PTTC", "SMD1206P075TFT", 0.06,
    "Device:Polyfuse", "Fuse:Fuse_1206_3216Metric")
POWER_JACK = Component(
    "5 V in", "Barrel jack, 5 A", "Same Sky", "PJ-102AH", 0.80,
    "Connector:Barrel_Jack_Switch", "Connector_BarrelJack:BarrelJack_CUI_PJ-102AH_Horizontal")
PI_HEADER = Component(
    "40-way", "Box header", "Boomele", "2.54-2*20P", 0.40,
    "Connector_Generic:Conn_02x20_Odd_Even", "Connector_IDC:IDC-Header_2x20_P2.54mm_Vertical")
PICO_SOCKET = Component(
    "20-way", "Socket strip", "Kinghelm", "KH-2.54FH-1X20P-H8.5", 0.20,
    "Connector_Generic:Conn_01x20", "Connector_PinSocket_2.54mm:PinSocket_1x20_P2.54mm_Vertical")
PH8_FLAT = _jst("PH", 8, "S8B-PH-SM4-TB", 0.90, "PH_S8B-PH-SM4-TB_1x08-1MP_P2.00mm_Horizontal")
PH8_UPRIGHT = _jst("PH", 8, "B8B-PH-K-S", 0.15, "PH_B8B-PH-K_1x08_P2.00mm_Vertical")
XH5 = _jst("XH", 5, "B5B-XH-A", 0.10, "XH_B5B-XH-A_1x05_P2.50mm_Vertical")
XH2 = _jst("XH", 2, "B2B-XH-A", 0.05, "XH_B2B-XH-A_1x02_P2.50mm_Vertical")

# The rest of a Hall board.
MODULE_BOARD = Component("2 layers, 1.6 mm", "Circuit board, module", "any", "module.zip", 1.50)
MODULE_ASSEMBLY = Component("one order", "Assembly of the modules", "any", "", 30)
HUB_BOARD = Component("4 layers, 1.6 mm", "Circuit board, hub (a batch of 5)", "any", "hub.zip", 40)
HUB_ASSEMBLY = Component("one order", "Assembly of two hubs, and the spare's parts", "any", "", 85)
SHIPPING = Component("one order", "Shipping of the circuit boards", "any", "", 25)
ADAPTOR = Component(
    "5 V, 4 A, 5.5 × 2.1 mm plug, tip +", "Mains adaptor (needs an IEC lead)", "Mean Well",
    "GST25A05-P1J", 15)
THERMAL_PASTE = Component("1 g", "Thermal paste", "any", "", 2)
SCREW_AND_NUT = Component("M3 × 10", "Screw and nut", "any", "", 0.20)
HUB_SCREW = Component("M3 × 6", "Brass screw", "any", "", 0.10)
FILM = Component("0.1 mm, 96 × 96 mm", "Self-adhesive polyester film", "any", "", 0.30)
MODULE_LEAD = Component(
    "PH 8-way, 26 AWG, 1 m", "Ready-made cable with two plugs, pin 1 to pin 1", "any", "", 1.50)
XH5_LEAD = Component("XH 5-way, 26 AWG, 1 m", "Ready-made cable with one plug", "any", "", 1.00)
XH2_LEAD = Component("XH 2-way, 26 AWG, 1 m", "Ready-made cable with one plug", "any", "", 0.50)

# In the boxes and the tiles of any build.
BUTTON = Component("12 × 12 × 7.3 mm", "Tactile switch", "Omron", "B3F-4050", 0.50, joints=2)
MOTOR = Component("10 × 2.7 mm, 3 V", "Coin motor", "Seeed Studio", "316040001", 1.20, joints=2)
TONE_SPEAKER = Component("50 mm, 8 ohms", "Loudspeaker", "Visaton", "FRS 5 X", 9, joints=2)
BOX_SCREW = Component("M3 × 10", "Countersunk brass screw", "any", "", 0.10)
MAGNET = Component("3 × 2 mm, N35", "Disc magnet, poles on its faces", "any", "", 0.06)
FILAMENT = Component("PLA, 1.75 mm", "Filament, by the gram", "any", "", 0.02)
GLUE = Component("superglue and hot glue", "Glue", "any", "", 6)

# With a laser cutter.
PLYWOOD = Component("3 mm, 600 × 450 mm", "Flat birch plywood", "any", "", 6)
SPACER = Component("M3 × 12, female at both ends", "Nylon spacer", "any", "", 0.08)
LONG_SPACER = Component("M3 × 50, male and female", "Nylon spacer", "any", "", 0.50)
NYLON_SCREW = Component("M3 × 6", "Nylon pan-head screw", "any", "", 0.04)
LONG_NYLON_SCREW = Component("M3 × 16", "Nylon pan-head screw", "any", "", 0.05)

# Wired by hand, for the reed board and the reader.
REED = Component("14 mm, 10-15 AT", "Reed switch", "Standex", "KSK-1A66-1015", 0.60, joints=2)
REED_DIODE = Component(
    "BAT85", "Schottky diode, DO-35", "Vishay", "BAT85S-TAP", 0.15, "Diode:BAT85", joints=2)
PAD_SENSOR = Component(
    "DRV5055A1", "Linear Hall sensor, TO-92", "Texas Instruments", "DRV5055A1QLPG", 1.30,
    "Sensor_Magnetic:DRV5055A1xLPGxQ1", joints=3)
PAD_CONVERTER = Component(
    "MCP3208", "12-bit converter, DIP-16", "Microchip", "MCP3208-CI/P", 4.50,
    "Analog_ADC:MCP3208", joints=16)
# KiCad has no symbol for the TN0702, whose pins are those of the 2N7000.
LEADED_MOSFET = Component(
    "TN0702", "N-channel MOSFET, TO-92", "Microchip", "TN0702N3-G", 1.40,
    "Transistor_FET:2N7000", joints=3)
LEADED_FLYBACK = Component(
    "1N5819", "Schottky diode, DO-41", "onsemi", "1N5819G", 0.30, "Diode:1N5819", joints=2)
LEADED_27 = _leaded_resistor("27, 0.5 W", "CFR-50JB-52-27R")
LEADED_68 = _leaded_resistor("68, 0.5 W", "CFR-50JB-52-68R")
LEADED_10K = _leaded_resistor("10k", "CFR-25JB-52-10K")
LEADED_100N = Component("100n", "Capacitor, leaded", "Vishay", "K104K15X7RF5TL2", 0.20, joints=2)
STRIPBOARD = Component("100 × 160 mm", "Stripboard", "any", "", 4.00)
JUMPERS = Component("40 ways, 300 mm", "Jumper wires with sockets at one end", "any", "", 4.00)
RIBBON = Component("26 AWG, 10 ways", "Copper ribbon cable, by the metre", "any", "", 1.20)
ROUND_CABLE = Component("26 AWG, 6 cores", "Cable up to 5 mm thick, by the metre", "any", "", 1.00)

# Computers.
PI = Component("2 GB", "Raspberry Pi 4", "Raspberry Pi", "SC0193", 55)
PI_SUPPLY = Component("5.1 V, 3 A", "USB-C mains adaptor", "Raspberry Pi", "KSA-15E-051300HE", 8)
PI_CARD = Component("32 GB", "microSD card", "any", "", 10)
PI_CABLE = Component("40 ways, 300 mm", "Ribbon cable with two sockets", "any", "", 3)
SPEECH_SPEAKER = Component("USB", "Loudspeaker for speech", "any", "", 12)
PICO = Component("with pins", "Raspberry Pi Pico H", "Raspberry Pi", "SC0917", 5)
PICO_CABLE = Component("micro-B", "USB data cable", "any", "", 3)
RP2040_ZERO = Component("without pins", "RP2040 board", "Waveshare", "RP2040-Zero", 5)
USB_C_CABLE = Component("USB-C", "USB data cable", "any", "", 3)
# fmt: on
