"""The table's connection to its database: quick commits, and a file that is whole by itself.

SQLite commits to a write-ahead log, the `-wal` file. People copy only the main file, so a
checkpoint moves each commit there, once the players are no longer waiting for it.
"""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from tactiboard.storage.database import BUSY_TIMEOUT_MS, open_to_write


class Writer:
    """Its methods, except `close`, raise OSError or sqlite3.Error."""

    def __init__(self, path: Path) -> None:
        self._database = open_to_write(path)
        self._log = Path(f"{path.resolve()}-wal")
        self._log_is_empty = False

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        """It is on the disk when the block ends."""
        # To begin a log, SQLite would wait for the disk twice, in case old entries lie behind the
        # new header. An empty log has none, so one wait of our own is as safe and twice as quick.
        was_empty, self._log_is_empty = self._log_is_empty, False
        self._database.execute(f"PRAGMA busy_timeout = {BUSY_TIMEOUT_MS}")
        self._database.execute(f"PRAGMA synchronous = {'OFF' if was_empty else 'FULL'}")
        try:
            with self._database:
                yield self._database
        finally:
            self._database.execute("PRAGMA synchronous = FULL")
        if was_empty:
            self._sync_log()

    def checkpoint(self) -> bool:
        """Empties the log into the main file. False if a reader is in the way."""
        if not self._log_is_empty:
            self._database.execute("PRAGMA busy_timeout = 0")  # The next move must not wait.
            is_busy, *_ = self._database.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
            if is_busy:
                return False
            self._sync_log()
            self._log_is_empty = True
        return True

    def close(self) -> None:
        with suppress(OSError, sqlite3.Error):
            self.checkpoint()
        with suppress(sqlite3.Error):
            self._database.close()

    def _sync_log(self) -> None:
        with self._log.open("rb+") as log:
            os.fsync(log.fileno())
