"""What follows from any game's rules: what the mover may know, and which moves are worth trying."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain
from math import dist
from random import Random

from tactiboard.games.position import Setup, State
from tactiboard.games.trial import Handiwork, Trial
from tactiboard.model.analysis import Aim
from tactiboard.model.notation import AnyMove, Cell, Changes, Mission, Move, Ply, Seat, cells


def without_secrets(position: State, *, keep_own: bool = True) -> State:
    """The position with no pile of missions, and with no secret hand but the mover's.

    A hint that is said aloud must not depend on that hand either. It is for the search, and so
    goes by sides.
    """
    position = position.by_sides
    hands = {
        seat: () if position.secret and not (keep_own and seat == position.mover) else hand
        for seat, hand in position.hands.items()
    }
    setup = replace(position.setup, pile=())
    return replace(position, setup=setup, hands=hands, cards_dealt=0, news=())


def legal_variations(position: State, move: AnyMove) -> Iterator[AnyMove]:
    return filter(position.allows, position.variations(move))


def nearest(moves: Iterable[AnyMove], position: State, cell: Cell | None = None) -> list[AnyMove]:
    """The moves by their distance from that cell, or else from the middle of the board."""
    middle = (position.area_in_use - 1) / 2
    return sorted(moves, key=lambda move: dist(move.cell, cell or (middle, middle)))


def has_luck(position: State) -> bool:
    """Whether tiles or cards are drawn, so that nobody can be sure of the moves to come."""
    return bool(position.draws or position.setup.game.cards)


def practice_setup(setup: Setup, pile: tuple[Mission, ...]) -> Setup:
    """The same game with these cards, for two if it can be."""
    players = setup.game.players
    count, first = 2 if 2 in players else players[0], min(setup.first, Seat(2))
    return replace(setup, players=count, pile=pile, fen="", first=first)


def puzzle_start(setup: Setup, seed: int, aim: Aim) -> State:
    """Where the moves of a puzzle begin: a game like this one, with cards of its own."""
    game = setup.game
    setup = practice_setup(replace(setup, first=Seat(1)), game.shuffled_cards(seed))
    deal = game.puzzle_deals[aim][0] if aim in game.puzzle_deals else game.puzzle_start
    start: State = deal(setup, Random(seed))
    return start


def tried(position: State, changes: Changes) -> Trial:
    """What the game would make of these changes, on a board that reads every cell."""
    board = position.board
    untouched = {
        cell: board.get(cell) for cell in cells(position.setup.size) if cell not in changes
    }
    possible = {cell: frozenset([face]) for cell, face in {**untouched, **changes}.items()}
    differing = {cell: possible[cell] for cell in changes if changes[cell] != board.get(cell)}
    return position.interpret(Handiwork(differing, possible, None, {}))


def mistake(position: State, move: AnyMove) -> AnyMove | None:
    """A refused move like this one: the wrong way round, in a wrong cell, or with a wrong tile."""
    setup = position.setup
    free = [cell for cell in setup.game.squares or cells(setup.size) if cell not in position.board]
    tries: Iterable[AnyMove] = chain(
        (Move(move.cell, face) for face in move.face.rotations() if move.cell in free),
        (Move(cell, move.face) for cell in free),
        (Move(move.cell, design) for design in reversed(position.spare) if move.cell in free),
    )
    if origin := move.origin:
        tries = (Ply("", {cell: position.board[origin], origin: None}, origin) for cell in free)
    return next((each for each in tries if tried(position, each.changes).refused), None)
