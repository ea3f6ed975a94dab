"""What the course has a learner try: the ways of four pieces, and a mate."""

from typing import Any

from tactiboard.games import Exercise, Ply, Seat, State


def _exercise(rule: str, rows: str, piece: str = "") -> Exercise:
    """`rows` are those of a FEN for White. The move is that piece's, or with none a mate."""

    def position(left: State, side: Seat) -> Any:
        assert left.setup.game.from_fen
        for_black = "/".join(reversed(rows.swapcase().split("/")))
        return left.setup.game.from_fen(left.setup, f"{rows} w" if side == 1 else f"{for_black} b")

    def is_right(before: State, move: Ply) -> bool:
        if not piece:
            return before.after(move).winner == before.mover
        return move.face.marks.endswith(piece) and move.cell in before.board

    return Exercise(f"rules.{rule}", f"try.{rule}", position, is_right)


# The kings stay in their corners throughout, so that little has to be set up.
EXERCISES = (
    _exercise("rook", "7k/7p/8/8/8/8/2R2p2/K7", "rook"),
    _exercise("bishop", "7k/7p/8/8/8/8/2B5/K7", "bishop"),
    _exercise("knight", "7k/7p/8/6N1/8/8/8/K7", "knight"),
    _exercise("pawn-takes", "7k/7p/6P1/8/8/8/8/K7", "pawn"),
    _exercise("mate", "7k/6pp/8/8/8/8/2R5/K7"),
)
