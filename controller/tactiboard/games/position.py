"""A moment of any game. The referee, the search and the lessons all work from this."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, ClassVar, NamedTuple, Self

from tactiboard.games.game import Game
from tactiboard.games.recognise import recognise
from tactiboard.games.trial import Handiwork, Refusal, TableReason, Trial
from tactiboard.model.errors import BadInput
from tactiboard.model.messages import Phrase
from tactiboard.model.notation import (
    SIDES,
    AnyMove,
    Board,
    Cell,
    Changes,
    Face,
    Mission,
    Seat,
    Side,
    seats,
)
from tactiboard.model.tiles.tileset import TileSet


class Completed(NamedTuple):
    """News that a seat has completed a mission, on these cells."""

    seat: Seat
    mission: Mission
    cells: tuple[Cell, ...]


class Dealt(NamedTuple):
    """News that a seat has been given a mission."""

    seat: Seat
    mission: Mission


@dataclass(frozen=True)
class Setup:
    """All that is settled before the first move."""

    game: Game
    tiles: TileSet
    size: int
    players: int = 2
    variants: frozenset[str] = frozenset()
    pile: tuple[Mission, ...] = ()  # Top first, before any card is dealt.
    fen: str = ""  # The first position, unless it is the usual one.
    first: Seat = Seat(1)  # It plays the first side. The rules always see 1.  # noqa: RUF009

    def __post_init__(self) -> None:
        self.game.require_options(self.players, self.variants)
        self.game.require_starter(self.players, self.first)
        if self.size < self.game.smallest_size:
            raise BadInput(
                "{game} needs a board of size {size}",
                game=self.game.name,
                size=self.game.smallest_size,
            )

    @property
    def seats(self) -> tuple[Seat, ...]:
        return seats(self.players)

    def clockwise_from(self, seat: Seat) -> tuple[Seat, ...]:
        return self.seats[seat - 1 :] + self.seats[: seat - 1]

    def seat_for(self, side: int) -> Seat:
        """Who plays that side, counting from the one that moves first."""
        return Seat((side + self.first - 2) % self.players + 1)

    def side_of(self, seat: Seat) -> Seat:
        """The number by which the game's own rules know that seat."""
        return Seat((seat - self.first) % self.players + 1)

    def seat_of(self, piece: Face) -> Seat:
        return self.seat_for(self.game.side_of(piece))

    @property
    def rules(self) -> tuple[Phrase, ...]:
        return self.game.rules(self.variants, self.seat_for(1), self.seat_for(2))

    def start(self) -> "State":
        """The game's own first position, which goes by sides. A `Match` gives them their seats."""
        if self.first != 1:
            return replace(self, first=Seat(1)).start()
        first: State = self._from_fen() if self.fen else self.game.start(self)
        return first

    def _from_fen(self) -> "State":
        if not self.game.from_fen:
            raise BadInput("{game} cannot be set up from FEN", game=self.game.name)
        first: State = self.game.from_fen(self, self.fen)
        if first.over:
            raise BadInput("in that position the game is over")
        if Counter(first.board.values()) - self.tiles.without(()):
            raise BadInput("that position has more pieces than the set")
        return first


