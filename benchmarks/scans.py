"""What scanning costs on each board, awake and at rest."""

import os
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Event, Thread
from typing import NamedTuple

import numpy as np

from benchmarks.faked_pi import PROBED, faked_table
from benchmarks.process import cpu_share, system_calls_per_s
from kernel.pi import Pi
from support.pico_cable import Cable, Usb, hello_frame
from tactiboard.boards.clock import Pacer, RealClock
from tactiboard.boards.serial.link import SCAN, Packet, PacketType

SCAN_HZ = 100
_OPENING_CUES_S = 2.5
_SOON, _NEVER = "1", "inf"  # The seconds after which the table rests.
_QUIET = ("--no-speech", "--no-coach")
_HELLO = hello_frame("00" * 8, kind=b"hall", size=8)
_MESSAGES_TO_A_SCAN = {"hall": 32, "reed": 1}


class Cost(NamedTuple):
    """What a board costs. The shares are of one core, with the bus taking its time."""

    own_ms: float  # For one scan, with a bus that takes no time.
    calls: float  # For one scan.
    awake_share: float
    resting_share: float


def on_pins(library: Path, kind: str, size: int, look_s: float) -> Cost:
    with _on_pins(library, kind, size, _SOON) as pi:
        resting = cpu_share(pi.process.pid, look_s)
    with _on_pins(library, kind, size, _NEVER) as pi:
        pid, machine = pi.process.pid, pi.machine
        awake = cpu_share(pid, look_s)
        machine.spi_speed = 0
        calls, messages = machine.gpio_calls + machine.spi_calls, machine.spi_calls
        own_s = cpu_share(pid, look_s) * look_s
        scans = (machine.spi_calls - messages) / _MESSAGES_TO_A_SCAN[kind]
        faked_calls = (machine.gpio_calls + machine.spi_calls - calls) / scans
        real_calls = system_calls_per_s(pid, look_s) / SCAN_HZ
    return Cost(1000 * own_s / scans, faked_calls + real_calls, awake, resting)


def on_a_pico(look_s: float) -> Cost:
    """The host's side alone, fed the scans of an empty 8×8 board through a pseudo-terminal."""
    with _on_a_pico(_SOON) as pid:
        resting = cpu_share(pid, look_s)
    with _on_a_pico(_NEVER) as pid:
        awake, calls = cpu_share(pid, look_s), system_calls_per_s(pid, look_s) / SCAN_HZ
    return Cost(1000 * awake / SCAN_HZ, calls, awake, resting)


@contextmanager
def _on_pins(library: Path, kind: str, size: int, rest_after_s: str) -> Iterator[Pi]:
    with faked_table(library, size, kind) as table:
        table.start(*_QUIET, probe=(str(table.folder / "scans"), rest_after_s))
        table.pi.wait(1000 * _OPENING_CUES_S)
        yield table.pi
        table.check()


@contextmanager
def _on_a_pico(rest_after_s: str) -> Iterator[int]:
    with TemporaryDirectory() as home, _streaming(Usb(Path(home)).plug_in()) as cable:
        settings = f'[board]\nconnection = "usb"\nport = "{cable.name}"\n'
        Path(home, "settings.toml").write_text(settings)
        probed = sys.executable, "-P", PROBED, Path(home, "scans"), rest_after_s
        with subprocess.Popen(
            [*probed, "play", "--json", *_QUIET],
            stdout=subprocess.PIPE,
            env=os.environ | {"TACTIBOARD_HOME": home, "PYTHONUNBUFFERED": "1"},
        ) as table:
            try:
                if b'"ready"' not in (first := table.stdout.readline()):
                    raise RuntimeError(f"the table did not start: {first}")
                time.sleep(_OPENING_CUES_S)
                yield table.pid
            finally:
                table.terminate()
            if b'"fault"' in table.stdout.read():
                raise RuntimeError("the table lost its Pico")


@contextmanager
def _streaming(cable: Cable) -> Iterator[Cable]:
    clock, done, random = RealClock(), Event(), np.random.default_rng(0)

    def stream() -> None:
        pacer, is_heard = Pacer(clock, SCAN_HZ), False
        for sequence in count(1):
            pacer.wait(1000)
            if done.is_set():
                return
            counts = random.normal(2048, 4.5, 256).astype("<u2").tobytes()
            body = SCAN.pack(round(clock.now_ms()), 0, 0) + counts
            is_heard |= bool(cable.from_host())
            scan = Packet(PacketType.SCAN, sequence, body).framed()
            with suppress(BlockingIOError):  # The table has ended.
                os.write(cable.far_end, scan if is_heard else _HELLO)

    (thread := Thread(target=stream)).start()
    try:
        yield cable
    finally:
        done.set()
        thread.join()
        cable.pull()
