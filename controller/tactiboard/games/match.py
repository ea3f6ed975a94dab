"""One game from its start: who plays, and the moves so far."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import datetime
from random import Random

import msgspec

from tactiboard.boards.kinds import BoardShape
from tactiboard.games.game import Game
from tactiboard.games.position import Setup, State
from tactiboard.games.registry import game_named
from tactiboard.games.reseated import reseated
from tactiboard.games.transcript import Transcript
from tactiboard.model.distant import Partnership
from tactiboard.model.ending import Ending
from tactiboard.model.errors import BadInput
from tactiboard.model.messages import Phrase
from tactiboard.model.notation import AnyMove, Face, Seat
from tactiboard.model.preferences import Preferences
from tactiboard.model.records import MatchRecord, TileRows
from tactiboard.model.tiles.codes import LEVELS
from tactiboard.model.tiles.tileset import Tile, TileSet

SEED_BITS = 53  # Seeds are recorded, and some readers of JSON would round a longer one.


def tiles_to_rows(tiles: TileSet) -> TileRows:
    return tuple((str(tile.face), tile.code) for tile in tiles.tiles)


def tiles_from_rows(game: Game, rows: TileRows) -> TileSet:
    tiles = TileSet(tuple(Tile(Face.parse(face), code) for face, code in rows))
    for face, code in tiles.tiles:
        game.require_face(face)
        if len(code) not in (0, 4) or not set(code) <= set(LEVELS):
            raise BadInput("{face} has no safe magnet code", face=face)
    return game.checked(tiles)


class Match:
    """One game being played: its people, and every position so far."""

    def __init__(
        self,
        setup: Setup,
        *,
        shuffle_seed: int | None = None,
        computers: tuple[Seat, ...] = (),
        level: int = 2,
        names: tuple[str, ...] = (),
    ) -> None:
        """With no `shuffle_seed`, cards that are taken back go on top of the pile."""
        for seat in computers:
            if seat not in setup.seats:
                raise BadInput(
                    "no seat {seat} for the computer in a game of {players}",
                    seat=seat,
                    players=setup.players,
                )
        self.shuffle_seed = shuffle_seed
        self.computers = computers
        self.level = level
        self.easiest_level: int | None = None  # At which the computer has moved.
        self.is_practice = False
        self.names = names
        self.partnership: Partnership | None = None
        self.follows: MatchRecord | None = None  # The `finished` of the match before.
        self.sides_changed = False
        self.ending: Ending | None = None
        self.draw_offer: tuple[Seat, ...] = ()  # Those who want a draw, while an offer is open.
        self.positions = [reseated(setup.start(), setup.first)]
        self.moves: list[AnyMove] = []
        if not all(cell.within(setup.size) for cell in self.position.board):
            raise BadInput(
                "{game} needs a board of size {size}",
                game=setup.game.name,
                size=setup.game.usual_size,
            )

    @property
    def position(self) -> State:
        return self.positions[-1]

    @property
    def setup(self) -> Setup:
        return self.position.setup

    @property
    def absent(self) -> tuple[Seat, ...]:
        """The seats whose tiles others lay: the computer's, or a distant player's."""
        return (Seat(self.partnership.seat),) if self.partnership else self.computers

    @property
    def people(self) -> tuple[Seat, ...]:
        """The seats where somebody can lay a tile and feel a cue."""
        seats = self.setup.seats
        return tuple(seat for seat in seats if seat not in self.absent) or seats

    @property
    def is_for_one_person(self) -> bool:
        """Then no mission is a secret, since the others are computers."""
        return len(self.people) == 1 and not self.partnership

    @property
    def person_in_turn(self) -> Seat:
        """The mover or the winner. While an absent player moves, the person who moved last."""
        movers = (position.mover for position in reversed(self.positions))
        seats = (self.position.winner, *movers)
        return next((seat for seat in seats if seat and seat in self.people), self.people[0])

    @property
    def under_way(self) -> bool:
        return bool(self.moves) and not self.position.over

    @property
    def draw_to_claim(self) -> Phrase | None:
        """Only a person at this table claims one, and on their own turn."""
        position = self.position
        return None if position.over or position.mover in self.absent else position.draw_to_claim()

    @property
    def finished(self) -> MatchRecord | None:
        """The game that has just ended: this one, or the last while this one has no move."""
        if self.position.over:
            return self.record()
        return None if self.moves else self.follows

    @property
    def resigners(self) -> tuple[Seat, ...]:
        return self.ending.by if self.ending else ()

    @property
    def yet_to_agree(self) -> tuple[Seat, ...]:
        """Those whose answer an offer of a draw waits for."""
        offer = self.draw_offer
        return tuple(seat for seat in self.setup.seats if offer and seat not in offer)

    @property
    def asked_for_draw(self) -> tuple[Seat, ...]:
        """Those of them who are at this table."""
        return tuple(seat for seat in self.yet_to_agree if seat in self.people)

    def name(self, seat: Seat) -> str:
        """Empty for a player who has given none."""
        return self.names[seat - 1] if seat <= len(self.names) else ""

    def owner(self, face: Face) -> Seat | None:
        """Whose tile this is, if it is not the mover's to lay."""
        position = self.position
        others = position.setup.clockwise_from(position.mover)
        seat = next((s for s in others if face.design in replace(position, mover=s).tray()), None)
        return None if seat == position.mover else seat

    def play(self, move: AnyMove) -> None:
        if self.position.mover in self.computers:
            self.easiest_level = min(self.level, self.easiest_level or self.level)
        self.positions.append(self.position.after(move))
        self.moves.append(move)
        self.draw_offer = ()

    def end(self, ending: Ending) -> None:
        """After a resignation the other player wins. Among several, whoever is ahead does."""
        position = self.position
        others = [seat for seat in self.setup.seats if ending.by and seat not in ending.by]
        best = max((position.scores.get(seat, 0) for seat in others), default=0)
        leaders = [seat for seat in others if position.scores.get(seat, 0) == best]
        winner = leaders[0] if len(leaders) == 1 else None
        self.ending, self.draw_offer = ending, ()
        self.positions[-1] = replace(position, over=True, winner=winner, winning_line=())

    def change_sides(self) -> None:
        """Each of two players takes over the other's pieces, points and turn."""
        first = self.setup.seat_for(2)
        self.positions = [reseated(position, first) for position in self.positions]
        self.sides_changed |= bool(self.moves)
        self.draw_offer = ()

    def take_back(self) -> None:
        self.is_practice |= self.position.over  # Its result has been heard, so this is a new try.
        self.ending, self.draw_offer = None, ()
        undone = self.positions.pop()
        self.moves.pop()
        dealt = self.position.cards_dealt
        if self.shuffle_seed is None or undone.cards_dealt == dealt:
            return
        # Players have felt the replacement cards, so these must not simply come up again.
        pile = self.setup.pile
        rest = Random(f"{self.shuffle_seed} {pile}").sample(pile[dealt:], len(pile) - dealt)
        setup = replace(self.setup, pile=(*pile[:dealt], *rest))
        self.positions = [replace(position, setup=setup) for position in self.positions]

    def preferences(self, others: Preferences) -> Preferences:
        """Those that make the next game like this one."""
        return msgspec.structs.replace(
            others,
            game=self.setup.game.name,
            variants=tuple(sorted(self.setup.variants)),
            players=self.setup.players,
            computers=self.computers,
            level=self.level,
        )

    def transcript(self, started: datetime) -> Transcript:
        players = [self.name(seat) for seat in self.setup.seats]
        for seat in self.computers:
            players[seat - 1] = f"tactiboard, level {self.level}"
        by_sides = [players[seat - 1] for seat in self.setup.clockwise_from(self.setup.first)]
        return Transcript([each.by_sides for each in self.positions], self.moves, by_sides, started)

    def record(self) -> MatchRecord:
        setup = self.setup
        return MatchRecord(
            game=setup.game.name,
            size=setup.size,
            players=setup.players,
            variants=tuple(sorted(setup.variants)),
            missions=tuple(map(str, setup.pile)),
            shuffle_seed=self.shuffle_seed,
            tiles=tiles_to_rows(setup.tiles),
            computers=self.computers,
            level=self.level,
            easiest_level=None if self.easiest_level == self.level else self.easiest_level,
            is_practice=self.is_practice,
            names=self.names,
            moves=tuple(map(str, self.moves)),
            partnership=self.partnership,
            fen=setup.fen,
            first=setup.first,
            sides_changed=self.sides_changed,
            ending=self.ending,
        )

    @classmethod
    def restore(cls, record: MatchRecord) -> "Match":
        game = game_named(record.game)
        tiles = tiles_from_rows(game, record.tiles) if record.tiles else game.tiles
        variants = frozenset(variant.strip().lower() for variant in record.variants)
        if record.missions is None or not game.cards:
            pile = game.shuffled_cards(0)
        else:
            pile = game.parse_missions(record.missions)
        match = cls(
            Setup(
                game, tiles, record.size, record.players, variants, pile, record.fen, record.first
            ),
            shuffle_seed=record.shuffle_seed,
            computers=record.computers,
            level=record.level,
            names=record.names,
        )
        for number, text in enumerate(record.moves, 1):
            try:
                match.play(match.position.parse(text))
            except BadInput:
                raise BadInput(
                    "move {number}, {move}, is against the rules", number=number, move=text[:40]
                ) from None
        match.easiest_level = record.easiest_level or match.easiest_level
        match.is_practice = record.is_practice
        match.sides_changed = record.sides_changed
        match.partnership = partnership = record.partnership
        if partnership and partnership.offered_after == len(match.moves):
            match.draw_offer = match.people
        if record.ending:
            for seat in record.ending.by:
                if seat not in match.setup.seats:
                    raise BadInput("seat {seat} has resigned, and is not in the game", seat=seat)
            match.end(record.ending)
        return match


