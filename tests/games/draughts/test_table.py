"""Draughts and checkers at the table, on each kind of board."""

import pytest

from support.draughts import by_hand, carry_out, square
from support.games import kinds, last, malformed, notices_of, position, random_game
from support.internals import hands_of, match_of, perform, submit
from support.partners import exchange, partners
from support.words import player, says, spoken
from tactiboard.games import GAMES, BadInput, Cell, Phrase
from tactiboard.model.events import TakeBack
from tactiboard.output.braille.wording import braille_wording

SENSING = [("draughts", "presence"), ("draughts", "polarity"), ("checkers", "hall")]
EVERY = [*SENSING, ("checkers", "presence"), ("draughts", "none"), ("checkers", "none")]
MAN = {"draughts": "white-man", "checkers": "black-man"}
# Seat 1 takes two, and the way is origin, first prey, stop, second prey, goal.
DOUBLE = {
    "draughts": ("W:W33,50:B28,18,1", (33, 28, 22, 18, 13)),
    "checkers": ("B:W14,23,32:B9,4", (9, 14, 18, 23, 27)),
}
CROWNING = {"draughts": ("W:W13,50:B8,25", "13x2"), "checkers": ("B:W26,21:B22,4", "22x31")}
TWO_WAYS = "W:WK47:B42,29,19,14,31,1"
ROUND_TRIP = "W:W38:B32,22,23,33,1"


def played(table):
    return [notice.fields["move"] for notice in notices_of(table, "played")]


@pytest.mark.parametrize(("game", "board"), SENSING)
@pytest.mark.parametrize(
    "order",
    [
        "-{0} +{4} -{1} -{3}",
        "-{3} -{1} -{0} +{4}",
        "-{0} +{2} -{1} -{2} +{4} -{3}",
        "-{1} -{0} +{2} -{3} -{2} +{4}",
    ],
    ids=["then the prey", "prey first", "jump by jump", "prey ahead of each jump"],
)
def test_a_multiple_capture_is_made_slowly_in_any_order(table_with, game, board, order):
    fen, way = DOUBLE[game]
    table = table_with(game=game, board=board, fen=fen)
    *steps, final = order.format(*way).split()
    for step in steps:
        by_hand(table, game, step, MAN[game])
        table.wait(2.5)
    table.done(1)
    by_hand(table, game, final, MAN[game])
    table.done(1)
    assert (played(table), kinds(table).count("declined")) == ([f"{way[0]}x{way[4]}"], 1)
    assert not {"refused", "repair"} & set(kinds(table))
    move = Phrase("move.capture.several", source=way[0], cell=way[4], taken=(way[1], way[3]))
    assert last(table, "played").text == spoken(
        "game.draughts.played.move", who=player(1), move=move
    )


@pytest.mark.parametrize(
    ("game", "fen", "steps", "piece", "why"),
    [
        (
            "draughts",
            "",
            "-18 +23",
            "black-man",
            spoken("game.draughts.reason.not-yours", own=Phrase("colour.white")),
        ),
        ("draughts", "", "-32 +22", "white-man", spoken("game.draughts.reason.man")),
        ("draughts", "W:WK46:B1,2", "-46 +47", "white-king", spoken("game.draughts.reason.king")),
        ("checkers", "B:W32:BK1", "-1 +10", "black-king", spoken("game.checkers.reason.king")),
        (
            "draughts",
            "W:W27,28,50:B22",
            "-50 +45",
            "white-man",
            spoken("game.draughts.reason.must-take", takers=Phrase("or", first=27, others=28)),
        ),
        (
            "draughts",
            "W:W33,47:B28,18,42",
            "-47 +38",
            "white-man",
            spoken("game.draughts.reason.must-take-more", most=2, takers=33),
        ),
        (
            "checkers",
            "B:W14,23:B9,4",
            "-4 +8",
            "black-man",
            spoken("game.checkers.reason.must-take", takers=9),
        ),
        ("draughts", "W:W33:B1", "+28", "white-man", spoken("game.draughts.reason.extra")),
    ],
)
def test_a_refusal_teaches(tactile_table, game, fen, steps, piece, why):
    table = tactile_table(game, board="presence", fen=fen)
    by_hand(table, game, steps, piece)
    table.done(1)
    assert why in last(table, "refused").text
    assert (kinds(table)[-1], played(table)) == ("declined", [])


