import pytest

from support.four import ROUGH, SMOOTH, moves
from support.games import kinds, last
from support.internals import hands_of
from support.words import named, says, spoken
from tactiboard.games import GAMES, Cell, Face
from tactiboard.model.messages import Phrase


def lay(table, notice, pad=False):
    if pad:
        table.put("pad", notice.face)
        table.lift("pad")
    table.put(notice.cell, notice.face)


def set_up(table, pad=False):
    """Does as it is told until the puzzle is set. Returns the cells that it has filled."""
    filled = []
    while "aim" not in (told := table.notices[-1]).fields:
        if told.cue == "repair":
            table.lift(told.cell)
        else:
            if Cell.parse(told.cell) in hands_of(table).lying:
                table.lift(told.cell)
            if source := told.fields.get("source"):
                assert not says(told, "repair.move")
                table.lift(source)
            lay(table, told, pad)
            filled.append(told.cell)
    return filled


def answer(table, seat=1):
    """The third press of ASK gives the answer away."""
    for _ in range(3):
        table.ask(seat)
    return table.notices[-1]


def is_solved(table):
    return [n.fields["solved"] for n in table.notices if "solved" in n.fields][-1]


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize(("lang", "seat"), [("en", 1), ("fr", 2)])
def test_a_puzzle_is_set_up_and_solved_by_ear(tactile_table, game, lang, seat):
    table = tactile_table(game, lang=lang)
    table.select(seat, "practice", "win")
    set_up(table)
    filled = set(map(str, hands_of(table).lying))
    assert 2 <= len(filled) <= 9
    for cell, face in answer(table, seat).fields["changes"].items():
        if cell in filled:
            table.lift(cell)
        if face:
            table.put(cell, face)
    table.done(seat)
    assert is_solved(table)
    assert "played" not in kinds(table)
    assert not [n.text for n in table.notices if "puzzle." in n.text or "{" in n.text]


@pytest.mark.parametrize("aim", ["win", "block", "win-in-two"])
def test_a_wrong_answer_may_be_mended_and_another_puzzle_follows(tactile_table, aim):
    table = tactile_table("four")
    table.select(1, "practice", aim)
    filled = set_up(table)
    table.done(1)
    assert table.notices[-1].text == spoken("declined.no-tile")
    right = answer(table)
    corner = next(cell for cell in ("a1", "f6", "a6", "f1") if cell not in (*filled, right.cell))
    own, other = (SMOOTH, ROUGH) if "L" in right.face else (ROUGH, SMOOTH)
    table.put(corner, other[5])
    assert table.notices[-1].cue == "no"
    table.lift(corner)
    table.put(corner, own[5])
    table.done(1)
    assert not is_solved(table)
    table.put(right.cell, own[6])
    assert says(table.notices[-1], "puzzle.one-tile")
    table.lift(corner)
    table.done(1)
    assert is_solved(table)
    table.done(1)
    assert set_up(table) != filled


def test_a_tile_is_described_from_the_solvers_own_seat(tactile_table):
    table = tactile_table("connect4")
    table.select(2, "practice")
    told = table.notices[-1]
    first_for_seat_1, _, first_for_seat_2, _ = Face.parse(told.face).marks
    assert first_for_seat_1 != first_for_seat_2
    assert told.to == [2]
    assert f": {named(Phrase(f'mark.{first_for_seat_2}'), 'connect4')} " in told.text


def test_a_tile_that_is_lifted_after_the_set_up_is_asked_for(tactile_table):
    table = tactile_table("four")
    table.select(1, "practice")
    lifted = set_up(table)[0]
    face = str(hands_of(table).lying[Cell.parse(lifted)])
    with table.expect_silence():
        table.lift(lifted)
        table.wait(1.5)
    table.wait(1)
    assert (table.notices[-1].notice, table.notices[-1].cue, table.notices[-1].cell) == (
        "puzzle",
        "repair",
        lifted,
    )
    table.done(1)
    assert table.notices[-1].cell == lifted
    table.put(lifted, face)
    assert "aim" in table.notices[-1].fields
    lay(table, answer(table))
    table.done(1)
    assert is_solved(table)


@pytest.mark.parametrize("pad", [True, False])
def test_a_puzzle_works_on_a_reed_board(tactile_table, pad):
    table = tactile_table("quads", board="reed", pad=pad)
    table.select(1, "practice")
    filled = set_up(table, pad)
    lay(table, answer(table), pad)
    table.done(1)
    assert is_solved(table)
    assert len(set(filled)) == len(filled)


def test_the_game_is_kept_and_put_back_after_a_puzzle(tactile_table):
    table = tactile_table("four")
    table.play(*(played := moves("a1 f6")))
    table.select(1, "practice")
    filled = set_up(table)
    table.menu()
    for cell in filled:
        table.lift(cell)
    table.wait(3)
    assert last(table, "repair").cell in ("a1", "f6")
    for move in played:
        table.put(*move.split())
    table.play(moves("a1 f6 b2")[-1])


def test_a_recording_of_a_puzzle_replays(tactile_table, tmp_path):
    table = tactile_table("quads", record=tmp_path / "puzzle.jsonl")
    table.select(1, "practice")
    set_up(table)
    lay(table, answer(table))
    table.done(1)
    heard = [(n.notice, n.text) for n in table.notices]
    with table.switched_off():
        again = tactile_table.replay(tmp_path / "puzzle.jsonl")
    assert [(n.notice, n.text) for n in again.notices] == heard
