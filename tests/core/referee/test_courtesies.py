"""Resigning, and offers of a draw, at one table."""

from dataclasses import replace

import pytest

from support.games import OPENING, kinds, notices_of, position, random_game
from support.internals import match_of, submit
from tactiboard.games import GAMES
from tactiboard.games.match import Match
from tactiboard.model.ending import resigned
from tactiboard.model.events import Resign, TakeBack, WantDraw


def result(table):
    (over,) = notices_of(table, "over")
    return over.winner, over.reason


def offers(table):
    return [(each.fields["state"], each.seat) for each in notices_of(table, "draw-offer")]


@pytest.fixture
def table(tactile_table):
    table = tactile_table()
    table.play(*OPENING)
    return table


@pytest.mark.parametrize("seat", [1, 2])
@pytest.mark.parametrize("game", GAMES)
def test_either_seat_resigns_and_the_other_wins_also_after_a_restart(tactile_table, game, seat):
    table = tactile_table(game)
    table.play(str(match_of(table).position.plain_moves()[0]))
    submit(table, Resign(seat))
    assert result(table) == (3 - seat, "resigned")
    again = Match.restore(match_of(table).record())
    assert (again.position.over, again.position.winner) == (True, 3 - seat)


def test_a_resigned_game_stays_ended_after_a_power_cut(table):
    submit(table, Resign(1))
    with table.switched_off():
        pass
    table.wait(2)
    table.put("c4", "LPPP")
    table.done(1)
    assert match_of(table).moves[2:] == []


@pytest.mark.parametrize(
    ("scores", "seat", "winner"),
    [((3, 1, 2), 1, 3), ((0, 2, 1, 1), 3, 2), ((1, 1, 0), 3, None), ((2, 0, 0), 1, None)],
)
def test_among_several_the_leader_of_the_others_wins(scores, seat, winner):
    match = Match(position("connect4", players=len(scores)).setup)
    match.positions[-1] = replace(match.position, scores=dict(enumerate(scores, 1)))
    match.end(resigned(seat))
    assert (match.position.over, match.position.winner) == (True, winner)


def test_whoever_resigns_feels_a_loss_though_the_others_are_level(tactile_table):
    table = tactile_table("connect4", players=3)
    table.play("d4 RRGG")
    table.wait(30)
    submit(table, Resign(2), then_s=5)
    assert result(table) == (None, "resigned")
    assert table.vibrations(seat=2)[-3:] == [700, 450, 250] != table.vibrations(seat=3)[-3:]


@pytest.mark.parametrize("command", [Resign(2), Resign(3), WantDraw(2)])
def test_nobody_resigns_or_offers_for_the_computer_or_an_empty_seat(tactile_table, command):
    table = tactile_table(computers=[2])
    table.play(OPENING[0])
    submit(table, command)
    assert (table.notices[-1].cue, match_of(table).position.over) == ("no", False)


def test_a_finished_game_cannot_be_resigned(tactile_table):
    table = tactile_table("four")
    table.play(*random_game(position("four"), 3))
    submit(table, Resign(match_of(table).position.winner))
    assert (kinds(table).count("over"), match_of(table).ending) == (1, None)


def test_a_facilitator_who_takes_a_move_back_reopens_a_resigned_game(table):
    submit(table, Resign(1))
    submit(table, TakeBack())
    assert (match_of(table).position.over, match_of(table).record().ending) == (False, None)


def test_a_draw_needs_both_seats(table):
    submit(table, WantDraw(1))
    submit(table, WantDraw(1))
    assert "over" not in kinds(table)
    submit(table, WantDraw(2))
    assert result(table) == (None, "agreed")


def test_the_seat_that_must_answer_feels_a_question_and_ask_repeats_it(table):
    table.wait(5)
    before = len(table.vibrations(seat=2))
    submit(table, WantDraw(1), then_s=10)
    offered = table.vibrations(seat=2)[before:]
    table.menu()
    table.wait(10)
    assert table.vibrations(seat=2)[before + len(offered) :][: len(offered)] == offered != []
    table.select(1, "draw", "keep")
    submit(table, WantDraw(1))
    offer = table.notices[-1]
    table.ask(2)
    assert (table.notices[-1].fields["topic"], table.notices[-1].text) == ("draw-offer", offer.text)


@pytest.mark.parametrize("offerer", [1, 2])
@pytest.mark.parametrize("how", ["declined", "lapsed"])
def test_a_no_or_a_move_ends_the_offer(table, how, offerer):
    other = 3 - offerer
    submit(table, WantDraw(offerer))
    if how == "declined":
        submit(table, WantDraw(other, is_wanted=False))
    else:
        table.play("c4 LPPP")
    submit(table, WantDraw(other))
    assert [state for state, _ in offers(table)] == ["offered", how, "offered"]
    assert "over" not in kinds(table)


def test_among_three_all_must_agree(tactile_table):
    table = tactile_table("connect4", players=3)
    table.play("d4 RRGG")
    for seat in (3, 1):
        submit(table, WantDraw(seat))
    assert offers(table) == [("offered", 3), ("offered", 1)]
    submit(table, WantDraw(2))
    assert result(table) == (None, "agreed")


@pytest.mark.parametrize(
    ("game", "fen", "move", "agrees"),
    [
        ("chess", "", "e2e4", False),
        ("chess", "4k3/pppp4/8/8/8/8/PPPP4/R3K3 w - - 0 9", "a2a3", True),
        ("chess", "r3k3/pppp4/8/8/8/8/PPPP4/4K3 w - - 0 50", "a2a3", False),
        ("chess", "r3k3/p7/8/8/8/8/P7/R3K3 w - - 0 50", "a2a3", True),
        # It is a queen down, and will take one back.
        ("chess", "3qk3/pppp1ppp/8/8/7Q/8/PPPP1PPP/4K3 w - - 0 9", "h4d8", False),
        ("draughts", "", "32-28", False),
        ("draughts", "W:W41-50:B1-8", "41-36", True),
        ("draughts", "W:W41-48:B1-10", "41-36", False),
        ("checkers", "B:WK30:BK1", "1-5", True),
        ("othello", "", "d3", False),
        ("quads", "", "c3 PPPP", False),
        ("four", "", "c3 LLLP", False),
        ("connect4", "", "d4 RRGG", False),
    ],
)
def test_the_computer_answers_at_once_by_how_it_stands(tactile_table, game, fen, move, agrees):
    table = tactile_table(game, computers=[2], fen=fen)
    table.play(move)
    submit(table, WantDraw(1), then_s=0.02)
    if agrees:
        assert result(table) == (None, "agreed")
    else:
        assert offers(table) == [("declined", 2)]
        assert not match_of(table).draw_offer
