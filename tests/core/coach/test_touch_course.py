"""From power on to the end of a game, with only a motor, two buttons and two hands."""

import json

import pytest

from support.games import kinds
from support.internals import match_of
from support.menu import go_to
from support.touch_player import Body, TouchPlayer
from support.words import named
from tactiboard.games import GAMES

MOST_TRIES = 200


def play_to_the_end(table, player):
    """Only the test looks at the notices, to know when to stop."""
    for _ in range(MOST_TRIES):
        if "over" in kinds(table):
            return
        player.step()
    raise AssertionError([each.text for each in table.notices[-20:]])


def press_done(table, times, seat=1):
    for _ in range(times):
        table.done(seat)


def has_gone_over_to_touch(table):
    return match_of(table).setup.game.name == "four"


@pytest.mark.parametrize(
    ("game", "board", "seat", "style"),
    [
        ("quads", {"board": "hall"}, 1, "plain"),
        ("connect4", {"board": "hall", "size": 6}, 2, "quick"),
        ("quads", {"board": "reed"}, 2, "plain"),
        ("four", {"board": "reed", "pad": False, "variants": ["gravity"]}, 1, "quick"),
        ("quads", {"board": "polarity", "size": 6}, 2, "plain"),
        ("connect4", {"board": "presence", "size": 8}, 1, "plain"),
    ],
)
def test_a_newcomer_learns_every_signal_and_finishes_a_game(
    coached, tmp_path, game, board, seat, style
):
    table = coached(game=game, **board, level=3, think=0.01, home=tmp_path)
    body = Body(table, seat, board.get("size", 6))
    player = TouchPlayer(body, tries_the_other_style=style == "quick")
    player.begin()
    play_to_the_end(table, player)

    match = match_of(table)
    assert (match.setup.game.name, match.setup.variants) == ("four", frozenset())
    assert (match.computers, match.level) == ((3 - seat,), 1)
    assert player.long_pulse == {"plain": 5, "quick": 3}[style]
    assert [length for _, length in player.endings.values()] == [4, 4]
    won, lost = player.endings
    felt_last = next(each.cue for each in reversed(player.felt) if each.cue in player.endings)
    assert felt_last == {seat: won, 3 - seat: lost}[match.position.winner]
    # Nothing was left to learn in the game, but where a larger board's playing area ends.
    in_the_game = table.notices[kinds(table).index("played") :]
    slips = [each for each in in_the_game if each.cue in ("no", "repair")]
    assert [each.text for each in slips if each.reason != "outside"] == []
    with table.switched_off():
        learned = json.loads((tmp_path / "progress.json").read_text())["learners"]
        chosen = tmp_path / "choices.json"
        assert (chosen.exists() and "quick" in chosen.read_text()) == (style == "quick")
    assert learned == {f"seat:{seat}": ["touch", "first-game:four"]}


def test_a_child_who_takes_the_wrong_button_twice_stays_in_the_spoken_course(coached):
    press_done(table := coached(), 4)
    table.ask(1)
    press_done(table, 3)
    for cell in ("f6", "f1", "f6", "c1", "a2", "a1"):
        table.put(cell, "PPPP")
        table.lift(cell)
    press_done(table, 8)
    assert not has_gone_over_to_touch(table)
    assert table.notices[-1].cell == "c1"


@pytest.mark.parametrize("tries", [["done"] * 5, ["c3", "done", "e5", "c4", "done", "f2"]])
def test_somebody_who_finds_ask_by_chance_is_found_out_at_the_corner(coached, tries):
    press_done(table := coached(), 2)
    table.ask(1)
    table.done(1)
    tiles = iter(GAMES["quads"].tiles.copies)
    for cell in tries:
        assert not has_gone_over_to_touch(table)
        table.done(1) if cell == "done" else table.put(cell, next(tiles))
    assert has_gone_over_to_touch(table)


def test_another_childs_progress_does_not_keep_a_learner_from_it(coached, tmp_path):
    stored = {"progress": 1, "learners": {"seat:1": ["buttons", "cells", "marks:quads"]}}
    (tmp_path / "progress.json").write_text(json.dumps(stored))
    press_done(table := coached(home=tmp_path), 5)
    assert has_gone_over_to_touch(table)
    assert json.loads((tmp_path / "progress.json").read_text()) == stored


@pytest.mark.parametrize(
    ("options", "seat"),
    [
        ({"board": "reader"}, 1),
        ({"board": "none"}, 1),
        ({"board": "presence", "size": 5}, 1),
        ({}, 3),
    ],
)
def test_where_it_cannot_work_nobody_is_led_into_it(coached, options, seat):
    press_done(table := coached(**options), 8, seat)
    assert not has_gone_over_to_touch(table)
    table.menu()
    table.select(seat, "touch-course")
    assert ("course", "no") in [(each.notice, each.cue) for each in table.notices[-2:]]
    assert not has_gone_over_to_touch(table)


def test_it_is_not_in_the_menu_during_a_game_and_gives_none_up(tactile_table):
    def is_offered():
        go_to(table, "learning", "practice")
        for _ in range(6):
            table.menu()
        return any(each.fields.get("name") == "touch-course" for each in table.notices[-7:])

    table = tactile_table()
    assert is_offered()
    table.play("c3 PPPP")
    assert not is_offered()
    table.select(1, "touch-course")
    table.select(1, "course")
    press_done(table, 6)
    table.menu()
    table.play("e5 XXXX")
    assert list(map(str, match_of(table).moves)) == ["c3 PPPP", "e5 XXXX"]


def test_whoever_leaves_it_gets_the_game_that_was_set(tactile_table):
    table = tactile_table("connect4", size=6, players=3, variants=["young"], computers=[3])
    table.select(2, "touch-course")
    assert has_gone_over_to_touch(table)
    table.menu()
    record = match_of(table).record()
    assert (record.game, record.variants) == ("connect4", ("young",))
    assert (record.players, record.computers) == (3, (3,))


def test_a_recording_of_it_replays_alike(coached, tmp_path, command):
    table = coached(game="connect4", board="reed", record=tmp_path / "touch.jsonl")
    press_done(table, 11)
    table.ask(1)
    table.done(1)
    table.put("c2", "LPPP")
    live = [notice.text for notice in table.notices]
    with table.switched_off():
        replayed = command("replay", "--json", tmp_path / "touch.jsonl").notices()
    assert [notice["text"] for notice in replayed] == live
    assert named("c2") in live[-2]
