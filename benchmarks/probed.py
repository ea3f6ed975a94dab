"""`probed.py FILE SECONDS COMMAND...` is `tactiboard COMMAND...` with two things added.

It rests after so many seconds. At its end it writes to the file when each frame of a presence
board was complete.
"""

import json
import sys
import time
from array import array
from pathlib import Path

from tactiboard import cli
from tactiboard.boards.grid.board import GridBoard
from tactiboard.runtime import idle_mode

if __name__ == "__main__":
    _, path, rest_after_s, *sys.argv[1:] = sys.argv
    idle_mode.REST_AFTER_MS = 1000 * float(rest_after_s)
    scan, scanned_ms = GridBoard.scan, array("d")

    def timed(board, wait_ms):
        if found := scan(board, wait_ms):
            scanned_ms.append(1000 * time.monotonic())
        return found

    GridBoard.scan = timed
    try:
        cli.main()
    finally:
        Path(path).write_text(json.dumps(scanned_ms.tolist()))
