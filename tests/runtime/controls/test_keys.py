"""From a device's events to the keys that the core gets."""

import pytest

from support.fake_input import (
    CHEAP_GAMEPAD,
    CROSS_OF_BUTTONS,
    EV_KEY,
    GAMEPAD,
    KEYBOARD,
    KEYPAD,
    MOUSE,
)
from support.words import says
from tactiboard.model.events import Key, Press, Stroke


def actions(table):
    return [key for _, key in table.take_keys()]


def test_every_key_of_a_keypad_whatever_num_lock_does(usb, start):
    keypad, table = usb.plug_in(KEYPAD), start()
    for digit in range(10):
        keypad.press("KEY_NUMLOCK", f"KEY_KP{digit}")
    assert actions(table) == list(range(10))
    keypad.press("KEY_INSERT", "KEY_END", "KEY_DOWN", "KEY_UP", "KEY_PAGEUP", "KEY_DELETE")
    assert actions(table) == [0, 1, 2, 8, 9, Stroke.BACK]
    keypad.press("KEY_KPDOT", "KEY_BACKSPACE", "KEY_KPASTERISK", "KEY_KPSLASH")
    assert actions(table) == [Stroke.BACK, Stroke.BACK, Stroke.LAST_MOVE, Stroke.WHAT_IS_LEFT]
    keypad.press("KEY_KPENTER", "KEY_KPPLUS", "KEY_KPMINUS")
    assert table.take_keys() == [(1, Key.DONE), (1, Key.ASK), (None, Key.MENU)]


def test_a_held_key_acts_once_when_it_is_released(usb, start):
    keypad, table = usb.plug_in(KEYPAD), start()
    keypad.hold("KEY_KPENTER")
    for _ in range(20):
        keypad.send(EV_KEY, "KEY_KPENTER", 2, report=1)
    assert actions(table) == []
    keypad.release("KEY_KPENTER")
    assert actions(table) == [Key.DONE]


def test_a_key_that_is_down_as_the_cable_comes_out_plays_nothing(usb, start):
    keypad, table = usb.plug_in(KEYPAD), start()
    keypad.hold("KEY_KPENTER")
    keypad.release("KEY_KPENTER", report=1)
    assert actions(table) == []


@pytest.mark.parametrize(
    ("offers", "buttons"),
    [
        (GAMEPAD, "SOUTH EAST WEST NORTH SELECT TL TR START"),
        (CHEAP_GAMEPAD, "THUMB2 THUMB TOP TRIGGER BASE3 TOP2 PINKIE BASE4"),
    ],
)
def test_a_gamepads_buttons(usb, start, offers, buttons):
    gamepad, table = usb.plug_in(offers), start()
    gamepad.press(*(f"BTN_{name}" for name in buttons.split()))
    wanted = "done ask choose choose back last-move what-is-left menu"
    assert actions(table) == wanted.split()


def test_a_cross_may_be_a_hat_buttons_or_two_axes_and_a_stick_beside_it_does_nothing(usb, start):
    offers = GAMEPAD, CROSS_OF_BUTTONS, CHEAP_GAMEPAD
    hat, buttons, cheap = (usb.plug_in(each, socket) for socket, each in enumerate(offers))
    table, around = start(), ["up", "right", "down", "left"]
    hat.move("ABS_X", 32767, 0)
    hat.move("ABS_HAT0Y", -1, 0)
    hat.move("ABS_HAT0X", 1, 0)
    hat.move("ABS_HAT0Y", 1, 0)
    hat.move("ABS_HAT0X", -1, 0)
    assert actions(table) == around
    buttons.move("ABS_X", 255, 128)
    buttons.press(*(f"BTN_DPAD_{way.upper()}" for way in around))
    assert actions(table) == around
    cheap.move("ABS_Y", 127, 0, 60, 0, 128)  # It trembles on the way.
    cheap.move("ABS_X", 255, 127, 130)
    cheap.move("ABS_Y", 255, 0)  # From one end straight to the other.
    assert actions(table) == ["up", "right", "down"]


