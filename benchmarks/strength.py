"""How strong the computer is: `python -m benchmarks.strength`."""

import time
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import chain
from math import dist
from random import Random
from typing import NamedTuple

import click

from tactiboard.games import GAMES
from tactiboard.games.budget import Budget
from tactiboard.games.four import FOUR
from tactiboard.games.game import Game
from tactiboard.games.moves import legal_variations
from tactiboard.games.position import Setup, State
from tactiboard.model.notation import Face, Move, Seat
from tactiboard.opponent.search import think
from tactiboard.opponent.solver import Solver

Drawn = tuple[Face, ...]
Player = Callable[[State, Drawn, Random], Move]


def computer(level: int, budget: Callable[[], Budget]) -> Player:
    return lambda position, drawn, random: think(position, drawn, level, budget(), random)


def _every_move(position: State, drawn: Drawn) -> Iterator[Move]:
    for move in position.plain_moves(drawn):
        yield from (move, *legal_variations(position, move))


def at_random(position: State, drawn: Drawn, random: Random) -> Move:
    return random.choice(list(_every_move(position, drawn)))


def most_moves(position: State, drawn: Drawn, random: Random) -> Move:
    """Quads: the most moves of its own less the opponent's, one move ahead. It takes a win."""

    def lead(move: Move) -> tuple[bool, int]:
        theirs = position.after(move)
        own = replace(theirs, mover=position.mover)
        return theirs.over, len(list(own.placements())) - len(list(theirs.placements()))

    return max(_shuffled(position, drawn, random), key=lead)


def any_mission(position: State, drawn: Drawn, random: Random) -> Move:
    """Connect 4: completes a mission if any move does, bonus included, or else plays at random."""
    moves, seat = _shuffled(position, drawn, random), position.mover
    scoring = (move for move in moves if position.after(move).scores[seat] > position.scores[seat])
    return next(scoring, moves[0])


def win_or_block(position: State, drawn: Drawn, random: Random) -> Move:
    """Four in a row: takes a win, or else stops one, or else lays beside a tile of its own."""
    moves, solver = _shuffled(position, drawn, random), Solver(Budget())
    own = {cell for cell, face in position.board.items() if FOUR.alike(face, moves[0].face)}
    moves.sort(key=lambda move: all(dist(move.cell, cell) >= 2 for cell in own))
    safe = (move for move in moves if solver.is_safe(position, move))
    return next(chain(solver.winning(position, moves), safe), moves[0])


def most_changed(position: State, drawn: Drawn, random: Random) -> Move:
    """Othello and draughts: flips or takes as many as it can, as a child does."""
    return max(_shuffled(position, drawn, random), key=lambda move: len(move.changes))


def _shuffled(position: State, drawn: Drawn, random: Random) -> list[Move]:
    moves = list(_every_move(position, drawn))
    random.shuffle(moves)
    return moves


def winner(game: Game, players: dict[Seat, Player], seed: int) -> Seat | None:
    random = Random(seed)
    position = Setup(game, game.tiles, game.usual_size, pile=game.shuffled_cards(seed)).start()
    pile = [tile.face for tile in game.tiles.tiles]
    random.shuffle(pile)
    while not position.over:
        drawn = tuple(pile.pop() for _ in range(position.draws))
        move = players[position.mover](position, drawn, random)
        if not position.allows(move):
            raise AssertionError(f"{move} is illegal in game {seed}")
        if isinstance(move, Move) and move.change and not move.change.face:
            pile.insert(0, position.board[move.change.cell])
        position = position.after(move)
    return position.winner


def match(game: Game, player: Player, rival: Player, games: int, seed: int = 0) -> Counter[str]:
    """The player's games won, drawn and lost. The two change seats after each."""
    results: Counter[str] = Counter()
    for number in range(games):
        seat, other = (Seat(2), Seat(1)) if number % 2 else (Seat(1), Seat(2))
        won_by = winner(game, {seat: player, other: rival}, seed + number)
        results["won" if won_by == seat else "lost" if won_by == other else "drawn"] += 1
    return results


