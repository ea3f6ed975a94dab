from dataclasses import replace
from random import Random

import pytest

from support.four import moves
from support.games import position, random_game
from tactiboard.games import GAMES, Budget, Cell, Face, Move
from tactiboard.games.moves import puzzle_start
from tactiboard.model.analysis import Aim, FindHint, FindPuzzle, FindTurningPoint, Turn, Why
from tactiboard.opponent.question import PackedPosition, Study
from tactiboard.opponent.studies import find
from tactiboard.opponent.thinker import Found, Thinker
from tactiboard.opponent.turning_point import find_turning_point


def study(search, now, played=(), seed=0):
    return find(Study(search, PackedPosition.of(now), tuple(map(Move.parse, played)), seed))


def wins_at_once(now):
    return [] if now.over else [m for m in now.plain_moves() if now.after(m).winner == now.mover]


@pytest.mark.parametrize(
    ("cells", "good", "why"),
    [
        ("a1 a3 b1 b3 c1 c3", {"d1"}, Why.WINS),
        ("a1 f6 b1 f4 c1", {"d1"}, Why.BLOCKS),
        ("c3 a6 d3 f6", {"b3", "e3"}, Why.WINS_NEXT),
        ("", {"c3", "c4", "d3", "d4"}, Why.BEST),
        ("b1 f6 c1 a6 d1", None, Why.LAST_HOPE),
    ],
)
def test_a_hint_gives_the_move_and_its_true_reason(cells, good, why):
    hint = study(FindHint(), position("four", *moves(cells)))
    assert hint.why is why
    assert not good or str(Move.parse(hint.move).cell) in good


@pytest.mark.parametrize("seed", range(3))
def test_a_hint_takes_the_win_in_quads(seed):
    now = position("quads", *random_game(position("quads"), seed)[:-1])
    hint = study(FindHint(), now)
    assert (hint.why, now.after(Move.parse(hint.move)).winner) == (Why.WINS, now.mover)


def test_a_hint_is_the_same_whatever_the_secret_missions():
    piles = (["square-R", "line-R"] * 2, ["ell-V", "line-G"] * 2)
    first, second = (
        study(FindHint((Face("RGRR"),)), position("connect4", "d4 YRRR", missions=pile))
        for pile in piles
    )
    assert first == second
    assert (first.why, first.mission[-1]) == (Why.MAY_SCORE, "R")


def test_a_hint_uses_missions_that_are_open():
    now = position("connect4", "d4 YRRR", variants=["open"], missions=["square-R", "line-V"])
    hint = study(FindHint((Face("RGRR"),)), now)
    assert (hint.why, hint.mission) == (Why.SCORES, "square-R")
    assert now.after(Move.parse(hint.move)).scores[1] == 1


PUZZLES = [
    (game.name, variants, aim)
    for game in GAMES.values()
    for variants in ((), game.variants[:1])
    for aim in game.puzzles
]


@pytest.mark.parametrize(("game", "variants", "aim"), PUZZLES)
def test_a_puzzle_is_short_and_lists_exactly_the_moves_that_solve_it(game, variants, aim):
    start = position(game, variants=variants)
    puzzle = study(FindPuzzle(aim), start, seed=1)
    now = puzzle_start(start.setup, puzzle.seed, puzzle.aim)
    for text in puzzle.moves:
        now = now.after(now.parse(text))

    def solves(move):
        after = now.after(move)
        if aim is Aim.WIN:
            return after.winner == now.mover
        if aim is Aim.BLOCK:
            return not wins_at_once(after)
        replies = after.plain_moves()
        return bool(replies) and all(wins_at_once(after.after(reply)) for reply in replies)

    legal = now.plain_moves((Face.parse(puzzle.drawn),) if puzzle.drawn else ())
    listed = [now.parse(text) for text in puzzle.solutions]
    for move in legal:
        assert solves(move) == any(now.alike(move, each) for each in listed)
    assert 0 < 3 * len(puzzle.solutions) <= len(legal)
    assert len(now.board) <= 9


def test_a_puzzle_keeps_off_broken_cells():
    broken = frozenset(Cell(column, row) for column in range(2) for row in range(6))
    puzzle = study(FindPuzzle(Aim.WIN, broken), position("four"))
    assert broken.isdisjoint(Move.parse(move).cell for move in puzzle.moves + puzzle.solutions)


