"""International draughts, on 10×10 cells. Checkers is built on the same modules."""

from functools import partial
from pathlib import Path

from tactiboard.games import Aim, Game
from tactiboard.games.draughts.exercises import EXERCISES
from tactiboard.games.draughts.fen import from_fen
from tactiboard.games.draughts.international import SQUARES, Draughts, Piece
from tactiboard.games.draughts.pdn import INTERNATIONAL, pdn
from tactiboard.games.draughts.relief import relief
from tactiboard.games.draughts.rules import Reason
from tactiboard.games.draughts.strategy import DraughtsStrategy

_STEPS = ("dark", "numbers", "man", "take", "again", "must", "crown", "king")

DRAUGHTS = Game(
    name="draughts",
    folder=Path(__file__).parent,
    start=Draughts.start,
    pieces=Piece,
    usual_size=10,
    smallest_size=10,
    squares=SQUARES,
    reasons=Reason,
    strategy=DraughtsStrategy,
    teaching=lambda variants: ("goal", *(f"rules.{step}" for step in _STEPS)),
    exercises=EXERCISES,
    set_up=("set-up.board", "set-up.first", "set-up.second"),
    from_fen=partial(from_fen, Draughts),
    records={"pdn": partial(pdn, INTERNATIONAL)},
    puzzles=(Aim.WIN, Aim.WIN_IN_TWO),
    puzzle_start=Draughts.puzzle_start,
    any_seat_starts=True,
    sides=("plays.first", "plays.second"),
    menu_place=6,
    relief=relief,
)
