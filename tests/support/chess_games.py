"""Positions and games of chess for tests to start from."""

from dataclasses import replace

from support.games import position

CASTLINGS = "r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1"
EN_PASSANT = "4k3/8/8/3pP3/8/8/8/4K3 w - d6 0 2"
PROMOTION = "3r4/4P2k/8/8/8/8/8/4K3 w - - 0 1"
SCHOLARS_MATE = ("e2e4", "e7e5", "f1c4", "b8c6", "d1h5", "g8f6", "h5f7")
THERE_AND_BACK = ("g1f3", "g8f6", "f3g1", "f6g8")


def chess_at(fen="", *moves):
    now = replace(position("chess").setup, fen=fen).start()
    for text in moves:
        now = now.after(now.parse(text))
    return now
