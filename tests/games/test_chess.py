"""The rules of chess, and its words."""

import pickle
from dataclasses import replace
from random import Random

import chess
import pytest

from support.chess_games import (
    CASTLINGS,
    EN_PASSANT,
    PROMOTION,
    SCHOLARS_MATE,
    THERE_AND_BACK,
    chess_at,
)
from support.programs import in_a_new_python
from tactiboard.games import GAMES, BadInput, Cell, Face, TileSet, cells
from tactiboard.games.budget import Budget
from tactiboard.model.messages import Phrase
from tactiboard.opponent.question import PackedPosition
from tactiboard.opponent.solver import Solver
from tactiboard.output.braille.wording import braille_wording
from tactiboard.output.wording import wording

KIWIPETE = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1"
say = wording("en", "chess").say


def count(now, depth):
    moves = list(now.legal_moves())
    return len(moves) if depth == 1 else sum(count(now.after(move), depth - 1) for move in moves)


def refusal(now, step):
    origin, cell = Cell.parse(step[:2]), Cell.parse(step[2:])
    return now.why_not(cell, now.board[origin], origin)


def words_of(refused, language="en"):
    return wording(language, "chess").sentence(
        Phrase(f"reason.{refused.reason}", **(refused.values or {}))
    )


@pytest.mark.parametrize(
    ("fen", "counts"), [("", [20, 400, 8902, 197_281]), (KIWIPETE, [48, 2039])]
)
def test_the_moves_are_as_many_as_published(fen, counts):
    assert [count(chess_at(fen), depth + 1) for depth in range(len(counts))] == counts


@pytest.mark.parametrize(("fen", "seed"), [("", 0), (KIWIPETE, 1), (CASTLINGS, 2), (PROMOTION, 3)])
def test_a_game_agrees_with_a_board_that_keeps_every_move(fen, seed):
    """Every other move goes back if it can, so that positions repeat."""
    now, whole, random = chess_at(fen), chess.Board(fen or chess.STARTING_FEN), Random(seed)
    while not now.over:
        assert bool(now.draw_to_claim()) == whole.can_claim_draw()
        before = whole.move_stack[-2].uci() if whole.move_stack[1:] else ""
        back = [move for move in now.plain_moves() if str(move) == before[2:4] + before[:2]]
        move = random.choice(back if back and random.random() < 0.6 else now.plain_moves())
        now = now.after(move)
        whole.push_uci(str(move))
        assert {str(cell): str(face) for cell, face in now.board.items()} == {
            chess.square_name(
                square
            ): f"{chess.COLOR_NAMES[piece.color]}-{chess.piece_name(piece.piece_type)}"
            for square, piece in whole.piece_map().items()
        }
        assert now.over == whole.is_game_over()
    assert now.winner == {True: 1, False: 2, None: None}[whole.outcome().winner]


@pytest.mark.parametrize(
    ("fen", "moves", "winner", "why"),
    [
        ("", SCHOLARS_MATE, 1, "over.checkmate"),
        ("", ("f2f3", "e7e5", "g2g4", "d8h4"), 2, "over.checkmate"),
        ("7k/8/5K2/6Q1/8/8/8/8 w", ["g5g6"], None, "over.stalemate"),
        ("7k/8/8/8/8/8/1r6/KN6 w", ["a1b2"], None, "over.insufficient-material"),
        ("7k/8/8/8/8/8/8/KR6 w - - 149 90", ["b1b2"], None, "over.seventyfive-moves"),
        ("7k/8/6K1/8/8/8/8/1R6 w - - 149 90", ["b1b8"], 1, "over.checkmate"),
        ("", THERE_AND_BACK * 4, None, "over.repetition"),
    ],
)
def test_a_game_ends_by_itself(fen, moves, winner, why):
    end = chess_at(fen, *moves)
    assert (end.over, end.winner) == (True, winner)
    assert end.ending().key == why


@pytest.mark.parametrize(
    ("fen", "moves", "why"),
    [
        ("", (THERE_AND_BACK * 2)[:6], None),
        ("", (THERE_AND_BACK * 2)[:7], "With knight to Gustav 8, the same position"),
        ("", THERE_AND_BACK * 2, "The same position has come three times."),
        # The first position had the right to castle, so it is another.
        (CASTLINGS, ("h1h2", "h8h7", "h2h1", "h7h8") * 2, None),
        ("7k/8/8/8/8/8/8/KR6 w - - 98 90", (), None),
        ("7k/8/8/8/8/8/8/KR6 w - - 99 90", (), "Your move can make 50"),
        ("7k/8/8/8/8/8/8/KR6 w - - 99 90", ["b1b2"], "For 50 moves each"),
    ],
)
def test_a_draw_may_be_claimed_as_the_laws_allow(fen, moves, why):
    now = chess_at(fen, *moves)
    assert not now.over
    assert say(now.draw_to_claim()).startswith(why) if why else now.draw_to_claim() is None


