"""What a player waits for, from the hand to the motor's pin. All times are in milliseconds."""

import json
from bisect import bisect
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from random import Random
from typing import NamedTuple

from benchmarks.faked_pi import FakedTable, faked_table
from benchmarks.outputs import ROOM, TABLE, broker_for, sounds_ms
from support.virtual_display import VirtualDisplay
from tactiboard.games import GAMES, Setup
from tactiboard.opponent.thinker import Thinker

_MOVES_BEFORE_TRIALS = 2
_REST_AFTER_S = 0.5
# A switch that closes more briefly than any hand could make it is taken for a bad contact.
_LEFT_STANDING_MS = 150


class SwitchDelays(NamedTuple):
    from_the_switch: list[float]
    from_the_frame: list[float]  # The one in which the table has believed it.


def switch(library: Path, board: str, trials: int) -> SwitchDelays:
    with faked_table(library, 8, board, "chess") as table:
        table.start(probe=(str(log := table.folder / "scans"), "inf"))
        _play_the_opening(table)
        times = _trials(table, trials)
        table.pi.stop()
        frames = json.loads(log.read_text())
    return SwitchDelays(
        [motor - closed for closed, motor in times],
        [motor - frames[bisect(frames, motor) - 1] for _, motor in times],
    )


def tile_on_a_busy_table(library: Path, size: int, game: str, trials: int) -> list[float]:
    """It speaks, writes braille and reports to a room, while the computer thinks."""
    with (
        faked_table(library, size, game=game) as table,
        closing(VirtualDisplay(table.folder)) as display,
        broker_for(table.home) as broker,
    ):
        with (table.home / "settings.toml").open("a") as settings:
            settings.write(f'[seats.1]\nbraille = "{display.host}"\n')
        table.start("--broker", str(broker.address), "--room", ROOM, "--table", TABLE)
        _play_the_opening(table)
        with _thinking():
            delays = [motor - seated for seated, motor in _trials(table, trials)]
        if not (sounds_ms(table.folder) and display.shown[1:]):
            raise RuntimeError("the table did not speak, or wrote no braille")
        table.pi.stop()
    return delays


def done(library: Path, fsyncs_ms: Iterable[int], moves: int) -> Iterator[tuple[int, list[float]]]:
    """From the release of the button, for each speed of the disk. Chess lasts long enough."""
    with faked_table(library, game="chess") as table:
        table.start()
        for number, fsync_ms in enumerate(fsyncs_ms, 1):
            table.pi.machine.fsync_ns = fsync_ms * 10**6
            times = [table.play_move() for _ in range(moves)]
            table.check(played=number * moves)
            yield fsync_ms, [motor - released for released, motor in times]


def first_tile_after_rest(library: Path, trials: int) -> list[float]:
    with faked_table(library) as table:
        table.start("--no-coach", probe=(str(table.folder / "scans"), str(_REST_AFTER_S)))
        table.await_news()
        delays = []
        for _ in range(trials):
            table.pi.wait(1000 * _REST_AFTER_S)
            seated, motor = table.try_move(table.any_move(), drop=True)
            table.match_the_position()
            delays.append(motor - seated)
        table.check(fits=trials)
    return delays


def _play_the_opening(table: FakedTable) -> None:
    for _ in range(_MOVES_BEFORE_TRIALS):
        table.play_move()
    table.await_news()


def _trials(table: FakedTable, count: int) -> list[tuple[float, float]]:
    times = []
    for _ in range(count):
        times.append(table.try_move(table.any_move()))
        table.pi.wait(_LEFT_STANDING_MS)
        table.match_the_position()
        table.pi.wait(_LEFT_STANDING_MS)
    table.check(played=_MOVES_BEFORE_TRIALS)
    return times


@contextmanager
def _thinking() -> Iterator[None]:
    """No tile gets a verdict on the computer's turn, so the search is started from outside.

    It is always one from early in Quads, since another search may come to its end.
    """
    quads = GAMES["quads"]
    position = Setup(quads, quads.tiles, 8).start()
    for _ in range(4):
        position = position.after(Random(0).choice(position.plain_moves()))
    with closing(Thinker()) as thinker:
        thinker.start(position, (), 3, 3600, 0)
        yield
        if thinker.poll():
            raise RuntimeError("the computer stopped thinking too soon")
