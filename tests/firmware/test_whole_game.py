from contextlib import closing

import pytest

from support.games import position, random_game
from support.internals import has_lost_its_line
from support.reader_player import ButtonPlayer
from support.waiting import wait_until
from tactiboard.boards.kinds import OWN_KINDS, BoardShape
from tactiboard.model.notation import Move
from tactiboard.output.router import PROGRAMS
from tactiboard.runtime import boards
from tactiboard.runtime.launch import Extras, launch_real
from tactiboard.runtime.plan import Overrides, Plan
from tactiboard.sim.gestures import Gestures
from tactiboard.sim.hands import Hands
from tactiboard.sim.scripts import making
from tactiboard.storage.settings import Settings


@pytest.mark.parametrize("kind", OWN_KINDS.values())
def test_a_whole_game_on_the_real_firmware_with_the_cable_pulled_midway(
    plug_in_pico, tmp_path, kind
):
    start, pico, notices = position("quads"), plug_in_pico(BoardShape(kind)), []
    moves = random_game(start, 2)
    with pico.running():
        board = boards.open_board(Settings(), pico.clock)
    plan = Plan(Settings(), Overrides(), tmp_path, simulated=False)

    def wait_ms(duration_ms):
        for _ in range(round(duration_ms / 10)):
            pico.step(10)
            table.step()

    def until(kind, count=1):
        wait_until(lambda: wait_ms(10) or sum(each.notice == kind for each in notices) >= count)

    def press_and_listen(line):
        heard = len(notices)
        gestures.perform(line)
        wait_until(lambda: wait_ms(10) or line.startswith("lift") or len(notices) > heard)

    try:
        with launch_real(plan, board, pico.clock, Extras()) as (table, _):
            table.outputs.connect(PROGRAMS, lambda told: notices.extend(told.notices()))
            gestures = Gestures(Hands(pico.world, lambda: start.setup.tiles, wait_ms))
            until("ready")
            player, now = ButtonPlayer(press_and_listen, notices), start
            for number, move in enumerate(map(Move.parse, moves), 1):
                if board.shape.senses_cells:
                    for line in making(now, move, pad=kind.has_reeds):
                        gestures.perform(line)
                else:
                    player.play(now, move)
                now = now.after(move)
                until("played", number)
                if number == len(moves) // 2:
                    old_port = pico.cable.name
                    pico.unplug()
                    wait_until(lambda: has_lost_its_line(board))  # No old scan is still to come.
                    while notices[-1].notice != "fault":
                        pico.clock.sleep_ms(250)
                        table.step()
                    pico.plug_in()
                    until("recovered")
                    assert old_port not in board.description
            wait_until(lambda: wait_ms(10) or (any(pico.motors) and pico.tone_hz))
    finally:
        board.close()
    assert [f"{each.cell} {each.face}" for each in notices if each.notice == "played"] == moves
    trouble = [each.notice for each in notices if each.notice in ("fault", "recovered", "repair")]
    assert (trouble, notices[-1].notice) == (["fault", "recovered"], "over")
    assert pico.errors == ""


def test_a_slow_start_raises_no_alarm(plug_in_pico, tmp_path):
    pico, notices = plug_in_pico(BoardShape()), []
    with pico.running():
        board = boards.open_board(Settings(), pico.clock)
    plan = Plan(Settings(), Overrides(), tmp_path, simulated=False)
    with closing(board), launch_real(plan, board, pico.clock, Extras(True)) as (table, _):
        table.outputs.connect(PROGRAMS, lambda told: notices.extend(told.notices()))
        for _ in range(800):  # As when a Pi Zero imports the console.
            pico.step(10)
        wait_until(lambda: pico.step(10) or table.step() or pico.clock.now_ms() > 15_000)
        table.wait_for_disk()
    assert [each.notice for each in notices] == ["ready", "turn"]
