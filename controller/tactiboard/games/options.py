"""Checks that preferences make a game."""

from itertools import combinations

import msgspec

from tactiboard.games.game import Game
from tactiboard.games.position import Setup
from tactiboard.games.registry import GAMES
from tactiboard.model.errors import BadInput
from tactiboard.model.preferences import Preferences


def require_playable(chosen: Preferences) -> None:
    """Raises BadInput unless these preferences make a game."""
    GAMES.require(chosen.game).require_options(chosen.players, chosen.variants)
    for seat in chosen.computers:
        if not 1 <= seat <= chosen.players:
            raise BadInput(
                "no seat {seat} for the computer in a game of {players}",
                seat=seat,
                players=chosen.players,
            )


def consistent(chosen: Preferences, most_seats: int) -> Preferences:
    """Drops what the game or the board makes impossible."""
    game = GAMES[chosen.game]
    possible = chosen.players in game.players and chosen.players <= most_seats
    players = chosen.players if possible else game.players[0]
    return msgspec.structs.replace(
        chosen,
        variants=tuple(variant for variant in chosen.variants if variant in game.variants),
        players=players,
        first=chosen.first if chosen.first in game.starters(players) else 1,
        computers=tuple(seat for seat in chosen.computers if 1 <= seat <= players),
    )


def fits_on(game: Game, size: int) -> bool:
    """Whether a board of that size holds the pieces with which the game begins."""
    if not game.smallest_size <= size < game.usual_size:
        return size >= game.usual_size
    start = Setup(game, game.tiles, size, game.players[0], pile=game.cards).start()
    return all(cell.within(size) for cell in start.board)


def games_that_fit(size: int) -> list[str]:
    """In the order of the menu. The first call loads every game, and the tiles of some."""
    return [name for name, game in GAMES.items() if fits_on(game, size)]


def variant_sets(game: Game) -> list[tuple[str, ...]]:
    """Every combination of the game's variants, the smallest first."""
    counts = range(len(game.variants) + 1)
    return [chosen for count in counts for chosen in combinations(game.variants, count)]
