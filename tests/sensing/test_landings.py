"""How soon a presence board believes that a piece has landed."""

import pytest

from tactiboard.boards.kinds import PRESENCE, BoardShape
from tactiboard.games import GAMES, cells
from tactiboard.model.events import Frame
from tactiboard.model.readings import NoFace
from tactiboard.sensing.by_board import senses_for

NAMES = [str(cell) for cell in cells(8)]


def heard(*stretches):
    """Each stretch is the closed switches and its length. Times count from the end of the first."""
    senses, found = senses_for(BoardShape(PRESENCE, 8), GAMES["chess"].tiles), []
    t_ms = 0
    for closed, length_ms in stretches:
        bits = sum(1 << NAMES.index(name) for name in closed.split())
        for _ in range(length_ms // 10):
            for change in senses.feed(Frame(t_ms, (), bits)):
                sign = "-" if change.reading is NoFace.EMPTY else "+"
                found.append((f"{sign}{change.cell}", t_ms - stretches[0][1]))
            t_ms += 10
    return [each for each in found if each[1] >= 0]


def test_a_piece_that_is_carried_counts_in_the_frame_in_which_it_lands():
    assert heard(("e2", 1000), ("", 400), ("e3", 500)) == [("-e2", 60), ("+e3", 400)]


def test_a_switch_that_bounces_as_it_closes_is_one_landing():
    bounces = [("e4", 10), ("", 20)] * 3
    assert heard(("", 1000), *bounces, ("e4", 500)) == [("+e4", 0)]


@pytest.mark.parametrize("way", ["a2 a3 a4", "b1 c1 d1", "b2 c3 d4"])
def test_a_piece_that_is_slid_counts_only_where_it_stops(way):
    *passed, end = way.split()
    sliding = [stretch for cell in passed for stretch in (("", 60), (cell, 40))]
    assert heard(("a1", 1000), *sliding, ("", 60), (end, 500)) == [("-a1", 60), (f"+{end}", 320)]


def test_the_edges_of_the_board_are_no_neighbours():
    assert ("+a2", 100) in heard(("h1", 1000), ("", 100), ("a2", 500))


def test_a_switch_that_keeps_closing_for_a_blink_is_believed_only_once():
    blinks = [("c5", 20), ("", 30_000)] * 5
    assert heard(("", 1000), *blinks, ("c5", 100)) == [("+c5", 0), ("-c5", 80), ("+c5", 150_160)]
