"""Carries the learners' progress between the coach and the disk."""

from functools import partial
from pathlib import Path

from tactiboard.model.effects import SaveProgress
from tactiboard.model.errors import BadInput
from tactiboard.model.events import Recall
from tactiboard.model.texts import text_of
from tactiboard.runtime.saving import Disk, set_aside_unreadable
from tactiboard.runtime.table import Table
from tactiboard.storage.progress import FILE_NAME, load_progress, store_progress


def remember_progress(table: Table, disk: Disk, home: Path) -> None:
    try:
        if progress := load_progress(home):
            table.submit(Recall(progress))  # As a command, so that a recording has it too.
    except BadInput as damage:
        set_aside_unreadable(table, disk, home / FILE_NAME, text_of(damage), "progress")
    table.on(SaveProgress, lambda new: disk.write(partial(store_progress, home, new.progress)))
