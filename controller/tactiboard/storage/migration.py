"""Brings a database of format 1 to format 2.

Format 1 kept a game's length and recency in a table `play`. Its first release had no such table,
so some games or all may lack a row there.
"""

import sqlite3

from tactiboard.storage.saved_game import LONGEST_PAUSE_S

_PLAY = "play (game INTEGER PRIMARY KEY, seconds, recency)"
_SECONDS_FROM_DATES = f"""
SELECT total(gap) FROM (
    SELECT at - lag(at) OVER (ORDER BY at) AS gap FROM (
        SELECT at FROM moves WHERE game = old.id
        UNION ALL SELECT at FROM events WHERE game = old.id AND kind IN ('fits', 'refused')
    ) WHERE at <= (SELECT at FROM moves WHERE game = old.id ORDER BY number DESC LIMIT 1)
) WHERE gap <= {LONGEST_PAUSE_S}
"""
# A game with moves and no row was played last if no later game has a row.
_RECENCY_FROM_NUMBER = """
SELECT CASE WHEN EXISTS (
    SELECT 1 FROM play CROSS JOIN main.games ON id = game
    WHERE game > old.id AND simulated = old.simulated
) THEN 0 ELSE old.id + (SELECT coalesce(max(recency), 0) FROM play) END
FROM moves WHERE game = old.id
"""
_GAMES = f"""
SELECT id, board, simulated, started, setup, over, winner,
    coalesce(seconds, ({_SECONDS_FROM_DATES})) AS seconds,
    coalesce(recency, ({_RECENCY_FROM_NUMBER})) AS recency
FROM main.games AS old LEFT JOIN play ON game = id
"""


def view_as_format_2(database: sqlite3.Connection, tables: set[str]) -> None:
    """For a reader, which must leave the file as it is."""
    if "play" not in tables:
        database.execute(f"CREATE TEMP TABLE {_PLAY}")
    database.execute(f"CREATE TEMP VIEW games AS {_GAMES}")


def script_to_format_2(games_columns: str) -> str:
    return f"""
    CREATE TABLE IF NOT EXISTS {_PLAY};
    CREATE TABLE migrated {games_columns};
    INSERT INTO migrated {_GAMES};
    DROP TABLE play;
    DROP TABLE games;
    ALTER TABLE migrated RENAME TO games;
    """
