"""Reads a position from FEN, and says what is wrong with one that cannot be played."""

import re

import chess

from tactiboard.games import BadInput, Setup
from tactiboard.games.chess.rules import Chess


def from_fen(setup: Setup, text: str) -> Chess:
    rows, *fields = text.split() or [""]
    _require_rows(rows)
    _require_fields(fields)
    diagram = chess.Board(" ".join([rows, *fields]))
    _require_possible(diagram)
    return Chess.of(setup, diagram)


def _require_rows(text: str) -> None:
    rows = text.split("/")
    if len(rows) != 8:
        raise BadInput(
            "a FEN has 8 rows with / between them, and this has {count}", count=len(rows)
        )
    for number, row in zip(range(8, 0, -1), rows, strict=True):
        if strange := re.search("[^1-8KQRBNPkqrbnp]|[1-8]{2}", row):
            raise BadInput(
                "row {row} of the FEN has {text!r}; write KQRBNP for white, kqrbnp for black, "
                "and one digit for free cells",
                row=number,
                text=strange[0],
            )
        if (count := sum(int(each) if each.isdigit() else 1 for each in row)) != 8:
            raise BadInput("row {row} of the FEN has {count} cells, not 8", row=number, count=count)


def _require_fields(fields: list[str]) -> None:
    """Those at the end may be left out."""
    turn, castling, en_passant, *counters = fields + ["w", "-", "-"][len(fields) :]
    if turn not in ("w", "b"):
        raise BadInput("in a FEN, w or b says who is to move, not {text!r}", text=turn[:40])
    if not re.fullmatch("-|[KQ]{0,2}[kq]{0,2}", castling):
        raise BadInput(
            "in a FEN, castling is - or letters of KQkq, not {text!r}", text=castling[:40]
        )
    if not re.fullmatch("-|[a-h][1-8]", en_passant):
        raise BadInput("in a FEN, en passant is - or a cell, not {text!r}", text=en_passant[:40])
    if not re.fullmatch("([0-9]{1,5}( [0-9]{1,5})?)?", rest := " ".join(counters)):
        raise BadInput("a FEN ends with two counts of moves, not {text!r}", text=rest[:40])


def _require_possible(diagram: chess.Board) -> None:
    if any(len(diagram.pieces(chess.KING, colour)) != 1 for colour in chess.COLORS):
        raise BadInput("each side needs exactly one king")
    status = diagram.status()
    if status & chess.Status.PAWNS_ON_BACKRANK:
        raise BadInput("a pawn cannot stand on row 1 or row 8")
    if status & chess.Status.TOO_MUCH_MATERIAL:
        raise BadInput("one side has more pieces than its pawns could have become")
    if status & chess.Status.OPPOSITE_CHECK:
        raise BadInput("the side that is not to move is in check")
    if status & chess.Status.INVALID_CASTLING_RIGHTS:
        raise BadInput("that FEN allows castling with a king or a rook that has moved")
    if status & chess.Status.INVALID_EP_SQUARE:
        raise BadInput("that FEN allows en passant where no pawn has just moved two cells")
    if status:
        raise BadInput("no move could have given that check")
