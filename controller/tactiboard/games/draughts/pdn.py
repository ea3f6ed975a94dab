"""Writes a game in Portable Draughts Notation 3.0, which draughts programs open."""

from textwrap import wrap
from typing import NamedTuple

from tactiboard.games import Transcript
from tactiboard.games.draughts.fen import to_fen

_COLUMNS = 80


class GameType(NamedTuple):
    """PDN's number for a kind of draughts, and how its results are written."""

    number: int
    results: dict[int | None, str]  # By the winner's seat.


INTERNATIONAL = GameType(20, {1: "2-0", 2: "0-2", None: "1-1"})
ENGLISH = GameType(21, {1: "1-0", 2: "0-1", None: "1/2-1/2"})


def pdn(game_type: GameType, transcript: Transcript) -> str:
    first, last = transcript.positions[0], transcript.positions[-1]
    tags = {"Event": "?", "Site": "?", "Date": f"{transcript.started:%Y.%m.%d}", "Round": "?"}
    for colour, name in zip(first.colours, transcript.players, strict=True):
        tags[colour.title()] = _escaped(name) or "?"
    tags["Result"] = game_type.results[last.winner] if last.over else "*"
    tags["GameType"] = str(game_type.number)
    if (fen := to_fen(first)) != to_fen(first.start(first.setup)):
        tags["FEN"] = fen
    words: list[str] = []
    for played, move in enumerate(transcript.moves):
        before = transcript.positions[played]
        if before.mover == 1 or not played:
            words.append(f"{before.move_number(played)}{'.' if before.mover == 1 else '...'}")
        words.append(str(move))
    # This version of PDN ends every game with a star, and gives the result in its tag alone.
    moves = wrap(" ".join([*words, "*"]), _COLUMNS, break_on_hyphens=False)
    return "\n".join([*(f'[{tag} "{value}"]' for tag, value in tags.items()), "", *moves, ""])


def _escaped(name: str) -> str:
    """A tag stays on one line. Some readers take any backslash before a quote for an escape."""
    line = " ".join("".join(each if each.isprintable() else " " for each in name).split())
    return line.replace("\\", "\\\\").replace('"', '\\"') + " " * line.endswith("\\")
