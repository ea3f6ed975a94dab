"""Stands in for aplay and a card with a clock of its own, and notes when each sound is heard.

Like aplay it reads a period at a time, a quarter of the buffer, and waits while the buffer is full.
"""

import os
import sys
import time

_BYTES_A_SECOND = 44100

buffer_s = int(sys.argv[sys.argv.index("-B") + 1]) / 1e6
period_bytes = 2 * round(buffer_s / 4 * _BYTES_A_SECOND / 2)
played_until_s = 0.0
with open(os.environ["HEARD"], "a", buffering=1) as heard:  # noqa: PTH123
    while period := sys.stdin.buffer.raw.read(period_bytes):
        time.sleep(max(played_until_s - 0.75 * buffer_s - time.monotonic(), 0))
        begins_s = max(played_until_s, time.monotonic())
        played_until_s = begins_s + len(period) / _BYTES_A_SECOND
        if sound := period.lstrip(b"\0"):
            began_s = played_until_s - len(sound) / _BYTES_A_SECOND
            print(1000 * began_s, 1000 * played_until_s, file=heard)
