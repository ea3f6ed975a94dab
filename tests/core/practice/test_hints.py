import pytest

from support.four import moves
from support.games import OPENING, kinds, last, notices_of, position, random_game
from support.internals import match_of
from tactiboard.opponent.thinker import Thinker


def hints(table, seat, presses=8):
    """Goes through ASK's answers. The first hint gives a cell, and the second a tile."""
    since = len(table.notices)
    for _ in range(presses):
        table.ask(seat)
    return notices_of(table, "hint", since)[:2]


@pytest.mark.parametrize(
    ("lang", "said"),
    [
        ("en", "Hint: play on David 1. That stops the other player, who is about to win."),
        ("fr", "Indice\u00a0: jouez en David 1. Cela bloque l’autre, qui va gagner."),
    ],
)
def test_a_hint_gives_a_good_move_and_why(tactile_table, lang, said):
    table = tactile_table("four", coach=True, lang=lang)
    table.play(*moves("a1 f6 b1 f4 c1"))
    where, how = hints(table, 2)
    assert (where.text, where.to, how.cell) == (said, [2], "d1")
    assert hints(table, 1) == []


def test_a_quiet_move_in_quads_has_a_reason_and_can_be_played_as_told(tactile_table):
    table = tactile_table("quads", coach=True)
    table.play(*OPENING)
    where, how = hints(table, 1)
    assert "more choice than the other player" in where.text
    table.play(f"{how.cell} {how.face}")


def test_with_the_coach_off_the_hints_are_as_good(tactile_table):
    table = tactile_table("four")
    table.play(*moves("a1 f6 b1 f4 c1"))
    assert [(each.cell, each.fields.get("why")) for each in hints(table, 2)] == [
        ("d1", "blocks"),
        ("d1", None),
    ]


def test_hints_can_be_turned_off(tactile_table):
    table = tactile_table("four", coach=True)
    table.play(*moves("a1"))
    table.select(1, "hints", "off")
    assert hints(table, 2) == []


def test_a_hint_for_a_drawn_tile_is_the_same_whatever_the_missions(tactile_table):
    heard = []
    for pile in (["square-R", "line-R"] * 2, ["ell-V", "line-G"] * 2):
        table = tactile_table("connect4", coach=True, missions=pile)
        table.play("d4 YRRR")
        assert hints(table, 1) == []
        assert any("first lay your tile" in notice.text for notice in table.notices)
        table.put("a1", "RGRR")
        heard.append([(notice.text, notice.fields) for notice in hints(table, 1, presses=9)])
    assert heard[0] == heard[1]
    assert "If it is your mission, you score." in heard[0][0][0]


def test_a_hint_that_is_not_ready_comes_by_itself(tactile_table, monkeypatch):
    table = tactile_table("four", coach=True)
    table.play(*moves("a1 f6 b1 f4 c1"))
    with monkeypatch.context() as slow:
        slow.setattr(Thinker, "poll", lambda self, wait_s: None)
        slow.setattr(table._opponent, "catch_up", lambda: None)
        assert hints(table, 2, presses=4) == []
        assert table.notices[-1].text == "Let me think."
    table.wait(1)
    assert table.notices[-1].text.startswith("Hint: play on David 1.")
    table.ask(2)
    assert table.notices[-1].fields["topic"] == "hint-tile"


def test_the_turning_point_follows_the_result_and_ask_repeats_it(tactile_table, tmp_path):
    table = tactile_table("four", coach=True, record=tmp_path / "game.jsonl")
    table.play(*moves("a1 a3 b1 b3 c1"))
    hints(table, 2)
    table.play(*moves("a1 a3 b1 b3 c1 f6 d1")[-2:])
    said = "The game turned on move 6. Player 2 played Felix 6. David 1 was a better defence."
    said += " To play again from there, leave the board as it is, and choose Try again in the MENU."
    assert (kinds(table)[-2:], table.notices[-1].text) == (["over", "turning-point"], said)
    for _ in range(3):
        table.ask(2)
    assert (table.notices[-1].text, table.notices[-1].to) == (said, [2])
    heard = [notice.text for notice in table.notices]
    with table.switched_off():
        assert [n.text for n in tactile_table.replay(tmp_path / "game.jsonl").notices] == heard


def test_with_the_coach_off_only_the_menu_tells_the_turning_point(tactile_table):
    table = tactile_table("four")
    table.play(*moves("a1 a3 b1 b3 c1 c3 f6 d3"))
    assert "turning-point" not in kinds(table)
    table.select(1, "practice", "turning-point")
    assert last(table, "turning-point").text.endswith("David 1 would have won.")


def test_a_game_with_luck_turns_where_the_winner_took_the_lead_for_good(tactile_table):
    start = position("connect4", variants=["young"])
    table = tactile_table("connect4", variants=["young"], coach=True)
    table.play(*random_game(start, 1))
    leads = [p.scores[1] - p.scores[2] for p in match_of(table).positions]
    sign = 1 if last(table, "over").winner == 1 else -1
    turned = last(table, "turning-point").fields["move"]
    assert sign * leads[turned - 1] <= 0 < min(sign * lead for lead in leads[turned:])


def test_a_beginner_who_waits_is_offered_the_solvers_move(tactile_table):
    table = tactile_table("four", coach=True)
    for press in (table.ask, table.ask, table.done):  # The welcome's way to an easy game.
        press(1)
    for own in moves("a1 a6 b1 b6 c1")[::2]:
        table.play(own)
        asked = last(table, "computer")
        table.put(asked.cell, asked.face)
    table.wait(25)
    assert last(table, "reminder").text.endswith("on David 1.")
