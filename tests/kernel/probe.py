"""Runs on the faked Pi. Opens the board of a settings file, and prints what its driver reads."""

import json
import sys
from pathlib import Path

from tactiboard.boards.clock import RealClock
from tactiboard.model.errors import Failure
from tactiboard.runtime.boards import open_board
from tactiboard.storage.settings import read_settings

clock = RealClock()
try:
    feed = open_board(read_settings(Path(sys.argv[1])), clock).feed
except Failure as failure:
    sys.exit(str(failure))
last = None
while True:
    clock.sleep_ms(10)
    for now in ["lost"] if feed.is_lost else feed.take():
        if now != last:
            print(json.dumps(last := now), flush=True)
