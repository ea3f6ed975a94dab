"""Which library drives a Raspberry Pi's pins, and what to tell the user when none can."""

import os
from contextlib import chdir
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from tactiboard.model.errors import Failure, unknown
from tactiboard.model.texts import Text

LGPIO, RPI_GPIO = "lgpio", "rpi-gpio"
BACKENDS = ("auto", LGPIO, RPI_GPIO)

DEVICE_TREE = Path("/proc/device-tree")
GPIO_CHIPS = Path("/sys/bus/gpio/devices")

_PACKAGES = {LGPIO: "lgpio", RPI_GPIO: "RPi"}
_FACTORIES = {"LGPIOFactory": "lgpio", "RPiGPIOFactory": "RPi.GPIO"}
_HEADER_CHIPS = ("raspberrypi,rp1-gpio", "brcm,bcm2711-gpio", "brcm,bcm2835-gpio")
_INSTALL = {
    LGPIO: Text(
        "run `sudo apt install python3-lgpio`, and install tactiboard in a virtual environment "
        "made with --system-site-packages"
    ),
    RPI_GPIO: Text('run `pip install ".[rpi-gpio]"` in tactiboard\'s folder'),
}


def pi_model() -> str | None:
    """Such as "Raspberry Pi 5 Model B Rev 1.0", or None on any other computer."""
    model = _strings(DEVICE_TREE / "model")[0]
    return model if model.startswith("Raspberry Pi") else None


def is_pi_5() -> bool:
    return "brcm,bcm2712" in _strings(DEVICE_TREE / "compatible")


def choose_backend(wanted: str = "auto") -> str:
    """The back end that this computer will use. Nothing is imported or opened to find out."""
    if wanted not in BACKENDS:
        raise unknown("GPIO back end", wanted, BACKENDS)
    model = pi_model()
    if model is None:
        raise Failure(
            "this computer is not a Raspberry Pi, so it has no pins for a board; "
            "connect the board through a Pico on USB, or try `tactiboard demo`. "
            "With only a boxed game, run `tactiboard play --board none`"
        )
    able = [LGPIO] if is_pi_5() else [LGPIO, RPI_GPIO]
    if wanted != "auto" and wanted not in able:
        raise Failure(
            'RPi.GPIO cannot drive a {model}; set the back end to "auto" or "lgpio"', model=model
        )
    candidates = able if wanted == "auto" else [wanted]
    for backend in candidates:
        if find_spec(_PACKAGES[backend]):
            return backend
    raise Failure(
        "the GPIO back end {name} is not installed; {advice}",
        name=candidates[0],
        advice=_INSTALL[candidates[0]],
    )


def open_factory(backend: str) -> Any:
    """A gpiozero pin factory of our own. The global one is left alone."""
    if backend == RPI_GPIO:
        return import_module("gpiozero.pins.rpigpio").RPiGPIOFactory()
    # Importing lgpio makes a pipe in the current folder, and fails if that is read-only.
    with TemporaryDirectory() as folder, chdir(folder):
        module = import_module("gpiozero.pins.lgpio")
    return module.LGPIOFactory(_header_chip())


def describe(factory: Any) -> str:
    name = _FACTORIES.get(type(factory).__name__, Text("mock pins"))
    if hasattr(factory, "chip"):
        return Text("{driver} on gpiochip{number}", driver=name, number=factory.chip)
    return name


def check_spi(paths: list[str]) -> None:
    """Raises what `explain` would say of these devices, without opening them."""
    for path in paths:
        if not Path(path).exists():
            raise _spi_off(path)
        if not os.access(path, os.R_OK | os.W_OK):
            raise not_allowed(path, "spi")


def explain(error: Exception, backend: str) -> Failure:
    """Turns what a library raised on opening the board into a cause and a remedy."""
    said = str(error).strip("'")
    if isinstance(error, OSError) and "spidev" in str(error.filename):
        if isinstance(error, FileNotFoundError):
            return _spi_off(error.filename)
        if isinstance(error, PermissionError):
            return not_allowed(error.filename, "spi")
    if isinstance(error, BlockingIOError) or "GPIO busy" in said:
        return Failure(
            "the board's pins are in use; if the table is running, stop it with "
            "`sudo systemctl stop tactiboard`, or else switch off I2C, 1-Wire and the serial port "
            "in `sudo raspi-config`, and SPI if the board has GPIO 7 to 11 for something else"
        )
    if "can not open gpiochip" in said or "/dev/mem" in said:
        return not_allowed(Text("the GPIO pins"), "gpio")
    if isinstance(error, ImportError):
        return Failure(
            "the GPIO back end {name} does not load ({said}); {advice}",
            name=backend,
            said=said,
            advice=_INSTALL[backend],
        )
    return Failure(
        "{name} could not open the board ({said}); check the pins in the settings, or choose "
        "another back end there",
        name=backend,
        said=said,
    )


def _spi_off(path: str) -> Failure:
    remedy = Text("run `sudo raspi-config nonint do_spi 0` and restart the Pi")
    return Failure(
        "SPI is switched off, for there is no {path}; {advice}", path=path, advice=remedy
    )


def not_allowed(what: str, group: str) -> Failure:
    remedy = Text("run `sudo usermod -aG {group} $USER` and log in again", group=group)
    return Failure("this user may not open {what}; {advice}", what=what, advice=remedy)


def _header_chip() -> int | None:
    """Kernels differ in how they number the GPIO chips of a Pi 5. None lets gpiozero pick."""
    for chip in sorted(GPIO_CHIPS.glob("gpiochip*")):
        if set(_strings(chip / "of_node" / "compatible")).intersection(_HEADER_CHIPS):
            return int(chip.name.removeprefix("gpiochip"))
    return None


def _strings(device_tree_file: Path) -> list[str]:
    try:
        return device_tree_file.read_text("ascii", "replace").split("\0")
    except OSError:
        return [""]
