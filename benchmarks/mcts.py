"""Level 3 against OpenSpiel's Monte Carlo tree search: `python -m benchmarks.mcts`.

OpenSpiel referees, so its own draw holds: at checkers, 20 moves each without a capture.
"""

import time
from collections import Counter
from itertools import pairwise
from random import Random

import click
import pyspiel

from tactiboard.games import GAMES, Budget, Ply, Setup, State
from tactiboard.opponent.search import think

_EXPLORATION, _MEMORY_MB = 2, 1000  # As in OpenSpiel's own example.
_RANDOM_MOVES = 2  # They begin each game, so that no two are the same.


def ways(position: State, move: Ply) -> list[list[str]]:
    """OpenSpiel's actions for a move, by each of its routes. There every jump is an action."""
    if not move.origin:
        return [[str(move.cell)]]
    cell_of = position.movement.cell_of
    return [[f"{cell_of[a]}{cell_of[b]}" for a, b in pairwise(stops)] for stops, _ in move.routes]


def follow(theirs: pyspiel.State, position: State, move: Ply) -> State:
    """Makes the move in both programs."""
    after = position.after(move)
    for action in [*ways(position, move)[0], *["pass"] * len(after.skipped)]:
        theirs.apply_action(theirs.string_to_action(action))
    return after


class Rival:
    """Its search, in C++, stops after so many rollouts. That count is set by its latest speed."""

    def __init__(self, random: Random) -> None:
        self._random = random
        self._rollouts_a_second = 5000.0

    def move(self, theirs: pyspiel.State, position: State, seconds: float) -> Ply:
        state, actions = theirs.clone(), []
        while True:
            legal = state.legal_actions()
            action = self._search(state, seconds) if legal[1:] else legal[0]
            actions.append(state.action_to_string(action))
            state.apply_action(action)
            for move in position.plain_moves():
                if actions in ways(position, move):
                    return move

    def _search(self, state: pyspiel.State, seconds: float) -> int:
        rollouts = round(self._rollouts_a_second * seconds)
        seed = self._random.getrandbits(31)
        evaluator = pyspiel.RandomRolloutEvaluator(1, seed)
        bot = pyspiel.MCTSBot(
            state.get_game(), evaluator, _EXPLORATION, rollouts, _MEMORY_MB, True, seed, False
        )
        began = time.process_time()
        root = bot.mcts_search(state)
        took = time.process_time() - began
        self._rollouts_a_second = root.explore_count / max(took, 1e-6)
        return root.best_child().action


def play(name: str, seat: int, seconds: float, seed: int, used_s: Counter[str]) -> str:
    game, random = GAMES[name], Random(seed)
    position = Setup(game, game.tiles, game.usual_size).start()
    theirs, rival = pyspiel.load_game(name).new_initial_state(), Rival(random)
    for _ in range(_RANDOM_MOVES):
        position = follow(theirs, position, random.choice(position.plain_moves()))
    while not theirs.is_terminal():
        began, is_ours = time.process_time(), position.mover == seat
        if is_ours:
            move = think(position, (), 3, Budget(seconds, clock=time.process_time), random)
        else:
            # It makes up for time that it has not used, as on forced moves, a little at a time.
            owed_s = used_s["level 3"] - used_s["MCTS"]
            move = rival.move(theirs, position, max(seconds + owed_s / 10, seconds / 2))
        used_s["level 3" if is_ours else "MCTS"] += time.process_time() - began
        position = follow(theirs, position, move)
    return {1: "won", 0: "drew", -1: "lost"}[round(theirs.returns()[seat - 1])]


@click.command()
@click.argument("game", type=click.Choice(["othello", "checkers"]))
@click.option("--games", default=30, show_default=True, type=click.IntRange(1))
@click.option("--seconds", default=0.1, show_default=True, help="Processor time for a move.")
@click.option("--seed", default=0, show_default=True)
def main(game: str, games: int, seconds: float, seed: int) -> None:
    """Plays from both seats. The status is 1 unless level 3 wins two games in three."""
    used_s: Counter[str] = Counter()
    results = Counter(play(game, n % 2 + 1, seconds, seed + n, used_s) for n in range(games))
    score = ", ".join(f"{result} {results[result]}" for result in ("won", "drew", "lost"))
    times = " and ".join(f"{who} {used_s[who]:.0f} s" for who in ("level 3", "MCTS"))
    click.echo(f"{game}, {seconds} s a move: level 3 {score}. Processor time: {times}")
    raise SystemExit(int(3 * results["won"] < 2 * games))


if __name__ == "__main__":
    main()
