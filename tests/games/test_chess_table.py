"""Chess at the table, on each kind of board."""

import pytest

from support.chess_games import CASTLINGS, EN_PASSANT, PROMOTION, SCHOLARS_MATE, THERE_AND_BACK
from support.games import kinds, last, malformed, notices_of
from support.internals import match_of, perform
from support.menu import MOST_PRESSES, press_until
from support.partners import exchange, partners
from support.words import player, says, spoken
from tactiboard.model.messages import Phrase
from tactiboard.model.notation import Cell

SENSING = ["presence", "polarity", "hall"]
BOARDS = [*SENSING, "none"]
KING = ("lift e1", "put g1 white-king")
ROOK = ("lift h1", "put f1 white-rook")


def played(table):
    return [notice.fields["move"] for notice in notices_of(table, "played")]


def carry_out(table, board, changes):
    """Makes an absent player's move as it was told."""
    perform(table, *(f"lift {cell}" for cell in changes if cell in board))
    perform(table, *(f"put {cell} {face}" for cell, face in changes.items() if face))


def lying(table):
    return {str(cell): str(face) for cell, face in match_of(table).position.board.items()}


@pytest.mark.parametrize(("board", "lang"), list(zip(BOARDS, ["en", "fr"] * 2, strict=True)))
def test_a_game_goes_on_after_a_power_cut_and_ends_in_mate(tactile_table, board, lang):
    table = tactile_table("chess", board=board, lang=lang)
    table.play(*SCHOLARS_MATE[:3])
    with table.switched_off():
        pass
    table.play(*SCHOLARS_MATE[3:])
    assert played(table) == list(SCHOLARS_MATE[3:])
    assert last(table, "over").winner == 1
    assert malformed(n for n in table.notices if n.cue) == []  # Typing is echoed with no cue.


@pytest.mark.parametrize("board", SENSING)
@pytest.mark.parametrize(
    "steps",
    [(*KING, *ROOK), (*ROOK, *KING), (ROOK[0], *KING, ROOK[1])],
    ids=["king first", "rook first", "both lifted"],
)
def test_castling_is_made_in_any_order(tactile_table, board, steps):
    table = tactile_table("chess", board=board, fen=CASTLINGS)
    perform(table, *steps, "done 1")
    assert last(table, "played").text == spoken(
        "game.chess.played.move", who=player(1), move=Phrase("move.kingside")
    )
    assert "refused" not in kinds(table)


@pytest.mark.parametrize("board", SENSING)
def test_castling_is_not_played_until_the_rook_has_moved(tactile_table, board):
    table = tactile_table("chess", board=board, fen=CASTLINGS)
    perform(table, *KING, "done 1")
    assert played(table) == []
    assert says(last(table, "declined"), "lay.then-move", source="h1", cell="f1")


@pytest.mark.parametrize("board", SENSING)
@pytest.mark.parametrize("steps", [(*KING, *ROOK), (*ROOK, *KING)], ids=["king", "rook"])
def test_castling_through_check_is_explained_and_can_be_put_back(tactile_table, board, steps):
    table = tactile_table("chess", board=board, fen="k4r2/8/8/8/8/8/8/4K2R w K")
    perform(table, *steps, "wait 5", "done 1")
    assert played(table) == notices_of(table, "repair") == []
    rook = Phrase("piece-on", piece=Phrase("the.black-rook"), cell=Cell.parse("f8"))
    assert says(last(table, "declined"), "game.chess.castling.attacked", piece=rook, cell="f1")
    perform(table, "lift g1", "put e1 white-king", "done 1")
    assert played(table) == ["h1f1"]


@pytest.mark.parametrize("board", SENSING)
@pytest.mark.parametrize("taken_at", [0, 1, 2])
def test_en_passant_takes_the_pawn_before_or_after(tactile_table, board, taken_at):
    table = tactile_table("chess", board=board, fen=EN_PASSANT)
    steps = ["lift e5", "put d6 white-pawn"]
    steps.insert(taken_at, "lift d5")
    perform(table, *steps, "done 1")
    assert last(table, "played").fields["changes"] == {"d6": "white-pawn", "e5": None, "d5": None}


