"""Sound cards that come late or in another order, under the real ALSA. The tests run in order."""

import re

from booted.table import HOME

# QEMU's USB card has a control that ALSA does not lower. This built-in one has the usual Master.
BUILT_IN = "-audiodev none,id=nobody -device intel-hda -device hda-output,audiodev=nobody"


def restart_with(table, settings):
    table.machine.output(
        f"cd {HOME} && sed -i '3,$d' settings.toml && echo '{settings}' >> settings.toml && "
        "systemctl restart tactiboard"
    )
    table.expect("ready")


def plug_in(machine, *sockets):
    """ALSA names the cards in this order."""
    for socket in sockets:
        machine.plug_in_sound_card(socket)
        asking = f"grep -e '-{socket}, full speed' /proc/asound/cards && udevadm settle"
        machine.wait_until(lambda line=asking: not machine.run(line).returncode, "the card")


def test_a_loudspeaker_that_comes_after_the_service_has_started_says_the_opening(table, machine):
    machine.boot(sound_cards=())
    machine.wait_until(lambda: table.pico.scans > 100, "the table's first scans")
    plug_in(machine, 1)
    table.expect("ready")
    machine.wait_until(lambda: machine.loud_seconds(1) > 2, "speech")
    assert table.alarms() == []


def test_a_seat_keeps_its_sockets_card_when_twins_swap_names(table, machine):
    plug_in(machine, 2)
    restart_with(table, '[speech]\nenabled = false\n[seats.1]\nearphones = "plughw:CARD=Audio_1"')
    machine.wait_until(lambda: machine.loud_seconds(2) > 1, "the earphones")
    machine.wait_until(lambda: "@" in machine.run(f"cat {HOME}/choices.json").stdout, "its socket")
    machine.output("systemctl disable tactiboard && sync")
    machine.cut_power()

    machine.boot(sound_cards=(), more=BUILT_IN)
    plug_in(machine, 2, 1)
    machine.output("systemctl start tactiboard")
    table.expect("ready")
    machine.wait_until(lambda: machine.loud_seconds(2) > 1, "the earphones")
    assert machine.loud_seconds(1) == 0
    assert table.alarms() == []


def test_a_new_card_is_raised_and_less_so_for_earphones(table, machine):
    def level_db():
        return round(float(re.findall(r"\[(\S+)dB\]", machine.output("amixer -c Intel"))[0]))

    assert level_db() == -20
    restart_with(table, '[speech]\ndevice = "plughw:CARD=Intel"')
    machine.wait_until(lambda: level_db() == 0, "the loudspeaker's level")
    restart_with(table, '[seats.1]\nearphones = "plughw:CARD=Intel"')
    machine.wait_until(lambda: level_db() == -10, "the earphones' level")
