"""Whole tables with the real BRLTTY and liblouis."""

import re
import time
from contextlib import closing
from functools import partial
from random import Random

import pytest

from support.braille_player import UNREAD, BraillePlayer, in_print
from support.games import OPENING, kinds, last, notices_of
from support.internals import match_of, running, submit
from support.waiting import play_on_until, wait_until
from tactiboard.games import GAMES
from tactiboard.model.events import NewGame
from tactiboard.output.braille import display as braille
from tactiboard.output.braille.brltty import Brltty
from tactiboard.output.braille.keys import Browse

# So slow a reader that no page gives way by itself while a test looks at it.
SLOW = {"reading_s": 30}
COLOURS = {"R": "red", "Y": "yellow", "G": "green", "V": "violet"}
MISSION = r"(?:red|yellow|green|violet) (?:line|square|l)\b"


@pytest.fixture
def seated(display, table_with):
    """A table, and a player at a display of each of these widths."""

    def make(*widths, first="quads", **options):
        displays = [display(width) for width in widths]
        table = table_with(*({"braille": each.host} | SLOW for each in displays), **options)
        players = [BraillePlayer(table, each) for each in displays]
        for player in players:
            player.wait_to_read(first)
        return table, *players

    return make


def in_words(mission):
    shape, colour = mission.split("-")
    return f"{COLOURS[colour]} {shape.replace('ell', 'l')}"


def warnings(table):
    return notices_of(table, "warning")


def test_two_braille_readers_learn_their_missions_and_finish_connect_4(seated):
    # No mission is in the pile twice, so that one on the wrong display is a leak.
    pile = Random(1).sample(sorted(set(map(str, GAMES["connect4"].cards))), 12)
    table, *players = seated(20, 40, game="connect4", size=6, missions=pile, first="connect")
    read = [player.read_on() for player in players]
    assert [re.findall(MISSION, text) for text in read] == [
        list(map(in_words, hand)) for hand in (pile[:2], pile[2:4])
    ]
    tiles = sorted(map(str, GAMES["connect4"].tiles.copies.elements()))
    Random(2).shuffle(tiles)
    while not re.search("won|a draw", read[0]):
        seat = next(n for n, text in enumerate(read) if re.search("your turn|you begin", text))
        mover, answers = players[seat], ""
        while "for a hint" not in answers:
            answers += mover.ask()
        cell = str(match_of(table).position.plain_moves()[0].cell)
        hand = match_of(table).position.hands[seat + 1]
        assert not hand or f"make {', '.join(in_words(str(card)) for card in hand)}." in answers
        assert mover.lay(cell, tiles.pop()).startswith(f"{cell} fits.")
        read[seat], read[1 - seat] = mover.done(), players[1 - seat].read_news()
        assert read[seat].startswith(f"{cell} played.")
        assert read[1 - seat].startswith(f"{cell} by p{seat + 1}.")

    winner = last(table, "over").winner
    assert ["you won" in text for text in read] == [winner == 1, winner == 2]
    completed = {notice.mission for notice in notices_of(table, "mission")}
    for seat, other in ((1, players[1]), (2, players[0])):
        dealt = {n.mission for n in notices_of(table, "dealt") if n.seat == seat}
        seen = re.findall(MISSION, " ".join(map(in_print, other.display.shown)))
        assert dealt - completed
        assert not set(map(in_words, dealt - completed)) & set(seen)


def test_the_menu_works_from_a_braille_keyboard_and_a_recording_replays_it(
    seated, tactile_table, tmp_path
):
    table, player = seated(40, record=tmp_path / "game.jsonl")
    player.press("PASSDOTS 13")  # The letter m.
    player.press("KEY_ENTER")
    assert player.press("PASSDOTS 13").startswith("game. quads.")
    assert player.press("PASSDOTS 1").startswith("connect 4.")  # a
    assert player.press("KEY_ENTER").startswith("new game: connect 4.")
    said = [notice.text for notice in table.notices]
    with table.switched_off():
        replayed = tactile_table.replay(tmp_path / "game.jsonl")
        assert [notice.text for notice in replayed.notices] == said


