"""The command: the installation, and boards on gpiozero's real factory, on USB and simulated."""

import os
import platform
import shlex
import sys
from types import SimpleNamespace

import pytest
from gpiozero.pins import local
from serial.tools import list_ports

from support.fake_gpio import FakeLgpio
from support.fake_programs import fake_program
from support.fake_sound import HDMI, USB, SoundCards
from support.programs import ROOT, require
from support.words import doctor_says
from tactiboard import cli
from tactiboard.boards.clock import VirtualClock
from tactiboard.boards.gpio import backends
from tactiboard.boards.gpio import board as gpio_board
from tactiboard.boards.kinds import HALL, PRESENCE, REED, BoardShape
from tactiboard.boards.pins import Pins
from tactiboard.boards.serial import brltty
from tactiboard.boards.serial.matrix import PicoMatrix
from tactiboard.cli import doctor as command
from tactiboard.model.notation import Cell
from tactiboard.sim.pins import MockWiring
from tactiboard.sim.world import World
from tactiboard.storage.folder import occupied
from tactiboard.tools.doctor import installation
from tactiboard.tools.doctor.wording import phrase


@pytest.fixture(autouse=True)
def computer(tmp_path, monkeypatch, home):
    """Not a Pi, with nothing on USB, and a loudspeaker that works."""
    home.mkdir()
    programs, system = tmp_path / "bin", tmp_path / "system"
    system.mkdir()
    fake_program(programs, "aplay", "exec cat >/dev/null")
    monkeypatch.setenv("PATH", f"{programs}{os.pathsep}{os.environ['PATH']}")
    monkeypatch.setattr(list_ports, "comports", list)
    monkeypatch.setattr(backends, "DEVICE_TREE", system)
    monkeypatch.setattr(backends, "GPIO_CHIPS", system)
    monkeypatch.setattr(installation, "DEVICES", system)
    return SimpleNamespace(programs=programs, system=system)


@pytest.fixture
def run(capsys):
    def run_doctor(*arguments):
        status = cli.run(["doctor", *map(str, arguments)])
        return (status, *capsys.readouterr())

    return run_doctor


@pytest.fixture
def sound_cards(computer, monkeypatch):
    return SoundCards(computer.system, monkeypatch)


@pytest.fixture
def pi_5(computer, sound_cards, monkeypatch):
    sound_cards.plug_in(HDMI, USB)
    require("espeak-ng")
    system = computer.system
    (system / "model").write_text("Raspberry Pi 5 Model B Rev 1.0\0")
    (system / "compatible").write_text("brcm,bcm2712\0")
    (system / "gpiochip4" / "of_node").mkdir(parents=True)
    (system / "gpiochip4" / "of_node" / "compatible").write_text("raspberrypi,rp1-gpio\0")
    for device in ("spidev0.0", "spidev0.1"):
        (system / device).touch()
    world, clock = World(BoardShape()), VirtualClock()
    wiring = MockWiring(world, HALL.pi_pins, clock)
    monkeypatch.setattr(local, "get_pi_revision", lambda: 0xC04170)
    monkeypatch.setitem(sys.modules, "lgpio", FakeLgpio(wiring))
    monkeypatch.setattr(gpio_board, "Linux", lambda: wiring.kernel)
    monkeypatch.setattr(command, "RealClock", lambda: clock)
    yield world
    sys.modules.pop("gpiozero.pins.lgpio", None)


def remedies(out):
    return [each["remedy"] for each in doctor_says(out, "remedy")]


def test_with_no_board_it_checks_the_installation_and_fails_plainly(run):
    status, out, err = run()
    assert status == 1
    assert doctor_says(out, "ok.audio")
    assert remedies(out)[-1].startswith("Connect the board through a Pico on USB")
    assert doctor_says(err, "error.no-board", cause="this computer is not a Raspberry Pi")


def test_on_a_pi_5_it_names_the_back_end_and_its_chip_and_calibrates(run, pi_5, home):
    status, out, err = run()
    assert (status, err) == (0, "")
    assert doctor_says(out, "ok.back-end", name="lgpio")
    assert "lgpio on gpiochip4, batched SPI through spidev" in out
    (audio,) = doctor_says(out, "ok.audio", device="plughw:CARD=Device")
    assert "USB2.0 Device" in audio["card"]
    assert doctor_says(out, "ok.rate", hz=100)
    assert [path.name for path in home.glob("calibration*")] == ["calibration-hall-6.json"]


