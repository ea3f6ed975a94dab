"""Moves as blind chess players say them, and what is good about one."""

import chess

from tactiboard.games import Phrase
from tactiboard.games.chess.notation import CASTLING_ROOKS, CELLS, face_of

# As beginners are taught to count them.
PAWNS_WORTH = dict(zip(chess.PIECE_TYPES, (1, 3, 3, 5, 9, 100), strict=True))


def king(colour: chess.Color) -> Phrase:
    return Phrase(f"the.{face_of(colour, chess.KING)}")


def piece_on(diagram: chess.Board, square: chess.Square) -> Phrase:
    """Such as "the black rook on Eva 8"."""
    piece = diagram.piece_at(square)
    assert piece
    named = Phrase(f"the.{face_of(piece.color, piece.piece_type)}")
    return Phrase("piece-on", piece=named, cell=CELLS[square])


def spoken(diagram: chess.Board, move: chess.Move, *, tells_mate: bool = False) -> Phrase:
    said = _without_check(diagram, move)
    after = diagram.copy(stack=False)
    after.push(move)
    if tells_mate and after.is_checkmate():
        return Phrase("move.mate", move=said)
    return Phrase("move.check", move=said) if after.is_check() else said


def _without_check(diagram: chess.Board, move: chess.Move) -> Phrase:
    if diagram.is_castling(move):
        return Phrase("move.kingside" if diagram.is_kingside_castling(move) else "move.queenside")
    kind = diagram.piece_type_at(move.from_square)
    assert kind
    takes = diagram.is_capture(move)
    piece = Phrase(f"kind.{chess.piece_name(kind)}")
    # A pinned twin counts too, since the listener may not know of the pin.
    twins = diagram.attackers(diagram.turn, move.to_square) & diagram.pieces(kind, diagram.turn)
    if takes if kind == chess.PAWN else len(twins) > 1:
        piece = Phrase("move.from", piece=piece, cell=CELLS[move.from_square])
    said = Phrase("move.takes" if takes else "move.to", piece=piece, cell=CELLS[move.to_square])
    if move.promotion:
        new = Phrase(f"kind.{chess.piece_name(move.promotion)}")
        return Phrase("move.promotion", move=said, piece=new)
    return Phrase("move.en-passant", move=said) if diagram.is_en_passant(move) else said


def merit(diagram: chess.Board, move: chess.Move) -> Phrase | None:
    """The plainest thing that the move achieves."""
    after = diagram.copy(stack=False)
    after.push(move)
    origin, goal = move.from_square, move.to_square
    if diagram.is_check():
        return Phrase("merit.out-of-check")
    if diagram.is_castling(move):
        rook = CELLS[CASTLING_ROOKS[goal][1]]
        return Phrase("merit.castles", king=CELLS[goal], rook=rook)
    if diagram.is_capture(move):
        taken = diagram.piece_type_at(goal) or chess.PAWN
        return Phrase("merit.takes", piece=face_of(after.turn, taken))
    if move.promotion:
        return Phrase("merit.promotes")
    prey = [square for square in after.attacks(goal) if _is_in_danger(after, square, after.turn)]
    if len(prey) > 1:
        return Phrase("merit.fork", cells=tuple(CELLS[square] for square in prey))
    if _is_in_danger(diagram, origin, diagram.turn) and not _is_in_danger(
        after, goal, diagram.turn
    ):
        return Phrase("merit.escapes")
    if prey and not after.is_check():
        return Phrase("merit.attacks", piece=piece_on(after, prey[0]))
    kind = diagram.piece_type_at(origin)
    home = chess.BB_RANK_1 if diagram.turn == chess.WHITE else chess.BB_RANK_8
    if kind in (chess.KNIGHT, chess.BISHOP) and chess.BB_SQUARES[origin] & home:
        return Phrase("merit.develops")
    is_central = kind == chess.PAWN and chess.BB_SQUARES[goal] & chess.BB_CENTER
    return Phrase("merit.centre") if is_central else None


def _is_in_danger(diagram: chess.Board, square: chess.Square, colour: chess.Color) -> bool:
    """Whether a piece of that colour is attacked there with no guard, or by a lesser piece."""
    piece = diagram.piece_at(square)
    attackers = diagram.attackers(not colour, square)
    if not piece or piece.color != colour or not attackers:
        return False
    least = min(PAWNS_WORTH[diagram.piece_type_at(each) or chess.KING] for each in attackers)
    return least < PAWNS_WORTH[piece.piece_type] or not diagram.is_attacked_by(colour, square)
