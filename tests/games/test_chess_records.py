"""Games of chess go out as PGN, and other programs open them."""

import io
import subprocess
from datetime import datetime

import chess.pgn
import pytest

from support.chess_games import EN_PASSANT, SCHOLARS_MATE, THERE_AND_BACK, chess_at
from support.games import random_game
from support.programs import require
from tactiboard.cli import run
from tactiboard.games import GAMES
from tactiboard.games.match import Match
from tactiboard.model.ending import CLAIMED

BLACK_TO_PROMOTE = "4k3/8/8/8/8/8/K6p/8 b - - 0 41"
AWKWARD_NAMES = ('Zoé "la tour" \\', 'Bo"]\n[Result "0-1"]\r\n{1. e4} ;\t%')
ON_ONE_LINE = ['Zoé "la tour" \\', 'Bo"] [Result "0-1"] {1. e4} ; %']


def written(fen, moves, *, claimed=False, **people):
    match = Match(chess_at(fen).setup, **people)
    for text in moves:
        match.play(match.position.parse(text))
    if claimed:
        match.end(CLAIMED)
    return GAMES["chess"].records["pgn"](match.transcript(datetime(2026, 3, 9, 15)))


def read(text):
    file = io.StringIO(text)
    game = chess.pgn.read_game(file)
    assert not game.errors
    assert chess.pgn.read_game(file) is None
    return game


def through_pgn_extract(text):
    ran = subprocess.run(
        [require("pgn-extract"), "-s", "--quiet"], input=text, capture_output=True, encoding="utf-8"
    )
    assert ran.stderr == ""
    return ran.stdout


@pytest.fixture(params=[str, through_pgn_extract], ids=["python-chess", "pgn-extract"])
def reopen(request):
    return lambda text: read(request.param(text))


@pytest.mark.parametrize(
    ("fen", "moves", "claimed", "result"),
    [
        ("", SCHOLARS_MATE, False, "1-0"),
        ("", ("f2f3", "e7e5", "g2g4", "d8h4"), False, "0-1"),
        ("", SCHOLARS_MATE[:3], False, "*"),
        ("", (), False, "*"),
        ("", THERE_AND_BACK * 2, True, "1/2-1/2"),
        (EN_PASSANT, ["e5d6"], False, "*"),
        (BLACK_TO_PROMOTE, ["h2h1n"], False, "1/2-1/2"),
    ],
)
def test_a_game_opens_again_with_its_start_moves_and_result(reopen, fen, moves, claimed, result):
    game = reopen(written(fen, moves, claimed=claimed))
    assert [move.uci() for move in game.mainline_moves()] == list(moves)
    headers = game.headers
    assert (headers.get("FEN", ""), headers["Result"]) == (fen, result)
    assert (headers["Date"], headers["White"]) == ("2026.03.09", "?")


def test_a_long_game_opens_again(reopen):
    moves = random_game(chess_at(), 2)
    text = written("", moves)
    assert [move.uci() for move in reopen(text).mainline_moves()] == moves
    assert max(map(len, text.splitlines())) <= 80 < len(moves)


def test_names_stay_text(reopen):
    game = reopen(written("", SCHOLARS_MATE, names=AWKWARD_NAMES))
    assert [game.headers["White"], game.headers["Black"]] == ON_ONE_LINE
    assert (game.headers["Result"], game.end().ply()) == ("1-0", 7)


def test_a_game_at_the_table_is_exported(tactile_table, tmp_path, monkeypatch, capsys):
    table = tactile_table("chess", board="presence", home=tmp_path)
    table.play(*SCHOLARS_MATE)
    monkeypatch.setenv("TACTIBOARD_HOME", str(tmp_path))
    with table.switched_off():
        assert run(["games", "export", "1", "--format", "pgn"]) == 0
    assert "\n\n1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0\n" in capsys.readouterr().out
