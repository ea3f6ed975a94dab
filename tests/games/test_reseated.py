"""A game is the same whichever seat starts it."""

import inspect
import pickle
from dataclasses import replace
from datetime import datetime
from random import Random

import pytest

from support.games import position, random_move
from tactiboard.games import GAMES, BadInput, State
from tactiboard.games.match import Match
from tactiboard.games.reseated import Reseated
from tactiboard.model.ending import resigned
from tactiboard.opponent.question import PackedPosition

SEATINGS = [(game, 2, 2) for game in GAMES] + [("connect4", 3, 2), ("connect4", 4, 4)]


def matches(game, players=2, first=2, most_moves=60, **people):
    """The same moves, once with seat 1 first and once with another."""
    setup = position(game, players=players).setup
    usual, other = Match(setup), Match(replace(setup, first=first), **people)
    random = Random(1)
    while not usual.position.over and len(usual.moves) < most_moves:
        usual.play(move := random_move(usual.position, random))
        other.play(other.position.parse(str(move)))
    return usual, other


@pytest.mark.parametrize(("game", "players", "first"), SEATINGS)
def test_turns_points_cards_and_the_win_move_round_with_the_first_seat(game, players, first):
    usual, other = matches(game, players, first)
    seats = [*range(first, players + 1), *range(1, first)]
    seat = dict(enumerate(seats, 1)) | {None: None}
    for was, now in zip(usual.positions, Match.restore(other.record()).positions, strict=True):
        assert (now.board, now.over) == (was.board, was.over)
        assert (now.mover, now.winner) == (seat[was.mover], seat[was.winner])
        assert list(now.scores.items()) == sorted((seat[s], n) for s, n in was.scores.items())
        assert now.hands == {seat[each]: hand for each, hand in was.hands.items()}
        assert [item.seat for item in now.news] == [seat[item.seat] for item in was.news]
        assert [item.seat for item in now.completed] == [seat[i.seat] for i in was.completed]
        assert list(now.skipped) == [seat[each] for each in was.skipped]
    for side in usual.setup.seats:
        theirs = replace(usual.positions[2], mover=side).tray()
        assert replace(other.positions[2], mover=seat[side]).tray() == theirs


@pytest.mark.parametrize(("game", "players", "first"), SEATINGS)
def test_the_search_is_asked_just_what_it_is_when_seat_1_starts(game, players, first):
    usual, other = matches(game, players, first, most_moves=3)
    asked = pickle.loads(pickle.dumps(PackedPosition.of(other.position)))
    assert asked == PackedPosition.of(usual.position)


def test_every_method_of_a_position_that_deals_in_seats_is_renumbered():
    for name, member in vars(State).items():
        function = getattr(member, "fget", member)
        if inspect.isfunction(function) and not name.startswith("_"):
            is_passed_on = isinstance(vars(Reseated).get(name), property)
            assert not (is_passed_on and "Seat" in str(inspect.signature(function))), name


def test_cards_that_are_taken_back_are_shuffled_whoever_starts():
    usual, other = matches("connect4", shuffle_seed=5)
    while other.moves:
        other.take_back()
    assert other.position.by_sides.setup.pile == other.setup.pile != usual.setup.pile


@pytest.mark.parametrize(
    ("game", "name", "tags"),
    [
        ("chess", "pgn", ['[White "Bo"]', '[Black "Ana"]', '[Result "1-0"]']),
        ("draughts", "pdn", ['[White "Bo"]', '[Black "Ana"]', '[Result "2-0"]', "1. "]),
        ("checkers", "pdn", ['[Black "Bo"]', '[White "Ana"]', '[Result "1-0"]', "1. "]),
    ],
)
def test_a_record_gives_names_and_a_resignation_by_colour(game, name, tags):
    _, match = matches(game, most_moves=3, names=("Ana", "Bo"))
    match.end(resigned(1))
    text = GAMES[game].records[name](match.transcript(datetime(2026, 3, 9)))
    assert [tag for tag in tags if tag not in text] == []


def test_a_game_that_has_not_said_so_is_started_by_seat_1_alone():
    setup = position("four").setup
    with pytest.raises(BadInput, match="seat 2 cannot start"):
        replace(setup, game=replace(setup.game, any_seat_starts=False), first=2)
    with pytest.raises(BadInput, match="seat 3 cannot start"):
        replace(setup, first=3)
