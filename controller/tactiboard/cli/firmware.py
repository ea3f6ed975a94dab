"""`tactiboard firmware`: puts the firmware on a Pico or a reader."""

import click

from tactiboard.boards.kinds import HALL, BoardKind, BoardShape
from tactiboard.boards.serial.firmware import await_restart, choose_pico, copy_firmware
from tactiboard.cli.options import OWN_BOARD
from tactiboard.model.errors import BadInput


@click.command()
@click.option(
    "--board",
    type=OWN_BOARD,
    default=HALL.name,
    show_default=True,
    help="The kind of board that the Pico is wired to.",
)
@click.option(
    "--size", type=int, metavar="6|8|10", default=6, show_default=True, help="Cells a side."
)
@click.option("--no-pad", is_flag=True, help="The reed board has no Hall pad.")
@click.option("--port", metavar="NAME", help="The Pico's serial port, if there are several.")
def firmware(board: BoardKind, size: int, no_pad: bool, port: str | None) -> None:
    """Puts the firmware on a Raspberry Pi Pico."""
    if no_pad and not board.has_reeds:
        raise BadInput("--no-pad goes with --board reed: only a reed board has a pad")
    shape = BoardShape(board, size, pad=not no_pad)
    pico = choose_pico(port)
    click.echo(f"Copying the firmware to the Pico at {pico.name}")
    for remark in copy_firmware(pico, shape):
        click.echo(remark)
    click.echo(f"Ready: {await_restart(pico, shape)}")
