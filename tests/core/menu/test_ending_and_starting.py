"""Resigning, a draw, a rematch and changing sides, at the buttons and by name."""

from itertools import product

import pytest

from support.games import OPENING, kinds, notices_of, position, random_game
from support.internals import match_of, perform
from support.menu import go_to
from tactiboard.games import BadInput
from tactiboard.sim.scripts import exported


@pytest.fixture
def table(tactile_table):
    table = tactile_table()
    table.play(*OPENING)
    return table


def results(table):
    return [(over.winner, over.reason) for over in notices_of(table, "over")]


def clear(table):
    for cell in match_of(table).position.board:
        table.lift(str(cell))


@pytest.mark.parametrize(("asker", "confirmer"), list(product([1, 2], repeat=2)))
def test_whoever_presses_done_resigns(table, asker, confirmer):
    go_to(table, "games", "resign")
    table.ask(asker)
    table.done(confirmer)
    assert results(table) == [(3 - confirmer, "resigned")]


@pytest.mark.parametrize("item", ["resign", "draw"])
def test_the_first_value_does_nothing(table, item):
    go_to(table, "games", item)
    table.done(1)
    assert table.notices[-1].notice == "back"


@pytest.mark.parametrize("agrees", [False, True])
def test_menu_begins_with_an_open_offer_and_its_first_value_declines(table, agrees):
    table.select(1, "draw")
    table.menu()
    assert table.notices[-1].fields["name"] == "draw-offer"
    if agrees:
        table.ask(2)
    table.done(2)
    assert results(table) == [(None, "agreed")] * agrees
    assert not match_of(table).draw_offer


def test_a_draw_by_name(table):
    table.select(1, "draw")
    table.select(2, "draw", "decline")
    table.select(2, "draw")
    assert not results(table)
    table.select(1, "draw")
    assert results(table) == [(None, "agreed")]


def test_with_one_box_the_answer_counts_for_the_seat_that_was_asked(tactile_table):
    table = tactile_table(board="reader")
    table.play(*OPENING)
    go_to(table, "games", "draw")
    perform(table, "ask 1", "done 1", "menu", "ask 1", "done 1")
    assert results(table) == [(None, "agreed")]


@pytest.mark.parametrize("coach", [False, True])
@pytest.mark.parametrize(("game", "players"), [("four", 2), ("connect4", 3)])
def test_the_seats_take_turns_at_starting_a_rematch(tactile_table, game, players, coach):
    table, starters = tactile_table(game, players=players, coach=coach), []
    for _ in range(players + 1):
        table.play("c3 LLLP" if game == "four" else "d4 RRGG")
        starters.append(notices_of(table, "played")[-1].seat)
        table.select(1, "resign")
        clear(table)  # With the coach, that begins a game already.
        table.select(2, "rematch")
    assert starters == [*range(1, players + 1), 1]


def test_the_computer_starts_a_rematch_from_its_own_seat(tactile_table):
    table = tactile_table("four", computers=[2], level=1)
    table.play("c3 LLLP")
    table.select(1, "resign")
    clear(table)
    table.select(1, "rematch")
    table.wait(1)
    move = notices_of(table, "computer")[-1]
    assert (move.seat, "L" in move.face, match_of(table).computers) == (2, True, (2,))


def test_a_game_under_way_is_not_lost_to_a_rematch(table):
    with pytest.raises(BadInput, match="rematch"):
        table.select(1, "rematch")


def test_who_starts_holds_from_the_next_game_and_after_a_restart(table):
    table.select(1, "first", "2")
    assert match_of(table).setup.first == 1
    table.select(1, "resign")
    clear(table)
    with table.switched_off():
        pass
    table.select(1, "new-game")
    assert notices_of(table, "turn")[-1].seat == 2


def test_a_game_for_fewer_players_is_started_by_seat_1(tactile_table):
    table = tactile_table("connect4", players=4, first=4)
    table.select(1, "players", "2")
    assert notices_of(table, "turn")[-1].seat == 1


def test_with_secret_missions_sides_change_only_by_a_new_deal(tactile_table):
    pile = ["line-R", "line-G", "ell-V", "ell-Y"]
    table = tactile_table("connect4", computers=[2], missions=pile)
    table.select(1, "change-sides")
    setup = match_of(table).setup
    assert (setup.first, len(setup.pile)) == (2, 24)
    table = tactile_table("connect4", computers=[2])
    table.play("d4 RRGG")
    with pytest.raises(BadInput, match="change-sides"):
        table.select(1, "change-sides")


@pytest.mark.parametrize("game", ["four", "chess", "othello", "connect4"])
def test_a_puzzle_and_a_hint_are_given_when_seat_2_starts(tactile_table, game):
    table = tactile_table(game, first=2)
    if game == "connect4":
        table.put("d4", "RRGG")
    for _ in range(12):
        table.ask(2)
    assert [hint.to for hint in notices_of(table, "hint") if hint.cell][:1] == [[2]]
    table.select(2, "practice", "win")
    table.wait(1)
    assert kinds(table)[-1] == "puzzle"


@pytest.mark.parametrize("first", [1, 2])
@pytest.mark.parametrize("how", [["2 resign"], ["1 draw", "2 draw"]])
def test_an_exported_script_ends_as_the_game_did(tactile_table, how, first):
    table, again = tactile_table("four", first=first), tactile_table("four", first=first)
    table.play(*random_game(position("four"), 3)[:3])
    perform(table, *(f"select {words}" for words in how))
    setup, *gestures = exported(match_of(table).record(), "hall")
    perform(again, *gestures)
    assert ('"first":2' in setup) == (first == 2)
    assert results(again) == results(table) != []
