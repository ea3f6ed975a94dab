"""The rules of Othello."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import StrEnum
from random import Random
from typing import ClassVar, Self

from tactiboard.games import (
    BadInput,
    Cell,
    Face,
    Phrase,
    Ply,
    Refusal,
    Seat,
    Setup,
    Side,
    State,
    TileSet,
    changed,
)
from tactiboard.games.othello.lines import BIT_OF, area_of, cells_of, openings, trapped


class Disc(StrEnum):
    """The two sides of a disc."""

    BLACK = "black-disc"
    WHITE = "white-disc"


class Reason(StrEnum):
    """Why a disc is refused. The first that applies is given."""

    OUTSIDE = "outside"
    NOT_YOURS = "not-yours"
    NO_FLIP = "no-flip"


BLACK, WHITE = Face(Disc.BLACK.value), Face(Disc.WHITE.value)
COLOURS = {Seat(1): BLACK, Seat(2): WHITE}


@dataclass(frozen=True, kw_only=True)
class Othello(State):
    """A position of Othello. A seat's score is its discs."""

    tells_scores: ClassVar[bool] = False

    @classmethod
    def start(cls, setup: Setup) -> Self:
        empty = cls(setup=setup)
        low, high = empty.area // 2 - 1, empty.area // 2
        middle = {(low, low): WHITE, (high, high): WHITE, (low, high): BLACK, (high, low): BLACK}
        return empty.with_board({Cell(*place): face for place, face in middle.items()}, Seat(1))

    @property
    def area(self) -> int:
        return min(6 if "small" in self.setup.variants else 8, self.setup.size)

    def discs(self, seat: Seat) -> int:
        return sum(BIT_OF[cell] for cell, face in self.board.items() if face == COLOURS[seat])

    def legal_moves(self) -> Iterator[Ply]:
        own, other = self.discs(self.mover), self.discs(Seat(3 - self.mover))
        for cell in cells_of(openings(own, other, area_of(self.area))):
            flips = cells_of(trapped(own, other, BIT_OF[cell]))
            yield Ply(str(cell), dict.fromkeys((cell, *flips), COLOURS[self.mover]))

    def after(self, move: Ply) -> Self:
        other = self.with_board(changed(self.board, move.changes), Seat(3 - self.mover))
        ours, theirs = other.discs(self.mover), other.discs(other.mover)
        if openings(theirs, ours, area_of(self.area)):
            return other
        if openings(ours, theirs, area_of(self.area)):
            return replace(other, mover=self.mover, skipped=(other.mover,))
        black, white = other.scores.values()
        return replace(
            other, over=True, winner=None if black == white else Seat(1 + (white > black))
        )

    def with_board(self, board: dict[Cell, Face], mover: Seat) -> Self:
        discs = list(board.values())
        scores = {seat: discs.count(face) for seat, face in COLOURS.items()}
        return replace(self, board=board, mover=mover, scores=scores, skipped=())

    def tray(self) -> list[Face]:
        return [COLOURS[self.mover]]

    def why_not(self, cell: Cell, face: Face, origin: Cell | None) -> Refusal:
        if not cell.within(self.area):
            return Refusal(Reason.OUTSIDE, values={"last": Cell(self.area - 1, self.area - 1)})
        if face != COLOURS[self.mover]:
            return Refusal(Reason.NOT_YOURS, values={"own": COLOURS[self.mover]})
        return Refusal(Reason.NO_FLIP)

    def summary(self, move: Ply, who: Phrase | str) -> tuple[Phrase, ...]:
        return *super().summary(move, who), Phrase("flipped", cells=tuple(move.changes)[1:])

    def merit(self, move: Ply) -> Phrase | None:
        is_corner = {move.cell.column, move.cell.row} <= {0, self.area - 1}
        return Phrase("why.corner") if is_corner else None

    def settles_for_a_draw(self, seat: Seat) -> bool:
        """Discs change hands until the end, so it must be behind in corners too."""
        ends = (0, self.area - 1)
        corners = [self.board.get(Cell(column, row)) for column in ends for row in ends]
        has_fewer = corners.count(COLOURS[seat]) < corners.count(COLOURS[Seat(3 - seat)])
        return has_fewer and super().settles_for_a_draw(seat)

    def ending(self) -> Phrase:
        return Phrase("over.discs", black=self.scores[Seat(1)], white=self.scores[Seat(2)])


def check_tiles(tiles: TileSet) -> None:
    if len(tiles.tiles) < 64 or WHITE in tiles.copies:
        raise BadInput("othello needs 64 discs, each listed as {face}", face=BLACK)


def puzzle_start(setup: Setup, random: Random) -> Othello:
    """A whole game ends with some sixty discs to set up. From four, one side is soon wiped out."""
    start = Othello.start(setup)
    first = random.choice(sorted(start.board))
    pair = first, first.beside(random.choice(list(Side)))
    around = sorted({cell.beside(side) for cell in pair for side in Side} - {*pair})
    discs = dict.fromkeys(pair, WHITE) | dict.fromkeys(random.sample(around, 2), BLACK)
    return start.with_board(discs, Seat(1))
