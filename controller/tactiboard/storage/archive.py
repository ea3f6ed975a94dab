"""Finds past games. Any thread or process may read them at any time."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing
from datetime import date, datetime, time
from math import inf
from pathlib import Path

from tactiboard.model.errors import BadInput, Failure
from tactiboard.model.texts import cause_of
from tactiboard.storage.database import FILE_NAME, Damaged, reading
from tactiboard.storage.saved_game import SavedGame, read_game

__all__ = ["Archive", "Damaged", "SavedGame"]

HAS_A_MOVE = "EXISTS (SELECT 1 FROM moves WHERE game = id)"
_GAMES_AT_ONCE = 100
_LARGEST_NUMBER = 2**63 - 1


class Archive:
    """The games of one home. Lists leave out those in which nobody has moved.

    A game that cannot be opened is listed with its `problem`. A file that cannot be read raises
    Failure.
    """

    def __init__(self, home: Path) -> None:
        self.path = home / FILE_NAME

    def games(self, first: date | None = None, last: date | None = None) -> list[SavedGame]:
        return list(self.stream(first, last))

    def stream(self, first: date | None = None, last: date | None = None) -> Iterator[SavedGame]:
        """The games with a move on any of these days, oldest first, read a few at a time."""
        condition, span = HAS_A_MOVE, []
        if first or last:
            condition = "id IN (SELECT game FROM moves WHERE at BETWEEN ? AND ?)"
            span = [_seconds(first or date.min, time.min), _seconds(last or date.max, time.max)]
        with reading(self.path) as database:
            query = f"SELECT id FROM games WHERE {condition} ORDER BY id"
            numbers = [number for (number,) in database.execute(query, span)]
        # In batches, so that a slow reader never holds the file open against the table.
        for start in range(0, len(numbers), _GAMES_AT_ONCE):
            batch = numbers[start : start + _GAMES_AT_ONCE]
            yield from self._select(f"id IN ({','.join('?' * len(batch))}) ORDER BY id", *batch)

    def newest(self, count: int, skip: int = 0) -> list[SavedGame]:
        """One page of games, newest first."""
        limits = (min(number, _LARGEST_NUMBER) for number in (count, skip))
        return self._select(f"{HAS_A_MOVE} ORDER BY id DESC LIMIT ? OFFSET ?", *limits)

    def game(self, number: int) -> SavedGame:
        found = self._select("id = ?", number) if 0 < number <= _LARGEST_NUMBER else []
        if not found:
            raise BadInput(
                "there is no game {number}; `tactiboard games list` shows them all", number=number
            )
        return found[0]

    def latest(self, *, simulated: bool) -> SavedGame | None:
        """The game that was begun last, even if nobody has moved in it."""
        found = self._select("simulated = ? ORDER BY id DESC LIMIT 1", simulated)
        return found[0] if found else None

    def set_up_last(self, *, simulated: bool) -> SavedGame | None:
        """The game that was set up after all the play so far, if it has no move yet."""
        condition = "simulated = ? AND recency IS NOT NULL ORDER BY recency DESC LIMIT 1"
        found = self._select(condition, simulated)
        return found[0] if found and not found[0].record.moves else None

    def last_played(self, *, simulated: bool | None = None) -> SavedGame | None:
        """Of the games with a move, the one played last. It may be an old one, continued."""
        wanted = f"{HAS_A_MOVE} AND simulated = coalesce(?1, simulated)"
        found = self._select(f"{wanted} ORDER BY recency DESC LIMIT 1", simulated)
        return found[0] if found else None

    def last_day(self) -> date | None:
        """The day on which a game was last played."""
        saved = self.last_played()
        return saved.last_played.date() if saved else None

    def days(self, count: int) -> list[date]:
        """The latest days with a move, newest first."""
        query = "SELECT DISTINCT date(at, 'unixepoch', 'localtime') FROM moves ORDER BY at DESC"
        with reading(self.path) as database:
            found = database.execute(f"{query} LIMIT ?", [count]).fetchall()
        return [date.fromisoformat(day) for (day,) in found if day and day >= str(date.min)]

    def check(self) -> None:
        """Raises Damaged or TooNew. It reads every page, and writes none."""
        with reading(self.path) as database:
            if (found := database.execute("PRAGMA quick_check(1)").fetchone()[0]) != "ok":
                raise Damaged(
                    "{path} is damaged: {cause}", path=self.path, cause=found.splitlines()[-1]
                )

    def back_up(self, target: Path) -> None:
        """Writes a copy of one moment to a new file, even while a table is playing."""
        if not self.path.exists():
            raise BadInput("there are no games in {folder}", folder=self.path.parent)
        self.check()
        try:
            target.touch(mode=0o600, exist_ok=False)  # It will hold the piles of missions.
        except OSError as error:
            raise BadInput(
                "cannot write {path}: {cause}", path=target, cause=cause_of(error)
            ) from None
        with reading(self.path) as database:
            try:
                with closing(sqlite3.connect(target)) as copy:
                    database.backup(copy)
            except sqlite3.Error as error:
                target.unlink()
                raise Failure(
                    "cannot write {path}: {cause}", path=target, cause=cause_of(error)
                ) from None

    def _select(self, condition: str, *values: object) -> list[SavedGame]:
        with reading(self.path) as database:
            found = database.execute(f"SELECT id FROM games WHERE {condition}", values).fetchall()
            return [read_game(database, number) for (number,) in found]


def _seconds(day: date, moment: time) -> float:
    try:
        return datetime.combine(day, moment).timestamp()
    except (OverflowError, OSError, ValueError):  # A year that the system's clock cannot count.
        return inf if day.year > 1970 else -inf
