import sqlite3
import threading
import time
from contextlib import closing
from unittest.mock import Mock

import pytest
from serial.tools import list_ports

from support.fake_programs import fake_on_path, fake_program
from support.fake_sound import JACK, USB, SoundCards
from support.pico import Pico
from support.programs import require
from support.stand_in import mock_the_pins
from support.waiting import PATIENCE_S
from tactiboard.boards.clock import RealClock, VirtualClock
from tactiboard.boards.gpio import backends
from tactiboard.boards.kinds import HALL, BoardShape
from tactiboard.cli import play
from tactiboard.output.speech import speaker
from tactiboard.runtime import unattended
from tactiboard.sim.pins import MockWiring
from tactiboard.sim.world import World
from tactiboard.storage.folder import occupied

FRENCH = '[speech]\nlanguage = "fr"\nvolume_percent = 80\n'


@pytest.fixture(autouse=True)
def _bare_computer(usb, tmp_path, monkeypatch):
    """A computer with no pins and nothing on USB, until a test says otherwise."""
    monkeypatch.setattr(backends, "DEVICE_TREE", tmp_path)
    monkeypatch.setattr(unattended, "RETRY_EVERY_S", 0.05)


@pytest.fixture
def pins(monkeypatch):
    mock_the_pins(MockWiring(World(BoardShape()), HALL.pi_pins, RealClock()), monkeypatch.setattr)


@pytest.fixture
def pico(usb):
    pico = Pico(usb, BoardShape())
    yield pico
    pico.unplug()


@pytest.fixture
def spoken(tmp_path, monkeypatch):
    """All the text that has reached espeak-ng. The stand-in says one short word for each."""
    (log := tmp_path / "spoken").touch()
    cat, espeak = require("cat"), require("espeak-ng")
    fake_program(tmp_path / "bin", "espeak-ng", f'{cat} >> "{log}"; {espeak} --stdout a')
    fake_program(tmp_path / "bin", "aplay", f"exec {cat} > /dev/null")
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    monkeypatch.setattr(speaker, "_FINISH_S", PATIENCE_S)
    return log.read_text


class SceneClock(RealClock):
    """Moves a scene on whenever the service looks at the time, and presses Ctrl-C at its end.

    The scene yields what to wait for: words that are to be spoken, or a condition.
    """

    def __init__(self, scene, spoken):
        super().__init__()
        self._scene, self._spoken, self._spoken_before = iter(scene), spoken, len(spoken())
        self._awaited = next(self._scene)
        self._deadline_s = time.monotonic() + PATIENCE_S

    def now_ms(self):
        if self._awaited and threading.current_thread() is threading.main_thread():
            self._move_on()
        return super().now_ms()

    def _move_on(self):
        awaited, heard = self._awaited, self._spoken()[self._spoken_before :]
        if awaited() if callable(awaited) else awaited in heard:
            self._awaited = next(self._scene, None)
            if not self._awaited:
                raise KeyboardInterrupt
        elif time.monotonic() > self._deadline_s:
            self._awaited = None
            pytest.fail(f"waited for {awaited!r}, and heard {heard!r}")


@pytest.fixture
def service(command, spoken, monkeypatch):
    """Runs `play --unattended` until a scene ends."""

    def run(scene, *options):
        clock = SceneClock(scene, spoken)
        monkeypatch.setattr(play, "RealClock", lambda: clock)
        outcome = command("play", "--unattended", "--json", *options)
        assert (outcome.status, outcome.err.strip()) == (0, "")
        return outcome

    return run


@pytest.mark.parametrize(
    ("language", "waiting", "ready"),
    [("en", "cannot find its board", "Ready"), ("fr", "ne trouve pas son plateau", "Prêt")],
)
def test_it_says_that_the_board_is_missing_and_finds_a_late_pico(
    service, pico, language, waiting, ready
):
    def scene():
        yield waiting
        with pico.plug_in().running():
            yield ready

    fault, *_ = service(scene(), "--lang", language).notices("fault")
    assert "not a Raspberry Pi" in fault["detail"]


