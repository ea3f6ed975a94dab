import pytest

from support.games import kinds, last, notices_of, position, random_game
from support.internals import hands_of, match_of, submit
from support.partners import exchange, partners
from support.words import says, spoken
from tactiboard.games import GAMES
from tactiboard.model.events import NewGame, TakeBack
from tactiboard.model.messages import Phrase
from tactiboard.model.notation import Cell
from tactiboard.model.tiles.codes import SAFE_SUMS, flipped, strength

BLACK, WHITE = "black-disc", "white-disc"
# The shortest game with a pass: after it, black has no move.
TO_A_PASS = ("d3", "c3", "b3", "b2", "f5", "a3", "a1", "c1")


@pytest.fixture
def table(tactile_table):
    table = tactile_table("othello")
    table.notices.clear()
    return table


def flip(table, cell, face):
    table.lift(cell)
    table.put(cell, face)


def count(now, depth):
    return sum(count(now.after(move), depth - 1) for move in now.legal_moves()) if depth else 1


def test_the_moves_from_the_start_are_as_many_as_published():
    assert [count(position("othello"), depth) for depth in range(1, 7)] == [
        4,
        12,
        56,
        244,
        1396,
        8200,
    ]


def test_a_disc_that_is_turned_over_has_a_safe_code_of_its_own():
    tiles = GAMES["othello"].tiles
    back = flipped(front := tiles.tiles[0].code)
    assert (strength(front), strength(back)) == SAFE_SUMS
    assert [str(tiles.face_of[code]) for code in (front, back)] == [BLACK, WHITE]


def fits_then_flip(cell, flipped):
    return f"{spoken('fits', cell=cell)} {spoken('lay.then-flip', cells=flipped)}"


def test_a_move_fits_once_its_discs_are_flipped_and_takes_as_long_as_it_takes(table):
    table.put("f5", BLACK)
    assert table.notices[-1].text == fits_then_flip("f5", "e5")
    table.lift("e5")
    table.wait(10)
    table.done(1)
    table.put("e5", BLACK)
    table.done(1)
    assert kinds(table) == ["guide", "declined", "fits", "played", "turn"]
    played = last(table, "played")
    assert (played.fields["move"], played.fields["changes"]) == ("f5", {"f5": BLACK, "e5": BLACK})


def test_the_flips_may_come_before_the_disc(table):
    with table.expect_silence():
        flip(table, "e5", BLACK)
        table.wait(5)
    table.put("e6", BLACK)
    assert kinds(table) == ["fits"]


@pytest.mark.parametrize(
    ("variants", "cell", "face", "reason"),
    [
        ([], "a1", BLACK, "no-flip"),
        ([], "f5", WHITE, "not-yours"),
        (["small"], "h8", BLACK, "outside"),
    ],
)
def test_a_disc_is_refused_for_a_reason(tactile_table, variants, cell, face, reason):
    table = tactile_table("othello", variants=variants)
    table.put(cell, face)
    table.done(1)
    assert [each.reason for each in table.notices[-2:]] == [reason, "refused"]


def test_a_disc_that_is_flipped_by_mistake_holds_up_done_and_is_asked_back(table):
    table.put("f5", BLACK)
    flip(table, "e5", BLACK)
    flip(table, "d4", BLACK)
    table.done(1)
    table.wait(2)
    assert kinds(table)[-2:] == ["declined", "repair"]
    assert table.notices[-1].text == spoken("game.othello.repair.flip", cell="d4")
    flip(table, "d4", WHITE)
    table.done(1)
    assert last(table, "played").cell == "f5"


def test_a_player_with_no_move_is_told_so_and_skipped(table):
    table.play(*TO_A_PASS)
    assert [(each.notice, each.seat) for each in table.notices[-3:]] == [
        ("played", 2),
        ("skipped", 1),
        ("turn", 2),
    ]


def test_the_starting_discs_are_asked_for_one_by_one(table):
    for cell in ("d4", "e5", "d5"):
        table.lift(cell)
    table.put("a1", WHITE)
    table.notices.clear()
    submit(table, NewGame())
    table.lift("a1")
    while (asked := table.notices[-1]).notice == "repair":
        table.put(asked.cell, asked.face)
    assert kinds(table)[-2:] == ["restored", "turn"]
    assert [(each.cell, each.face) for each in table.notices[1:-2]] == [
        ("a1", None), ("d4", WHITE), ("d5", BLACK), ("e5", WHITE)
    ]  # fmt: skip
    table.play("f5")


def test_a_move_is_taken_back_by_putting_the_board_back(table):
    table.play("f5")
    table.lift("f5")
    flip(table, "e5", WHITE)
    table.done(1)
    table.done(2)
    assert kinds(table)[-2:] == ["undone", "turn"]
    table.play("e6")