class Pairing(NamedTuple):
    game: str
    player: str
    rival: str
    aim_percent: int | None = None  # With none, the aim is to win more than half.

    def met_by(self, results: Counter[str]) -> bool:
        percent = 100 * results["won"] / results.total()
        return percent > 50 if self.aim_percent is None else percent >= self.aim_percent


PAIRINGS = (
    Pairing("quads", "level 3", "random", 99),
    Pairing("quads", "level 3", "most moves", 90),
    Pairing("quads", "level 3", "level 2"),
    Pairing("quads", "level 2", "level 1"),
    Pairing("quads", "random", "level 1"),
    Pairing("quads", "most moves", "level 1"),
    Pairing("connect4", "level 3", "random", 98),
    Pairing("connect4", "level 3", "any mission", 60),
    Pairing("connect4", "level 3", "level 2"),
    Pairing("connect4", "level 2", "level 1"),
    Pairing("connect4", "random", "level 1"),
    Pairing("connect4", "any mission", "level 1"),
    Pairing("four", "random", "level 1"),
    Pairing("four", "win or block", "level 1", 95),
    Pairing("four", "level 2", "level 1"),
    Pairing("four", "level 3", "random", 99),
    Pairing("four", "level 3", "win or block", 85),
    Pairing("four", "level 3", "level 2"),
    *(
        pairing
        for game in ("othello", "draughts", "checkers")
        for pairing in (
            Pairing(game, "random", "level 1", 75),
            Pairing(game, "greedy", "level 1", 75),
            Pairing(game, "level 2", "level 1"),
            Pairing(game, "level 2", "greedy"),
            Pairing(game, "level 3", "random", 95),
            Pairing(game, "level 3", "level 2"),
        )
    ),
    Pairing("chess", "level 3 by the clock", "level 2"),
    Pairing("chess", "level 2", "level 1"),
    Pairing("chess", "random", "level 1"),
)


@click.command()
@click.option("--game", type=click.Choice(list(GAMES)), help="Play only this game.")
@click.option("--games", default=200, show_default=True, type=click.IntRange(1), help="A pairing.")
@click.option("--seconds", default=0.1, show_default=True, help="Processor time for a move.")
@click.option("--seed", default=0, show_default=True)
def main(game: str | None, games: int, seconds: float, seed: int) -> None:
    """Plays each pairing from both seats. The status is 1 if one misses its aim."""

    def budget() -> Budget:
        # Processor time, so that other work on the machine does not weaken the search.
        return Budget(seconds, clock=time.process_time)

    players = {f"level {level}": computer(level, budget) for level in (1, 2, 3)}
    # Stockfish thinks in a process of its own, whose time this one cannot count.
    players["level 3 by the clock"] = computer(3, lambda: Budget(seconds, clock=time.monotonic))
    players |= {"random": at_random, "most moves": most_moves, "any mission": any_mission}
    players |= {"win or block": win_or_block, "greedy": most_changed}
    click.echo(f"{games} games a pairing, with {seconds} s of processor time a move at level 3")
    missed = False
    for pairing in (each for each in PAIRINGS if game in (None, each.game)):
        name, player, rival, aim = pairing
        results = match(GAMES[name], players[player], players[rival], games, seed)
        missed |= not pairing.met_by(results)
        won, drawn, lost = results["won"], results["drawn"], results["lost"]
        click.echo(
            f"{name}: {player} against {rival}: won {won} ({won / games:.1%}), drew {drawn}, "
            f"lost {lost}; aim {f'{aim}%' if aim else 'over half'}, "
            f"{'met' if pairing.met_by(results) else 'MISSED'}"
        )
    raise SystemExit(int(missed))


if __name__ == "__main__":
    main()
