"""Our serial protocol for a board of any size, with one sensor under each cell."""

import struct
from contextlib import closing

import pytest

from support.pico import IDENTITY, PICO_HEADER
from support.waiting import PATIENCE_S, wait_until
from tactiboard.boards.clock import RealClock
from tactiboard.boards.kinds import PRESENCE, BoardShape
from tactiboard.boards.pins import Pins
from tactiboard.boards.serial.link import Packet, PacketType
from tactiboard.boards.serial.matrix import PicoMatrix
from tactiboard.model.events import Button, Key
from tactiboard.output.router import PROGRAMS
from tactiboard.runtime import boards
from tactiboard.runtime.launch import Extras, launch_real
from tactiboard.runtime.plan import Overrides, Plan
from tactiboard.storage.settings import read_settings


@pytest.fixture
def settings(tmp_path):
    (path := tmp_path / "settings.toml").write_text('[board]\nkind="presence"\nconnection="usb"')
    return read_settings(path)


@pytest.mark.parametrize(("size", "drives_high"), [(3, False), (8, True), (9, False), (10, True)])
def test_the_firmware_reads_each_cell_of_a_matrix_and_tells_which_outputs_it_has(
    plug_in_pico, settings, size, drives_high
):
    free = PICO_HEADER[::-1]
    rows, columns, done, ask, motors = (
        tuple(free.pop() for _ in range(count)) for count in (size, size, 2, 2, 1)
    )
    pins = Pins(reed_rows=rows, reed_columns=columns, done=done, ask=ask, motors=motors)
    pico = plug_in_pico(BoardShape(PRESENCE, size), matrix=PicoMatrix(pins, drives_high))
    with pico.running():
        board = boards.open_board(settings, pico.clock)
    with closing(board):
        assert (board.shape, board.motors, board.has_buzzer) == (pico.world.shape, (1,), False)
        pico.world.held = Button(Key.DONE, 2).bit
        for cell in range(size * size):
            pico.world.reeds = lambda cell=cell: 1 << cell
            wait_until(lambda: pico.step() or reads(board) == (pico.reeds, pico.world.held))
        board.set_tone(440)
        board.set_motor(1, True)
        wait_until(lambda: pico.step() or pico.motors == [1])
    assert pico.errors == ""


def test_a_game_is_played_on_it_with_its_own_buttons(plug_in_pico, settings, tmp_path):
    lines = {"reed_rows": tuple(range(10)), "reed_columns": tuple(range(10, 20))}
    pins = Pins(**lines, done=(20, 21), ask=(22, 26), motors=(27, 28))
    pico, notices = plug_in_pico(BoardShape(PRESENCE, 10), matrix=PicoMatrix(pins)), []
    with pico.running():
        board = boards.open_board(settings, pico.clock)
    plan = Plan(settings, Overrides({"game": "four"}), tmp_path, simulated=False)

    def hear(kind, count=1):
        def has_come():
            pico.step(10)
            table.step()
            return [each.notice for each in notices].count(kind) >= count

        wait_until(has_come)

    with closing(board), launch_real(plan, board, pico.clock, Extras()) as (table, _):
        table.outputs.connect(PROGRAMS, lambda told: notices.extend(told.notices()))
        hear("ready")
        taken = []
        pico.world.reeds = lambda: sum(1 << cell for cell in taken)
        for number, cell in enumerate((0, 50, 11, 51, 22, 52, 33)):
            taken.append(cell)
            hear("fits", number + 1)
            for held in (Button(Key.DONE, 1 + number % 2).bit, 0):
                pico.world.held = held
                for _ in range(10):
                    hear("ready")
            hear("played", number + 1)
        hear("over")
    assert " ".join(str(n.cell) for n in notices if n.notice == "played") == "a1 a6 b2 b6 c3 c6 d4"


def reads(board):
    scans = list(iter(lambda: board.scan(0), None))
    return (scans[-1].frame.reeds, scans[-1].held) if scans else None


@pytest.mark.parametrize(("size", "width"), [(8, 8), (10, 16)])
def test_a_makers_own_firmware_can_tell_the_poles(usb, settings, size, width):
    """The packets are laid out as docs/pico.md says."""
    last = 1 << size * size - 1
    hello = struct.pack("<B4sBB8s", 1, b"pola", size, 0b1_0011, bytes.fromhex(IDENTITY))
    scan = bytes(6) + (last | 1).to_bytes(width, "little") + last.to_bytes(width, "little")
    packets = Packet(PacketType.HELLO, 0, hello), Packet(PacketType.SCAN, 1, scan)
    with (
        usb.plug_in(IDENTITY).repeating(b"".join(packet.framed() for packet in packets)),
        closing(boards.open_board(settings, RealClock())) as board,
    ):
        frame = board.scan(1000 * PATIENCE_S).frame
    assert str(board.shape) == f"{size}×{size} polarity board"
    assert (frame.reeds, frame.dark, board.motors, board.has_buzzer) == (last | 1, last, (1, 2), 1)
