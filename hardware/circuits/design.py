"""A circuit board as data: parts, their places and their nets.

Places are in mm from the board's centre, seen from above, with y away from seat 1.
"""

import re
from dataclasses import dataclass, field
from functools import cache
from itertools import count
from pathlib import Path
from typing import NamedTuple

from circuits.catalogue import Component

KICAD_LIBRARIES = Path("/usr/share/kicad")
GND, SENSOR_SUPPLY = "GND", "+3V3"

Point = tuple[float, float]


class Part(NamedTuple):
    """A component in its place on a board.

    `nets` is keyed by a pin's number, or by its name in KiCad's symbol, which pins may share.
    """

    reference: str
    component: Component
    at: Point
    nets: dict[str, str]
    degrees: int

    def pads(self) -> dict[str, str]:
        """The net of each pad that has one, by the pad's number."""
        names = pin_names(self.component.symbol)
        pads = {}
        for pin, net in self.nets.items():
            numbers = [number for number, name in names.items() if pin in (number, name)]
            if not numbers:
                raise ValueError(f"{self.reference} has no pin called {pin}")
            pads |= dict.fromkeys(numbers, net)
        return pads


@dataclass
class Design:
    """A circuit board without its tracks. `planes` gives each layer the net that floods it."""

    name: str
    size: Point
    holes: list[Point]
    planes: dict[str, str]
    track_widths: dict[str, float]
    parts_underneath: bool = False
    parts: list[Part] = field(default_factory=list)
    notes: list[tuple[str, Point]] = field(default_factory=list)
    notes_on_bare_side: list[tuple[str, Point]] = field(default_factory=list)

    def add(
        self, name: str, component: Component, at: Point, nets: dict[str, str], degrees: int = 0
    ) -> None:
        """Adds a part. A name with no number, such as `R`, gets the lowest free number.

        The doctor and the docs name parts by these references, so add new parts last.
        """
        if name.isalpha():
            used = {part.reference for part in self.parts}
            name += str(next(number for number in count(1) if f"{name}{number}" not in used))
        self.parts.append(Part(name, component, at, nets, degrees))

    def between(
        self, name: str, component: Component, at: Point, one: str, two: str, degrees: int = 0
    ) -> None:
        """Adds a part with two pins."""
        self.add(name, component, at, {"1": one, "2": two}, degrees)


def numbered(nets: tuple[str, ...]) -> dict[str, str]:
    """Nets for the pins of a connector, from pin 1. An empty name leaves its pin free."""
    return {str(number): net for number, net in enumerate(nets, 1) if net}


@cache
def pin_names(symbol: str) -> dict[str, str]:
    """The name of each pin of a symbol in KiCad's library, by its number."""
    library, name = symbol.split(":")
    text = (KICAD_LIBRARIES / "symbols" / f"{library}.kicad_sym").read_text(encoding="utf-8")
    entry = text.split(f'\n  (symbol "{name}"')[1].split("\n  (symbol ")[0]
    if parent := re.match(r' \(extends "(.*?)"', entry):
        return pin_names(f"{library}:{parent[1]}")
    pins = re.findall(r'\(name "(.*?)".*?\(number "(.*?)"', entry, re.DOTALL)
    return {number: pin for pin, number in pins}
