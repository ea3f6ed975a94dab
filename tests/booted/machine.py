"""A disk booted in QEMU, with an emulated processor and no network."""

import base64
import json
import socket
import subprocess
import time
from contextlib import contextmanager
from itertools import count

import numpy as np

from support.programs import require

# Reached only by a test that fails, even on a busy computer.
PATIENCE_S = 300

BOARD_PORT, NOTICES_PORT = "/dev/ttyS1", "/dev/ttyS2"

_WAV_HEADER_BYTES = 44
_TENTH_SAMPLES = 2 * 4410  # Of a second, in stereo.

# QEMU's own processor is too old for NumPy, which the doctor uses.
_COMPUTER = """
    -accel tcg -cpu Nehalem -smp 2 -m 1024 -nodefaults -display none -no-reboot
    -drive file=disk,format=raw,if=virtio,cache=unsafe -device virtio-rng-pci
    -serial file:console -serial unix:board,server=on,wait=off -serial file:notices
    -chardev socket,id=agent,path=agent,server=on,wait=off -device virtio-serial-pci
    -device virtserialport,chardev=agent,name=org.qemu.guest_agent.0
    -qmp unix:monitor,server=on,wait=off -device qemu-xhci,id=usb
"""


class Machine:
    """`image` is a folder with a kernel, an initrd and a disk, and `folder` takes a copy of that.

    The serial port BOARD_PORT ends in the socket `board_socket`, and NOTICES_PORT in the file
    `notices`, which each boot begins anew.
    """

    def __init__(self, image, folder):
        self._image, self._folder, self._qemu = image, folder, None
        self.boots = 0
        self._numbers = count(1)
        self.board_socket, self.notices = folder / "board", folder / "notices"
        copy = ["cp", "--sparse=always", image / "disk", folder / "disk"]
        subprocess.run(copy, check=True, timeout=PATIENCE_S)

    def boot(self, sound_cards=(1,), more=""):
        """Returns once commands can run. There is a USB sound card in each of those sockets."""
        options = f"{_COMPUTER} {more}".split()
        for number in range(1, 5):
            options += ["-audiodev", f"wav,id=sound{number},path=sound{number}.wav"]
        for number in sound_cards:
            options += ["-device", json.dumps(_sound_card(number))]
        options += ["-kernel", self._image / "kernel", "-initrd", self._image / "initrd"]
        options += ["-append", "root=/dev/vda ro console=ttyS0 quiet mitigations=off"]
        self.notices.write_text("")
        self.boots += 1
        with (self._folder / "qemu").open("w") as log:
            self._qemu = subprocess.Popen(
                [require("qemu-system-x86_64"), *options],
                cwd=self._folder,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )
        self.wait_until(self._agent_answers, "the end of the boot")

    @property
    def is_on(self):
        return self._qemu is not None and self._qemu.poll() is None

    def cut_power(self):
        """What the guest has not flushed to its disk is lost."""
        if self.is_on:
            self._qemu.kill()
            self._qemu.wait(PATIENCE_S)

    def wait_until_off(self):
        assert self._qemu.wait(PATIENCE_S) == 0
        assert "Power down" in self._log("console")

    def wait_until(self, condition, what):
        """Returns the condition's first true value."""
        deadline_s = time.monotonic() + PATIENCE_S
        while not (value := condition()):
            assert self.is_on, f"it is off, before {what}:\n{self._log('qemu', 'console')}"
            assert time.monotonic() < deadline_s, f"{what} never came:\n{self._log('console')}"
            time.sleep(0.1)
        return value

    def run(self, line):
        """A line of shell, as root. Its errors are in `stdout` too."""
        # As input, since the agent logs arguments, and tests search the journal for passwords.
        started = {
            "path": "/bin/sh",
            "arg": ["-c", 'eval "$(cat)" 2>&1'],
            "input-data": base64.b64encode(line.encode()).decode(),
            "capture-output": True,
        }
        with self._agent() as ask:
            process = ask("guest-exec", started)

            def ended():
                status = ask("guest-exec-status", process)
                return status["exited"] and status

            status = self.wait_until(ended, f"the end of `{line}`")
        said = base64.b64decode(status.get("out-data", "")).decode(errors="replace")
        return subprocess.CompletedProcess(line, status.get("exitcode", -1), said)

    def output(self, line):
        done = self.run(line)
        assert done.returncode == 0, f"{line}\n{done.stdout}"
        return done.stdout.strip()

    def plug_in_sound_card(self, number):
        with self._connected("monitor", PATIENCE_S) as ask:
            ask("qmp_capabilities", {})
            ask("device_add", _sound_card(number))

    def loud_seconds(self, number):
        """For how long since the boot the card in that socket has played above -40 dB."""
        sound = (self._folder / f"sound{number}.wav").read_bytes()[_WAV_HEADER_BYTES:]
        tenths = len(sound) // (2 * _TENTH_SAMPLES)
        samples = np.frombuffer(sound, "<i2", tenths * _TENTH_SAMPLES).reshape(-1, _TENTH_SAMPLES)
        return np.count_nonzero(samples.std(axis=1) > 2**15 / 100) / 10

    def _agent_answers(self):
        try:
            with self._agent(patience_s=2):
                return True
        except OSError:
            return False

    @contextmanager
    def _agent(self, patience_s=PATIENCE_S):
        with self._connected("agent", patience_s) as ask:
            ask("guest-ping", {})
            yield ask

    @contextmanager
    def _connected(self, name, patience_s):
        """QEMU's monitor and its agent in the guest both take one JSON object a line."""
        with socket.socket(socket.AF_UNIX) as line, line.makefile() as answers:
            line.settimeout(patience_s)
            line.connect(str(self._folder / name))

            def ask(command, arguments):
                request = {"execute": command, "arguments": arguments, "id": next(self._numbers)}
                line.sendall(json.dumps(request).encode() + b"\n")
                # Others are events, or answers that came too late for an earlier connection.
                for answer in map(json.loads, answers):
                    if answer.get("id") == request["id"]:
                        assert "return" in answer, answer
                        return answer["return"]
                raise ConnectionError("the machine is off")

            yield ask

    def _log(self, *names):
        paths = (self._folder / name for name in names)
        return "".join(path.read_text(errors="replace")[-3000:] for path in paths if path.exists())


def _sound_card(number):
    place = {"bus": "usb.0", "port": str(number)}
    return {"driver": "usb-audio", "audiodev": f"sound{number}", **place}