@pytest.mark.parametrize("board", ["reed", "reader"])
def test_where_no_sensor_sees_a_flip_it_is_told_and_trusted(tactile_table, board):
    table = tactile_table("othello", board=board, size=6)
    if board == "reader":
        table.put("pad", BLACK)
        table.choose("e4")
    else:
        table.put("e4", BLACK)
    assert (table.notices[-1].notice, table.notices[-1].text) == (
        "fits",
        fits_then_flip("e4", "d4"),
    )
    table.done(1)
    submit(table, TakeBack())
    table.lift("e4") if board == "reed" else table.done(1)
    flip_it = spoken("game.othello.repair.flip", cell="d4")
    assert table.notices[-1].text == f"{flip_it} {spoken('press-done')}"
    table.done(1)
    assert table.notices[-1].notice == "restored"


def test_the_computers_move_is_led_a_cell_at_a_time(tactile_table):
    table = tactile_table("othello", computers=[1])
    (cell, _), (flipped_cell, _) = last(table, "computer").fields["changes"].items()
    table.put(cell, WHITE)
    assert (table.notices[-1].cue, table.notices[-1].fields["fix"]) == ("no", "flip")
    flip(table, cell, BLACK)
    assert (table.notices[-1].notice, table.notices[-1].cell) == ("guide", flipped_cell)
    flip(table, flipped_cell, BLACK)
    assert kinds(table)[-2:] == ["played", "turn"]


@pytest.mark.parametrize("board", ["hall", "reed", "reader"])
def test_a_whole_game_goes_on_after_a_power_cut(table_with, board):
    table = table_with(game="othello", board=board, size=6)
    moves = random_game(position("othello", size=6), 1)
    table.play(*moves[:10])
    with table.switched_off():
        pass
    table.play(*moves[10:])
    assert [each.fields["move"] for each in notices_of(table, "played")] == moves[10:]
    assert last(table, "over").winner == position("othello", *moves, size=6).winner
    assert not {"repair", "refused", "declined"} & set(kinds(table))


def test_it_is_played_at_a_distance_even_past_a_pass(tactile_table):
    lyon, paris = partners(tactile_table, "othello")
    for move in (*TO_A_PASS, "e3"):
        for player in (lyon, paris)[:: 1 if match_of(lyon.table).position.mover == 1 else -1]:
            player.play(move)
            exchange(lyon, paris, rounds=1)
    assert lyon.moves == paris.moves == [*TO_A_PASS, "e3"]


def test_a_switch_that_saw_a_disc_leave_and_return_asks_for_its_flip_no_more(tactile_table):
    table = tactile_table("othello", board="reed", computers=[2], level=1)
    table.put("c2", "black-disc")
    with table.expect_silence():
        table.lift("c3")
        table.put("c3", "black-disc")
    table.done(1)
    laid, flipped = table.notices[-1].fields["changes"]
    table.put(laid, "white-disc")
    table.lift(flipped)
    table.put(flipped, "white-disc")
    assert [notice.notice for notice in table.notices[-2:]] == ["played", "turn"]


def test_after_a_puzzle_a_reader_has_the_board_put_back_and_then_the_computers_disc(tactile_table):
    table = tactile_table("othello", board="reader", computers=[2], level=1)
    table.play("f5")
    wanted = last(table, "computer")
    table.select(1, "practice")
    table.done(1)
    table.menu()
    asked = {}
    while (told := table.notices[-1]).notice == "repair":
        asked[told.cell] = told.face
        table.done(1)
    assert asked == dict.fromkeys(("d5", "e4", "e5", "f5"), "black-disc") | {"d4": "white-disc"}
    table.put("pad", "white-disc")
    table.done(1)
    assert last(table, "played").move == wanted.move


@pytest.mark.parametrize("board", ["presence", "polarity", "none"])
def test_the_discs_to_flip_are_told_and_only_a_pole_is_waited_for(tactile_table, board):
    table = tactile_table("othello", board=board)
    table.type(1, "65") if board == "none" else table.put("f5", BLACK)
    assert table.notices[-1].text == fits_then_flip("f5", "e5")
    table.done(1)
    assert ("played" in kinds(table)) == (board != "polarity")


def test_it_counts_discs_and_no_hint_calls_a_flip_a_score(table):
    for _ in range(6):
        table.ask(1)
    said = " ".join(notice.text for notice in table.notices)
    discs, cells = Phrase("pieces.black-disc", count=2), (Cell.parse("d5"), Cell.parse("e4"))
    assert spoken("game.othello.pieces-on", pieces=discs, cells=cells) in said
    assert says(said, "hint.good")
    of_points = ("score", "score.own", "why.scores", "why.scores.shape", "suggest.scores")
    assert [key for key in of_points if says(said, key)] == []


def test_the_computer_makes_no_move_before_the_four_discs_lie_there(tactile_table):
    table = tactile_table("othello", computers=[1], level=1)
    hands_of(table).sweep(list(hands_of(table).lying))
    table.notices.clear()
    submit(table, NewGame())
    for _ in range(4):
        assert "computer" not in kinds(table)
        table.put(table.notices[-1].cell, table.notices[-1].face)
    assert kinds(table)[-3:] == ["restored", "turn", "computer"]
