"""A position as PDN writes it, such as `W:W31,32,K46:B1-20`: who moves, then each side's pieces."""

import re
from collections.abc import Iterator

from tactiboard.games import BadInput, Cell, Face, Seat, Setup
from tactiboard.games.draughts.rules import Men, is_king

# Lidraughts adds its counts of moves, as in `:H0:F1`.
_FEN = re.compile(r"([WB]):([WB])([^:]*):(?!\2)([WB])([^:]*?)(?::[HF]\d+)*\.?")
_PIECES = re.compile(r"(K?)([0-9]{1,3})(?:-K?([0-9]{1,3}))?")


def from_fen(kind: type[Men], setup: Setup, text: str) -> Men:
    """The text may be a whole tag, as it is copied from a record."""
    bare = "".join(text.upper().split()).removeprefix("[FEN").removesuffix("]").strip('"')
    if not (fen := _FEN.fullmatch(bare)):
        raise BadInput(
            "{text!r} is no FEN of draughts: that is who moves, then each side's squares, "
            "as in W:W21,22,K30:B1-4",
            text=text[:40],
        )
    seats = {colour[0].upper(): Seat(seat) for seat, colour in enumerate(kind.colours, 1)}
    board: dict[Cell, Face] = {}
    for letter, squares in ((fen[2], fen[3]), (fen[4], fen[5])):
        for cell, piece in _pieces(kind, setup, seats[letter], squares):
            if cell in board:
                raise BadInput("square {n} is named twice", n=setup.game.squares[cell])
            board[cell] = piece
    position = kind(setup=setup, board=board, mover=seats[fen[1]])
    if not position.diagram[1]:
        raise BadInput("in that position the game is over")
    return position.judged()


def _pieces(kind: type[Men], setup: Setup, seat: Seat, text: str) -> Iterator[tuple[Cell, Face]]:
    cell_of = {number: cell for cell, number in setup.game.squares.items()}
    for item in filter(None, text.split(",")):
        if not (found := _PIECES.fullmatch(item)) or int(found[2]) > int(found[3] or found[2]):
            raise BadInput(
                "{text!r} is neither a square, a king such as K30, nor a range such as 1-4",
                text=item[:40],
            )
        for number in range(int(found[2]), int(found[3] or found[2]) + 1):
            if number not in cell_of:
                raise BadInput(
                    "there is no square {n}; they run from 1 to {last}", n=number, last=len(cell_of)
                )
            if not found[1] and cell_of[number].row == kind.far_row(seat):
                raise BadInput("a man on square {n} would be a king; write K{n}", n=number)
            yield cell_of[number], kind.piece(seat, "king" if found[1] else "man")


def to_fen(position: Men) -> str:
    squares = position.setup.game.squares

    def side(colour: str) -> str:
        own = [cell for cell, piece in position.board.items() if piece.marks.startswith(colour)]
        own.sort(key=squares.__getitem__)
        return ",".join(f"{'K' * is_king(position.board[cell])}{squares[cell]}" for cell in own)

    return f"{position.colours[position.mover - 1][0].upper()}:W{side('white')}:B{side('black')}"
