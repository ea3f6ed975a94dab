"""What becomes of the pins when the card is slow, or the table is stopped or killed."""

import signal
import sys

import pytest

from kernel.cues import FITS, TAKEN, TURN, about
from tactiboard.boards.gpio import quiet

BOARDS = pytest.mark.parametrize(("kind", "backend"), [("hall", "lgpio"), ("reed", "rpi-gpio")])


def test_a_slow_card_stretches_no_pulse_and_a_move_is_on_it_before_it_is_confirmed(build):
    table = build()
    pi = table.pi
    pi.machine.fsync_ns = 500 * 10**6
    table.play()
    for mover, other, cell, face in ((1, 2, "c3", "PPPP"), (2, 1, "e5", "XXXX")):
        table.lay(cell, face)
        assert table.feel() == about({mover: FITS})
        pressed_ms, count = pi.now_ms, len(pi.pulses(mover))
        table.hands.press(f"done {mover}")
        pi.wait_until(lambda mover=mover, count=count: len(pi.pulses(mover)) > count)
        assert table.feel() == about({mover: TAKEN, other: TURN})
        # Later flushes only copy the move into the main file.
        saved_ms = min(flush.end_ms for flush in pi.flushes() if flush.start_ms >= pressed_ms)
        assert pressed_ms + 500 <= saved_ms <= pi.pulses(mover)[count].start_ms
    assert table.notices("fault", "warning") == []


def in_mid_pulse(table, **variables):
    table.run("play", "--no-speech", **variables)
    motors = [table.pi.wiring.motors[seat] for seat in (1, 2)]
    table.pi.wait_until(lambda: all(map(table.pi.drives_high, motors)))
    return [*motors, table.pi.wiring.buzzer]


@BOARDS
@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGHUP])
def test_a_table_that_is_stopped_in_mid_pulse_leaves_nothing_on(build, kind, backend, how):
    table = build(kind=kind, backend=backend)
    outputs = in_mid_pulse(table)
    assert table.pi.stop(how) == 0
    assert not any(map(table.pi.drives_high, outputs))


@BOARDS
def test_what_a_killed_table_leaves_on_is_lowered_after_it(build, tmp_path, kind, backend):
    table, note = build(kind=kind, backend=backend), {quiet.NOTE_VARIABLE: str(tmp_path / "note")}
    outputs = in_mid_pulse(table, **note)
    table.pi.stop(signal.SIGKILL)
    assert table.pi.drives_high(outputs[0])

    table.pi.start(sys.executable, "-m", quiet.__name__, **note)
    assert table.pi.finish() == 0, table.pi.output
    assert not any(map(table.pi.drives_high, outputs))
