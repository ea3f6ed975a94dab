"""What each part is called on the silkscreen and in the wiring diagrams, and the joints to it."""

from typing import NamedTuple

from tactiboard.boards.board import Board
from tactiboard.boards.gpio.sensors import hall_wires
from tactiboard.boards.kinds import BoardShape
from tactiboard.boards.physical import CENTRE_MAGNET_AT_PAD_MT, CONVERTER_CHANNELS, PAD_CHANNELS
from tactiboard.boards.pins import NO_PINS, Pins
from tactiboard.model.events import Button, Key
from tactiboard.model.notation import Cell, Seat, cells
from tactiboard.model.tiles.codes import SPOT_NAMES
from tactiboard.tools.doctor.findings import Finding, finding
from tactiboard.tools.doctor.wording import listed, phrase

SELECT_LINES = range(4)

# The pin of the header or of the Pico for each GPIO number.
# fmt: off
_PI_HEADER = (
    27, 28, 3, 5, 7, 29, 31, 26, 24, 21, 19, 23, 32, 33, 8, 10, 36, 11, 12, 35, 38, 40, 15, 16, 18,
    22, 37, 13,
)
_PICO_HEADER = (
    1, 2, 4, 5, 6, 7, 9, 10, 11, 12, 14, 15, 16, 17, 19, 20, 21, 22, 24, 25, 26, 27, 29, 0, 0, 0,
    31, 32, 34,
)
# fmt: on


class Joint(NamedTuple):
    """A solder joint. With no pin, it stands for every joint of the part."""

    part: str
    pin: int | None = None

    def __str__(self) -> str:
        return phrase("joint", pin=self.pin, part=self.part) if self.pin else self.part


Net = tuple[Joint, ...]  # The joints that one signal passes through.


def sensor_output(channel: int) -> Net:
    """On a module, from a sensor to the multiplexer."""
    return Joint(f"U{channel + 1}", 2), Joint("U17", 9 - channel if channel < 8 else 31 - channel)


def select_on_module(line: int) -> Net:
    return Joint("J1", 3 + line), Joint("U17", (10, 11, 14, 13)[line])


def select_resistor(line: int) -> Joint:
    """On a module, between the two joints of `select_on_module`."""
    return Joint(f"R{7 + line}")


def select_on_hub(line: int) -> Net:
    """The buffer's input and output, and the resistor that follows it."""
    return Joint("U5", 2 + 2 * line), Joint("U5", 18 - 2 * line), Joint(f"R{22 + 2 * line}")


def module_on_hub(module: int) -> Net:
    converter, channel = divmod(module, CONVERTER_CHANNELS)
    return Joint(f"M{module}", 2), Joint(f"U{3 + converter}", channel + 1)


def converter_select(converter: int) -> Net:
    return Joint(f"R{34 + 2 * converter}"), Joint(f"U{3 + converter}", 10)


def button_on_hub(button: Button) -> Net:
    if button.seat is None:
        return Joint("MENU1", 1), Joint("R53")
    is_ask = button.key is Key.ASK
    return Joint(f"SEAT{button.seat}", 3 + is_ask), Joint(f"R{33 + 4 * button.seat + is_ask}")


def motor_on_hub(seat: Seat) -> Net:
    return Joint(f"SEAT{seat}", 2), Joint(f"Q{seat}"), Joint(f"R{35 + 4 * seat}")


def motor_filter(seat: Seat) -> Net:
    return Joint(f"D{1 + seat}"), Joint(f"C{25 + seat}")


BUZZER_ON_HUB: Net = (Joint("BZ1"), Joint("Q5"), Joint("R55"))


