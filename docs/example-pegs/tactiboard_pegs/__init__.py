"""Peg solitaire: jump one peg over another, and take that one off. Leave only one."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import StrEnum
from pathlib import Path
from typing import Self

from tactiboard.games import Cell, Face, Game, Phrase, Ply, Refusal, Side, State, cells, changed


class Piece(StrEnum):
    """The only kind of piece."""

    PEG = "round-peg"


class Reason(StrEnum):
    """Why a move is refused."""

    NEW_PEG = "new-peg"
    NO_JUMP = "no-jump"


PEG = Face(Piece.PEG)
START = {cell: PEG for cell in cells(4) if cell != Cell(1, 0)}


@dataclass(frozen=True, kw_only=True)
class Pegs(State):
    """A position of peg solitaire."""

    def legal_moves(self) -> Iterator[Ply]:
        for start in self.board:
            for side in Side:
                jumped, end = start.beside(side), start.beside(side).beside(side)
                if jumped in self.board and end not in self.board and end.within(self.area):
                    yield Ply(f"{start}-{end}", {end: PEG, start: None, jumped: None}, start)

    def after(self, move: Ply) -> Self:
        position = replace(self, board=changed(self.board, move.changes))
        if any(position.legal_moves()):
            return position
        return replace(position, over=True, winner=self.mover if len(position.board) == 1 else None)

    def why_not(self, cell: Cell, face: Face, origin: Cell | None) -> Refusal:
        return Refusal(Reason.NO_JUMP if origin else Reason.NEW_PEG)

    def ending(self) -> Phrase:
        return Phrase("over.pegs", count=len(self.board))


PEGS = Game(
    name="pegs",
    folder=Path(__file__).parent,
    start=lambda setup: Pegs(setup=setup, board=START),
    pieces=Piece,
    players=range(1, 2),
    usual_size=4,
    reasons=Reason,
    puzzles=(),
)
