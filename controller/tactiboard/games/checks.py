"""Finds the mistakes in a plug-in that would otherwise stop the table in the middle of a game."""

from collections.abc import Iterator, Mapping

from tactiboard.games.catalogues import catalogue
from tactiboard.games.game import Game
from tactiboard.games.position import Setup, State
from tactiboard.model.notation import SIZES, Face
from tactiboard.model.preferences import LANGUAGES


def faults_of_game(game: Game) -> Iterator[str]:
    """What would go wrong as soon as a player chose the game. Its files and `start` may raise."""
    if isinstance(game.variants, str):
        yield f"its variants must be a tuple, such as {(game.variants,)}"
    if not (set(game.players) & {1, 2} and set(game.players) <= {1, 2, 3, 4}):
        yield "a game is for 1 or 2 players, and may also be for up to 4"
    if game.usual_size not in SIZES:
        yield f"its usual size is {game.usual_size}, and must be from {SIZES[0]} to {SIZES[-1]}"
    for piece in game.pieces:
        if not Face(str(piece)).is_piece:
            yield f"its piece {piece} needs a name with a hyphen, such as white-pawn"
            return
    catalogues = []
    for path in map(game.words, LANGUAGES):
        try:
            catalogues.append(catalogue(path))
        except UnicodeError:
            yield f"{path} must be saved as UTF-8"
    if not any(catalogues):
        yield f"it has no words in {game.folder / 'words'}"
    start = Setup(game, game.tiles, game.usual_size, game.players[0], pile=game.cards).start()
    yield from faults_of_position(start, made_by="start")


def faults_of_position(position: object, made_by: str) -> Iterator[str]:
    """What the table could not use in the result of a game's `start` or `after`."""
    if not isinstance(position, State):
        yield f"`{made_by}` returns {position!r}, which is not a Position"
        return
    seats = position.setup.seats
    for name in ("area", "draws", "secret"):
        if callable(getattr(position, name)):
            yield f"`{name}` must be a property, and not a method"
    if not position.over and position.mover not in seats:
        yield f"`{made_by}` makes {position.mover!r} the mover, and the seats are {seats}"
    if position.winner not in (None, *seats):
        yield f"`{made_by}` makes {position.winner!r} the winner, and the seats are {seats}"
    # The motor gives the scores in this order, without naming the seats.
    if not isinstance(position.scores, Mapping) or tuple(position.scores) not in ((), seats):
        yield f"`scores` is {position.scores!r}, and must be like {dict.fromkeys(seats, 0)}"
