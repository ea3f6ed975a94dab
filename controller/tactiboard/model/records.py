"""A match as plain data."""

import msgspec

from tactiboard.model.distant import Partnership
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
    names: tuple[str, ...] = ()
    moves: tuple[str, ...] = ()
    partnership: Partnership | None = None  # In a game with a distant table.
    fen: str = ""  # The first position, unless it is the usual one.
    draw_claimed: bool = False
