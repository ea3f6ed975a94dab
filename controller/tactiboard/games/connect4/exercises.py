"""What the course has a learner try: drawing and laying, and then making a shape."""

from tactiboard.games import Exercise, Move
from tactiboard.games.connect4.rules import Connect4
from tactiboard.games.connect4.shapes import new_shapes


def _makes_a_shape(position: Connect4, move: Move) -> bool:
    return bool(new_shapes(position.board, position.board_after(move)))


EXERCISES = (
    Exercise("rules.start", "try.centre"),
    Exercise("rules.draw", "try.beside"),
    Exercise("rules.draw", "try.shape", is_right=_makes_a_shape),
    Exercise("rules.double-draw", "try.beside"),
    Exercise("rules.double-draw", "try.shape", is_right=_makes_a_shape),
)
