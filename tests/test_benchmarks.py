"""Runs each benchmark at its smallest size, so that none breaks unseen. No figure is judged."""

import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from importlib.util import find_spec
from typing import NamedTuple

import pytest

from benchmarks.__main__ import PARTS, PROGRAMS
from benchmarks.footprint import ISOLATED
from support.programs import ROOT, require, require_bindings


class Benchmark(NamedTuple):
    arguments: str
    prints: str
    needs: tuple[str, ...] = ()
    has_aim: bool = False  # Its status is 1 if it misses that, as it may in a single game.


ROWS = {
    "switch": r"MCP23017 expanders \| median \d+ ms.*Deciding frame",
    "tile": r"Hall 8×8, chess \| median \d+ ms",
    "speech": r"ASK → first sample of speech \| median \d+ ms",
    "done": r"fsync of 250 ms \| median \d+ ms",
    "pages": r"20 pages \| median \d+ ms",
    "rest": r"after a rest → motor \| median \d+ ms",
    "play": r"no console \| [\d.]+ MB",
    "service": r"a page open \| [\d.]+ MB",
    "scans": r"on a Pico \| [\d.]+ ms",
}
OTHERS = {
    "channels": Benchmark("--trials 1", r"stalled: p50 \d+", ("brltty", "espeak-ng")),
    "distant": Benchmark("--moves 1", r"in 1 moves: least -?\d+ ms", ("mosquitto",)),
    "drivers": Benchmark("--seconds 0.1", r"`mcp3008` \| [\d.]+ ms", ("gcc",)),
    "endurance": Benchmark("--hours 0.001", "all stored", ("brltty", "espeak-ng", "mosquitto")),
    "features": Benchmark("--game four --board presence --count 1", r"\| four \|.*Job.* s"),
    "history": Benchmark("--games 1", r"`/games` \| \d+ ms"),
    "kills": Benchmark("--kills 3", "3 kills lost no move: 1 in chess, 1 in othello", ("gcc",)),
    "mcts": Benchmark("othello --games 1 --seconds 0.001", r"won \d, drew \d", has_aim=True),
    "presses": Benchmark("--games 1", r"othello, hints False: [\d.]+ a move"),
    "reach": Benchmark("spread --levels 1", r"`spread` 0.3 \| .*read"),
    "room": Benchmark("--tables 1 --seconds 0.1", r"Moves \| 6 \| 60", ("chromium", "mosquitto")),
    "strength": Benchmark(
        "--game four --games 1 --seconds 0.001", r"level 3 against level 2: won \d", has_aim=True
    ),
    "verdicts": Benchmark("--moves 1", r"checkers \| [\d.]+ ms"),
    "vibrations": Benchmark("--games 1 --moves 1", r"quick: last move [\d.]+ s"),
}


def complaint(module, benchmark):
    command = sys.executable, "-m", module, *benchmark.arguments.split()
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    has_run = re.search(benchmark.prints, done.stdout, re.DOTALL)
    if has_run and done.returncode in (0, benchmark.has_aim):
        return ""
    return f"{module} {benchmark.arguments}:\n{done.stdout}{done.stderr}"


def run_all(benchmarks):
    """Several run at a time, since most of them spend their time waiting."""
    for program in {each for _, benchmark in benchmarks for each in benchmark.needs}:
        require(program)
    require_bindings("brlapi", "louis")
    if not find_spec("lgpio"):
        pytest.skip("the back end lgpio is not installed")
    with ThreadPoolExecutor(4) as pool:
        complaints = "".join(pool.map(complaint, *zip(*benchmarks, strict=True)))
    assert not complaints, complaints


@pytest.mark.timeout(900)
def test_make_bench_prints_the_rows_of_each_part():
    if subprocess.run([require("unshare"), *ISOLATED[1:], "true"]).returncode:
        pytest.skip("this system allows no network namespace")
    parts = (Benchmark(f"{part} --trials 1 --game chess", ROWS[part], PROGRAMS) for part in PARTS)
    run_all([("benchmarks", part) for part in reversed(list(parts))])


@pytest.mark.timeout(900)
def test_each_other_benchmark_prints_its_figures():
    run_all([(f"benchmarks.{name}", benchmark) for name, benchmark in OTHERS.items()])


def test_no_command_is_left_out():
    files = (ROOT / "benchmarks").glob("[a-z]*.py")
    assert {file.stem for file in files if "@click.command" in file.read_text()} == set(OTHERS)
