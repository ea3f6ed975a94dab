"""Cells, faces, seats, missions and moves, and how they are written."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import IntEnum, StrEnum
from functools import cache, lru_cache
from typing import NamedTuple, NewType

from tactiboard.model.errors import BadInput, unknown

COLUMNS = "abcdefghij"
SIZES = range(3, len(COLUMNS) + 1)  # Of the square on which a game may be played.
CELL_PATTERN = "[a-j](?:10|[1-9])"

Seat = NewType("Seat", int)


def seats(players: int) -> tuple[Seat, ...]:
    return tuple(Seat(number) for number in range(1, players + 1))


def quarters_at(seat: Seat, players: int) -> int:
    """The quarter turns clockwise from seat 1. Two players sit face to face.

    Somebody at a seat that is not in the game is taken to stand beside seat 1.
    """
    return 0 if seat > players else (seat - 1) * (2 if players == 2 else 1)


class Side(IntEnum):
    """Clockwise from the side that is far from seat 1."""

    FAR = 0
    RIGHT = 1
    NEAR = 2
    LEFT = 3

    @property
    def opposite(self) -> "Side":
        return SIDES[self - 2]


SIDES = tuple(Side)  # Far quicker to go through than the enum.
_STEPS = ((0, 1), (1, 0), (0, -1), (-1, 0))


class Cell(NamedTuple):
    """A place for a tile. `Cell(0, 0)` is `a1`, at seat 1's near left."""

    column: int
    row: int

    @classmethod
    def parse(cls, text: str, size: int = len(COLUMNS)) -> "Cell":
        name = text.strip().lower()
        if re.fullmatch(CELL_PATTERN, name):
            cell = cls(COLUMNS.index(name[0]), int(name[1:]) - 1)
            if cell.within(size):
                return cell
        raise BadInput(
            "no cell {name!r}; cells run from a1 to {last}",
            name=text[:40],
            last=cls(size - 1, size - 1),
        )

    @property
    def numbers(self) -> tuple[int, ...]:
        """What the motor gives: its column and its row, from 1."""
        return self.column + 1, self.row + 1

    def within(self, size: int) -> bool:
        return 0 <= self.column < size and 0 <= self.row < size

    def beside(self, side: Side) -> "Cell":
        """The cell across that edge, which may be off the board."""
        return _around(self)[side]

    def __str__(self) -> str:
        return f"{COLUMNS[self.column]}{self.row + 1}"


@cache
def _around(cell: Cell) -> tuple[Cell, ...]:
    return tuple(Cell(cell.column + across, cell.row + up) for across, up in _STEPS)


def cells(size: int) -> tuple[Cell, ...]:
    """Every cell in the order of a frame: `a1`, `b1`, and so on, then row 2."""
    return tuple(Cell(column, row) for row in range(size) for column in range(size))


class Bonus(StrEnum):
    """What a tile may let its player do to a tile that is already played."""

    TURN = "turn"
    COVER = "cover"
    REMOVE = "remove"


class Shade(StrEnum):
    """Which way up a piece's magnet is, on a board that senses the pole."""

    LIGHT = "light"
    DARK = "dark"


