"""International draughts, with the draws of the FMJD's rules."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import ClassVar, Self

from tactiboard.games import Phrase
from tactiboard.games.draughts.movement import Movement
from tactiboard.games.draughts.rules import Men, Play

_MOVEMENT = Movement(size=10, kings_fly=True, men_take_backwards=True, must_take_most=True)
# From the left of Black's back row, as White sees the board.
SQUARES = {
    cell: number
    for number, cell in enumerate(sorted(_MOVEMENT.bit_of, key=lambda c: (-c.row, c.column)), 1)
}
KING_MOVES = 25  # Of each player.
_MOVES_AGAINST_A_LONE_KING = {1: 5, 2: 5, 3: 16}  # By the pieces of the stronger side.


class Piece(StrEnum):
    """White moves first."""

    WHITE_MAN = "white-man"
    WHITE_KING = "white-king"
    BLACK_MAN = "black-man"
    BLACK_KING = "black-king"


@dataclass(frozen=True, kw_only=True)
class Draughts(Men):
    """A position of international draughts."""

    movement: ClassVar[Movement] = _MOVEMENT
    colours: ClassVar[tuple[str, str]] = ("white", "black")

    plies_left: int | None = None  # In an ending against a lone king, until it is drawn.

    def after(self, move: Play) -> Self:
        counted = self if self.plies_left is None else replace(self, plies_left=self.plies_left - 1)
        return Men.after(counted, move)

    def judged(self) -> Self:
        """A capture may shorten the count against a lone king, and never begins it again."""
        own, other, kings, _ = self.diagram
        weak, strong = sorted((own, other), key=int.bit_count)
        is_lone_king = weak.bit_count() == 1 and weak & kings and strong & kings
        moves = _MOVES_AGAINST_A_LONE_KING.get(strong.bit_count()) if is_lone_king else None
        if moves and (self.plies_left is None or 2 * moves < self.plies_left):
            return Men.judged(replace(self, plies_left=2 * moves))
        return super().judged()

    def automatic_draw(self) -> Phrase | None:
        if self.plies_left == 0:
            return Phrase("draw.lone-king")
        return Phrase("draw.kings", n=KING_MOVES) if len(self.earlier) >= 2 * KING_MOVES else None

    def draw_to_claim(self) -> Phrase | None:
        return Phrase("draw.repetition") if self.occurrences >= 3 else None
