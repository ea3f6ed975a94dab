"""Where the home is, and who is using it."""

import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from tactiboard.model.errors import Failure

# A table that has just been killed may take a moment to let go.
_LOCK_TIMEOUT_S = 0.5


def home_folder() -> Path:
    if named := os.environ.get("TACTIBOARD_HOME"):
        return Path(named).expanduser()
    import platformdirs

    return platformdirs.user_data_path("tactiboard", appauthor=False)


@contextmanager
def occupied(home: Path) -> Iterator[None]:
    """Keeps other tables out of a home. A home that cannot be written to is left unlocked."""
    from portalocker import AlreadyLocked, Lock, LockException

    with ExitStack() as held:
        try:
            home.mkdir(mode=0o700, parents=True, exist_ok=True)
            held.enter_context(Lock(home / "lock", timeout=_LOCK_TIMEOUT_S, check_interval=0.05))
        except AlreadyLocked:
            raise Failure(
                "another tactiboard is already using {home}; stop it (if it starts by itself, with "
                "`sudo systemctl stop tactiboard`), or give TACTIBOARD_HOME another folder",
                home=home,
            ) from None
        except (OSError, LockException):
            pass
        yield
