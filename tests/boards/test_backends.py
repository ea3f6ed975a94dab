"""gpiozero's real pin factories, on a Pi that is made of fake modules and a fake device tree."""

import errno
import subprocess
import sys
import tomllib
from dataclasses import replace
from types import SimpleNamespace

import pytest
from gpiozero import Device
from gpiozero.pins import local

from support.fake_gpio import FakeLgpio, FakeRpiGpio, fake_spidev_class
from support.programs import ROOT
from tactiboard.boards.clock import VirtualClock
from tactiboard.boards.gpio import backends
from tactiboard.boards.gpio import board as gpio_board
from tactiboard.boards.kinds import REED, BoardShape
from tactiboard.model.errors import BadInput, Failure
from tactiboard.model.events import BUTTONS
from tactiboard.model.notation import Cell
from tactiboard.sim.pins import MockWiring
from tactiboard.sim.world import World

pytestmark = pytest.mark.filterwarnings("error")

HALL_8, REED_6 = BoardShape(size=8), BoardShape(REED)
MODELS = {4: (0xC03111, "brcm,bcm2711"), 5: (0xC04170, "brcm,bcm2712")}
GPIOZERO_BACKENDS = ("gpiozero.pins.lgpio", "gpiozero.pins.rpigpio")


@pytest.fixture
def make_pi(tmp_path, monkeypatch):
    def make(model=4, shape=HALL_8, installed=("lgpio", "RPi")):
        revision, chip = MODELS[model]
        (tmp_path / "model").write_text(f"Raspberry Pi {model} Model B Rev 1.1\0")
        (tmp_path / "compatible").write_text(f"raspberrypi,{model}-model-b\0{chip}\0")
        monkeypatch.setattr(backends, "DEVICE_TREE", tmp_path)
        monkeypatch.setattr(backends, "GPIO_CHIPS", tmp_path)
        monkeypatch.setattr(local, "get_pi_revision", lambda: revision)

        world, clock, pins = World(shape), VirtualClock(), shape.kind.pi_pins
        wiring = MockWiring(world, pins, clock)
        lgpio, rpi_gpio = FakeLgpio(wiring), FakeRpiGpio(wiring)
        modules = {"lgpio": lgpio, "RPi": SimpleNamespace(GPIO=rpi_gpio, __spec__="RPi")}
        for name, module in modules.items():
            monkeypatch.setitem(sys.modules, name, module if name in installed else None)
        monkeypatch.setattr(local, "SpiDev", fake_spidev_class(wiring))
        monkeypatch.setattr(gpio_board, "Linux", lambda: wiring.kernel)

        def open_board(backend="auto", **changes):
            changed = replace(pins, **changes)
            return gpio_board.open_gpio_board(shape, changed, clock, backend=backend)

        parts = {"world": world, "clock": clock, "wiring": wiring}
        return SimpleNamespace(**parts, lgpio=lgpio, rpi_gpio=rpi_gpio, open=open_board)

    # gpiozero's software SPI makes a global factory for itself, which must not outlive the test.
    monkeypatch.setattr(Device, "pin_factory", None)
    yield make
    for name in GPIOZERO_BACKENDS:
        sys.modules.pop(name, None)


def raising(error):
    def fail(*arguments):
        raise error

    return fail


@pytest.mark.parametrize("spi", ["batched SPI through spidev", "plain SPI through gpiozero"])
@pytest.mark.parametrize("shape", [HALL_8, REED_6])
@pytest.mark.parametrize(
    ("backend", "name"), [("lgpio", "lgpio on gpiochip0"), ("rpi-gpio", "RPi.GPIO")]
)
def test_the_real_factories_run_the_drivers(make_pi, backend, name, shape, spi):
    pi = make_pi(shape=shape)
    if spi.startswith("plain"):
        pi.wiring.kernel.ioctl = raising(OSError(errno.EINVAL, "Invalid argument"))
    pi.world.stuck_counts = {sensor: 300 + 13 * sensor for sensor in range(shape.hall_sensors)}
    pi.world.stuck_reeds = {Cell(2, 1): True} if shape == REED_6 else {}
    pi.world.held = BUTTONS[1].bit | BUTTONS[-1].bit

    board = pi.open(backend)
    assert board.description == f"{name}, {spi}"
    board.set_motor(2, True)
    board.set_tone(880)
    frame, held = board.scan(10)
    board.set_tone(None)
    board.set_tone(None)
    pi.clock.sleep_ms(5)
    board.set_tone(110)
    pi.clock.sleep_ms(20)
    board.close()

    assert frame.hall.tolist() == list(pi.world.stuck_counts.values())
    assert (frame.reeds, held) == (1 << 8 if shape == REED_6 else 0, pi.world.held)
    assert (pi.wiring.motor_pulses(1), pi.wiring.motor_pulses(2)) == ([], [(0, 35, None)])
    lasting = [pulse for pulse in pi.wiring.buzzer_pulses() if pulse.length_ms]
    assert lasting == [(0, 10, 880), (15, 20, 110)]
    assert (pi.lgpio.open_chips, pi.lgpio.open_links, pi.rpi_gpio.set_up) == ([], [], {})


