"""English draughts, with the draws of the WCDF's rules."""

from dataclasses import dataclass
from enum import StrEnum
from typing import ClassVar

from tactiboard.games import Phrase
from tactiboard.games.draughts.movement import Movement
from tactiboard.games.draughts.rules import Men

_MOVEMENT = Movement(size=8, kings_fly=False, men_take_backwards=False, must_take_most=False)
# From the right of Black's back row, as Black sees the board.
SQUARES = {
    cell: number
    for number, cell in enumerate(sorted(_MOVEMENT.bit_of, key=lambda c: (c.row, -c.column)), 1)
}
KING_MOVES_TO_CLAIM = 40  # Of each player.
# A house rule. Every draw of the federation's must be claimed, so two computers would never stop.
KING_MOVES = 80


class Piece(StrEnum):
    """Black moves first."""

    BLACK_MAN = "black-man"
    BLACK_KING = "black-king"
    WHITE_MAN = "white-man"
    WHITE_KING = "white-king"


@dataclass(frozen=True, kw_only=True)
class Checkers(Men):
    """A position of English draughts."""

    movement: ClassVar[Movement] = _MOVEMENT
    colours: ClassVar[tuple[str, str]] = ("black", "white")

    def automatic_draw(self) -> Phrase | None:
        return Phrase("draw.kings", n=KING_MOVES) if len(self.earlier) >= 2 * KING_MOVES else None

    def draw_to_claim(self) -> Phrase | None:
        if len(self.earlier) >= 2 * KING_MOVES_TO_CLAIM:
            return Phrase("draw.kings", n=KING_MOVES_TO_CLAIM)
        return Phrase("draw.repetition") if self.occurrences >= 3 else None
