"""From a key at the terminal to its printed answer, with no board: python -m benchmarks.keys"""

import os
import time
from contextlib import closing
from pathlib import Path
from random import Random
from statistics import median, quantiles
from tempfile import TemporaryDirectory

from support.terminal import PLAY, Terminal

_KEYS = 200
_IDLE_S = 5


def _processor_s(pid: int) -> float:
    ticks = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:13]
    return sum(map(int, ticks)) / os.sysconf("SC_CLK_TCK")


def measure(game: str) -> str:
    random, times_ms, began_s = Random(0), [], time.perf_counter()
    with closing(
        Terminal(*PLAY, "--board", "none", "--no-coach", "--json", "--game", game)
    ) as play:
        play.notice("turn")
        start_s = time.perf_counter() - began_s
        for number in range(_KEYS):
            time.sleep(random.uniform(0.01, 0.03))
            began_s = time.perf_counter()
            play.type("\x1b[B" if number % 2 else "\x1b[A")
            play.expect("notice")
            times_ms.append(1000 * (time.perf_counter() - began_s))
        before_s = _processor_s(play.process.pid)
        time.sleep(_IDLE_S)
        load = (_processor_s(play.process.pid) - before_s) / _IDLE_S
    key = f"median {median(times_ms):.0f} ms, p99 {quantiles(times_ms, n=100)[-1]:.0f} ms"
    return f"{game}: ready in {start_s:.2f} s; a key in {key}; at rest {load:.0%} of a core"


if __name__ == "__main__":
    for name in ("quads", "draughts"):
        with TemporaryDirectory() as home:
            os.environ["TACTIBOARD_HOME"] = os.environ["TACTIBOARD_INPUT"] = home
            print(measure(name))
