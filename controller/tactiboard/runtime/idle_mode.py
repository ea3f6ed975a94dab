"""Scans the board less often once nobody has touched it for ten minutes."""

from tactiboard.boards.board import Board, Scan
from tactiboard.sensing.windows import Windows

REST_AFTER_MS = 600_000

# Every tile has a near magnet, which gives about 900 counts. Noise and hum stay far below this.
_STIRRING_COUNTS = 150
# With the time that a reading must last, these answer the first tile within 100 ms.
_HALL_GAP_MS = 50
_REED_GAP_MS = 30


class IdleMode:
    """Wakes the board at the first scan that differs, without waiting for it to make sense."""

    def __init__(self, board: Board) -> None:
        self._board = board
        self._gap_ms = _HALL_GAP_MS if board.shape.hall_sensors else _REED_GAP_MS
        self._rests = False
        self.stirred_ms = 0
        self._switches: tuple[int, int] | None = None
        self._still = Windows((), ())

    def follow(self, scan: Scan) -> None:
        frame = scan.frame
        switches = frame.reeds, scan.held
        if switches != self._switches or not self._still.hold(frame.hall):
            self.stirred_ms, self._switches = frame.t_ms, switches
            self._still = Windows(
                (count - _STIRRING_COUNTS for count in frame.hall),
                (count + _STIRRING_COUNTS for count in frame.hall),
            )
        rests = frame.t_ms - self.stirred_ms >= REST_AFTER_MS
        if rests != self._rests:
            self._rests = rests
            self._board.rest(self._gap_ms if rests else 0)
