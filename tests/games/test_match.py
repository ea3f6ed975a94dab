"""A stored or distant move was seen by no sensor, so the rules alone must check it."""

import pytest

from tactiboard.games import BadInput
from tactiboard.games.match import Match
from tactiboard.model.records import MatchRecord


@pytest.mark.parametrize(
    ("game", "moves"),
    [
        ("four", ("a1 LLLP", "a1 DDDP")),  # The cell is taken.
        ("connect4", ("c3 RRRY", "c3 YYGG")),  # Only a cover may do that.
        ("four", ("a1 LLLP", "a2 DDDP", "b1 LLLP")),  # The tile is on the board.
        ("connect4", ("c3 RRRY", "c4 YYGG c3")),  # It has no bonus.
        ("connect4", ("c3 RRRY", "c4 RVVB/remove a1")),  # Nothing lies there.
        ("connect4", ("c3 RRRY", "c4 RVVB/remove c3 YRRR")),  # That is another bonus.
        ("connect4", ("c3 RRRY", "c4 RYYB/turn c3 GGGV")),  # Turning makes no other tile.
        ("connect4", ("c3 RRRY", "c4 YYGG", "c5 GGGV", "c6 VVVR", "c7 YYYG")),  # Off the board.
        ("othello", ("c2", "c2")),
        ("othello", ("a1",)),
    ],
)
def test_a_move_against_the_rules_is_refused_by_its_number(game, moves):
    assert (
        len(Match.restore(MatchRecord(game=game, size=6, moves=moves[:-1])).moves) == len(moves) - 1
    )
    with pytest.raises(BadInput, match=f"move {len(moves)}, "):
        Match.restore(MatchRecord(game=game, size=6, moves=moves))
