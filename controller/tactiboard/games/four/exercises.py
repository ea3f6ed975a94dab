"""What the course has a learner try: finishing a line, and then blocking one."""

from dataclasses import replace

from tactiboard.games import Cell, Exercise, Face, Move, Seat
from tactiboard.games.four.rules import Four


def _tiles(start: Four, side: Seat, cells: list[Cell]) -> dict[Cell, Face]:
    return dict(zip(cells, replace(start, mover=side).tray(), strict=False))


def _own_row(left: Four, side: Seat) -> Four:
    """Row 1 lacks its last tile. That is as good with gravity as without."""
    start = Four(setup=left.setup, mover=side)
    row = [Cell(column, 0) for column in range(len(start.lines[0]) - 1)]
    return replace(start, board=_tiles(start, side, row))


def _their_line(left: Four, side: Seat) -> Four:
    """The other player has closed that row, and gone on from there: slantwise, if tiles can."""
    start, short = Four(setup=left.setup, mover=side), len(left.lines[0]) - 1
    line = [Cell(short if start.gravity else short - row, row) for row in range(short)]
    theirs = _tiles(start, Seat(3 - side), line)
    return replace(start, board={**_own_row(left, side).board, **theirs})


def _wins(position: Four, move: Move) -> bool:
    return position.after(move).winner == position.mover


def _blocks(position: Four, move: Move) -> bool:
    theirs = replace(position, mover=Seat(3 - position.mover))
    return any(_wins(theirs, Move(move.cell, face)) for face in theirs.tray()[:1])


EXERCISES = (
    Exercise("rules.lines", "try.line", _own_row, _wins),
    Exercise("rules.block", "try.block", _their_line, _blocks),
)
