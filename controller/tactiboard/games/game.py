"""What the referee needs to know of a game."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, NamedTuple, Self

from tactiboard.model.analysis import Aim
from tactiboard.model.errors import BadInput, unknown
from tactiboard.model.messages import Phrase
from tactiboard.model.notation import (
    SIDES,
    Bonus,
    Cell,
    Face,
    Mission,
    Move,
    Seat,
    Side,
    cells,
    seats,
)
from tactiboard.model.tiles import files
from tactiboard.model.tiles.tileset import TileSet

if TYPE_CHECKING:
    from tactiboard.games.artwork import Relief
    from tactiboard.games.strategy import Strategy

# What a game that uses another game's tiles takes over with them.
_OF_THE_TILES = ("marks", "marks_at_corners", "bonuses", "relief", "check_face")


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


class Completed(NamedTuple):
    """News that a seat has completed a mission, on these cells."""

    seat: Seat
    mission: Mission
    cells: tuple[Cell, ...]


class Dealt(NamedTuple):
    """News that a seat has been given a mission."""

    seat: Seat
    mission: Mission


@dataclass(frozen=True, eq=False)
class Game:
    """All that the table knows of a game. An entry point of `tactiboard.games` names one."""

    name: str
    folder: Path  # Holds `tiles.csv`, and `words/` with a catalogue for each language.
    start: Callable[["Setup"], "Position"]
    marks: str = ""
    players: range = range(2, 3)
    usual_size: int = 6
    variants: tuple[str, ...] = ()
    reasons: Iterable[StrEnum] = ()
    strategy: Callable[["Position"], "Strategy"] | None = None  # None is the general search.
    # The phrase keys that teach the game with these variants: its goal, then its rules in steps.
    teaching: Callable[[frozenset[str]], tuple[str, ...]] = lambda variants: ("goal", "rules")
    puzzles: tuple[Aim, ...] = (Aim.WIN,)  # The other aims are for games without luck.
    # The start of a game that can be won within a few moves. Puzzles are looked for from there.
    puzzle_start: Callable[["Setup", Random], "Position"] = lambda setup, random: setup.start()
    menu_place: int = 0

    tiles_from: "Game | None" = None
    marks_at_corners: bool = False  # Marks run from the far left corner, and not the far edge.
    relief: Callable[[Face], "Relief"] | None = None  # None is raised letters.
    # One name for all the faces that the rules do not tell apart, such as "any rough tile".
    piece: Callable[[Face], StrEnum | None] = lambda face: None
    # Raises BadInput for a face, or for a whole set, that the game cannot be played with.
    check_face: Callable[[Face], None] = lambda face: None
    check_tiles: Callable[[TileSet], None] = lambda tiles: None

    bonuses: tuple[Bonus, ...] = ()
    cards: tuple[Mission, ...] = ()
    card_picture: Callable[[Mission], tuple[Face, ...]] = lambda card: ()  # Tiles side by side.

    def __post_init__(self) -> None:
        object.__setattr__(self, "folder", Path(self.folder))  # It may be given as text.
        if self.tiles_from:
            for name in _OF_THE_TILES:
                object.__setattr__(self, name, getattr(self.tiles_from, name))

    @property
    def tile_owner(self) -> "Game":
        """The game for which this one's tiles are printed: itself, unless it borrows them."""
        return self.tiles_from.tile_owner if self.tiles_from else self

    @cached_property
    def tiles(self) -> TileSet:
        return self.read_tiles(self.tile_owner.folder / "tiles.csv")

    @property
    def faces(self) -> list[Face]:
        """Each of the game's own tiles, each way round, without repeats."""
        return [face for design in self.tiles.copies for face in design.rotations()]

    def words(self, language: str) -> Path:
        return self.folder / "words" / f"{language}.po"

    def phrase(self, key: str) -> Phrase:
        """One of this game's phrases, which can be said while any game is being played."""
        return Phrase(f"game.{self.name}.{key}")

    def goal(self, variants: Iterable[str] = ()) -> Phrase:
        return self.phrase(self.teaching(frozenset(variants))[0])

    def rules(self, variants: Iterable[str] = ()) -> tuple[Phrase, ...]:
        """Short steps, to be said one at a time after the goal."""
        return tuple(map(self.phrase, self.teaching(frozenset(variants))[1:]))

    def alike(self, face: Face, other: Face) -> bool:
        """Whether laying one is as good as laying the other."""
        return (self.piece(face) or face) == (self.piece(other) or other)

    def read_tiles(self, path: Path, *, assign: bool = False) -> TileSet:
        tiles = files.read_tiles(path, self.require_face, assign=assign)
        try:
            self.check_tiles(tiles)
        except BadInput as error:
            raise BadInput(f"{path}: {error}") from None
        return tiles

    def require_face(self, face: Face) -> None:
        if set(face.marks) - set(self.marks):
            raise BadInput(f"{face} is no face of {self.name}, whose letters are {self.marks}")
        if face.bonus and face.bonus not in self.bonuses:
            raise BadInput(f"{self.name} has no bonus {face.bonus}")
        self.check_face(face)

    def require_options(self, players: int, variants: Iterable[str]) -> None:
        if players not in self.players:
            allowed = " or ".join(map(str, self.players))
            raise BadInput(f"{self.name} is for {allowed} players, not {players}")
        for variant in sorted(variants):
            if variant not in self.variants:
                raise unknown(f"{self.name} variant", variant, self.variants)

    def parse_missions(self, names: Iterable[str]) -> tuple[Mission, ...]:
        known = {str(card).lower(): card for card in self.cards}
        pile = []
        for name in names:
            if name.strip().lower() not in known:
                raise unknown(f"{self.name} mission", name, map(str, known.values()))
            pile.append(known[name.strip().lower()])
        return tuple(pile)

    def card_code(self, card: Mission) -> tuple[tuple[int, int], ...]:
        """How a card is vibrated: for each trait, the number of its values and the index of this.

        In Connect 4 `square-R` is `((3, 1), (4, 0))`: the second shape, and the first colour.
        """
        of_all = zip(*(each.traits for each in self.cards), strict=True)
        choices = (list(dict.fromkeys(values)) for values in of_all)
        return tuple((len(c), c.index(own)) for c, own in zip(choices, card.traits, strict=True))

    def shuffled_cards(self, seed: int) -> tuple[Mission, ...]:
        return tuple(Random(seed).sample(self.cards, len(self.cards)))


