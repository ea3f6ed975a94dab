"""Reads the players' names and records from the stored games, without replaying any."""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import NamedTuple

import msgspec

from tactiboard.model.distant import Partnership
from tactiboard.model.ending import Ending
from tactiboard.model.notation import Seat, seats
from tactiboard.model.preferences import LEVELS, Level
from tactiboard.model.preferences import Players as PlayerCount
from tactiboard.model.standing import (
    WINS_IN_A_ROW,
    FindPlayers,
    FindRecord,
    Player,
    Players,
    Record,
    Tally,
    name_key,
    nickname_number,
    same_name,
)
from tactiboard.storage.database import FILE_NAME, reading


class _Lineup(msgspec.Struct, gc=False):
    """The few fields of a MatchRecord that matter here. Skipping its tiles saves most time."""

    game: str
    players: PlayerCount = 2
    computers: tuple[Seat, ...] = ()
    level: Level = 2
    easiest_level: Level | None = None
    is_practice: bool = False
    sides_changed: bool = False
    ending: Ending | None = None
    names: tuple[str, ...] = ()
    partnership: Partnership | None = None
    fen: str = ""


class StoredGame(NamedTuple):
    """Who played a game, and how it ended."""

    number: int
    lineup: _Lineup
    over: bool
    winner: int | None


_decode = msgspec.json.Decoder(_Lineup).decode


def stored_games(home: Path, *, simulated: bool) -> list[StoredGame]:
    """The one played last comes first. Damaged ones are left out. Raises Failure."""
    query = "SELECT recency, id, CAST(setup AS BLOB), over, winner FROM games WHERE simulated = ?"
    games = []
    with reading(home / FILE_NAME) as database:
        for recency, number, setup, over, winner in database.execute(query, [simulated]):
            with suppress(ValueError, TypeError, RecursionError):
                game = StoredGame(number, _decode(setup), bool(over), winner)
                games.append((int(recency or 0), number, game))
    return [game for *_, game in sorted(games, reverse=True)]


def record_of(games: Iterable[StoredGame], wanted: FindRecord) -> Record:
    results = list(_results(games, wanted))
    counts = Counter(results)
    tallies = [
        Tally(level, *(counts[level, result] for result in ("win", "draw", "loss")))
        for level in LEVELS
    ]
    latest_wins = [level for level, result in results[:WINS_IN_A_ROW] if result == "win"]
    return Record(
        tuple(tally for tally in tallies if tally.wins or tally.draws or tally.losses),
        min(latest_wins) if len(latest_wins) == WINS_IN_A_ROW else None,
    )


def _results(games: Iterable[StoredGame], wanted: FindRecord) -> Iterator[tuple[int, str]]:
    """Of the finished games that this player had alone against the computer, from the start."""
    for _, lineup, over, winner in games:
        is_whole = over and not (lineup.is_practice or lineup.sides_changed or lineup.fen)
        if lineup.game != wanted.game or not is_whole:
            continue
        match [seat for seat in seats(lineup.players) if seat not in lineup.computers]:
            case [seat] if lineup.computers and same_name(_name(lineup, seat), wanted.name):
                is_lost = winner or (lineup.ending and seat in lineup.ending.by)
                result = "win" if winner == seat else "loss" if is_lost else "draw"
                yield lineup.easiest_level or lineup.level, result


def players_of(games: list[StoredGame], wanted: FindPlayers, others: Iterable[str]) -> Players:
    """`others` are names that may be in no stored game yet."""
    extra = [name for name in (wanted.own, *wanted.without, *others) if name.strip()]
    spellings: dict[str, str] = {}
    for name in (*filter(None, [wanted.own.strip()]), *_names(games), *extra):
        spellings.setdefault(name_key(name), name)
    numbers = _numbered([*_names(sorted(games, key=lambda game: game.number)), *extra])
    for name in wanted.without:
        spellings.pop(name_key(name), None)
    known = [Player(numbers[key], name) for key, name in spellings.items()][wanted.skip :]
    free_number = max(numbers.values(), default=0) + 1
    return Players(tuple(known[: wanted.most]), len(known) > wanted.most, free_number)


def _numbered(oldest_first: Iterable[str]) -> dict[str, int]:
    """A nickname has its own number. Typed names get the rest in turn, and so keep theirs too."""
    own = {key: nickname_number(key) for key in dict.fromkeys(map(name_key, oldest_first))}
    taken = set(own.values())
    free = (number for number in count(1) if number not in taken)
    return {key: number or next(free) for key, number in own.items()}


def _names(games: Iterable[StoredGame]) -> Iterator[str]:
    """A distant table's name stands at its seat, and is nobody's here."""
    for game in games:
        partnership = game.lineup.partnership
        for seat, name in enumerate(game.lineup.names, 1):
            if name.strip() and not (partnership and partnership.seat == seat):
                yield name


def _name(lineup: _Lineup, seat: Seat) -> str:
    return lineup.names[seat - 1] if seat <= len(lineup.names) else ""
