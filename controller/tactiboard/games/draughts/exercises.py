"""What the course has a learner try: a step, a jump, and two jumps in one move."""

from tactiboard.games import Cell, Exercise, Seat
from tactiboard.games.draughts.rules import Men

_OWN = Cell(2, 0)
_BYSTANDER = Cell(7, 7)  # So that the game is not over when the others are taken.


def _exercise(rule: str, *to_take: Cell) -> Exercise:
    """The cells are as the first side feels them."""

    def position(left: Men, side: Seat) -> Men:
        last = left.movement.size - 1
        men = {_OWN: side} | dict.fromkeys((*to_take, _BYSTANDER), Seat(3 - side))
        board = {
            cell if side == 1 else Cell(last - cell.column, last - cell.row): left.piece(who, "man")
            for cell, who in men.items()
        }
        return type(left)(setup=left.setup, board=board, mover=side)

    return Exercise(f"rules.{rule}", f"try.{rule}", position)


EXERCISES = (
    _exercise("man"),
    _exercise("take", Cell(3, 1)),
    _exercise("again", Cell(3, 1), Cell(3, 3)),
)
