"""`tactiboard install`: the service, and the system's settings that it needs."""

import shutil
from contextlib import nullcontext
from importlib import import_module
from pathlib import Path

import click

from tactiboard.boards.kinds import OWN_KINDS
from tactiboard.boards.serial import brltty
from tactiboard.boards.serial.ports import find_ports
from tactiboard.model.errors import Failure
from tactiboard.model.texts import Text
from tactiboard.tools.appliance import boot, displays, system
from tactiboard.tools.appliance.board_settings import leaves_spi_free, plan_settings

_FOLDER = click.Path(file_okay=False, path_type=Path)


@click.command()
@click.option("--user", metavar="NAME", help="Who runs the table. By default, whoever ran sudo.")
@click.option(
    "--home",
    type=_FOLDER,
    envvar="TACTIBOARD_HOME",
    help="The folder of settings and games, if it is not that user's usual one.",
)
@click.option("--web", is_flag=True, help="Also serve the console to the local network.")
@click.option("--port", type=click.IntRange(1, 65535), metavar="N", help="The console's port.")
@click.option("--board", type=click.Choice(list(OWN_KINDS)), help="For the first settings.")
@click.option("--size", type=int, metavar="6|8|10", help="For the first settings.")
@click.option(
    "--display",
    "devices",
    multiple=True,
    metavar="DEVICE",
    help="A braille display, such as usb:serialNumber=NUMBER. Repeat it for each, in order.",
)
@click.option("--root", type=_FOLDER, help="Only write the files, under this folder.")
@click.option("--check", is_flag=True, help="Only check the options, and that the console loads.")
@click.option("--undo", is_flag=True, help="Remove the service. Games and settings stay.")
def install(
    user: str | None,
    home: Path | None,
    web: bool,
    port: int | None,
    board: str | None,
    size: int | None,
    devices: tuple[str, ...],
    root: Path | None,
    check: bool,
    undo: bool,
) -> None:
    """Makes this computer boot into a game. Run it with sudo."""
    if undo:
        _undo(root, check)
        return
    appliance = system.plan(user, home, web=web, port=port)
    if root is None:
        system.check_live_system()
    top = root or Path("/")
    settings = plan_settings(appliance, top, board, size)
    appliance.files()  # Refuses a path that a unit cannot name.
    display_files = displays.files(devices)
    if web:
        _try_the_console()
    if check:
        return
    if settings:
        settings.write()
        click.echo(f"Wrote {settings.path}")
    boot_files = boot.changes(top, spi=leaves_spi_free(appliance, top))
    with system.brltty_stopped() if devices and not root else nullcontext():
        for path in system.write(appliance, top, boot_files, display_files):
            click.echo(f"Wrote {path}")
    if root:
        click.echo("The running system is unchanged.")
        return
    system.activate()
    click.echo(f"The table starts now, and at every boot, as {appliance.user}.")
    click.echo("To follow it: journalctl -u tactiboard -f")
    if not shutil.which("pkaction"):
        click.echo("MENU cannot shut down until polkit is installed: sudo apt install polkitd")
    for pico in find_ports():
        if brltty.opens(pico.name):
            click.echo(f"{pico.name}: {brltty.PICO_ON_ITS_PORT}")
    if boot_files:
        click.echo("The SPI settings need a restart: sudo poweroff, join the board, and switch on.")


def _try_the_console() -> None:
    """An upgrade removes the old version, so it must not pass with a console that cannot start."""
    try:
        for module in ("server", "mdns"):
            import_module(f"tactiboard.web.server.{module}")
    except Exception as error:  # A library of another version may raise anything as it loads.
        advice = Text('in the project\'s folder, run: pip install ".[{extra}]"', extra="web")
        raise Failure(
            "the console needs an extra ({error}); {advice}", error=error, advice=advice
        ) from error


def _undo(root: Path | None, check: bool) -> None:
    if root is None:
        system.check_live_system()
    if check:
        return
    if root is None:
        system.stop()
    top = root or Path("/")
    boot_files = boot.changes(top, undo=True)
    has_displays = not root and (top / displays.PATHS[0]).exists()
    with system.brltty_stopped() if has_displays else nullcontext():
        changed = system.remove(top, boot_files)
    for path in changed:
        click.echo(f"Took tactiboard's lines out of {path}" if path.exists() else f"Removed {path}")
    if root is None:
        system.reload()
    click.echo("The table no longer starts by itself. Its games and settings are kept.")
