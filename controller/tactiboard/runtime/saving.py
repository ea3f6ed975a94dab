"""What a running table writes to the disk. A failure is a warning, and the game goes on."""

from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from functools import partial
from math import inf
from pathlib import Path
from threading import Event

from tactiboard.core.opening import Opening
from tactiboard.model.effects import Save, SaveChoices
from tactiboard.model.errors import Failure
from tactiboard.model.events import Part, Prefer, Warn
from tactiboard.model.messages import Kind
from tactiboard.model.preferences import Preferences
from tactiboard.model.texts import Text, text_of
from tactiboard.output.router import PUBLIC, Delivery
from tactiboard.runtime.jobs import JobQueue
from tactiboard.runtime.table import Table
from tactiboard.storage.calibration import store_zero
from tactiboard.storage.choices import Choices
from tactiboard.storage.earlier import keep_earlier
from tactiboard.storage.store import Store

_CHECKPOINT_AGAIN_MS = 250


class Disk:
    """Does a table's writes in order, away from the scan. One warning covers a run of failures."""

    def __init__(self, table: Table, *, threaded: bool) -> None:
        self._table = table
        self._jobs = JobQueue(self._warn, threaded=threaded)
        self._failing = False
        self._last_write: Event | None = None

    def is_up_to_date(self) -> bool:
        """Whether there has been a write, and the last one is on the disk."""
        return bool(self._last_write and self._last_write.is_set() and not self._failing)

    def write(self, job: Callable[[], object]) -> Callable[[], bool]:
        """Returns a function that says whether the job is over, written or not."""
        over = self._last_write = Event()

        def attempt() -> None:
            try:
                job()
                self._failing = False
            except (Failure, OSError) as failure:
                if not self._failing:
                    self._warn(failure)
                self._failing = True
            over.set()

        self._jobs.do(attempt)
        return over.is_set

    def try_to(self, job: Callable[[], object]) -> None:
        """Ignores a failure of the disk, since the next save of the game will warn of it."""

        def attempt() -> None:
            with suppress(OSError):
                job()

        self._jobs.do(attempt)

    def close(self) -> None:
        self._jobs.close()

    def _warn(self, why: Exception) -> None:
        self._table.submit(Warn(Part.STORAGE, text_of(why)))


@contextmanager
def storing(table: Table, disk: Disk, store: Store) -> Iterator[None]:
    retry_ms = inf

    def save(effect: Save) -> Callable[[], bool]:
        return disk.write(partial(store.save, table.t_ms, effect))

    def tally(delivery: Delivery) -> None:
        for message in delivery.messages:
            disk.try_to(partial(store.note, delivery.t_ms, message))

    def checkpoint() -> None:
        nonlocal retry_ms
        if not store.checkpoint():
            retry_ms = table.t_ms + _CHECKPOINT_AGAIN_MS

    def retry_checkpoint() -> None:
        nonlocal retry_ms
        if table.t_ms >= retry_ms:
            retry_ms = inf
            disk.try_to(checkpoint)

    table.saver = save
    table.on(Save, lambda _: disk.try_to(checkpoint))  # A later job, so no cue waits for it.
    table.pollers.append(retry_checkpoint)
    try:
        with table.outputs.connected(PUBLIC, tally):
            yield
    finally:
        disk.try_to(partial(store.close, table.t_ms))


def set_aside_unreadable(table: Table, disk: Disk, path: Path, damage: str, what: str) -> None:
    """Warns once of a file that cannot be read, and keeps it under another name."""
    table.submit(Warn(Part.CHOICES, damage, what))
    disk.try_to(partial(keep_earlier, path))


def remember_choices(table: Table, disk: Disk, choices: Choices) -> None:
    failure: Failure | None = None
    if choices.path and choices.damage:
        set_aside_unreadable(table, disk, choices.path, choices.damage, "unreadable")
        choices.damage = None

    def remember(change: SaveChoices) -> None:
        nonlocal failure
        try:
            choices.remember(*change)
            failure = None
        except Failure as error:
            if not failure:
                table.submit(Warn(Part.CHOICES, text_of(error)))
            failure = error
        for watch in list(table.choice_watchers):
            watch(change.after, failure)

    table.on(SaveChoices, lambda change: disk.try_to(partial(remember, change)))


def prefer(table: Table, preferences: Preferences) -> Future[None]:
    """Changes the preferences from any thread. The future fails if the disk did not take them."""
    written: Future[None] = Future()

    def watch(chosen: Preferences, failure: Exception | None) -> None:
        if chosen == preferences:
            table.choice_watchers.remove(watch)
            if written.set_running_or_notify_cancel():
                written.set_exception(failure) if failure else written.set_result(None)

    table.choice_watchers.append(watch)
    table.submit(Prefer(preferences))
    return written


def keep_zero(table: Table, disk: Disk, path: Path) -> None:
    """Stores the sensors' zero between games, by when it has been corrected for drift."""

    def keep(delivery: Delivery) -> None:
        kinds = {message.kind for message in delivery.messages}
        if kinds & {Kind.READY, Kind.NEW_GAME, Kind.OVER} and (
            zero := table.controller.senses.zero
        ):
            disk.try_to(partial(store_zero, path, zero))

    table.outputs.connect(PUBLIC, keep)


@contextmanager
def recording(table: Table, opening: Opening, path: Path, *, real_time: bool) -> Iterator[None]:
    from tactiboard.storage.recording.writer import Recorder

    recorder = Recorder(path, opening)
    jobs = JobQueue(
        lambda why: table.submit(
            Warn(Part.RECORDING, Text("{path}: {cause}", path=path, cause=why))
        ),
        threaded=real_time,
    )
    table.recorders.append(lambda t_ms, event: jobs.do(partial(recorder.write, t_ms, event)))
    try:
        yield
    finally:
        jobs.close()
        with suppress(OSError):
            recorder.close()
