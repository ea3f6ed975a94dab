"""Decides what a table begins with, from options, choices, settings and the saved game."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from random import SystemRandom
from typing import Any

import msgspec

from tactiboard.boards.kinds import HALL, NONE, READER, BoardShape
from tactiboard.core.distant.terms import can_be_distant, seat_partner
from tactiboard.core.opening import Opening
from tactiboard.games import GAMES
from tactiboard.games.match import SEED_BITS, Match, new_match
from tactiboard.games.options import consistent, fits_on, require_playable
from tactiboard.model.errors import BadInput, Failure
from tactiboard.model.events import Part, Warn
from tactiboard.model.notation import Seat
from tactiboard.model.preferences import Language, Preferences
from tactiboard.model.texts import Text, all_of, cause_of, text_of
from tactiboard.model.tiles.tileset import TileSet
from tactiboard.sensing.calibration import UNCALIBRATED, Calibration
from tactiboard.storage.archive import Archive
from tactiboard.storage.box import boxes_in
from tactiboard.storage.choices import Choices
from tactiboard.storage.database import Damaged, Emptied, TooNew, set_aside
from tactiboard.storage.saved_game import SavedGame, Unreadable
from tactiboard.storage.settings import Settings


@dataclass(frozen=True)
class Overrides:
    """What the command line asks for."""

    preferences: Mapping[str, Any] = field(default_factory=dict)
    missions: tuple[str, ...] | None = None
    tiles: Path | None = None
    seed: int | None = None
    coach: bool = False  # The default. An option, a setting or a choice overrules it.
    remote: tuple[int, str] | None = None  # A seat, and the table at which it is played.
    fen: str = ""


class Plan:
    """Works out the game, the preferences and the warnings with which a table opens."""

    def __init__(
        self,
        settings: Settings,
        overrides: Overrides,
        home: Path | None,
        *,
        simulated: bool,
        unattended: bool = False,
    ) -> None:
        """With no home, nothing is read from a disk or kept on one."""
        self.settings = settings
        self.home = home
        self.simulated = simulated
        self.unattended = unattended  # Nobody would read an error, so it must become a warning.
        self.choices = Choices(home, {"coach": overrides.coach, **settings.preferences})
        self.warnings: list[Warn] = []
        self.gamepads: tuple[Seat, ...] = ()  # The seats that have one at the start, and no keypad.
        self.may_store = home is not None
        self.saved: SavedGame | None = None  # The game that goes on.
        self.partner = overrides.remote[1] if overrides.remote else settings.room.partner
        self._overrides = overrides
        self._given_tiles: dict[str, TileSet] = {}  # The file, as it was last read.
        self._entered: dict[str, TileSet] | None = None

    @property
    def language(self) -> Language:
        wished: Language | None = self._overrides.preferences.get("language")
        return wished or self.choices.preferences.language

    def preferences(self, most_seats: int = HALL.seat_count) -> Preferences:
        """Refuses options that make no game. Settings that clash with an option are adjusted."""
        wished, usual = self._overrides.preferences, self.choices.preferences
        if self.saved:
            usual = self.saved.match().preferences(usual)
        if self._overrides.remote:
            game = usual.game if can_be_distant(GAMES[usual.game]) else Preferences().game
            usual = msgspec.structs.replace(usual, game=game, players=2, computers=(), first=1)
        fitted = consistent(msgspec.structs.replace(usual, **wished), most_seats)
        preferences = msgspec.structs.replace(fitted, **wished)
        require_playable(preferences)
        GAMES[preferences.game].require_starter(preferences.players, preferences.first)
        return preferences

    def check_overrides(self) -> None:
        """Refuses bad options before any board is looked for."""
        # A Pico gives its own size, so this tries a board that holds any game.
        kind = READER if self.settings.shape.reads_tiles else NONE
        self.opening(BoardShape(kind, kind.sizes[-1]))

    def last_game(self) -> SavedGame | None:
        """The game to resume. It also checks the database: one that is too new raises TooNew."""
        if not self.home:
            return None
        archive, saved = Archive(self.home), None
        try:
            archive.check()
            if saved := self._last_in(archive):
                saved.match()
        except TooNew as error:
            if not self.unattended:
                raise
            self.warnings.append(Warn(Part.STORAGE, text_of(error), "too-new"))
            self.may_store = False
        except Unreadable as error:
            if saved and saved.record.moves and not saved.over:
                self.warnings.append(Warn(Part.SAVED_GAME, text_of(error), str(error.problem)))
        except Damaged as damage:
            try:
                detail = Text(
                    "{cause}; it is kept as {path}", cause=damage, path=set_aside(archive.path)
                )
            except OSError as error:
                detail = Text(
                    "{damage}, and cannot be moved: {cause}", damage=damage, cause=cause_of(error)
                )
                self.may_store = False
            cause = "empty" if isinstance(damage, Emptied) else ""
            self.warnings.append(Warn(Part.SAVED_GAME, detail, cause))
        except Failure as failure:
            self.warnings.append(Warn(Part.STORAGE, text_of(failure)))
            self.may_store = False
        else:
            return saved
        return None

    def _last_in(self, archive: Archive) -> SavedGame | None:
        """A game that somebody has set up hides an unfinished one. A blank start never does."""
        set_up = archive.set_up_last(simulated=self.simulated)
        if set_up and self._is_still_wanted(set_up):
            return set_up
        played = archive.last_played(simulated=self.simulated)
        if played and not played.over and not self._clash_with_options(played):
            return played
        latest = archive.latest(simulated=self.simulated)
        return latest if latest and not latest.has_begun else played

    def _is_still_wanted(self, set_up: SavedGame) -> bool:
        """A game with no move gives way to other options, and to settings that were edited."""
        if set_up.problem or self._clash_with_options(set_up):
            return False
        match, fresh = set_up.match(), self.preferences()
        if match.partnership:
            return True
        own = msgspec.structs.replace(match.preferences(fresh), first=match.setup.first)
        fresh = msgspec.structs.replace(fresh, variants=tuple(sorted(fresh.variants)))
        decisive = self.settings.preferences.keys() & {"game", "players", "variants", "first"}
        if not any(match.names):  # The welcome seats the computer for one visitor, not for good.
            decisive.add("computers")
        tiles = self._own_tiles(own.game).get(own.game, match.setup.tiles)
        return tiles == match.setup.tiles and all(
            getattr(own, name) == getattr(fresh, name) for name in decisive
        )

    def choose_game(self, number: int, shape: BoardShape) -> None:
        """Goes on with that unfinished game, or raises a Failure that says why it cannot."""
        assert self.home
        saved = Archive(self.home).game(number)
        saved.match()
        if saved.over:
            raise BadInput("game {number} is over", number=number)
        if saved.simulated != self.simulated:
            if saved.simulated:
                raise BadInput("game {number} was played on a simulated board", number=number)
            raise BadInput("game {number} was played on a real board", number=number)
        if objection := self.objection(saved, shape):
            raise BadInput(
                "game {number} cannot go on here: it {objection}",
                number=number,
                objection=objection,
            )
        self.saved = saved

    def objection(self, saved: SavedGame, shape: BoardShape) -> str | None:
        """Why the saved game is not the one that is asked for."""
        record = saved.record
        if record.size != shape.for_game(record.size).size or record.players > len(shape.seats):
            return Text(
                "is for {players} players on a board of size {size}",
                players=record.players,
                size=record.size,
            )
        if shape.reads_tiles and not all(code for _, code in record.tiles or ()):
            return Text("has tiles with no magnet codes, which this board cannot read")
        if not (record.moves or saved.problem) and self._lacks_entered_tiles(saved.match(), shape):
            return Text("has other tiles")
        return self._clash_with_options(saved)

    def _lacks_entered_tiles(self, match: Match, shape: BoardShape) -> bool:
        """Whether the box's tiles have been entered since the game was set up."""
        game = match.setup.game
        entered = self._entered_tiles(shape).get(game.tile_owner.name)
        is_overruled = {game.name, game.tile_owner.name} & self._own_tiles(game.name).keys()
        return not is_overruled and entered not in (None, match.setup.tiles)

    def _clash_with_options(self, saved: SavedGame) -> str | None:
        record, wished = saved.record, self._overrides.preferences
        theirs = record.partnership and (record.partnership.seat, record.partnership.table)
        if theirs and (theirs[1] != self.partner or "computers" in wished):
            return Text("is played with the table {table}", table=theirs[1])
        if self._overrides.remote not in (None, theirs):
            return Text("has other players")
        if wished.get("game", record.game) != record.game:
            return Text("is {game}", game=record.game)
        if self._overrides.fen.split() not in ([], record.fen.split()):
            return Text("began from another position")
        if wished.get("players", record.players) != record.players:
            return Text("has {players} players", players=record.players)
        if wished.get("first", record.first) != record.first:
            return Text("was started by seat {seat}", seat=record.first)
        if set(wished.get("variants", record.variants)) != set(record.variants):
            variants = all_of(record.variants)
            return Text("has {variants}", variants=variants) if variants else Text("has no variant")
        if (
            self._overrides.tiles
            and not saved.problem
            and self._own_tiles(record.game)[record.game] != saved.match().setup.tiles
        ):
            return Text("has other tiles")
        return None

    def opening(self, shape: BoardShape, calibration: Calibration = UNCALIBRATED) -> Opening:
        preferences = self._with_a_game_for(shape, self.preferences(len(shape.seats)))
        own_tiles = self._entered_tiles(shape) | self._own_tiles(preferences.game)
        shape.require_readable(*own_tiles.values())
        shape = shape.for_game(
            self.saved.record.size if self.saved else GAMES[preferences.game].usual_size
        )
        seed = self._overrides.seed
        if seed is None:
            repeatable = self.simulated and self._overrides.missions is not None
            seed = 0 if repeatable else SystemRandom().getrandbits(SEED_BITS)
        if self.saved:
            match = self._resumed(self.saved, preferences)
            if match.setup.game.tile_owner.name not in own_tiles:
                own_tiles.setdefault(preferences.game, match.setup.tiles)
        else:
            match = new_match(
                preferences,
                shape,
                own_tiles,
                seed,
                missions=self._overrides.missions,
                fen=self._overrides.fen,
            )
            if remote := self._overrides.remote:
                seat_partner(match, remote[1], remote[0], SystemRandom().randbytes(8).hex())
        return Opening(shape, match, preferences, bool(self.saved), calibration, own_tiles, seed)

    def _with_a_game_for(self, shape: BoardShape, preferences: Preferences) -> Preferences:
        """A game that was chosen at a larger board must not keep this one from starting."""
        if self.saved or fits_on(GAMES[preferences.game], shape.largest_size):
            return preferences
        is_in_the_settings = self.settings.preferences.get("game") == preferences.game
        if "game" in self._overrides.preferences or (is_in_the_settings and not self.unattended):
            return preferences  # Its refusal names the size that it needs.
        self.warnings.append(Warn(Part.SETTINGS, preferences.game, "size"))
        usual = msgspec.structs.replace(preferences, game=Preferences().game)
        return consistent(usual, len(shape.seats))

    def _own_tiles(self, game: str) -> dict[str, TileSet]:
        if self._overrides.tiles and game not in self._given_tiles:
            self._given_tiles = {game: GAMES[game].read_tiles(self._overrides.tiles)}
        return {**self.settings.own_tiles, **self._given_tiles}

    def _entered_tiles(self, shape: BoardShape) -> dict[str, TileSet]:
        """They have no magnets, so a board that reads tiles keeps to the printed set."""
        if shape.reads_tiles or not self.home:
            return {}
        if self._entered is None:
            self._entered = {}
            for box in boxes_in(self.home):
                try:
                    self._entered[box.game.name] = box.tile_set()
                except BadInput as error:
                    if not self.unattended:
                        raise
                    self.warnings.append(Warn(Part.SETTINGS, text_of(error), "tiles"))
        return self._entered

    @staticmethod
    def _resumed(saved: SavedGame, preferences: Preferences) -> Match:
        """A computer may take over a seat in mid-game."""
        changes = {"computers": preferences.computers, "level": preferences.level}
        return Match.restore(msgspec.structs.replace(saved.record, **changes))