def test_a_position_keeps_its_repetitions_in_another_process_and_no_older_history():
    now = chess_at("", *THERE_AND_BACK, "e2e4", "e7e5", *THERE_AND_BACK * 2)
    sent = pickle.loads(pickle.dumps(PackedPosition.of(now))).unpacked()
    assert sent.draw_to_claim().key == "draw.repetition"
    assert [move.uci() for move in sent.with_history().move_stack] == [*THERE_AND_BACK * 2]


@pytest.mark.parametrize("text", ["", "0000", "e2e5", "e4", "e1h1", "a1a1", "Q@e4", "a1a8q"])
def test_only_a_legal_move_in_uci_is_read(text):
    with pytest.raises(BadInput, match="against the rules"):
        chess_at(CASTLINGS).parse(text)


def test_a_threat_is_a_mate_that_would_come_if_the_mover_passed():
    solver = Solver(Budget())
    assert solver.is_threatened(chess_at("", *SCHOLARS_MATE[:5]))
    assert not solver.is_threatened(chess_at("", *SCHOLARS_MATE[:3]))
    assert not solver.is_threatened(chess_at("7k/8/8/8/8/8/8/K4R1R b"))  # It is only in check.


@pytest.mark.parametrize(
    ("fen", "move", "english", "french", "braille"),
    [
        ("", "e2e4", "pawn to Eva 4", "pion en Eva 4", "Pe4"),
        (
            "8/3k4/8/4p3/8/5N2/7P/4K3 w",
            "f3e5",
            "knight takes Eva 5, check",
            "cavalier prend Eva 5, échec",
            "Nxe5 check",
        ),
        (CASTLINGS, "e1g1", "castles kingside", "petit roque", "0-0"),
        (CASTLINGS, "e1c1", "castles queenside", "grand roque", "0-0-0"),
        (
            EN_PASSANT,
            "e5d6",
            "pawn Eva 5 takes David 6, en passant",
            "pion Eva 5 prend David 6, en passant",
            "Pe5xd6 e.p.",
        ),
        (
            PROMOTION,
            "e7e8n",
            "pawn to Eva 8, becomes a knight",
            "pion en Eva 8, devient cavalier",
            "Pe8=N",
        ),
        (
            "7k/p7/8/8/8/8/4K3/R4R2 w",
            "a1d1",
            "rook Anna 1 to David 1",
            "tour Anna 1 en David 1",
            "Ra1d1",
        ),
        # The other knight is pinned, which the listener may not know.
        (
            "4k3/8/8/b7/8/2N5/8/4K1N1 w",
            "g1e2",
            "knight Gustav 1 to Eva 2",
            "cavalier Gustave 1 en Eva 2",
            "Ng1e2",
        ),
    ],
)
def test_a_move_is_said_as_its_players_say_it(fen, move, english, french, braille):
    now = chess_at(fen)
    described = now.describe(now.parse(move))
    assert (say(described), wording("fr", "chess").say(described)) == (english, french)
    assert braille_wording("en", "chess").say(described) == braille


@pytest.mark.parametrize("words", [wording, braille_wording])
@pytest.mark.parametrize("language", ["en", "fr"])
@pytest.mark.parametrize("fen", [KIWIPETE, PROMOTION, "1n1n4/2P1P1pk/6pp/8/Q6Q/8/8/Q3K3 w"])
def test_no_two_moves_sound_alike(words, language, fen):
    now = chess_at(fen)
    said = {words(language, "chess").say(now.describe(move)) for move in now.plain_moves()}
    assert len(said) == len(now.plain_moves())


def test_a_mate_is_not_given_away_until_it_is_played():
    now = chess_at("", *SCHOLARS_MATE[:-1])
    mate = now.parse(SCHOLARS_MATE[-1])
    assert say(now.describe(mate)) == "queen takes Felix 7, check"
    assert say(now.summary(mate, "Ana")) == "Ana: queen takes Felix 7, checkmate."


