"""One of Linux's input devices, through python-evdev."""

import ctypes
import fcntl
import os
from contextlib import suppress
from pathlib import Path
from typing import Any

from evdev import EvdevError, InputDevice, ecodes, ff

from tactiboard.runtime.controls.actions import Action
from tactiboard.runtime.controls.layouts import Keys, kind_of
from tactiboard.storage.keypads import Identity

# The kernel ends a rumble after so long, whatever has become of the program.
LONGEST_RUMBLE_MS = 1000
_EVIOCSFF = 0x40004580 | ctypes.sizeof(ff.Effect) << 16


class Device:
    """Only `read` is sure never to block. Opening raises OSError."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._input = found = InputDevice(path)
        self.fd = found.fd
        self.name = found.name.strip()
        self._offers: dict[int, list[Any]] = found.capabilities()
        self._codes = set(self._offers.get(ecodes.EV_KEY, ()))
        self.kind = kind_of(self.name, self._codes)
        make = f"{found.info.vendor & 0xFFFF:04x}:{found.info.product & 0xFFFF:04x}"
        # Over Bluetooth, `phys` is the computer's own address.
        is_wireless = found.info.bustype == ecodes.BUS_BLUETOOTH
        self.identity = Identity(make, found.uniq, found.uniq if is_wireless else found.phys)
        self.is_grabbed = False
        self._effect: int | None = None

    @property
    def offers_rumble(self) -> bool:
        return ecodes.FF_RUMBLE in self._offers.get(ecodes.EV_FF, ())

    @property
    def rumbles(self) -> bool:
        return self._effect is not None

    @property
    def is_closed(self) -> bool:
        return self._input.fd < 0

    def is_named(self, setting: str) -> bool:
        """By its identity, or by a path such as those in /dev/input/by-id."""
        if setting.startswith("/"):
            return os.path.realpath(setting) == os.path.realpath(self.path)
        return setting.lower() == str(self.identity).lower()

    def take(self, *, grab: bool) -> bool:
        """False while a key is down: the desktop would miss its release, and repeat it for ever."""
        assert self.kind
        if grab and self.kind != "gamepad" and self._input.active_keys():
            return False
        if grab:
            self._input.grab()
        self.is_grabbed = grab
        axes = dict(self._offers.get(ecodes.EV_ABS, ()))
        self._keys = Keys(self.kind, self._codes, axes, is_grabbed=grab)
        if self.offers_rumble:
            with suppress(OSError):  # Its buttons serve all the same.
                self._effect = self._upload_rumble()
        return True

    def read(self) -> list[Action]:
        """Raises OSError once it is unplugged."""
        try:
            events = list(self._input.read())
        except BlockingIOError:
            return []
        return [action for event in events for action in self._keys.feed(event)]

    def rumble(self, on: bool) -> None:
        if self._effect is not None:
            with suppress(OSError, EvdevError):  # `read` finds out that it has gone.
                self._input.write(ecodes.EV_FF, self._effect, int(on))

    def close(self) -> None:
        self.rumble(False)
        with suppress(OSError):
            self._input.close()

    def _upload_rumble(self) -> int:
        effect = ff.Effect(ecodes.FF_RUMBLE, -1, ff_replay=ff.Replay(LONGEST_RUMBLE_MS, 0))
        effect.u.ff_rumble_effect = ff.Rumble(0xC000, 0xFFFF)
        # evdev's `upload_effect` would hold up every other thread until the device answers.
        fcntl.ioctl(self.fd, _EVIOCSFF, effect)
        return int(effect.id)