def test_only_keypads_and_gamepads_are_taken_from_other_programs(usb, start):
    taken = [usb.plug_in(KEYPAD), usb.plug_in(GAMEPAD), usb.plug_in(KEYBOARD, name="USB NumPad")]
    names = "AT Translated Set 2 keyboard", "Magic Keyboard with Numeric Keypad", "HID 04d9:1203"
    left = [usb.plug_in(MOUSE), *(usb.plug_in(KEYBOARD, name=name) for name in names)]
    table = start()
    assert all(device.grabbing_fd for device in taken)
    assert not any(device.is_open for device in left)
    table.close()
    assert not any(device.is_open for device in taken)


def test_a_keyboard_that_the_settings_name_is_taken_once_its_keys_are_up(usb, start):
    keyboard = usb.plug_in(KEYBOARD)
    keyboard.hold("KEY_ENTER")
    table = start(f"seats.2.keypad = '{keyboard.path}'")
    assert not keyboard.is_open
    keyboard.release("KEY_ENTER")
    table.wait()
    keyboard.press("KEY_4", "KEY_A", "KEY_UP")
    assert keyboard.grabbing_fd
    assert table.take_keys() == [(2, 4), (2, Stroke.UP)]


def test_a_table_with_no_terminal_hears_only_the_number_keys_of_any_keyboard(usb, start):
    keyboard, table = usb.plug_in(KEYBOARD), start(unattended=True)
    keyboard.press("KEY_1", "KEY_ENTER", "KEY_KP7", "KEY_KPPLUS")
    assert table.take_keys() == [(1, 7), (1, Key.ASK)]
    assert keyboard.grabbing_fd is None
    keyboard.unplug()
    assert table.take_news() == []


@pytest.mark.parametrize(("coach", "times"), [(True, 1), (False, 0)])
def test_the_coach_names_a_gamepads_buttons_once(usb, start, coach, times):
    table = start(coach=coach)
    for socket in (1, 2):
        usb.plug_in(GAMEPAD, socket)
        table.wait()
    assert sum(bool(says(notice, "gamepad.buttons")) for notice in table.notices) == times


@pytest.mark.parametrize(
    ("devices", "key"),
    [([GAMEPAD], "welcome.keys.gamepad"), ([GAMEPAD, KEYPAD], "welcome.keys")],
)
def test_the_welcome_names_a_button_that_the_player_has(usb, start, devices, key):
    for socket, device in enumerate(devices, 1):
        usb.plug_in(device, socket)
    table = start(coach=True, computers=(2,))
    assert [says(n, key) for n in table.notices if n.notice == "welcome"] == [[{}]]


def test_the_words_follow_a_gamepad_that_comes_and_goes(usb, start):
    table = start(computers=(2,))

    def told_how():
        table.wait()
        table.table.submit(Press(Key.DONE, 1))
        table.wait()
        return table.notices[-1]

    gamepad = usb.plug_in(GAMEPAD)
    assert says(told_how(), "type.cell.gamepad")
    gamepad.unplug()
    assert says(told_how(), "type.cell")


def test_two_gamepads_play_a_move_each_and_only_the_mover_feels_that_it_fits(usb, start):
    gamepads = usb.plug_in(GAMEPAD, 1), usb.plug_in(GAMEPAD, 2)
    table = start()
    for mover, other in (gamepads, gamepads[::-1]):
        mover.move("ABS_HAT0Y", -1, 0, -1, 0)
        table.wait_for_cues()
        mover.rumbles.clear(), other.rumbles.clear()
        mover.press("BTN_WEST")
        table.wait_for_cues()
        assert (mover.pulses_ms()[:1], other.pulses_ms()) == ([120], [])
        mover.press("BTN_SOUTH")
        table.wait()
    assert [notice.seat for notice in table.notices if notice.notice == "played"] == [1, 2]
