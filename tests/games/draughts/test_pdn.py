"""Records in PDN, opened again by pydraughts."""

import re
from datetime import datetime

import draughts
import pytest
from draughts.PDN import PDNReader

from support.draughts import sides
from support.games import position, random_game
from tactiboard.games import GAMES
from tactiboard.games.draughts.fen import to_fen
from tactiboard.games.match import Match
from tactiboard.model.ending import CLAIMED


def record(game, *moves, fen="", names=("", ""), claims=False):
    match = Match(position(game, fen=fen).setup)
    for text in moves:
        match.play(match.position.parse(text))
    if claims:
        match.end(CLAIMED)
    transcript = match.transcript(datetime(2027, 1, 2))._replace(players=names)
    (read,) = PDNReader(pdn_text=GAMES[game].records["pdn"](transcript)).games
    return read


@pytest.mark.parametrize(
    ("game", "fen", "variant", "results"),
    [
        ("draughts", "W:W26-35:B11-20", "standard", {1: "2-0", 2: "0-2"}),
        ("draughts", "W:W31-35,K50:B16-20,K1", "standard", {1: "2-0", 2: "0-2"}),
        ("checkers", "", "english", {1: "1-0", 2: "0-1"}),
    ],
)
def test_a_whole_game_is_played_again_by_the_other_program(game, fen, variant, results):
    moves = random_game(position(game, fen=fen), seed=2)
    read, end = record(game, *moves, fen=fen), position(game, *moves, fen=fen)
    assert (read.variant, read.tags["Result"]) == (variant, results[end.winner])
    assert read.moves == moves
    board = draughts.Board(variant, read.tags.get("FEN", "startpos"))
    for text in read.moves:
        board.push(draughts.Move(board, pdn_move=text))
    assert sides(board.fen) == sides(to_fen(end))


def test_an_unfinished_game_is_written_as_the_standard_has_it():
    assert record("draughts", "32-28", "19-23", "28x19", names=("Zoé", "")).pdn_text == (
        '[Event "?"]\n[Site "?"]\n[Date "2027.01.02"]\n[Round "?"]\n[White "Zoé"]\n[Black "?"]\n'
        '[Result "*"]\n[GameType "20"]\n\n1. 32-28 19-23 2. 28x19 *\n'
    )


def test_the_second_player_may_begin():
    text = record("checkers", "21-17", "7-11", "17-14", fen="W:W21,K22:B7").pdn_text
    assert text.endswith('[FEN "W:W21,K22:B7"]\n\n1... 21-17 2. 7-11 17-14 *\n')


@pytest.mark.parametrize(
    ("game", "fen", "moves", "result"),
    [
        ("draughts", "W:WK50,46:BK1,5", ["50-44", "1-7", "44-50", "7-1"], "1-1"),
        ("checkers", "B:WK32:BK1", ["1-5", "32-28", "5-1", "28-32"], "1/2-1/2"),
    ],
)
def test_a_claimed_draw_is_a_draw(game, fen, moves, result):
    assert record(game, *moves * 2, fen=fen, claims=True).tags["Result"] == result


@pytest.mark.parametrize(
    "name", ['Jo "Dam" B.', "a\\", 'x"]\n[Result "2-0', "{1. 31-27} (*)", "a\r\n\r\n1. 31-27\x00"]
)
def test_a_name_stays_text(name):
    read = record("checkers", "11-15", "22-18", names=(name, "Léa"))
    assert (read.moves, read.tags["Result"], read.tags["White"]) == (["11-15", "22-18"], "*", "Léa")
    written = read.tags["Black"]
    assert re.fullmatch(r'(?:[^"\\]|\\["\\])*(?<!\\)', written)
    assert re.sub(r"\\(.)", r"\1", written).split() == name.replace("\x00", "").split()


def test_a_game_that_was_played_at_the_table_is_exported(tactile_table, command, home):
    table = tactile_table("draughts", fen="W:W28:B23", home=home)
    table.play("28x19")
    (read,) = PDNReader(pdn_text=command("games", "export", 1, "--format", "pdn")[1]).games
    assert (read.tags["FEN"], read.moves, read.tags["Result"]) == ("W:W28:B23", ["28x19"], "2-0")