def test_each_thing_that_a_pi_lacks_has_its_remedy(run, pi_5, computer, monkeypatch):
    (computer.system / "spidev0.1").unlink()
    monkeypatch.setitem(sys.modules, "lgpio", None)
    monkeypatch.setattr(os, "access", lambda path, mode: "gpiochip" not in str(path))
    fake_program(computer.programs, "aplay", "echo 'no such device' >&2; exit 1")
    fake_program(computer.programs, "espeak-ng", "exit 1")
    status, out, _ = run()
    wanted = ["reinstall espeak-ng", "aplay -l", "python3-lgpio", "do_spi 0", "usermod -aG gpio"]
    assert status == 1
    assert all(words in remedy for words, remedy in zip(wanted, remedies(out), strict=True))


def test_a_pi_with_only_hdmi_needs_a_loudspeaker_unless_the_settings_name_one(
    run, sound_cards, home
):
    require("espeak-ng")
    sound_cards.plug_in(HDMI)
    out = run()[1]
    assert doctor_says(out, "audio.no-loudspeaker")[0]["card"].startswith("HDMI")
    assert doctor_says(out, "audio.no-loudspeaker.remedy")
    (home / "settings.toml").write_text('[speech]\ndevice = "hdmi:0"\n')
    assert doctor_says(run()[1], "ok.audio", device="hdmi:0")[0]["card"].startswith("hdmi:0")


@pytest.mark.parametrize(
    ("idle_mhz", "keys", "named"),
    [
        (200, ["spi.slow", "spi.slow.remedy"], ["400 kHz", "`sudo"]),
        (500, ["ok.spi.clock"], ["core clock stays"]),
    ],
)
def test_the_spi_clock_of_a_pi_4_is_named(run, pi_5, computer, idle_mhz, keys, named):
    (computer.system / "compatible").write_text("brcm,bcm2711\0")
    fake_program(
        computer.programs, "vcgencmd", f"echo core_freq=500; echo core_freq_min={idle_mhz}"
    )
    lines = run()[1].splitlines()
    for key, fact in zip(keys, named, strict=True):
        assert any(doctor_says(line, key) and fact in line for line in lines)


def test_a_seats_earphones_are_not_taken_for_the_loudspeaker(run, pi_5, home):
    (home / "settings.toml").write_text('[seats.2]\nearphones = "plughw:CARD=Device"\n')
    assert doctor_says(run()[1], "audio.no-loudspeaker")


@pytest.mark.parametrize(
    ("status", "said"), [(0, phrase("ok.speech.system", name="say")), (1, "`say hello`")]
)
def test_on_a_mac_it_checks_the_voice_that_a_table_would_use(
    run, computer, monkeypatch, status, said
):
    monkeypatch.setattr(platform, "system", lambda: "Darwin")
    fake_program(computer.programs, "say", f"exit {status}")
    out = run()[1]
    assert said in out
    assert not any(doctor_says(out, key) for key in ("ok.audio", "audio", "audio.no-loudspeaker"))


def test_broken_settings_are_a_finding_with_their_place_and_no_pin_is_driven(run, pi_5, home):
    (home / "settings.toml").write_text("[board]\n\nsize = 7\n")
    status, out, err = run()
    (finding,) = (line for line in out.splitlines() if doctor_says(line, "fault"))
    assert status == 1
    assert "settings.toml" in finding
    assert "line 3" in finding
    assert not doctor_says(out, "ok.board.hall")
    assert doctor_says(err, "error.settings")


def test_a_damaged_database_is_a_finding_and_is_left_alone(run, home):
    (home / "games.sqlite3").write_text("not a database" * 100)
    assert "games.sqlite3 is damaged" in run()[1]
    assert (home / "games.sqlite3").read_text() == "not a database" * 100


def test_a_home_that_is_no_folder_is_a_finding(run, home):
    home.rmdir()
    home.touch()
    assert doctor_says(run()[1], "home.unwritable", home=home)


def test_it_keeps_out_of_a_running_tables_way(run, home):
    with occupied(home):
        status, out, err = run()
    assert (status, out) == (1, "")
    assert "systemctl stop tactiboard" in err


