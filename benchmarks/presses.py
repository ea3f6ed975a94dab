"""Counts the presses of a move on a reader, in seeded random games: python -m benchmarks.presses"""

from collections.abc import Iterator
from random import Random
from statistics import mean

from tactiboard.core.passive.choosing import fitting_cells, open_cells, pick_cell

from tactiboard.games import GAMES
from tactiboard.games.position import Setup, State
from tactiboard.model.events import Key, Press
from tactiboard.model.messages import Message
from tactiboard.model.notation import COLUMNS, Move, Seat

_GAMES = 100


def presses(position: State, move: Move, *, hints: bool) -> int:
    """With the DONE that asks for the cell and the one that plays, and with no bonus."""
    likely = fitting_cells(position, move.face) if hints else []
    asking = pick_cell((Seat(1),), open_cells(position, move.face), likely)
    count, offer = 2, next(asking)
    while True:
        assert isinstance(offer, Message)
        is_right = offer.facts["option"] in (move.cell, COLUMNS[move.cell.column], "elsewhere")
        count += 1
        next(asking)
        try:
            offer = asking.send(Press(Key.DONE if is_right else Key.ASK, Seat(1)))
        except StopIteration:
            return count


def random_moves(name: str) -> Iterator[tuple[State, Move]]:
    game, random = GAMES[name], Random(0)
    for seed in range(_GAMES):
        cards = game.shuffled_cards(seed)
        position = Setup(game, game.tiles, game.usual_size, 2, frozenset(), cards).start()
        while not position.over:
            drawn = random.sample(list(position.spare.elements()), position.draws)
            move = random.choice(position.plain_moves(tuple(drawn)))
            yield position, move
            position = position.after(move)


if __name__ == "__main__":
    for name in GAMES:
        moves = list(random_moves(name))
        for hints in (True, False):
            counts = [presses(position, move, hints=hints) for position, move in moves]
            print(f"{name}, hints {hints}: {mean(counts):.1f} a move, at most {max(counts)}")
