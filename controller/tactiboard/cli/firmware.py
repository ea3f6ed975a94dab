"""`tactiboard firmware`: puts the firmware on a Pico or a reader."""

import re
from collections.abc import Callable
from typing import Any, TypeVar

import click

from tactiboard.boards.kinds import HALL, OWN_KINDS, PRESENCE, BoardShape, board_kind
from tactiboard.boards.pins import Pins
from tactiboard.boards.serial.firmware import await_restart, choose_pico, copy_firmware
from tactiboard.boards.serial.matrix import PicoMatrix
from tactiboard.model.errors import BadInput

F = TypeVar("F", bound=Callable[..., Any])


def _pin_list(context: click.Context, option: click.Parameter, text: str) -> tuple[int, ...]:
    words = re.findall(r"[^,\s]+", text.lower().replace("gp", ""))
    return tuple(click.INT.convert(word, option, context) for word in words)


def _pins(flag: str, name: str, meaning: str) -> Callable[[F], F]:
    return click.option(flag, name, default="", callback=_pin_list, metavar="N,N…", help=meaning)


@click.command()
@click.option(
    "--board",
    type=click.Choice([*OWN_KINDS, PRESENCE.name], case_sensitive=False),
    default=HALL.name,
    show_default=True,
    help="The kind of board that the Pico is wired to.",
)
@click.option("--size", type=int, metavar="N", default=6, show_default=True, help="Cells a side.")
@click.option("--no-pad", is_flag=True, help="The reed board has no Hall pad.")
@click.option("--port", metavar="NAME", help="The Pico's serial port, if there are several.")
@_pins("--rows", "reed_rows", "A presence board's GP numbers, from row 1.")
@_pins("--columns", "reed_columns", "The same, from column a.")
@click.option(
    "--drive",
    type=click.Choice(["low", "high"], case_sensitive=False),
    help="Its rows are usually driven low. Say high if its diodes point to the columns.",
)
@_pins("--done", "done", "Its DONE buttons, from seat 1.")
@_pins("--ask", "ask", "Its ASK buttons.")
@_pins("--motors", "motors", "Its motors.")
@click.option("--menu", type=int, metavar="N", help="Its MENU button.")
@click.option("--buzzer", type=int, metavar="N", help="Its buzzer.")
def firmware(
    board: str, size: int, no_pad: bool, port: str | None, drive: str | None, **pins: Any
) -> None:
    """Puts the firmware on a Raspberry Pi Pico."""
    kind = board_kind(board)
    if no_pad and not kind.has_reeds:
        raise BadInput("--no-pad goes with --board reed: only a reed board has a pad")
    shape, matrix = BoardShape(kind, size, pad=not no_pad), None
    if kind.has_grid:
        matrix = PicoMatrix(Pins(**pins), drives_high=drive == "high")
        matrix.check(shape)
    elif drive or Pins(**pins) != Pins():
        raise BadInput("pins are chosen only with --board presence; our own boards have theirs")
    pico = choose_pico(port)
    click.echo(f"Copying the firmware to the Pico at {pico.name}")
    for remark in copy_firmware(pico, shape, matrix):
        click.echo(remark)
    click.echo(f"Ready: {await_restart(pico, shape)}")
