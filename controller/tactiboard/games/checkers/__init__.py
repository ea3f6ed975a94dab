"""Checkers, or English draughts, on 8×8 cells."""

from functools import partial
from pathlib import Path

from tactiboard.games import Aim, Game
from tactiboard.games.checkers.rules import SQUARES, Checkers, Piece
from tactiboard.games.draughts import SET_UP, TEACHING
from tactiboard.games.draughts.fen import from_fen
from tactiboard.games.draughts.pdn import ENGLISH, pdn
from tactiboard.games.draughts.relief import relief
from tactiboard.games.draughts.rules import Reason
from tactiboard.games.draughts.strategy import DraughtsStrategy

CHECKERS = Game(
    name="checkers",
    folder=Path(__file__).parent,
    start=Checkers.start,
    pieces=Piece,
    usual_size=8,
    smallest_size=8,
    squares=SQUARES,
    reasons=Reason,
    strategy=DraughtsStrategy,
    teaching=lambda variants: TEACHING,
    set_up=SET_UP,
    from_fen=partial(from_fen, Checkers),
    records={"pdn": partial(pdn, ENGLISH)},
    puzzles=(Aim.WIN, Aim.WIN_IN_TWO),
    puzzle_start=Checkers.puzzle_start,
    menu_place=7,
    relief=relief,
)
