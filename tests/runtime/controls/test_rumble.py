"""What a gamepad's holder feels."""

import threading
from contextlib import closing

import pytest

from support.fake_input import GAMEPAD
from support.waiting import wait_until
from tactiboard.boards.kinds import HALL, NONE, READER
from tactiboard.model.messages import Cue, Kind, Message, Phrase
from tactiboard.runtime.controls.keypads import Keypads
from tactiboard.runtime.plan import Overrides, Plan
from tactiboard.storage.settings import Settings

NO_MS = 700


def tell(table, seat, cue=Cue.NO, **more):
    said = (Phrase("keypad.shared"),)
    table.table.interject(Message(Kind.ANSWER, cue, (seat,), said, **more))


def tell_a_secret(table, seat):
    tell(table, seat, Cue.CARDS, secret_rows=((3, 1), (4, 2)), private=True, waits=True)


def quiet(table, *gamepads):
    table.wait_for_cues()
    for gamepad in gamepads:
        gamepad.rumbles.clear()
    return table


@pytest.mark.parametrize("kind", [NONE, HALL, READER])
def test_each_gamepad_plays_its_own_seats_cues_and_secrets_beside_any_board(usb, start, kind):
    first, second = usb.plug_in(GAMEPAD, 1), usb.plug_in(GAMEPAD, 2)
    table = quiet(start(kind=kind), first, second)
    tell(table, 1)
    tell_a_secret(table, 2)
    table.wait_for_cues()
    assert first.pulses_ms() == [NO_MS]
    assert len(second.pulses_ms()) > 3 + 4


def test_a_gamepad_counts_out_its_seat_before_anything_else(usb, start):
    gamepads = usb.plug_in(GAMEPAD, 1), usb.plug_in(GAMEPAD, 2)
    table = start()
    table.wait_for_cues()
    lead_in = list(table.table.cues.rhythms.patterns[Cue.RESTORED].pulses_ms)
    for seat, gamepad in enumerate(gamepads, 1):
        counted = [*lead_in, *[120] * seat, 250]  # The ready cue follows.
        assert gamepad.pulses_ms()[: len(counted)] == counted


def test_one_that_is_plugged_in_during_a_secret_feels_none_of_it(usb, start):
    table = quiet(start(kind=HALL))
    tell_a_secret(table, 1)
    table.wait(1)
    gamepad = usb.plug_in(GAMEPAD)
    table.wait_for_cues()
    greeting = [*table.table.cues.rhythms.patterns[Cue.RESTORED].pulses_ms, 120]
    assert gamepad.pulses_ms() == greeting
    tell_a_secret(table, 1)
    table.wait_for_cues()
    assert len(gamepad.pulses_ms()) > len(greeting) + 3 + 4


def test_a_shared_gamepad_plays_the_movers_cues_and_no_secret(usb, start):
    gamepad = usb.plug_in(GAMEPAD)
    table = quiet(start(), gamepad)
    tell(table, 2, Cue.FITS)
    tell(table, 1)
    tell_a_secret(table, 1)
    table.wait_for_cues()
    assert gamepad.pulses_ms() == [NO_MS]


def test_a_long_pulse_is_unbroken_but_ends_within_a_second_of_a_hang(usb, start, clock):
    gamepad = usb.plug_in(GAMEPAD)
    table = quiet(start("patterns.no.pulses_ms = [4000]", kind=HALL), gamepad)
    tell(table, 1)
    quiet(table)
    assert gamepad.pulses_ms() == [4000]
    tell(table, 1)
    table.table.run_until(lambda: gamepad.rumbles[-1][1])
    clock.sleep_ms(60_000)
    assert gamepad.pulses_ms() == [4000, 1000]


def test_the_end_of_the_table_stops_a_rumble(usb, start):
    gamepad = usb.plug_in(GAMEPAD)
    table = quiet(start(kind=HALL), gamepad)
    tell(table, 1)
    table.table.run_until(lambda: gamepad.rumbles)
    table.close()
    assert gamepad.pulses_ms() == [0]


def test_the_loop_goes_on_while_a_write_is_stuck_and_a_thread_finds_new_devices(usb, start, home):
    table, freed, tried = start(kind=HALL).table, threading.Event(), threading.Event()
    plan = Plan(Settings(), Overrides(), home, simulated=True)
    with closing(Keypads(plan, table.board)) as keypads, keypads.serving(table):
        gamepad = usb.plug_in(GAMEPAD)
        gamepad.written = lambda *_: tried.set() or freed.wait()
        wait_until(lambda: table.step() or tried.is_set())
        gamepad.press("BTN_START")
        wait_until(lambda: table.step() or table.controller.mode.name == "MENU")
        freed.set()
    wait_until(lambda: not gamepad.is_open)
