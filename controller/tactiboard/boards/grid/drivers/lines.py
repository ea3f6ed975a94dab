"""A board that prints itself as text, in 0 and 1: on one line, or a row to a line."""

import re
from collections import deque
from itertools import groupby
from typing import NamedTuple

from tactiboard.boards.grid.driver import Driver, Hardware, Levels, SerialSettings
from tactiboard.model.errors import Failure

_LONGEST_LINE = 4096
_MISFITS_TO_COMPLAIN = 3
_SHORTEST_DAMAGED_ROW = 4  # Any shorter could be a heading, such as 0 1 2.


class _Row(NamedTuple):
    digits: str | None  # None if noise has damaged it.
    lines_before: int  # Since the row before: blank lines, headings and rules.
    waits_before: int  # Reads that brought nothing, since the row before.


class TextBoards:
    """Finds whole boards in what a sketch prints. Rows have no mark of which is the first.

    So a board is as many rows as are spaced alike, after a wider gap or after the board before.
    """

    def __init__(self, size: int) -> None:
        self._size = size
        self._unfinished = ""
        self._after_return = self._has_label = False
        self._rows: deque[_Row] = deque(maxlen=size)
        self._rows_seen = self._lines = self._waits = 0
        self._misfits: list[int] = []
        self._last = ""

    def feed(self, data: bytes) -> list[str]:
        """Returns the digits of each new board. No data stands for a short wait."""
        if not data:
            self._waits += 1
            return []
        text = data.decode("ascii", "ignore").removeprefix("\n" * self._after_return)
        self._after_return = data.endswith(b"\r")
        *lines, unfinished = re.split("\r\n?|\n", self._unfinished + text)
        self._unfinished = unfinished[-_LONGEST_LINE:]
        return [board for line in lines if (board := self._take(line))]

    def _take(self, line: str) -> str | None:
        size = self._size
        words = re.findall("[0-9A-Za-z]+", re.split("[:=]", line)[-1])
        whole = "".join(words)
        # The first word may be a label. If the last row had one, so has row 1, whatever it lacks.
        had_label, self._has_label = self._has_label, False
        for has_label in (True,) if had_label and len(whole) < size**2 else (False, True):
            digits = "".join(words[has_label:])
            if len(digits) in (size, size**2) and not digits.strip("01"):
                self._misfits.clear()
                self._has_label = has_label and (had_label or words[0].strip("01") != "")
                return self._add_row(digits) if len(digits) == size else digits
        self._note_misfit(whole)
        sound = whole.count("0") + whole.count("1")
        if max(size - 1, _SHORTEST_DAMAGED_ROW) <= sound <= len(whole) <= size + 1:
            return self._add_row(None)
        self._lines += 1
        return None

    def _note_misfit(self, text: str) -> None:
        if len(text) < 3 or text.strip("01"):
            return
        self._misfits = [*self._misfits[1 - _MISFITS_TO_COMPLAIN :], len(text)]
        if self._misfits == [len(text)] * _MISFITS_TO_COMPLAIN:
            raise Failure(
                "the board prints lines of {given} digits, and with size = {size} a line has "
                "{size} or {cells}",
                given=len(text),
                size=self._size,
                cells=self._size**2,
            )

    def _add_row(self, digits: str | None) -> str | None:
        size = self._size
        self._rows.append(_Row(digits, self._lines, self._waits))
        self._rows_seen += 1
        self._lines = self._waits = 0
        if len(self._rows) < size or not self._is_one_board():
            return None
        # A damaged row is taken to be as it was, since the board may not print again.
        board = "".join(
            row.digits or self._last[number * size :][:size]
            for number, row in enumerate(self._rows)
        )
        self._rows.clear()
        self._rows_seen = 0
        if len(board) < size**2:
            return None
        self._last = board
        return board

    def _is_one_board(self) -> bool:
        first, *others = self._rows
        if len({row.lines_before for row in others}) > 1:
            return False
        if first.lines_before > others[0].lines_before:
            return True
        waits = [row.waits_before for row in others]
        longer = 2 * min(waits) + 1  # Any longer than this is a pause between two boards.
        if max(waits) > longer:
            return False
        return first.waits_before > longer or self._rows_seen % self._size == 0


class Lines(Driver):
    """Gives the digits in the order in which they are printed."""

    Settings = SerialSettings
    sends_changes = True

    def __init__(self, settings: SerialSettings, hardware: Hardware) -> None:
        self._port = hardware.serial_port(settings.port, settings.baud)
        self._text = TextBoards(hardware.size)
        self._boards: deque[str] = deque()

    def read(self) -> Levels | None:
        if not self._boards:
            data = self._port.read(self._port.in_waiting or 1)
            self._boards.extend(board for board, _ in groupby(self._text.feed(data)))
        return list(map(int, self._boards.popleft())) if self._boards else None
