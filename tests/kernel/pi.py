"""A faked Raspberry Pi with a board on its pins, which runs real programs."""

import ctypes
import mmap
import os
import signal
import socket
import struct
import subprocess
import time
from typing import NamedTuple

from kernel.memory import DISK, GROUND, NOTHING, STAMPS, Contact, Machine
from kernel.wiring import PI_4_REVISION
from support.terminal import become_its_session

_FILES = {
    "proc/device-tree/model": b"Raspberry Pi 4 Model B Rev 1.1\0",
    "proc/device-tree/compatible": b"raspberrypi,4-model-b\0brcm,bcm2711\0",
    "proc/device-tree/system/linux,revision": PI_4_REVISION.to_bytes(4),
    "sys/bus/gpio/devices/gpiochip0/of_node/compatible": b"brcm,bcm2711-gpio\0",
    **dict.fromkeys(("dev/gpiochip0", "dev/gpiomem", "dev/spidev0.0", "dev/spidev0.1"), b""),
}
_NANOSECONDS = struct.Struct("q")


class Pulse(NamedTuple):
    start_ms: float
    end_ms: float | None  # None while it lasts.

    @property
    def length_ms(self):
        return self.end_ms - self.start_ms


class Pi:
    """Runs one program at a time. In virtual time it stands still except during `wait`.

    `machine` has the counts of system calls, and two settings: `fsync_ns` for a slow disk, and
    `spi_speed`, which at 1 makes each SPI message take as long as a Pi's kernel would. A benchmark
    sets those, and runs in real time.
    """

    def __init__(self, library, folder, wiring, *, virtual_time=True):
        self.folder, self.wiring = folder, wiring
        self.process = None
        self._library, self._virtual_time = library, virtual_time
        for name, content in (_FILES | {"machine": bytes(ctypes.sizeof(Machine))}).items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(content)
        with (folder / "machine").open("r+b") as file:
            self.machine = Machine.from_buffer(mmap.mmap(file.fileno(), 0))
        self.machine.now_ns = 10**12
        self.machine.converter_bits = 12
        self.machine.stamped_pins = sum(1 << pin for pin in wiring.motors.values())
        self.sensors_mm = self._wire_sensors()
        self.contacts = self._wire_contacts()
        self._stamps_read = 0
        self._pulses = {what: [] for what in (*wiring.motors.values(), DISK)}

    def start(self, *command, terminal=None, **variables):
        assert not self.running
        self._close()
        self._clock, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
        variables |= {"LD_PRELOAD": str(self._library), "FAKE_PI": str(self.folder)}
        if self._virtual_time:
            variables["FAKE_PI_CLOCK"] = str(theirs.fileno())
        with theirs, (self.folder / "output").open("w") as output:
            self.process = subprocess.Popen(
                command,
                env=os.environ | variables,
                stdin=terminal or subprocess.DEVNULL,
                preexec_fn=terminal and become_its_session,
                stdout=output,
                stderr=subprocess.STDOUT,
                pass_fds=[theirs.fileno()],
            )

    @property
    def running(self):
        return self.process is not None and self.process.poll() is None

    @property
    def output(self):
        return (self.folder / "output").read_text()

    @property
    def now_ms(self):
        """On the clock that stamps the pulses."""
        return (self.machine.now_ns if self._virtual_time else time.monotonic_ns()) / 1e6

    def wait(self, duration_ms):
        """Lets that much time pass. Virtual time stops early if the program ends."""
        if not self._virtual_time:
            time.sleep(duration_ms / 1000)
            return
        end = _NANOSECONDS.pack(self.machine.now_ns + round(duration_ms * 1e6))
        try:
            self._clock.send(end)
            while reached := self._clock.recv(len(end)):
                if reached == end:
                    return
        except ConnectionError:
            pass
        self.process.wait()

    def wait_until(self, condition, within_ms=60_000, step_ms=20):
        end_ms = self.now_ms + within_ms
        while not condition():
            assert self.running, f"the program has ended:\n{self.output}"
            assert self.now_ms < end_ms, f"it never happened:\n{self.output[-2000:]}"
            self.wait(step_ms)

    def finish(self):
        """Waits for the program to end, and returns its status."""
        if self._virtual_time:
            self.wait_until(lambda: not self.running, step_ms=1000)
        return self.process.wait()

    def stop(self, how=signal.SIGTERM):
        self.process.send_signal(how)
        return self.finish()

    def switch_off(self):
        if self.running:
            self.process.kill()
            self.process.wait()
        self._close()

    def drives_high(self, pin):
        return bool((self.machine.outputs & self.machine.latches) >> pin & 1)

    def pulses(self, seat):
        """Every pulse so far on the pin of that seat's motor."""
        return self._read_stamps()[self.wiring.motors[seat]]

    def flushes(self):
        """Every fsync so far."""
        return self._read_stamps()[DISK]

    def _read_stamps(self):
        count = self.machine.stamp_count
        assert count - self._stamps_read <= STAMPS, "stamps have been overwritten"
        for index in range(self._stamps_read, count):
            stamp = self.machine.stamps[index % STAMPS]
            pulses = self._pulses[stamp.what]
            if stamp.level:
                pulses.append(Pulse(stamp.ns / 1e6, None))
            else:
                pulses[-1] = pulses[-1]._replace(end_ms=stamp.ns / 1e6)
        self._stamps_read = count
        return self._pulses

    def _close(self):
        if self.process:
            self._clock.close()

    def _wire_sensors(self):
        """Returns where each sensor lies, in the order of the machine's counts."""
        places = []
        for device, channels in enumerate(self.machine.channels):
            for number, channel in enumerate(channels):
                pins, sensors = self.wiring.sources.get((device, number), ([], []))
                numbers = range(len(places), len(places) + len(sensors))
                channel.select_pins[:] = [*pins, *[NOTHING] * 4][:4]
                channel.sensors[:] = [*numbers, *[NOTHING] * 16][:16]
                self.machine.converter_fitted[device] |= bool(sensors)
                places += sensors
        return places

    def _wire_contacts(self):
        ends = {name: (pin, GROUND) for name, pin in self.wiring.buttons.items()}
        ends |= self.wiring.reeds
        for index, pins in enumerate(ends.values()):
            self.machine.contacts[index] = Contact(*pins)
        return dict(zip(ends, self.machine.contacts, strict=False))
