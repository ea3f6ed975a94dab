"""Fills a home with finished games, much faster than playing them."""

from contextlib import closing

import msgspec

from tactiboard.games import GAMES
from tactiboard.games.match import tiles_to_rows
from tactiboard.model.records import MatchRecord
from tactiboard.storage.database import FILE_NAME, open_to_write


def result(winner, name="", game="four", over=True, simulated=False, **fields):
    """By default a game of seat 1 against the computer at level 1."""
    usual = {"computers": (2,), "level": 1, "names": (name,)}
    tiles = tiles_to_rows(GAMES[game].tiles)
    record = MatchRecord(game=game, size=6, tiles=tiles, **usual | fields)
    return simulated, msgspec.json.encode(record).decode(), over, winner


def store_results(home, *results):
    """The oldest comes first."""
    home.mkdir(parents=True, exist_ok=True)
    with closing(open_to_write(home / FILE_NAME)) as database, database:
        for row in results:
            number = database.execute(
                "INSERT INTO games (board, started, simulated, setup, over, winner, recency) VALUES"
                " ('hall', 0, ?, ?, ?, ?, (SELECT coalesce(max(recency), 0) + 1 FROM games))",
                row,
            ).lastrowid
            database.execute("INSERT INTO moves VALUES (?, 1, 0, 'c3 LLLP')", [number])
