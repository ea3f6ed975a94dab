"""The host's side, through real pyserial: with the real firmware, or with a scripted device."""

from itertools import pairwise

import pytest

from support.pico import IDENTITY
from support.pico_cable import fill, hello_frame, scan_frame
from support.waiting import PATIENCE_S, wait_until
from tactiboard.boards.clock import RealClock, VirtualClock
from tactiboard.boards.kinds import HALL, BoardShape
from tactiboard.boards.serial import board as serial_board
from tactiboard.boards.serial import ports as serial_ports
from tactiboard.boards.serial.board import find_ports
from tactiboard.boards.serial.link import COMMAND, Command, Parser
from tactiboard.model.errors import BadInput, Failure

OTHER = "0123456789abcdef"
PATIENCE_MS = 1000 * PATIENCE_S


@pytest.fixture
def connect(open_board):
    def connect_to(pico, **options):
        with pico.running():
            return open_board(pico.clock, **options)

    return connect_to


@pytest.fixture
def scripted(usb, open_board):
    """A board whose every byte the test writes, its cable, and the table's clock."""
    clock = VirtualClock()
    clock.sleep_ms(10_000)
    with usb.plug_in(IDENTITY).repeating(hello_frame(IDENTITY)) as cable:
        return open_board(clock), cable, clock


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(serial_board, "FIRST_HELLO_WITHIN_S", 0.05)


def step_until(pico, condition):
    return wait_until(lambda: pico.step() or condition())


def commands(data):
    return [Command(*COMMAND.unpack(packet.body)) for packet in Parser().feed(data)]


def test_it_learns_the_board_from_the_hello_and_reads_it(plug_in_pico, connect):
    pico = plug_in_pico(BoardShape(HALL, 8))
    pico.world.stuck_counts = {sensor: sensor * 16 for sensor in range(256)}
    pico.world.held = 0b1_0000_0010
    board = connect(pico)
    assert board.shape == pico.world.shape
    assert board.description == f"8×8 Hall board on Pico {IDENTITY} at {pico.cable.name}"
    frame, held = step_until(pico, lambda: board.scan(0))
    assert (frame.hall.tolist(), held) == (list(range(0, 4096, 16)), 0b1_0000_0010)


def test_outputs_stay_on_while_the_table_scans_and_go_off_when_it_closes(plug_in_pico, connect):
    pico = plug_in_pico()
    board = connect(pico)
    for seat, on in [(1, True), (2, True), (4, True), (2, False), (3, False)]:
        board.set_motor(seat, on)
    board.set_tone(660)
    for _ in range(200):
        pico.step()
        board.scan(0)
    assert (pico.motors, pico.tone_hz) == ([1, 4], 660)
    board.close()
    pico.step()
    assert (pico.motors, pico.tone_hz) == ([], None)


def test_a_table_that_hangs_leaves_no_motor_running(plug_in_pico, connect):
    pico = plug_in_pico()
    connect(pico).set_motor(2, True)
    step_until(pico, lambda: pico.motors == [2])
    pico.step(500)
    assert pico.motors == []


def test_it_finds_its_board_again_under_another_name(usb, plug_in_pico, connect):
    pico = plug_in_pico()
    old_name = pico.cable.name
    board = connect(pico, port=old_name)
    before = step_until(pico, lambda: board.scan(0))
    pico.unplug()
    wait_until(lambda: board.scan(20) is None)
    board.set_motor(3, True)
    pico.clock.sleep_ms(2000)
    with usb.plug_in(OTHER, name=old_name).repeating(hello_frame(OTHER)) as usurper:
        pico.plug_in()
        after = step_until(pico, lambda: pico.motors == [3] and board.scan(0))
    assert after.frame.t_ms > before.frame.t_ms
    assert board.description.endswith(pico.cable.name)
    assert usurper.from_host() == b""


def test_without_a_usb_serial_number_it_goes_by_the_hello(usb, open_board):
    with usb.plug_in().repeating(hello_frame(IDENTITY)) as first:
        board = open_board(RealClock())
    first.pull()
    with (
        usb.plug_in(name=first.name).repeating(hello_frame(OTHER)) as usurper,
        usb.plug_in().repeating(hello_frame(IDENTITY) + scan_frame(1, 0)) as second,
    ):
        assert board.scan(PATIENCE_MS)
    assert board.description.endswith(second.name)
    assert usurper.from_host() == b""


def test_a_line_that_goes_quiet_is_opened_afresh(scripted, monkeypatch):
    board, cable, _ = scripted
    opened, open_line = [], serial_ports.Line
    monkeypatch.setattr(serial_ports, "Line", lambda port: opened.append(port) or open_line(port))
    monkeypatch.setattr(serial_board, "REOPEN_AFTER_SILENT_S", 0)
    wait_until(lambda: opened)
    monkeypatch.setattr(serial_board, "REOPEN_AFTER_SILENT_S", PATIENCE_S)
    with cable.repeating(hello_frame(IDENTITY) + scan_frame(1, 0)):
        assert board.scan(PATIENCE_MS)


def test_noise_from_a_restart_does_not_spoil_the_handshake(usb, open_board):
    chatter = b"\xff\xfe\0\x13MPY: soft reboot\r\n" + hello_frame(OTHER)[:12]
    with usb.plug_in().repeating(chatter + hello_frame(IDENTITY)):
        assert open_board(RealClock()).hello.identity == IDENTITY


