"""All the tables of a room, as the facilitator knows them."""

from dataclasses import dataclass, field
from datetime import date
from math import inf

from tactiboard.room.payloads import (
    MOST_EARLIER_DAYS,
    Day,
    Earlier,
    Payload,
    Presence,
    Status,
    Trouble,
)
from tactiboard.room.status import urgency

MOST_TABLES = 10_000
LONG_WAIT_S = 180
_DAYS_KEPT = 2 * MOST_EARLIER_DAYS


@dataclass
class KnownTable:
    """The latest that one table has said, and when it was heard."""

    name: str
    connection: int = 0
    online_until_s: float = -inf
    status: Status | None = None
    status_s: float = 0
    days: dict[date, Day] = field(default_factory=dict)
    # The serial of its last status, once the facilitator has seen that it is gone.
    put_away_at: tuple[int, int] | None = None

    def is_online(self, now_s: float) -> bool:
        return now_s < self.online_until_s

    @property
    def is_put_away(self) -> bool:
        return bool(self.status and self.status.serial == self.put_away_at)

    def waited_s(self, now_s: float) -> float:
        return self.status.waited_s + now_s - self.status_s if self.status else 0

    def needs(self, now_s: float) -> list[Trouble]:
        """What a person should see to, the most pressing first."""
        if not (status := self.status):
            return []
        if not self.is_online(now_s):
            is_missed = status.under_way and not self.is_put_away
            return [Trouble("fault", "offline")] if is_missed else []
        needs = list(status.troubles)
        if status.under_way and self.waited_s(now_s) >= LONG_WAIT_S:
            needs.append(Trouble("wait"))
        return sorted(needs, key=urgency)

    def keep(self, day: Day) -> None:
        self.days[day.day] = day
        if len(self.days) > _DAYS_KEPT:
            del self.days[min(each for each in self.days if each != day.day)]


class Overview:
    """The latest from every table. A payload costs the same however many tables there are."""

    def __init__(self) -> None:
        self.tables: dict[str, KnownTable] = {}

    def hear(self, name: str, payload: Payload, now_s: float) -> bool:
        """False if the payload is dropped, because the room has no place for another table."""
        if name not in self.tables and len(self.tables) >= MOST_TABLES:
            return False
        table = self.tables.setdefault(name, KnownTable(name))
        match payload:
            case Presence(serial=(connection, _)):
                table.connection = connection
                table.online_until_s = payload.online_until_s(table.online_until_s, now_s)
            case Status():
                table.status, table.status_s = payload, now_s
            case Day():
                table.keep(payload)
            case Earlier(days=days):
                for day in days:
                    table.keep(day)
        return True

    def days(self) -> list[date]:
        """Those for which there is a report, newest first."""
        return sorted({day for table in self.tables.values() for day in table.days}, reverse=True)