def stored_match(record: MatchRecord, shape: BoardShape) -> Match:
    """Raises BadInput for a game that this board cannot hold."""
    if record.size != shape.size:
        raise BadInput("that game is for a board of size {size}", size=record.size)
    shape.require_seats(record.players)
    match = Match.restore(record)
    shape.require_readable(match.setup.tiles)
    return match


def new_match(
    preferences: Preferences,
    shape: BoardShape,
    own_tiles: Mapping[str, TileSet],
    seed: int,
    *,
    names: tuple[str, ...] = (),
    missions: Sequence[str] | None = None,
    fen: str = "",
    first: int | None = None,
) -> Match:
    """Raises BadInput if the preferences make no game on this board.

    `first` overrules the preferred seat, and seat 1 starts where that seat cannot.
    """
    game = game_named(preferences.game)
    shape.require_seats(preferences.players)
    if missions and not game.cards:
        raise BadInput("{game} has no missions", game=game.name)
    pile = game.shuffled_cards(seed) if missions is None else game.parse_missions(missions)
    tiles = own_tiles.get(game.name) or own_tiles.get(game.tile_owner.name) or game.tiles
    variants = frozenset(preferences.variants)
    shape.require_readable(tiles)
    players, first = preferences.players, first or preferences.first
    starter = Seat(first if first in game.starters(players) else 1)
    return Match(
        Setup(game, tiles, shape.size, players, variants, pile, " ".join(fen.split()), starter),
        shuffle_seed=seed if missions is None else None,
        computers=preferences.computers,
        level=preferences.level,
        names=names,
    )
