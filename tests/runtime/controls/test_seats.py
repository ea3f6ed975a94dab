"""Whom each keypad and gamepad serves."""

import shutil
import sys

import pytest

from support.fake_input import BLUETOOTH, CROSS_OF_BUTTONS, GAMEPAD, KEYBOARD, KEYPAD, MOUSE
from support.programs import ROOT
from support.words import says, spoken
from tactiboard.boards.kinds import HALL
from tactiboard.model.errors import BadInput, Failure
from tactiboard.model.events import NewGame, Prefer
from tactiboard.model.preferences import Preferences
from tactiboard.runtime.plan import Overrides, Plan
from tactiboard.storage.settings import Settings

THIRD_SOCKET = "c100:028e@usb-xhci-hcd.0-3/input0"


def seats_of(table, *devices):
    """The seat from which each one's key comes."""
    found = []
    for device in devices:
        table.wait()
        device.press("KEY_KPSLASH", "BTN_TR")
        found += [seat for seat, _ in table.take_keys()]
    return found


def test_new_devices_sit_in_the_order_of_their_sockets_and_the_table_says_so(usb, start):
    second, first = usb.plug_in(KEYPAD, 2), usb.plug_in(GAMEPAD, 1)
    table = start()
    assert table.notices[0].fields == {"device": "gamepad", "seat": 1}
    assert table.take_news() == [spoken("gamepad.seated", seat=1), spoken("keypad.seated", seat=2)]
    assert seats_of(table, second, first, second) == [2, 1, 2]
    assert table.take_news() == [
        spoken("keypad.touched", seat=2),
        spoken("gamepad.touched", seat=1),
    ]


def test_twins_keep_their_seats_when_they_come_up_in_another_order(usb, start):
    first = usb.plug_in(GAMEPAD, 4, serial="0")
    table = start()
    second = usb.plug_in(GAMEPAD, 2, serial="0")
    assert seats_of(table, first, second) == [1, 2]
    table.close()
    first.unplug(), second.unplug()
    second = usb.plug_in(GAMEPAD, 2, serial="0")
    table = start(kind=HALL)
    assert seats_of(table, second, usb.plug_in(GAMEPAD, 4, serial="0")) == [2, 1]


@pytest.mark.parametrize("bus", [3, BLUETOOTH])
def test_serial_numbers_keep_twins_apart_when_they_swap_sockets(usb, start, bus):
    twins = [usb.plug_in(GAMEPAD, n, serial=f"S{n}", bus=bus) for n in (1, 2)]
    table = start()
    for twin in twins:
        twin.unplug()
    table.wait()
    twins = [usb.plug_in(GAMEPAD, 3 - n, serial=f"S{n}", bus=bus) for n in (1, 2)]
    assert seats_of(table, *twins) == [1, 2]


def test_the_stored_seats_of_format_1_are_read_and_a_damaged_file_is_not_fatal(usb, start, home):
    devices = usb.plug_in(KEYPAD, 1), usb.plug_in(KEYPAD, 2)
    shutil.copy(ROOT / "tests/data/format-1/keypads.json", home)
    assert seats_of(start(), *devices) == [2, 1]
    (home / "keypads.json").write_text('{"keypads": 1, "seats": {"1"')
    assert seats_of(start(), *devices) == [1, 2]


def test_unplugging_and_plugging_in_are_said_and_change_the_motors(usb, start):
    usb.plug_in(GAMEPAD, 1)
    second, table = usb.plug_in(GAMEPAD, 2), start()
    assert (table.first_motors, table.motors) == ((1, 2), [])
    table.take_news()
    second.unplug()
    assert table.take_news() == [spoken("gamepad.unplugged.seat", seat=2)]
    assert not second.is_open
    second = usb.plug_in(GAMEPAD, 3)
    assert table.take_news() == [spoken("gamepad.seated", seat=2)]
    assert table.motors == [(1,), (1, 2)]
    assert seats_of(table, second) == [2]


def test_a_gamepad_with_no_rumble_is_no_motor(usb, start):
    usb.plug_in(CROSS_OF_BUTTONS, 1), usb.plug_in(GAMEPAD, 2)
    assert start().first_motors == (2,)


def test_one_keypad_serves_whoever_is_to_move_until_another_comes(usb, start):
    first, table = usb.plug_in(KEYPAD, 1), start()
    assert table.take_news() == [spoken("keypad.shared")]
    match = table.table.controller.match
    match.play(match.position.plain_moves()[0])
    assert seats_of(table, first) == [2]
    second = usb.plug_in(KEYPAD, 2)
    assert table.take_news() == [spoken("keypad.seated", seat=1), spoken("keypad.seated", seat=2)]
    assert seats_of(table, first, second) == [1, 2]


