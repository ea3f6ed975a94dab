"""Summarises a table's last day of play, and turns the summaries back into a report's games."""

from collections import Counter

from tactiboard.model.distant import MOST_MOVES
from tactiboard.model.notation import Seat
from tactiboard.model.records import MatchRecord
from tactiboard.room.payloads import MOST_GAMES_A_DAY, Day, GameSummary
from tactiboard.room.status import lineup_of
from tactiboard.storage.archive import Archive, SavedGame


def last_day(archive: Archive) -> Day | None:
    if not (day := archive.last_day()):
        return None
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
