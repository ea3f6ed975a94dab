"""Lets any seat start a game whose rules give the first side to seat 1.

The rules, the search and the record formats number the players by their sides. The table numbers
them by where they sit. Those are the same unless another seat starts, and then this lies between.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, fields, replace
from functools import cached_property
from operator import attrgetter
from typing import Any, Self, cast

from tactiboard.games.position import Setup, State
from tactiboard.model.notation import AnyMove, Seat

_FIELDS = tuple(field.name for field in fields(State))


@dataclass(frozen=True, kw_only=True)
class Reseated(State):
    """Its fields go by seats. All that it is asked, it asks of the game's own position."""

    original: State  # For the fields that the game has added.

    @cached_property
    def by_sides(self) -> State:
        """It follows the fields here, which `dataclasses.replace` may have changed."""
        setup = replace(self.setup, first=Seat(1))
        return replace(self.original, **_renumbered(self, setup, self.setup.side_of))

    def legal_moves(self) -> Iterable[AnyMove]:
        return self.by_sides.legal_moves()

    def after(self, move: Any) -> Self:
        return cast(Self, reseated(self.by_sides.after(move), self.setup.first))

    def settles_for_a_draw(self, seat: Seat) -> bool:
        return self.by_sides.settles_for_a_draw(self.setup.side_of(seat))


# The other methods and properties neither take a seat nor give one. `completed` reads `news`.
for _name in vars(State).keys() - {*_FIELDS, *vars(Reseated), "completed"}:
    if not _name.startswith("_"):
        setattr(Reseated, _name, property(attrgetter(f"by_sides.{_name}")))


def reseated(position: State, first: Seat) -> State:
    """The same moment of the game, with the first side played from that seat."""
    original = position.by_sides
    if first == 1:
        return original
    setup = replace(original.setup, first=first)
    made = Reseated(original=original, **_renumbered(original, setup, setup.seat_for))
    vars(made)["by_sides"] = original  # This keeps the moves that it has already worked out.
    return made


def _renumbered(position: State, setup: Setup, number: Callable[[Seat], Seat]) -> dict[str, Any]:
    def in_order(values: Any) -> dict[Seat, Any]:
        return dict(sorted((number(seat), value) for seat, value in values.items()))

    return {name: getattr(position, name) for name in _FIELDS} | {
        "setup": setup,
        "mover": number(position.mover),
        "winner": position.winner and number(position.winner),
        "skipped": tuple(map(number, position.skipped)),
        "scores": in_order(position.scores),
        "hands": in_order(position.hands),
        "news": tuple(item._replace(seat=number(item.seat)) for item in position.news),
    }
