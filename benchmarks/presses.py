"""Counts the presses of a move on a reader, in seeded random games: python -m benchmarks.presses"""

from collections.abc import Iterator
from random import Random
from statistics import mean

import click

from tactiboard.boards.kinds import READER, BoardShape
from tactiboard.core.controller import Controller
from tactiboard.core.dialogues.choosing import ask_for_cell
from tactiboard.core.opening import Opening
from tactiboard.games import GAMES
from tactiboard.games.match import Match
from tactiboard.games.position import Setup, State
from tactiboard.model.events import Key, Press
from tactiboard.model.messages import Message
from tactiboard.model.notation import COLUMNS, AnyMove, Seat
from tactiboard.model.preferences import Preferences


def presses(position: State, move: AnyMove, *, hints: bool) -> int:
    """With the DONE that asks for the cell and the one that plays, and with no bonus."""
    match = Match(position.setup)
    match.positions = [position]
    opening = Opening(BoardShape(READER, position.setup.size), match, Preferences(hints=hints))
    asking = ask_for_cell(Controller(opening).scene, move.face)
    count, offer = 2, next(asking)
    while isinstance(offer, Message):
        is_right = offer.facts["option"] in (move.cell, COLUMNS[move.cell.column], "elsewhere")
        count += 1
        next(asking)
        offer = asking.send(Press(Key.DONE if is_right else Key.ASK, Seat(1)))
    return count


def random_moves(name: str, games: int) -> Iterator[tuple[State, AnyMove]]:
    game, random = GAMES[name], Random(0)
    for seed in range(games):
        cards = game.shuffled_cards(seed)
        position = Setup(game, game.tiles, game.usual_size, 2, frozenset(), cards).start()
        while not position.over:
            drawn = random.sample(list(position.spare.elements()), position.draws)
            move = random.choice(position.plain_moves(tuple(drawn)))
            yield position, move
            position = position.after(move)


@click.command()
@click.option("--games", default=100, show_default=True, type=click.IntRange(1))
def main(games: int) -> None:
    for name in ("quads", "connect4", "four", "othello"):  # In these, a move brings a tile.
        moves = list(random_moves(name, games))
        for hints in (True, False):
            counts = [presses(position, move, hints=hints) for position, move in moves]
            print(f"{name}, hints {hints}: {mean(counts):.1f} a move, at most {max(counts)}")


if __name__ == "__main__":
    main()
