import pytest

from support.games import kinds, last, position, random_game
from support.internals import match_of
from support.words import says, spoken
from tactiboard.model.messages import Phrase
from tactiboard.model.notation import Side


def test_feeling_a_played_tile_is_silent(table):
    pulses = table.buzzer_pulses()
    with table.expect_silence():
        table.rock("c3", seconds=1.5)
        table.lift("e5")
        table.wait(1.5)
        table.put("e5", "XXXX")
        table.wait(5)
    assert table.buzzer_pulses() == pulses


def test_a_tile_is_judged_each_time_it_is_laid_and_played_only_by_done(table):
    for face in ("PPLP", "LPPP", "LPPP"):
        table.put("c4", face)
        table.lift("c4")
    assert kinds(table) == ["refused", "fits", "fits"]
    assert says(table.notices[0], "refused", cell="c4")
    marks = {"mark": Phrase("mark.L.some"), "against": Phrase("mark.P.some")}
    assert says(table.notices[0], "reason.mismatch", side=Side.NEAR, **marks)


def test_sides_are_given_from_the_listeners_seat(table):
    table.play("c4 LPPP")
    table.put("c2", "DPPP")
    assert says(table.notices[-1], "reason.mismatch", side=Side.NEAR, mark=Phrase("mark.D.some"))


def test_only_the_cell_where_a_slid_tile_seats_counts(table):
    table.slide("f2", "c2", "PPLP")
    assert [(each.notice, each.cell) for each in table.notices] == [("fits", "c2")]


def test_the_next_tile_may_seat_the_instant_after_done(table):
    table.put("c4", "LPPP")
    with table.holding("done", 1):
        table.perch("c2", "PPDP")
    table.seat("c2")
    table.done(2)
    assert kinds(table) == ["fits", "played", "turn"] * 2


def test_a_second_tile_is_refused_and_becomes_the_trial_when_the_first_goes(table):
    table.put("c4", "LPPP")
    table.put("c2", "PLPX")
    assert (table.notices[-1].cell, table.notices[-1].reason) == ("c2", "one-at-a-time")
    table.lift("c4")
    assert (table.notices[-1].notice, table.notices[-1].cell) == ("fits", "c2")


@pytest.mark.parametrize(
    ("gestures", "seat", "reason"),
    [
        (lambda table: table.put("c4", "LPPP"), 2, "not-your-turn"),
        (lambda table: None, 1, "no-tile"),
        (lambda table: table.put("a1", "LPPP"), 1, "refused"),
        (lambda table: table.perch("c4", "LPPP"), 1, "unseated"),
        (lambda table: (table.lift("c3"), table.put("c4", "LPPP"), table.wait(2)), 1, "repair"),
    ],
)
def test_a_done_that_plays_nothing_says_why_to_whoever_pressed(table, gestures, seat, reason):
    gestures(table)
    table.wait_for_cues()
    table.done(seat)
    table.wait(1.5)
    declined = last(table, "declined")
    assert (declined.reason, declined.to, table.vibrations(seat)[-1]) == (reason, [seat], 700)


def test_a_played_tile_in_a_hand_does_not_hold_up_done(table):
    table.put("c4", "LPPP")
    table.lift("e5")
    table.done(1)
    assert last(table, "played").cell == "c4"


def test_a_tile_left_on_the_edge_of_its_well_is_named_after_two_seconds(table):
    table.perch("c4", "LPPP")
    with table.expect_silence():
        table.wait(1.6)
    table.wait(0.5)
    table.seat("c4")
    assert [(each.notice, each.cell) for each in table.notices] == [
        ("unseated", "c4"),
        ("fits", "c4"),
    ]


def test_a_knock_is_repaired_one_cell_at_a_time(table):
    table.play("c4 LPPP")
    table.notices.clear()
    for cell, to, face in (("c3", "a1", "PPPP"), ("c4", "c4", "PLPP")):
        table.lift(cell)
        table.put(to, face)
    table.wait(10)
    (repair,) = table.notices
    assert says(repair, "repair.move", source="a1", cell="c3")
    table.lift("a1")
    table.put("c3", "PPPP")
    assert table.notices[-1].text == spoken("repair.turn", cell="c4", how=Phrase("turn-by.3"))
    table.lift("c4")
    table.put("c4", "LPPP")
    assert kinds(table) == ["repair", "repair", "restored"]


def test_an_unplayed_tile_in_a_played_tiles_cell_is_a_repair(table):
    table.lift("c3")
    table.put("c3", "LPPP")
    table.wait(2)
    assert kinds(table) == ["repair"]


def test_moves_are_taken_back_one_after_another_at_leisure(table):
    for cell, asker, other in (("e5", 2, 1), ("c3", 1, 2)):
        table.lift(cell)
        table.wait(30)
        table.done(other)
        assert table.notices[-1].notice == "declined"
        table.done(asker)
        table.done(asker)
        assert "undone" not in kinds(table)
        table.done(other)
        assert kinds(table)[-2:] == ["undone", "turn"]
        assert table.notices[-1].seat == asker
        table.notices.clear()


@pytest.mark.parametrize("asker", [1, 2])
@pytest.mark.parametrize("count", [2, 3])
def test_moves_that_are_put_back_together_are_taken_back_together(table, asker, count):
    table.play("c4 LPPP", "c2 PPDP")
    for cell in ("c2", "c4", "e5")[:count]:
        table.lift(cell)
    table.wait(5)
    table.done(asker)
    table.done(3 - asker)
    assert (last(table, "undone").moves, last(table, "turn").seat) == (count, count - 1)
    assert len(match_of(table).moves) == 4 - count


def test_a_board_that_is_cleared_takes_nothing_back(table):
    table.play("c4 LPPP", "c2 PPDP")
    for cell in ("c2", "c4", "e5", "c3"):
        table.lift(cell)
    for seat in (2, 1, 2):
        table.done(seat)
    assert not {"take-back", "undone"} & set(kinds(table))


def test_putting_the_tile_back_cancels_the_request(table):
    table.lift("e5")
    table.done(2)
    table.put("e5", "XXXX")
    table.done(1)
    assert kinds(table) == ["take-back", "kept", "declined"]


def test_the_last_move_comes_before_the_result_and_clearing_is_silent(tactile_table):
    table, moves = tactile_table(), random_game(position("quads"), 3)
    table.play(*moves)
    assert kinds(table)[-2:] == ["played", "over"]
    with table.expect_silence():
        for move in moves:
            table.lift(move.split()[0])
        table.wait(3)