@pytest.mark.parametrize(
    ("fen", "digits", "move"), [(CASTLINGS, "5131", "e1c1"), (EN_PASSANT, "5546", "e5d6")]
)
def test_a_move_of_two_pieces_is_typed_as_that_of_the_first(tactile_table, fen, digits, move):
    table = tactile_table("chess", board="none", fen=fen)
    perform(table, f"type 1 {digits}", "done 1")
    assert played(table) == [move]


def test_a_typed_move_that_is_refused_teaches_too(tactile_table):
    table = tactile_table("chess", board="none")
    table.type(1, "7173")
    assert says(last(table, "refused"), "game.chess.rules.knight")


@pytest.mark.parametrize("board", ["presence", "polarity", "none"])
def test_a_board_that_cannot_tell_asks_what_the_pawn_becomes(tactile_table, board):
    table = tactile_table("chess", board=board, fen=PROMOTION)
    by_hand = ("lift e7", "put e8 white-knight")
    perform(table, *(["type 1 5758"] if board == "none" else by_hand), "done 1", *["ask 1"] * 3)
    kinds_offered = ["queen", "rook", "bishop", "knight"]
    for notice, kind in zip(notices_of(table, "choice"), kinds_offered, strict=True):
        assert says(notice, "game.chess.move.promotion", piece=Phrase(f"kind.{kind}"))
    table.done(1)
    assert played(table) == ["e7e8n"]


@pytest.mark.parametrize("cell", ["e8", "d8"])
def test_a_hall_board_has_the_pawn_swapped_and_reads_the_new_piece(tactile_table, cell):
    table = tactile_table("chess", board="hall", fen=PROMOTION)
    perform(table, "lift e7", *["lift d8"] * (cell == "d8"), f"put {cell} white-pawn", "done 1")
    assert last(table, "refused").reason == "must-promote"
    perform(table, f"lift {cell}", f"put {cell} white-rook", "done 1")
    assert played(table) == [f"e7{cell}r"]


@pytest.mark.parametrize("board", SENSING)
@pytest.mark.parametrize(
    ("fen", "move", "back"),
    [
        (CASTLINGS, "e1g1", ("lift g1", "put e1 white-king", "lift f1", "put h1 white-rook")),
        (EN_PASSANT, "e5d6", ("lift d6", "put e5 white-pawn", "put d5 black-pawn")),
        (PROMOTION, "e7d8q", ("lift d8", "put e7 white-pawn", "put d8 black-rook")),
    ],
    ids=["castling", "en passant", "promotion"],
)
def test_a_move_is_taken_back_and_may_be_made_again(tactile_table, board, fen, move, back):
    table = tactile_table("chess", board=board, fen=fen)
    table.play(move)
    perform(table, *back, "done 1", "done 2")
    assert "undone" in kinds(table)
    table.play(move)
    assert played(table) == [move, move]


@pytest.mark.parametrize("board", BOARDS)
def test_a_game_from_fen_goes_on_from_there_after_a_power_cut(tactile_table, board):
    table = tactile_table("chess", board=board, fen=CASTLINGS.replace(" w ", " b "))
    table.play("e8c8")
    with table.switched_off():
        pass
    table.play("e1g1")
    assert match_of(table).position.diagram.fen() == "2kr3r/8/8/8/8/8/8/R4RK1 b - - 2 2"


@pytest.mark.parametrize("board", ["presence", "none"])
def test_a_draw_is_offered_and_ends_the_game_only_if_it_is_claimed(tactile_table, board):
    table = tactile_table("chess", board=board)
    table.play(*(THERE_AND_BACK * 2)[:6])
    assert "claim" not in kinds(table)
    table.play(*THERE_AND_BACK[2:])
    assert says(last(table, "claim"), "game.chess.draw.repetition")
    assert "over" not in kinds(table)
    perform(table, "menu", "ask 1", "done 1")
    assert last(table, "over").text == f"{spoken('claim.made')} {spoken('over.draw')}"


