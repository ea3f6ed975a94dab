"""Reads text as people really save it, and writes files that survive a power cut."""

import io
import os
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from math import inf
from pathlib import Path
from typing import Any

from tactiboard.model.errors import BadInput
from tactiboard.model.texts import cause_of

LONGEST_LINE = 65_536
LARGEST_FILE_BYTES = 1_000_000
_NOT_ASCII = bytes(range(0x80, 0x100))


def _encoding(data: bytes) -> str | None:
    """None if it is no text."""
    # charset_normalizer misjudges some short texts of these two kinds, and takes 2.5 MB.
    if b"\0" in data[:2]:
        return "utf-16-le" if data[0] else "utf-16-be"
    with suppress(UnicodeDecodeError):
        data.decode()
        return "utf-8-sig"
    from charset_normalizer import from_bytes

    # With no threshold, since rows of numbers and codes look like noise to it.
    found = from_bytes(data, cp_isolation=["utf_16", "utf_32", "cp1252"], threshold=inf).best()
    return found.encoding if found else None


def stream_lines(stream: Any, name: str) -> Iterator[tuple[int, str]]:
    """Numbers the lines of a binary stream that has `peek`, and keeps their line ends.

    The encoding is that of whatever has arrived, so that a live pipe is answered line by line.
    """
    start = stream.peek(io.DEFAULT_BUFFER_SIZE)
    # Half a character would rule out its own encoding. UTF-16 shows in its first four bytes.
    sample = start[:4] if b"\0" in start[:4] else start.rstrip(_NOT_ASCII) or start
    yield from _lines(stream, _encoding(sample) or "utf-8-sig", name)


def _lines(stream: Any, encoding: str, name: str) -> Iterator[tuple[int, str]]:
    text = io.TextIOWrapper(stream, encoding, "replace")
    try:
        for number, line in enumerate(iter(lambda: text.readline(LONGEST_LINE + 1), ""), 1):
            if len(line) > LONGEST_LINE and not line.endswith("\n"):
                raise BadInput(
                    "{path}, line {number}: longer than {most:,} characters",
                    path=name,
                    number=number,
                    most=LONGEST_LINE,
                )
            yield number, line
    finally:
        if not text.closed:
            text.detach()  # The stream is the caller's to close.


def open_binary(path: Path) -> io.BufferedReader:
    try:
        return path.open("rb")
    except OSError as error:
        raise BadInput("cannot read {path}: {cause}", path=path, cause=cause_of(error)) from error


def read_bytes(path: Path) -> bytes:
    """The whole of a small file. A large one is refused without being read."""
    with open_binary(path) as file:
        data = file.read(LARGEST_FILE_BYTES + 1)
    if len(data) > LARGEST_FILE_BYTES:
        raise BadInput("{path}: larger than {most:,} bytes", path=path, most=LARGEST_FILE_BYTES)
    return data


def read_text(path: Path) -> str:
    """The whole of a small file, with plain line ends."""
    data = read_bytes(path)
    lines = _lines(io.BytesIO(data), encoding, str(path)) if (encoding := _encoding(data)) else ()
    text = "".join(line for _, line in lines)
    if not encoding or "\0" in text:
        raise BadInput("{path}: not a text file", path=path)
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
