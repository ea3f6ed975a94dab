"""A wiring diagram, as the data that WireViz reads."""

from collections import Counter
from collections.abc import Sequence

from circuits.catalogue import Component
from circuits.design import pin_names

SIGNAL_COLOURS = ("BU", "OG", "YE", "GN", "VT", "GY")

End = tuple[str, Sequence[str]]
"""A box's name, and the labels of some of its pins."""


class Diagram:
    """Boxes with pins, and the wires between them.

    For the parts list, `bought` counts its components, and `wire_ends` the solder joints that
    are not on a component's leg.
    """

    def __init__(self, name: str) -> None:
        self.name = name
        self.bought: Counter[Component] = Counter()
        self.wire_ends = 0
        self._boxes: dict[str, dict[str, object]] = {}
        self._labels: dict[str, list[str]] = {}
        self._pins: dict[str, list[int | str]] = {}
        self._cables: dict[str, dict[str, object]] = {}
        self._connections: list[list[object]] = []

    def box(
        self, name: str, labels: Sequence[str], pins: Sequence[int | str] = (), **details: str
    ) -> None:
        self._labels[name] = list(labels)
        self._pins[name] = list(pins or range(1, len(labels) + 1))
        self._boxes[name] = {"pins": self._pins[name], "pinlabels": self._labels[name]}
        self._boxes[name] |= {"show_pincount": False, **details}

    def part(self, name: str, component: Component, copies: int = 1, **details: str) -> None:
        """A part with the pins of its symbol in KiCad's library, or else with two plain legs."""
        names = pin_names(component.symbol) if component.symbol else {"1": "a", "2": "b"}
        labels = [
            names[number].replace("~{", "/").replace("}", "") for number in sorted(names, key=int)
        ]
        self.box(name, labels, type=f"{component.description}\n{component.value}", **details)
        self.bought[component] += copies

    def join(self, left: End, right: End) -> None:
        """Joins pins directly, or by a short link on the stripboard."""
        self._connections.append([self._end(left), ["--"] * len(left[1]), self._end(right)])

    def cable(self, name: str, metres: float, left: End, *rights: End) -> None:
        """Joins the pins on the left, in order, to those on the right. Repeats share a wire."""
        wires = sorted(set(left[1]), key=self._labels[left[0]].index)
        spare = iter(SIGNAL_COLOURS)
        colours = [_supply_colour(wire) or next(spare) for wire in wires]
        self._cables[name] = {"colors": colours, "gauge": "26 AWG", "length": metres}
        labels = iter(left[1])
        for right in rights:
            these = [next(labels) for _ in right[1]]
            numbers = [wires.index(label) + 1 for label in these]
            self._connections.append(
                [self._end((left[0], these)), {name: numbers}, self._end(right)]
            )

    def _end(self, end: End) -> dict[str, list[int | str]]:
        name, labels = end
        return {name: [self._pins[name][self._labels[name].index(label)] for label in labels]}

    def data(self) -> dict[str, object]:
        return {
            "connectors": self._boxes,
            "cables": self._cables,
            "connections": self._connections,
            "tweak": {"append": "ranksep=0.9"},
        }


def _supply_colour(label: str) -> str | None:
    if "GND" in label:
        return "BK"
    return "RD" if "+" in label or label in ("Vdd", "3V3") else None
