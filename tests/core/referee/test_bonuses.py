from random import Random

import pytest

from support.games import kinds, last, position, random_move
from support.words import spoken
from tactiboard.games import GAMES
from tactiboard.model.messages import Phrase

TURN, COVER, REMOVE = (
    next(str(tile.face) for tile in GAMES["connect4"].tiles.tiles if tile.face.bonus == bonus)
    for bonus in ("turn", "cover", "remove")
)


@pytest.fixture
def table(tactile_table):
    """Seat 2 is to move."""
    table = tactile_table("connect4", missions=[])
    table.play("d4 YRRR", "e4 YYYG")
    table.notices.clear()
    return table


def test_a_bonus_is_offered_and_its_tile_is_named_before_done(table):
    table.put("d5", TURN)
    assert table.notices[-1].text == spoken("bonus.turn.offered")
    table.lift("d4")
    table.done(2)
    assert table.notices[-1].notice == "declined"
    table.put("d4", "RYRR")
    assert (table.notices[-1].notice, table.notices[-1].cell) == ("target", "d4")
    table.done(2)
    assert last(table, "played").fields["turned"] == "d4"


def test_two_missing_tiles_leave_a_removal_unclear(table):
    table.put("d5", REMOVE)
    table.lift("d4")
    table.lift("e4")
    table.done(2)
    assert table.notices[-1].notice == "declined"
    table.put("d4", "YRRR")
    assert (table.notices[-1].notice, table.notices[-1].cell) == ("target", "e4")
    table.done(2)
    assert last(table, "played").fields["removed"] == "e4"


def test_a_surrounded_tile_is_refused_as_it_lies_until_it_is_turned_back(table):
    table.play("c4 RGRR", "d5 GGGV")
    table.put("d3", TURN)
    table.lift("d4")
    table.put("d4", "RYRR")
    refused = table.notices[-1]
    assert (refused.reason, refused.cell, refused.face) == ("surrounded", "d4", "RYRR")
    table.lift("d4")
    table.put("d4", "YRRR")
    assert (table.notices[-1].notice, table.notices[-1].cell) == ("fits", "d3")


def test_a_slow_cover_ends_the_repair_that_allowed_for_it(table):
    table.lift("d4")
    table.wait(2)
    assert last(table, "repair").text == spoken("repair.empty", cell="d4")
    table.put("d4", COVER)
    table.done(2)
    assert kinds(table) == ["repair", "fits", "restored", "played", "turn"]


def test_removing_a_cover_asks_for_the_tile_beneath_as_it_lay(table):
    table.play(f"d4 {COVER}")
    table.put("e5", REMOVE)
    table.lift("d4")
    table.done(1)
    assert (last(table, "uncovered").cell, last(table, "uncovered").face) == ("d4", "YRRR")
    table.put("d4", "RYRR")
    table.wait(2)
    assert table.notices[-1].text == spoken("repair.turn", cell="d4", how=Phrase("turn-by.3"))


def test_a_removed_tile_may_be_drawn_again(table):
    table.play(f"d5 {REMOVE} e4", "c4 YYYG")
    assert last(table, "played").face == "YYYG"


def test_a_mission_names_its_cells_and_goes_back_to_the_hand_with_its_move(tactile_table):
    table = tactile_table("connect4", missions=["square-R", "line-V", "line-G", "ell-G", "ell-V"])
    table.play("d4 YRRR")
    for _ in range(2):
        table.notices.clear()
        table.play("e4 RGRR")
        assert kinds(table) == ["fits", "played", "mission", "dealt", "turn"]
        assert last(table, "mission").fields["cells"] == ["d4", "e4"]
        assert last(table, "dealt").mission == "ell-V"
        table.lift("e4")
        table.done(1)
        table.done(2)


def test_equal_faces_may_repeat_in_a_deck(tactile_table, command, tmp_path):
    (deck := tmp_path / "deck.csv").write_text("face\nRRRR\nRRRR\nrrrr\nGGGG\n")
    command("tiles", "assign", deck, "--game", "connect4")
    table = tactile_table("connect4", tiles=deck, variants=["young"])
    table.play("d4 RRRR", "e4 RRRR", "f4 RRRR", "d5 GGGG")
    assert last(table, "over").winner == 1


def arrange(table, lying, wanted, *, pad):
    """Makes the board as wanted, the lifting first."""
    for cell in [cell for cell in lying if lying[cell] != wanted.get(cell)]:
        table.lift(str(cell))
    for cell in [cell for cell in wanted if wanted[cell] != lying.get(cell)]:
        if pad:
            table.put("pad", str(wanted[cell]))
        table.put(str(cell), str(wanted[cell]))


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("board", ["hall", "reed"])
def test_any_move_is_read_from_the_sensors_and_can_be_taken_back(table_with, board, seed):
    random, pile = Random(seed), list(map(str, GAMES["connect4"].shuffled_cards(seed)))
    players = 2 if board == "reed" else 3 + seed
    table = table_with(game="connect4", board=board, size=6, players=players, missions=pile)
    past = [position("connect4", size=6, players=players, missions=pile)]
    while not past[-1].over:
        if len(past) > 1 and random.random() < 0.3:
            now = past.pop()
            arrange(table, now.board, past[-1].board, pad=board == "reed")
            table.done(past[-1].mover)
            table.done(past[-1].mover % players + 1)
            assert kinds(table)[-2:] == ["undone", "turn"]
        else:
            move = random_move(past[-1], random)
            table.play(str(move))
            past.append(past[-1].after(move))
    assert last(table, "over").winner == past[-1].winner
