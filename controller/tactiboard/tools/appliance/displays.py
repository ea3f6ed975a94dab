"""A BRLTTY for each braille display. Each is tied to its own, so that none changes seats."""

import re
from collections.abc import Sequence

from tactiboard.model.errors import BadInput

BRLTTY = "brltty.service"  # The system's own, which gets the first display.
FURTHER_UNITS = tuple(f"tactiboard-braille-{number}.service" for number in (2, 3, 4))
PATHS = tuple(
    f"etc/systemd/system/{name}" for name in (f"{BRLTTY}.d/tactiboard.conf", *FURTHER_UNITS)
)

_BANNER = "# Written by `tactiboard install --display`, which overwrites any change."
# With nothing after its colon, a device means whichever display BRLTTY finds first.
_DEVICE = re.compile(r"(usb|bluetooth|serial|hid):[A-Za-z0-9_.:=+/-]+")
_START = "ExecStart=/bin/brltty --no-daemon --braille-device"


def files(devices: Sequence[str]) -> dict[str, str]:
    """The text for each path below the system's root. The devices are as BRLTTY names them."""
    _check(devices)
    if not devices:
        return {}
    first, *others = devices
    wanted = " ".join(FURTHER_UNITS[: len(others)])
    drop_in = f"{_BANNER}\n[Unit]\nWants={wanted}\n\n[Service]\nExecStart=\n{_START} {first}\n"
    units = (_unit(device, host) for host, device in enumerate(others, 1))
    return dict(zip(PATHS, (drop_in, *units), strict=False))


def _check(devices: Sequence[str]) -> None:
    for device in devices:
        if not _DEVICE.fullmatch(device):
            raise BadInput(
                "{device!r} names no one display; write usb:serialNumber=NUMBER", device=device
            )
    if len(devices) > len(PATHS) or len(set(devices)) < len(devices):
        raise BadInput("--display takes up to four displays, and each of them once")


def _unit(device: str, host: int) -> str:
    return f"""\
{_BANNER}
[Unit]
Description=Braille display {host + 1} of the table
PartOf={BRLTTY}
After={BRLTTY}
Before=tactiboard.service

[Service]
Type=notify
{_START} {device} --screen-driver no --speech-driver no --api-parameters host=:{host}
Restart=always
RestartSec=3
"""
