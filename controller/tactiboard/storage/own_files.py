"""The small JSON files that a table writes for itself in its home."""

import os
from codecs import BOM_UTF8
from pathlib import Path
from typing import TypeVar

import msgspec

from tactiboard.model.errors import BadInput
from tactiboard.model.textfiles import read_bytes, write_atomically

T = TypeVar("T")


def read_json(path: Path, layout: type[T]) -> T | None:
    """None if the file is missing or empty. Raises BadInput if it is damaged, or far too large."""
    # Unlike Path.is_file, this does not raise in a folder that may not be read.
    if not (os.path.isfile(path) and (data := read_bytes(path))):  # noqa: PTH113
        return None
    try:
        return msgspec.json.decode(data.removeprefix(BOM_UTF8), type=layout)
    except (msgspec.DecodeError, ValueError, RecursionError) as error:
        raise BadInput("{path} is damaged: {cause}", path=path, cause=error) from None


def write_json(path: Path, content: msgspec.Struct) -> None:
    """Raises OSError."""
    write_atomically(path, msgspec.json.encode(content).decode() + "\n")
