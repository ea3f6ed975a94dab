"""Putting the firmware on a Pico, through mpremote."""

import shutil
import subprocess
import sys
import tempfile
import time
from importlib.util import find_spec
from pathlib import Path

from tactiboard.boards.kinds import BoardShape
from tactiboard.boards.serial.link import Hello
from tactiboard.boards.serial.matrix import PicoMatrix
from tactiboard.boards.serial.ports import (
    Line,
    Port,
    explain,
    find_ports,
    listen,
    named_port,
    ports_again,
)
from tactiboard.model.errors import Failure

PACKAGE = "tactiboard_pico"
COPY_WITHIN_S = 60
RESTART_WITHIN_S = 15

# Runs on the Pico, and prints the new name of a `main.py` that is somebody else's.
_SET_ASIDE = f"""
import os
name = "main.py"
if name in os.listdir() and b"{PACKAGE}" not in open(name, "rb").read():
    while name in os.listdir():
        name += ".old"
    os.rename("main.py", name)
    print("Its own main.py is kept on it as", name)
"""


def firmware_folder() -> Path:
    """A wheel has it inside the package, and a checkout at its top."""
    package = Path(__file__).parents[2]
    in_wheel = package / "firmware"
    return in_wheel if in_wheel.is_dir() else package.parents[1] / "firmware"


def write_firmware(folder: Path, shape: BoardShape, matrix: PicoMatrix | None = None) -> None:
    """Lays out the files as a Pico on that board needs them."""
    source = firmware_folder()
    shutil.copyfile(source / "main.py", folder / "main.py")
    (folder / PACKAGE).mkdir()
    for module in (source / PACKAGE).glob("*.py"):
        shutil.copyfile(module, folder / PACKAGE / module.name)
    pad, pins = (matrix.outputs, matrix.table) if matrix else (shape.pad, None)
    fitted = f'KIND = "{shape.kind}"\nSIZE = {shape.size}\nPAD = {pad}\nPINS = {pins}\n'
    (folder / PACKAGE / "fitted.py").write_text(fitted)


def choose_pico(name: str | None) -> Port:
    """The port with that name, or that of the only Pico."""
    ports = [named_port(name)] if name else find_ports()
    if not ports:
        raise Failure(
            "no Pico with MicroPython is plugged in. A new Pico needs MicroPython first: hold its "
            "BOOTSEL button, plug it in, and copy the UF2 file from micropython.org to its drive"
        )
    if len(ports) > 1:
        names = ", ".join(port.name for port in ports)
        raise Failure("several Picos are plugged in; choose one with --port: {names}", names=names)
    try:
        Line(ports[0]).close()
    except OSError as error:  # mpremote would give no cause.
        raise Failure("{where}: {cause}", where=ports[0].name, cause=explain(error)) from None
    return ports[0]


def copy_firmware(port: Port, shape: BoardShape, matrix: PicoMatrix | None = None) -> list[str]:
    """Copies the files and restarts the Pico. Returns anything that its owner should be told."""
    if not find_spec("mpremote"):
        raise Failure('mpremote is not installed; run: pip install ".[pico]"')
    with tempfile.TemporaryDirectory() as folder:
        write_firmware(Path(folder), shape, matrix)
        steps = [
            ["connect", f"port:{port.name}"],
            ["soft-reset"],
            ["exec", _SET_ASIDE],
            ["cp", "-r", str(Path(folder, PACKAGE)), str(Path(folder, "main.py")), ":"],
            ["reset"],
        ]
        words = [word for step in steps for word in ("+", *step)][1:]
        try:
            done = subprocess.run(
                [sys.executable, "-m", "mpremote", *words],
                capture_output=True,
                text=True,
                errors="replace",
                timeout=COPY_WITHIN_S,
            )
        except subprocess.TimeoutExpired:
            raise Failure(
                "no answer from {port}; unplug the Pico and try again", port=port.name
            ) from None
    if done.returncode:
        cause = (done.stdout + done.stderr).strip().rpartition("\n")[2]
        raise Failure(
            "mpremote could not copy the firmware to {port}: {cause}", port=port.name, cause=cause
        )
    return [line for line in done.stdout.splitlines() if line.startswith("Its own")]


def await_restart(port: Port, shape: BoardShape) -> Hello:
    """The new firmware's hello. A restart may give the port another name."""
    deadline_s = time.monotonic() + RESTART_WITHIN_S
    while time.monotonic() < deadline_s:
        heard = listen(ports_again(port), patience_s=1)
        heard.close()
        for line, hello in heard.boards.items():
            if hello.shape == shape and (port.usb_serial or line.port == port):
                return hello
        time.sleep(0.1)
    raise Failure(
        "the firmware is copied, but the Pico does not say hello. It needs MicroPython 1.21 or "
        "later; `mpremote exec 'import main'` shows what stops it"
    )
