"""Draughts by its square numbers."""

from support.internals import hands_of
from tactiboard.games import GAMES, Cell


def square(game, number):
    return next(cell for cell, each in GAMES[game].squares.items() if each == number)


def sides(fen):
    """Who moves and each side's pieces, in whatever order they are written."""
    mover, *pieces = fen.split(":")
    return mover, *((each[0], set(each[1:].split(","))) for each in pieces)


def by_hand(table, game, steps, piece):
    """`-28` lifts the piece there, `+19` sets this piece down, and `+5k` a king of its colour."""
    for step in steps.split():
        cell = str(square(game, int(step[1:].removesuffix("k"))))
        if step.startswith("-"):
            table.lift(cell)
        else:
            table.put(cell, piece.replace("man", "king") if step.endswith("k") else piece)


def carry_out(table, notice):
    """Makes the changes of a move that has been told."""
    changes = notice.fields["changes"]
    for cell in filter(hands_of(table).lying.__contains__, map(Cell.parse, changes)):
        table.lift(str(cell))
    for cell, face in changes.items():
        if face:
            table.put(cell, face)
