"""Quads: lay your tiles so that touching edges match. Whoever cannot, loses."""

from pathlib import Path

from tactiboard.games import Aim, Game, Seat, Shade
from tactiboard.games.quads.exercises import EXERCISES
from tactiboard.games.quads.puzzles import three_tiles_each, two_tiles_each
from tactiboard.games.quads.relief import relief
from tactiboard.games.quads.rules import Quads, Reason, check_face, check_tiles, owner
from tactiboard.games.quads.strategy import QuadsStrategy

_SHADES: dict[Seat | None, Shade] = {Seat(1): Shade.LIGHT, Seat(2): Shade.DARK}


def _teaching(variants: frozenset[str]) -> tuple[str, ...]:
    border = ("rules.border",) if "border" in variants else ()
    steps = ("edges", "ridges", "owners", "opening", "touch", "match")
    return "goal", *(f"rules.{step}" for step in steps), *border


QUADS = Game(
    name="quads",
    folder=Path(__file__).parent,
    start=lambda setup: Quads(setup=setup),
    marks="LDPX",
    variants=("border",),
    reasons=Reason,
    strategy=QuadsStrategy,
    teaching=_teaching,
    exercises=EXERCISES,
    mark_rules={"P": ("rules.edges", "rules.ridges")},
    puzzles=(Aim.WIN, Aim.WIN_IN_TWO),
    puzzle_start=two_tiles_each,
    puzzle_deals={Aim.WIN_IN_TWO: (three_tiles_each, 4)},
    any_seat_starts=True,
    sides=("plays.first", "plays.second"),
    menu_place=1,
    relief=relief,
    shade=lambda face: _SHADES.get(owner(face)),
    check_face=check_face,
    check_tiles=check_tiles,
)
