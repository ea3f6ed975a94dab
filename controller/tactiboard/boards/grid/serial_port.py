"""The serial port of a board that is not ours, which may come back under another name."""

import os
from typing import Any

from tactiboard.model.errors import Failure
from tactiboard.model.texts import Text

READ_TIMEOUT_S = 0.05


class PortFinder:
    """Remembers which USB device the port belonged to when it was first opened."""

    def __init__(self, name: str) -> None:
        self._name = name
        self._device: Any = None
        self._strangers: set[tuple[object, ...]] = set()  # The other devices of that moment.

    def open(self, baud: int) -> Any:
        """A pyserial port. Raises OSError, with the cause and the ports that there are."""
        import serial

        from tactiboard.boards.serial import brltty, ports

        listed = [each for each in ports.listed_ports() if each.vid is not None]
        name = self._name_now(listed)
        if brltty.opens(name):
            raise Failure(
                "BRLTTY's settings give {port} to a braille display; name the board by its link "
                "in /dev/serial/by-id",
                port=name,
            )
        try:
            opened = serial.Serial(name, baud, timeout=READ_TIMEOUT_S, exclusive=True)
        except Exception as error:  # Besides `OSError`, pyserial lets those of termios through.
            cause = Text("{where}: {cause}", where=name, cause=ports.explain(error))
            if others := sorted(each.device for each in listed if not _is_at(each, name)):
                cause = Text("{cause}; other ports: {names}", cause=cause, names=", ".join(others))
            raise OSError(cause) from None
        if not self._device:
            self._device = next((each for each in listed if _is_at(each, name)), None)
            self._strangers = {_place(each) for each in listed if each is not self._device}
        return opened

    def _name_now(self, listed: list[Any]) -> str:
        """Its old name may have gone to another device, such as a braille display."""
        if not self._device:
            return self._name
        # Cheap adapters have no serial number, so two of a make differ only in their socket.
        alike = [
            each
            for each in listed
            if _make(each) == _make(self._device) and _place(each) not in self._strangers
        ]
        if not alike:
            raise OSError
        return str(min(alike, key=lambda each: each.location != self._device.location).device)


def _is_at(port: Any, name: str) -> bool:
    return bool(os.path.realpath(port.device) == os.path.realpath(name))


def _make(port: Any) -> tuple[object, ...]:
    return port.vid, port.pid, port.serial_number


def _place(port: Any) -> tuple[object, ...]:
    return *_make(port), port.location