def test_a_newcomer_finds_the_keys_and_follows_the_course_on_the_display(seated):
    table, player = seated(40, coach=True)
    assert "routing key 3 lists your keys" in player.read_on()
    player.press("ROUTE 2")
    assert "1 ask, 4 menu, 7 board, 10 newest, last done" in player.read_on()
    assert "lesson: done" in player.done()
    assert player.done().endswith("press ask.")
    assert player.ask().endswith("press done.")
    assert "near left corner" in player.done()
    assert player.lay("b1", "PPPP").startswith("not b1: move it")
    table.lift("b1")
    assert player.lay("a1", "PPPP").startswith("yes, that is a1.")


def test_a_routing_key_over_a_cell_describes_its_tile_from_the_readers_side(seated):
    table, _, second = seated(20, 20)
    table.play(*OPENING, "c4 LPPP")
    second.read_news()
    assert second.press("ROUTE 6") == "1 - - - - - -"
    for _ in range(3):
        row = second.press("LNUP")
    assert row == "4 - - ⠿ - - -"
    second.press("ROUTE 7")
    assert second.read_on() == "c4: along, along, smooth, along."


def test_a_reader_does_not_take_a_namesakes_move_for_their_own(seated):
    table, first, _ = seated(40, 40)
    submit(table, NewGame(("Ana", "Ana")))
    table.play(*OPENING)
    wait_until(lambda: "e5" in first.page or first.display.press("HOME"))
    assert first.page.startswith("e5 by ana p2.")


def test_the_motor_tells_of_a_move_that_has_no_cue_for_this_seat(display, table_with):
    watcher = display()
    table = table_with({}, {}, {"braille": watcher.host} | SLOW, game="connect4", players=3, size=6)
    player = BraillePlayer(table, watcher)
    player.wait_to_read("connect")
    player.read_on()
    page, felt = player.page, len(table.vibrations(3))
    table.play("c3 VVVR")  # The same player moves again after the first tile.
    table.wait_for_cues()
    player.wait_for(lambda: watcher.cells[-1] == UNREAD)
    assert player.page == page
    assert table.vibrations(3)[felt:] == [450, 120]


@pytest.mark.parametrize(
    ("fail", "mend", "cause"),
    [
        ("unplug", "plug_in", "finds no display"),
        ("stop_brltty", "start_brltty", "BRLTTY does not answer"),
    ],
)
def test_a_lost_display_warns_once_and_comes_back_with_what_was_missed(seated, fail, mend, cause):
    table, player = seated(20)
    player.read_on()
    getattr(player.display, fail)()
    player.wait_for(lambda: warnings(table))
    table.play("c3 PPPP")
    table.wait(10)
    getattr(player.display, mend)(40)
    player.wait_for(lambda: "channel-back" in kinds(table))
    player.wait_to_read("c3 played")
    (warning,) = warnings(table)
    assert (warning.fields["part"], warning.seat) == ("braille", 1)
    assert cause in warning.fields["detail"]
    assert len(player.display.cells) == 40
    assert not running(table).controller.health.warnings


def test_a_display_that_is_found_a_few_seconds_after_the_start_raises_no_alarm(display, table_with):
    late = display()
    late.stop_brltty()
    table = table_with({"braille": late.host})
    time.sleep(0.2)  # For the display's thread to find that nobody answers.
    table.wait(5)
    assert warnings(table) == []
    play_on_until(table, lambda: warnings(table))


def test_a_stalled_brltty_holds_up_no_cue(seated, table_with, monkeypatch):
    table, player = seated(20)
    player.display.stall()
    felt = []
    for each in (table, table_with()):
        for _ in range(60):  # More than its queue holds.
            each.ask(1)
        each.wait_for_cues()
        before = len(each.vibrations(1))
        each.play("c3 PPPP")
        each.wait_for_cues()
        felt.append(each.vibrations(1)[before:])
    assert felt[0] == felt[1] != []
    monkeypatch.setattr(braille, "STALL_S", 0)
    player.wait_for(lambda: warnings(table))
    assert "stopped answering" in warnings(table)[0].fields["detail"]
    monkeypatch.setattr(braille, "STALL_S", 3600)
    player.display.resume()
    player.wait_for(lambda: "channel-back" in kinds(table))


