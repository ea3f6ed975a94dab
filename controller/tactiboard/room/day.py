"""Summarises a table's days of play, and turns the summaries back into a report's games."""

from collections import Counter
from datetime import date

import msgspec

from tactiboard.model.distant import MOST_MOVES
from tactiboard.model.notation import Seat
from tactiboard.model.records import MatchRecord
from tactiboard.room.payloads import (
    LARGEST_BYTES,
    MOST_EARLIER_DAYS,
    MOST_GAMES_A_DAY,
    Day,
    Earlier,
    GameSummary,
)
from tactiboard.room.status import lineup_of
from tactiboard.storage.archive import Archive, SavedGame

_ROOM_FOR_A_SERIAL = 100


def last_day(archive: Archive) -> Day | None:
    return _day(archive, day) if (day := archive.last_day()) else None


def earlier_days(archive: Archive, last: date) -> Earlier:
    """So that a report that nobody has downloaded can still be had after the next workshop."""
    others = [day for day in archive.days(MOST_EARLIER_DAYS + 1) if day != last]
    days, size = [], _ROOM_FOR_A_SERIAL
    for day in others[:MOST_EARLIER_DAYS]:
        summary = _day(archive, day)
        size += len(msgspec.json.encode(summary)) + len(",")
        if size > LARGEST_BYTES:
            break
        days.append(summary)
    return Earlier(days=tuple(days))


def _day(archive: Archive, day: date) -> Day:
    games = [game for game in archive.games(day, day) if not game.problem]
    return Day(day=day, games=tuple(map(_summary, games[-MOST_GAMES_A_DAY:])))


def _summary(game: SavedGame) -> GameSummary:
    return GameSummary(
        number=game.number,
        started=game.started.replace(microsecond=0),
        lineup=lineup_of(game.record, over=game.over, winner=game.winner),
        simulated=game.simulated,
        seconds=round(game.duration_s),
        moves=min(len(game.record.moves), MOST_MOVES),
        trials=game.trials,
        refusals=dict(game.refusals),
        hints=game.hints,
        take_backs=game.take_backs,
    )


def as_saved(summary: GameSummary) -> SavedGame:
    """Enough of a game for a report, which counts its moves and never reads them."""
    lineup = summary.lineup
    record = MatchRecord(
        game=lineup.game,
        size=0,
        players=max(lineup.players, lineup.winner or 0),
        variants=lineup.variants,
        computers=tuple(map(Seat, lineup.computers)),
        names=lineup.names,
        moves=("",) * summary.moves,
    )
    return SavedGame(
        summary.number,
        summary.simulated,
        lineup.over,
        record,
        started=summary.started,
        duration_s=summary.seconds,
        winner=lineup.winner,
        trials=summary.trials,
        refusals=Counter(summary.refusals),
        hints=summary.hints,
        take_backs=summary.take_backs,
    )
