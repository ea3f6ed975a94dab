"""The SQLite file that holds the games: its tables, and opening it."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from itertools import count
from pathlib import Path

from tactiboard.model.errors import Failure
from tactiboard.model.texts import cause_of
from tactiboard.storage import migration

FILE_NAME = "games.sqlite3"
SCHEMA_VERSION = 2
# Times are seconds since 1970, and a move is text in its game's own notation.
_GAMES_COLUMNS = """(
    id INTEGER PRIMARY KEY,
    board TEXT NOT NULL,
    simulated INTEGER NOT NULL,
    started REAL NOT NULL,
    setup TEXT NOT NULL, -- A MatchRecord in JSON, without its moves.
    over INTEGER NOT NULL,
    winner INTEGER,
    seconds REAL NOT NULL DEFAULT 0, -- Time played.
    -- Highest for the game that was played or set up last, since a Pi's date may be wrong.
    -- NULL if the table merely started with this game.
    recency INTEGER
)"""
_TABLES = f"""
CREATE TABLE games {_GAMES_COLUMNS};
CREATE TABLE moves (
    game INTEGER NOT NULL REFERENCES games,
    number INTEGER NOT NULL,
    at REAL NOT NULL,
    move TEXT NOT NULL,
    PRIMARY KEY (game, number)
) WITHOUT ROWID;
CREATE TABLE events (
    game INTEGER NOT NULL REFERENCES games,
    at REAL NOT NULL,
    kind TEXT NOT NULL,
    seat INTEGER NOT NULL,
    reason TEXT
);
"""
_INDEXES = """
CREATE INDEX IF NOT EXISTS games_by_recency ON games (recency);
CREATE INDEX IF NOT EXISTS moves_by_time ON moves (at);
CREATE INDEX IF NOT EXISTS events_by_game ON events (game);
"""
# How long a save waits for another program's lock, such as that of a database browser.
BUSY_TIMEOUT_MS = 200
_SIDE_FILES = ("-wal", "-shm", "-journal")


class Damaged(Failure):
    """The file as a whole is no sound database of games."""


class Emptied(Damaged):
    """The file has no bytes, as after a copy that failed or a worn-out card."""


class TooNew(Failure):
    """The file has a format that only a later version knows."""


@contextmanager
def reading(path: Path) -> Iterator[sqlite3.Connection]:
    """One consistent view of the file. A file that has not been made yet has no games."""
    try:
        with closing(_connect(path)) as database:
            database.text_factory = _decode_leniently
            database.execute("PRAGMA temp_store = MEMORY")
            database.execute("BEGIN")
            version = database.execute("PRAGMA user_version").fetchone()[0]
            if version > SCHEMA_VERSION:
                raise TooNew(
                    "{path} is from a newer tactiboard (format {found}, and this one knows "
                    "{known}); upgrade, or give TACTIBOARD_HOME another folder",
                    path=path,
                    found=version,
                    known=SCHEMA_VERSION,
                )
            tables = {name for (name,) in database.execute("SELECT name FROM sqlite_master")}
            if version < 1 and tables:
                raise Damaged("{path} is damaged: it is another program's database", path=path)
            if not tables:
                database.executescript(_TABLES.replace("CREATE TABLE", "CREATE TEMP TABLE"))
            elif version == 1:
                migration.view_as_format_2(database, tables)
            yield database
    except (sqlite3.Error, UnicodeError) as error:
        if _is_disk_trouble(error):
            raise Failure("cannot read {path}: {cause}", path=path, cause=cause_of(error)) from None
        raise Damaged("{path} is damaged: {cause}", path=path, cause=cause_of(error)) from None


def open_to_write(path: Path) -> sqlite3.Connection:
    """Makes the file, or migrates an older one. Raises OSError or sqlite3.Error."""
    if not path.exists():
        _create(path)
    database = sqlite3.connect(path, timeout=BUSY_TIMEOUT_MS / 1000)
    database.text_factory = _decode_leniently
    try:
        database.execute("PRAGMA synchronous = FULL")
        _bring_up_to_date(database)
    except sqlite3.Error:
        database.close()
        raise
    return database


def set_aside(path: Path) -> Path:
    """Renames a damaged database, and never onto another."""
    names = (path.with_name(f"{path.name}.damaged-{number}") for number in count(1))
    kept = next(name for name in names if not name.exists())
    for suffix in _SIDE_FILES:
        with suppress(FileNotFoundError):
            Path(f"{path}{suffix}").rename(f"{kept}{suffix}")
    return path.rename(kept)


def _create(path: Path) -> None:
    """Builds it under another name, so that an empty `games.sqlite3` always means damage."""
    path = path.resolve()  # A link to the file stays a link.
    draft = path.with_name(f".{path.name}.new")
    draft.unlink(missing_ok=True)
    draft.touch(mode=0o600)  # It will hold the pile of missions.
    with closing(sqlite3.connect(draft)) as database:
        database.execute("PRAGMA synchronous = OFF")  # The one fsync below covers it all.
        _bring_up_to_date(database)
    with draft.open("rb+") as file:
        os.fsync(file.fileno())
    for suffix in _SIDE_FILES:  # Those of a deleted database would corrupt this one.
        Path(f"{path}{suffix}").unlink(missing_ok=True)
    draft.rename(path)


def _bring_up_to_date(database: sqlite3.Connection) -> None:
    # With a write-ahead log a move waits for the disk once, and never for a reader.
    database.execute("PRAGMA journal_mode = WAL")
    version = database.execute("PRAGMA user_version").fetchone()[0]
    if version < SCHEMA_VERSION:
        tables = migration.script_to_format_2(_GAMES_COLUMNS) if version else _TABLES
        database.executescript(
            f"BEGIN; {tables} {_INDEXES} PRAGMA user_version = {SCHEMA_VERSION}; COMMIT"
        )


def _connect(path: Path) -> sqlite3.Connection:
    if not path.exists():
        return sqlite3.connect(":memory:", isolation_level=None)
    # SQLite would take it for a new database, and delete the log of moves beside it.
    if not path.stat().st_size:
        raise Emptied("{path} is empty, so the games that it held are lost", path=path)
    address = f"{path.absolute().as_uri()}?mode=ro"
    database = sqlite3.connect(address, uri=True, isolation_level=None)
    try:
        database.execute("PRAGMA user_version")
    except sqlite3.Error as error:
        database.close()
        if not _is_disk_trouble(error):
            raise
        # SQLite makes a side file even to read, which a full or read-only disk does not allow.
        return sqlite3.connect(f"{address}&immutable=1", uri=True, isolation_level=None)
    return database


def _decode_leniently(data: bytes) -> str:
    """Bytes that are not UTF-8 must spoil one game, and not the whole query."""
    return data.decode(errors="replace")


def _is_disk_trouble(error: Exception) -> bool:
    """Whether the trouble is with the disk, and says nothing of the file."""
    causes = ("CANTOPEN", "IOERR", "READONLY", "FULL", "BUSY", "LOCKED", "PERM", "NOMEM")
    return getattr(error, "sqlite_errorname", "").removeprefix("SQLITE_").startswith(causes)
