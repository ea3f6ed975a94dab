"""Runs the Mission Pinball Framework, which `make bench` installs in a folder of its own."""

import json
import subprocess
from typing import NamedTuple

from benchmarks import ROOT

PYTHON = ROOT / "build" / "mpf" / "bin" / "python"
# As between two tiles, so that both answer from caches that are as cold.
_PAUSE_S = 0.5


class Peer(NamedTuple):
    version: str
    delays_ms: list[float]
    memory_mb: float


def measure(trials: int) -> Peer:
    command = [PYTHON, "-P", ROOT / "benchmarks" / "pinball.py", str(trials), str(_PAUSE_S)]
    output = subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout
    return Peer(**json.loads(output))