def test_a_key_that_has_waited_out_a_stall_plays_no_move(seated, monkeypatch):
    table, player = seated(20)
    player.lay("c3", "PPPP")
    keys, pressed = [], Brltty.pressed

    def noting_what_was_handled(brltty):
        for key in pressed(brltty):
            yield key
            keys.append(key)

    with monkeypatch.context() as stalling:
        stalling.setattr(Brltty, "pressed", noting_what_was_handled)
        stalling.setattr(braille, "STALL_S", -1)
        player.display.press("ROUTE 19")
        wait_until(lambda: keys)
    table.wait(1)
    assert "played" not in kinds(table)
    player.display.press("ROUTE 19")
    player.wait_for(lambda: "played" in kinds(table))


def test_no_key_is_lost_while_brltty_is_asked_whether_the_display_is_there(display):
    virtual, keys = display(), []
    with closing(Brltty(virtual.host)) as brltty:

        def has_come(count):
            brltty.check()
            keys.extend(brltty.pressed())
            return len(keys) == count

        for count in range(1, 101):
            virtual.press("FWINRT")
            wait_until(partial(has_come, count))
    assert keys == [Browse.PAN_ON] * 100


def test_one_display_at_two_seats_shows_neither_seats_missions(display, table_with):
    shared = display()
    other_name = shared.host.replace("127.0.0.1", "localhost")
    table = table_with({"braille": shared.host}, {"braille": other_name}, game="connect4")
    table.wait(2)
    assert [warning.seat for warning in warnings(table)] == [1, 2]
    assert "seats 1 and 2 have the same braille" in warnings(table)[0].fields["detail"]
    assert not any("connect" in in_print(cells) for cells in shared.shown)


def test_a_display_at_the_computers_seat_does_not_show_its_missions(display, table_with):
    spare = display(40)
    table = table_with({}, {"braille": spare.host} | SLOW, game="connect4", computers=[2])
    player = BraillePlayer(table, spare)
    player.wait_to_read("your turn")
    assert not re.search(MISSION, player.read_on() + player.ask())


def test_a_display_that_is_too_short_is_named_as_the_cause(display, table_with):
    tiny = display(8)
    table = table_with({"braille": tiny.host})
    play_on_until(table, lambda: warnings(table))
    assert "has 8 cells, and needs 12" in warnings(table)[0].fields["detail"]


def test_a_display_of_ten_lines_shows_the_message_above_the_whole_board(display, table_with):
    page = display(32, 10)
    table = table_with({"braille": page.host} | SLOW, game="chess")
    table.play("e2e4")
    play_on_until(table, lambda: "e4" in in_print(page.lines[0]) and "p" in in_print(page.lines[6]))
    board = list(map(in_print, page.lines[2:]))
    assert [row[0] for row in board] == list("87654321")
    assert (board[4], board[7]) == ("4 - - - - p - - -", "1 r n b q k b n r")
    page.press(f"ROUTE {32 * 6 + 12}")
    play_on_until(table, lambda: in_print(page.lines[0]).startswith("e4: "))
    page.press("TOP")
    play_on_until(table, lambda: in_print(page.lines[1]) == "a b c d e f g h")
    assert list(map(in_print, page.lines[2:])) == board


def test_names_in_other_scripts_are_readable_and_the_reader_is_still_you(seated):
    table, first, second = seated(40, 40)
    submit(table, NewGame(("Мария", "مريم")))
    table.play(*OPENING)
    wait_until(lambda: "e5" in first.page or first.display.press("HOME"))
    assert first.page.startswith("e5 by p2.")
    second.wait_to_read("e5 played. mariya")
