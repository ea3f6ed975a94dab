"""Checkers, or English draughts, on 8×8 cells."""

from functools import partial
from pathlib import Path

from tactiboard.games import Game
from tactiboard.games.checkers.rules import SQUARES, Checkers, Piece
from tactiboard.games.draughts import DRAUGHTS
from tactiboard.games.draughts.fen import from_fen
from tactiboard.games.draughts.pdn import ENGLISH, pdn

CHECKERS = Game(
    name="checkers",
    folder=Path(__file__).parent,
    start=Checkers.start,
    pieces=Piece,
    usual_size=8,
    smallest_size=8,
    squares=SQUARES,
    reasons=DRAUGHTS.reasons,
    strategy=DRAUGHTS.strategy,
    teaching=DRAUGHTS.teaching,
    exercises=DRAUGHTS.exercises,
    set_up=DRAUGHTS.set_up,
    from_fen=partial(from_fen, Checkers),
    records={"pdn": partial(pdn, ENGLISH)},
    puzzles=DRAUGHTS.puzzles,
    puzzle_start=Checkers.puzzle_start,
    any_seat_starts=True,
    sides=("plays.first", "plays.second"),
    menu_place=7,
    words_from=DRAUGHTS,
    relief=DRAUGHTS.relief,
)
