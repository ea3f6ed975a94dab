"""A game between two tables, as plain data. It is stored, recorded and published in this form."""

from typing import Annotated

import msgspec
from msgspec import Meta
from msgspec.structs import force_setattr

from tactiboard.model.ending import CLAIMED, Ending, resigned

Name = Annotated[str, Meta(pattern=r"\A[a-z0-9][a-z0-9_-]{0,31}\Z")]  # Of a room or a table.
Word = Annotated[str, Meta(pattern=r"\A[^\x00-\x1f\x7f]{1,40}\Z")]
LONGEST_MOVE, MOST_MOVES = 120, 2000
Notation = Annotated[str, Meta(pattern=rf"\A[^\x00-\x1f\x7f]{{1,{LONGEST_MOVE}}}\Z")]
Moves = Annotated[tuple[Notation, ...], Meta(max_length=MOST_MOVES)]
Number = Annotated[int, Meta(ge=0, le=1_000_000)]
OneOfTwo = Annotated[int, Meta(ge=1, le=2)]


class Partnership(msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True):
    """One table's side of a distant game. It is saved in the same transaction as the moves."""

    table: Name  # The other table, or partner.
    seat: OneOfTwo  # The seat that is played there.
    token: Word  # Tells this game from any other between the same tables.
    partner_token: Word | None = None
    take_backs: Number = 0  # Those that were agreed and made.
    asks: Number = 0  # How often this table has asked to take moves back.
    asks_to_keep: Number | None = None  # While it asks: the number of moves that would be left.
    answered: Number = 0  # The last of the partner's `asks` that has had its answer.
    agreed_to_keep: Number | None = None  # If that was yes, until the partner has acted on it.
    offers: Number = 0  # How often this table has offered a draw.
    offered_after: Number | None = None  # Until the partner declines: the moves at the last offer.
    offers_declined: Number = 0  # The last of the partner's `offers` that was declined.
    is_answer: bool = False  # The game was begun by accepting an invitation.
    disputed: bool = False  # The partner's game cannot be this one.
    # Older files have these in place of an `ending`. The first is still published beside it.
    given_up_by: OneOfTwo | None = None
    drawn_after: Number | None = None  # The number of moves at which a draw was claimed.

    @property
    def ending(self) -> Ending | None:
        if self.given_up_by:
            return resigned(self.given_up_by)
        return None if self.drawn_after is None else CLAIMED

    @property
    def is_open(self) -> bool:
        """Whether the game has no partner's side yet, and so is an invitation."""
        return not (self.partner_token or self.given_up_by)

    @property
    def awaits_answer(self) -> bool:
        """Whether a take-back now hangs on the partner, so that no move may be made here."""
        return self.asks_to_keep is not None or self.agreed_to_keep is not None


class Terms(msgspec.Struct, frozen=True):
    """What two tables must have in common to judge every move alike."""

    game: Word
    variants: Annotated[tuple[Word, ...], Meta(max_length=8)]
    area: Number
    tiles: Word  # A digest of the set's faces, and of any FEN.
    first: OneOfTwo = 1  # The seat that plays the first side.


class SharedGame(msgspec.Struct, frozen=True, omit_defaults=True):
    """All that one table holds of a distant game."""

    terms: Terms
    partnership: Partnership
    moves: Moves
    ending: Ending | None = None

    def __post_init__(self) -> None:
        force_setattr(self, "ending", self.ending or self.partnership.ending)


class Sharing(msgspec.Struct, frozen=True, omit_defaults=True):
    """What a table shows its partner. It is whole each time, so any later one mends any loss."""

    current: SharedGame | None = None
    previous: SharedGame | None = None  # The partner may still need its last move.
    declined: Word | None = None  # The token of an invitation.
