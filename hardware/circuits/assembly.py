"""The boards as an assembly service is asked to make them."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from circuits import lcsc
from circuits.catalogue import Component
from circuits.design import Design, Part
from circuits.tables import as_csv

# A hub takes the sockets of one computer only, because the Pi's header lies between the Pico's.
COMPUTER_SOCKETS = {"Pi": ("PI1",), "Pico": ("PICO1", "PICO2")}


class Assembly(NamedTuple):
    """One version of a board to order, with the parts that the service solders to it."""

    name: str
    parts: list[Part]


def computer_of(part: Part) -> str | None:
    """The only computer that a part is fitted for, if there is one."""
    return next((name for name, own in COMPUTER_SOCKETS.items() if part.reference in own), None)


def assemblies(design: Design) -> list[Assembly]:
    stocked = [part for part in design.parts if part.component.number in lcsc.NUMBERS]
    if not any(map(computer_of, stocked)):
        return [Assembly(design.name, stocked)]
    return [
        Assembly(
            f"{design.name}-{computer.lower()}",
            [part for part in stocked if computer_of(part) in (None, computer)],
        )
        for computer in COMPUTER_SOCKETS
    ]


def references(parts: Iterable[Part]) -> dict[Component, list[str]]:
    found = defaultdict(list)
    for part in parts:
        found[part.component].append(part.reference)
    return found


def parts_file(assembly: Assembly) -> str:
    """CSV whose first four columns are those that JLCPCB reads."""
    header = ("Comment", "Designator", "Footprint", "LCSC Part #", "Maker", "MPN", "Number checked")
    rows = (
        (
            part.value,
            ",".join(names),
            part.footprint.split(":")[1],
            lcsc.NUMBERS[part.number],
            part.maker,
            part.number,
            "against public lists" if part.number in lcsc.CROSS_CHECKED else "NOT CHECKED",
        )
        for part, names in references(assembly.parts).items()
    )
    return as_csv(header, rows)
