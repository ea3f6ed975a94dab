import json
import os
import sys
from contextlib import ExitStack, closing
from tempfile import TemporaryFile

import pytest
from hypothesis import settings
from serial.tools import list_ports

from support.fake_nmcli import Air
from support.games import OPENING
from support.internals import running
from support.listener import Listener
from support.outcome import Outcome
from support.pico import Pico
from support.pico_cable import Usb
from support.programs import require, require_bindings
from support.virtual_display import VirtualDisplay
from support.waiting import PATIENCE_S
from tactiboard import cli
from tactiboard.boards.kinds import BoardShape
from tactiboard.boards.serial import board as serial_board
from tactiboard.boards.serial import firmware as serial_firmware
from tactiboard.runtime.speaking import speaking

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Keeps every test away from the user's own settings, games, language, voice and keypads."""
    folder = tmp_path / "home"
    monkeypatch.setenv("TACTIBOARD_HOME", str(folder))
    monkeypatch.setenv("TACTIBOARD_INPUT", str(tmp_path / "input"))
    monkeypatch.setenv("LC_ALL", "C.UTF-8")
    for name in ("LANGUAGE", "SPEECHD_ADDRESS", "XDG_RUNTIME_DIR"):
        monkeypatch.delenv(name, raising=False)
    return folder


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """CI installs every program, so a test that skips there has silently stopped running."""
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome = "failed"
        report.longrepr = f"skipped under CI: {report.longrepr[-1]}"
    return report


@pytest.hookimpl(trylast=True)
def pytest_unconfigure(config):
    """Ends the run with one line on what was skipped, and why."""
    terminal = config.pluginmanager.get_plugin("terminalreporter")
    if terminal and (skipped := terminal.stats.get("skipped")):
        reasons = sorted({report.longrepr[-1].removeprefix("Skipped: ") for report in skipped})
        advice = "`bash .ci/run` installs what is missing, on Debian."
        terminal.write_line(f"Skipped {len(skipped)} tests: {'; '.join(reasons)}. {advice}")


@pytest.fixture
def command(capsys, monkeypatch):
    """Runs `tactiboard` in this process, with text or bytes on its standard input."""

    def run(*arguments, typed=""):
        with TemporaryFile("w+") as stdin, monkeypatch.context() as while_it_runs:
            stdin.buffer.write(typed if isinstance(typed, bytes) else typed.encode())
            stdin.seek(0)
            while_it_runs.setattr(sys, "stdin", stdin)
            status = cli.run([str(argument) for argument in arguments])
        return Outcome(status, *capsys.readouterr())

    return run


@pytest.fixture
def table(tactile_table):
    """A quiet game of Quads with both neutral tiles played, on c3 and e5."""
    table = tactile_table()
    table.play(*OPENING)
    table.wait_for_cues()
    table.notices.clear()
    return table


@pytest.fixture
def table_with(tactile_table, tmp_path):
    """Makes a table whose settings give seats 1, 2 and so on these values, and have `more` lines.

    It scans at half the usual rate, which halves the time that a test's long waits take.
    """

    def make(*seats, more="", **options):
        lines = ["board.scan_hz = 50", more]
        for number, values in enumerate(seats, 1):
            lines += [f"seats.{number}.{key} = {json.dumps(v)}" for key, v in values.items()]
        (settings := tmp_path / "settings.toml").write_text("\n".join(lines))
        return tactile_table(settings=settings, **options)

    return make


@pytest.fixture
def display(tmp_path, monkeypatch):
    """Makes a braille display of so many cells, each on a real BRLTTY of its own."""
    monkeypatch.setattr("tactiboard.output.braille.display.STALL_S", 3600)  # For a busy machine.
    require("brltty")
    require_bindings("brlapi", "louis")
    with ExitStack() as made:
        yield lambda *size: made.enter_context(closing(VirtualDisplay(tmp_path, *size)))


@pytest.fixture
def listen(monkeypatch):
    """Gives a table a loudspeaker whose phrases take their time, in virtual time."""
    monkeypatch.setattr("tactiboard.output.speech.speaker.LATE_CARD_S", 0)
    with ExitStack() as made:

        def at(table):
            listener = Listener()
            listener.sit_at(table)
            monkeypatch.setattr("tactiboard.output.speech.choice.choose_voice", lambda *_: listener)
            made.enter_context(speaking(running(table)))
            return listener

        yield at


@pytest.fixture
def air(tmp_path, monkeypatch):
    """The Wi-Fi networks around a table, behind a stand-in for `nmcli`."""
    return Air(tmp_path).install(monkeypatch)


@pytest.fixture
def usb(tmp_path, monkeypatch):
    """The system lists the test's own cables and no others, and a busy machine fails no wait."""
    usb = Usb(tmp_path)
    monkeypatch.setattr(list_ports, "comports", usb.comports)
    monkeypatch.setattr(serial_board, "FIRST_HELLO_WITHIN_S", PATIENCE_S)
    monkeypatch.setattr(serial_board, "REOPEN_AFTER_SILENT_S", PATIENCE_S)
    monkeypatch.setattr(serial_firmware, "RESTART_WITHIN_S", PATIENCE_S)
    yield usb
    for cable in usb.cables:
        cable.pull()


@pytest.fixture
def plug_in_pico(usb):
    picos = []

    def plug_in(shape=None, **options):
        picos.append(Pico(usb, shape or BoardShape(), **options))
        return picos[-1].plug_in()

    yield plug_in
    for pico in picos:
        pico.unplug()
