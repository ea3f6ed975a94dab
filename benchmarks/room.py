"""`python -m benchmarks.room`: the room's page in Chromium, with 20 and with 200 tables.

The tables are real controllers on simulated boards, each with its own TLS connection to Mosquitto.
"""

import multiprocessing
import os
import shutil
import subprocess
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from threading import Barrier

import click
from playwright.sync_api import Page, sync_playwright

from benchmarks import p99
from benchmarks.process import cpu_s, memory_mb
from tactiboard.room.membership import Membership
from tactiboard.sim.simulation import Simulation
from tactiboard.tools.broker.local import LocalBroker
from tactiboard.tools.broker.trial import play_a_move, simulated_table

ROUNDS = 6
TABLES_A_PROCESS = 100  # paho waits with select(), which takes no more than 1,024 open files.
_QUIET = ["--disable-background-networking", "--disable-component-update"]
# Notes when each table's row first shows each number of moves, or a higher one.
_WATCH = """() => {
  window.shown = {};
  new MutationObserver((changes) => {
    for (const { target } of changes) {
      const row = (target.closest ? target : target.parentElement)?.closest("tr");
      for (let moves = Number(row?.cells[4].textContent); moves > 0; moves--)
        shown[`${row.dataset.order} ${moves}`] ??= Date.now();
    }
  }).observe(document.getElementById("tables"), {
    characterData: true, childList: true, subtree: true,
  });
}"""


def play(tables: dict[Membership, Path], together: Barrier, seconds: float) -> dict[str, float]:
    """Its tables move in turn, evenly spaced. Returns when each move was confirmed."""
    confirmed: dict[str, float] = {}

    def note(name: str, sim: Simulation) -> None:
        if moves := len(sim.table.controller.match.moves):
            confirmed.setdefault(f"{name} {moves}", time.time())

    with ExitStack() as running:
        sims = []
        for me, home in tables.items():
            sims.append(sim := running.enter_context(simulated_table(me, home, "quads")))
            sim.table.observers.insert(0, partial(note, me.name, sim))
        together.wait()
        random, due_s = Random(0), time.monotonic()
        for sim in sims * ROUNDS:
            due_s += seconds / len(sims)
            time.sleep(max(0, due_s - time.monotonic()))
            play_a_move(sim, random)
        together.wait()
    return confirmed


def measure(count: int, page: Page, seconds: float) -> dict[str, str]:
    names = [f"table-{number:03}" for number in range(count)]
    with ExitStack() as parts:
        (
            broker := LocalBroker(Path(parts.enter_context(TemporaryDirectory())), "main", names)
        ).start()
        parts.callback(broker.kill)
        command = ["room", f"--broker={broker.address}", "--port=0"]
        room = subprocess.Popen(
            [sys.executable, "-m", "tactiboard", *command],
            stdout=subprocess.PIPE,
            text=True,
            env=os.environ | {"TACTIBOARD_HOME": str(broker.home("facilitator"))},
        )
        parts.enter_context(room)
        parts.callback(room.terminate)
        page.goto(room.stdout.readline().split()[-1])
        groups = [names[at : at + TABLES_A_PROCESS] for at in range(0, count, TABLES_A_PROCESS)]
        processes = multiprocessing.get_context("spawn")
        together = parts.enter_context(processes.Manager()).Barrier(len(groups) + 1, timeout=600)
        pool = parts.enter_context(ProcessPoolExecutor(len(groups), processes))
        runs = [
            pool.submit(
                play, {broker.member("main", n): broker.home(n) for n in group}, together, seconds
            )
            for group in groups
        ]
        all_shown = f"() => document.querySelectorAll('#tables tr').length == {count}"
        page.wait_for_function(all_shown, timeout=600_000)
        page.evaluate(_WATCH)
        together.wait()
        began_s, pids = time.monotonic(), (room.pid, broker.process.pid)
        before = list(map(cpu_s, pids))
        together.wait()
        room_cpu, broker_cpu = (
            100 * (cpu_s(pid) - used_s) / (time.monotonic() - began_s)
            for pid, used_s in zip(pids, before, strict=True)
        )
        confirmed = {key: at_s for run in runs for key, at_s in run.result().items()}
        page.wait_for_function("(keys) => keys.every((key) => key in shown)", arg=list(confirmed))
        shown = page.evaluate("window.shown")
        delays = [shown[key] - 1000 * at_s for key, at_s in confirmed.items()]
        return {
            "Moves": str(len(delays)),
            "Confirmed to on the page: median, 99th percentile, most": (
                f"{median(delays):.0f}, {p99(delays):.0f}, {max(delays):.0f} ms"
            ),
            "`tactiboard room`: share of a core, memory": (
                f"{room_cpu:.1f}%, {memory_mb(room.pid):.0f} MB"
            ),
            "Mosquitto: the same": f"{broker_cpu:.1f}%, {memory_mb(pids[1]):.0f} MB",
        }


@click.command()
@click.option("--tables", default=20, show_default=True, type=click.IntRange(1))
@click.option("--seconds", default=10.0, show_default=True, help="Between a table's moves.")
def main(tables: int, seconds: float) -> None:
    """With so many tables, and with ten times as many."""
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=_QUIET)
        few, many = (measure(count, browser.new_page(), seconds) for count in (tables, 10 * tables))
    print(f"| | {tables} tables | {10 * tables} tables |\n|---|---|---|")
    for label in few:
        print(f"| {label} | {few[label]} | {many[label]} |")


if __name__ == "__main__":
    main()
