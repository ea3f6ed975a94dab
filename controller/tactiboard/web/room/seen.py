"""What the facilitator has marked as seen."""

from collections import deque
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Literal, NamedTuple

from msgspec import Struct

from tactiboard.model.errors import BadInput
from tactiboard.room.overview import KnownTable
from tactiboard.room.payloads import Status, Trouble
from tactiboard.storage.own_files import read_json, write_json

_CLEARED_KINDS = ("call", "warning", "order")
_MOST_SHOWN = 10


def cleared_by_seen(need: Trouble) -> bool:
    return need.kind in _CLEARED_KINDS or need == Trouble("fault", "offline")


class Cleared(NamedTuple):
    """What one press of Seen took off the list."""

    at: datetime
    table: str
    status: Status
    needs: tuple[Trouble, ...]


class _Stored(Struct):
    seen: Literal[1]  # The format.
    put_away: dict[str, tuple[int, int]] = {}


class Seen:
    """The latest needs that were cleared, so that a slip of the finger loses no call.

    Tables that were put away are kept in a file, since the broker remembers them for ever.
    """

    def __init__(self, path: Path) -> None:
        self.lately: deque[Cleared] = deque(maxlen=_MOST_SHOWN)  # Newest first.
        self._path, self._stored = path, _Stored(1)
        with suppress(BadInput):  # It then costs one more press of Seen.
            self._stored = read_json(path, _Stored) or self._stored

    def recall(self, table: KnownTable) -> None:
        table.put_away_at = self._stored.put_away.get(table.name)

    def mark(self, table: KnownTable, now_s: float) -> None:
        status, needs = table.status, tuple(filter(cleared_by_seen, table.needs(now_s)))
        if not (status and needs):
            return
        if not any(each.status is status and each.needs == needs for each in self.lately):
            self.lately.appendleft(Cleared(datetime.now(), table.name, status, needs))
        if not table.is_online(now_s):
            table.put_away_at = self._stored.put_away[table.name] = status.serial
            with suppress(OSError):
                write_json(self._path, self._stored)
