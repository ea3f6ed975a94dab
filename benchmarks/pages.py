"""How soon open pages get a move.

The pages are event streams that another process reads, so that they take no turns on the table's
interpreter. What a network and a browser's painting would add is not counted.
"""

import json
import multiprocessing
import re
import time
from collections.abc import Iterator
from contextlib import contextmanager
from http.client import HTTPConnection, HTTPResponse
from multiprocessing.connection import Connection
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Thread
from typing import NamedTuple
from urllib.parse import urljoin, urlsplit

PAGES = 20
_PATIENCE_S = 30


class Update(NamedTuple):
    at_s: float  # On `time.monotonic()`, which all processes share.
    moves: int  # How many had been played.


class Pages:
    """Filled in when the pages close."""

    def __init__(self) -> None:
        self.updates: list[list[Update]] = []
        self.awaited_moves = 0  # They stay open until they have heard of so many.

    def all_showed(self, moves: int) -> float:
        """When the last of the pages had heard of that move."""
        return max(min(each.at_s for each in page if each.moves >= moves) for page in self.updates)


@contextmanager
def open_pages(url: str, count: int = PAGES, *, seats: int = 0) -> Iterator[Pages]:
    """Holds pages open on the facilitator's `url`, in both languages.

    So many of them take `seats`, which must be free.
    """
    context = multiprocessing.get_context("spawn")
    ours, theirs = context.Pipe()
    process = context.Process(target=_hold, args=(url, count, seats, theirs), daemon=True)
    process.start()
    theirs.close()
    try:
        ours.recv()
        yield (pages := Pages())
        ours.send(pages.awaited_moves)
        pages.updates = [[Update(*update) for update in page] for page in ours.recv()]
    finally:
        process.kill()
        process.join()
        ours.close()


def request(method: str, url: str) -> HTTPResponse:
    parts = urlsplit(url)
    connection = HTTPConnection(parts.netloc, timeout=_PATIENCE_S)
    connection.request(method, f"{parts.path}?{parts.query}")
    response = connection.getresponse()
    if response.status >= 400:
        raise RuntimeError(f"the console answered {response.status}")
    return response


def _hold(url: str, count: int, seats: int, pipe: Connection) -> None:
    links = re.findall(r'href="(/join/[\w-]+)"', request("GET", f"{url}seats").read().decode())
    claimed = (request("POST", urljoin(url, link)).headers["location"] for link in links[:seats])
    urls = [*(urljoin(url, page) for page in claimed), *[url] * (count - seats)]
    received: list[list[tuple[float, bytes]]] = [[] for _ in urls]

    def listen(stream: HTTPResponse, lines: list[tuple[float, bytes]]) -> None:
        for line in stream:
            if line.startswith(b"data: {"):
                lines.append((time.monotonic(), line))

    for number, page in enumerate(urls):
        stream = request("GET", f"{page}events?lang={('en', 'fr')[number % 2]}")
        Thread(target=listen, args=(stream, received[number]), daemon=True).start()
    _await(received, 0)
    pipe.send("open")
    _await(received, pipe.recv())
    pipe.send([[(at_s, json.loads(line[6:])["moves"]) for at_s, line in p] for p in received])


def _await(received: list[list[tuple[float, bytes]]], moves: int) -> None:
    deadline_s = time.monotonic() + _PATIENCE_S
    while not all(page and json.loads(page[-1][1][6:])["moves"] >= moves for page in received):
        if time.monotonic() > deadline_s:
            raise RuntimeError(f"a page never heard of move {moves}")
        time.sleep(0.1)


def delays_ms(moves: int) -> list[float]:
    """For each move of four players on 8×8: from DONE, through the disk, to the last page."""
    # Imported here, since the pages' process imports this module too.
    from tactiboard.boards.clock import PacedClock
    from tactiboard.boards.kinds import BoardShape
    from tactiboard.model.effects import Save
    from tactiboard.runtime.launch import Extras
    from tactiboard.runtime.plan import Overrides, Plan
    from tactiboard.sim.scripts import making
    from tactiboard.sim.simulation import simulation
    from tactiboard.storage.settings import Settings
    from tactiboard.web.server.server import serving

    overrides = Overrides({"game": "connect4", "players": 4}, seed=1)
    played_s: dict[int, float] = {}
    with TemporaryDirectory() as folder:
        plan = Plan(Settings(), overrides, Path(folder), simulated=True)
        with (
            simulation(plan, plan.opening(BoardShape(size=8)), PacedClock(), Extras(True)) as sim,
            serving(sim.table, Path(folder), sim, port=0) as url,
            open_pages(url, seats=4) as pages,
        ):
            sim.start()
            match = sim.table.controller.match
            sim.table.on(Save, lambda _: played_s.setdefault(len(match.moves), time.monotonic()))
            while len(match.moves) < moves and not match.position.over:
                for gesture in making(match.position, next(match.position.placements())):
                    sim.gestures.perform(gesture)
            sim.table.wait_for_disk()
            pages.awaited_moves = len(match.moves)
    return [1000 * (pages.all_showed(count) - at_s) for count, at_s in played_s.items() if count]
