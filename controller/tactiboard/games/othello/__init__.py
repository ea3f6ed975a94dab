"""Othello: trap a line of the other player's discs between two of yours, and flip it."""

from dataclasses import replace
from pathlib import Path

from tactiboard.games import Exercise, Game
from tactiboard.games.othello.relief import relief
from tactiboard.games.othello.rules import Disc, Othello, Reason, check_tiles, puzzle_start
from tactiboard.games.othello.strategy import OthelloStrategy

_STEPS = ("discs", "start", "trap", "flip", "pass", "end")

OTHELLO = Game(
    name="othello",
    folder=Path(__file__).parent,
    start=Othello.start,
    pieces=Disc,
    backs={Disc.BLACK: Disc.WHITE},
    usual_size=8,
    variants=("small",),
    reasons=Reason,
    strategy=OthelloStrategy,
    teaching=lambda variants: ("goal", *(f"rules.{step}" for step in _STEPS)),
    exercises=(Exercise("rules.flip", "try.trap", lambda left, side: replace(left, mover=side)),),
    set_up=("set-up.black", "set-up.white"),
    puzzle_start=puzzle_start,
    any_seat_starts=True,
    sides=("plays.first", "plays.second"),
    menu_place=4,
    relief=relief,
    check_tiles=check_tiles,
)
