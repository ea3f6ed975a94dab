"""A game that needs a larger board than the table has."""

import pytest

from tactiboard.model.errors import BadInput
from tactiboard.runtime.plan import Overrides, Plan
from tactiboard.storage.settings import Settings


def test_options_are_not_refused_for_the_size_of_a_board_that_is_not_yet_found():
    plan = Plan(Settings(), Overrides({"game": "draughts"}), None, simulated=False)
    plan.check_overrides()
    with pytest.raises(BadInput, match="draughts needs a board of size 10"):
        plan.opening(Settings().shape)


def test_a_game_that_was_chosen_at_a_larger_board_gives_way_with_a_warning(tactile_table, tmp_path):
    large = tactile_table(board="presence", size=8, home=tmp_path)
    large.select(1, "game", "chess")
    large._switch_off()
    small = tactile_table(board="presence", size=6, home=tmp_path)
    assert [notice.fields["part"] for notice in small.notices if notice.notice == "warning"] == [
        "settings"
    ]
    small.play("c3 PPPP")
