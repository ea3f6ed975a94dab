"""A table with its console, in virtual time on a thread, and a client for it."""

import json
import re
from concurrent.futures import Future
from contextlib import ExitStack, contextmanager
from threading import Event, Thread
from urllib.parse import urljoin

import httpx

from support.waiting import PATIENCE_S
from tactiboard.boards.clock import VirtualClock
from tactiboard.boards.kinds import BoardShape, board_kind
from tactiboard.model.messages import Phrase
from tactiboard.model.notation import Move
from tactiboard.output.router import PROGRAMS
from tactiboard.output.wording import wording
from tactiboard.runtime.launch import Extras
from tactiboard.runtime.plan import Overrides, Plan
from tactiboard.sim.scripts import making
from tactiboard.sim.simulation import simulation
from tactiboard.storage.settings import Settings
from tactiboard.web.server.server import serving

# Two cards for seat 1, two for seat 2, and the rest of the pile. No two are alike.
PILE = ("square-R", "line-G", "ell-V", "line-Y", "ell-G", "square-V", "line-R")


def client(**options):
    # There is no TLS here, and loading the certificates would take longer than most tests.
    # The server hangs up on an idle connection after 5 s, which a request must not run into.
    limits = httpx.Limits(keepalive_expiry=1)
    return httpx.Client(trust_env=False, verify=False, timeout=PATIENCE_S, limits=limits, **options)


class Served:
    """With `real`, the console is not told that the board is simulated, as under `play`."""

    def __init__(
        self,
        home,
        *,
        real=False,
        board="hall",
        size=6,
        missions=None,
        seed=1,
        port=0,
        resume=False,
        wifi=None,
        **chosen,
    ):
        home.mkdir(exist_ok=True)
        plan = Plan(Settings(), Overrides(chosen, missions, None, seed), home, simulated=True)
        plan.saved = plan.last_game() if resume else None
        self.notices, self._wifi = [], wifi
        self._stop, self._exits = Event(), ExitStack()
        opened = Future()
        arguments = plan, BoardShape(board_kind(board), size), real, port, opened
        self._thread = Thread(target=self._run, args=arguments, daemon=True)
        self._thread.start()
        self.url = opened.result(PATIENCE_S)
        self.http = self._exits.enter_context(client(base_url=self.url))

    def _run(self, plan, shape, real, port, opened):
        try:
            with simulation(plan, plan.opening(shape), VirtualClock(), Extras(think_s=0.05)) as sim:
                self.sim, self.table = sim, sim.table
                sim.table.outputs.connect(
                    PROGRAMS, lambda told: self.notices.extend(told.notices())
                )
                sim.table.printers.append(self.notices.append)
                with serving(
                    sim.table, plan.home, None if real else sim, port=port, wifi=self._wifi
                ) as url:
                    sim.start()
                    opened.set_result(url)
                    while not self._stop.wait(0.01):
                        sim.idle()
        except BaseException as error:
            opened.set_exception(error)

    def close(self):
        self._stop.set()
        self._thread.join(PATIENCE_S)
        self._exits.close()
        assert not self._thread.is_alive()

    @property
    def match(self):
        return self.table.controller.match

    def told(self, kind):
        return [notice for notice in self.notices if notice.notice == kind]

    def do(self, *gestures):
        for gesture in gestures:
            self.sim.request(gesture).result(PATIENCE_S)

    def play(self, *moves):
        for move in moves:
            self.do(*making(self.match.position, Move.parse(str(move))))

    def act(self, verb, at="", **fields):
        self.do("wait 0")  # The console learns of a move a moment later than a test can.
        return self.http.post(f"{at}act", data={"do": verb, **fields})

    def start_game(self, game="quads", players=2, **fields):
        given = {name.replace("_", "-"): value for name, value in fields.items()}
        return self.http.post(
            "new", data={"game": game, f"{game}-players": players, "level": 1, **given}
        )

    def invitation(self, seat):
        links = re.findall(r'href="(/join/[\w-]+)"', self.http.get("seats").text)
        return urljoin(self.url, links[seat - 1])

    def take_seat(self, seat):
        """From a device of its own. Gives the address of the seat's page."""
        with client() as phone:
            return urljoin(self.url, phone.post(self.invitation(seat)).headers["location"])

    @property
    def front_page(self):
        return urljoin(self.url, "/")

    def ask_to_join(self, phone, **what):
        """Gives the address of the page that waits for the press."""
        return urljoin(self.url, phone.post(self.front_page, data=what).headers["location"])

    @contextmanager
    def stream(self, at=""):
        with self.http.stream("GET", f"{at}events") as response:
            yield Stream(response)


class Stream:
    def __init__(self, response):
        self._lines = response.iter_lines()
        self.text = ""
        self.updates = []

    def read_until(self, text):
        """Gives all that has come so far."""
        while text not in self.text:
            self._read()
        return self.text

    def signal(self, condition):
        while True:
            signals = (signal for update in self.updates for signal in update["signals"])
            if found := next(filter(condition, signals), None):
                return found
            self._read()

    def _read(self):
        line = next(self._lines)
        self.text += line + "\n"
        if line.startswith("data: "):
            self.updates.append(json.loads(line.removeprefix("data: ")))


def tray(page):
    return re.findall(r'data-do="pick" data-face="([^"]+)"', page)


def leaks(text, missions):
    """Which of these missions a text gives away, by name or in words of either language."""

    def spellings(mission):
        said = (
            wording(code, "connect4").say(Phrase(f"mission.{mission}")) for code in ("en", "fr")
        )
        return [mission, *said]

    return {mission for mission in missions if any(each in text for each in spellings(mission))}
