"""How long the table waits for the thinking process, on a clock that the test moves."""

import sys
from contextlib import closing
from types import SimpleNamespace

import pytest

from support.fake_programs import fake_program
from support.games import position
from support.waiting import wait_until
from tactiboard.opponent import thinker as thinking


@pytest.fixture
def clock(monkeypatch):
    clock = SimpleNamespace(now_s=0, monotonic=lambda: clock.now_s)
    monkeypatch.setattr(thinking, "time", clock)
    return clock


@pytest.fixture
def thinker(clock):
    with closing(thinking.Thinker()) as thinker:
        yield thinker


@pytest.fixture
def may_start(tmp_path, monkeypatch):
    """Python starts only once this file exists."""
    gate = tmp_path / "go"
    script = f'until [ -e "{gate}" ]; do sleep 0.01; done\nexec "{sys.executable}" "$@"'
    python = fake_program(tmp_path, "python", script)
    monkeypatch.setattr(thinking, "sys", SimpleNamespace(executable=python))
    return gate


def test_a_slow_start_is_not_taken_from_the_time_to_think(thinker, clock, may_start):
    thinker.start(position("four"), (), 1, 1, 0)
    clock.now_s = 30
    assert thinker.poll() is None
    may_start.touch()
    assert wait_until(thinker.poll)
    assert thinker.last_failure is None


def test_a_process_that_never_starts_leaves_a_legal_move(thinker, clock, may_start):
    thinker.start(start := position("four"), (), 1, 1, 0)
    clock.now_s = thinking.LONGEST_START_S + 1 + thinking.MARGIN_S
    assert start.allows(thinker.poll())
    assert "too long" in thinker.last_failure


def test_a_process_that_has_started_gets_only_its_margin(thinker, clock):
    thinker.start(position("four"), (), 1, 1, 0)
    wait_until(thinker.poll)
    thinker.start(start := position("quads", "c3 PPPP", "e5 XXXX"), (), 3, 1000, 0)
    clock.now_s = 1000 + thinking.MARGIN_S - 1
    assert thinker.poll() is None
    clock.now_s += 1
    assert start.allows(thinker.poll())
    assert "too long" in thinker.last_failure
