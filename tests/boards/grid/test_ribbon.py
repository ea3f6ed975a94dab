"""A ribbon cable to bare switches, which all read open when it is pulled."""

import pytest

MATRIX = """
[board]
kind = "presence"
size = 6
driver = "matrix"
rows = [4, 5, 6, 7, 8, 9]
columns = [10, 11, 12, 13, 14, 15]
"""
MOVES = ("a1 LLLP", "b1 DDDP", "c1 LLLX", "d1 DDDX", "e1 LPPP", "f1 DPPP")


@pytest.fixture
def table(tactile_table, tmp_path):
    (settings := tmp_path / "settings.toml").write_text(MATRIX)
    table = tactile_table("four", settings=settings)
    table.play(*MOVES)
    return table


def test_all_the_pieces_vanishing_at_once_is_one_fault_and_loses_nothing(table):
    mark = len(table.notices)
    for closed in (False, None):
        for move in MOVES:
            table.stick_reed(move[:2], closed)
        table.wait(5)
    assert [notice.notice for notice in table.notices[mark:]] == ["fault", "recovered"]
    table.play("a2 LXXX")


def test_a_board_that_hands_clear_is_no_fault(table):
    for move in MOVES:
        table.lift(move[:2])
    table.wait(5)
    assert "fault" not in [notice.notice for notice in table.notices]