@pytest.mark.parametrize("error", [TypeError, ValueError])
def test_it_outlives_pyserial_tripping_over_a_device_that_comes_or_goes(
    service, pico, usb, monkeypatch, error
):
    def scene():
        monkeypatch.setattr(list_ports, "comports", Mock(side_effect=error))
        yield "cannot find its board"
        monkeypatch.setattr(list_ports, "comports", usb.comports)
        with pico.plug_in().running():
            yield "Ready"

    assert service(scene()).notices("ready")


def test_a_pi_that_started_on_its_pins_moves_to_a_late_pico(service, spoken, pins, pico):
    def scene():
        yield "Ready"
        with pico.plug_in().running():
            yield lambda: any(pico.motors)
            yield lambda: spoken().count("Ready") == 2

    assert len(service(scene()).notices("ready")) == 2


def test_reminders_of_a_missing_board_thin_out(command, spoken, monkeypatch):
    class TenMinutes(VirtualClock):
        def sleep_ms(self, duration_ms):
            super().sleep_ms(duration_ms)
            if self.now_ms() > 600_000:
                raise KeyboardInterrupt

    clock, said_s = TenMinutes(), []
    monkeypatch.setattr(play, "RealClock", lambda: clock)
    monkeypatch.setattr(unattended, "RETRY_EVERY_S", 1)
    monkeypatch.setattr(
        speaker.Speaker, "say", lambda *_, **__: said_s.append(clock.now_ms() / 1000)
    )
    assert len(command("play", "--unattended", "--json").notices("fault")) == 1
    assert said_s == [0, 30, 90, 210, 450]


def test_it_waits_for_another_table_to_leave_the_home(service, pins, home):
    def scene():
        with occupied(home):
            yield "Another program"
        yield "Ready"

    assert [each["notice"] for each in service(scene()).notices("fault", "ready")] == [
        "fault",
        "ready",
    ]


def test_settings_cut_off_in_mid_line_give_way_to_the_last_good_ones(service, pins, home):
    home.mkdir()
    (home / "settings.toml").write_text(FRENCH)
    service(["Prêt"])
    (home / "settings.toml").write_text(cut := FRENCH[:20])
    (warning,) = service(["les derniers qui marchaient"]).notices("warning")
    assert warning["part"] == "settings"
    assert "settings.toml, line 2" in warning["detail"]
    assert (home / "settings.toml").read_text() == cut


def test_a_newer_database_is_left_alone_and_play_goes_on(service, pins, command, home):
    command("simulate")
    with closing(sqlite3.connect(path := home / "games.sqlite3")) as database:
        database.execute("PRAGMA user_version = 99")
    before = path.read_bytes()
    assert service(["from a newer version"]).notices("ready")
    assert path.read_bytes() == before


def test_files_named_in_the_options_cannot_stop_it_either(service, pins, tmp_path):
    gone = tmp_path / "gone" / "file"
    scene = ["without the faulty part", "usual tiles", "recording has stopped"]
    assert service(scene, "--settings", gone, "--tiles", gone, "--record", gone).notices("ready")


def test_a_room_that_is_badly_set_up_cannot_stop_it(service, pins, home):
    home.mkdir(exist_ok=True)
    (home / "broker-ca.pem").write_text("cut off")
    outcome = service(["room cannot be reached"], "--broker=mqtts://127.0.0.1:1", "--table=door")
    assert "holds no certificate" in outcome.notices("warning")[-1]["detail"]


def test_what_does_stop_it_is_said_aloud(command, spoken):
    assert "unknown quads variant" in command("play", "--unattended", "--variant", "x").refusal()
    assert "stopped on an error" in spoken()


def test_a_table_that_cannot_start_says_so_aloud_and_not_in_a_seats_earphones(
    command, tmp_path, monkeypatch, home
):
    require("espeak-ng")
    monkeypatch.setattr(speaker, "_FINISH_S", PATIENCE_S)
    SoundCards(tmp_path, monkeypatch).plug_in(JACK, USB)
    used = tmp_path / "used"
    fake_on_path(monkeypatch, tmp_path / "bin", "aplay", f"echo $3 >> {used}; cat >/dev/null")
    home.mkdir(exist_ok=True)
    (home / "settings.toml").write_text('seats.1.earphones = "plughw:CARD=Device"')
    command("play", "--unattended", "--variant", "unknown")
    assert used.read_text().split() == ["plughw:CARD=Headphones"]