def test_a_light_square_is_refused_and_never_felt_as_a_numbered_one(tactile_table):
    table = tactile_table("draughts")
    perform(table, "lift d4", "put d5 white-man")
    assert last(table, "refused").reason == "light-square"
    game = GAMES["draughts"]
    assert game.numbers(Cell.parse("d5"))[:2] not in map(game.numbers, game.squares)


def test_a_hall_board_waits_for_the_king_and_a_switch_trusts_the_crowning(tactile_table):
    for board in ("presence", "hall"):
        table = tactile_table("checkers", board=board, fen=CROWNING["checkers"][0], lang="fr")
        by_hand(table, "checkers", "-22 -26 +31", "black-man")
        if board == "hall":
            assert last(table, "refused").reason == "crown"
            by_hand(table, "checkers", "-31 +31k", "black-man")
        table.done(1)
        assert last(table, "played").text.endswith("22 à 31, prise de 26, et dame.")


@pytest.mark.parametrize("board", ["presence", "polarity"])
def test_a_capture_may_end_where_it_began(tactile_table, board):
    table = tactile_table("draughts", board=board, fen=ROUND_TRIP)
    by_hand(table, "draughts", "-38 +29 -29 +18 -18 +27 -27 +38 -33 -23 -22 -32", "white-man")
    table.done(1)
    assert not {"refused", "repair"} & set(kinds(table))
    move = Phrase("move.round-trip", source=38, taken=(32, 22, 23, 33))
    assert last(table, "played").text == spoken(
        "game.draughts.played.move", who=player(1), move=move
    )


def test_the_pieces_that_are_lifted_tell_two_captures_apart(tactile_table):
    table = tactile_table("draughts", fen=TWO_WAYS)
    by_hand(table, "draughts", "-47 +36 -42 -29 -14 -31", "white-king")
    table.done(1)
    assert played(table) == ["47x38x20x9x36"]


def test_with_no_sensors_the_table_asks_which_of_two_captures(tactile_table):
    table = tactile_table("draughts", board="none", fen=TWO_WAYS)
    perform(table, "type 1 4736", "done 1", "ask 1", "done 1")
    assert last(table, "fits").text.count("42") == 1
    assert [each.text.rpartition("taking ")[2] for each in notices_of(table, "choice")] == [
        "42, 29, 19 and 31.",
        "42, 29, 14 and 31.",
    ]
    assert played(table) == ["47x38x20x9x36"]


@pytest.mark.parametrize(("game", "board"), SENSING)
def test_a_crowning_capture_is_taken_back_by_putting_the_board_back(tactile_table, game, board):
    fen, move = CROWNING[game]
    table = tactile_table(game, board=board, fen=fen)
    before = match_of(table).position
    table.play(move)
    table.lift(last(table, "played").cell)
    for cell in before.board.keys() - hands_of(table).lying.keys():
        table.put(str(cell), str(before.board[cell]))
    perform(table, "done 1", "done 2")
    assert (kinds(table)[-2:], match_of(table).position) == (["undone", "turn"], before)
    table.play(move)


def test_with_no_sensors_a_move_is_taken_back_and_the_pieces_are_asked_for(tactile_table):
    table = tactile_table("draughts", board="none", fen=CROWNING["draughts"][0])
    table.play("13x2")
    submit(table, TakeBack())
    asked = set()
    while (told := table.notices[-1]).notice in ("repair", "clear"):
        asked.add(told.cell)
        table.done(1)
    assert asked == {str(square("draughts", number)) for number in (13, 8, 2)}
    assert (kinds(table)[-1], match_of(table).moves) == ("restored", [])


@pytest.mark.parametrize(("game", "board"), EVERY)
def test_a_game_from_fen_goes_on_after_a_power_cut_to_its_end(table_with, game, board):
    fen = {"draughts": "B:W31-34,K50:B16-19", "checkers": "W:W21-23,K30:B9-12"}[game]
    table = table_with(game=game, board=board, fen=fen, lang="fr")
    moves = random_game(position(game, fen=fen), seed=2)
    table.play(*moves[:5])
    with table.switched_off():
        pass
    table.play(*moves[5:])
    assert played(table) == moves[5:]
    assert last(table, "over").winner == position(game, *moves, fen=fen).winner
    assert not {"repair", "refused", "declined"} & set(kinds(table))
    assert malformed(each for each in table.notices if each.notice != "typed" and each.cue) == []


@pytest.mark.parametrize(("game", "board"), EVERY)
def test_the_computers_crowning_is_told_in_steps_and_made_for_it(tactile_table, game, board):
    fen, move = CROWNING[game]
    table = tactile_table(game, board=board, fen=fen, computers=[1], level=3)
    origin, goal = move.split("x")
    told = last(table, "computer")
    assert says(told, "computer.move", who=Phrase("who.computer"))
    assert says(told, "game.draughts.lay.move", source=origin, cell=goal)
    assert says(told, "lay.then-change")
    table.done(2) if board == "none" else carry_out(table, told)
    assert played(table) == [move]


