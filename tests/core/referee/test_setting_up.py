"""Starting pieces are set up by a few sentences, and cell by cell only for what is left."""

import pytest

from support.words import spoken
from tactiboard.model.messages import Phrase

BACK_ROW = [(f"{c}1", f"white-{kind}") for c, kind in zip("abcdefgh", (
    "rook", "knight", "bishop", "queen", "king", "bishop", "knight", "rook"
), strict=True)]  # fmt: skip


def since(table, mark):
    return [(notice.notice, notice.cell) for notice in table.notices[mark:]]


def without_a_back_row(tactile_table, board, **options):
    table = tactile_table("chess", board=board, **options)
    with table.switched_off():
        for cell, _ in BACK_ROW:
            table.lift(cell)
    return table


@pytest.mark.parametrize("board", ["presence", "polarity", "hall"])
def test_busy_hands_hear_a_few_sentences_and_then_nothing_until_all_is_right(tactile_table, board):
    table = without_a_back_row(tactile_table, board)
    assert since(table, 0) == [("ready", None), ("guide", None)]
    assert "rook, knight" in table.notices[-1].text
    mark = len(table.notices)
    for cell, piece in BACK_ROW:
        table.wait(3)
        table.put(cell, piece)
    assert since(table, mark) == [("restored", None), ("turn", None)]
    table.play("e2e4")


def test_the_last_few_cells_are_named_once_the_hands_are_still(tactile_table):
    table = without_a_back_row(tactile_table, "presence")
    for cell, piece in BACK_ROW[:6]:
        table.put(cell, piece)
    table.wait(5)
    assert (table.notices[-1].cell, table.notices[-1].face) == ("g1", "white-knight")


def test_done_goes_cell_by_cell_and_ask_repeats(tactile_table):
    table = without_a_back_row(tactile_table, "presence")
    said = table.notices[-1].text
    table.ask(2)
    assert table.notices[-1].text == said
    table.done(2)
    for _ in BACK_ROW:
        table.put(table.notices[-1].cell, table.notices[-1].face)
    assert table.notices[-1].notice == "turn"


def test_a_hall_board_finds_a_king_and_queen_that_have_changed_places(tactile_table):
    table = without_a_back_row(tactile_table, "hall")
    for cell, piece in BACK_ROW:
        table.put({"d1": "e1", "e1": "d1"}.get(cell, cell), piece)
    table.wait(5)
    assert table.notices[-1].cell in ("d1", "e1")
    assert "turn" not in [notice.notice for notice in table.notices]


def test_the_computer_waits_for_the_board(tactile_table):
    table = without_a_back_row(tactile_table, "presence", computers=[1], level=1)
    table.wait(10)
    assert "computer" not in [notice.notice for notice in table.notices]
    for cell, piece in BACK_ROW:
        table.put(cell, piece)
    table.wait(1)
    assert table.notices[-1].notice == "computer"


@pytest.mark.parametrize("board", ["presence", "none"])
def test_a_position_that_no_sensor_can_check_is_read_out(tactile_table, board):
    table = tactile_table("chess", board=board, fen="4k3/8/8/8/8/8/4P3/4K3 b - - 0 1")
    (guide,) = (notice for notice in table.notices if notice.notice == "guide")
    for piece, cell in [("white-king", "e1"), ("white-pawn", "e2"), ("black-king", "e8")]:
        pieces = Phrase(f"pieces.{piece}", count=1)
        assert spoken("game.chess.pieces-on", pieces=pieces, cells=cell) in guide.text
    assert table.notices[-1].seat == 2


def test_a_new_game_knows_the_last_ones_piece_on_a_cell_that_stayed_taken(tactile_table):
    table = tactile_table("chess", board="presence")
    table.play("g1f3", "a7a6", "f3e5", "a6a5", "e5f7")
    table.select(1, "new-game")
    for origin, cell in (("a5", "a7"), (None, "g1")):
        if origin:
            table.lift(origin)
        table.put(cell, "black-pawn" if origin else "white-knight")
    assert (table.notices[-1].cell, table.notices[-1].face) == ("f7", "black-pawn")
