"""A Pico for tests: the real firmware in real MicroPython, at the far end of a pseudo-terminal."""

import json
import os
import select
import struct
import subprocess
import time
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path

from support.programs import require
from support.waiting import PATIENCE_S, repeatedly
from tactiboard.boards import physical
from tactiboard.boards.clock import VirtualClock
from tactiboard.boards.serial.firmware import write_firmware
from tactiboard.model.events import Button, Key
from tactiboard.model.notation import cells
from tactiboard.sim.world import PAD, World

IDENTITY = "e6614103e7452d2f"
BOOT = Path(__file__).with_name("pico_boot.py")
# Of a Pico's 264 kB. Here the fakes share it, and each pointer is twice as long.
HEAP = "160k"
PICO_HEADER = [*range(23), 26, 27, 28]
ZERO_HEADER = [*range(16), 26, 27, 28, 29]  # The edge of an RP2040-Zero.


class Pico:
    """Its time is `clock`, and passes only in `step` or while it is `running`."""

    def __init__(self, usb, shape, identity=IDENTITY, *, blank=False, matrix=None):
        self._matrix = matrix
        self._usb, folder = usb, usb.folder
        self.world = World(shape, seed=1)
        self.clock = VirtualClock()
        self.identity = identity
        self.flash = folder / identity
        self.flash.mkdir()
        if not blank:
            write_firmware(self.flash, shape, matrix)
        self._wiring = folder / f"{identity}.json"
        self._errors = folder / f"{identity}.errors"
        self.cable = None

    def plug_in(self):
        """Powers the Pico, on a new port."""
        micropython = require("micropython")
        self.cable = self._usb.plug_in(usb_serial=self.identity)
        (steps_in, steps_out), (answers_in, answers_out) = os.pipe(), os.pipe()
        self._wiring.write_text(json.dumps(self._wires(steps_in, answers_out)))
        with self._errors.open("a") as errors:
            self._process = subprocess.Popen(
                [micropython, "-X", f"heapsize={HEAP}", BOOT, self._wiring],
                stdin=self.cable.far_end,
                stdout=self.cable.far_end,
                stderr=errors,
                pass_fds=(steps_in, answers_out),
                cwd=self.flash,
            )
        os.close(steps_in)
        os.close(answers_out)
        self._steps, self._answers = os.fdopen(steps_out, "wb", 0), os.fdopen(answers_in)
        self._read_pins()
        return self

    def unplug(self):
        if self.cable:
            self._process.kill()
            self._process.wait()
            self._steps.close()
            self._answers.close()
            self.cable.pull()
            self.cable = None

    @property
    def errors(self):
        return self._errors.read_text()

    def step(self, duration_ms=10):
        """Lets time pass, shows the pins the world as it is, and waits until the Pico is idle."""
        self.clock.sleep_ms(duration_ms)
        self.show(duration_ms)

    def show(self, passed_ms):
        self.counts, self.reeds = self.world.hall_counts(), self.world.reeds()
        step = struct.pack("<IH", passed_ms, self.world.held) + self.reeds.to_bytes(16, "little")
        self._steps.write(step + self.counts.astype("<u2").tobytes())
        self._read_pins()

    @contextmanager
    def running(self):
        """For code that waits for the Pico in real time."""
        before_ms = time.monotonic_ns() // 1_000_000

        def keep_up():
            nonlocal before_ms
            now_ms = time.monotonic_ns() // 1_000_000
            self.step(now_ms - before_ms)
            before_ms = now_ms

        with repeatedly(keep_up):
            yield self

    def _read_pins(self):
        assert select.select([self._answers], [], [], PATIENCE_S)[0], "the firmware hangs"
        answer = self._answers.readline()
        assert answer, f"MicroPython ended: {self.errors}"
        self.motors, self.tone_hz, self.at_prompt, self.heeds_ctrl_c = json.loads(answer)

    def _wires(self, steps, answers):
        """Taken from the physical facts, and not from the firmware's copy of them."""
        world, shape = self.world, self.world.shape
        pins = self._matrix.pins if self._matrix else shape.kind.pico_pins
        sensors = [[[None] * 16 for _ in range(8)] for _ in pins.spi_selects]
        for spot in range(4 if pins.spi_selects else 0):
            if shape.has_reeds:
                sensors[0][physical.PAD_CHANNELS[spot]][0] = world.sensor(PAD, spot)
                continue
            for cell in cells(shape.size):
                wire = physical.sensor_wire(cell, spot)
                on_mux = sensors[wire.converter][wire.converter_channel]
                on_mux[wire.mux_channel] = world.sensor(cell, spot)
        buttons = {} if pins.menu is None else {pins.menu: Button(Key.MENU).bit}
        for seat, done, ask in zip(shape.boxes, pins.done, pins.ask, strict=not self._matrix):
            buttons |= {done: Button(Key.DONE, seat).bit, ask: Button(Key.ASK, seat).bit}
        return {
            "identity": self.identity,
            "pins": asdict(pins),
            "drives_high": bool(self._matrix and self._matrix.drives_high),
            "header": ZERO_HEADER if pins.analog else PICO_HEADER,
            "buttons": buttons,
            "sensors": sensors,
            "sensor_count": shape.hall_sensors,
            "settle_us": physical.MUX_SETTLE_US,
            "steps": steps,
            "answers": answers,
        }
