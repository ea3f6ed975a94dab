"""Linux's input devices, faked at the system calls of the real python-evdev.

The codes are those of linux/input-event-codes.h, and the layouts those of linux/input.h.
"""

import errno
import fcntl
import os
import socket
import struct
from contextlib import suppress
from itertools import count
from types import SimpleNamespace

import pytest

evdev = pytest.importorskip("evdev")
codes = evdev.ecodes.ecodes

EV_SYN, EV_KEY, EV_ABS, EV_FF, FF_RUMBLE = 0x00, 0x01, 0x03, 0x15, 0x50
USB, BLUETOOTH = 0x03, 0x05
_EVENT = struct.Struct("llHHi")
_EVIOCSFF = 0x40304580
_EFFECT_ID = 3


def keys(prefix, names):
    return [codes[prefix + name] for name in names.split()]


def axes(names, least, most):
    return [(code, (0, least, most, 0, 0, 0)) for code in keys("ABS_", names)]


KEYPAD = {
    EV_KEY: keys("KEY_KP", "0 1 2 3 4 5 6 7 8 9 ENTER PLUS MINUS DOT ASTERISK SLASH")
    + keys("KEY_", "NUMLOCK BACKSPACE")
}
KEYBOARD = {EV_KEY: list(range(1, 128))}
MOUSE = {EV_KEY: keys("BTN_", "LEFT RIGHT MIDDLE")}
_BUTTONS = keys("BTN_", "SOUTH EAST NORTH WEST TL TR SELECT START MODE")
GAMEPAD = {
    EV_KEY: _BUTTONS,
    EV_ABS: axes("X Y", -32768, 32767) + axes("HAT0X HAT0Y", -1, 1),
    EV_FF: [FF_RUMBLE],
}
CROSS_OF_BUTTONS = {
    EV_KEY: _BUTTONS + keys("BTN_DPAD_", "UP DOWN LEFT RIGHT"),
    EV_ABS: axes("X Y", 0, 255),
}
CHEAP_GAMEPAD = {EV_KEY: list(range(0x120, 0x12A)), EV_ABS: axes("X Y", 0, 255)}


class FakeDevice:
    """`rumbles` has the time and the value of each write to its effect."""

    def __init__(self, path, offers, info, clock):
        self.path, self.offers, self.info, self._clock = path, offers, info, clock
        self.is_plugged, self.effect_ms, self.rumbles = True, None, []
        self.down, self._lines, self.grabbing_fd = set(), {}, None

    @property
    def is_open(self):
        return bool(self._lines)

    def open(self):
        ours, theirs = socket.socketpair()
        theirs.setblocking(False)
        self._lines[fd := theirs.detach()] = ours
        return fd

    def close(self, fd):
        self._lines.pop(fd).close()
        if self.grabbing_fd == fd:
            self.grabbing_fd = None

    def send(self, kind, name, value, report=0):
        events = _EVENT.pack(0, 0, kind, codes[name], value) + _EVENT.pack(0, 0, EV_SYN, 0, report)
        for line in self._lines.values():
            line.sendall(events)

    def hold(self, name):
        self.down.add(name)
        self.send(EV_KEY, name, 1)

    def release(self, name, report=0):
        self.down.discard(name)
        self.send(EV_KEY, name, 0, report)

    def press(self, *names):
        for name in names:
            self.hold(name)
            self.release(name)

    def move(self, name, *values):
        for value in values:
            self.send(EV_ABS, name, value)

    def unplug(self):
        self.is_plugged = False
        self.path.unlink()
        for line in self._lines.values():
            line.shutdown(socket.SHUT_WR)

    def written(self, kind, code, value):
        assert (kind, code) == (EV_FF, _EFFECT_ID)
        self.rumbles.append((self._clock.now_ms(), value))

    def pulses_ms(self):
        """As a hand feels them: the kernel ends an effect that is not begun again in time."""
        pulses, began_ms, end_ms = [], None, 0
        for t_ms, on in [*self.rumbles, (float("inf"), 0)]:
            if began_ms is not None and (not on or t_ms > end_ms):
                pulses.append(round(min(t_ms, end_ms) - began_ms))
                began_ms = None
            if on:
                began_ms, end_ms = t_ms if began_ms is None else began_ms, t_ms + self.effect_ms
        return pulses


class FakeInput:
    """The folder of devices that `TACTIBOARD_INPUT` names."""

    def __init__(self, folder, monkeypatch, clock):
        folder.mkdir()
        self._folder, self._clock, self._by_path, self._by_fd = folder, clock, {}, {}
        self._numbers = count()
        real_read, self._real_ioctl = evdev._input.device_read_many, fcntl.ioctl
        calls = {
            "ioctl_devinfo": lambda fd: self._at(fd).info,
            "ioctl_capabilities": lambda fd: self._at(fd).offers,
            "ioctl_EVIOCGVERSION": lambda fd: 0x10001,
            "ioctl_EVIOCGEFFECTS": lambda fd: 16,
            "ioctl_EVIOCG_bits": lambda fd, kind: [codes[name] for name in self._at(fd).down],
            "ioctl_EVIOCGRAB": self._grab,
            "device_read_many": lambda fd: self._at(fd) and real_read(fd),
        }
        for name, call in calls.items():
            monkeypatch.setattr(evdev._input, name, call)
        monkeypatch.setattr(evdev._uinput, "write", lambda fd, *what: self._at(fd).written(*what))
        system = SimpleNamespace(**vars(os) | {"open": self._open, "close": self._close})
        monkeypatch.setattr(evdev.device, "os", system)
        monkeypatch.setattr(fcntl, "ioctl", self._ioctl)

    def plug_in(self, offers, socket=1, *, name="USB device", make=0x28E, serial="", bus=USB):
        """It gets the lowest free number, as from the kernel."""
        path = next(p for n in range(99) if not (p := self._folder / f"event{n}").exists())
        # A file that lives on keeps its inode from the next device.
        (node := self._folder / f"node{next(self._numbers)}").touch()
        path.hardlink_to(node)
        info = bus, -0x3F00, make, 1, name, f"usb-xhci-hcd.0-{socket}/input0", serial
        self._by_path[path] = FakeDevice(path, offers, info, self._clock)
        return self._by_path[path]

    def _at(self, fd):
        if not self._by_fd[fd].is_plugged:
            raise OSError(errno.ENODEV, os.strerror(errno.ENODEV))
        return self._by_fd[fd]

    def _open(self, path, flags):
        self._by_fd[fd := self._by_path[path].open()] = self._by_path[path]
        return fd

    def _close(self, fd):
        with suppress(KeyError):
            self._by_fd.pop(fd).close(fd)
        os.close(fd)

    def _grab(self, fd, on):
        if self._at(fd).grabbing_fd is not None:
            raise OSError(errno.EBUSY, os.strerror(errno.EBUSY))
        self._at(fd).grabbing_fd = fd

    def _ioctl(self, fd, request, *arguments):
        if fd not in self._by_fd:
            return self._real_ioctl(fd, request, *arguments)
        effect = memoryview(arguments[0]).cast("B")
        kind, number, length_ms, strong, weak = struct.unpack_from("Hh6xH4xHH", effect)
        assert (request, kind, number) == (_EVIOCSFF, FF_RUMBLE, -1)
        assert min(strong, weak, length_ms) > 0  # A length of 0 is for ever.
        self._at(fd).effect_ms = length_ms
        struct.pack_into("h", effect, 2, _EFFECT_ID)
        return 0
