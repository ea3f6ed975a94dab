"""From power on to the end of a game, knowing nothing and only doing as told."""

import re

import pytest

from support.child import WORDS_PER_SECOND, child_at
from support.child_with_pieces import child_with_pieces


def seconds_of_speech_before(child, is_it):
    index = next(index for index, notice in enumerate(child.notices) if is_it(notice))
    return sum(len(notice.text.split()) for notice in child.notices[:index]) / WORDS_PER_SECOND


@pytest.mark.parametrize(
    ("game", "language", "seat"),
    [
        ("quads", "en", 1),
        ("quads", "fr", 2),
        ("connect4", "en", 2),
        ("connect4", "fr", 1),
        ("four", "en", 2),
        ("four", "fr", 1),
    ],
)
def test_a_child_gets_through_the_course_and_a_game(game, language, seat):
    with child_at(game, language, seat) as child:
        child.play_to_the_end()
    kinds = {notice.notice for notice in child.notices}
    assert kinds >= {"welcome", "course", "reminder", "played", "over"}
    assert "repair" not in kinds  # They read a tile for 6 s, and are left in peace.
    assert child.longest_silence_s < 30
    confirmed = seconds_of_speech_before(child, lambda n: (n.notice, n.cue) == ("course", "taken"))
    assert confirmed < 120
    assert seconds_of_speech_before(child, lambda notice: notice.notice == "new-game") < 480
    taught = " ".join(each.text for each in child.notices if each.notice == "course")
    assert not re.search(r"\b(?:course|try|mark|puzzle)\.[a-z]", taught, re.IGNORECASE)  # A key.
    assert len(set(re.findall("tuile|pièce", taught.lower()))) == (language == "fr")


@pytest.mark.parametrize(
    ("game", "language", "seat", "board"),
    [
        ("othello", "en", 2, "polarity"),
        ("othello", "fr", 1, "presence"),
        ("chess", "en", 2, "polarity"),
        ("chess", "fr", 1, "presence"),
        ("draughts", "en", 1, "polarity"),
        ("draughts", "fr", 2, "presence"),
        ("checkers", "en", 1, "hall"),
        ("checkers", "fr", 2, "presence"),
    ],
)
def test_a_child_sets_the_pieces_up_and_moves_them_by_ear(game, language, seat, board):
    with child_with_pieces(game, language, seat, board) as child:
        child.play_to_the_end()
    kinds = [notice.notice for notice in child.notices]
    assert {*kinds} >= {"welcome", "course", "restored", "played", "over"}
    assert kinds.index("restored") < kinds.index("computer")
    assert "repair" not in kinds[kinds.index("played") :]
    assert child.longest_silence_s < 30


@pytest.mark.parametrize("language", ["en", "fr"])
def test_a_child_who_skips_the_course_soon_plays_a_move(language):
    with child_at("quads", language, seed=1) as child:
        child.wants_lesson = False
        child.play_to_the_end()
    assert "course" not in {notice.notice for notice in child.notices}
    assert child.longest_silence_s < 30
    assert seconds_of_speech_before(child, lambda notice: notice.notice == "played") < 120