@dataclass(frozen=True)
class Setup:
    """All that is settled before the first move."""

    game: Game
    tiles: TileSet
    size: int
    players: int = 2
    variants: frozenset[str] = frozenset()
    pile: tuple[Mission, ...] = ()  # Top first, before any card is dealt.

    def __post_init__(self) -> None:
        self.game.require_options(self.players, self.variants)

    @property
    def seats(self) -> tuple[Seat, ...]:
        return seats(self.players)

    def clockwise_from(self, seat: Seat) -> tuple[Seat, ...]:
        return self.seats[seat - 1 :] + self.seats[: seat - 1]

    def start(self) -> "Position":
        return self.game.start(self)


@dataclass(frozen=True, kw_only=True)
class Position(ABC):
    """A moment between two moves. It never changes: a move makes a new one."""

    setup: Setup
    board: Mapping[Cell, Face] = field(default_factory=dict)  # The top of each stack.
    beneath: Mapping[Cell, tuple[Face, ...]] = field(default_factory=dict)  # Bottom first.
    mover: Seat = Seat(1)  # noqa: RUF009
    over: bool = False
    winner: Seat | None = None
    winning_line: tuple[Cell, ...] = ()  # The cells that won the game, which the console marks.
    scores: Mapping[Seat, int] = field(default_factory=dict)
    hands: Mapping[Seat, tuple[Mission, ...]] = field(default_factory=dict)
    cards_dealt: int = 0
    news: tuple[Completed | Dealt, ...] = ()  # What the last move brought about.

    @abstractmethod
    def refusal(self, move: Move) -> Refusal | None:
        """Why the mover may not do this with a spare tile."""

    @abstractmethod
    def after(self, move: Move) -> Self:
        """The position after a move that has no refusal."""

    @property
    def area(self) -> int:
        """The side of the square of cells, from `a1`, on which the game is played."""
        return self.setup.size

    def tray(self) -> list[Face]:
        """The designs of the spare tiles that are the mover's to pick up."""
        return list(self.spare)

    def ending(self) -> Phrase:
        """Why the game is over. It is said before who has won."""
        return Phrase("over")

    def merit(self, move: Move) -> Phrase | None:
        """What a hint says for a good move that neither wins, blocks nor scores."""
        return None

    @property
    def draws(self) -> int:
        """How many tiles the mover draws blind. With 0 they choose among their own."""
        return 0

    @property
    def secret(self) -> bool:
        """Whether a seat's missions are for that seat alone."""
        return False

    def bonus(self, face: Face) -> Bonus | None:
        """What this tile would let the mover do now."""
        return None

    @property
    def completed(self) -> list[Completed]:
        """The missions that the last move completed."""
        return [item for item in self.news if isinstance(item, Completed)]

    @cached_property
    def spare(self) -> Counter[Face]:
        """The designs of the tiles that are neither on the board nor under another tile."""
        covered = (face for stack in self.beneath.values() for face in stack)
        in_play = Counter(face.design for face in (*self.board.values(), *covered))
        return self.setup.tiles.copies - in_play

    def placements(self, designs: Iterable[Face] | None = None) -> Iterator[Move]:
        """Every legal way to lay one of these tiles, or of the tray's, on a free cell.

        Faces that the game does not tell apart count once.
        """
        free = [cell for cell in cells(area_in_use(self)) if cell not in self.board]
        faces: dict[StrEnum | Face, Face] = {}
        for design in self.tray() if designs is None else designs:
            for face in design.rotations():
                faces.setdefault(self.setup.game.piece(face) or face, face)
        for face in faces.values():
            for cell in free:
                if not self.refusal(move := Move(cell, face)):
                    yield move

    def neighbours(self, cell: Cell) -> Iterator[tuple[Side, Face]]:
        for side in SIDES:
            if face := self.board.get(cell.beside(side)):
                yield side, face


def area_in_use(position: Position) -> int:
    """A game can be chosen on a board that is smaller than its `area`."""
    return min(position.area, position.setup.size)
