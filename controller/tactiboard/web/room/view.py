"""Puts one table into words, and the room's games into a report."""

from datetime import date
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from tactiboard.games import GAMES
from tactiboard.model.errors import BadInput
from tactiboard.model.events import Key, Part
from tactiboard.model.messages import Phrase
from tactiboard.model.notation import Cell
from tactiboard.model.preferences import Language
from tactiboard.model.signals import Sign
from tactiboard.room.day import as_saved
from tactiboard.room.overview import KnownTable, Overview
from tactiboard.room.payloads import Lineup, Status, Trouble
from tactiboard.room.status import urgency
from tactiboard.web.pages.report import Report, spreadsheet
from tactiboard.web.pages.templating import templates_of
from tactiboard.web.pages.wording import Words, words
from tactiboard.web.room.seen import Cleared, cleared_by_seen

_FIXED_NEEDS = {
    *("fault.offline", "fault.board", "fault.pad", "distant.lost", "distant.disputed"),
    *("order.busy", "order.unfit", "name.shared", "board.clear", "board.set-up"),
}

templates = templates_of(__package__)


def catalogue(language: Language) -> Path:
    return Path(__file__).with_name("words") / f"{language}.po"


@cache
def room_words(language: Language) -> Words:
    """The room's words and the console's. Never call it with a key that came from the network."""
    return Words(language, "", catalogue(language))


class TableRow(NamedTuple):
    """What the page says of one table."""

    name: str
    game: str
    players: str
    state: str
    moves: int
    waited: str
    needs: tuple[str, ...]
    rank: int  # Of its most pressing need. Lower comes first.
    can_attend: bool


def row(table: KnownTable, language: Language, now_s: float) -> TableRow | None:
    if not (status := table.status):
        return None
    say, lineup, needs = room_words(language), status.lineup, table.needs(now_s)
    is_online, minutes = table.is_online(now_s), int(table.waited_s(now_s) // 60)
    waited = say("room.minutes", n=minutes) if minutes else say("room.under-a-minute")
    return TableRow(
        table.name,
        _title(language, lineup.game, lineup.variants),
        ", ".join(_who(say, lineup, seat) for seat in range(1, lineup.players + 1)),
        _state(say, status)
        if is_online
        else say("room.put-away" if table.is_put_away else "room.offline"),
        len(status.moves),
        waited if is_online else "",
        tuple(_need(say, status, need) for need in needs),
        urgency(needs[0]) if needs else 0,
        any(map(cleared_by_seen, needs)),
    )


def seen_line(cleared: Cleared, language: Language) -> str:
    say = room_words(language)
    needs = (_need(say, cleared.status, need) for need in cleared.needs)
    return " ".join([f"{cleared.at:%H:%M}", "·", say("room.at", table=cleared.table), *needs])


@lru_cache(maxsize=256)
def _title(language: Language, game: str, variants: tuple[str, ...]) -> str:
    """A game that this computer lacks is shown by the name that its table gives it."""
    if game in GAMES and set(variants) <= set(GAMES[game].variants):
        return words(language, game).title(game, variants)
    return ", ".join([game, *variants])


def _who(say: Words, lineup: Lineup, seat: int) -> str:
    return say.player(seat, lineup.names, lineup.computers)


def _state(say: Words, status: Status) -> str:
    lineup = status.lineup
    if work := next((each for each in status.troubles if each.kind == "board"), None):
        state = _need(say, status, work)
    elif not lineup.over:
        state = say("room.to-move", who=_who(say, lineup, status.mover))
    elif lineup.winner:
        state = say("room.won", who=_who(say, lineup, lineup.winner))
    else:
        state = say("room.draw")
    seat, sign = status.last_signal or (0, "")
    if sign in set(Sign) - {Sign.HELP}:
        state += " " + say(f"room.sign.{sign}", who=_who(say, lineup, seat))
    return state


def _need(say: Words, status: Status, need: Trouble) -> str:
    kind, what = need.kind, need.what or ""
    button, _, seat = what.partition(" ")
    if f"{kind}.{what}" in _FIXED_NEEDS:
        return say(f"room.need.{kind}.{what}")
    if kind == "wait":
        return say("room.need.wait", who=_who(say, status.lineup, status.mover))
    if kind == "call" and what in ("1", "2", "3", "4"):
        return say("room.need.call", who=_who(say, status.lineup, int(what)))
    if kind == "warning" and what in set(Part):
        said = say(key := f"warning.{what}")
        if said != key:
            return said
    if kind == "fault" and button in set(Key):
        return say("room.need.fault.button", button=Phrase(f"button.{button}", seat=seat))
    if kind in ("fault", "repair") and (cell := _cell(what)):
        squares = GAMES[status.lineup.game].squares if status.lineup.game in GAMES else {}
        return say(f"room.need.{kind}.cell", cell=squares.get(cell, cell))
    return say("room.need.other", what=f"{kind} {what}".strip())


def _cell(text: str) -> Cell | None:
    try:
        return Cell.parse(text)
    except BadInput:
        return None


def report(overview: Overview, day: date, language: Language) -> bytes:
    """The console's report, with the table's name in a first column."""
    games = [
        (name, as_saved(figures))
        for name, table in sorted(overview.tables.items())
        for figures in (table.days[day].games if day in table.days else ())
    ]
    say = room_words(language)
    names = [say("room.table"), *(name for name, _ in games)]
    rows = Report([game for _, game in games]).rows(say)
    return spreadsheet(say, ([name, *row] for name, row in zip(names, rows, strict=True)))
