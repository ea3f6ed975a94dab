"""A match as plain data."""

import msgspec
from msgspec.structs import force_setattr, replace

from tactiboard.model.distant import Partnership
from tactiboard.model.ending import CLAIMED, Ending
from tactiboard.model.notation import Seat
from tactiboard.model.preferences import Level
from tactiboard.model.tiles.codes import Code

TileRows = tuple[tuple[str, Code], ...]


class MatchRecord(msgspec.Struct, frozen=True, kw_only=True):
    """A match as plain data, as it is stored and recorded."""

    game: str
    size: int
    players: int = 2
    variants: tuple[str, ...] = ()
    missions: tuple[str, ...] | None = None  # None deals in a fixed order.
    shuffle_seed: int | None = None
    tiles: TileRows | None = None  # None is the game's own set.
    computers: tuple[Seat, ...] = ()
    level: Level = 2
    easiest_level: Level | None = None  # At which the computer has moved, if that is not `level`.
    is_practice: bool = False  # It counts in nobody's record, as when it is being tried again.
    names: tuple[str, ...] = ()
    moves: tuple[str, ...] = ()
    partnership: Partnership | None = None  # In a game with a distant table.
    fen: str = ""  # The first position, unless it is the usual one.
    first: Seat = Seat(1)  # The seat that plays the first side.
    sides_changed: bool = False  # In mid-game, so each player has made moves for both.
    ending: Ending | None = None
    draw_claimed: bool = False  # Only in older files, which have no `ending`.

    def __post_init__(self) -> None:
        if self.draw_claimed:
            force_setattr(self, "ending", CLAIMED)
            force_setattr(self, "draw_claimed", False)
        if self.partnership and self.partnership.ending:
            force_setattr(self, "ending", self.partnership.ending)
            without = replace(self.partnership, given_up_by=None, drawn_after=None)
            force_setattr(self, "partnership", without)
