from itertools import pairwise

import pytest

from support.games import OPENING, kinds, last, notices_of
from support.menu import go_to
from support.words import named, player, says, spoken
from tactiboard.model.messages import Phrase


def reminders(table):
    return notices_of(table, "reminder")


def test_a_forgotten_done_is_asked_for_less_and_less_often(coached):
    table = coached()
    table.put("c3", "PPPP")
    fits = last(table, "fits")
    assert fits.text.endswith(spoken("press-done"))
    table.wait(700)  # A fifth reminder would come after 620 s.
    times = [round(notice.t / 1000) for notice in (fits, *reminders(table))]
    assert [later - earlier for earlier, later in pairwise(times)] == [20, 40, 80, 160]
    assert all("DONE" in each.text and each.seat == 1 for each in reminders(table))
    assert table.vibrations(1)[-2:] == [120, 120]


def test_a_player_who_has_played_is_left_to_think(coached):
    table = coached()
    table.play(*OPENING)
    with table.expect_silence():
        table.wait(120)


def test_a_player_who_has_not_played_yet_is_asked_once(coached):
    table = coached()
    table.play("c3 PPPP")
    table.wait(120)
    assert [each.seat for each in reminders(table)] == [2]


def test_a_hand_on_the_tiles_puts_a_reminder_off(coached):
    table = coached()
    for _ in range(3):
        table.put("c3", "PPPP")
        table.wait(15)
        table.lift("c3")
    assert not reminders(table)


def test_tips_and_reminders_stop_for_a_player_who_knows(coached):
    table = coached(game="four")
    table.play("a1 LPPP", "a2 DPPP", "c1 LXXX", "c2 DXXX", "e1 LLPP", "e2 DDPP")
    table.put("f6", "LLXX")
    assert table.notices[-1].text == spoken("fits", cell="f6")
    with table.expect_silence():
        table.wait(90)


def test_a_tile_to_draw_for_the_computer_is_asked_for(coached):
    table = coached(game="connect4", computers=[2])
    table.play("d4 RRRY", "e4 YYGG")
    table.wait(30)
    assert [each.text for each in reminders(table)] == [last(table, "draw").text]


@pytest.mark.parametrize(
    ("moves", "laid", "advice"),
    [
        ((), "c3 LPXP", ["reason.neutral-first", "remind.other-tile"]),
        (OPENING[:1], "c4 XXXX", ["remind.other-cell"]),
        (OPENING, "a1 LLLP", ["remind.next-to"]),
        (OPENING, "c4 PPLP", ["remind.refused"]),
    ],
)
def test_a_refused_tile_that_is_left_lying_gets_the_smallest_correction(
    coached, moves, laid, advice
):
    table = coached()
    table.play(*moves)
    table.put(*laid.split())
    table.wait(25)
    assert reminders(table)[0].text.endswith(" ".join(spoken(key) for key in advice))


@pytest.mark.parametrize(
    ("board", "key"), [("hall", "remind.double-draw"), ("reader", "remind.double-draw.pad")]
)
def test_the_reminder_of_a_double_draw_asks_for_two_tiles(coached, board, key):
    table = coached(game="connect4", variants=["double-draw"], board=board)
    table.play("d4 RRRY", "e4 YYGG")
    table.wait(25)
    assert says(reminders(table)[0], key)


def test_done_gives_an_answer_again_and_ask_goes_on(coached):
    table = coached()
    table.play(*OPENING)
    table.ask(2)
    table.done(2)
    table.ask(2)
    topics = [each.fields["topic"] for each in table.notices[-3:]]
    assert topics == ["last-move", "last-move", "turn"]


def test_menu_gives_an_answer_again_where_done_would_play(coached):
    table = coached()
    table.put("c3", "PPPP")
    table.ask(1)
    table.menu()
    table.menu()
    assert kinds(table)[-3:] == ["answer", "answer", "menu"]


@pytest.mark.parametrize(
    ("talk", "refused", "played"),
    [
        ("brief", spoken("refused", cell="c3"), spoken("played", who=player(1), cell="c3")),
        ("full", spoken("reason.neutral-first"), f"{named(Phrase('place.all'))}."),
    ],
)
def test_a_seat_chooses_how_much_is_said(table_with, talk, refused, played):
    table = table_with({"talk": talk})
    table.put("c3", "LPXP")
    table.lift("c3")
    table.play("c3 PPPP")
    assert last(table, "refused").text.endswith(refused)
    assert last(table, "played").text.endswith(played)


def test_a_seat_sets_its_reading_time_through_the_menu(table):
    go_to(table, "sound", "seat", seat=2)
    for press in (table.done, table.ask, table.ask, table.done):
        press(2)
    assert table.notices[-1].text == "8 seconds."
    with table.switched_off():
        pass
    table.lift("c3")
    with table.expect_silence():
        table.wait(7)
    table.wait(1.5)
    assert table.notices[-1].notice == "repair"


def test_the_rules_can_be_heard_in_mid_game(table):
    table.select(1, "rules")
    table.ask(1)
    first, second = table.notices[-2:]
    assert first.text.startswith(spoken("goal"))
    assert second.text == spoken("rules.edges")