def test_a_scan_of_256_sensors_takes_64_system_calls(make_pi):
    pi = make_pi()
    messages = []
    pi.wiring.kernel.ioctl = lambda *call: messages.append(call)
    board = pi.open()
    messages.clear()
    pi.lgpio.system_calls = 0
    board.scan(10)
    assert (len(messages), pi.lgpio.system_calls) == (32, 32)
    board.close()


@pytest.mark.parametrize("header", [0, 4, 15])
def test_a_pi_5_opens_the_chip_of_its_header_whatever_its_number(make_pi, tmp_path, header):
    pi = make_pi(5)
    for number, kind in {header: "raspberrypi,rp1-gpio", 1: "brcm,brcmstb-gpio"}.items():
        node = tmp_path / f"gpiochip{number}" / "of_node"
        node.mkdir(parents=True)
        (node / "compatible").write_text(f"{kind}\0")
    board = pi.open()
    assert pi.lgpio.open_chips == [header]
    assert board.description.startswith(f"lgpio on gpiochip{header},")
    board.close()


def test_gpiozero_is_required_in_a_release_that_knows_the_pi_5():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    assert "gpiozero>=2.0.1.post3" in project["dependencies"]


@pytest.mark.parametrize(
    ("installed", "chosen"), [(("lgpio", "RPi"), "lgpio"), (("RPi",), "rpi-gpio")]
)
def test_lgpio_is_preferred(make_pi, installed, chosen):
    make_pi(installed=installed)
    assert backends.choose_backend() == chosen


@pytest.mark.parametrize(
    ("model", "installed", "wanted", "message"),
    [
        (4, (), "auto", "lgpio is not installed; run `sudo apt install python3-lgpio`"),
        (4, ("lgpio",), "rpi-gpio", r"rpi-gpio is not installed.*\.\[rpi-gpio\]"),
        (5, ("RPi",), "auto", "lgpio is not installed"),
        (5, ("RPi",), "rpi-gpio", "RPi.GPIO cannot drive a Raspberry Pi 5"),
    ],
)
def test_a_missing_back_end_comes_with_its_remedy(make_pi, model, installed, wanted, message):
    with pytest.raises(Failure, match=message):
        make_pi(model, installed=installed).open(wanted)


def test_a_misspelt_back_end_is_bad_input():
    with pytest.raises(BadInput, match="did you mean 'lgpio'"):
        backends.choose_backend("lgpoi")


@pytest.mark.parametrize(
    ("number", "message"),
    [
        (errno.ENOENT, "SPI is switched off.*do_spi 0"),
        (errno.EACCES, "may not open /dev/spidev0.0.*usermod -aG spi"),
        (errno.EAGAIN, "in use.*systemctl stop tactiboard"),
        (errno.EIO, "lgpio could not open the board.*refused"),
    ],
)
def test_a_bus_that_does_not_open_is_explained_and_the_pins_are_let_go(make_pi, number, message):
    pi = make_pi()
    pi.wiring.kernel.open = raising(OSError(number, "refused", "/dev/spidev0.0"))
    with pytest.raises(Failure, match=message):
        pi.open()
    assert pi.lgpio.open_chips == []


def test_pins_that_are_forbidden_or_taken_are_explained(make_pi):
    pi = make_pi(shape=REED_6)
    pi.lgpio.allowed = False
    with pytest.raises(Failure, match="usermod -aG gpio"):
        pi.open()
    pi.lgpio.allowed, pi.lgpio.busy = True, {15}
    with pytest.raises(Failure, match=r"in use.*serial port"):
        pi.open()
    pi.lgpio.busy = set()
    pi.open().close()
    assert pi.lgpio.open_chips == []


def test_converters_off_the_spi_pins_are_said_to_be_slow(make_pi):
    board = make_pi(shape=REED_6).open(spi_selects=(14,))
    assert board.description.endswith("slow software SPI through gpiozero")
    board.close()


def test_spi_can_be_checked_without_opening_it(tmp_path):
    (tmp_path / "spidev0.0").touch()
    with pytest.raises(Failure, match=r"SPI is switched off.*spidev0\.1"):
        backends.check_spi([str(tmp_path / "spidev0.0"), str(tmp_path / "spidev0.1")])


def test_off_a_pi_opening_fails_without_importing_gpiozero(tmp_path):
    script = """
import pathlib, sys
from tactiboard.boards import clock, kinds
from tactiboard.model import errors
from tactiboard.boards.gpio import backends, board as gpio_board
backends.DEVICE_TREE = pathlib.Path(sys.argv[1])
try:
    gpio_board.open_gpio_board(kinds.BoardShape(), kinds.HALL.pi_pins, clock.RealClock())
except errors.Failure as failure:
    print(failure, "gpiozero" in sys.modules)
"""
    done = subprocess.run([sys.executable, "-c", script, tmp_path], capture_output=True, text=True)
    assert "not a Raspberry Pi" in done.stdout
    assert done.stdout.endswith("`tactiboard play --board none` False\n")
    assert done.stderr == ""
