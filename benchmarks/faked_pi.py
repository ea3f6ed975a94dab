"""`tactiboard play` in real time, with the real gpiozero and lgpio over faked kernel devices."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from unittest.mock import patch

from benchmarks import ROOT
from benchmarks.outputs import sound_card
from kernel.hands import GESTURE_MS, Hands
from kernel.table import Table
from tactiboard.games import GAMES, Move, Setup
from tactiboard.storage.archive import Archive

PROBED = ROOT / "benchmarks" / "probed.py"
# Longer than the rest that keeps two cues apart, so that no verdict has to wait for the motor.
_MOTOR_AT_REST_MS = 400
_NO_MORE_NEWS_MS = 1200
_LOWERING_MS = 160


class _TimedHands(Hands):
    """Notes when the fields last changed, and when a button did."""

    def drop(self, place: str, face: str) -> None:
        """Has the tile arrive at once, which gives a resting table no warning."""
        self._pi.wait(_LOWERING_MS)
        with patch("kernel.hands.HEIGHTS", (0,)):
            self.put(place, face)

    def _show(self) -> None:
        super()._show()
        self.moved_ms = self._pi.now_ms

    def _switch(self, name: str, closed: bool) -> None:
        self.switched_ms = self._pi.now_ms
        super()._switch(name, closed)


class FakedTable(Table):
    """A game with speech and the coach on, and a bus that takes its time."""

    def __init__(self, library: Path, folder: Path, kind: str, size: int, game: str) -> None:
        super().__init__(library, folder, kind=kind, size=size, virtual_time=False)
        self.folder, self.random = folder, Random(0)
        self.hands = _TimedHands(self.pi, game=game)
        self.pi.machine.spi_speed = 1
        rules = GAMES[game]
        self.position = Setup(rules, rules.tiles, size, pile=rules.shuffled_cards(0)).start()

    def start(self, *options: str, probe: tuple[str, ...] = ()) -> float:
        """Returns the time until the first pulse. `probe` has the arguments of `probed.py`."""
        program = ("-P", PROBED, *probe) if probe else ("-m", "tactiboard")
        variables = {"TACTIBOARD_HOME": str(self.home), "PATH": sound_card(self.folder)}
        command = sys.executable, *program, "play", "--json", "--speech", "--coach", *options
        launched_ms = self.pi.now_ms
        self.pi.start(*command, PYTHONUNBUFFERED="1", **variables)
        return self.next_pulse_ms(1, launched_ms) - launched_ms

    def next_pulse_ms(self, seat: int, after_ms: float) -> float:
        pulses = self.pi.pulses
        self.pi.wait_until(lambda: pulses(seat) and pulses(seat)[-1].start_ms > after_ms)
        return next(pulse.start_ms for pulse in pulses(seat) if pulse.start_ms > after_ms)

    def try_tile(
        self, move: Move | None = None, *, drop: bool = False
    ) -> tuple[Move, float, float]:
        """Lays a tile that fits. Returns it, when it was seated, and when the motor started."""
        move = move or self.random.choice(list(self.position.placements()))
        self._await_motor(_MOTOR_AT_REST_MS - _LOWERING_MS)
        (self.hands.drop if drop else self.hands.put)(str(move.cell), str(move.face))
        seated_ms = self.hands.moved_ms
        return move, seated_ms, self.next_pulse_ms(self.position.mover, seated_ms)

    def play_move(self) -> tuple[float, float]:
        """Returns when DONE was released, and when the motor started."""
        self.await_news()
        move, mover = self.try_tile()[0], self.position.mover
        self._await_motor(_MOTOR_AT_REST_MS - GESTURE_MS)
        self.hands.press(f"done {mover}")
        self.position = self.position.after(move)
        released_ms = self.hands.switched_ms
        return released_ms, self.next_pulse_ms(mover, released_ms)

    def await_news(self) -> None:
        """Until the mover has felt all that there is to tell."""
        self._await_motor(_NO_MORE_NEWS_MS)

    def stored_moves(self) -> int:
        """Of the game that was played last."""
        played = Archive(self.home).last_played(simulated=False)
        return len(played.record.moves) if played else 0

    def check(self, **counts: int) -> None:
        """Raises unless there were no complaints, and so many notices of each kind."""
        if complaints := self.notices("warning", "fault", "repair"):
            raise RuntimeError(f"the table complained: {complaints[0]}")
        for kind, count in counts.items():
            self.pi.wait_until(lambda k=kind, c=count: len(self.notices(k)) == c, within_ms=5000)

    def _await_motor(self, at_rest_ms: float) -> None:
        """Then waits a little more, so that no gesture keeps step with the scans."""
        while True:
            end_ms = self.pi.pulses(self.position.mover)[-1].end_ms
            if end_ms and self.pi.now_ms >= end_ms + at_rest_ms:
                break
            self.pi.wait(20)
        time.sleep(self.random.uniform(0, 0.05))


@contextmanager
def faked_table(
    library: Path, size: int = 8, kind: str = "hall", game: str = "quads"
) -> Iterator[FakedTable]:
    with TemporaryDirectory() as folder:
        table = FakedTable(library, Path(folder), kind, size, game)
        try:
            yield table
            if table.pi.running:
                table.pi.stop()
        finally:
            table.pi.switch_off()
