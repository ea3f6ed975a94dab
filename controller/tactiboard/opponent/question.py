"""What the thinking process is asked: plain data, with no secret in it."""

from dataclasses import fields, replace
from typing import Any, NamedTuple, Self

from tactiboard.games import game_named
from tactiboard.games.moves import without_secrets
from tactiboard.games.position import Setup, State
from tactiboard.model.analysis import ForSolver
from tactiboard.model.notation import AnyMove, Face
from tactiboard.model.tiles.tileset import TileSet


class PackedPosition(NamedTuple):
    """A position as it goes down the pipe. It names its game, which cannot be pickled."""

    game: str
    tiles: TileSet
    size: int
    players: int
    variants: frozenset[str]
    state: dict[str, Any]

    @classmethod
    def of(cls, position: State, *, keep_own: bool = True) -> Self:
        seen = without_secrets(position, keep_own=keep_own)
        state = {field.name: getattr(seen, field.name) for field in fields(seen)}
        setup = state.pop("setup")
        rules = (
            setup.game.name,
            TileSet(setup.tiles.tiles, setup.tiles.backs),
            setup.size,
            setup.players,
            setup.variants,
        )
        return cls(*rules, state)

    def unpacked(self) -> State:
        setup = Setup(game_named(self.game), self.tiles, self.size, self.players, self.variants)
        return replace(setup.start(), **self.state)


class Question(NamedTuple):
    """Asks for the computer's move."""

    position: PackedPosition
    drawn: tuple[Face, ...]
    level: int
    seconds: float
    seed: int


class Study(NamedTuple):
    """Asks for a hint, a puzzle or a turning point."""

    search: ForSolver
    position: PackedPosition
    moves: tuple[AnyMove, ...]  # Those played from that position, for the game's turning point.
    seed: int