class Face(NamedTuple):
    """A tile as it lies: four marks, clockwise. Or a piece, with a name and no way round."""

    marks: str
    bonus: Bonus | None = None

    @classmethod
    def parse(cls, text: str) -> "Face":
        if re.fullmatch("[a-z]+(-[a-z]+)+", name := text.strip().lower()):
            return cls(name)
        marks, slash, bonus = (part.strip() for part in text.partition("/"))
        if not re.fullmatch("[A-Za-z]{4}", marks):
            raise BadInput(
                "{text!r} is not a face: that is four letters, such as LPXP, "
                "or a piece, such as black-disc",
                text=text[:40],
            )
        if slash and bonus.lower() not in set(Bonus):
            raise unknown("bonus", bonus, map(str, Bonus))
        return cls(marks.upper(), Bonus(bonus.lower()) if slash else None)

    @property
    def is_piece(self) -> bool:
        """Whether `marks` is a name, such as `white-pawn`."""
        return "-" in self.marks

    @property
    def colour(self) -> str:
        """The first word of a piece's name."""
        return self.marks.partition("-")[0]

    def turned(self, quarters: int = 1) -> "Face":
        """The face after so many quarter turns clockwise."""
        cut = 0 if self.is_piece else -quarters % 4
        return Face(self.marks[cut:] + self.marks[:cut], self.bonus)

    def rotations(self) -> tuple["Face", ...]:
        """The different faces that this tile can show, this one first."""
        return _rotations(self)

    def quarters_to(self, other: "Face") -> int:
        """How many quarter turns clockwise make this face another of the same tile."""
        return self.rotations().index(other)

    @property
    def design(self) -> "Face":
        """One face that stands for the tile, whichever way round it lies."""
        return min(_rotations(self))

    def __str__(self) -> str:
        return f"{self.marks}/{self.bonus}" if self.bonus else str(self.marks)


@lru_cache(maxsize=4096)
def _rotations(face: Face) -> tuple[Face, ...]:
    return tuple(dict.fromkeys(face.turned(quarters) for quarters in range(4)))


class Mission(NamedTuple):
    """A card that sets its holder a goal. Its name is its traits, joined by hyphens."""

    name: str

    @property
    def traits(self) -> list[str]:
        return self.name.split("-")

    def __str__(self) -> str:
        return self.name


class Change(NamedTuple):
    """A cell, and what it now holds. `None` is nothing."""

    cell: Cell
    face: Face | None


Board = Mapping[Cell, Face]
Changes = Mapping[Cell, Face | None]


def differences(before: Board, after: Board) -> dict[Cell, Face | None]:
    """The changes that make one board into another."""
    return {cell: after.get(cell) for cell, _ in sorted(before.items() ^ after.items(), key=str)}


def changed(board: Board, changes: Changes) -> dict[Cell, Face]:
    """A new board, with these changes made."""
    return {cell: face for cell, face in {**board, **changes}.items() if face}


@dataclass(frozen=True)
class Ply:
    """A move of any game: its notation, and its changes, beginning where its piece ends."""

    notation: str
    changes: Changes = field(compare=False)
    origin: Cell | None = field(default=None, compare=False)  # None for a piece that is new.
    stops: frozenset[Cell] = field(default=frozenset(), compare=False, kw_only=True)  # On its way.

    @property
    def cell(self) -> Cell:
        return next(iter(self.changes))

    @property
    def face(self) -> Face:
        if not (face := self.changes[self.cell]):
            raise ValueError(f"the changes of {self} must begin with the cell where its piece ends")
        return face

    def __str__(self) -> str:
        return self.notation


class Move(NamedTuple):
    """A move of a game of laying: a tile in a cell, and what its bonus does to another."""

    cell: Cell
    face: Face
    change: Change | None = None

    @property
    def origin(self) -> None:
        return None

    @property
    def changes(self) -> Changes:
        return dict([(self.cell, self.face), *filter(None, [self.change])])

    @classmethod
    def parse(cls, text: str) -> "Move":
        """Reads `c3 LPXP`, `c3 RYYB/turn d3 RRYY` or `c3 RVVB/remove d3`."""
        match text.split():
            case [cell, face]:
                change = None
            case [cell, face, removed]:
                change = Change(Cell.parse(removed), None)
            case [cell, face, turned, turned_face]:
                change = Change(Cell.parse(turned), Face.parse(turned_face))
            case _:
                raise BadInput("{text!r} is not a move: that is a cell and a face", text=text[:40])
        return cls(Cell.parse(cell), Face.parse(face), change)

    def __str__(self) -> str:
        return " ".join(str(part) for part in (self.cell, self.face, *(self.change or ())) if part)


# Each has `changes`, an `origin`, and the `cell` and `face` of its piece. `str` is its notation.
AnyMove = Move | Ply
