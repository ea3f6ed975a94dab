"""A card that stalls holds up the confirmation of a move, and no scan or pulse."""

import os
import threading

import pytest

from support.games import kinds
from support.waiting import PATIENCE_S, wait_until
from tactiboard.storage.archive import Archive
from tactiboard.storage.recording.writer import Recorder
from tactiboard.storage.store import Store


@pytest.fixture
def stall(monkeypatch):
    """Blocks every write until the event that it returns is set."""
    over = threading.Event()

    def stalling(write):
        def stalled(*arguments):
            assert threading.current_thread() is not threading.main_thread()
            over.wait(PATIENCE_S)
            return write(*arguments)

        return stalled

    def begin():
        for owner, name in ((os, "fsync"), (Store, "_write"), (Recorder, "write")):
            monkeypatch.setattr(owner, name, stalling(getattr(owner, name)))
        return over

    yield begin
    over.set()


def test_choices_calibration_recording_and_moves_are_all_written_off_the_scan(
    tactile_table, home, tmp_path, stall
):
    table = tactile_table(home=home, record=tmp_path / "game.jsonl")
    with table.switched_off():
        table._extras = table._extras._replace(real_time=True)  # Threads, as in `play`.

    def told(kind):
        table.wait(0.002)
        return kind in kinds(table)

    wait_until(lambda: told("ready"))
    table.wait_for_cues()
    over = stall()
    table.select(1, "hints", "off")
    table.wait_for_cues()
    assert table.vibrations(1)[-2:] == [120, 450]
    table.put("c3", "PPPP")
    table.done(1)
    table.wait(2)
    assert table.vibrations(1)[-1] == 120
    assert not {"played", "fault"} & set(kinds(table))

    over.set()
    wait_until(lambda: told("played"))
    assert Archive(home).game(1).record.moves == ("c3 PPPP",)
    table.select(1, "new-game")  # This stores the calibration.
    with table.switched_off():
        assert "false" in (home / "choices.json").read_text()
        assert '"done"' in (tmp_path / "game.jsonl").read_text()
        assert list(home.glob("calibration*"))
