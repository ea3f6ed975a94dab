"""Where the home is, and who is using it."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from tactiboard.model.errors import Failure

# A table that has just been killed may take a moment to let go.
_PATIENCE_S = 0.5


def home_folder() -> Path:
    if named := os.environ.get("TACTIBOARD_HOME"):
        return Path(named).expanduser()
    import platformdirs

    return platformdirs.user_data_path("tactiboard", appauthor=False)


@contextmanager
def occupied(home: Path) -> Iterator[None]:
    """Keeps other tables out of a home. A home that cannot be written to is left unlocked."""
    with ExitStack() as held:
        try:
            home.mkdir(mode=0o700, parents=True, exist_ok=True)
            # SQLite's lock ends with the process, however that ends. filelock would do the same,
            # but its flock() does not see this lock in a version 0.1 that is still running.
            lock = sqlite3.connect(home / "lock", timeout=_PATIENCE_S, isolation_level=None)
            held.enter_context(closing(lock))
            lock.execute("PRAGMA journal_mode = OFF")
            lock.execute("BEGIN EXCLUSIVE")
        except (OSError, sqlite3.Error) as error:
            if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY:
                raise Failure(
                    f"another tactiboard is already using {home}; stop it (if it starts by itself, "
                    "with `sudo systemctl stop tactiboard`), or give TACTIBOARD_HOME another folder"
                ) from None
        yield
