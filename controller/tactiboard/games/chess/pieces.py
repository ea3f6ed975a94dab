"""The pieces and the reasons for refusal, which the table knows before any game begins."""

from enum import StrEnum

from tactiboard.games import BadInput, Face, TileSet


class Piece(StrEnum):
    """The motor gives each one's place in this list."""

    WHITE_KING = "white-king"
    WHITE_QUEEN = "white-queen"
    WHITE_ROOK = "white-rook"
    WHITE_BISHOP = "white-bishop"
    WHITE_KNIGHT = "white-knight"
    WHITE_PAWN = "white-pawn"
    BLACK_KING = "black-king"
    BLACK_QUEEN = "black-queen"
    BLACK_ROOK = "black-rook"
    BLACK_BISHOP = "black-bishop"
    BLACK_KNIGHT = "black-knight"
    BLACK_PAWN = "black-pawn"


class Reason(StrEnum):
    """Why a move is refused."""

    NOT_YOURS = "not-yours"
    WRONG_WAY = "wrong-way"
    BLOCKED = "blocked"
    IN_CHECK = "in-check"
    INTO_CHECK = "into-check"
    NO_CASTLING = "no-castling"
    MUST_PROMOTE = "must-promote"
    NOT_IN_PLAY = "not-in-play"
    OUTSIDE = "outside"


_AT_THE_START = {"king": 1, "queen": 1, "rook": 2, "bishop": 2, "knight": 2, "pawn": 8}


def kind_of(face: Face) -> str:
    return face.marks.partition("-")[2]


def check_tiles(tiles: TileSet) -> None:
    for face in (Face(piece.value) for piece in Piece):
        if tiles.copies[face] < (needed := _AT_THE_START[kind_of(face)]):
            raise BadInput("chess needs at least {count} of {face}", count=needed, face=face)
