"""Keeps the table and BRLTTY, which drives braille displays, off each other's serial port.

BRLTTY finds a USB display by its maker's numbers, and never takes a Pico for one. But its settings
can name a port such as ttyACM0, and that name goes to whichever device was plugged in first.
"""

import os
import re
from pathlib import Path

from tactiboard.model.texts import Text

SETTINGS = Path("/etc/brltty.conf")

TABLE_ON_ITS_PORT = Text(
    "BRLTTY's settings give it to a braille display; take port out of the table's settings, and "
    "the Pico is found by itself"
)
PICO_ON_ITS_PORT = Text(
    "it is a Pico, but BRLTTY's settings give its port to a braille display; in {path}, name the "
    "display as usb: or by its link in /dev/serial/by-id",
    path=SETTINGS,
)

_DIRECTIVE = re.compile(r"^[ \t]*braille-device[ \t]+([^\s#]+)", re.MULTILINE)


def opens(name: str) -> bool:
    """Whether BRLTTY's settings make it open this port."""
    try:
        text = SETTINGS.read_text("utf-8", "replace")
    except OSError:
        return False
    devices = (device for listed in _DIRECTIVE.findall(text) for device in listed.split(","))
    # A device with no class, such as usb: or bluetooth:, is a serial one. Options follow a plus.
    paths = (re.sub(r"^serial:(name=)?", "", device).partition("+")[0] for device in devices)
    return os.path.realpath(name) in {os.path.realpath(Path("/dev", path)) for path in paths}
