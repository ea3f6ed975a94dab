"""Keeps how far each learner has got through the course, in `progress.json`."""

from pathlib import Path
from typing import Literal

import msgspec

from tactiboard.model.progress import Progress
from tactiboard.storage.own_files import read_json, write_json

FILE_NAME = "progress.json"


class _Stored(msgspec.Struct):
    progress: Literal[1]
    learners: dict[str, tuple[str, ...]]


def load_progress(home: Path) -> dict[str, tuple[str, ...]]:
    """Raises BadInput if the file cannot be read."""
    stored = read_json(home / FILE_NAME, _Stored)
    return stored.learners if stored else {}


def store_progress(home: Path, progress: Progress) -> None:
    write_json(home / FILE_NAME, _Stored(1, dict(progress)))
