import pytest

from support.games import OPENING, kinds, last, notices_of, position, random_game
from support.internals import submit
from support.menu import pick
from support.words import player, spoken
from tactiboard.core.signals import OFFER_MS
from tactiboard.model.events import SendSignal
from tactiboard.model.signals import Sign

SIGNAL_CUE = [120, 120, 120, 450]
ON = {"signals": True}


def signals(table):
    return [(n.seat, n.fields["sign"]) for n in notices_of(table, "signal")]


@pytest.fixture
def table(table_with):
    table = table_with(ON, ON)
    table.play(*OPENING)
    table.wait_for_cues()
    return table


@pytest.mark.parametrize(("seat", "sign", "number"), [(1, "wait", 1), (2, "your-move", 2)])
def test_two_spare_presses_of_done_send_the_likeliest_signal(table, seat, sign, number):
    felt = len(table.vibrations(3 - seat))
    table.done(seat)
    assert kinds(table)[-2:] == ["declined", "offer"]
    table.done(seat)
    table.wait_for_cues()
    assert signals(table) == [(seat, sign)]
    assert table.vibrations(3 - seat)[felt:] == SIGNAL_CUE + [120] * (number + seat)


def test_after_the_game_it_is_well_played(table_with):
    table = table_with(ON, game="four", variants=["three"])
    table.play(*random_game(position("four", variants=["three"]), 0))
    table.done(1)
    table.done(1)
    assert last(table, "signal").text == spoken("signal.well-played", who=player(1))


def test_ask_steps_to_the_call_for_the_facilitator_which_is_no_secret(table):
    table.done(1)
    for _ in range(3):
        table.ask(1)
    table.done(1)
    call = last(table, "signal")
    assert (call.text, call.private, call.to) == (
        spoken("signal.help", who=player(1)),
        False,
        [1, 2],
    )


def test_after_the_last_signal_ask_answers_questions_again(table):
    table.done(1)
    for _ in Sign:
        table.ask(1)
    assert kinds(table)[-2:] == ["offer", "answer"]


def test_an_offer_never_takes_the_place_of_a_move_or_of_the_reason_for_a_refusal(table):
    table.done(1)
    table.put("a1", "LPPP")
    table.ask(1)
    assert table.notices[-1].fields["topic"] == "refusal"
    table.lift("a1")
    table.done(1)
    table.play("c4 LPPP")
    assert not signals(table)


def test_an_offer_lapses(table):
    table.done(2)
    table.wait(OFFER_MS / 1000)
    table.done(2)
    assert not signals(table)


def test_the_other_seat_neither_takes_nor_ends_an_offer(table):
    table.done(2)
    table.ask(1)
    table.put("c4", "LPPP")
    table.done(2)
    assert signals(table) == [(2, "your-move")]


def test_with_the_coach_done_first_repeats_an_answer_and_then_offers(table_with):
    table = table_with({}, ON, coach=True)
    table.play("c3 PPPP", "e5 XXXX")
    table.ask(2)
    for _ in range(3):
        table.done(2)
    assert kinds(table)[-5:] == ["answer", "answer", "declined", "offer", "signal"]


def test_a_seat_without_signals_is_only_declined_but_has_the_menu(table_with):
    table = table_with(ON)
    table.done(2)
    table.done(2)
    assert kinds(table)[-2:] == ["declined", "declined"]
    table.select(2, "signal")
    pick(table, 2, spoken("sign.well-played"))
    assert signals(table) == [(2, "well-played")]


def test_a_signal_from_a_page_is_recorded_and_replays(table_with, tactile_table, tmp_path):
    table = table_with(record=tmp_path / "game.jsonl")
    submit(table, SendSignal(2, Sign.HELP))
    with table.switched_off():
        assert signals(tactile_table.replay(tmp_path / "game.jsonl")) == [(2, "help")]


def test_settings_that_gave_the_signals_rhythm_to_another_cue_still_open(table_with):
    own = "patterns.turn = { pulses_ms = [120, 120, 120, 450], tones_hz = [440, 440, 440, 440] }"
    assert table_with(more=own).vibrations(1)[-4:] == SIGNAL_CUE
