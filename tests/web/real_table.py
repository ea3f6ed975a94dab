"""`tactiboard play --web` in a process of its own, on mock pins, with hands that a test directs."""

import json
import os
import subprocess
import sys
from queue import Empty, Queue
from threading import Thread

from support.mock_pi import Room
from support.stand_in import stand_in_for_a_pi
from support.waiting import wait_until
from tactiboard import cli
from tactiboard.cli import play
from tactiboard.games import GAMES
from tactiboard.model.notation import Move
from tactiboard.sim.gestures import Gestures
from tactiboard.sim.hands import Hands


class RealTable:
    """The test's side. `lying` are moves whose tiles are on the board when it is switched on."""

    def __init__(self, *options, lying=(), port=0):
        command = ["play", "--no-speech", "--no-coach", "--json", "--web", "--port", str(port)]
        paths = os.pathsep.join(sys.path)
        self._process = subprocess.Popen(
            [sys.executable, "-m", "web.real_table", *command, "--game", "connect4", *options],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
            env=os.environ | {"PYTHONPATH": paths, "LYING": ",".join(lying)},
        )
        self.notices = []
        printed = map(json.loads, self._process.stdout)
        self._reader = Thread(target=self.notices.extend, args=[printed])
        self._reader.start()

    def start(self):
        wait_until(lambda: self.told("ready"))
        self.url = self.told("web")[0]["url"]
        return self

    def told(self, kind):
        return [notice for notice in self.notices if notice["notice"] == kind]

    def do(self, *gestures):
        for gesture in gestures:
            print(gesture, file=self._process.stdin, flush=True)
            assert self._process.stderr.readline() == "made\n"

    def kill(self):
        with self._process:
            self._process.kill()
            self._reader.join()


class _DirectedRoom(Room):
    def _make_gestures(self):
        hands = Hands(self.world, lambda: GAMES["connect4"].tiles, self._wait_ms)
        moves = map(Move.parse, filter(None, os.environ["LYING"].split(",")))
        hands.set_up({move.cell: move.face for move in moves})
        lines = Queue()
        Thread(target=lambda: list(map(lines.put, sys.stdin)), daemon=True).start()
        self._hands_turn.acquire()
        while True:
            try:
                Gestures(hands).perform(lines.get(timeout=0.02))
                print("made", file=sys.stderr, flush=True)
            except Empty:
                self._wait_ms(20)


if __name__ == "__main__":
    room = _DirectedRoom()
    play.RealClock = lambda: room
    stand_in_for_a_pi(room.wiring)
    cli.main()
