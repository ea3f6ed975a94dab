"""How soon a table is ready, and how much memory it takes: plain `play`, and the service.

The service listens on every address and announces itself, so it is measured in a network
namespace, which no packet leaves. This module is run there as a program.
"""

import json
import os
import re
import shlex
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urljoin
from urllib.request import ProxyHandler, build_opener

from benchmarks import ROOT
from benchmarks.faked_pi import FakedTable, faked_table
from benchmarks.process import memory_mb
from tactiboard.tools.appliance.files import UNIT_PATH, Appliance

ISOLATED = ("unshare", "--net", *([] if os.geteuid() == 0 else ["--map-root-user"]))
_NETWORK = (
    "link set lo up",
    "link add wlan0 type veth peer name far",
    "addr add 192.0.2.5/24 dev wlan0",
    "link set wlan0 up",
    "link set far up",
)
_MOVES = 2


class Footprint(NamedTuple):
    ready_ms: list[float]
    peak_mb: float


def of_play(library: Path, starts: int) -> Footprint:
    with faked_table(library) as table:
        ready_ms = _start_often(table, starts, [sys.executable, "-m", "tactiboard", "play"])
        return Footprint(ready_ms, _peak_mb(table))


def of_the_service(library: Path, starts: int) -> Footprint:
    command = *ISOLATED, sys.executable, "-m", __spec__.name, library, str(starts)
    return Footprint(*json.loads(subprocess.check_output(command, cwd=ROOT)))


def _in_the_namespace(library: Path, starts: int) -> Footprint:
    for line in _NETWORK:
        subprocess.run(["ip", *line.split()], check=True)
    unit = Appliance("pi", (), Path(sys.executable), web=True).files()[UNIT_PATH]
    command = shlex.split(re.findall("^ExecStart=(.*)", unit, re.MULTILINE)[0])
    # The unit's other variables let a table switch off the computer, and change its Wi-Fi.
    variables = dict(re.findall(r"^Environment=((?:PYTHON|MALLOC)\w+)=(.*)", unit, re.MULTILINE))
    with faked_table(library) as table:
        ready_ms = _start_often(table, starts, command, **variables)
        table.pi.wait_until(lambda: table.notices("web"))
        url, fetch = table.notices("web")[0]["url"], build_opener(ProxyHandler({})).open
        page = fetch(url).read().decode()
        for link in re.findall(r'(?:href|src)="(/static/[^"]+)"', page):
            fetch(urljoin(url, link)).read()
        with fetch(f"{url}events"):
            return Footprint(ready_ms, _peak_mb(table))


def _start_often(
    table: FakedTable, starts: int, command: list[str], **variables: str
) -> list[float]:
    """The last run goes on. A first run, which is left out, stores the zero."""
    ready_ms = []
    for number in range(starts + 1):
        if number:
            table.pi.wait_until(lambda: table.notices("web") or "--web" not in command)
            table.pi.wait(300)
            table.pi.stop()
        ready_ms.append(table.launch(*command, "--json", **variables))
    return ready_ms[1:]


def _peak_mb(table: FakedTable) -> float:
    for _ in range(_MOVES):
        table.play_move()
    table.check(played=_MOVES)
    return memory_mb(table.pi.process.pid, "VmHWM")


if __name__ == "__main__":
    print(json.dumps(_in_the_namespace(Path(sys.argv[1]), int(sys.argv[2]))))
