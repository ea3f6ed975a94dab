"""`tactiboard play` in real time, with the real gpiozero and lgpio over faked kernel devices."""

import json
import sys
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Any

from benchmarks import ROOT, boards
from benchmarks.outputs import sound_card
from kernel.hands import HEIGHTS
from tactiboard.games import GAMES, Cell, Face, Setup, changed
from tactiboard.model.notation import AnyMove, differences
from tactiboard.sim.scripts import changing
from tactiboard.storage.archive import Archive

PROBED = ROOT / "benchmarks" / "probed.py"
# Longer than the rest that keeps two cues apart, so that no verdict has to wait for the motor.
_MOTOR_AT_REST_MS = 400
_NO_MORE_NEWS_MS = 1200
_STEP_MS = 40  # From one height of a piece to the next, as it is lowered.
_LOWERING_MS = _STEP_MS * len(HEIGHTS)
_GESTURE_MS, _TURN_MS = 180, 20
_CARRYING_MS = 150  # Between lifting a piece and beginning to lower it.


class FakedTable:
    """A game with speech and the coach on, and a bus that takes its time.

    Its pieces stand ready. Times are in milliseconds, on the clock that stamps the motors' pins.
    """

    def __init__(self, library: Path, folder: Path, board: str, size: int, game: str) -> None:
        self.folder, self.random = folder, Random(0)
        (home := folder / "home").mkdir()
        self.home = home
        self.pi, self._surface = boards.build(library, folder / "pi", home, board, size, game)
        rules = GAMES[game]
        self.position = Setup(rules, rules.tiles, size, pile=rules.shuffled_cards(0)).start()
        self._lying = dict(self.position.board)
        for cell, face in self._lying.items():
            self._surface.hold(str(cell), str(face), 0)

    def start(
        self, *options: str, probe: tuple[str, ...] = (), terminal: int | None = None
    ) -> float:
        """Returns the time until the first pulse. `probe` has the arguments of `probed.py`."""
        program = ("-P", PROBED, *probe) if probe else ("-m", "tactiboard")
        usual = "--json", "--speech", "--coach", "--game", self.position.setup.game.name, "--seed=0"
        return self.launch(sys.executable, *program, "play", *usual, *options, terminal=terminal)

    def launch(self, *command: str | Path, terminal: int | None = None, **variables: str) -> float:
        variables |= {"TACTIBOARD_HOME": str(self.home), "PATH": sound_card(self.folder)}
        variables |= {"TACTIBOARD_INPUT": str(self.folder), "PYTHONUNBUFFERED": "1"}
        launched_ms = self.pi.now_ms
        self.pi.start(*command, terminal=terminal, **variables)
        return self.next_pulse_ms(1, launched_ms) - launched_ms

    def notices(self, *kinds: str) -> list[dict[str, Any]]:
        """Of those kinds, or else all."""
        lines = self.pi.output.split("\n")[:-1]
        found = (json.loads(line) for line in lines if line.startswith("{"))
        return [notice for notice in found if notice["notice"] in kinds or not kinds]

    def next_pulse_ms(self, seat: int, after_ms: float) -> float:
        pulses = self.pi.pulses
        self.pi.wait_until(lambda: pulses(seat) and pulses(seat)[-1].start_ms > after_ms)
        return next(pulse.start_ms for pulse in pulses(seat) if pulse.start_ms > after_ms)

    def any_move(self) -> AnyMove:
        return self.random.choice(self.position.plain_moves())

    def try_move(self, move: AnyMove, *, drop: bool = False) -> tuple[float, float]:
        """Goes as far as its piece's landing. Returns when that was, and when the motor started.

        A piece that is dropped arrives at once, which gives a resting table no warning.
        """
        for cell in (move.origin, move.cell):
            if cell in self._lying:
                self._lift(cell)
                self.pi.wait(_CARRYING_MS)
        self.await_motor(_MOTOR_AT_REST_MS - _LOWERING_MS * (not drop))
        told = len(self.notices())
        aloft_ms, landed_ms = self._put(move.cell, move.face, (0,) if drop else HEIGHTS)
        motor_ms = self.next_pulse_ms(self.position.mover, aloft_ms)
        self.pi.wait_until(lambda: "fits" in (each["cue"] for each in self.notices()[told:]))
        return landed_ms, motor_ms

    def match_the_position(self) -> None:
        """Takes back what was tried, or does what a move has brought about."""
        self.arrange(self.position.board)

    def lay_out(self, move: AnyMove) -> None:
        """All of a move that comes before DONE."""
        self.try_move(move)
        self.arrange(changed(self.position.board, move.changes))

    def play_move(self) -> tuple[float, float]:
        """Returns when DONE was released, and when the motor started."""
        self.await_news()
        self.lay_out(move := self.any_move())
        self.await_motor(_MOTOR_AT_REST_MS - _GESTURE_MS)
        released_ms = self.press(f"done {self.position.mover}")
        motor_ms = self.next_pulse_ms(self.position.mover, released_ms)
        self.position = self.position.after(move)
        self.match_the_position()
        return released_ms, motor_ms

    def arrange(self, board: Mapping[Cell, Face]) -> None:
        for line in changing(self._lying, differences(self._lying, board), pad=False):
            verb, name, *_ = line.split()
            cell = Cell.parse(name)
            self._put(cell, board[cell], (0,)) if verb == "put" else self._lift(cell)

    def press(self, button: str) -> float:
        """Returns at once when it is released, with the time."""
        self.pi.contacts[button].closed = True
        self._let_it_be_seen()
        released_ms = self.pi.now_ms
        self.pi.contacts[button].closed = False
        return released_ms

    def await_news(self) -> None:
        """Until the mover has felt all that there is to tell."""
        self.await_motor(_NO_MORE_NEWS_MS)

    def await_motor(self, at_rest_ms: float) -> None:
        """Then waits a little more, so that no gesture keeps step with the scans."""

        def rests() -> bool:
            last = self.pi.pulses(self.position.mover)[-1:]
            return all(each.end_ms and self.pi.now_ms >= each.end_ms + at_rest_ms for each in last)

        self.pi.wait_until(rests)
        time.sleep(self.random.uniform(0, 0.03))

    def stored_moves(self) -> int:
        """Of the game that was played last."""
        played = Archive(self.home).last_played(simulated=False)
        return len(played.record.moves) if played else 0

    def check(self, **counts: int) -> None:
        """Raises unless there were no complaints, and so many notices of each kind."""
        if complaints := self.notices("warning", "fault"):
            raise RuntimeError(f"the table complained: {complaints[0]}")
        for kind, count in counts.items():
            self.pi.wait_until(lambda k=kind, c=count: len(self.notices(k)) == c)

    def _put(self, cell: Cell, face: Face, heights_mm: tuple[float, ...]) -> tuple[float, float]:
        """Returns a time just before its landing, and one just after."""
        for height_mm in heights_mm:
            self.pi.wait(_STEP_MS)
            aloft_ms = self.pi.now_ms
            self._surface.hold(str(cell), str(face), height_mm)
        landed_ms, self._lying[cell] = self.pi.now_ms, face
        self._let_it_be_seen()
        return aloft_ms, landed_ms

    def _lift(self, cell: Cell) -> None:
        del self._lying[cell]
        self._surface.clear(str(cell))
        self._let_it_be_seen()

    def _let_it_be_seen(self) -> None:
        """Counts only time in which a scan ends, since a busy computer may hold the table up."""
        reads, button = self.pi.machine.reads, self.pi.wiring.buttons["done 1"]
        for _ in range(_GESTURE_MS // _TURN_MS):
            before = reads[button]
            self.pi.wait(_TURN_MS)
            self.pi.wait_until(lambda before=before: reads[button] > before, step_ms=1)


@contextmanager
def faked_table(
    library: Path, size: int = 8, board: str = "hall", game: str = "quads"
) -> Iterator[FakedTable]:
    with TemporaryDirectory() as folder:
        table = FakedTable(library, Path(folder), board, size, game)
        try:
            yield table
            if table.pi.running:
                table.pi.stop()
        finally:
            table.pi.switch_off()
