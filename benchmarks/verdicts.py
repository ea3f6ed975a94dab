"""Times the referee's verdict in each game: python -m benchmarks.verdicts

That is from the report of the last cell of a move to the message, on the scan thread. Pieces stand
on plain switches, which leave the most to work out. Tiles are read whole, as on a Hall board.
"""

from collections.abc import Iterator
from random import Random
from statistics import median
from time import thread_time

import click

from benchmarks import p99
from tactiboard.boards.kinds import PRESENCE, BoardShape
from tactiboard.core.referee.announcer import Announcer
from tactiboard.core.referee.layout import Layout
from tactiboard.core.referee.referee import Referee
from tactiboard.games import GAMES, Game
from tactiboard.games.match import new_match
from tactiboard.model.preferences import Preferences
from tactiboard.model.readings import NoFace


def verdicts_ms(game: Game, seed: int) -> Iterator[tuple[float, float]]:
    """For each move of a random game, the time of its slowest step and that of its DONE."""
    shape, random = BoardShape(PRESENCE, game.usual_size), Random(seed)
    match = new_match(Preferences(game=game.name), shape, {}, seed)
    layout = Layout(match.setup, 0, shape)
    referee = Referee(Announcer(match, shape), layout)
    for cell in match.position.board:
        layout.see(cell, NoFace.UNNAMED)
    referee.open(resumed=False)
    while not (position := match.position).over:
        position.prepare()
        move = random.choice(position.plain_moves())
        lifts = [(cell, None) for cell in reversed(list(move.changes)) if cell in position.board]
        slowest_s = 0.0
        for cell, face in (*lifts, *(each for each in move.changes.items() if each[1])):
            began_s = thread_time()
            layout.see(cell, NoFace.EMPTY if not face else NoFace.UNNAMED if game.pieces else face)
            referee.review()
            slowest_s = max(slowest_s, thread_time() - began_s)
        began_s = thread_time()
        referee.done(position.mover, move)
        yield 1000 * slowest_s, 1000 * (thread_time() - began_s)
        assert match.position is not position


def _row(game: Game, moves: int) -> str:
    times: list[tuple[float, float]] = []
    while len(times) < moves:
        times += verdicts_ms(game, seed=len(times))
    columns = (
        f"{median(each):.2f} ms, p99 {p99(each):.2f} ms" for each in zip(*times, strict=True)
    )
    return f"| {game.name} | {' | '.join(columns)} |"


@click.command()
@click.option("--moves", default=1000, show_default=True, help="The least, in whole games.")
def main(moves: int) -> None:
    print("| Game | Verdict | DONE |\n|---|---|---|")
    for each in GAMES.values():
        print(_row(each, moves), flush=True)


if __name__ == "__main__":
    main()
