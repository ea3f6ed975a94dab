"""An installed table with no board, and two gamepads on a real kernel. The tests run in order."""

from itertools import pairwise
from pathlib import Path

from booted.debian import USER
from booted.table import HOME

FF_RUMBLE = 0x50
SETTINGS = 'board.kind = "none"\ngame.name = "four"\nspeech.enabled = false'
PROGRAM = Path(__file__).with_name("gamepad.py").read_text()
UP = "ABS ABS_HAT0Y -1", "ABS ABS_HAT0Y 0"


def plug_in(table, socket):
    table.machine.output(
        f"rm -f /run/pad{socket}* && mkfifo /run/pad{socket} && "
        f"systemd-run python3 /run/gamepad.py {socket}"
    )
    return table.expect("keypad")["seat"]


def order(machine, socket, *lines):
    machine.output(f"cat > /run/pad{socket} <<'END'\n" + "\n".join(lines) + "\nEND")


def press(name):
    return f"KEY BTN_{name} 1", f"KEY BTN_{name} 0"


def motor(machine, socket):
    lines = machine.output(f"cat /run/pad{socket}.log").splitlines()
    return [(word, int(one), int(other)) for word, one, other in map(str.split, lines)]


def pulses(machine, socket):
    """How many have begun and ended."""
    values = [value for word, value, _ in motor(machine, socket) if word == "play"]
    return list(pairwise(values)).count((1, 0))


def test_with_no_buzzer_and_no_speech_the_cues_sound_on_the_loudspeaker(table, machine):
    machine.boot()
    machine.output(f"modprobe uinput && cat > /run/gamepad.py <<'END'\n{PROGRAM}END")
    machine.output(f"systemctl stop tactiboard && echo '{SETTINGS}' > {HOME}/settings.toml")
    table.alarms()
    table.heard.clear()  # Whatever it said while it still had a board.
    before_s = machine.loud_seconds(1)
    machine.output(f"rm -f {HOME}/games.sqlite3* && systemctl start tactiboard")
    table.expect("ready")
    machine.wait_until(lambda: machine.loud_seconds(1) > before_s + 1, "the ready cue")


def test_gamepads_get_seats_and_count_them_out(table, machine):
    assert [plug_in(table, 2), plug_in(table, 1)] == [1, 2]
    assert motor(machine, 1)[0] == ("upload", FF_RUMBLE, 1000)
    machine.wait_until(lambda: pulses(machine, 1) >= 3 + 2, "the number of seat 2")
    listing = f"runuser -u {USER} -- env -i /usr/local/bin/tactiboard keypads"
    assert 'gamepad = "045e:028e@usb-test-1/input0"' in machine.output(listing)


def test_each_plays_a_move_and_feels_the_answer(table, machine):
    for seat, socket in ((1, 2), (2, 1)):
        before = pulses(machine, socket)
        order(machine, socket, *UP, *UP, *press("WEST"))
        cell = table.expect("fits")["cell"]
        order(machine, socket, *press("SOUTH"))
        played = table.expect("played")
        assert (played["seat"], played["cell"]) == (seat, cell)
        machine.wait_until(lambda s=socket, n=before: pulses(machine, s) > n, "its rumble")
    assert [alarm for alarm in table.alarms() if alarm["notice"] == "warning"] == []


def test_one_that_is_unplugged_with_done_held_plays_nothing_and_gets_its_seat_back(table, machine):
    order(machine, 2, *UP, *press("WEST"))
    table.expect("fits")
    order(machine, 2, "KEY BTN_SOUTH 1", "unplug")
    warning = table.expect("warning", "played")
    assert (warning["notice"], warning["seat"]) == ("warning", 1)
    assert plug_in(table, 2) == 1


def test_a_kill_stops_the_rumble_and_twins_keep_their_seats(table, machine):
    machine.wait_until(lambda: motor(machine, 2), "its effect")
    machine.output("systemctl kill --kill-whom=main --signal=KILL tactiboard")
    assert table.expect("resumed")["moves"] == 2
    assert ("erase", 0, 0) in motor(machine, 2)
    order(machine, 1, *press("TR"))
    assert table.expect("keypad")["seat"] == 2
