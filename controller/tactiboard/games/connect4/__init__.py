"""Connect 4, the card game: lay tiles of four dots to make the shapes on your secret missions."""

from pathlib import Path

from tactiboard.games import Bonus, Game
from tactiboard.games.connect4.exercises import EXERCISES
from tactiboard.games.connect4.relief import relief
from tactiboard.games.connect4.rules import Connect4, Reason, puzzle_start
from tactiboard.games.connect4.shapes import MISSIONS, picture
from tactiboard.games.connect4.strategy import Connect4Strategy


def _teaching(variants: frozenset[str]) -> tuple[str, ...]:
    young = "young" in variants
    cards = ("missions.open" if "open" in variants else "missions", "shared")
    steps = (
        *("dots", "symbols", "shapes", "line", "square", "ell"),
        *(("points",) if young else cards),
        "start",
        "double-draw" if "double-draw" in variants else "draw",
        *("wild", "blank", "bonus.turn", "bonus.cover", "bonus.remove"),
    )
    return "goal.young" if young else "goal", *(f"rules.{step}" for step in steps)


CONNECT4 = Game(
    name="connect4",
    folder=Path(__file__).parent,
    start=Connect4.start,
    marks="RYGVBW",
    players=range(2, 5),
    usual_size=8,
    variants=("young", "open", "double-draw"),
    reasons=Reason,
    strategy=Connect4Strategy,
    teaching=_teaching,
    exercises=EXERCISES,
    mark_rules={"R": ("rules.dots", "rules.symbols"), "B": ("rules.blank",), "W": ("rules.wild",)},
    puzzle_start=puzzle_start,
    any_seat_starts=True,
    menu_place=2,
    marks_at_corners=True,
    relief=relief,
    bonuses=tuple(Bonus),
    cards=MISSIONS * 2,
    card_picture=picture,
)
