"""The rules of Quads."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Self

from tactiboard.games import (
    BadInput,
    Cell,
    Clash,
    Face,
    Move,
    Phrase,
    Position,
    Refusal,
    Seat,
    Side,
    TileSet,
    cells,
)

SIZE = 6
_AREA = cells(SIZE)


class Reason(StrEnum):
    """Why a tile is refused. The first that applies is given."""

    OUTSIDE = "outside"
    NOT_YOURS = "not-yours"
    NEUTRAL_FIRST = "neutral-first"
    NEUTRAL_ADJACENT = "neutral-adjacent"
    ISOLATED = "isolated"
    MISMATCH = "mismatch"
    RIM = "rim"


def owner(face: Face) -> Seat | None:
    """Light tiles are seat 1's, dark ones seat 2's, and the two others nobody's."""
    if "L" in face.marks:
        return Seat(1)
    return Seat(2) if "D" in face.marks else None


@dataclass(frozen=True, kw_only=True)
class Quads(Position):
    """A position of Quads."""

    @property
    def area(self) -> int:
        return SIZE

    def tray(self) -> list[Face]:
        usable = (design for design in self.spare if owner(design) in (None, self.mover))
        return sorted(usable, key=lambda design: owner(design) or 0)

    @property
    def opening(self) -> bool:
        return len(self.board) < 2

    def refusal(self, move: Move) -> Refusal | None:
        cell, face, _ = move
        if not cell.within(SIZE):
            return Refusal(Reason.OUTSIDE)
        if owner(face) not in (None, self.mover):
            return Refusal(Reason.NOT_YOURS)
        neighbours = list(self.neighbours(cell))
        if self.opening and owner(face):
            return Refusal(Reason.NEUTRAL_FIRST)
        if self.opening and neighbours:
            return Refusal(Reason.NEUTRAL_ADJACENT)
        if not self.opening and not neighbours:
            return Refusal(Reason.ISOLATED)
        for side, neighbour in neighbours:
            mark, against = face.marks[side], neighbour.marks[side.opposite]
            if mark != against:
                return Refusal(Reason.MISMATCH, Clash(side, mark, against))
        for side in self._ridged_rim(cell):
            if face.marks[side] == "X":
                return Refusal(Reason.RIM, Clash(side, "X", "P"))
        return None

    def board_after(self, move: Move) -> dict[Cell, Face]:
        return {**self.board, move.cell: move.face}

    def after(self, move: Move) -> Self:
        board = self.board_after(move)
        position = replace(self, board=board, mover=Seat(3 - self.mover))
        if next(position.placements(), None):
            return position
        return replace(position, over=True, winner=self.mover)

    def placements(self, designs: Iterable[Face] | None = None) -> Iterator[Move]:
        # A game's end is looked for between DONE and its answer, so this goes cell by cell and
        # passes over the faces that a neighbour rules out.
        wanted_owner = None if self.opening else self.mover
        faces = [
            face
            for design in (self.spare if designs is None else designs)
            if owner(design) == wanted_owner
            for face in design.rotations()
        ]
        for cell in _AREA:
            if cell in self.board:
                continue
            edges = [(side, other.marks[side.opposite]) for side, other in self.neighbours(cell)]
            if bool(edges) == self.opening:
                continue
            fitting = faces
            for side, mark in edges:
                fitting = [face for face in fitting if face.marks[side] == mark]
            for side in self._ridged_rim(cell):
                fitting = [face for face in fitting if face.marks[side] != "X"]
            yield from (Move(cell, face) for face in fitting)

    def merit(self, move: Move) -> Phrase | None:
        if self.opening:
            return Phrase("why.opening")
        after = self.after(move)
        own, other = (len(list(p.placements())) for p in (replace(after, mover=self.mover), after))
        return Phrase("why.room") if own > other else None

    def settles_for_a_draw(self, seat: Seat) -> bool:
        """When it has less than half as many moves as the other player."""
        own, other = (
            len(list(replace(self, mover=Seat(each)).placements())) for each in (seat, 3 - seat)
        )
        return 2 * own < other

    def _ridged_rim(self, cell: Cell) -> list[Side]:
        if "border" not in self.setup.variants:
            return []
        return [side for side in Side if not cell.beside(side).within(SIZE)]


def check_face(face: Face) -> None:
    if "L" in face.marks and "D" in face.marks:
        raise BadInput("{face} is both light and dark, so it is neither player's", face=face)


def check_tiles(tiles: TileSet) -> None:
    neutral = sum(owner(tile.face) is None for tile in tiles.tiles)
    if neutral != 2:
        raise BadInput(
            "quads needs two neutral tiles, all ridges, and this set has {count}", count=neutral
        )
