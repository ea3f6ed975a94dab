"""Scans that a busy computer hands over late are no silent board."""

from support.games import kinds
from support.internals import running


def test_scans_that_trickle_in_after_a_stall_raise_no_alarm(table, monkeypatch):
    inner, scans = running(table), []
    end_ms = inner.clock.now_ms() + 3000
    while inner.clock.now_ms() < end_ms:  # The board scans on, and the loop stands still.
        scans += filter(None, [inner.board.scan(50)])
    arriving = [each for scan in scans for each in (None, scan)]
    with monkeypatch.context() as late:
        late.setattr(inner.board, "scan", lambda wait_ms: arriving.pop(0))
        while arriving:
            inner.step()
    table.wait(1)
    assert kinds(table) == []


def test_a_board_that_went_silent_during_a_stall_is_still_a_fault(table, monkeypatch):
    inner = running(table)
    monkeypatch.setattr(inner.board, "scan", inner.clock.sleep_ms)
    inner.clock.sleep_ms(3000)
    inner.run(1200)
    assert kinds(table) == ["fault"]


def test_a_table_with_no_board_has_no_cable_to_blame_for_a_stall(tactile_table):
    table = tactile_table(board="none")
    running(table).clock.sleep_ms(3000)
    table.wait(1)
    assert "fault" not in kinds(table)
