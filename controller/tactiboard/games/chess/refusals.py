"""Why a move is against the rules, as a teacher would explain it."""

import chess

from tactiboard.games import Cell, Face, Handiwork, Laid, Phrase, Refusal, Trial
from tactiboard.games.chess.commentary import piece_on
from tactiboard.games.chess.notation import CASTLING_ROOKS, CELLS, SQUARES, face_of
from tactiboard.games.chess.pieces import Reason

_KINGS_HOME = {chess.WHITE: chess.E1, chess.BLACK: chess.E8}
_PROMOTIONS = (chess.QUEEN, chess.ROOK, chess.BISHOP, chess.KNIGHT)


def why_not(diagram: chess.Board, cell: Cell, face: Face, origin: Cell | None) -> Refusal:
    if cell not in SQUARES:
        return Refusal(Reason.OUTSIDE)
    goal = SQUARES[cell]
    if origin is None:
        return _why_no_new_piece(diagram, goal, face)
    start = SQUARES[origin]
    piece = diagram.piece_at(start)
    if not piece or piece.color != diagram.turn:
        own = Phrase(f"colour.{chess.COLOR_NAMES[diagram.turn]}")
        return Refusal(Reason.NOT_YOURS, values={"own": own})
    if piece.piece_type == chess.KING and (start, goal) in _castlings(diagram):
        return _why_no_castling(diagram, start, goal)
    if lesson := _lesson(diagram, piece, start, goal):
        return Refusal(Reason.WRONG_WAY, values={"how": Phrase(lesson)})
    own_on_goal = chess.BB_SQUARES[goal] & diagram.occupied_co[diagram.turn]
    if in_the_way := chess.between(start, goal) & diagram.occupied or own_on_goal:
        return Refusal(Reason.BLOCKED, values={"piece": _nearest(diagram, in_the_way, start)})
    return _why_unsafe(diagram, start, goal) or _must_promote("promote.swap", start)


def forbidden_castling(diagram: chess.Board, work: Handiwork) -> Trial | None:
    """Once king and rook have both moved, the rook alone would pass for a legal move."""
    king, rook = face_of(diagram.turn, chess.KING), face_of(diagram.turn, chess.ROOK)
    for start, goal in _castlings(diagram):
        corner, beside = CASTLING_ROOKS[goal]
        made = {CELLS[start]: None, CELLS[goal]: king, CELLS[corner]: None, CELLS[beside]: rook}
        is_made = all(face in work.changed.get(cell, ()) for cell, face in made.items())
        if is_made and not diagram.is_legal(chess.Move(start, goal)):
            laid = Laid(CELLS[goal], king, _why_no_castling(diagram, start, goal), CELLS[start])
            return Trial(laid=(laid,), explained=frozenset(made))
    return None


def _castlings(diagram: chess.Board) -> list[tuple[chess.Square, chess.Square]]:
    """The king's steps that would be meant as castling, allowed or not."""
    home = _KINGS_HOME[diagram.turn]
    rooks = diagram.pieces(chess.ROOK, diagram.turn)
    if diagram.king(diagram.turn) != home:
        return []
    return [(home, goal) for goal in (home + 2, home - 2) if CASTLING_ROOKS[goal][0] in rooks]


def _why_no_castling(diagram: chess.Board, start: chess.Square, goal: chess.Square) -> Refusal:
    corner, beside = CASTLING_ROOKS[goal]
    enemy = not diagram.turn
    if not diagram.castling_rights & chess.BB_SQUARES[corner]:
        has_other = diagram.has_castling_rights(diagram.turn)
        why = Phrase("castling.rook-moved" if has_other else "castling.moved")
    elif in_the_way := chess.between(start, corner) & diagram.occupied:
        why = Phrase("castling.blocked", piece=_nearest(diagram, in_the_way, start))
    elif diagram.is_check():
        why = Phrase("castling.in-check", piece=_nearest(diagram, diagram.checkers_mask(), start))
    else:
        square = beside if diagram.is_attacked_by(enemy, beside) else goal
        attacker = _nearest(diagram, diagram.attackers_mask(enemy, square), square)
        why = Phrase("castling.attacked", piece=attacker, cell=CELLS[square])
    return Refusal(Reason.NO_CASTLING, values={"why": why})


def _lesson(
    diagram: chess.Board, piece: chess.Piece, start: chess.Square, goal: chess.Square
) -> str | None:
    """The key of the rule that the step breaks, even with nothing in its way."""
    alone = chess.BaseBoard.empty()
    alone.set_piece_at(start, piece)
    reaches = goal in alone.attacks(start)
    if piece.piece_type != chess.PAWN:
        return None if reaches else f"rules.{chess.piece_name(piece.piece_type)}"
    forward, second_row, fifth_row = (8, 1, 4) if piece.color == chess.WHITE else (-8, 6, 3)
    row = chess.square_rank(start)
    if reaches:
        if diagram.piece_at(goal) or goal == diagram.ep_square:
            return None
        beside = diagram.piece_at(goal - forward)
        is_late = row == fifth_row and beside == chess.Piece(chess.PAWN, not piece.color)
        return "pawn.en-passant-late" if is_late else "pawn.nothing-to-take"
    if goal == start + forward or (goal == start + 2 * forward and row == second_row):
        is_free = not chess.between(start, goal) & diagram.occupied
        return (
            "rules.pawn-takes" if is_free and diagram.color_at(goal) == (not piece.color) else None
        )
    return "rules.pawn"


def _why_unsafe(diagram: chess.Board, start: chess.Square, goal: chess.Square) -> Refusal | None:
    after = diagram.copy(stack=False)
    after.push(chess.Move(start, goal))
    king = after.king(diagram.turn)
    assert king is not None
    if not (attackers := after.attackers_mask(after.turn, king)):
        return None
    if still := attackers & diagram.checkers_mask():
        return Refusal(Reason.IN_CHECK, values={"piece": _nearest(after, still, king)})
    return Refusal(Reason.INTO_CHECK, values={"piece": _nearest(after, attackers, king)})


def _why_no_new_piece(diagram: chess.Board, goal: chess.Square, face: Face) -> Refusal:
    """A piece from beside the board may be meant for a promotion."""
    pawns = diagram.pieces_mask(chess.PAWN, diagram.turn)
    for move in diagram.generate_pseudo_legal_moves(pawns, chess.BB_SQUARES[goal]):
        if move.promotion:
            is_right = any(face == face_of(diagram.turn, kind) for kind in _PROMOTIONS)
            lacks = _must_promote("promote.lift" if is_right else "promote.swap", move.from_square)
            return _why_unsafe(diagram, move.from_square, goal) or lacks
    return Refusal(Reason.NOT_IN_PLAY)


def _must_promote(key: str, pawn: chess.Square) -> Refusal:
    return Refusal(Reason.MUST_PROMOTE, values={"how": Phrase(key, cell=CELLS[pawn])})


def _nearest(diagram: chess.Board, pieces: chess.Bitboard, square: chess.Square) -> Phrase:
    found = min(chess.scan_forward(pieces), key=lambda each: chess.square_distance(each, square))
    return piece_on(diagram, found)
