"""Small plug-ins, each with a trait that no built-in game has. They borrow the examples' files."""

from dataclasses import dataclass, replace

from tactiboard_islands import ISLANDS, Islands
from tactiboard_pegs import PEG, PEGS, START, Pegs

from tactiboard.games import Cell, Face, Ply, Seat, Side, State, changed, game_named


def pegs_on(size):
    """Three pegs in the far right corner, of a board of that size."""
    board = {Cell(size - 1, size - 1): PEG, Cell(size - 2, size - 1): PEG}
    board[Cell(size - 3, size - 2)] = PEG
    return replace(PEGS, usual_size=size, start=lambda setup: Pegs(setup=setup, board=board))


@dataclass(frozen=True, kw_only=True)
class Sinking(Islands):
    """A game of laying, in which a tile sinks the one two cells to its left."""

    def after(self, move):
        position = super().after(move)
        sunk = move.cell.beside(Side.LEFT).beside(Side.LEFT)
        return replace(position, board={c: f for c, f in position.board.items() if c != sunk})


@dataclass(frozen=True, kw_only=True)
class Crowning(State):
    """The piece on a1 goes to a2, and comes out as either side of a disc."""

    def legal_moves(self):
        start, end = Cell(0, 0), Cell(0, 1)
        for side in ("black", "white"):
            yield Ply(f"a2={side}", {end: Face(f"{side}-disc"), start: None}, start)

    def after(self, move):
        return replace(self, board=changed(self.board, move.changes), over=True, winner=Seat(1))


@dataclass(frozen=True, kw_only=True)
class Duel(Pegs):
    """Peg solitaire by turns."""

    def after(self, move):
        return replace(super().after(move), mover=Seat(3 - self.mover))


DUEL = replace(PEGS, players=range(2, 3), start=lambda setup: Duel(setup=setup, board=START))
SINKING = replace(ISLANDS, start=lambda setup: Sinking(setup=setup))
CROWNING = replace(
    game_named("othello"),
    start=lambda setup: Crowning(setup=setup, board={Cell(0, 0): Face("black-disc")}),
    usual_size=3,
)
