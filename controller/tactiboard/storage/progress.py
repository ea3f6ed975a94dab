"""Keeps how far each learner has got through the course, in `progress.json`."""

from pathlib import Path
from typing import Literal

import msgspec

from tactiboard.model.progress import Progress
from tactiboard.model.textfiles import write_atomically
from tactiboard.storage.earlier import keep_earlier

_NAME = "progress.json"
_DAMAGE = (msgspec.DecodeError, UnicodeDecodeError, RecursionError)


class _Stored(msgspec.Struct):
    progress: Literal[1]
    learners: dict[str, tuple[str, ...]]


def load_progress(home: Path) -> dict[str, tuple[str, ...]]:
    """A file that cannot be read must not keep a table from starting: the course begins anew."""
    try:
        return _read(home / _NAME)
    except (OSError, *_DAMAGE):
        return {}


def store_progress(home: Path, progress: Progress) -> None:
    path = home / _NAME
    try:
        _read(path)
    except FileNotFoundError:
        pass
    except _DAMAGE:
        keep_earlier(path)  # A later version of tactiboard may have written it.
    write_atomically(path, msgspec.json.encode(_Stored(1, dict(progress))).decode() + "\n")


def _read(path: Path) -> dict[str, tuple[str, ...]]:
    return msgspec.json.decode(path.read_bytes(), type=_Stored).learners
