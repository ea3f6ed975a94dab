"""Writes a game in Portable Game Notation, which every chess program opens."""

import chess.pgn

from tactiboard.games import Transcript
from tactiboard.games.chess.notation import move_of

_RESULTS = {1: "1-0", 2: "0-1", None: "1/2-1/2"}
_COLUMNS = 80


def pgn(transcript: Transcript) -> str:
    first, last = transcript.positions[0], transcript.positions[-1]
    game = chess.pgn.Game()
    game.setup(first.diagram)
    game.headers["Date"] = f"{transcript.started:%Y.%m.%d}"
    for tag, name in zip(("White", "Black"), transcript.players, strict=True):
        game.headers[tag] = _on_one_line(name) or "?"
    game.headers["Result"] = _RESULTS[last.winner] if last.over else "*"
    game.add_line(map(move_of, transcript.moves))
    return game.accept(chess.pgn.StringExporter(columns=_COLUMNS)) + "\n"


def _on_one_line(name: str) -> str:
    """A tag may hold no line break or other control character. python-chess escapes the rest."""
    return " ".join("".join(each if each.isprintable() else " " for each in name).split())
