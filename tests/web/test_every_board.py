"""Chess, draughts and the other games in the console, on each kind of board."""

import io
import re
from collections import Counter
from random import Random

import chess.pgn
import pytest

from support.waiting import wait_until
from support.words import page_says, spoken, written
from tactiboard.room.payloads import Lineup, Status, Trouble
from tactiboard.web.room.view import _need, room_words
from web.browsing import PHONE, cell, live, violations, work
from web.fetching import (
    label_of,
    lying,
    marks,
    moves,
    on_offer,
    page_text,
    press,
    set_up,
    touch,
)

BOARDS = ["hall", "presence", "polarity", "none"]


def described(state, cell, chessman):
    return f"{written(f'cell.{state}', cell=cell)} {written(f'game.chess.piece.{chessman}')}."


def click_through(served, move, board):
    """Makes the move as the page's marks ask for it."""
    if not move.face.is_piece:
        press(
            served, f"pick {move.face.design}", *["turn"] * move.face.design.quarters_to(move.face)
        )
    touch(served, *filter(None, [move.origin]), move.cell)
    for state in ("to-take", "to-flip", "to-carry", "to-fill") if board != "none" else ():
        for name in [name for name, mark in marks(served).items() if mark == state]:
            touch(served, name)
    press(served, "done")


@pytest.mark.parametrize(
    ("game", "size", "board", "turns"),
    [
        ("draughts", 10, "presence", 8),
        ("draughts", 10, "none", 8),
        ("checkers", 8, "hall", 8),
        ("chess", 8, "polarity", 2),
        ("othello", 8, "presence", 3),
        ("othello", 8, "polarity", 3),
        ("othello", 8, "none", 3),
        ("quads", 6, "presence", 2),
        ("quads", 6, "none", 2),
        ("four", 6, "presence", 2),
    ],
)
def test_clicks_play_against_the_computer(serve, game, size, board, turns):
    served, random = serve(board=board, size=size), Random(1)
    served.start_game(game, computer_1="on")
    for turn in range(turns):
        wait_until(lambda: not press(served, "computer"))
        assert len(served.match.moves) == 2 * turn + 1
        legal = served.match.position.plain_moves()
        ends = Counter((move.origin, move.cell, move.face) for move in legal)
        if not (plain := [m for m in legal if ends[m.origin, m.cell, m.face] == 1]):
            break  # Each move would bring a question, which has tests of its own.
        move = random.choice(plain)
        if game == "four":  # The tray offers one tile for all that are alike.
            move = move._replace(face=on_offer(served)[0])
        click_through(served, move, board)
        assert served.match.positions[2 * turn + 1].alike(served.match.moves[2 * turn + 1], move)
    assert board == "none" or lying(served) == served.match.position.board
    assert served.told("refused") == served.told("declined") == []


@pytest.mark.parametrize("board", BOARDS)
def test_castling_marks_the_rook_and_its_new_cell(serve, board):
    served = set_up(serve, board)
    touch(served, "e5", "e1", "g1")  # The pawn goes back, since the king is chosen after it.
    assert marks(served) == {"e1": "vacated", "g1": "fits", "h1": "to-carry", "f1": "to-fill"}
    assert page_says(page_text(served), "status.to-carry", cells="h1")
    assert page_says(page_text(served), "status.to-fill", cells="f1")
    if board != "none":
        touch(served, "h1", "f1")
    press(served, "done")
    assert label_of(served, "f1") == described("moved", "f1", "white-rook")


@pytest.mark.parametrize("board", ["presence", "polarity", "none"])
def test_a_promotion_is_chosen_from_a_list(serve, board):
    served = set_up(serve, board)
    touch(served, "b7", "a8")
    assert any(
        label_of(served, "a8") == described("fits", "a8", f"white-{kind}")
        for kind in ("pawn", "queen")
    )
    press(served, "done")
    assert marks(served) == {"a8": "fits", "b7": "vacated"}
    offered = re.findall(r'data-do="answer" data-place="(\d)"[^>]*>(.*?)<', page_text(served))
    [place] = [place for place, text in offered if "knight" in text]
    assert (len(offered), served.act("answer", place=place).status_code) == (4, 200)
    assert label_of(served, "a8") == described("last", "a8", "white-knight")
    assert board == "none" or lying(served) == served.match.position.board
    assert served.act("answer", place=0).status_code == 409


def test_on_a_hall_board_the_new_piece_comes_from_the_tray(serve):
    served = set_up(serve, "hall")
    press(served, "touch b7", "touch a8", "pick white-knight", "touch a8", "done")
    assert moves(served) == ["b7a8n"]


@pytest.mark.parametrize("board", ["hall", "presence"])
def test_a_man_is_crowned_as_it_arrives_and_no_stray_click_lays_a_king(serve, board):
    served = serve(board=board, size=8)
    served.start_game("checkers", checkers_fen="B:W22:B27")
    assert served.act("touch", cell="d4").status_code == 409
    move = served.match.position.plain_moves()[0]
    touch(served, move.origin, move.cell)
    press(served, "done")
    assert lying(served)[move.cell].marks == "black-king"
    assert lying(served) == served.match.position.board


