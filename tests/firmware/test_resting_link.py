"""A resting table leaves the Pico as it is, and only fetches its scans less often."""

from itertools import pairwise

from support.waiting import PATIENCE_S, wait_until
from tactiboard.boards.serial.link import OUTPUTS_OFF_AFTER_MS


def test_at_rest_every_press_arrives_and_the_pico_still_hears_the_table(plug_in_pico, open_board):
    pico, scans = plug_in_pico(), []
    with pico.running():
        board = open_board(pico.clock)

    def step_and_scan():
        """The Pico's time waits for the table's thread, or a busy computer would fill the line."""
        wait_until(lambda: not pico.cable.has_unread_bytes)
        pico.step()
        return board.scan(0)

    wait_until(step_and_scan)
    board.rest(1)
    board.set_motor(1, True)
    end_ms = pico.clock.now_ms() + 2 * OUTPUTS_OFF_AFTER_MS
    while pico.clock.now_ms() < end_ms:
        scans += filter(None, [step_and_scan()])
    assert pico.motors == [1]

    board.rest(2000 * PATIENCE_S)  # Waking must not wait for this to pass.
    for held in (1, 0):
        pico.world.held = held
        for _ in range(5):
            pico.step()
    board.rest(0)
    pico.world.held = 2
    while not scans or scans[-1].held != 2:
        scans.append(wait_until(step_and_scan))
    changes = [after.held for before, after in pairwise(scans) if after.held != before.held]
    assert changes == [1, 0, 2]
    assert board.lost_packets == 0
