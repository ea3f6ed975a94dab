"""Whether a Pi's SPI bus keeps its speed.

Up to the Pi 4, the SPI clock is divided from the core clock as it is at full speed. An idle Pi
lowers the core clock, and the bus slows with it. The Pi 5 has its SPI on another chip.
"""

import subprocess
from pathlib import Path
from typing import NamedTuple

from tactiboard.boards.gpio import backends
from tactiboard.boards.physical import SPI_HZ
from tactiboard.model.texts import Text

POLLING_LIMIT = Path("/sys/module/spi_bcm2835/parameters/polling_limit_us")
# The driver sleeps on an interrupt unless a transfer is at least a byte shorter than this time. At
# 9 clocks a byte, a sample of 3 bytes needs 36 µs, and the default is 30.
POLLING_LIMIT_US = 50
_LEAST_POLLING_LIMIT_US = 4 * 9 * 10**6 // SPI_HZ

# Not `tactiboard install`, which without its options would take the console out of the service.
_REMEDY = Text("run `sudo ~/tactiboard/install.sh`, and restart the Pi")


class SpiClock(NamedTuple):
    """What the doctor says of the bus. There is a remedy only if it is slow."""

    description: str
    remedy: str | None = None


def spi_clock() -> SpiClock | None:
    """None where the bus does not follow the core clock, or the firmware cannot be asked."""
    if not backends.pi_model() or backends.is_pi_5():
        return None
    settings = _firmware_settings()
    if not (full_mhz := settings.get("core_freq")):
        return None
    usual_idle_mhz = 200 if full_mhz >= 500 else 250
    held = settings.get("force_turbo") or settings.get("core_freq_fixed")
    idle_mhz = full_mhz if held else min(settings.get("core_freq_min", usual_idle_mhz), full_mhz)
    if idle_mhz < full_mhz:
        idle_khz = SPI_HZ * idle_mhz // full_mhz // 1000
        return SpiClock(
            Text(
                "the core clock falls from {full} to {idle} MHz at idle, which slows the bus from "
                "{fast} to {slow} kHz",
                full=full_mhz,
                idle=idle_mhz,
                fast=SPI_HZ // 1000,
                slow=idle_khz,
            ),
            _REMEDY,
        )
    if (limit_us := _polling_limit_us()) is not None and limit_us < _LEAST_POLLING_LIMIT_US:
        return SpiClock(
            Text(
                "the kernel sleeps for each sample, because polling_limit_us is {limit}",
                limit=limit_us,
            ),
            _REMEDY,
        )
    return SpiClock(
        Text(
            "the core clock stays at {full} MHz, and the bus at {fast} kHz",
            full=full_mhz,
            fast=SPI_HZ // 1000,
        )
    )


def _firmware_settings() -> dict[str, int]:
    """Those in force, which config.txt does not show until the Pi has restarted."""
    try:
        asked = subprocess.run(
            ["vcgencmd", "get_config", "int"], capture_output=True, text=True, timeout=5
        )
    except (OSError, subprocess.TimeoutExpired):
        return {}
    pairs = (line.partition("=") for line in asked.stdout.splitlines())
    return {name: int(value) for name, _, value in pairs if value.isdecimal()}


def _polling_limit_us() -> int | None:
    try:
        return int(POLLING_LIMIT.read_text())
    except (OSError, ValueError):
        return None