def test_one_gamepad_is_shared_only_if_the_others_have_no_keys_at_all(usb, start):
    usb.plug_in(GAMEPAD)
    assert start(kind=HALL).take_news() == [spoken("gamepad.seated", seat=1)]
    table = start()
    assert table.take_news() == [spoken("gamepad.shared")]
    assert table.first_motors == ()


def test_somebody_who_plays_alone_has_every_device(usb, start):
    devices = usb.plug_in(KEYPAD, 1), usb.plug_in(GAMEPAD, 2)
    table = start(computers=(1,))
    assert seats_of(table, *devices) == [2, 2]
    table.take_news()
    table.table.submit(Prefer(Preferences(game="four")))
    table.table.submit(NewGame())
    assert table.take_news() == [spoken("gamepad.seated", seat=1)]
    assert seats_of(table, *devices) == [2, 1]


def test_two_gamepads_keep_the_missions_secret_in_the_game_after_one_alone(usb, start):
    usb.plug_in(GAMEPAD, 1), usb.plug_in(GAMEPAD, 2)
    table = start(game="connect4", computers=(2,))
    table.table.submit(Prefer(Preferences(game="connect4")))
    table.table.submit(NewGame())
    table.wait()
    assert table.table.controller.match.people == (1, 2)
    assert table.table.controller.mode.name == "PLAYING"  # And not in the offer of open ones.


def test_a_device_leaves_a_seat_that_is_not_in_the_game_and_a_fifth_gets_none(usb, start):
    devices = [usb.plug_in(KEYPAD, socket) for socket in range(1, 6)]
    table = start(game="connect4", players=4)
    assert spoken("keypad.no-seat") in table.take_news()
    assert seats_of(table, *devices) == [1, 2, 3, 4]
    table.close()
    for index in (0, 2, 4):
        devices[index].unplug()
    of_four = Plan(Settings(), Overrides({"game": "connect4", "players": 4}), None, simulated=True)
    assert seats_of(start(resumed=of_four), devices[1], devices[3]) == [2, 4]
    assert seats_of(start(), devices[1], devices[3]) == [2, 1]


def test_the_settings_pin_devices_and_keep_their_seat_free(usb, start):
    other = usb.plug_in(KEYPAD, 1)
    table = start(f'[seats.1]\ngamepad = " {THIRD_SOCKET.upper()} "')
    assert any(says(text, "keypad.missing", seat=1) for text in table.take_news())
    pinned = usb.plug_in(GAMEPAD, 3)
    assert seats_of(table, pinned, other) == [1, 2]


@pytest.mark.parametrize(
    ("seats", "message"),
    [
        ('seats.1.keypad = "My keypad"', "line 2: keypad needs a name that `tactiboard keypads`"),
        ('seats.1.keypad = "a@b"\nseats.2.gamepad = "a@b"', "line 3: seat 1 has that device"),
        ('seats.x.keypad = "a@b"', "no seat 'x'"),
    ],
)
def test_a_bad_name_is_refused_with_its_line(start, seats, message):
    with pytest.raises(BadInput, match=message):
        start(seats)


def test_without_evdev_only_a_named_device_is_an_error(usb, start, monkeypatch):
    usb.plug_in(GAMEPAD)
    monkeypatch.setitem(sys.modules, "evdev", None)
    monkeypatch.delitem(sys.modules, "tactiboard.runtime.controls.device", raising=False)
    assert start().take_news() == []
    named = f'seats.1.gamepad = "{THIRD_SOCKET}"'
    with pytest.raises(Failure, match=r'pip install ".\[keypads\]"'):
        start(named)
    assert start(named, unattended=True).take_news() == [spoken("warning.keypad")]


def test_the_listing_gives_lines_that_the_settings_take(usb, start, command):
    assert command("keypads").out == "No keypad or gamepad was found.\n"
    usb.plug_in(MOUSE, 1), usb.plug_in(GAMEPAD, 3, name="Pad {1}")
    keyboard = usb.plug_in(KEYBOARD, 2)
    lines = command("keypads").out.splitlines()
    assert lines[:2] == ["Pad {1}: a gamepad with rumble.", f'  gamepad = "{THIRD_SOCKET}"']
    assert len(lines) == 4
    assert seats_of(start(f"[seats.2]\n{lines[3]}"), keyboard) == [2]
