from itertools import combinations
from math import inf

import pytest

from support.games import position, random_game
from tactiboard.model.messages import Cue, Kind, Message
from tactiboard.output.cue_player import CuePlayer
from tactiboard.output.rhythms import PATTERNS, Rhythms
from tactiboard.output.router import Delivery


class Motor:
    def __init__(self):
        self.t_ms, self.edges = 0, []
        self.player = CuePlayer(Rhythms(), [1], self)

    def set_motor(self, seat, on):
        self.edges.append(self.t_ms)

    def set_tone(self, hz):
        pass

    def run(self, until_ms=inf):
        while self.player.next_change_ms < until_ms:
            self.t_ms = self.player.next_change_ms
            self.player.advance(self.t_ms)
        return [off - on for on, off in zip(self.edges[::2], self.edges[1::2], strict=False)]

    def play(self, at_ms, cue, kind="", **how):
        self.run(at_ms)
        self.t_ms = at_ms
        self.player.queue(
            1, Delivery(at_ms, [Message(kind, cue, (1,), (), **how)], "", None), at_ms
        )
        self.player.advance(at_ms)


def test_any_two_rhythms_differ_in_their_count_of_pulses_or_twofold_in_one_pulse():
    assert set(PATTERNS) == set(Cue)
    for (one, _), (other, _) in combinations(PATTERNS.values(), 2):
        ratios = [max(pair) / min(pair) for pair in zip(one, other, strict=False)]
        assert len(one) != len(other) or max(ratios) >= 2


@pytest.mark.parametrize(
    ("cues", "falling"),
    [
        ((Cue.READY, Cue.TURN, Cue.MISSION, Cue.WON), False),
        ((Cue.LOST, Cue.REPAIR, Cue.FAULT), True),
    ],
)
def test_good_news_rises_and_bad_news_falls(cues, falling):
    for tones_hz in (PATTERNS[cue].tones_hz for cue in cues):
        assert list(tones_hz) == sorted(set(tones_hz), reverse=falling)


def test_a_verdict_cuts_off_an_older_one_and_leaves_a_gap():
    motor = Motor()
    motor.play(0, Cue.NO)
    motor.play(300, Cue.FITS)
    motor.run()
    assert motor.edges == [0, 300, 650, 770]


def test_news_that_a_verdict_cuts_off_comes_again():
    motor = Motor()
    motor.play(0, Cue.WON, waits=True)
    motor.play(200, Cue.NO)
    assert motor.run() == [120, 700, 120, 120, 120, 120, 1000]


def test_the_queue_of_news_is_short_and_never_drops_the_turn():
    motor = Motor()
    motor.play(0, Cue.NO)
    motor.play(1, Cue.TURN, waits=True)
    for number in range(100):
        motor.play(2, Cue.FAULT, waits=True, numbers=(number % 2 * 5,))
    pulses = motor.run()
    assert pulses[:3] == [700, 120, 120]
    assert pulses.count(250) == 5 * 5


def test_a_cell_follows_its_cue_as_column_and_row():
    motor = Motor()
    motor.play(0, Cue.REPAIR, numbers=(2, 6))
    assert motor.run() == [450, 120, 450, 120, 120, 500, 120]
    rests = [on - off for off, on in zip(motor.edges[1::2], motor.edges[2::2], strict=False)]
    assert rests == [200, 200, 900, 300, 900, 300]


def test_at_top_speed_no_pulse_is_too_short_for_a_motor_and_cues_still_differ():
    fast = [[step.duration_ms for step in Rhythms().lead_in(cue, 150)[::2]] for cue in Cue]
    assert min(map(min, fast)) == 120
    assert len(set(map(tuple, fast))) == len(Cue)


@pytest.mark.parametrize("board", ["hall", "reed"])
def test_a_whole_game_as_the_pins_of_motors_and_buzzer_give_it(tactile_table, board):
    table, moves = tactile_table(board=board), random_game(position("quads"), 11)
    ready, turn, fits, taken = [250, 450, 700], [120, 120], [120], [120, 450]
    felt, heard = {1: list(ready), 2: list(ready)}, list(ready)
    for number, move in enumerate(moves):
        seat, (cell, face) = 1 + number % 2, move.split()
        steps = [("put", "pad", face)] if board == "reed" else []
        for gesture, *values in [*steps, ("put", cell, face), ("done", seat)]:
            getattr(table, gesture)(*values)
            table.wait_for_cues()
        pulses = turn + (taken if steps else []) + fits + taken
        felt[seat] += pulses
        heard += pulses
    won = [120, 120, 120, 120, 1000]
    assert table.vibrations(seat) == felt[seat] + won
    assert table.vibrations(3 - seat) == felt[3 - seat] + [700, 450, 250]
    assert [round(pulse.length_ms) for pulse in table.buzzer_pulses()] == heard + won
    assert [pulse.hz for pulse in table.buzzer_pulses()[-5:]] == [523, 659, 784, 1047, 1319]


def test_the_computers_move_is_played_whole_after_a_verdict_cuts_into_its_numbers():
    motor = Motor()
    motor.play(0, Cue.TURN, Kind.COMPUTER, waits=True, numbers=(5, 5), subject="trial")
    motor.play(2000, Cue.NO, Kind.DECLINED)
    assert motor.run() == [120, 120, 500, 700, 120, 120, 500, 500]


def test_a_reminder_does_not_cut_off_what_it_repeats():
    motor = Motor()
    motor.play(0, Cue.TURN, Kind.COMPUTER, waits=True, numbers=(5, 5), subject="trial")
    motor.play(2000, Cue.NO, Kind.REMINDER, waits=True, subject="trial")
    assert motor.run() == [120, 120, 500, 500, 700]


def test_a_flood_of_faults_pushes_out_neither_a_mission_nor_the_computers_move():
    motor = Motor()
    motor.play(0, Cue.FITS)
    motor.play(1, Cue.MISSION, Kind.MISSION, waits=True)
    motor.play(1, Cue.NO, Kind.COMPUTER, waits=True)
    for number in range(20):
        motor.play(2, Cue.FAULT, Kind.FAULT, waits=True, numbers=(number,))
    assert motor.run()[:5] == [120, 120, 120, 450, 700]


def test_a_signal_is_played_though_its_sender_is_offered_another():
    motor = Motor()
    motor.play(0, Cue.SIGNAL, Kind.SIGNAL, waits=True, subject="signal 2")
    motor.play(200, Cue.MENU, Kind.OFFER, waits=True, subject="signal 2", is_quiet=True)
    assert motor.run() == [120, 120, 120, 450]


def test_a_result_is_played_before_the_next_games_start():
    motor = Motor()
    motor.play(0, Cue.LOST, Kind.OVER, waits=True, subject="turn")
    motor.play(200, Cue.READY, Kind.NEW_GAME)
    motor.play(200, Cue.TURN, Kind.TURN, waits=True, subject="turn")
    assert motor.run() == [700, 450, 250, 250, 450, 700, 120, 120]
