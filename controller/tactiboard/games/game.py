"""What the table knows of a game, apart from its rules."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

from tactiboard.games.exercise import Exercise
from tactiboard.games.relief import Relief
from tactiboard.games.transcript import Transcript
from tactiboard.model.analysis import Aim
from tactiboard.model.errors import BadInput, unknown
from tactiboard.model.messages import Phrase
from tactiboard.model.notation import Bonus, Cell, Face, Mission, Seat, Shade, seats
from tactiboard.model.texts import any_of
from tactiboard.model.tiles import files
from tactiboard.model.tiles.tileset import TileSet

# What a game that uses another game's tiles takes over with them.
_OF_THE_TILES = (
    *("marks", "marks_at_corners", "pieces", "backs", "shade"),
    *("bonuses", "relief", "check_face"),
)
_SHADES = {"white": Shade.LIGHT, "black": Shade.DARK}


class Feature(NamedTuple):
    """One thing that a finger can tell of a face, such as the mark on its far edge."""

    question: str  # The key of the phrase that asks for it.
    answer: Phrase
    number: int  # What the motor gives. 0 is none.


@dataclass(frozen=True, eq=False)
class Game:
    """All that the table knows of a game. An entry point of `tactiboard.games` names one.

    Setups, positions and strategies refer to their game, so here they are typed as `Any`.
    """

    name: str
    folder: Path  # Holds `tiles.csv`, and `words/` with a catalogue for each language.
    start: Callable[[Any], Any]  # From a `Setup`, the first position.
    marks: str = ""
    players: range = range(2, 3)
    any_seat_starts: bool = False  # Its words then name no seat, but for {first} and {second}.
    sides: tuple[str, ...] = ()  # The phrase keys of what each side plays with, such as "white".
    usual_size: int = 6
    smallest_size: int = 3
    variants: tuple[str, ...] = ()
    reasons: Iterable[StrEnum] = ()
    strategy: Callable[[Any], Any] | None = None  # None is the general search.
    # The phrase keys that teach the game with these variants: its goal, then its rules in steps.
    teaching: Callable[[frozenset[str]], tuple[str, ...]] = lambda variants: ("goal", "rules")
    exercises: tuple[Exercise, ...] = ()  # With none, the course has the first move made.
    # By a mark, the keys of those rules that the course says before it asks for that mark.
    mark_rules: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    puzzles: tuple[Aim, ...] = (Aim.WIN,)  # The other aims are for games without luck.
    # The start of a game that can be won within a few moves. Puzzles are looked for from there.
    puzzle_start: Callable[[Any, Random], Any] = lambda setup, random: setup.start()
    # For an aim that random play seldom leads to: another start, and how many moves to play.
    puzzle_deals: Mapping[Aim, tuple[Callable[[Any, Random], Any], int]] = field(
        default_factory=dict
    )
    menu_place: int = 0
    squares: Mapping[Cell, int] = field(default_factory=dict)  # If its players number the cells.
    set_up: tuple[str, ...] = ()  # The phrase keys that say where the pieces begin.
    # From a `Setup` and a text in FEN, that position. Raises BadInput, with the cause.
    from_fen: Callable[[Any, str], Any] | None = None
    # By the name of a format, such as `pgn`, what writes a game in it.
    records: Mapping[str, Callable[[Transcript], str]] = field(default_factory=dict)

    words_from: "Game | None" = None  # Its catalogues have the phrases that this one's lack.
    tiles_from: "Game | None" = None
    marks_at_corners: bool = False  # Marks run from the far left corner, and not the far edge.
    relief: Callable[[Face], Relief] | None = None  # None is raised letters.
    pieces: Iterable[StrEnum] = ()  # In place of marks: faces with a name, such as `white-pawn`.
    backs: Mapping[str, str] = field(default_factory=dict)  # Of the pieces that have two sides.
    # One name for all the faces that the rules do not tell apart, such as "any rough tile".
    piece: Callable[[Face], StrEnum | None] = lambda face: None
    # For a polarity board. None is a piece that may have its magnet either way up.
    shade: Callable[[Face], Shade | None] = lambda face: _SHADES.get(face.colour)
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
        if named := {Face(str(piece)): piece for piece in self.pieces}:
            object.__setattr__(self, "piece", named.get)

    @property
    def tile_owner(self) -> "Game":
        """The game for which this one's tiles are printed: itself, unless it borrows them."""
        return self.tiles_from.tile_owner if self.tiles_from else self

    @cached_property
    def tiles(self) -> TileSet:
        tiles = self.read_tiles(self.tile_owner.folder / "tiles.csv")
        tiles.require_codes()  # A game's own set is for every board.
        return tiles

    def words(self, language: str) -> Path:
        return self.folder / "words" / f"{language}.po"

    def catalogues(self, language: str) -> list[Path]:
        """Its own words, and then any that it borrows."""
        borrowed = self.words_from.catalogues(language) if self.words_from else []
        return [self.words(language), *borrowed]

    def phrase(self, key: str) -> Phrase:
        """One of this game's phrases, which can be said while any game is being played."""
        return Phrase(f"game.{self.name}.{key}")

    def goal(self, variants: Iterable[str] = ()) -> Phrase:
        return self.phrase(self.teaching(frozenset(variants))[0])

    def rules(
        self, variants: Iterable[str] = (), first: int = 1, second: int = 2
    ) -> tuple[Phrase, ...]:
        """Short steps, to be said one at a time after the goal. Those seats play the two sides."""
        steps = map(self.phrase, self.teaching(frozenset(variants))[1:])
        return tuple(Phrase(step.key, first=first, second=second) for step in steps)

    def starters(self, players: int) -> tuple[Seat, ...]:
        """The seats that may play the first side."""
        return seats(players if self.any_seat_starts else 1)

    def alike(self, face: Face, other: Face) -> bool:
        """Whether laying one is as good as laying the other."""
        return (self.piece(face) or face) == (self.piece(other) or other)

    def numbers(self, cell: Cell) -> tuple[int, ...]:
        """What the motor gives for a cell: its column and row, or the two digits of its square.

        Among numbered squares, a cell with no number begins as square 00, lest it be taken for one.
        """
        if cell in self.squares:
            return divmod(self.squares[cell], 10)
        return (0, 0, *cell.numbers) if self.squares else cell.numbers

    def digits(self, *cells: Cell | None, face: Face | None = None) -> str:
        """What is typed for those cells, and then for a tile as it lies before the typist."""
        numbers = [number for cell in cells if cell for number in self.numbers(cell)]
        numbers += [each.number for each in self.features(face) if each.number] if face else []
        return "".join(str(number % 10) for number in numbers)

    def side_of(self, piece: Face) -> int:
        """A name begins with a colour, and the first colour among the `pieces` is side 1."""
        colours = list(dict.fromkeys(Face(str(each)).colour for each in self.pieces))
        return colours.index(piece.colour) + 1

    def features(self, face: Face) -> list[Feature]:
        """All that tells this face from the others, in the order in which a finger finds it."""
        if face.is_piece:
            number = list(self.pieces).index(self.piece(face)) + 1  # type: ignore[arg-type]
            return [Feature("name.piece", Phrase(f"piece.{face}"), number)]
        marks = (
            Feature("name.place", Phrase(f"mark.{m}"), self.marks.index(m) + 1) for m in face.marks
        )
        number = list(Bonus).index(face.bonus) + 1 if face.bonus else 0
        return [*marks, Feature("name.bonus", Phrase(f"bonus.{face.bonus or 'none'}"), number)]

    def face_numbered(self, numbers: Sequence[int]) -> Face | None:
        """The face whose features have these numbers. The 0 of no bonus may be left out."""
        if self.pieces:
            faces = [Face(str(piece)) for piece in self.pieces]
        else:
            marks = "".join(self.marks[n - 1] for n in numbers[:4] if 0 < n <= len(self.marks))
            faces = [Face(marks, bonus) for bonus in (None, *self.bonuses) if len(marks) == 4]
        for face in faces:
            if [each.number for each in self.features(face)] in ([*numbers], [*numbers, 0]):
                return face
        return None

    def has_marks_of(self, face: Face) -> bool:
        return face.marks in list(self.pieces) or set(face.marks) <= set(self.marks)

    def checked(self, tiles: TileSet) -> TileSet:
        """The set, with the backs of its tiles. Raises BadInput if the game cannot use it."""
        tiles = replace(
            tiles, backs=tuple((Face(str(a)), Face(str(b))) for a, b in self.backs.items())
        )
        tiles.require_readable()
        self.check_tiles(tiles)
        return tiles

    def read_tiles(self, path: Path, *, assign: bool = False) -> TileSet:
        tiles = files.read_tiles(path, self.require_face, assign=assign, backs=self.backs)
        try:
            return self.checked(tiles)
        except BadInput as error:
            raise BadInput("{path}: {cause}", path=path, cause=error) from None

    def require_face(self, face: Face) -> None:
        if self.pieces and not self.has_marks_of(face):
            raise unknown("{game} piece", str(face), map(str, self.pieces), game=self.name)
        if not self.has_marks_of(face):
            raise BadInput(
                "{face} is no face of {game}, whose letters are {marks}",
                face=face,
                game=self.name,
                marks=self.marks,
            )
        if face.bonus and face.bonus not in self.bonuses:
            raise BadInput("{game} has no bonus {bonus}", game=self.name, bonus=face.bonus)
        self.check_face(face)

    def require_options(self, players: int, variants: Iterable[str]) -> None:
        if players not in self.players:
            raise BadInput(
                "{game} is for {allowed} players, not {players}",
                game=self.name,
                allowed=any_of(self.players),
                players=players,
            )
        for variant in sorted(variants):
            if variant not in self.variants:
                raise unknown("{game} variant", variant, self.variants, game=self.name)

    def require_starter(self, players: int, seat: int) -> None:
        if seat not in self.starters(players):
            raise BadInput(
                "seat {seat} cannot start this game of {game}", seat=seat, game=self.name
            )

    def parse_missions(self, names: Iterable[str]) -> tuple[Mission, ...]:
        known = {str(card).lower(): card for card in self.cards}
        pile = []
        for name in names:
            if name.strip().lower() not in known:
                raise unknown("{game} mission", name, map(str, known.values()), game=self.name)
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