def test_half_doubled_and_missing_packets_are_dropped_or_counted(scripted):
    board, cable, _ = scripted
    cable.to_host(scan_frame(65534, 0, held=1))
    assert board.scan(PATIENCE_MS).held == 1
    lost_before = board.lost_packets
    cable.to_host(scan_frame(65535, 10, held=2)[:9] + b"ATZ\r" + 2 * scan_frame(0, 20, held=3))
    cable.to_host(scan_frame(3, 50, held=4))
    assert [board.scan(PATIENCE_MS).held for _ in range(2)] == [3, 4]
    assert board.lost_packets - lost_before == 3


def test_a_backlog_keeps_the_picos_spacing(scripted):
    board, cable, clock = scripted
    cable.to_host(scan_frame(1, 500))
    first = board.scan(PATIENCE_MS)
    clock.sleep_ms(400)
    cable.to_host(b"".join(scan_frame(n + 1, 500 + 10 * n) for n in range(1, 31)))
    times_ms = [scan.frame.t_ms for scan in [first, *(board.scan(PATIENCE_MS) for _ in range(30))]]
    assert times_ms[0] == 10_000
    assert {b - a for a, b in pairwise(times_ms)} == {10}


def test_a_pico_that_reads_nothing_does_not_hang_the_table(scripted):
    board, cable, _ = scripted
    fill(cable.near_end)
    board.set_tone(440)
    assert board.scan(0) is None
    cable.from_host()
    board.set_motor(1, True)
    assert commands(cable.from_host())[-1] == Command(100, 1, 440)


def test_it_writes_to_no_port_but_the_boards(usb, open_board):
    modem, stranger = usb.plug_in(usb_ids=(0x12D1, 0x1001)), usb.plug_in(OTHER)
    with modem.repeating(hello_frame(OTHER)), usb.plug_in().repeating(hello_frame(IDENTITY)) as own:
        assert [port.name for port in find_ports()] == [stranger.name, own.name]
        open_board(RealClock(), scan_hz=50).close()
    assert modem.from_host() == stranger.from_host() == b""
    assert commands(own.from_host()) == [Command(scan_hz=50), Command()]


def test_an_rp2040_zero_is_found_by_the_id_of_its_own_micropython(usb, open_board):
    usb.plug_in(usb_ids=(0x2E8A, 0x000C))  # Raspberry Pi's debug probe.
    with usb.plug_in(usb_ids=(0x2E8A, 0x101F)).repeating(hello_frame(IDENTITY)) as zero:
        assert [port.name for port in find_ports()] == [zero.name]
        open_board(RealClock()).close()


def test_of_two_boards_one_must_be_chosen(usb, open_board, monkeypatch):
    monkeypatch.setattr(serial_ports, "SECOND_BOARD_WITHIN_S", PATIENCE_S)
    with (
        usb.plug_in().repeating(hello_frame(IDENTITY)) as first,
        usb.plug_in().repeating(hello_frame(OTHER)) as second,
    ):
        with pytest.raises(Failure, match=f"(?s)several boards.*{IDENTITY}.*{OTHER}"):
            open_board(RealClock())
        assert open_board(RealClock(), identity=OTHER.upper()).description.endswith(second.name)
        assert open_board(RealClock(), port=first.name).hello.identity == IDENTITY


@pytest.mark.parametrize(
    ("hello", "options", "message"),
    [
        (hello_frame(OTHER, version=2), {}, "version 2 and this program version 1; run `tacti"),
        (hello_frame(OTHER, size=7), {}, "describes an unknown board"),
        (hello_frame(OTHER), {"identity": IDENTITY}, f"no board {IDENTITY} .*\n.*Pico {OTHER}"),
    ],
    ids=["version", "size", "identity"],
)
def test_the_wrong_hello_is_refused_with_the_reason(usb, open_board, hello, options, message):
    with usb.plug_in().repeating(hello) as cable, pytest.raises(Failure, match=message):
        open_board(RealClock(), **options)
    assert cable.from_host() == b""


def test_each_way_of_finding_no_board_has_its_own_message(usb, open_board, impatient, tmp_path):
    def refusal(**options):
        with pytest.raises(Failure) as caught:
            open_board(RealClock(), **options)
        return str(caught.value)

    assert "no Pico with MicroPython is plugged in" in refusal()
    assert "ttyACM9: there is no such port" in refusal(port=str(tmp_path / "ttyACM9"))
    (tmp_path / "notes").touch()
    assert "notes: not a working serial port" in refusal(port=str(tmp_path / "notes"))
    assert f"{usb.plug_in().name}: it does not say hello; `tactiboard firmware`" in refusal()


def test_a_second_table_cannot_take_the_board(scripted, open_board):
    with pytest.raises(Failure, match="another program is using it"):
        open_board(RealClock())


def test_a_forbidden_port_names_the_group_to_join():
    assert "dialout" in serial_ports.explain(PermissionError(13, "Permission denied"))


def test_a_rate_that_the_pico_cannot_keep_is_refused(open_board):
    with pytest.raises(BadInput, match="not 0"):
        open_board(RealClock(), scan_hz=0)
