"""Writes the game in progress to the database, so that a confirmed move survives a power cut."""

import sqlite3
import time
from collections import deque
from contextlib import suppress
from itertools import takewhile
from operator import eq
from pathlib import Path

import msgspec

from tactiboard.boards.kinds import BoardKind
from tactiboard.model.effects import Save
from tactiboard.model.errors import Failure
from tactiboard.model.messages import Kind, Message
from tactiboard.model.texts import Text, cause_of
from tactiboard.storage.archive import HAS_A_MOVE
from tactiboard.storage.database import FILE_NAME, set_aside
from tactiboard.storage.saved_game import LONGEST_PAUSE_S, SavedGame
from tactiboard.storage.writer import Writer

_MOST_UNSAVED_EVENTS = 10_000
_DAMAGE = ("SQLITE_CORRUPT", "SQLITE_NOTADB")
_KEPT_AS_EVENTS = (Kind.FITS, Kind.REFUSED, Kind.HINT, Kind.UNDONE)
_NEXT_RECENCY = "(SELECT coalesce(max(recency), 0) + 1 FROM games)"


class _Stopwatch:
    """Time played and not yet saved. It uses the table's clock, since the date can jump."""

    def __init__(self) -> None:
        self.seconds = 0.0
        self._last_ms: int | None = None

    def note_activity(self, t_ms: int) -> None:
        last_ms = t_ms if self._last_ms is None else self._last_ms
        if 0 < (gap_s := (t_ms - last_ms) / 1000) <= LONGEST_PAUSE_S:
            self.seconds += gap_s
        self._last_ms = max(t_ms, last_ms)


class Store:
    """Every save writes all that the file lacks, so one that succeeds makes up for any failure."""

    def __init__(self, home: Path, board: BoardKind, *, simulated: bool) -> None:
        self._path = home / FILE_NAME
        self._board = board
        self._simulated = simulated
        self._writer: Writer | None = None
        self._last: Save | None = None
        self._number: int | None = None
        self._is_blank = True  # The table opened with this game by itself, and nobody has moved.
        self._stopwatch = _Stopwatch()
        self._events: deque[tuple[int, str, object, str | None]] = deque(
            maxlen=_MOST_UNSAVED_EVENTS
        )

    def resume(self, saved: SavedGame) -> None:
        self._number, self._is_blank = saved.number, not saved.has_begun

    def note(self, t_ms: int, message: Message) -> None:
        """Counts a trial, hint or take-back. To spare the disk, it waits for the next save."""
        if message.kind in _KEPT_AS_EVENTS and self._last:
            seat, reason = message.facts.get("seat", self._last.mover), message.facts.get("reason")
            self._events.append((t_ms, str(message.kind), seat, str(reason) if reason else None))
            if message.kind is not Kind.HINT:
                self._stopwatch.note_activity(t_ms)

    def save(self, t_ms: int, save: Save) -> None:
        """Returns once the match is on the disk, or raises Failure."""
        if self._last and (save.is_new or save.continues):
            self._save_events(t_ms)
            self._is_blank = False
            self._last, self._number, self._stopwatch = None, save.continues, _Stopwatch()
            self._events.clear()
        self._is_blank &= not save.record.moves
        if self._last and len(save.record.moves) > len(self._last.record.moves):
            self._stopwatch.note_activity(t_ms)
        self._last = save._replace(is_new=False, continues=None)
        try:
            with self._open().transaction() as database:
                number, counted = self._write(database, t_ms, save)
        except (OSError, sqlite3.Error) as error:
            self._disconnect()
            cause = cause_of(error)
            if getattr(error, "sqlite_errorname", "").startswith(_DAMAGE):
                with suppress(OSError):  # The next save begins a new file.
                    cause = Text(
                        "{cause}; it is kept as {path}", cause=cause, path=set_aside(self._path)
                    )
            raise Failure("cannot write {path}: {cause}", path=self._path, cause=cause) from error
        self._number = number
        self._stopwatch.seconds -= counted
        self._events.clear()

    def checkpoint(self) -> bool:
        """Puts what is saved into the database's main file. False if it must be tried again."""
        try:
            return not self._writer or self._writer.checkpoint()
        except (OSError, sqlite3.Error):
            return False

    def close(self, t_ms: int) -> None:
        self._save_events(t_ms)
        self._disconnect()

    def _save_events(self, t_ms: int) -> None:
        if self._last and self._events:
            with suppress(Failure):
                self.save(t_ms, self._last)

    def _write(self, database: sqlite3.Connection, t_ms: int, save: Save) -> tuple[int, float]:
        """Returns the game's number, and the seconds that were added to its time played."""
        now_s = time.time()  # Read anew each time: a Pi boots with a wrong date, and corrects it.
        found = database.execute("SELECT id FROM games WHERE id = ?", [self._number]).fetchone()
        number = found[0] if found else self._add_game(database, now_s)
        # A game's length ends at its last move, so later trials wait for the next one.
        has_new_move = _write_moves(database, number, now_s, save.record.moves)
        counted = self._stopwatch.seconds if has_new_move else 0
        setup = msgspec.json.encode(msgspec.structs.replace(save.record, moves=())).decode()
        recency = "NULL" if self._is_blank else _NEXT_RECENCY
        database.execute(
            "UPDATE games SET setup = ?, over = ?, winner = ?, seconds = seconds + ?,"
            f" recency = {recency} WHERE id = ?",
            (setup, save.over, save.winner, counted, number),
        )
        events = [(number, now_s - (t_ms - at_ms) / 1000, *rest) for at_ms, *rest in self._events]
        database.executemany("INSERT INTO events VALUES (?, ?, ?, ?, ?)", events)
        return number, counted

    def _add_game(self, database: sqlite3.Connection, now_s: float) -> int:
        """It replaces the games with no move, but a blank start spares one that was set up."""
        unplayed = f"SELECT id FROM games WHERE simulated = ? AND NOT {HAS_A_MOVE}"
        if self._is_blank:
            unplayed += " AND recency IS NULL"
        for (number,) in database.execute(unplayed, [self._simulated]).fetchall():
            database.execute("DELETE FROM events WHERE game = ?", [number])
            database.execute("DELETE FROM games WHERE id = ?", [number])
        row = (str(self._board), self._simulated, now_s)
        added = database.execute(
            "INSERT INTO games VALUES (NULL, ?, ?, ?, '', 0, NULL, 0, NULL)", row
        )
        assert added.lastrowid
        return added.lastrowid

    def _open(self) -> Writer:
        if not self._writer:
            if not self._path.exists():
                self._number = None
            self._writer = Writer(self._path)
        return self._writer

    def _disconnect(self) -> None:
        if writer := self._writer:
            self._writer = None
            writer.close()


def _write_moves(
    database: sqlite3.Connection, game: int, at_s: float, moves: tuple[str, ...]
) -> bool:
    """Returns whether any move was added."""
    query = "SELECT move FROM moves WHERE game = ? ORDER BY number"
    stored = tuple(move for (move,) in database.execute(query, [game]))
    kept = sum(takewhile(bool, map(eq, moves, stored)))  # The moves up to the first difference.
    database.execute("DELETE FROM moves WHERE game = ? AND number > ?", (game, kept))
    rows = [(game, n, at_s, move) for n, move in enumerate(moves[kept:], kept + 1)]
    database.executemany("INSERT INTO moves VALUES (?, ?, ?, ?)", rows)
    return bool(rows)
