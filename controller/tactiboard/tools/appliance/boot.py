"""What the table adds to a Pi's boot files: SPI switched on, and kept at its speed."""

import re
from collections.abc import Callable
from functools import partial
from pathlib import Path

from tactiboard.boards.gpio.spi_clock import POLLING_LIMIT_US

_FOLDERS = ("boot/firmware", "boot")  # Since Bookworm, and before.
_FIRST, _LAST = "# Added by `tactiboard install`.", "# End of tactiboard's lines."
# Each model's idle core clock is raised to its usual full speed. This is no overclocking.
_CONFIG = f"""\
{_FIRST}
[pi3]
core_freq_min=400
[pi02]
core_freq_min=400
[pi4]
core_freq_min=500
[all]
dtparam=spi=on
{_LAST}
"""
_LINE_END = r"[ \t\r]*\n"
# A block with any other line in it does not match, so none of the owner's is ever taken out.
_OUR_LINES = re.compile(
    rf"{re.escape(_FIRST)}{_LINE_END}"
    rf"((#? *(\[\w+\]|core_freq_min=\d+|dtparam=spi=o\w+))?{_LINE_END})*"
    rf"{re.escape(_LAST)}({_LINE_END})?"
)
_FILTER = re.compile(r"^\[.*?\]", re.MULTILINE)
_POLLING = "spi_bcm2835.polling_limit_us="
_OUR_WORD = f" {_POLLING}{POLLING_LIMIT_US}"


def changes(root: Path, *, undo: bool = False, spi: bool = True) -> dict[Path, bytes]:
    """The new content of each boot file that needs changing. Off a Pi there is none."""
    folder = next((root / name for name in _FOLDERS if (root / name / "config.txt").exists()), None)
    edits: dict[str, Callable[[str], str]] = {
        "config.txt": _config_without if undo else partial(_config_with, spi=spi),
        "cmdline.txt": _command_line_without if undo else _command_line_with,
    }
    changed = {}
    for name, edit in edits.items():
        if folder and (folder / name).exists():
            # Latin-1 carries any byte through unchanged.
            before = (folder / name).read_bytes().decode("latin-1")
            if (after := edit(before)) != before:
                changed[folder / name] = after.encode("latin-1")
    return changed


def _config_with(text: str, *, spi: bool) -> str:
    ours = _CONFIG if spi else _CONFIG.replace("spi=on", "spi=off")
    # Ours stay in their place, so that the owner's later lines still overrule them.
    if _OUR_LINES.search(text):
        return _OUR_LINES.sub(ours, text)
    return text + ("\n" if text and not text.endswith("\n") else "") + ours


def _config_without(text: str) -> str:
    def what_stays(ours: re.Match[str]) -> str:
        """Our block ends in [all]. Without that, an earlier filter would cover the lines below."""
        filters = ["[all]", *_FILTER.findall(text[: ours.start()])]
        return "[all]\n" if filters[-1] != "[all]" and text[ours.end() :].strip() else ""

    return _OUR_LINES.sub(what_stays, text)


def _command_line_with(text: str) -> str:
    """The firmware reads only the first line."""
    if _POLLING in text or not text.strip():
        return text
    return re.sub(r"^[^\r\n]*", lambda line: line[0] + _OUR_WORD, text)


def _command_line_without(text: str) -> str:
    return re.sub(rf"{re.escape(_OUR_WORD)}(?!\S)", "", text)
