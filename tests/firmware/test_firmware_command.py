"""`tactiboard firmware`, through the real mpremote."""

import pytest

from support.pico import IDENTITY
from tactiboard.boards.kinds import PRESENCE, READER, BoardShape
from tactiboard.boards.pins import Pins
from tactiboard.boards.serial import firmware as serial_firmware
from tactiboard.boards.serial.matrix import PicoMatrix
from tactiboard.cli import run

SMALL = ["--board", "presence", "--size", "3", "--rows", "0,1,2"]


def test_it_replaces_running_firmware_with_that_for_another_board(plug_in_pico, capsys):
    pico = plug_in_pico()
    (pico.flash / "tactiboard_pico/usb.py").write_text("# An older version.")
    with pico.running():
        assert run(["firmware", "--size", "8"]) == 0
    assert capsys.readouterr().out.endswith(f"Ready: 8×8 Hall board on Pico {IDENTITY}\n")
    assert sorted(path.name for path in pico.flash.iterdir()) == ["main.py", "tactiboard_pico"]


def test_a_blank_rp2040_board_becomes_a_reader(plug_in_pico, capsys):
    pico = plug_in_pico(BoardShape(READER), blank=True)
    with pico.running():
        assert run(["firmware", "--board", "reader"]) == 0
    assert capsys.readouterr().out.endswith(f"Ready: 6×6 reader on Pico {IDENTITY}\n")


def test_a_presence_board_is_given_the_pins_that_are_typed(plug_in_pico, capsys):
    wired = PicoMatrix(Pins(reed_rows=(0, 1, 2), reed_columns=(9, 8, 7)), drives_high=True)
    pico = plug_in_pico(BoardShape(PRESENCE, 3), blank=True, matrix=wired)
    with pico.running():
        assert run(["firmware", *SMALL, "--columns", "GP9, GP8, GP7", "--drive", "high"]) == 0
    assert capsys.readouterr().out.endswith(f"Ready: 3×3 presence board on Pico {IDENTITY}\n")
    assert str(wired.table) in (pico.flash / "tactiboard_pico/fitted.py").read_text()


def test_a_picos_own_program_is_kept(plug_in_pico, capsys):
    pico = plug_in_pico(blank=True)
    (pico.flash / "main.py").write_text("blink()")
    (pico.flash / "main.py.old").write_text("older")
    with pico.running():
        assert run(["firmware", "--board", "reed", "--no-pad", "--port", pico.cable.name]) == 0
    assert capsys.readouterr().out.splitlines()[1:] == [
        "Its own main.py is kept on it as main.py.old.old",
        f"Ready: 6×6 reed board without a pad on Pico {IDENTITY}",
    ]
    assert (pico.flash / "main.py.old.old").read_text() == "blink()"
    assert (pico.flash / "main.py.old").read_text() == "older"


@pytest.mark.parametrize(
    ("picos", "arguments", "status", "message"),
    [
        (0, [], 1, "BOOTSEL"),
        (2, [], 1, "choose one with --port"),
        (1, ["--port", "no-such-port"], 1, "no-such-port: there is no such port"),
        (1, ["--board", "reed", "--size", "8"], 2, "a reed board has size 6, not 8"),
        (1, ["--no-pad"], 2, "only a reed board has a pad"),
        (1, ["--rows", "1,2"], 2, "only with --board presence"),
        (1, [*SMALL, "--columns", "3,4"], 2, "needs 3 pins in --columns, not 2"),
        (1, [*SMALL, "--columns", "3,4,x"], 2, "'x' is not a valid integer"),
        (1, [*SMALL, "--columns", "3,4,30"], 2, "a Pico has no GP30"),
        (1, [*SMALL, "--columns", "3,4,5", "--menu", "0"], 2, "GP0 is given more than one job"),
    ],
)
def test_a_refusal_names_its_cause_and_writes_nothing(
    usb, capsys, picos, arguments, status, message
):
    cables = [usb.plug_in() for _ in range(picos)]
    assert run(["firmware", *arguments]) == status
    assert message in capsys.readouterr().err
    assert not any(cable.from_host() for cable in cables)


def test_without_mpremote_it_names_the_extra(usb, capsys, monkeypatch):
    usb.plug_in()
    monkeypatch.setattr(serial_firmware, "find_spec", lambda name: None)
    assert run(["firmware"]) == 1
    assert 'pip install ".[pico]"' in capsys.readouterr().err


def test_a_copy_that_fails_gives_mpremotes_reason(plug_in_pico, capsys):
    pico = plug_in_pico(blank=True)
    (pico.flash / "tactiboard_pico").write_text("A file where the folder must go.")
    with pico.running():
        assert run(["firmware"]) == 1
    error = capsys.readouterr().err
    assert "mpremote could not copy the firmware" in error
    assert "directory" in error