@pytest.fixture
def on_pico(plug_in_pico, tmp_path, monkeypatch):
    """Runs the real firmware for that board, with the command on the Pico's clock."""
    monkeypatch.setattr(brltty, "SETTINGS", tmp_path / "brltty.conf")

    def plug_in(shape, **options):
        pico = plug_in_pico(shape, **options)
        monkeypatch.setattr(command, "RealClock", lambda: pico.clock)
        return pico

    return plug_in


def test_a_makers_matrix_behind_the_real_firmware_has_its_stuck_switch_named(run, on_pico):
    pins = Pins(reed_rows=(0, 1, 2, 3), reed_columns=(4, 5, 6, 7), done=(8,), ask=(9,))
    pico = on_pico(BoardShape(PRESENCE, 4), matrix=PicoMatrix(pins))
    pico.world.stuck_reeds[Cell.parse("c2")] = True
    with pico.running():
        status, out, _ = run()
    assert status == 1
    assert doctor_says(out, "ok.board.presence", size=4)
    assert doctor_says(out, "closed.reeds.home-made", cells="c2")


def test_a_board_behind_the_real_firmware_is_checked_alike(run, on_pico):
    pico = on_pico(BoardShape(REED))
    pico.world.stuck_counts, pico.world.held = {2: 0}, 1
    brltty.SETTINGS.write_text(f"braille-device {pico.cable.name}\n")
    with pico.running():
        status, out, _ = run()
    assert status == 1
    assert doctor_says(out, "ok.back-end.pico")
    assert doctor_says(out, "brltty")
    sensor = phrase("sensor.on-pad", spot="se", corner=phrase("corner.2"))
    assert doctor_says(out, "dead.sensor", sensor=sensor)
    assert doctor_says(out, "pin.pico", pin=14, gpio=10)


def test_a_simulated_board_has_a_calibration_of_its_own(run, home):
    status, out, _ = run("--simulate", "--size", 8)
    assert (status, out.splitlines()[-1]) == (0, phrase("no-fault"))
    assert [path.name for path in home.iterdir()] == ["calibration-hall-8-simulated.json"]


def test_a_set_of_ones_own_is_checked(run, tmp_path):
    own = tmp_path / "own.csv"
    own.write_text("face,nw,ne,se,sw\nPPPP,2,1,1,1\nXXXX,-2,0,2,1\nDDPP,2,2,2,1\n")
    status, out, _ = run("--simulate", "--tiles", own, "--fault", "missing:tile2")
    assert status == 1
    assert doctor_says(out, "missing.tiles", names="02 XXXX")
    assert doctor_says(run("walk", "--simulate", "--tiles", own, "--cells", "a1-b1")[1], "ok.walk")
    own.write_text("face,nw,ne,se,sw\nPPPP,2,-2,2,1\nXXXX,-2,0,2,1\nDDPP,2,2,2,1\n")
    assert doctor_says(run("walk", "--simulate", "--tiles", own)[2], "error.no-walking-tile")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--fault dead:c3.nw", "go with --simulate"),
        ("--game quadz", "did you mean 'quads'"),
        ("--simulate --fault ded:c3.nw", "did you mean 'dead'"),
        ("--simulate --fault dead:h8.nw", "no sensor h8.nw"),
        ("--simulate --fault missing:M3", "no module M3"),
        ("--simulate --fault diode:c3", "this board has no reeds"),
        ("--simulate --board reader --fault magnet:c3", "only under its pad"),
        ("--simulate --fault noisy", "such as c3.nw or M5"),
        ("--simulate --fault missing:tile99", "tiles 01 to 36"),
        ("--simulate --cells a1-z9", "no cell 'z9'"),
        ("--simulate reeds", "this board has no reeds"),
        ("--simulate --board reed --no-pad tiles", "has no pad"),
        ("--simulate --board reed --seats 3 controls", "has 2 seats"),
    ],
)
def test_bad_input_names_its_cause(run, arguments, message):
    status, _, err = run(*arguments.split())
    assert status == 2
    assert message in err


def test_each_simulation_in_the_docs_finds_its_faults_on_mock_pins(run):
    lines = (ROOT / "docs" / "doctor.md").read_text().splitlines()
    shown = [line for line in lines if line.startswith("tactiboard doctor") and "--fault" in line]
    assert shown
    for line in shown:
        status, out, _ = run(*shlex.split(line)[2:])
        assert (status, len(remedies(out))) == (1, line.count("--fault")), line