@dataclass(frozen=True, kw_only=True)
class State(ABC):
    """A moment between two moves. It never changes: a move makes a new one.

    A game gives `legal_moves` and `after`, and everything else has a default. Methods take their
    move as `Any`, so that each game can name its own kind.
    """

    option: ClassVar[str] = "option"  # What the table calls the `variations` of a move.
    tells_scores: ClassVar[bool] = True  # A new score is announced. Otherwise only ASK gives it.

    setup: Setup
    board: Board = field(default_factory=dict)
    mover: Seat = Seat(1)  # noqa: RUF009
    over: bool = False
    winner: Seat | None = None
    winning_line: tuple[Cell, ...] = ()  # The cells that won the game, which the console marks.
    skipped: tuple[Seat, ...] = ()  # Those who have no move, and have just been passed over.
    scores: Mapping[Seat, int] = field(default_factory=dict)
    hands: Mapping[Seat, tuple[Mission, ...]] = field(default_factory=dict)
    cards_dealt: int = 0
    news: tuple[Completed | Dealt, ...] = ()  # What the last move brought about.

    @abstractmethod
    def legal_moves(self) -> Iterable[AnyMove]:
        """All that the mover may do."""

    @abstractmethod
    def after(self, move: Any) -> Self:
        """The position after a legal move."""

    @property
    def by_sides(self) -> "State":
        """The game's own position, in which the first side is seat 1 whoever plays it."""
        return self

    # Moves.

    def plain_moves(self, drawn: tuple[Face, ...] = ()) -> list[AnyMove]:
        """The legal moves without their variations, and with one of the drawn tiles if any."""
        designs = {face.design for face in drawn}
        return [move for move in self._legal.values() if not drawn or move.face.design in designs]

    def variations(self, move: Any) -> Iterable[AnyMove]:
        """The ways to add an optional step to a plain move, legal or not."""
        return ()

    def allows(self, move: Any) -> bool:
        return str(move) in self._legal

    def parse(self, text: str) -> AnyMove:
        """The legal move with this notation. Raises BadInput if there is none."""
        if move := self._legal.get(text.strip()):
            return move
        raise BadInput("{move} is against the rules", move=text[:40])

    def read(self, text: str, language: str) -> AnyMove:
        """As `parse`, for what a player types. A game may take other notations too."""
        return self.parse(text)

    def parse_alike(self, text: str) -> AnyMove:
        """As `parse`, but another tile may stand in if the rules do not tell the two apart."""
        return self.parse(text)

    def alike(self, move: AnyMove, other: AnyMove) -> bool:
        """Whether making one is as good as making the other."""
        piece = self.setup.game.piece
        first, second = (
            {cell: face and (piece(face) or face) for cell, face in each.changes.items()}
            for each in (move, other)
        )
        return first == second

    def changes(self, move: Any) -> Changes:
        """How the move leaves the board. A cell that ends as it began is left out."""
        return {cell: face for cell, face in move.changes.items() if face != self.board.get(cell)}

    def interpret(self, work: Handiwork) -> Trial:
        """Makes sense of what the hands have done since the last move."""
        if not work.changed or self.over:
            return Trial()
        return recognise(self.board, list(self._legal.values()), work, self.why_not)

    def prepare(self) -> None:
        """Works out what `interpret` will need. The table calls it once a turn, in a thread."""
        self.plain_moves()

    def why_not(self, cell: Cell, face: Face, origin: Cell | None) -> Refusal:
        """Why no move sets this piece down on this cell. It comes from `origin`, unless new."""
        return Refusal(TableReason.ILLEGAL)

    @cached_property
    def _legal(self) -> dict[str, AnyMove]:
        return {} if self.over else {str(move): move for move in self.legal_moves()}

    # Words.

    def describe(self, move: Any) -> Phrase | None:
        """The move as its players say it, such as "knight takes Eva 5". None is by its cells."""
        return None

    def move_number(self, played: int) -> int:
        """What its players call the coming move, after so many. Some count only whole rounds."""
        return played + 1

    def summary(self, move: Any, who: Phrase | str) -> tuple[Phrase, ...]:
        """Tells everybody that the move has been played."""
        if described := self.describe(move):
            return (Phrase("played.move", who=who, move=described),)
        if move.origin:
            return (Phrase("played.from", who=who, source=move.origin, cell=move.cell),)
        return (Phrase("played", who=who, cell=move.cell),)

    def facts(self, move: Any) -> dict[str, object]:
        """The fields of a notice about the move."""
        changes = self.changes(move)
        return {"cell": move.cell, "face": move.face, "move": str(move), "changes": changes}

    def ending(self) -> Phrase:
        """Why the game is over. It is said before who has won."""
        return Phrase("over")

    def draw_to_claim(self) -> Phrase | None:
        """Why the mover may claim a draw now, if they may."""
        return None

    def settles_for_a_draw(self, seat: Seat) -> bool:
        """Whether the computer, at that seat, would agree to a draw. It must not search."""
        return self.scores.get(seat, 0) < max(self.scores.values(), default=0)

    def attackers(self, cell: Cell) -> Sequence[Cell] | None:
        """The pieces, of either side, that bear on the cell. None in a game with no attacks."""
        return None

    def merit(self, move: Any) -> Phrase | None:
        """What a hint says for a good move that neither wins, blocks nor scores."""
        return None

    # The board, and what is beside it.

    @property
    def area(self) -> int:
        """The side of the square of cells, from `a1`, on which the game is played."""
        return self.setup.game.usual_size

    @property
    def area_in_use(self) -> int:
        """A game can be chosen on a board that is smaller than its `area`."""
        return min(self.area, self.setup.size)

    def neighbours(self, cell: Cell) -> Iterator[tuple[Side, Face]]:
        for side in SIDES:
            if face := self.board.get(cell.beside(side)):
                yield side, face

    @cached_property
    def spare(self) -> Counter[Face]:
        """The designs of the tiles that are not in play."""
        return self.setup.tiles.without(self.board.values())

    def tray(self) -> list[Face]:
        """The designs of the spare tiles that are the mover's to pick up."""
        return list(dict.fromkeys(m.face.design for m in self._legal.values() if not m.origin))

    @property
    def draws(self) -> int:
        """How many tiles the mover draws blind. With 0 they choose among their own."""
        return 0

    @property
    def secret(self) -> bool:
        """Whether a seat's missions are for that seat alone."""
        return False

    @property
    def completed(self) -> list[Completed]:
        """The missions that the last move completed."""
        return [item for item in self.news if isinstance(item, Completed)]
