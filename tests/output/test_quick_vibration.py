"""The quick style, as it is felt on the motor's pin."""

from functools import partial
from itertools import combinations_with_replacement, pairwise
from statistics import mean

import pytest

from support.fingertip import QuickFingertip
from support.games import OPENING, as_move, last
from tactiboard.games import GAMES
from tactiboard.model.messages import Cue, Kind, Message
from tactiboard.model.notation import Cell
from tactiboard.output.quick import QuickRhythms
from tactiboard.output.rhythms import PATTERNS, Pattern, Rhythms, differ_clearly

HINT_TILE = 7  # The number of ASK's answer that gives a cell and a tile.
MISSIONS = sorted(set(map(str, GAMES["connect4"].cards)))


@pytest.fixture
def quick_table(table_with):
    """Seat 2 has the quick style."""
    return partial(table_with, {}, {"vibration": "quick"})


def felt_after(table, gesture, seat=2):
    table.wait_for_cues()
    before = len(table.motor_pulses(seat))
    gesture()
    table.wait_for_cues()
    return table.motor_pulses(seat)[before:]


def span_ms(pulses):
    return pulses[-1].start_ms + pulses[-1].length_ms - pulses[0].start_ms


def shortest_ms(pulses):
    gaps = [after.start_ms - one.start_ms - one.length_ms for one, after in pairwise(pulses)]
    return round(min(*gaps, *(pulse.length_ms for pulse in pulses)))


@pytest.mark.parametrize("cell", [Cell(n, n) for n in range(6)] + [Cell(1, 5)], ids=str)
def test_any_cell_is_told_as_the_last_move_within_three_seconds(quick_table, cell):
    table = quick_table()
    table.play(f"{cell} PPPP")
    pulses = felt_after(table, lambda: table.ask(2))
    assert span_ms(pulses) <= 3000
    assert shortest_ms(pulses) >= 120
    assert QuickFingertip(table, 2).signals()[-1] == ("taken", [cell.column + 1, cell.row + 1])


@pytest.mark.parametrize(
    "hand", list(zip(MISSIONS[::2], MISSIONS[::-2], strict=True)), ids="+".join
)
def test_both_missions_take_the_same_time_under_six_seconds(quick_table, hand):
    table = quick_table(game="connect4", missions=[*hand, *hand])
    table.ask(2)
    pulses = felt_after(table, lambda: table.ask(2))
    assert round(span_ms(pulses)) == 5840
    assert shortest_ms(pulses) >= 120
    assert QuickFingertip(table, 2).missions() == list(hand)


def test_no_hand_runs_the_motor_longer_than_another():
    quick, game = QuickRhythms(Rhythms()), GAMES["connect4"]
    sounds = set()
    for hand in combinations_with_replacement(set(game.cards), 2):
        rows = tuple(row for card in hand for row in game.card_code(card))
        message = Message(Kind.MISSIONS, Cue.CARDS, (1,), (), secret_rows=rows)
        sounds.add(tuple(sorted(quick.steps(Cue.CARDS, message, 100)[1], key=str)))
    assert len(sounds) == 1


@pytest.mark.parametrize("seed", range(2))
def test_a_whole_game_against_the_computer_is_played_from_the_motor(quick_table, seed):
    table = quick_table(computers=[1], level=1, seed=seed)
    finger, computers_moves_ms = QuickFingertip(table, 2), []

    def lay(column, row, *marks):
        # Seat 2 sits opposite seat 1, whose view the gestures take.
        face = "".join(" LDPX"[mark] for mark in marks[2:] + marks[:2])
        table.put(f"{' abcdef'[column]}{row}", face)

    while (signal := finger.signals()[-1])[0] not in ("won", "lost"):
        cue, numbers = signal
        if cue == "lay":
            computers_moves_ms.append(span_ms(finger.last_pulses))
            wanted = as_move(last(table, "computer"))
            lay(*numbers)
            assert as_move(last(table, "played")) == wanted
            continue
        while cue != "answer" or numbers[0] != HINT_TILE:
            table.ask(2)
            cue, numbers = finger.signals()[-1]
        lay(*numbers[1:])
        assert finger.signals() == [("fits", [])]
        table.done(2)
    assert (signal[0] == "won") == (last(table, "over").winner == 2)
    assert len(computers_moves_ms) > 3
    assert mean(computers_moves_ms) <= 7000
    assert shortest_ms(table.motor_pulses(2)) >= 120


@pytest.mark.parametrize("pause_s", [0, 0.05, 0.1, 0.15, 0.3, 0.45])
def test_an_impatient_player_never_feels_the_stub_of_a_pulse(quick_table, pause_s):
    table = quick_table()
    table.play(*OPENING)
    for _ in range(8):
        table.ask(2)
        table.wait(pause_s)
    table.wait_for_cues()
    assert shortest_ms(table.motor_pulses(2)) >= 120


def test_the_other_seat_and_the_buzzer_keep_the_plain_style(quick_table, tactile_table):
    felt = []
    for table in (quick_table(), tactile_table()):
        table.play(*OPENING)
        pulses = felt_after(table, lambda table=table: table.ask(1), seat=1)
        felt.append([round(pulse.length_ms) for pulse in (*pulses, *table.buzzer_pulses()[-5:])])
    assert felt == [[450, 120, 120, 120, 500, 500, 120, 120, 120, 500, 500]] * 2


@pytest.mark.parametrize(("speed", "lengths_ms"), [(150, [120, 300]), (60, [200, 500])])
def test_the_cue_speed_slows_it_but_never_blurs_it(quick_table, speed, lengths_ms):
    table = quick_table(more=f"seats.2.cue_speed_percent = {speed}")
    table.play("a3 PPPP")
    pulses = felt_after(table, lambda: table.ask(2))
    assert [round(pulse.length_ms) for pulse in pulses[-2:]] == lengths_ms


def test_a_workshops_cues_are_not_shortened_until_they_feel_alike():
    own = Rhythms(PATTERNS | {Cue.TAKEN: Pattern((120, 240), (784, 1047))})
    message = Message(Kind.ANSWER, Cue.TAKEN, (1,), (), numbers=(1,))
    taken, turn = (
        [step.duration_ms for step in QuickRhythms(own).steps(cue, message, 100)[0][::2]]
        for cue in (Cue.TAKEN, Cue.TURN)
    )
    assert differ_clearly(taken, turn)
