"""Finding boards in what other people's sketches send."""

import random

import pytest

from tactiboard.boards.grid.drivers.liboard import Framer
from tactiboard.boards.grid.drivers.lines import TextBoards
from tactiboard.model.errors import Failure

CHESS = 0xFFFF_0000_0000_FFFF
SILENCE = None


def frame(board):
    return board.to_bytes(8)


def framed(*bursts):
    framer = Framer()
    found = [framer.silence() if each is SILENCE else framer.burst(each) for each in bursts]
    return [int.from_bytes(each) for frames in found for each in frames]


E2_UP, E4 = CHESS ^ 1 << 12, CHESS ^ 1 << 12 | 1 << 28
START, LIFTED, PLAYED = map(frame, (CHESS, E2_UP, E4))


@pytest.mark.parametrize(
    ("bursts", "boards"),
    [
        ([START + LIFTED, PLAYED[:3], PLAYED[3:]], [CHESS, E2_UP, E4]),
        ([START, LIFTED[1:], PLAYED], [CHESS, E4]),
        ([START, LIFTED[:-1], SILENCE, PLAYED[:5], PLAYED[5:]], [CHESS, E4]),
        ([START, b"\x55" + LIFTED, SILENCE], [CHESS, E2_UP]),
        ([START, LIFTED + b"\0\xf0", SILENCE], [CHESS, E2_UP]),
        ([START, LIFTED[2:] + PLAYED, SILENCE], [CHESS, E4]),
        ([START, b"\xa5" * 13, SILENCE, LIFTED], [CHESS, E2_UP]),
        ([b"\xf0\0\xfe", START], [CHESS]),
        ([b"\xf0\0\xfe" + START, SILENCE], [CHESS]),
        ([b"\xf0\x3c\xfe" * 3, SILENCE], []),
        ([b"LiBoard ready!\r\n", START], [CHESS]),
        ([b"LiBoard", b" 1.2\r\n" + START], [CHESS]),
        ([frame(0), b"\0" + frame(1 << 20), SILENCE], [0]),  # It could be either of two cells.
    ],
)
def test_a_liboards_frames_are_found_again_and_none_is_made_up(bursts, boards):
    assert framed(*bursts) == boards


@pytest.mark.parametrize("seed", range(20))
def test_a_stream_with_no_pause_comes_right_after_each_lost_or_added_byte(seed):
    chance, framer, board = random.Random(seed), Framer(), CHESS
    for _ in range(30):
        before, board = board, board ^ 1 << chance.randrange(64)
        sent = bytearray(frame(before) * 8 + frame(board) * 4)
        at = chance.randrange(16, 24)
        sent[at : at + 1] = chance.choice([b"", chance.randbytes(2)])
        cut = chance.randrange(len(sent))
        found = framer.stream(bytes(sent[:cut])) + framer.stream(bytes(sent[cut:]))
        assert set(found) == {frame(before), frame(board)}
        assert found[-1] == frame(board)


BOARDS = [f"{random.Random(seed).getrandbits(64):064b}" for seed in range(4)]


def rows(board):
    return [board[at : at + 8] for at in range(0, 64, 8)]


def as_rows(board, row="{digits}\r\n", before="", after="", between=""):
    numbered = enumerate(rows(board))
    lines = (row.format(digits=between.join(digits), n=8 - n) for n, digits in numbered)
    return before + "".join(lines) + after


RULE = "+---+---+\n"
MARKED = [
    lambda board: as_rows(board, before="Board state:\r\n"),
    lambda board: as_rows(board, "{digits} \r\n", after="\r\n", between=" "),
    lambda board: as_rows(board, "{digits}\r", after="--------\r", between="\t"),
    lambda board: as_rows(board, "Row {n}: {digits},\n", before="\n\n", between=","),
    lambda board: as_rows(board, "{n} | {digits}\n", after="    a b c d e f g h\n", between=" "),
    lambda board: as_rows(board, "| {digits} |\n" + RULE, before=RULE, between=" | "),
    lambda board: f"{board}\r\n",
    lambda board: f"BOARD:{board}\n",
    lambda board: f"[{', '.join(board)}]\n",
    lambda board: " ".join(rows(board)) + "\n",
]
BANNER = "\0\xf8Initializing chess board\r\nWill rotate board by 90 degrees\r\nAt 0x50\r\n"


def read(*parts, size=8):
    """A number stands for so many waits. Text comes a byte at a time."""
    text, found = TextBoards(size), []
    for part in parts:
        chunks = [b""] * part if isinstance(part, int) else [bytes([ord(each)]) for each in part]
        found += [board for chunk in chunks for board in text.feed(chunk)]
    return found


@pytest.mark.parametrize("printed", [*MARKED, as_rows])
def test_boards_are_read_however_a_sketch_prints_them(printed):
    text = BANNER + "".join(map(printed, BOARDS))
    assert read(text) == TextBoards(8).feed(text.encode("latin-1")) == BOARDS


@pytest.mark.parametrize("printed", MARKED)
def test_a_port_may_open_anywhere_in_a_board(printed):
    first, rest = printed(BOARDS[0]), "".join(map(printed, BOARDS[1:]))
    for cut in range(len(first)):
        assert read(first[cut:], rest) in (BOARDS, BOARDS[1:])


@pytest.mark.parametrize("printed", MARKED)
def test_a_lost_byte_makes_up_no_row(printed):
    texts = list(map(printed, BOARDS))
    for at in range(len(texts[1])):
        found = read(texts[0], texts[1][:at] + texts[1][at + 1 :], *texts[2:])
        assert (found[0], found[-1]) == (BOARDS[0], BOARDS[3])
        for board in set(found) - set(BOARDS):  # A damaged row is as it was before.
            choices = zip(rows(board), rows(BOARDS[0]), rows(BOARDS[1]), strict=True)
            assert all(row in sent for row, *sent in choices)


def test_rows_with_nothing_between_the_boards_are_told_apart_by_the_pauses():
    texts = [as_rows(board) for board in BOARDS]
    assert read(texts[0][30:], 4, texts[1], 40, texts[2][10:], 4, texts[3]) == BOARDS[1::2]
    slowly = [part for text in texts for line in text.splitlines(True) for part in (line, 3)]
    assert read(*slowly) == BOARDS


@pytest.mark.parametrize("size", [3, 10])
def test_other_sizes(size):
    board = ("110" * 34)[: size**2]
    lines = [board[at : at + size] for at in range(0, len(board), size)]
    assert read("0 1 2\n", "\n".join(lines), f"\n{board}\n", size=size) == [board, board]


def test_a_board_of_another_size_is_named():
    with pytest.raises(Failure, match="lines of 8 digits, and with size = 6 a line has 6 or 36"):
        read(as_rows(BOARDS[0]), size=6)
