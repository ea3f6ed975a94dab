"""How good a quiet position is, in hundredths of a pawn."""

import chess

WORTH = dict(zip(chess.PIECE_TYPES, (100, 320, 330, 500, 900, 0), strict=True))
# With no more than this in pieces against it, a king is safe enough to come out.
ENDGAME_WORTH = 1300
BISHOP_PAIR = 30
CLEAR_LEAD = 400
_PAWN_BY_ROW = (0, 0, 3, 8, 18, 40, 90, 0)
_FOR_THE_CENTRE = {chess.KNIGHT: 10, chess.BISHOP: 5, chess.ROOK: 1, chess.QUEEN: 2}


def _centrality(square: chess.Square) -> int:
    """From 0 in a corner to 6 in the middle."""
    column, row = chess.square_file(square), chess.square_rank(square)
    return min(column, 7 - column) + min(row, 7 - row)


def _placed(kind: chess.PieceType, square: chess.Square) -> int:
    """What a white piece is worth on that square. For the king, before the endgame."""
    column, row = chess.square_file(square), chess.square_rank(square)
    if kind == chess.KING:
        return -25 * row + (30 if column in (1, 2, 6) else 0)
    if kind == chess.PAWN:
        return WORTH[kind] + _PAWN_BY_ROW[row] + (20 if column in (3, 4) and row > 2 else 0)
    is_asleep = row == 0 and kind in (chess.KNIGHT, chess.BISHOP)
    return WORTH[kind] + _FOR_THE_CENTRE[kind] * (_centrality(square) - 3) - 15 * is_asleep


_PLACED = {
    (colour, kind): [
        _placed(kind, square if colour == chess.WHITE else chess.square_mirror(square))
        for square in chess.SQUARES
    ]
    for colour in chess.COLORS
    for kind in chess.PIECE_TYPES
}
_CENTRALITY = [_centrality(square) for square in chess.SQUARES]


def evaluate(diagram: chess.Board) -> int:
    """For the side that is to move."""
    own, other = diagram.turn, not diagram.turn
    own_pawns, own_pieces, own_king = _forces(diagram, own)
    other_pawns, other_pieces, other_king = _forces(diagram, other)
    lead = own_pawns + own_pieces - other_pawns - other_pieces
    kings = _king(own, own_king, other_pieces) - _king(other, other_king, own_pieces)
    if min(own_pieces, other_pieces) <= ENDGAME_WORTH and abs(lead) >= CLEAR_LEAD:
        # To mate, the stronger side brings its king up.
        nearness = 8 * (14 - chess.square_manhattan_distance(own_king, other_king))
        kings += nearness if lead > 0 else -nearness
    return lead + kings


def _forces(diagram: chess.Board, colour: chess.Color) -> tuple[int, int, chess.Square]:
    """The worth of a side's pawns and of its other pieces, and where its king is."""
    own = diagram.occupied_co[colour]
    kinds = diagram.pawns, diagram.knights, diagram.bishops, diagram.rooks, diagram.queens
    pawns, *pieces = (
        sum(map(_PLACED[colour, kind].__getitem__, chess.scan_reversed(squares & own)))
        for kind, squares in enumerate(kinds, chess.PAWN)
    )
    pair = BISHOP_PAIR if (diagram.bishops & own).bit_count() > 1 else 0
    return pawns, sum(pieces) + pair, chess.msb(diagram.kings & own)


def _king(colour: chess.Color, square: chess.Square, pieces_against: int) -> int:
    if pieces_against <= ENDGAME_WORTH:
        return 12 * _CENTRALITY[square]
    return _PLACED[colour, chess.KING][square]
