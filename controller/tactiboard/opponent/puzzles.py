"""Makes puzzles: plays a few moves at random, until the solver finds a position worth asking."""

from contextlib import suppress
from itertools import count, product
from random import Random

from tactiboard.games.budget import Budget
from tactiboard.games.moves import has_luck, puzzle_start
from tactiboard.games.position import Setup, State
from tactiboard.model.analysis import Aim, FindPuzzle, Puzzle
from tactiboard.model.notation import AnyMove
from tactiboard.opponent.solver import Solver

# A player lays every tile by ear, so short games are tried first.
FEWEST_TILES = 2
USUAL_TILES = 6
TRIES_FOR_ONE_MORE_TILE = 100
# A puzzle has at least so many moves for each one that solves it, or guessing would be too easy.
MOVES_TO_A_SOLUTION = 3


def find_puzzle(setup: Setup, wanted: FindPuzzle, budget: Budget, random: Random) -> Puzzle | None:
    """A new puzzle. None if the budget runs out first, as it does if the game has no such one."""
    solver = Solver(budget)
    with suppress(TimeoutError):
        for tries in count():
            length = random.randint(FEWEST_TILES, USUAL_TILES + tries // TRIES_FOR_ONE_MORE_TILE)
            if wanted.aim in setup.game.puzzle_deals:
                _, length = setup.game.puzzle_deals[wanted.aim]
            if puzzle := _after_random_moves(setup, wanted, length, solver, random):
                return puzzle
            budget.spend()
            if budget.spent:
                break
    return None


def _after_random_moves(
    setup: Setup, wanted: FindPuzzle, length: int, solver: Solver, random: Random
) -> Puzzle | None:
    """The puzzle that so many moves happen to lead to, if any."""
    position = puzzle_start(setup, seed := random.getrandbits(32), wanted.aim)
    played: list[str] = []
    while True:
        moves = _plain_moves(position, random)
        usable = [move for move in moves if wanted.broken.isdisjoint(move.changes)]
        if not usable:
            return None
        if len(played) == length:
            break
        position = solver.after(position, move := random.choice(_beside_a_tile(position, usable)))
        played.append(str(move))
    solutions = [move for move in _solutions(position, moves, wanted.aim, solver) if move in usable]
    if not 0 < len(solutions) * MOVES_TO_A_SOLUTION <= len(moves):
        return None
    drawn = str(solutions[0].face.design) if position.draws else ""
    return Puzzle(wanted.aim, seed, tuple(played), tuple(map(str, solutions)), drawn)


def _plain_moves(position: State, random: Random) -> list[AnyMove]:
    """The mover's moves, with one tile at random if they draw. Bonuses are left out."""
    designs = [face for face in position.tray() if not face.bonus]
    if position.over or (position.draws and not designs):
        return []
    drawn = (random.choice(designs),) if position.draws else ()
    return [move for move in position.plain_moves(drawn) if not move.face.bonus]


def _beside_a_tile(position: State, moves: list[AnyMove]) -> list[AnyMove]:
    """The moves right by a played tile, if there are any. Such a layout is quick to feel."""
    steps = list(product((-1, 0, 1), repeat=2))
    around = {(column + x, row + y) for column, row in position.board for x, y in steps}
    return [move for move in moves if move.cell in around] or moves


def _solutions(position: State, moves: list[AnyMove], aim: Aim, solver: Solver) -> list[AnyMove]:
    wins = list(solver.winning(position, moves))
    if aim is Aim.WIN:
        return wins
    if wins or has_luck(position):
        return []
    if aim is Aim.WIN_IN_TWO:
        return list(solver.winning(position, moves, within=2))
    if not solver.is_threatened(position):
        return []
    return [move for move in moves if solver.is_safe(position, move)]
