from dataclasses import replace
from enum import StrEnum

import pytest

from support.programs import require_bindings
from tactiboard.cli.screen import drawing
from tactiboard.games import GAMES, Cell, Face, Setup
from tactiboard.model.preferences import LANGUAGES
from tactiboard.output.braille.board import EMPTY, BoardView
from tactiboard.output.braille.pages import BLANK
from tactiboard.output.signs import piece_signs


def start(name):
    game = GAMES[name]
    return Setup(game, game.tiles, game.usual_size).start()


def view(name, tiles=None):
    require_bindings("louis")
    return BoardView(GAMES[name], GAMES[name].usual_size, tiles or start(name).board, 0)


def test_a_row_has_a_letter_for_each_piece_and_dot_6_for_black():
    chess = view("chess")
    assert chess.row(0, "en", 19) == ("⠼⠁⠀⠗⠀⠝⠀⠃⠀⠟⠀⠅⠀⠃⠀⠝⠀⠗", "1  R N B Q K B N R")
    assert chess.row(7, "en", 19) == ("⠼⠓⠀⠷⠀⠽⠀⠣⠀⠿⠀⠥⠀⠣⠀⠽⠀⠷", "8  r n b q k b n r")
    assert chess.row(0, "fr", 19).text == "1  T C F D R F C T"


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("name", [name for name, game in GAMES.items() if game.pieces])
def test_no_two_pieces_feel_alike_in_six_dots(name, language):
    faces = [Face(str(piece)) for piece in GAMES[name].pieces]
    signs = {
        view(name, {Cell(0, 0): face}).row(0, language, 39).cells.split(BLANK, 1)[1].strip(BLANK)[0]
        for face in faces
    }
    assert len(signs - {EMPTY.cells}) == len(faces)
    assert max(signs) <= "⠿"


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("width", [11, 13, 19, 39])
def test_ten_columns_fit_and_each_is_under_its_routing_key(width, language):
    draughts = view("draughts")
    for row, columns in ((0, [0, 2, 4, 6, 8]), (9, [1, 3, 5, 7, 9])):
        cells = draughts.row(row, language, width).cells
        assert len(cells) <= width
        men = [place for place, sign in enumerate(cells) if sign in "⠍⠭⠏⠯"]
        assert [draughts.cell_under(at, row, width) for at in men] == [
            Cell(c, row) for c in columns
        ]


def test_row_10_is_set_apart_from_its_first_cell():
    assert view("draughts").row(9, "en", 19).cells == "⠼⠁⠚⠀⠀⠭⠀⠭⠀⠭⠀⠭⠀⠭"


def test_pieces_with_no_sign_get_different_letters_of_their_names():
    names = ("white-king", "white-knight", "black-king")
    game = replace(GAMES["othello"], pieces=StrEnum("Piece", {name: name for name in names}))
    assert list(piece_signs("en", game).values()) == ["K", "N", "k"]


def test_the_terminal_draws_the_same_letters_and_the_numbers_of_free_squares():
    assert " 1 |  R  N  B  Q  K  B  N  R |" in drawing(start("chess"))
    assert " 8 |  t  c  f  d  r  f  c  t |" in drawing(start("chess"), "fr")
    assert " 5 | 26    27    28    29    30    |" in drawing(start("draughts"))
