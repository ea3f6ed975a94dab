"""What the hands have done since the last move, and what a game makes of it."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from tactiboard.model.messages import Message, Phrase
from tactiboard.model.notation import AnyMove, Board, Cell, Face, Side
from tactiboard.model.readings import Reading


class TableReason(StrEnum):
    """Reasons for refusal that belong to no game."""

    ONE_AT_A_TIME = "one-at-a-time"
    ILLEGAL = "illegal"


class Clash(NamedTuple):
    """The side on which a tile does not fit, its mark there, and the mark that it meets."""

    side: Side
    mark: str
    against: str


class Refusal(NamedTuple):
    """Why a move is against the rules. It is said with the phrase `reason.<reason>`."""

    reason: StrEnum
    clash: Clash | None = None
    values: Mapping[str, object] | None = None  # For the blanks of that phrase.

    @property
    def number(self) -> int:
        """What the motor gives. A game's own reasons count from 1, and the table's from 10."""
        first = 10 if isinstance(self.reason, TableReason) else 1
        return first + list(type(self.reason)).index(self.reason)


ONE_AT_A_TIME = Refusal(TableReason.ONE_AT_A_TIME)


class Handiwork(NamedTuple):
    """What the hands have done since the last move. Cells are in the order of their last change."""

    changed: Mapping[Cell, Reading]  # The cells that no longer hold what the position has.
    possible: Mapping[Cell, Reading]  # Every cell, with all that could lie there unnoticed.
    last_move: AnyMove | None
    board_before: Board  # As it was before that move.


class Laid(NamedTuple):
    """A piece that has been set down, and why it may not stay."""

    cell: Cell
    face: Face
    refusal: Refusal | None = None
    origin: Cell | None = None  # Where it stood, unless it is new.


@dataclass(frozen=True, kw_only=True)
class Trial:
    """What a game makes of handiwork: a move, several, part of one, a refusal, or nothing."""

    moves: tuple[AnyMove, ...] = ()  # The legal moves that it may be, or that it begins.
    laid: tuple[Laid, ...] = ()  # The piece on trial, and then any others.
    to_do: tuple[Cell, ...] = ()  # The cells that must change before the move is whole.
    # Says what is to do, where the table's own words would not. With no `moves`, a piece rests
    # on its way.
    advice: Phrase | None = None
    suspected: Laid | None = None  # A refused move that may be only reading. Only DONE is told.
    unnamed: tuple[Cell, ...] = ()  # Each holds a tile, and the rules leave open which.
    explained: frozenset[Cell] = frozenset()  # Any other cell that has changed must be repaired.
    remarks: tuple[Message, ...] = ()  # Each is said once, after the verdict.
    implied: tuple[Message, ...] = ()  # Remarks that are said only if they become true later.

    @property
    def first(self) -> Laid | None:
        return self.laid[0] if self.laid else None

    @property
    def refused(self) -> list[Laid]:
        return [each for each in self.laid if each.refusal]

    @property
    def is_whole(self) -> bool:
        return bool(self.moves) and not (self.to_do or self.refused or self.unnamed)