@pytest.mark.parametrize(
    ("fen", "step", "reason", "said"),
    [
        ("", "e7e5", "not-yours", "You play white."),
        ("", "g1g3", "wrong-way", "A knight jumps"),
        ("", "c1c3", "wrong-way", "A bishop goes diagonally."),
        ("", "e2e5", "wrong-way", "or two on its first move"),
        ("", "e2d3", "wrong-way", "diagonally only to take"),
        ("4k3/8/8/4p3/4P3/8/8/4K3 b", "e5e4", "wrong-way", "takes only diagonally"),
        ("4k3/8/8/3pP3/8/8/8/4K3 w", "e5d6", "wrong-way", "only right after"),
        ("4k3/8/8/8/8/8/P7/4K2N w", "e1g1", "wrong-way", "The king goes one cell"),
        ("", "a1a8", "blocked", "The white pawn on Anna 2 is in the way."),
        ("", "g1e2", "blocked", "The white pawn on Eva 2 is in the way."),
        ("4k3/8/8/8/8/4n3/4P3/4K3 w", "e2e4", "blocked", "The black knight on Eva 3"),
        ("4r2k/8/8/8/8/8/P7/4K3 w", "a2a3", "in-check", "is in check from the black rook on Eva 8"),
        (
            "4r2k/8/8/8/8/8/4B3/4K3 w",
            "e2d3",
            "into-check",
            "be in check from the black rook on Eva 8",
        ),
        ("8/8/8/8/8/4k3/P7/4K3 w", "e1e2", "into-check", "the black king on Eva 3"),
        ("7k/8/8/K2pP2r/8/8/8/8 w - d6", "e5d6", "into-check", "the black rook on Hector 5"),
        ("4k3/8/8/8/8/8/8/R3K2R w Q", "e1g1", "no-castling", ": that rook has already moved"),
        ("4k3/8/8/8/8/8/8/R3K2R w -", "e1g1", "no-castling", "your king or that rook has"),
        ("rn2k3/8/8/8/8/8/8/4K3 b q", "e8c8", "no-castling", "knight on Bella 8 is in the way"),
        ("k3r3/8/8/8/8/8/8/4K2R w K", "e1g1", "no-castling", "your king is in check"),
        ("k4r2/8/8/8/8/8/8/4K2R w K", "e1g1", "no-castling", "on Felix 8 attacks Felix 1"),
        ("k5r1/8/8/8/8/8/8/4K2R w K", "e1g1", "no-castling", "on Gustav 8 attacks Gustav 1"),
        (PROMOTION, "e7e8", "must-promote", "must become your queen, rook, bishop or knight"),
        (PROMOTION, "e7d8", "must-promote", "must become your queen, rook, bishop or knight"),
        (CASTLINGS, "h1i1", "outside", "Hector 8"),
    ],
)
def test_a_refusal_teaches(fen, step, reason, said):
    refused = refusal(chess_at(fen), step)
    assert refused.reason == reason
    assert said in words_of(refused)


@pytest.mark.parametrize(
    ("cell", "face", "said"),
    [
        ("e8", "white-queen", "To promote, take your pawn off Eva 7."),
        ("e8", "black-queen", "must become your queen"),
        ("e4", "white-queen", "not in play"),
    ],
)
def test_a_piece_from_the_box_is_only_for_a_promotion(cell, face, said):
    assert said in words_of(chess_at(PROMOTION).why_not(Cell.parse(cell), Face(face), None))


@pytest.mark.parametrize("fen", [KIWIPETE, KIWIPETE.replace(" w ", " b "), EN_PASSANT])
def test_every_step_that_is_no_move_has_a_reason_in_both_languages(fen):
    now = chess_at(fen)
    legal = {str(move) for move in now.plain_moves()}
    steps = {f"{origin}{cell}" for origin in now.board for cell in cells(8) if cell != origin}
    for refused in (refusal(now, step) for step in steps - legal):
        assert refused.reason != "must-promote"  # It is what remains when nothing else is wrong.
        for language in ("en", "fr"):
            assert words_of(refused, language).endswith(".")


