"""A recording's first line."""

import msgspec

from tactiboard.boards.kinds import BoardShape, board_kind
from tactiboard.core.opening import Opening
from tactiboard.games import game_named
from tactiboard.games.match import Match, tiles_from_rows, tiles_to_rows
from tactiboard.games.options import require_playable
from tactiboard.model.events import Count
from tactiboard.model.notation import Seat
from tactiboard.model.preferences import Preferences
from tactiboard.model.records import MatchRecord, TileRows
from tactiboard.sensing.calibration import Calibration, Sign
from tactiboard.storage.calibration import checked

VERSION = 2  # It has the steps of the menu by their names, where 1 has the presses.


class Header(MatchRecord, frozen=True, kw_only=True, omit_defaults=True):
    """All that a replay starts from: the match, the board and the preferences."""

    recording: int
    board: str
    zero: tuple[Count, ...] | None = None
    gain: tuple[float, ...] | None = None
    unsigned: bool | None = None
    offers_calibration: bool = False
    pad: bool = True
    any_size: bool = False
    motors: tuple[Seat, ...] | None = None
    gamepads: tuple[Seat, ...] = ()
    resumed: bool = False
    preferences: Preferences | None = None
    own_tiles: dict[str, TileRows] = msgspec.field(default_factory=dict)
    seed: int = 0

    @classmethod
    def of(cls, opening: Opening) -> "Header":
        return cls(
            **msgspec.structs.asdict(opening.match.record()),
            recording=VERSION,
            board=str(opening.shape.kind),
            zero=opening.calibration.zero,
            gain=opening.calibration.gain,
            unsigned=opening.calibration.without_gain.value,
            offers_calibration=opening.offers_calibration,
            pad=opening.shape.pad,
            any_size=opening.shape.any_size,
            motors=opening.motors,
            gamepads=opening.gamepads,
            resumed=opening.resumed,
            preferences=opening.preferences,
            own_tiles={name: tiles_to_rows(tiles) for name, tiles in opening.own_tiles.items()},
            seed=opening.seed,
        )

    def opening(self, usual: Preferences) -> Opening:
        """`usual` stands in for preferences that were not recorded."""
        shape = BoardShape(board_kind(self.board), self.size, self.pad, self.any_size)
        calibration = checked(
            Calibration(self.zero, self.gain, without_gain=Sign(self.unsigned)), shape
        )
        shape.require_seats(self.players)
        match = Match.restore(self)
        # A recording with no preferences was made without the coach or the seats' own settings.
        plain = msgspec.structs.replace(usual, coach=False, seats=Preferences().seats)
        preferences = self.preferences or match.preferences(plain)
        require_playable(preferences)
        own_tiles = {
            name: tiles_from_rows(game_named(name), rows) for name, rows in self.own_tiles.items()
        }
        shape.require_readable(match.setup.tiles, *own_tiles.values())
        return Opening(
            shape,
            match,
            preferences,
            self.resumed,
            calibration,
            own_tiles,
            self.seed,
            offers_calibration=self.offers_calibration,
            motors=self.motors,
            gamepads=self.gamepads,
        )
