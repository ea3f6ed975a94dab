"""A loop that reads files scans nothing meanwhile, and the watchdog may take that for a hang."""

import pytest

from support.programs import in_a_new_python

PRESSING_MENU = """
from threading import current_thread, main_thread

from tactiboard.boards.clock import RealClock
from tactiboard.boards.kinds import KINDS, BoardShape
from tactiboard.model.events import Key, Press
from tactiboard.output.router import PUBLIC
from tactiboard.runtime.launch import Extras, launch_real
from tactiboard.runtime.plan import Overrides, Plan
from tactiboard.sim.board import SimulatedBoard
from tactiboard.sim.world import World
from tactiboard.storage.folder import home_folder
from tactiboard.storage.settings import Settings


def note_file(event, arguments):
    if event == "open" and current_thread() is main_thread():
        opened.append(arguments[0])


def hear(delivery):
    heard.extend(table.words.notice(0, message).notice for message in delivery.messages)


clock, heard, opened = RealClock(), [], []
board = SimulatedBoard(World(BoardShape(KINDS[kind], size), seed=1), clock)
plan = Plan(Settings(), Overrides(), home_folder(), simulated=False)
with launch_real(plan, board, clock, Extras(real_time=True)) as (table, _):
    table.outputs.connect(PUBLIC, hear)
    sys.addaudithook(note_file)
    table.submit(Press(Key.MENU))
    table.run_until(lambda: "menu" in heard)
    print(opened)
"""


@pytest.mark.parametrize(("kind", "size"), [("reed", 6), ("hall", 8)])
def test_the_first_notice_and_the_first_menu_read_no_file_and_import_nothing(kind, size):
    ran = in_a_new_python(f"kind, size = {kind!r}, {size}", PRESSING_MENU)
    assert (ran.out, ran.err) == ("[]\n", "")