def test_a_real_tables_question_is_answered_from_its_page(serve):
    served = set_up(serve, "none", real=True)
    touch(served, "b7", "b8")
    press(served, "done")
    wait_until(lambda: served.told("choice"))
    wait_until(lambda: served.act("answer", place=1).status_code == 200)
    wait_until(lambda: moves(served) == ["b7b8r"])


def test_a_real_board_with_no_sensors_takes_a_disc_by_its_cell(serve):
    served = serve(board="none", size=8, game="othello", real=True)
    press(served, "touch a1", "touch d3", "done")
    wait_until(lambda: moves(served) == ["d3"])
    wait_until(lambda: "4 discs" in page_text(served))


def test_a_real_presence_board_is_set_up_and_shows_the_piece_that_takes(serve):
    served = set_up(serve, "presence", "4k3/8/8/3p4/4P3/8/7P/4K3 w - - 0 1", real=True)
    assert label_of(served, "e4") == described("to-fill", "e4", "white-pawn")
    served.do(*(f"put {at} {face}" for at, face in served.match.position.board.items()))
    served.do("lift e4", "lift d5", "put d5 white-pawn")
    wait_until(lambda: label_of(served, "d5") == described("fits", "d5", "white-pawn"))


def test_numbered_squares_are_drawn_and_named_by_number(serve):
    served = serve(board="presence", size=10, game="draughts")
    page = page_text(served)
    assert re.findall(r'class="square"[^>]*>(\d+)<', page) == [str(n) for n in range(1, 51)]
    assert page.count('"well dark"') == page.count('"well light"') == 50
    man = written("game.draughts.piece.white-man")
    assert label_of(served, "a1") == f"{written('cell.played', cell=46)} {man}."
    assert label_of(served, "a5") == written("cell.empty", cell=26)


@pytest.mark.parametrize("real", [False, True])
@pytest.mark.parametrize(
    ("board", "game"), [("none", "quads"), ("none", "chess"), ("presence", "four")]
)
def test_no_page_speaks_of_what_the_board_lacks(serve, board, game, real):
    served = serve(board=board, size=8, game=game, real=real)
    for language, absent in (
        ("en", r"\b(pad|wells?|round button)\b"),
        ("fr", r"(au|le) lecteur(?! d’écran)|bouton rond"),
    ):
        text = re.sub("<[^>]*>", " ", page_text(served, f"?lang={language}"))
        assert not re.findall(absent, text, re.I)


def test_new_game_explains_what_does_not_fit_and_refuses_a_bad_fen(serve):
    served = serve(board="presence", size=8)
    page = " ".join(page_text(served, "new").split())
    assert page_says(page, "new.too-large", usual=10, size=8)
    assert page_says(page, "new.other-size", usual=10)
    assert 'value="draughts"' not in page
    assert 'name="othello-fen"' not in page
    refused = served.start_game("chess", chess_fen="8/8/<b> w")
    assert refused.status_code == 400
    assert page_says(refused, "error.fen")
    assert 'value="8/8/&lt;b&gt; w"' in refused.text
    assert served.match.setup.game.name == "quads"


def test_a_claimed_draw_keeps_its_reason_and_the_game_is_downloaded(serve):
    served = serve(board="none", size=8)
    served.start_game("chess", name_1="Zoé")
    for move in ["g1 f3", "g8 f6", "f3 g1", "f6 g8"] * 2:
        touch(served, *move.split())
        press(served, "done")
    press(served, "menu", "ask", "done")
    wait_until(lambda: "Draw, claimed" in page_text(served, "report"))
    page = page_text(served, "games/1")
    assert f"{spoken('game.chess.draw.repetition')} {spoken('claim.made')}" in page
    download = re.escape(written("games.download", format="PGN"))
    [link] = re.findall(rf'href="([^"]*)" download>{download}', page)
    game = chess.pgn.read_game(io.StringIO(served.http.get(served.front_page + link[1:]).text))
    assert (game.headers["White"], game.headers["Result"]) == ("Zoé", "1/2-1/2")
    assert game.end().ply() == 8
    assert served.http.get("games/1/record.pdn").status_code == 404


@pytest.mark.parametrize(("game", "name"), [("draughts", "5"), ("elsewhere", "Josef 10")])
def test_the_room_names_a_cell_as_its_table_does(game, name):
    status = Status(lineup=Lineup(game=game))
    assert f" {name}" in _need(room_words("en"), status, Trouble("repair", "j10"))


def test_draughts_is_played_on_a_phone(serve, device):
    served = serve(board="presence", size=10, game="draughts")
    page = live(device(served.url, **PHONE))
    work(page, "c3", "c3", "d4", "e5", "done")
    assert moves(served) == ["32-28"]
    assert cell(page, "j10").bounding_box()["width"] >= 24
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    assert violations(page) == []
