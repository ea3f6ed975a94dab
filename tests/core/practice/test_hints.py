from functools import partial

import pytest

from support.four import moves
from support.games import OPENING, kinds, last, notices_of, position, random_game
from support.internals import match_of, running, submit
from support.menu import press_until
from support.words import named, player, says, spoken
from tactiboard.core.coach.suggestions import suggestion
from tactiboard.games import GAMES
from tactiboard.model.events import NewGame
from tactiboard.opponent.thinker import Thinker
from tactiboard.output.wording import wording


def hints(table, seat, presses=8):
    """Goes through ASK's answers. The first hint gives a cell, and the second a tile."""
    since = len(table.notices)
    for _ in range(presses):
        table.ask(seat)
    return notices_of(table, "hint", since)[:2]


@pytest.mark.parametrize(
    ("lang", "said"),
    [
        ("en", f"{spoken('hint.good', cell='d1')} {spoken('why.blocks')}"),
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
    assert says(where, "why.room")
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
        assert any(says(notice, "hint.which-tile") for notice in table.notices)
        table.put("a1", "RGRR")
        heard.append([(notice.text, notice.fields) for notice in hints(table, 1, presses=9)])
    assert heard[0] == heard[1]
    assert says(heard[0][0][0], "why.may-score")


LONE_MISSIONS = ["line-G", "line-V", "line-Y", "square-Y", "ell-V", "ell-R"]


@pytest.mark.parametrize("coach", [True, False])
def test_a_lone_player_is_led_to_a_point_and_then_told_to_stay(tactile_table, coach):
    table = tactile_table("connect4", computers=[2], missions=LONE_MISSIONS, coach=coach)
    table.play("d4 RRGG")
    table.put("d3", "YYGG")
    where, how = hints(table, 1)
    assert (where.fields["why"], where.fields["stay"]) == ("scores", False)
    table.lift("d3")
    for cell, face in ((how.cell, how.face), ("e4", "YYGG"), ("c4", "YYGG")):
        table.put(cell, face)
        where, _ = hints(table, 1)
        assert (where.cell, where.fields["why"], where.fields["stay"]) == (cell, "scores", True)
        assert says(where, "game.connect4.mission.line-G")
        table.lift(cell)


@pytest.mark.parametrize("cell", ["e4", "d3"])
def test_with_two_people_a_trial_that_scores_changes_nothing_that_is_said(tactile_table, cell):
    heard = []
    for pile in (LONE_MISSIONS, LONE_MISSIONS[::-1]):
        table = tactile_table("connect4", missions=pile, coach=True)
        table.play("d4 RRGG")
        table.put(cell, "YYGG")
        assert hints(table, 1)
        heard.append([(n.text, n.fields) for n in table.notices if not n.private])
    assert heard[0] == heard[1]


@pytest.mark.parametrize(("computers", "scores"), [((2,), 1), ((), 0)])
def test_only_a_lone_beginner_is_led_from_a_refused_cell_to_a_point(
    tactile_table, computers, scores
):
    table = tactile_table("connect4", computers=computers, missions=LONE_MISSIONS)
    table.play("d4 RRGG")
    table.put("d1", "YYGG")
    tip = suggestion(running(table).controller.scene, None)
    now = match_of(table).position
    assert ("move" in tip.facts and now.after(now.parse(tip.facts["move"])).scores[1]) == scores


@pytest.mark.parametrize(("rook", "stays"), [("a2 h2", True), ("b3 h3", True), ("b3 b4", False)])
def test_a_piece_that_mates_is_told_to_stay(tactile_table, rook, stays):
    table = tactile_table("chess", fen="7k/8/8/8/8/1R6/R7/K5R1 w - - 0 1")
    origin, goal = rook.split()
    table.lift(origin)
    table.put(goal, "white-rook")
    where, _ = hints(table, 1, presses=14)
    assert (where.fields["why"], where.fields["stay"]) == ("wins", stays)


def test_a_hint_that_is_not_ready_comes_by_itself(tactile_table, monkeypatch):
    table = tactile_table("four", coach=True)
    table.play(*moves("a1 f6 b1 f4 c1"))
    with monkeypatch.context() as slow:
        slow.setattr(Thinker, "poll", lambda self, wait_s: None)
        slow.setattr(table._opponent, "catch_up", lambda: None)
        assert hints(table, 2, presses=4) == []
        assert table.notices[-1].text == spoken("hint.thinking")
    table.wait(1)
    assert says(table.notices[-1], "hint.good", cell="d1")
    table.ask(2)
    assert table.notices[-1].fields["topic"] == "hint-tile"


def test_the_turning_point_follows_the_result_and_ask_repeats_it(tactile_table, tmp_path):
    table = tactile_table("four", coach=True, record=tmp_path / "game.jsonl")
    table.play(*moves("a1 a3 b1 b3 c1"))
    hints(table, 2)
    table.play(*moves("a1 a3 b1 b3 c1 f6 d1")[-2:])
    said = " ".join(
        [
            spoken("turned", n=6),
            spoken("played", who=player(2), cell="f6"),
            spoken("turned.mistake", better="d1"),
            spoken("turned.try-again"),
        ]
    )
    assert (kinds(table)[-2:], table.notices[-1].text) == (["over", "turning-point"], said)
    for _ in range(3):
        table.ask(2)
    assert (table.notices[-1].text, table.notices[-1].to) == (said, [2])
    heard = [notice.text for notice in table.notices]
    with table.switched_off():
        assert [n.text for n in tactile_table.replay(tmp_path / "game.jsonl").notices] == heard


@pytest.mark.parametrize("seed", [1, 2, 4])
def test_in_quads_it_names_a_better_tile_as_each_seat_feels_it(tactile_table, seed):
    table = tactile_table("quads", coach=True)
    table.play(*random_game(position("quads"), seed))
    told = last(table, "turning-point").fields
    before = match_of(table).positions[told["move"] - 1]
    better = before.parse(f"{told['better']} {told['better_face']}")
    assert better != match_of(table).moves[told["move"] - 1]
    table.select(1, "coach", "off")  # Or a reminder would follow on the motor.
    for seat, quarters in ((1, 0), (2, 2)):
        press_until(
            table, partial(table.ask, seat), lambda n, to=[seat]: "turn" in n.fields and n.to == to
        )
        felt = better.face.turned(quarters)
        assert wording("en", "quads").say(felt)[1:] in table.notices[-1].text
        table.wait_for_cues()
        marks = [mark.number for mark in GAMES["quads"].features(felt)]
        pulses = [ms for n in marks for ms in [500] * (n // 5) + [120] * (n % 5)]
        assert table.vibrations(seat=seat)[-len(pulses) :] == pulses


def test_a_move_that_nothing_could_stop_comes_with_a_try_for_the_move_before(tactile_table):
    table = tactile_table("quads", board="none", coach=True)
    table.play(*random_game(position("quads"), 13))
    told, match = last(table, "turning-point"), match_of(table)
    facts = told.fields
    assert (facts["turn"], facts["seat"]) == ("unstoppable", match.position.winner)
    assert says(told, "turned.earlier.tile", better=facts["better"])
    before = match.positions[facts["move"] - 2]
    better = before.parse(f"{facts['better']} {facts['better_face']}")
    assert before.allows(better)
    assert better != match.moves[facts["move"] - 2]


def test_a_resignation_has_the_same_turning_point_whoever_started(tactile_table):
    table = tactile_table("four", coach=True)
    submit(table, NewGame(first=2))
    for cell in ["c3", "a6", "d3", "f6", "b3"]:
        table.play(
            str(next(m for m in match_of(table).position.plain_moves() if str(m.cell) == cell))
        )
    table.select(1, "resign")
    told = last(table, "turning-point").fields
    assert (told["move"], told["seat"], told["turn"]) == (4, 1, "mistake")


def test_with_the_coach_off_only_the_menu_tells_the_turning_point(tactile_table):
    table = tactile_table("four")
    table.play(*moves("a1 a3 b1 b3 c1 c3 f6 d3"))
    assert "turning-point" not in kinds(table)
    table.select(1, "practice", "turning-point")
    assert last(table, "turning-point").text.endswith(spoken("turned.missed-win", better="d1"))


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
    assert last(table, "reminder").text.endswith(f"{named('d1')}.")
