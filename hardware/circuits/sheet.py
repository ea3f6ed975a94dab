"""One sheet of a schematic. A layout says only where things go: the design says what they join.

A pin is loose until it gets a wire or a label with its net's name. Places are in schemdraw's units.
"""

from collections.abc import Collection, Iterable
from typing import NamedTuple

import schemdraw
from schemdraw import elements

from circuits.design import GND, SENSOR_SUPPLY, Part, Point, pin_names

LEFT, RIGHT, UP, DOWN = (-1, 0), (1, 0), (0, 1), (0, -1)
PART_LENGTH = 2.0
_TWO_PINS = {
    "Device:R": elements.ResistorIEC,
    "Device:C": elements.Capacitor,
    "Device:C_Polarized": lambda: elements.Capacitor(polar=True),
    "Device:Polyfuse": elements.FuseIEEE,
    "Device:LED": elements.LED,
    "Device:D_Zener": elements.Zener,
    "Device:D_Schottky": elements.Schottky,
}
_LINE_HEIGHT = 0.33
_NET_COLOUR = "#1c4f9c"


class Pin(NamedTuple):
    """A pin as it is drawn. `outwards` points away from its part."""

    net: str
    at: Point
    outwards: Point


class Sheet:
    """One page. It takes each part that it draws out of `waiting`, which the pages share."""

    def __init__(self, waiting: list[Part], title: str) -> None:
        self.waiting, self._title = waiting, title
        self._drawing = schemdraw.Drawing(canvas="svg", show=False)
        self._drawing.config(bgcolor="white", margin=1, fontsize=10, lw=1.2)
        self._pins: list[Pin] = []
        self._loose: list[Pin] = []
        self._wires: list[tuple[str, Point, Point]] = []
        self.note(title, (0, 3.5), size=16)

    def note(self, text: str, at: Point, size: int = 12) -> None:
        self._text(text, at, fontsize=size, halign="left")

    def between(self, one: str, two: str, at: Point, towards: Point) -> None:
        """A part with two pins, whose pin on the first net is at that place."""
        two_pins = (part for part in self.waiting if part.component.symbol in _TWO_PINS)
        part = self._take(part for part in two_pins if set(part.nets.values()) == {one, two})
        end = _step(at, towards, PART_LENGTH)
        # A symbol runs from its anode, or from its pin 1, which on a capacitor is the plus.
        forwards = part.nets.get("A", part.nets.get("1")) == one
        symbol = _TWO_PINS[part.component.symbol]()
        self._drawing.add(symbol.endpoints(*((at, end) if forwards else (end, at))))
        middle, value = _step(at, towards, PART_LENGTH / 2), part.component.value
        if towards in (LEFT, RIGHT):
            self._text(f"{part.reference}  {value}", _step(middle, UP, 0.5))
        else:
            self._text(f"{part.reference}\n{value}", _step(middle, LEFT, 0.45), halign="right")
        self._add(Pin(one, at, (-towards[0], -towards[1])), Pin(two, end, towards))

    def extend(self, one: str, two: str, towards: Point) -> None:
        """Like `between`, starting at the latest loose pin on the first net."""
        start = [pin for pin in self._loose if pin.net == one][-1]
        self.between(one, two, start.at, towards)
        self._loose = [pin for pin in self._loose if pin.at != start.at]

    def transistor(self, output: str, at: Point, degrees: int = 0, mirrored: bool = False) -> None:
        """Draws the transistor whose drain or collector is on `output`, with that pin at `at`."""
        part = self._take(p for p in self.waiting if output in (p.nets.get("D"), p.nets.get("C")))
        if "C" in part.nets:
            symbol, names = elements.BjtPnp(), {"C": "collector", "B": "base", "E": "emitter"}
        else:
            is_p = part.component.description.startswith("P-channel")
            symbol = (elements.PMos if is_p else elements.NMos)(diode=True)
            names = {"D": "drain", "G": "gate", "S": "source"}
        symbol = symbol.reverse() if mirrored else symbol
        placed = self._drawing.add(symbol.theta(degrees).anchor(next(iter(names.values()))).at(at))
        centre = placed.absanchors["center"]
        for pin, name in names.items():
            place = _rounded(placed.absanchors[name])
            self._add(Pin(part.nets[pin], place, _direction(centre, place)))
        text = f"{part.reference}\n{part.component.value}"
        if degrees:
            self._text(text, _step(centre, UP, 0.9))
        else:
            self._text(text, _step(centre, RIGHT, 0.7), halign="left")

    def amplifier(self, reference: str, pins: tuple[str, str, str], at: Point) -> None:
        """Draws half of a chip. `pins` are the minus input (put at `at`), plus input and output."""
        part = self.part(reference)
        placed = self._drawing.add(elements.Opamp().right().anchor("in1").at(at))
        for number, anchor, outwards in zip(
            pins, ("in1", "in2", "out"), (LEFT, LEFT, RIGHT), strict=True
        ):
            edge = _rounded(placed.absanchors[anchor])
            end = _step(edge, outwards, 0.5)
            self._drawing.add(elements.Line().endpoints(edge, end))
            self._text(number, _step(_step(edge, outwards, 0.25), UP, 0.2), fontsize=8)
            self._add(Pin(part.pads()[number], end, outwards))
        self._text(f"{reference}\n{part.component.value}", (at[0] + 1.6, at[1] - 1.8))

    def chip(
        self,
        reference: str,
        at: Point,
        right: Collection[str] = (),
        only: Collection[str] = (),
        pitch: float = 0.5,
    ) -> None:
        """A box whose top left corner is at that place. Pins that join nothing are left out.

        `right` has the nets that leave by its right side, and `only` may choose some pins.
        """
        part = self._take([self.part(reference)])
        names = pin_names(part.component.symbol)
        pads = {n: net for n, net in part.pads().items() if n in (only or names)}
        rows = list(pads)
        if reference.startswith("U") and len(rows) > 8:
            # With its supplies last, each input of a large chip faces its output.
            rows.sort(key=lambda number: pads[number] in (GND, SENSOR_SUPPLY))
        sides = {
            LEFT: [number for number in rows if pads[number] not in right],
            RIGHT: [number for number in rows if pads[number] in right],
        }
        # A connector's pins have numbers, but no names worth showing.
        shown = {n: "" if name.startswith("Pin_") else name for n, name in names.items()}
        width = 2.4 if any(shown[number].strip("~") for number in pads) else 1.0
        height = pitch * max(map(len, sides.values()))
        self._drawing.add(elements.Rect((0, 0), (width, -height)).right().at(at))
        self._text(f"{reference}  {part.component.value}", (at[0] + width / 2, at[1] + 0.3))
        for outwards, numbers in sides.items():
            x, inside = (at[0], "left") if outwards == LEFT else (at[0] + width, "right")
            for row, number in enumerate(numbers):
                edge = _rounded((x, at[1] - pitch * (row + 0.5)))
                end = _step(edge, outwards, 0.6)
                self._drawing.add(elements.Line().endpoints(edge, end))
                name = shown[number].replace("~{", "/").strip("~").replace("}", "")
                self._text(name, _step(edge, outwards, -0.1), halign=inside, fontsize=9)
                self._text(number, _step(_step(edge, outwards, 0.3), UP, 0.17), fontsize=8)
                self._add(Pin(pads[number], end, outwards))

    def part(self, reference: str) -> Part:
        return next(part for part in self.waiting if part.reference == reference)

    def wire(self, net: str, *, x: float | None = None, y: float | None = None) -> None:
        """Joins the net's loose pins straight to an upright wire at x, or to a level one at y."""
        pins = [pin for pin in self._loose if pin.net == net]
        self._loose = [pin for pin in self._loose if pin.net != net]
        feet = [(pin.at[0] if x is None else x, pin.at[1] if y is None else y) for pin in pins]
        first, last = min(feet), max(feet)
        for start, end in [(first, last), *((p.at, f) for p, f in zip(pins, feet, strict=True))]:
            if start != end:
                self._wires.append((net, start, end))
                self._drawing.add(elements.Line().endpoints(start, end))
        for foot in feet:
            if foot not in (first, last) or feet.count(foot) > 1:
                self._drawing.add(elements.Dot(radius=0.07).at(foot))
        self._text(net, (first[0] + 0.1, last[1] + 0.2), halign="left", color=_NET_COLOUR)

    def label_the_rest(self) -> None:
        for net, at, outwards in self._loose:
            if net == GND and outwards == DOWN:
                self._drawing.add(elements.Ground().right().at(at))
            else:
                align = {LEFT: "right", RIGHT: "left"}.get(outwards, "center")
                self._text(net, _step(at, outwards, 0.25), halign=align, color=_NET_COLOUR)
        self._loose = []

    def svg(self) -> bytes:
        """Raises ValueError if the layout would show a join that the design does not have."""
        self.label_the_rest()
        ends = [(pin.net, pin.at) for pin in self._pins]
        ends += [(net, at) for net, *wire in self._wires for at in wire]
        for net, start, end in self._wires + [(net, at, at) for net, at in ends]:
            for other, at in ends:
                if other != net and _lies_on(at, start, end):
                    raise ValueError(f"{self._title}: {other} touches {net} at {at}")
        return self._drawing.get_imagedata("svg")

    def _take(self, candidates: Iterable[Part]) -> Part:
        for part in candidates:
            self.waiting.remove(part)
            return part
        raise ValueError(f"{self._title}: the layout asks for a part that the design does not have")

    def _add(self, *pins: Pin) -> None:
        self._pins += pins
        self._loose += pins

    def _text(self, text: str, at: Point, **style: object) -> None:
        """Centres text by working out its baselines, as SVG viewers agree on nothing else."""
        lines, style = text.splitlines(), {"halign": "center", "valign": "base", **style}
        for index, line in enumerate(lines):
            base = at[1] - 0.1 + _LINE_HEIGHT * ((len(lines) - 1) / 2 - index)
            label = elements.Label().right().at((at[0], base))
            self._drawing.add(label.label(line, "center", (0, 0), **style))


def _rounded(at: Point) -> Point:
    return round(at[0], 2), round(at[1], 2)


def _step(at: Point, towards: Point, distance: float) -> Point:
    return _rounded((at[0] + towards[0] * distance, at[1] + towards[1] * distance))


def _direction(start: Point, end: Point) -> Point:
    """Whichever of left, right, up and down is nearest."""
    dx, dy = end[0] - start[0], end[1] - start[1]
    return max((LEFT, RIGHT, UP, DOWN), key=lambda way: way[0] * dx + way[1] * dy)


def _lies_on(at: Point, start: Point, end: Point) -> bool:
    """Wires are level or upright."""
    return all(min(a, b) <= value <= max(a, b) for value, a, b in zip(at, start, end, strict=True))
