"""Reads text as people really save it, and writes files that survive a power cut."""

import codecs
import io
import os
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from tactiboard.model.errors import BadInput

LONGEST_LINE = 65_536
LARGEST_FILE_BYTES = 1_000_000


def _as_windows_1252(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return bytes(error.object[error.start : error.end]).decode("cp1252", "replace"), error.end


codecs.register_error("tactiboard-cp1252", _as_windows_1252)


def _encoding(start: bytes) -> tuple[str, str]:
    if start.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return "utf-32", "replace"
    if start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16", "replace"
    if b"\0" in start[:2]:
        return ("utf-16-be" if start[0] == 0 else "utf-16-le"), "replace"
    return "utf-8-sig", "tactiboard-cp1252"


def stream_lines(stream: Any, name: str) -> Iterator[tuple[int, str]]:
    """Numbers the lines of a binary stream that has `peek`, and keeps their line ends."""
    encoding, errors = _encoding(stream.peek(4))
    text = io.TextIOWrapper(stream, encoding, errors)
    try:
        for number, line in enumerate(iter(lambda: text.readline(LONGEST_LINE + 1), ""), 1):
            if len(line) > LONGEST_LINE and not line.endswith("\n"):
                raise BadInput(f"{name}, line {number}: longer than {LONGEST_LINE:,} characters")
            yield number, line
    finally:
        if not text.closed:
            text.detach()  # The stream is the caller's to close.


def open_binary(path: Path) -> io.BufferedReader:
    try:
        return path.open("rb")
    except OSError as error:
        raise BadInput(f"cannot read {path}: {error.strerror}") from error


def read_bytes(path: Path) -> bytes:
    """The whole of a small file. A large one is refused without being read."""
    with open_binary(path) as file:
        data = file.read(LARGEST_FILE_BYTES + 1)
    if len(data) > LARGEST_FILE_BYTES:
        raise BadInput(f"{path}: larger than {LARGEST_FILE_BYTES:,} bytes")
    return data


def read_text(path: Path) -> str:
    """The whole of a small file, with plain line ends."""
    data = read_bytes(path)
    text = "".join(line for _, line in stream_lines(io.BufferedReader(io.BytesIO(data)), str(path)))
    if "\0" in text:
        raise BadInput(f"{path}: not a text file")
    # Some editors on DOS and Windows end a file with Ctrl-Z.
    return text.removesuffix("\x1a")


def write_atomically(path: Path, text: str, mode: int = 0o600) -> None:
    """Leaves the old file or the new one, and never half of either."""
    path = path.resolve()  # A link to the file stays a link.
    descriptor, draft = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name}.")
    try:
        with os.fdopen(descriptor, "w", encoding="utf-8") as file:
            file.write(text)
            file.flush()
            os.fsync(descriptor)
        Path(draft).chmod(mode)
        Path(draft).replace(path)
    finally:
        Path(draft).unlink(missing_ok=True)
    # The new name is safe from a power cut only once its folder is. Windows cannot open one.
    with suppress(OSError):
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)
