"""Chess. The rules are those of python-chess, which is under the GPL and so an extra.

Every start of the table loads this file. So the modules that need python-chess, which is slow to
import, are loaded only when they are first called on.
"""

from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

from tactiboard.games import Aim, Game
from tactiboard.games.chess.exercises import EXERCISES
from tactiboard.games.chess.pieces import Piece, Reason, check_tiles
from tactiboard.games.chess.relief import relief

# A mere folder that is called chess would be found too, but has no origin.
if not getattr(find_spec("chess"), "origin", None):
    raise ModuleNotFoundError("python-chess is not installed", name="chess")

_STEPS = (
    *("turns", "take", "rook", "bishop", "queen", "king", "knight", "jumping"),
    *("pawn", "pawn-takes", "promotion", "check", "mate", "castling"),
)


def _on_demand(name: str) -> Callable[..., Any]:
    return lambda *arguments: resolve_name(f"{__name__}.{name}")(*arguments)


CHESS = Game(
    name="chess",
    folder=Path(__file__).parent,
    start=_on_demand("rules:Chess.start"),
    pieces=Piece,
    usual_size=8,
    smallest_size=8,
    reasons=Reason,
    teaching=lambda variants: ("goal", *(f"rules.{step}" for step in _STEPS)),
    exercises=EXERCISES,
    strategy=_on_demand("strategy:ChessStrategy"),
    puzzles=(Aim.WIN, Aim.BLOCK, Aim.WIN_IN_TWO),
    puzzle_start=_on_demand("puzzles:puzzle_start"),
    records={"pgn": _on_demand("pgn:pgn")},
    set_up=("set-up.sides", "set-up.back-row", "set-up.pawns"),
    from_fen=_on_demand("fen:from_fen"),
    any_seat_starts=True,
    sides=("plays.first", "plays.second"),
    menu_place=5,
    relief=relief,
    check_tiles=check_tiles,
)