def test_the_computers_round_trip_is_told_whole(tactile_table):
    table = tactile_table("draughts", fen=ROUND_TRIP, computers=[1])
    assert says(last(table, "computer"), "game.draughts.move.round-trip", source=38)
    carry_out(table, last(table, "computer"))
    assert played(table) == ["38x38"]


def test_ask_finds_the_pieces_by_runs_of_squares_and_then_a_shot(tactile_table):
    table = tactile_table("draughts", fen="W:W32,38,43:B1-5,19,23,31")
    perform(table, *["ask 1"] * 6)
    said = " ".join(each.text for each in table.notices)
    men, squares = Phrase("pieces.black-man", count=8), (Phrase("run", first=1, last=5), 19, 23, 31)
    assert spoken("game.draughts.pieces-on", pieces=men, cells=squares) in said
    hint = spoken("game.draughts.hint.good.move", move=Phrase("move.step", source=32, cell=28))
    assert f"{hint} {spoken('game.draughts.why.shot')}" in said


@pytest.mark.parametrize(("game", "board"), SENSING)
def test_a_puzzle_of_two_moves_is_set_up_and_solved(tactile_table, game, board):
    table = tactile_table(game, board=board, fen=DOUBLE[game][0])
    table.select(1, "practice", "win-in-two")
    hands_of(table).sweep(list(hands_of(table).lying))
    table.wait(2.5)
    while "aim" not in (told := table.notices[-1]).fields:
        table.put(told.cell, told.face)
    assert len(hands_of(table).lying) <= 6
    perform(table, *["ask 1"] * 3)
    carry_out(table, table.notices[-1])
    table.done(1)
    assert [each.fields["solved"] for each in table.notices if "solved" in each.fields] == [True]


def test_the_turning_point_is_numbered_as_in_the_record(tactile_table):
    table = tactile_table("draughts", fen="W:W37,38:B13,14")
    table.play("38-32", "14-19", "32-28", "19-23", "28x8")
    table.select(1, "practice", "turning-point")
    told = last(table, "turning-point")
    move, better = Phrase("move.step", source=19, cell=23), Phrase("move.step", source=13, cell=18)
    assert says(told, "turned", n=2)
    assert says(told, "game.draughts.played.move", who=player(2), move=move)
    assert says(told, "game.draughts.turned.mistake.move", better=better)


def test_a_third_repetition_is_offered_as_a_draw(tactile_table):
    table = tactile_table("checkers", board="presence", fen="B:WK32:BK1")
    table.play(*("1-5", "32-28", "5-1", "28-32") * 2)
    assert kinds(table).count("claim") == 1
    assert says(last(table, "claim"), "game.draughts.draw.repetition")
    perform(table, "menu", "ask 1", "done 1")
    assert last(table, "over").text == f"{spoken('claim.made')} {spoken('over.draw')}"


@pytest.mark.parametrize(
    ("game", "moves"),
    [
        ("draughts", ["32-28", "19-23", "28x19", "14x23"]),
        ("checkers", ["11-15", "22-18", "15x22", "25x18"]),
    ],
)
def test_it_is_played_at_a_distance(tactile_table, game, moves):
    lyon, paris = partners(tactile_table, game, board="presence")
    for number, move in enumerate(moves):
        mover, other = (paris, lyon) if number % 2 else (lyon, paris)
        mover.play(move)
        exchange(lyon, paris, rounds=1)
        carry_out(other.table, other.told("remote")[-1])
        exchange(lyon, paris, rounds=1)
    assert lyon.moves == paris.moves == moves


def test_a_board_that_is_too_small_is_explained(tactile_table):
    with pytest.raises(BadInput, match="draughts needs a board of size 10"):
        tactile_table("draughts", board="hall")


@pytest.mark.parametrize("game", ["draughts", "checkers"])
def test_braille_writes_a_move_as_players_do(game):
    now = position(game, fen=CROWNING[game][0])
    (move,) = now.plain_moves()
    words, taken = braille_wording("en", game), GAMES[game].squares[move.taken[0]]
    assert words.say(now.describe(move)) == f"{move} ({taken}) king"
    assert [words.say(Phrase(f"sign.{colour}-king")) for colour in ("white", "black")] == ["K", "k"]