@pytest.mark.parametrize(
    ("fen", "move", "said"),
    [
        ("", "e2e4", "That holds the centre."),
        ("", "g1f3", "That brings a piece into play."),
        (CASTLINGS, "e1c1", "That shelters your king on Cesar 1. The rook goes to David 1."),
        (EN_PASSANT, "e5d6", "That takes a black pawn."),
        (PROMOTION, "e7e8q", "Your pawn becomes a stronger piece."),
        ("r3k3/8/8/3N4/8/8/8/4K3 w", "d5c7", "That attacks Anna 8 and Eva 8 at once."),
        ("4k3/8/8/4p3/3N4/8/8/4K3 w", "d4b3", "That piece was in danger."),
        ("4k3/8/8/2n5/8/8/1P6/4K3 w", "b2b4", "That attacks the black knight on Cesar 5."),
        ("4r2k/8/8/8/8/8/8/4K3 w", "e1d1", "That gets your king out of check."),
    ],
)
def test_a_hint_says_what_the_move_is_good_for(fen, move, said):
    now = chess_at(fen)
    assert say(now.merit(now.parse(move))) == said


def test_the_attackers_of_a_cell_are_of_either_side():
    now = chess_at("", *SCHOLARS_MATE[:5])
    assert sorted(map(str, now.attackers(Cell.parse("f7")))) == ["c4", "e8", "h5"]
    assert now.attackers(Cell.parse("j10")) == []


@pytest.mark.parametrize(
    ("fen", "cause"),
    [
        ("hello", "8 rows with / between them, and this has 1"),
        ("4k3/8/8/8/8/8/8/4K2 w", "row 1 of the FEN has 7 cells"),
        ("4k3/8/8/3T4/8/8/8/4K3 w", "row 5 of the FEN has 'T'"),
        ("4k3/8/44/8/8/8/8/4K2R w", "row 6 of the FEN has '44'"),
        ("4k3/8/8/8/8/8/8/4K2R white", "w or b says who is to move, not 'white'"),
        ("4k3/8/8/8/8/8/8/4K2R w 0-0", "castling is - or letters of KQkq"),
        ("4k3/8/8/8/8/8/8/4K2R w - e9", "en passant is - or a cell"),
        ("4k3/8/8/8/8/8/8/4K2R w - - -1 1", "ends with two counts"),
        ("4k3/8/8/8/8/8/8/4K2R w - - 0 1 e4", "ends with two counts"),
        ("8/8/8/8/8/8/8/4K2R w", "exactly one king"),
        ("4k2k/8/8/8/8/8/8/4K2R w", "exactly one king"),
        ("4k2P/8/8/8/8/8/8/4K3 w", "a pawn cannot stand"),
        ("4k3/8/8/8/8/8/PPPPPPPP/QQ2K3 w", "more pieces than its pawns"),
        ("4k2R/8/8/8/8/8/8/4K3 w", "not to move is in check"),
        ("4k3/8/8/8/8/8/8/4K2R w KQ", "allows castling"),
        ("4k3/8/8/8/8/8/8/4K2R w - e6", "allows en passant"),
        ("4k3/2N3N1/8/8/8/8/8/4K3 b", "no move could have given that check"),
        ("4k3/8/8/8/8/8/8/4K3 w", "the game is over"),
    ],
)
def test_a_bad_fen_is_refused_with_its_cause(fen, cause):
    with pytest.raises(BadInput, match=cause):
        chess_at(fen)


def test_a_fen_gives_the_mover_and_the_number_of_the_move():
    now = chess_at("4k3/8/8/8/8/8/8/4K2R  b K - 3 41\r\n")
    assert (now.mover, now.move_number(0), len(now.board)) == (2, 41, 3)


def test_the_set_has_the_pieces_for_any_promotions():
    assert chess_at("QQQQQQQQ/Q7/8/8/8/8/6pp/K5nk w").spare[Face("white-queen")] == 0
    with pytest.raises(BadInput, match="at least 8 of black-pawn"):
        GAMES["chess"].checked(TileSet(GAMES["chess"].tiles.tiles[:-1]))


def test_a_board_that_is_too_small_is_explained():
    with pytest.raises(BadInput, match="chess needs a board of size 8"):
        replace(chess_at().setup, size=6)


def test_python_chess_is_not_imported_until_a_game_of_it_begins():
    ran = in_a_new_python(
        "from tactiboard.games import GAMES",
        "print(len(dict(GAMES)['chess'].tiles.faces), 'chess' in sys.modules)",
    )
    assert ran.out == "12 False\n"


def test_without_python_chess_the_game_says_how_to_get_it():
    ran = in_a_new_python(
        "sys.modules['chess'] = None",
        "from tactiboard.games import GAMES",
        "print('chess' in GAMES, GAMES.problems())",
        "GAMES.require('chess')",
    )
    assert ran.out == "False []\n"
    assert 'pip install ".[chess]"' in ran.err
