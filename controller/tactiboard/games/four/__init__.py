"""Four in a row: a first game for children, on the tiles of Quads."""

from pathlib import Path

from tactiboard.games import Aim, Game
from tactiboard.games.four.exercises import EXERCISES
from tactiboard.games.four.rules import Four, Reason, check_tiles, piece
from tactiboard.games.four.strategy import FourStrategy
from tactiboard.games.quads import QUADS


def _teaching(variants: frozenset[str]) -> tuple[str, ...]:
    three = "three" in variants
    steps = (
        "owners",
        *(("three",) if three else ()),
        "gravity" if "gravity" in variants else "anywhere",
        "lines",
        "block",
    )
    return "goal.three" if three else "goal", *(f"rules.{step}" for step in steps)


FOUR = Game(
    name="four",
    folder=Path(__file__).parent,
    start=lambda setup: Four(setup=setup),
    variants=("gravity", "three"),
    reasons=Reason,
    strategy=FourStrategy,
    teaching=_teaching,
    exercises=EXERCISES,
    puzzles=tuple(Aim),
    any_seat_starts=True,
    sides=("plays.first", "plays.second"),
    menu_place=3,
    tiles_from=QUADS,
    piece=piece,
    check_tiles=check_tiles,
)
