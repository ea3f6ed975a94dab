"""Buttons, motors and buzzer, on mock pins."""

import pytest

from support.words import doctor_says
from tactiboard.model.events import Button, Key
from tactiboard.tools.doctor.wording import listed, phrase

DONE_1 = Button(Key.DONE, 1)


def test_each_output_runs_and_a_sound_board_gets_no_finding(doctor):
    result = doctor("controls")
    wiring = result.rig.wiring
    assert result.found == []
    assert doctor_says(result.text, "ok.controls", buttons=9)
    assert all(wiring.motor_pulses(seat) for seat in (1, 2, 3, 4))
    assert {pulse.hz for pulse in wiring.buzzer_pulses()} == {880}


@pytest.mark.parametrize(
    ("faults", "found"),
    [
        (["dead:done2"], [("dead", phrase("button.done", seat=2))]),
        (["stuck:done1"], [("stuck", phrase("button.done", seat=1))]),
        (["dead:done2", "dead:ask2"], [("dead", "seat 2")]),
        (
            ["swapped:done1,done2"],
            [
                ("swapped", phrase("button.done", seat=1)),
                ("swapped", phrase("button.done", seat=2)),
            ],
        ),
        (["noisy:motor2"], [("noisy", "motor 2")]),
        (["stuck:motor2"], [("stuck", "motor 2")]),
        (["stuck:motor1", "stuck:motor2"], [("stuck", "motor 1"), ("stuck", "motor 2")]),
        (["sag:150", "hum:60", "noise:12"], []),
        (["sag:300"], [("noisy", "motor 1"), ("noisy", "motor 2")]),
        (["dead:motor1"], [("dead", "motor 1")]),
        (["swapped:motor1,motor2"], [("swapped", "motor 1"), ("swapped", "motor 2")]),
        (["dead:buzzer", "dead:menu"], [("dead", phrase("button.menu")), ("dead", "buzzer")]),
    ],
)
def test_a_bad_control_is_named_and_no_other(doctor, faults, found):
    assert doctor("controls", *faults, board="reed").found == found


def test_on_a_hall_board_the_hubs_parts_are_named(doctor):
    text = doctor("controls", "dead:motor3", "stuck:motor4", "sag:150").text
    assert len(doctor_says(text, "remedy")) == 2
    assert doctor_says(text, "stuck.motor.remedy.hub", mosfet="Q4")
    net = listed([phrase("joint", pin=2, part="SEAT3"), "Q3", "R47"])
    assert doctor_says(text, "dead.motor.remedy.hub", net=net)


@pytest.mark.parametrize("output", ["motor", "buzzer"])
@pytest.mark.parametrize("stop", [KeyboardInterrupt, SystemExit, RuntimeError])
def test_outputs_are_off_on_any_exit(doctor, output, stop):
    rigs = []

    def stop_while_it_runs(rig, bench):
        rigs.append(rig)
        scan = bench.board.scan

        def scan_or_stop(wait_ms):
            if rig.wiring.motor_on(1) if output == "motor" else rig.wiring.tone_hz:
                raise stop
            return scan(wait_ms)

        bench.board.scan = scan_or_stop
        bench.board.close = lambda: None  # Closing would switch them off too.

    with pytest.raises(stop):
        doctor("controls", board="reed", prepare=stop_while_it_runs)
    assert (rigs[0].wiring.motor_on(1), rigs[0].wiring.tone_hz) == (False, None)


def test_a_button_that_jams_when_it_is_pressed_gets_no_other_part_blamed(doctor):
    def jam_done_1(rig, bench):
        def follow(request):
            if request == DONE_1:
                rig.world.held |= DONE_1.bit
            rig.follow(request)

        bench.overhear = follow

    result = doctor("controls", board="reed", prepare=jam_done_1)
    assert result.found == [("stuck", phrase("button.done", seat=1))]


def test_a_motor_that_nobody_could_answer_for_is_not_said_to_work(doctor):
    text = doctor("controls", "stuck:done2", "stuck:ask2", board="reed").text
    assert doctor_says(text, "note.motor", seat=2)
    assert not doctor_says(text, "ok.controls")


def test_a_slow_double_tap_does_not_answer_the_next_question(doctor):
    def tap_twice(rig, bench):
        def taps():
            for length_ms in (80, 400):
                yield 150
                rig.world.held |= DONE_1.bit
                yield length_ms
                rig.world.held = 0

        def follow(request):
            if request == DONE_1:
                rig._task = taps()
            else:
                rig.follow(request)

        bench.overhear = follow

    assert doctor("controls", board="reed", prepare=tap_twice).found == []
