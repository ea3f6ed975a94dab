"""The table at one moment, as dialogues, answers and the coach need to know it."""

from collections.abc import Mapping
from typing import NamedTuple

from tactiboard.boards.kinds import BoardShape
from tactiboard.core.referee.announcer import Announcer
from tactiboard.core.referee.layout import Layout
from tactiboard.core.referee.waiting import Waiting
from tactiboard.core.surroundings import Surroundings
from tactiboard.games.match import Match
from tactiboard.games.position import State
from tactiboard.model.distant import SharedGame, Sharing
from tactiboard.model.events import Press, Streak
from tactiboard.model.notation import Face, Seat
from tactiboard.model.preferences import Preferences
from tactiboard.model.progress import Progress
from tactiboard.model.tiles.tileset import TileSet
from tactiboard.sensing.senses import Senses


class Partner(NamedTuple):
    """The distant table, and what it asks."""

    name: str
    invitation: SharedGame | None
    asks_to_take_back: bool
    has_stopped: bool  # It has left the game, or disputes it.
    sharing: Sharing  # Its latest word, which may have come during a dialogue.


class Scene(NamedTuple):
    """It is passed as an argument, and leads neither to the controller nor to the referee."""

    announcer: Announcer
    layout: Layout
    senses: Senses
    waiting: Waiting
    preferences: Preferences
    progress: Progress
    own_tiles: Mapping[str, TileSet]
    last_press: Press
    partner: Partner | None
    around: Surroundings
    streak: Streak | None

    def can_be_told_secrets(self, seat: Seat) -> bool:
        """A seat's page can too, but the core does not know who has one."""
        own = self.preferences.at(seat)
        return seat in self.around.motors or bool(own.braille or own.earphones)

    @property
    def shape(self) -> BoardShape:
        return self.announcer.shape

    @property
    def match(self) -> Match:
        return self.announcer.match

    @property
    def position(self) -> State:
        return self.announcer.match.position

    @property
    def presser(self) -> Seat:
        """Who has just pressed DONE or ASK."""
        assert self.last_press.seat
        return self.last_press.seat

    @property
    def tile_in_hand(self) -> Face | None:
        """The one on trial, or else the one that the pad has read."""
        first = self.waiting.trial.first
        return first.face if first else self.layout.carried
