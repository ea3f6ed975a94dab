"""Where puzzles begin: a cornered king and a few pieces, which can be laid by ear."""

from random import Random

import chess

from tactiboard.games import Setup
from tactiboard.games.chess.rules import Chess

# Beside the kings: what white attacks with, and what black has. A box has only one queen a side.
_ATTACKERS = ("QR", "RR", "QB", "QN", "QR", "RRB", "RRN")
_DEFENDERS = ("", "p", "pp", "n", "b", "pn", "pb", "pr")


def puzzle_start(setup: Setup, random: Random) -> Chess:
    """The table plays a few random moves from here, and often a mate is then near."""
    while True:
        diagram = _scattered(random)
        if random.random() < 0.5:
            diagram.apply_transform(chess.flip_horizontal)
        if diagram.is_valid() and not diagram.is_game_over():
            return Chess.of(setup, diagram)


def _scattered(random: Random) -> chess.Board:
    diagram = chess.Board.empty()

    def put(symbol: str, squares: chess.Bitboard) -> None:
        free = list(chess.scan_forward(squares & ~diagram.occupied))
        diagram.set_piece_at(random.choice(free), chess.Piece.from_symbol(symbol))

    put("k", chess.BB_G8 | chess.BB_H8)
    put(
        "K",
        (chess.BB_RANK_5 | chess.BB_RANK_6) & (chess.BB_FILE_E | chess.BB_FILE_F | chess.BB_FILE_G),
    )
    for symbol in random.choice(_DEFENDERS):
        put(symbol, chess.BB_F7 | chess.BB_G7 | chess.BB_H7 if symbol == "p" else chess.BB_ALL)
    for symbol in random.choice(_ATTACKERS):
        put(symbol, chess.BB_ALL)
    return diagram
