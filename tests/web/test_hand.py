"""Playing on a simulated board with the console's buttons."""

import pytest

from support.words import named, page_says, spoken, written
from tactiboard.model.notation import Cell, Face, Move
from web.fetching import on_offer, press, with_bonus


def holding(face):
    return written("hand.holds", face=named(Face.parse(face)))


def test_a_trial_is_turned_moved_lifted_and_played(serve):
    served = serve()
    served.play("c3 PPPP", "e5 XXXX")
    assert len(on_offer(served)) == 17
    assert all("L" in face.marks for face in on_offer(served))
    assert press(served, "pick LPXP").startswith(holding("LPXP"))
    press(served, "touch a1", "touch c4", "turn")
    assert [each.reason for each in served.told("refused")] == ["isolated", "mismatch"]
    assert press(served, "touch c4").startswith(holding("PLPX"))
    assert page_says(served.act("touch", cell="c3").json()["said"], "hand.cell-taken", cell="c3")
    press(served, "touch c4", "done")
    assert served.match.moves[-1] == Move.parse("c4 PLPX")


def test_nonsense_moves_nothing_and_says_why(serve):
    served = serve()
    for fields, cause in [
        ({"verb": "touch", "cell": "c3"}, "Take a tile first"),
        ({"verb": "touch", "cell": "c3\nmenu"}, "cells run from a1 to f6"),
        ({"verb": "pick", "face": "DDDP"}, "not there to be taken"),
        ({"verb": "done", "seat": "5"}, "from 1 to 4"),
        ({"verb": "draw"}, "nothing to draw"),
        ({"verb": "computer"}, "not waiting to play"),
        ({"verb": "pad"}, "cannot do that"),
        ({"verb": "unplug"}, "cannot do that"),
    ]:
        assert cause in served.act(**fields).json()["said"]
    assert [each.notice for each in served.notices] == ["web", "ready", "turn"]


def test_a_tile_is_drawn_blind_and_only_once(serve):
    served = serve(game="connect4", variants=("double-draw",))
    assert on_offer(served) == []
    press(served, "draw", "touch c3", "done", "draw")
    drawn = on_offer(served)
    assert len(drawn) == 2
    assert served.act("draw").status_code == 409
    press(served, "touch c4", "done")
    assert on_offer(served) == []
    served.act("take-back", moves=2)
    press(served, "tidy")
    assert on_offer(served) == drawn


def test_each_bonus_can_be_used(serve, stacked):
    served = serve(game="connect4")
    turn, cover, remove = (with_bonus(served, name) for name in ("turn", "cover", "remove"))
    stacked("RYGV", str(turn), str(cover), str(remove))
    served.start_game("connect4")
    press(served, "draw", "touch c3", "done")
    first = served.match.position.board[Cell.parse("c3")]
    press(served, "draw", "touch c4", "turn c3", "done")
    press(served, "draw", "touch c3", "done")
    assert on_offer(served) == []
    press(served, "draw", "touch d4", "touch c3", "done")
    assert on_offer(served) == [first.design]
    press(served, "tidy")
    assert list(map(str, served.match.moves[1:])) == [
        f"c4 {turn} c3 {first.turned()}",
        f"c3 {cover}",
        f"d4 {remove} c3",
    ]
    assert served.sim.gestures.hands.lying == served.match.position.board
    assert on_offer(served) == []


def test_a_reed_board_wants_its_pad(serve):
    served = serve(board="reed")
    press(served, "pick PPPP", "touch c3")
    assert served.notices[-1].notice == "unnamed"
    assert page_says(served.http.get(""), "cell.unnamed", cell="c3")
    press(served, "touch c3", "pad", "touch c3", "touch d4", "done")
    assert served.match.moves == [Move.parse("d4 PPPP")]


@pytest.mark.parametrize(
    "options",
    [
        {"game": "quads", "board": "reed"},
        {"game": "connect4", "variants": ("double-draw", "young"), "board": "reed"},
        {"game": "connect4", "seed": 4},
        {"game": "connect4", "seed": 4, "board": "reader"},
    ],
)
def test_one_button_plays_for_the_computer_to_the_end_of_a_game(serve, options):
    served = serve(computers=(1, 2), level=2, **options)
    while not served.match.position.over:
        moves = len(served.match.moves)
        said = press(served, "computer")
        assert len(served.match.moves) == moves + 1 or "thinking" in said
    on_the_board = {} if options.get("board") == "reader" else served.match.position.board
    assert served.sim.gestures.hands.lying == on_the_board
    assert not served.told("declined") + served.told("warning")


def test_a_computer_whose_move_was_taken_back_plays_again(serve):
    served = serve(computers=(1,))
    press(served, "computer")
    served.act("take-back", moves=1)
    press(served, "computer")
    assert len(served.told("played")) == 2


def test_the_menu_works_and_counting_offers_every_tile(serve):
    served = serve(game="connect4")
    press(served, "menu")
    served.act("select", item="table")
    assert on_offer(served) == []
    served.act("select", item="count")
    assert set(on_offer(served)) == set(served.match.setup.tiles.copies)
    press(served, f"pick {on_offer(served)[0]}", "touch a1")
    assert served.notices[-1].text == spoken("count.to-go", count=54)


def test_on_a_simulated_reader_the_page_gives_the_cell_and_the_bonus(serve, stacked):
    served = serve(game="connect4", board="reader")
    turn = with_bonus(served, "turn")
    stacked("RYGV", str(turn))
    served.start_game("connect4")
    first = Face.parse("RYGV").design
    press(served, "draw", "touch a1", "touch c3", "turn", "done")
    assert on_offer(served) == []
    press(served, "draw", "touch c4", "touch c3", "touch c3", "done")
    moves = [f"c3 {first.turned()}", f"c4 {turn} c3 {first.turned(3)}"]
    assert list(map(str, served.match.moves)) == moves
