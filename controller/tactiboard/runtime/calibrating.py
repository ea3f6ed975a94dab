"""Calibration on a real board: loading it, keeping what the table learns, and calibrating alone."""

from collections import deque
from collections.abc import Sequence
from functools import partial
from math import inf
from pathlib import Path

from tactiboard.boards.board import Scan
from tactiboard.boards.kinds import BoardShape
from tactiboard.core.dialogues.calibrating import measure
from tactiboard.model.effects import Calibrated
from tactiboard.model.errors import BadInput, Failure
from tactiboard.model.events import Frame, Part, Press, Typed, Warn
from tactiboard.model.messages import Cue, Kind, Message, Phrase
from tactiboard.model.texts import Text, cause_of, text_of
from tactiboard.runtime.saving import Disk
from tactiboard.runtime.table import Table
from tactiboard.sensing.calibration import UNCALIBRATED, Calibration
from tactiboard.sensing.learner import Learner
from tactiboard.storage.calibration import read_calibration, store_calibration

_LONGEST_SILENCE_MS = 10_000
_FAREWELL_MS = 2000  # Time for the last words to be spoken.


def stored_calibration(path: Path, shape: BoardShape, warnings: list[Warn]) -> Calibration:
    """A file that is there but cannot be used adds a warning."""
    if shape.hall_sensors and path.exists():
        try:
            return read_calibration(path, shape)
        except BadInput as error:
            warnings.append(Warn(Part.CALIBRATION, text_of(error), "file"))
    return UNCALIBRATED


def keep_calibration(table: Table, disk: Disk, path: Path) -> None:
    def store(calibration: Calibration) -> None:
        try:
            store_calibration(path, calibration)
        except OSError as error:
            detail = Text("{path}: {cause}", path=path, cause=cause_of(error))
            table.submit(Warn(Part.CALIBRATION, detail, "unsaved"))

    table.on(Calibrated, lambda effect: disk.try_to(partial(store, Calibration(*effect))))


class Calibrating:
    """The dialogue of the MENU with no game around it. The table lends its voice and motors."""

    def __init__(self, table: Table, learner: Learner) -> None:
        self._table = table
        self._dialogue = measure(table.controller.scene, learner)

    def run(self) -> bool:
        """True if the measurements are to be kept. Raises Failure if the board falls silent."""
        clock, pending = self._table.clock, deque[Frame | Press]()
        heard_ms, step = clock.now_ms(), next(self._dialogue)
        try:
            while True:
                if isinstance(step, Message):
                    self._table.interject(step)
                    step = next(self._dialogue)
                elif pending:
                    heard_ms, step = clock.now_ms(), self._dialogue.send(pending.popleft())
                elif clock.now_ms() - heard_ms > _LONGEST_SILENCE_MS:
                    raise Failure("the board does not answer; check its cable")
                else:
                    pending += self._scan()
        except StopIteration as end:
            return bool(end.value)

    def say_farewell(self, *, kept: bool) -> None:
        table, said = self._table, Phrase("calibrate.done" if kept else "calibrate.left")
        seats = table.board.shape.seats
        table.interject(Message(Kind.CALIBRATE, Cue.RESTORED, seats, (said,), subject="dialogue"))
        end_ms = table.clock.now_ms() + _FAREWELL_MS
        while table.clock.now_ms() < end_ms or table.cues.next_change_ms < inf:
            self._scan()

    def _scan(self) -> list[Frame | Press]:
        heard: list[Frame | Press] = []

        def hear(scan: Scan | None, keys: Sequence[Press | Typed]) -> None:
            heard.extend([scan.frame] if scan else [])
            heard.extend(key for key in keys if isinstance(key, Press))

        self._table.interlude = hear
        self._table.step()
        return heard
