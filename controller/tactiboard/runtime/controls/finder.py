"""Finds keypads and gamepads as they are plugged in."""

import os
import sys
from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from tactiboard.model.errors import Failure
from tactiboard.model.texts import Text

if TYPE_CHECKING:
    from tactiboard.runtime.controls.device import Device

FOLDER_VARIABLE = "TACTIBOARD_INPUT"

# A path and its inode. The next device may get the same path, but not the same file.
_Node = tuple[Path, int]


def device_paths() -> list[Path]:
    folder = Path(os.environ.get(FOLDER_VARIABLE) or "/dev/input")
    return sorted(folder.glob("event*"), key=lambda path: (len(path.name), path.name))


def device_opener() -> Callable[[Path], "Device"]:
    """Raises Failure without python-evdev, which is slow to load and so is loaded only here."""
    if sys.platform != "linux":
        raise Failure("a keypad for each seat needs Linux; here, type at the terminal")
    try:
        opener: Callable[[Path], Device] = import_module(f"{__package__}.device").Device
    except ImportError as error:
        advice = Text('in the project\'s folder, run: pip install ".[{extra}]"', extra="keypads")
        raise Failure(
            "keypads and gamepads need an extra ({error}); {advice}", error=error, advice=advice
        ) from error
    return opener


class Finder:
    """Takes keypads, gamepads and the keyboards that are `named`, away from all other programs.

    With `hears_keyboards` it also listens to the number keys of other keyboards, without that.
    """

    def __init__(self, named: Collection[str], *, hears_keyboards: bool) -> None:
        self._named, self._hears_keyboards = named, hears_keyboards
        self._seen: dict[_Node, Device | None] = {}  # With None for one that is of no use.

    def look(self) -> list["Device"]:
        """Those that are new, in the order of their sockets. It may block. Raises Failure."""
        nodes = list(self._nodes())
        self._seen = {
            node: device
            for node, device in self._seen.items()
            if node in nodes and not (device and device.is_closed)
        }
        found = []
        for node in nodes:
            # A new device is closed to us until the system has given it its group.
            if node not in self._seen and os.access(node[0], os.R_OK):
                with suppress(OSError):  # It has gone again, or another program has grabbed it.
                    found += self._take(node)
        return sorted(found, key=lambda device: device.identity.socket)

    def _nodes(self) -> Iterator[_Node]:
        for path in device_paths():
            with suppress(OSError):
                yield path, path.lstat().st_ino

    def _take(self, node: _Node) -> list["Device"]:
        device, taken = device_opener()(node[0]), False
        try:
            grab = device.kind != "keyboard" or any(map(device.is_named, self._named))
            is_wanted = device.kind is not None and (grab or self._hears_keyboards)
            taken = is_wanted and device.take(grab=grab)
            if taken or not is_wanted:
                self._seen[node] = device if taken else None
        finally:
            if not taken:
                device.close()
        return [device] if taken else []