class Circuit:
    """Names the parts and joints of a board that is wired by hand, whose only place is its pad.

    A sensor is known by its index in a frame. A place is a cell or a pad that has four of them.
    """

    variant = "by-hand"  # Chooses between the remedies of a fault.
    inverts = False  # Whether a sensor whose output falls reads higher.
    can_turn_a_place = True  # Whether wrong wiring can move all four sensors round by one.

    def __init__(self, shape: BoardShape, pins: Pins, on_pico: bool = False) -> None:
        self.shape, self.pins, self.on_pico = shape, pins, on_pico
        # What the centre magnet of a reed board's tile adds to the field at every spot.
        self.bias_mt = CENTRE_MAGNET_AT_PAD_MT if shape.has_reeds else 0.0
        self.cells = cells(shape.size)
        self.place_cells: list[Cell | None] = [None] * shape.has_pad
        self.modules: dict[int, list[int]] = {}  # Sensors, in the multiplexer's order.
        at_seats = [Button(key, seat) for seat in shape.boxes for key in (Key.DONE, Key.ASK)]
        self.buttons = [*at_seats, Button(Key.MENU)]
        self.motors, self.has_buzzer = shape.boxes, True
        self.may_lack_controls = shape.has_one_box  # Then one that does nothing is no fault.
        self.line_length: int | None = shape.size  # As in `DriverSettings`.

    def place(self, place: int) -> str:
        return str(self.place_cells[place] or phrase("pad"))

    def the_place(self, place: int) -> str:
        """As `place`, but for the middle of a sentence."""
        return str(self.place_cells[place] or phrase("the-pad"))

    def spot(self, sensor: int) -> str:
        """Such as `c3.nw`: as it is typed after --fault, in any language."""
        return f"{self.place_cells[sensor // 4] or 'pad'}.{SPOT_NAMES[sensor % 4]}"

    def sensor(self, sensor: int) -> str:
        return phrase("sensor.on-pad", spot=SPOT_NAMES[sensor], corner=phrase(f"corner.{sensor}"))

    def output(self, sensor: int) -> Net:
        converter = Joint(phrase("the-converter"), PAD_CHANNELS[sensor] + 1)
        return Joint(phrase("the-sensor"), 3), converter

    def chip(self, sensor: int) -> str:
        return self.output(sensor)[0].part

    def module(self, module: int) -> str:
        first, *_, last = (self.place(sensor // 4) for sensor in self.modules[module])
        return phrase("module", module=module, first=first, last=last)

    def header_pin(self, gpio: int | None) -> str:
        assert gpio is not None
        if self.on_pico:
            return phrase("pin.pico", pin=_PICO_HEADER[gpio], gpio=gpio)
        return phrase("pin.pi", pin=_PI_HEADER[gpio], gpio=gpio)

    def matrix_pin(self, axis: int, number: int) -> str:
        return self.header_pin((self.pins.reed_rows if axis else self.pins.reed_columns)[number])

    def motor_pin(self, seat: Seat) -> str:
        return self.header_pin(self.pins.motors[seat - 1])

    def button_name(self, button: Button) -> str:
        shared = ".shared" if self.shape.has_one_box and button.seat else ""
        return phrase(f"button.{button.key}{shared}", seat=button.seat)

    def button_wire(self, button: Button, conjunction: str = "and") -> str:
        if button.seat is None:
            return self.header_pin(self.pins.menu)
        gpios = self.pins.done if button.key is Key.DONE else self.pins.ask
        return self.header_pin(gpios[button.seat - 1])

    def sensor_fault(self, key: str, sensor: int, **values: object) -> Finding:
        output, input_ = net = self.output(sensor)
        values |= {
            "sensor": self.sensor(sensor),
            "chip": output.part,
            "capacitor": output.part.replace("U", "C"),
            "output_pin": output.pin,
            "input": input_,
            "net": listed(net, "or"),
        }
        return finding(key, self.spot(sensor), self.variant, **values)

    def module_fault(self, key: str, module: int, **values: object) -> Finding:
        return finding(key, f"M{module}", module=self.module(module), number=module, **values)


class HubCircuit(Circuit):
    """Modules of sixteen Hall sensors, and the seats' boxes, all plugged into a hub."""

    variant = "hub"
    inverts = True
    can_turn_a_place = False

    def __init__(self, shape: BoardShape, pins: Pins, on_pico: bool = False) -> None:
        super().__init__(shape, pins, on_pico)
        self.place_cells = list(self.cells)
        self._wires = hall_wires(shape.size)
        for sensor in sorted(range(len(self._wires)), key=self._wires.__getitem__):
            self.modules.setdefault(self._wires[sensor].module, []).append(sensor)

    def sensor(self, sensor: int) -> str:
        return phrase(
            "sensor.on-module",
            spot=self.spot(sensor).replace(".", " "),
            corner=phrase(f"corner.{sensor % 4}"),
            chip=self.chip(sensor),
            module=self._wires[sensor].module,
        )

    def output(self, sensor: int) -> Net:
        return sensor_output(self._wires[sensor].mux_channel)

    def button_wire(self, button: Button, conjunction: str = "and") -> str:
        on_hub = listed(button_on_hub(button), conjunction)
        return phrase(f"through-hub.{conjunction}", net=on_hub, pin=super().button_wire(button))


class AnalogCircuit(Circuit):
    """A pad on the analogue pins of an RP2040 board, which bears their GP numbers."""

    def output(self, sensor: int) -> Net:
        return super().output(sensor)[0], Joint(self.header_pin(self.pins.analog[sensor]))

    def header_pin(self, gpio: int | None) -> str:
        return f"GP{gpio}"


class HomeMadeCircuit(Circuit):
    """A board of somebody else's design. Only its controls have pins that the doctor can name."""

    variant = "home-made"

    def __init__(self, shape: BoardShape, pins: Pins, line_length: int | None = None) -> None:
        super().__init__(shape, pins)
        gpios = {Key.DONE: pins.done, Key.ASK: pins.ask}
        self.buttons = [
            button
            for button in self.buttons
            if (button.seat <= len(gpios[button.key]) if button.seat else pins.menu is not None)
        ]
        self.motors, self.has_buzzer = shape.boxes[: len(pins.motors)], pins.buzzer is not None
        self.line_length = line_length

    def matrix_pin(self, axis: int, number: int) -> str:
        return ""


class HomeMadePicoCircuit(Circuit):
    """Such a board on a Pico, which tells its outputs, but neither its buttons nor any pin."""

    variant = "home-made"

    def __init__(self, board: Board) -> None:
        super().__init__(board.shape, NO_PINS, on_pico=True)
        self.motors, self.has_buzzer = board.motors, board.has_buzzer
        self.may_lack_controls = True

    def header_pin(self, gpio: int | None = None) -> str:
        return phrase("pin.unknown")

    def matrix_pin(self, axis: int, number: int) -> str:
        return ""

    def motor_pin(self, seat: Seat) -> str:
        return self.header_pin()

    def button_wire(self, button: Button, conjunction: str = "and") -> str:
        return self.header_pin()


def circuit_of(shape: BoardShape, pins: Pins, on_pico: bool = False) -> Circuit:
    by_hand = AnalogCircuit if pins.analog else Circuit
    return (HubCircuit if shape.has_hall_cells else by_hand)(shape, pins, on_pico)


def usual_circuit(shape: BoardShape) -> Circuit:
    """The circuit to simulate: on a Pi, unless it is meant for an RP2040's analogue pins."""
    if shape.kind.pico_pins.analog:
        return circuit_of(shape, shape.kind.pico_pins, on_pico=True)
    return circuit_of(shape, shape.kind.pi_pins)