@pytest.mark.parametrize(
    ("cells", "variants", "number", "turn", "better"),
    [
        ("a1 a3 b1 b3 c1 f6 d1", [], 6, Turn.MISTAKE, {"d1"}),
        ("a1 a3 b1 b3 c1 c3 f6 d3", [], 7, Turn.MISSED_WIN, {"d1"}),
        ("c1 a1 d1 a2 e1 b1 f1", ["gravity"], 4, Turn.MISTAKE, {"b1", "e1", "f1"}),
        ("b2 a1 c3 a2 a3 b1 b3 c1", ["three"], 7, Turn.MISSED_WIN, {"c1"}),
        ("a1 b2 a2 c1 b1 a3", ["three"], 5, Turn.MISSED_WIN, {"a3"}),
        ("a1 b2 a2 b1 b3 a3 c1 c2 c3", ["three"], 5, Turn.MISSED_WIN, {"a3"}),
    ],
)
def test_the_turning_point_is_the_last_chance(cells, variants, number, turn, better):
    found = study(FindTurningPoint(), position("four", variants=variants), moves(cells))
    assert (found.number, found.turn) == (number, turn)
    assert str(Move.parse(found.better).cell) in better


def test_a_faultless_draw_has_no_turning_point():
    start = position("four", variants=["three"])
    assert study(FindTurningPoint(), start, moves("b2 a1 c1 a3 a2 c2 b1 b3 c3")) is None


def test_with_little_time_it_names_the_move_that_could_not_be_stopped():
    played = [Move.parse(move) for move in moves("c3 a6 d3 f6 b3 a3 e3")]
    found = find_turning_point(position("four"), played, Budget(nodes=300))
    assert (found.number, found.turn) == (5, Turn.UNSTOPPABLE)
    assert str(Move.parse(found.better).cell) in ("b3", "e3")


def test_a_study_that_fails_finds_nothing_and_says_why():
    thinker = Thinker(margin_s=100)
    try:
        thinker.study(FindHint(), replace(position("four"), mover=3), (), 0)
        assert thinker.poll(wait_s=100) == Found(None)
        assert "the thinking process failed" in thinker.last_failure
    finally:
        thinker.close()


def lone_connect4(seed):
    """A position some way into a game, and a drawn tile."""
    start, random = position("connect4"), Random(seed)
    now = position("connect4", *random_game(start, seed)[: random.randint(2, 7)])
    return now, (random.choice([tile for tile in now.tray() if not tile.bonus]),)


def test_a_lone_players_hint_scores_whenever_a_move_does_and_keeps_a_trial_that_does():
    scoring_positions = 0
    for seed in range(40):
        now, drawn = lone_connect4(seed)
        gains = {
            str(move): now.after(move).scores[now.mover] - now.scores[now.mover]
            for move in now.plain_moves(drawn)
        }
        hint = study(FindHint(drawn, plays_alone=True), now)
        assert gains[hint.move] == max(gains.values())
        assert (hint.why in (Why.SCORES, Why.WINS)) == bool(gains[hint.move])
        assert hint.mission in ("", *map(str, now.hands[now.mover]))
        for move in (move for move in gains if gains[move] == gains[hint.move] > 0):
            assert study(FindHint(drawn, True, move), now).move == move
        scoring_positions += bool(gains[hint.move])
    assert scoring_positions >= 5


def test_a_mission_that_a_hint_prepares_can_be_made_with_one_more_tile():
    now = position("connect4", "d4 RRGG", missions=["square-Y", "line-V", "ell-R", "ell-G"])
    hint = study(FindHint((Face("YYGG"),), plays_alone=True), now)
    again = replace(now.after(Move.parse(hint.move)), mover=1)
    made = {str(done.mission) for m in again.plain_moves() for done in again.after(m).completed}
    assert (hint.why, hint.mission, "square-Y" in made) == (Why.BEST, "square-Y", True)


@pytest.mark.parametrize(
    ("cells", "trial", "stays"),
    [
        ("b1 a6 c1 b6 d1 f6", "a1", True),
        ("b1 a6 c1 b6 d1 f6", "e1", True),
        ("b1 a6 c1 b6 d1 f6", "c3", False),
        ("c3 a6 d3 f6", "b3", True),
        ("c3 a6 d3 f6", "e3", True),
        ("b1 f6 c1 a6 d1", "f4", True),
        ("", "a1", False),
    ],
)
def test_a_trial_is_kept_only_if_it_is_as_good_as_any(cells, trial, stays):
    now = position("four", *moves(cells))
    move = moves(f"{cells} {trial}")[-1]
    assert (study(FindHint(trial=move), now).move == move) == stays
