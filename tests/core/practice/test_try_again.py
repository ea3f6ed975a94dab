import pytest

from support.dull_computer import lay_computers_tile, make_dull, win
from support.four import moves
from support.games import kinds, last, malformed, position, random_game
from support.internals import hands_of, match_of, running, submit
from tactiboard.games import Cell
from tactiboard.model.events import Resign
from tactiboard.model.standing import FindRecord, Tally
from tactiboard.storage.archive import Archive
from tactiboard.storage.standing import record_of, stored_games

LOST_ON_MOVE_6 = moves("a1 a3 b1 b3 c1 f6 d1")
# White's queen takes a pawn at the end, and Black's third move let her.
SCHOLARS_MATE = ["e2e4", "e7e5", "f1c4", "b8c6", "d1h5", "g8f6", "h5f7"]


def go_back(table, seat):
    """Chooses Try again, and mends only the cells that the table names."""
    finished, shape = match_of(table), running(table).controller.shape
    table.select(seat, "try-again")
    begun = next(
        n for n in reversed(table.notices) if "move" in n.fields and n.notice == "try-again"
    )
    target = finished.positions[begun.fields["move"] - 1].board
    for _ in range(100):
        if match_of(table) is not finished:
            return
        told, heard = table.notices[-1], len(table.notices)
        cell, lying = Cell.parse(told.cell), hands_of(table).lying
        face = target.get(cell)
        for each in filter(None, (told.fields.get("source"), cell in lying and told.cell)):
            table.lift(each)
        if face and shape.has_pad:
            table.put("pad", face)
            table.lift("pad")
        if face:
            table.put(cell, face)
        if len(table.notices) == heard:
            table.done(seat)
    raise AssertionError("the board never came back")


@pytest.mark.parametrize("board", ["hall", "reed", "reader", "presence", "polarity", "none"])
def test_a_game_goes_on_from_its_turning_point_on_any_board(tactile_table, tmp_path, board):
    table = tactile_table("four", board=board, home=tmp_path, record=tmp_path / "r.jsonl")
    table.play(*LOST_ON_MOVE_6)
    finished = Archive(tmp_path).game(1)
    go_back(table, 2)
    assert (last(table, "resumed").fields["moves"], last(table, "turn").seat) == (5, 2)
    table.play(moves("a1 a3 b1 b3 c1 d1")[-1])
    table.wait(3)
    heard = [notice.text for notice in table.notices]
    assert "repair" not in kinds(table)
    with table.switched_off():
        assert [n.text for n in tactile_table.replay(tmp_path / "r.jsonl").notices] == heard
    first, second = Archive(tmp_path).games()
    assert (first.record, first.winner) == (finished.record, 1)
    assert (len(second.record.moves), second.over) == (6, False)


@pytest.mark.parametrize("board", ["hall", "presence", "polarity", "none"])
def test_a_piece_that_was_taken_comes_back(tactile_table, board):
    table = tactile_table("chess", board=board)
    table.play(*SCHOLARS_MATE)
    go_back(table, 2)
    table.play("g7g6", "h5f3")
    assert [str(move) for move in match_of(table).moves] == [*SCHOLARS_MATE[:5], "g7g6", "h5f3"]


@pytest.mark.parametrize(
    ("game", "variants", "lang"), [("quads", [], "fr"), ("connect4", ["young"], "en")]
)
def test_a_long_game_comes_back_as_it_was(tactile_table, game, variants, lang):
    table = tactile_table(game, variants=variants, lang=lang, coach=True)
    table.play(*random_game(position(game, variants=variants), 1))
    finished, turned = match_of(table), last(table, "turning-point").fields
    go_back(table, 1)
    kept = turned["move"] - (2 if turned["turn"] == "unstoppable" else 1)
    assert match_of(table).position.board == finished.positions[kept].board
    assert hands_of(table).lying == finished.positions[kept].board
    assert ("welcome" in kinds(table)[-5:], malformed(table.notices)) == (False, [])


def test_menu_leaves_with_no_new_game(tactile_table, tmp_path):
    table = tactile_table("four", home=tmp_path)
    table.play(*LOST_ON_MOVE_6)
    table.select(2, "try-again")
    table.lift(table.notices[-1].cell)
    table.menu()
    assert (match_of(table).position.over, len(Archive(tmp_path).games())) == (True, 1)
    go_back(table, 2)
    assert len(hands_of(table).lying) == len(match_of(table).moves) == 5


def test_a_second_try_leaves_the_record_as_it_is(tactile_table, tmp_path, monkeypatch):
    make_dull(monkeypatch)
    table = tactile_table("four", computers=[2], level=1, home=tmp_path)
    for own in moves("a1 f6 b1 e6 c1 d6 c3")[::2]:
        table.play(own)
        lay_computers_tile(table)
    assert last(table, "over").winner == 2
    go_back(table, 1)
    win(table)
    record = record_of(stored_games(tmp_path, simulated=False), FindRecord("four", ""))
    assert record.tallies == (Tally(1, 0, 0, 1),)


@pytest.mark.parametrize(("cells", "kept"), [("c3 a6 d3 f6 b3", 3), ("c3 a6 d4", 1)])
def test_a_resigned_game_goes_back_to_the_last_chance_or_the_last_move(tactile_table, cells, kept):
    table = tactile_table("four")
    table.play(*moves(cells))
    submit(table, Resign(2))
    go_back(table, 2)
    assert (len(match_of(table).moves), match_of(table).position.over) == (kept, False)