def test_a_distant_game_has_castling_and_a_claimed_draw(tactile_table):
    lyon, paris = partners(tactile_table, "chess", board="presence")
    opening = ("e2e4", "e7e5", "g1f3", "g8f6", "f1c4", "f8c5", "e1g1", "e8g8")
    for move in (*opening, *("b1c3", "b8c6", "c3b1", "c6b8") * 2):
        mover, other = (lyon, paris) if lyon.match.position.mover == 1 else (paris, lyon)
        mover.play(move)
        exchange(lyon, paris, rounds=1)
        carry_out(other.table, lying(other.table), other.told("remote")[-1].fields["changes"])
        exchange(lyon, paris, rounds=1)
        assert lyon.moves[-1] == paris.moves[-1] == move
    perform(lyon.table, "menu", "ask 1", "done 1")
    exchange(lyon, paris)
    assert [last(each.table, "over").winner for each in (lyon, paris)] == [None, None]


@pytest.mark.parametrize("board", BOARDS)
def test_the_computers_move_is_told_and_made_for_it(tactile_table, board):
    fen, move = "6R1/8/R7/7k/6Pp/8/8/K7 b - g3", "h4g3"  # Only en passant ends the check.
    table = tactile_table("chess", board=board, fen=fen, computers=[2], level=3)
    told = last(table, "computer")
    if board == "none":
        table.done(1)
    else:
        carry_out(table, lying(table), told.fields["changes"])
    assert played(table) == [move]


@pytest.mark.parametrize("board", ["polarity", "none"])
def test_a_hint_gives_the_mate(tactile_table, board):
    table = tactile_table("chess", board=board, fen="6k1/5ppp/8/8/8/8/8/R3K3 w")
    hint = press_until(table, lambda: table.ask(1), lambda notice: says(notice, "hint.good.move"))
    move = Phrase("move.to", piece=Phrase("kind.rook"), cell=Cell.parse("a8"))
    said = spoken("game.chess.hint.good.move", move=Phrase("move.check", move=move))
    assert hint.text == f"{said} {spoken('game.chess.why.wins')}"


@pytest.mark.parametrize("board", ["presence", "none"])
def test_the_turning_point_is_numbered_as_in_the_record(tactile_table, board):
    table = tactile_table("chess", board=board)
    table.play(*SCHOLARS_MATE)
    table.select(1, "practice", "turning-point")
    told = last(table, "turning-point")
    move = Phrase("move.to", piece=Phrase("kind.knight"), cell=Cell.parse("f6"))
    assert says(told, "turned", n=3)
    assert says(told, "game.chess.played.move", who=player(2), move=move)
    assert says(told, "turned.mistake.move")


@pytest.mark.parametrize(
    ("board", "puzzle"),
    list(zip(BOARDS, ["block", "win-in-two", "win", "win"], strict=True)),
)
def test_a_puzzle_is_laid_and_solved_by_ear(tactile_table, board, puzzle):
    table = tactile_table("chess", board=board, fen=EN_PASSANT)
    table.select(1, "practice", puzzle)
    on_board = set(lying(table))
    for _ in range(MOST_PRESSES):
        if "aim" in (told := table.notices[-1]).fields:
            break
        if board == "none":
            table.done(1)
            continue
        for cell in {told.cell, told.fields.get("source")} & on_board:
            table.lift(cell)
            on_board.remove(cell)
        if told.cue != "repair":
            table.put(told.cell, told.face)
            on_board.add(told.cell)
    perform(table, *["ask 1"] * 3)
    answer = table.notices[-1]
    if board == "none":
        table.type(1, "".join(str("abcdefgh".find(each) + 1 or each) for each in answer.move))
    else:
        carry_out(table, on_board, answer.fields["changes"])
    table.done(1)
    assert [n.fields["solved"] for n in table.notices if "solved" in n.fields] == [True]
