"""Runs in MicroPython, and does what a Pico does around `main.py`: time, resets and raw prompt.

Time stands still until the test sends a step, and each step is answered with the state of the pins.
"""

# MicroPython has no pathlib.
# ruff: noqa: PTH116, PTH123, PTH208, SIM115

import array
import io
import json
import os
import select
import struct
import sys

import pico_machine
from pico_machine import PINS, WIRING, bench

TICKS_PERIOD = 1 << 30
STEP = "<IHQQ"
BANNER = "raw REPL; CTRL-B to exit\r\n>"

steps = open(WIRING["steps"], "rb")
answers = open(WIRING["answers"], "wb")


class Time:
    # So that every test crosses the moment at which the counter wraps.
    now_ms = TICKS_PERIOD - 300

    def ticks_ms(self):
        return self.now_ms % TICKS_PERIOD

    def ticks_add(self, ticks, delta):
        return (ticks + delta) % TICKS_PERIOD

    def ticks_diff(self, end, start):
        return (end - start + TICKS_PERIOD // 2) % TICKS_PERIOD - TICKS_PERIOD // 2

    def sleep_us(self, duration_us):
        bench.settled_us += duration_us

    def sleep_ms(self, duration_ms):
        if runtime.in_main:
            take_step()


class Runtime:
    in_main = False
    owes_answer = True
    interrupt = 3

    def kbd_intr(self, byte):
        self.interrupt = byte


class Flash:
    """To a Pico's file system an empty path is the current folder."""

    def stat(self, path):
        return os.stat(path or ".")

    def __getattr__(self, name):
        return getattr(os, name)


time, runtime = Time(), Runtime()
sys.modules.update(machine=pico_machine, time=time, micropython=runtime, os=Flash())
sys.path[:] = [""]


def answer():
    if runtime.owes_answer:
        motors = [seat + 1 for seat, pin in enumerate(PINS["motors"]) if bench.levels.get(pin)]
        state = [motors, bench.tone_hz, not runtime.in_main, runtime.interrupt == 3]
        answers.write(json.dumps(state) + "\n")
        runtime.owes_answer = False


def take_step():
    answer()
    step = steps.read(struct.calcsize(STEP) + 2 * WIRING["sensor_count"])
    if not step:
        sys.exit()
    passed_ms, bench.held, low, high = struct.unpack_from(STEP, step)
    bench.reeds = high << 64 | low
    bench.counts = array.array("H", step[struct.calcsize(STEP) :])
    time.now_ms += passed_ms
    runtime.owes_answer = True
    if timer := bench.timer:
        timer.left_ms -= passed_ms
        if timer.left_ms <= 0:
            timer.callback(timer)


def soft_reset():
    bench.power_on()
    for name in [name for name in sys.modules if name.startswith(("main", "tactiboard"))]:
        del sys.modules[name]


def report(error):
    text = io.StringIO()
    sys.print_exception(error, text)
    return text.getvalue()


def run_main():
    runtime.in_main = True
    try:
        if "main.py" in os.listdir():
            __import__("main")
    except Exception as error:
        sys.stderr.write(report(error))
    runtime.in_main = False
    runtime.interrupt = 3


def typed_bytes():
    ready = select.poll()
    ready.register(sys.stdin, select.POLLIN)
    ready.register(steps, select.POLLIN)
    while True:
        if sys.stdin in [stream for stream, _ in ready.poll(0 if runtime.owes_answer else -1)]:
            yield sys.stdin.buffer.read(1)
        elif runtime.owes_answer:
            answer()
        else:
            take_step()


def prompt():
    say = sys.stdout.write
    raw, code, names = False, b"", {}
    for byte in typed_bytes():
        if byte == b"\x01":
            raw, code = True, b""
            say(BANNER)
        elif byte == b"\x02":
            raw = False
        elif raw and byte == b"\x04" and not code:
            soft_reset()
            names = {}
            say("OK\r\nMPY: soft reboot\r\n" + BANNER)
        elif raw and byte == b"\x04":
            say("OK")
            try:
                exec(code, names)
                say("\x04\x04>")
            except Exception as error:
                say(f"\x04{report(error)}\x04>")
            code = b""
        else:
            code += byte


while True:
    try:
        run_main()
        prompt()
    except pico_machine.Reset:
        soft_reset()
