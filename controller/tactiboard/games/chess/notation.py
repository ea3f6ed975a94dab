"""Between the table's cells, faces and moves, and those of python-chess."""

from contextlib import suppress
from functools import cache

import chess

from tactiboard.games import Cell, Face, Ply, Seat, cells

CELLS = cells(8)  # In the order of python-chess's squares.
SQUARES = {cell: square for square, cell in enumerate(CELLS)}
SEATS = {chess.WHITE: Seat(1), chess.BLACK: Seat(2)}
# By the king's goal in castling: where the rook stands, and where it goes.
CASTLING_ROOKS = {
    chess.G1: (chess.H1, chess.F1),
    chess.C1: (chess.A1, chess.D1),
    chess.G8: (chess.H8, chess.F8),
    chess.C8: (chess.A8, chess.D8),
}

_ENGLISH_LETTERS = {"fr": str.maketrans("RDTFC", "KQRBN")}


@cache
def face_of(colour: chess.Color, kind: chess.PieceType) -> Face:
    return Face(f"{chess.COLOR_NAMES[colour]}-{chess.piece_name(kind)}")


def faces_of(diagram: chess.Board) -> dict[Cell, Face]:
    pieces = sorted(diagram.piece_map().items(), key=lambda each: each[0])
    return {CELLS[square]: face_of(piece.color, piece.piece_type) for square, piece in pieces}


def move_of(ply: Ply) -> chess.Move:
    return chess.Move.from_uci(ply.notation)


def written_move(diagram: chess.Board, text: str, language: str) -> chess.Move | None:
    """Reads algebraic notation, such as `Nf3`, with that language's letters for the pieces."""
    for spelling in (text, text.capitalize(), text.upper()):
        with suppress(ValueError):
            return diagram.parse_san(spelling.translate(_ENGLISH_LETTERS.get(language, {})))
    return None


def ply_of(diagram: chess.Board, move: chess.Move) -> Ply:
    origin, goal = CELLS[move.from_square], CELLS[move.to_square]
    kind = diagram.piece_type_at(move.from_square)
    assert kind
    changes = {goal: face_of(diagram.turn, move.promotion or kind), origin: None}
    if kind == chess.KING and diagram.is_castling(move):
        corner, beside = CASTLING_ROOKS[move.to_square]
        changes |= {CELLS[corner]: None, CELLS[beside]: face_of(diagram.turn, chess.ROOK)}
    elif kind == chess.PAWN and diagram.is_en_passant(move):
        changes[Cell(goal.column, origin.row)] = None
    return Ply(move.uci(), changes, origin)
