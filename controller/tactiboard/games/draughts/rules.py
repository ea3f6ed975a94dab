"""What every kind of draughts has in common: its moves, and how they are told and refused."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property
from itertools import pairwise
from random import Random
from typing import ClassVar, Self

from tactiboard.games import (
    Cell,
    Face,
    Phrase,
    Ply,
    Refusal,
    Seat,
    Setup,
    State,
    changed,
)
from tactiboard.games.draughts.movement import Diagram, Movement, Route

FEW_PIECES = 8


class Reason(StrEnum):
    """Why a move is refused."""

    NOT_YOURS = "not-yours"
    LIGHT_SQUARE = "light-square"
    MAN = "man"
    KING = "king"
    MUST_TAKE = "must-take"
    MUST_TAKE_MORE = "must-take-more"
    CROWN = "crown"
    EXTRA = "extra"
    OUTSIDE = "outside"


@dataclass(frozen=True)
class Play(Ply):
    """A move, with the ways by which its piece may go."""

    routes: tuple[Route, ...] = field(default=(), compare=False)
    taken: tuple[Cell, ...] = field(default=(), compare=False)  # In the order of the jumps.


def is_king(piece: Face) -> bool:
    return piece.marks.endswith("-king")


@dataclass(frozen=True, kw_only=True)
class Men(State):
    """A position of any kind of draughts. Each kind adds its `movement` and its draws."""

    movement: ClassVar[Movement]
    colours: ClassVar[tuple[str, str]]  # Seat 1's, then seat 2's.

    # The earlier positions since a man last moved or a piece was taken. No other can come again.
    earlier: tuple[Diagram, ...] = ()

    @classmethod
    def start(cls, setup: Setup) -> Self:
        middle = cls.movement.size // 2
        board = {
            cell: cls.piece(Seat(1 if cell.row < middle else 2), "man")
            for cell in cls.movement.bit_of
            if cell.row not in (middle - 1, middle)
        }
        return cls(setup=setup, board=board)

    @classmethod
    def puzzle_start(cls, setup: Setup, random: Random) -> Self:
        """A few men close together, by a side of the board, where a last man can be shut in."""
        size = cls.movement.size
        columns = random.choice((range(4), range(size - 4, size)))
        low = random.randrange(1, size - 6)
        near = [c for c in cls.movement.bit_of if c.column in columns and low <= c.row < low + 6]
        seats = [Seat(1)] * random.randint(3, 4) + [Seat(2)] * random.randint(1, 2)
        squares = sorted(random.sample(near, len(seats)), key=lambda cell: cell.row)
        board = {cell: cls.piece(seat, "man") for cell, seat in zip(squares, seats, strict=True)}
        return cls(setup=setup, board=board).judged()

    @classmethod
    def piece(cls, seat: Seat, kind: str) -> Face:
        return Face(f"{cls.colours[seat - 1]}-{kind}")

    @classmethod
    def far_row(cls, seat: Seat) -> int:
        return cls.movement.size - 1 if seat == 1 else 0

    @cached_property
    def diagram(self) -> Diagram:
        own = other = kings = 0
        for cell, piece in self.board.items():
            bit = self.movement.bit_of[cell]
            own, other = (own | bit, other) if self.is_movers(piece) else (own, other | bit)
            kings |= bit * is_king(piece)
        return own, other, kings, self.mover == 1

    def is_movers(self, piece: Face) -> bool:
        return piece.marks.startswith(self.colours[self.mover - 1])

    # Moves.

    def legal_moves(self) -> list[Play]:
        return self.plays

    @cached_property
    def plays(self) -> list[Play]:
        by_outcome: dict[tuple[int, int], list[Route]] = {}
        for stops, taken in self.movement.routes(self.diagram):
            by_outcome.setdefault((stops[0] ^ stops[-1], taken), []).append((stops, taken))
        ends = Counter((stops[0], stops[-1]) for (stops, _), *_ in by_outcome.values())
        return [self._play(routes, ends) for routes in by_outcome.values()]

    def _play(self, routes: list[Route], ends: Mapping[tuple[int, int], int]) -> Play:
        """As in PDN, the squares on the way are written only to tell two captures apart."""
        bits, prey = routes[0]
        stops = [self.movement.cell_of[bit] for bit in bits]
        origin, goal = stops[0], stops[-1]
        written = stops if ends[bits[0], bits[-1]] > 1 else (origin, goal)
        notation = ("x" if prey else "-").join(str(self.setup.game.squares[c]) for c in written)
        is_crowned = goal.row == self.far_row(self.mover)
        piece = self.piece(self.mover, "king") if is_crowned else self.board[origin]
        taken = tuple(self._jumped(stops, prey)) if prey else ()
        emptied = dict.fromkeys(cell for cell in (origin, *taken) if cell != goal)
        rests = frozenset(self.movement.cell_of[bit] for way, _ in routes for bit in way[1:-1])
        return Play(notation, {goal: piece, **emptied}, origin, tuple(routes), taken, stops=rests)

    def _jumped(self, stops: list[Cell], prey: int) -> Iterator[Cell]:
        for here, there in pairwise(stops):
            x, y = (1 if b > a else -1 for a, b in zip(here, there, strict=True))
            while not self.movement.bit_of[here] & prey:
                here = Cell(here.column + x, here.row + y)
            yield here

    def after(self, move: Play) -> Self:
        assert move.origin
        can_recur = is_king(self.board[move.origin]) and not move.taken
        return replace(
            self,
            board=changed(self.board, move.changes),
            mover=Seat(3 - self.mover),
            earlier=(*self.earlier, self.diagram) if can_recur else (),
        ).judged()

    def judged(self) -> Self:
        """The same position, with its result if the game is over."""
        if not self.movement.routes(self.diagram):
            return replace(self, over=True, winner=Seat(3 - self.mover))
        return replace(self, over=True) if self.automatic_draw() else self

    def automatic_draw(self) -> Phrase | None:
        """Why the game is drawn without anybody's asking, if it is."""
        return None

    @property
    def occurrences(self) -> int:
        return self.earlier.count(self.diagram) + 1

    def settles_for_a_draw(self, seat: Seat) -> bool:
        """When it is behind, or level with few pieces left. A king counts as two men."""
        own, other, kings, _ = self.diagram
        lead = own.bit_count() + (own & kings).bit_count()
        lead -= other.bit_count() + (other & kings).bit_count()
        lead = lead if seat == self.mover else -lead
        return lead <= 0 if len(self.board) <= FEW_PIECES else lead < 0

    def attackers(self, cell: Cell) -> list[Cell]:
        """The pieces that could take the one on that square, or a piece that stepped there."""
        if not (bit := self.movement.bit_of.get(cell, 0)):
            return []
        own, other, kings, is_first = self.diagram
        found = {
            stops[0]
            for side, prey, first in ((own, other, is_first), (other, own, not is_first))
            if not side & bit
            for stops, taken in self.movement.captures((side, prey | bit, kings, first))
            if taken & bit
        }
        return sorted(map(self.movement.cell_of.__getitem__, found), key=self.setup.game.numbers)

    # Words.

    def why_not(self, cell: Cell, face: Face, origin: Cell | None) -> Refusal:
        if not self.is_movers(self.board[origin] if origin else face):
            return Refusal(Reason.NOT_YOURS, values={"own": self._side(self.mover)})
        if not cell.within(self.area):
            return Refusal(Reason.OUTSIDE)
        if cell not in self.movement.bit_of:
            return Refusal(Reason.LIGHT_SQUARE)
        if not origin:
            return Refusal(Reason.EXTRA)
        if any((play.origin, play.cell) == (origin, cell) for play in self.plays):
            return Refusal(Reason.EXTRA if is_king(face) else Reason.CROWN)
        if not (count := len(self.plays[0].taken)):
            return Refusal(Reason.KING if is_king(self.board[origin]) else Reason.MAN)
        takers = {play.origin for play in self.plays if play.origin}
        values = {"takers": self._one_of(sorted(takers, key=self.setup.game.numbers))}
        start, stop = self.movement.bit_of[origin], self.movement.bit_of[cell]
        captures = self.movement.captures(self.diagram)
        if self.movement.must_take_most and any(s[0] == start and stop in s for s, _ in captures):
            return Refusal(Reason.MUST_TAKE_MORE, values={**values, "most": count})
        return Refusal(Reason.MUST_TAKE, values=values)

    def describe(self, move: Play) -> Phrase:
        assert move.origin
        if not move.taken:
            said = Phrase("move.step", source=move.origin, cell=move.cell)
        else:
            key = "move.capture.several" if move.taken[1:] else "move.capture"
            key = "move.round-trip" if move.cell == move.origin else key
            said = Phrase(key, source=move.origin, cell=move.cell, taken=move.taken)
        return Phrase("move.crowning", move=said) if self._crowns(move) else said

    def move_number(self, played: int) -> int:
        """As in a record, where a number stands for a move of each side."""
        return (played + (self.mover == 1)) // 2 + 1

    def merit(self, move: Play) -> Phrase | None:
        if not self.plays[1:]:
            return Phrase("why.only-move")
        if self._crowns(move):
            return Phrase("why.crowns")
        then = self.after(move)
        lost = max((len(reply.taken) for reply in then.plays), default=0)
        if len(move.taken) > lost:
            return Phrase("why.gains")
        if lost:
            answers = (then.after(reply).plays for reply in then.plays)
            regained = min(max((len(a.taken) for a in each), default=0) for each in answers)
            return Phrase("why.shot") if len(move.taken) + regained > lost else None
        own, other, kings, is_first = self.diagram
        is_threatened = self.movement.captures((other, own, kings, not is_first))
        return Phrase("why.saves") if is_threatened else None

    def ending(self) -> Phrase:
        if not self.winner:
            return self.automatic_draw() or super().ending()
        key = "over.blocked" if self.diagram[0] else "over.all-taken"
        return Phrase(key, side=self._side(self.mover))

    def _crowns(self, move: Play) -> bool:
        return bool(move.origin and self.board[move.origin] != move.face)

    def _side(self, seat: Seat) -> Phrase:
        return Phrase(f"colour.{self.colours[seat - 1]}")

    def _one_of(self, squares: list[Cell]) -> Cell | Phrase:
        first, *others = squares
        return Phrase("or", first=first, others=self._one_of(others)) if others else first
