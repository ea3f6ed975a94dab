"""A computer that a test can beat or lose to at will, at any level, in four in a row."""

from support.games import last
from support.internals import match_of
from tactiboard.model.events import Decided
from tactiboard.runtime.opponent import Opponent


def make_dull(monkeypatch):
    """It fills the last column from the far end, and so wins with its fourth tile."""

    def think(self, question):
        self._table.submit(Decided(str(self._table.controller.match.position.plain_moves()[-1])))

    monkeypatch.setattr(Opponent, "_think", think)


def lay_computers_tile(table):
    match = match_of(table)
    if match.position.mover in match.computers and not match.position.over:
        table.wait(0.1)
        table.put(last(table, "computer").cell, last(table, "computer").face)


def play_a_round(table):
    """The person builds a line from a1."""
    table.play(str(match_of(table).position.plain_moves()[0]))
    lay_computers_tile(table)


def win(table):
    while not match_of(table).position.over:
        play_a_round(table)
    assert last(table, "over").winner == 1
