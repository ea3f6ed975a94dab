"""`make bench`: the tables of `docs/performance.md`, a row at a time."""

import compileall
import os
import platform
import shutil
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from importlib.util import find_spec
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import click

import tactiboard
from benchmarks import delays, footprint, p99, pages, peer, scans, speech
from kernel.memory import build_library
from tactiboard.games import GAMES
from tactiboard.games.options import fits_on

Row = tuple[str, ...]

PROGRAMS = ("gcc", "espeak-ng", "brltty", "mosquitto", "strace", "unshare", "ip")
_SEARCH_PATH = f"{os.environ['PATH']}{os.pathsep}/usr/sbin"
_NO_PEER = "MPF is not installed"


@dataclass
class _Run:
    library: Path
    trials: int
    games: tuple[str, ...]

    def share(self, part: float) -> int:
        return max(round(part * self.trials), 1)

    @cached_property
    def mpf(self) -> peer.Peer | None:
        return peer.measure(self.share(0.3)) if peer.PYTHON.exists() else None


def _judged(figure: str, value: str, target: str, is_met: bool) -> Row:
    return figure, value, target, "yes" if is_met else "no"


def _by_p99(figure: str, times: list[float], target_ms: int) -> Row:
    value = f"median {median(times):.0f} ms, p99 {p99(times):.0f} ms"
    return _judged(figure, value, f"p99 {target_ms} ms", p99(times) <= target_ms)


def _by_slowest(figure: str, times: list[float], target_ms: int) -> Row:
    value = f"median {median(times):.0f} ms, slowest {max(times):.0f} ms"
    return _judged(figure, value, f"{target_ms} ms", max(times) <= target_ms)


def _switch(run: _Run) -> Iterator[Row]:
    deciding = []
    for board, name in (("gpio-matrix", "a GPIO matrix"), ("mcp23017", "MCP23017 expanders")):
        times = delays.switch(run.library, board, run.share(0.6))
        deciding += times.from_the_frame
        yield _by_p99(f"Switch closes → motor, chess on {name}", times.from_the_switch, 25)
    ours = median(deciding)
    row = "Deciding frame → motor, on those boards", f"median {ours:.2f} ms"
    if mpf := run.mpf:
        theirs = median(mpf.delays_ms)
        yield _judged(*row, f"MPF {mpf.version}, switch → coil: {theirs:.2f} ms", ours <= theirs)
    else:
        yield *row, _NO_PEER, ""


def _tile(run: _Run) -> Iterator[Row]:
    for size, target in ((6, 35), (8, 45)):
        games = [game for game in run.games if fits_on(GAMES[game], size)]
        figure, all_times = f"Tile seated → motor, Hall {size}×{size}", []
        for game in games:
            times = delays.tile_on_a_busy_table(run.library, size, game, run.share(0.15))
            all_times += times
            yield _by_slowest(f"{figure}, {game}", times, target)
        if games[1:]:
            yield _by_p99(f"{figure}, all those games", all_times, target)


def _speech(run: _Run) -> Iterator[Row]:
    of_keys, of_ask = speech.answers_ms(run.library, run.share(0.15), run.share(0.07))
    yield _by_p99("A key → first sample of speech", of_keys, 100)
    yield _by_p99("ASK → first sample of speech", of_ask, 100)


def _done(run: _Run) -> Iterator[Row]:
    for fsync_ms, times in delays.done(run.library, (0, 50, 250), run.share(0.04)):
        yield _by_slowest(f"DONE → motor, with an fsync of {fsync_ms} ms", times, fsync_ms + 15)


def _pages(run: _Run) -> Iterator[Row]:
    yield _by_slowest(f"DONE → all of {pages.PAGES} pages", pages.delays_ms(run.share(0.2)), 100)


def _rest(run: _Run) -> Iterator[Row]:
    times = delays.first_tile_after_rest(run.library, run.share(0.08))
    yield _by_slowest("First tile after a rest → motor", times, 100)


def _ready(figure: str, measured: footprint.Footprint) -> Row:
    start_s = median(measured.ready_ms) / 1000
    return _judged(figure, f"median {start_s:.2f} s", "0.5 s", start_s <= 0.5)


def _play(run: _Run) -> Iterator[Row]:
    play = footprint.of_play(run.library, run.share(0.05))
    yield _ready("Start → ready cue, `play`", play)
    row = "Peak memory, `play` with no console", f"{play.peak_mb:.1f} MB"
    if mpf := run.mpf:
        yield _judged(*row, f"MPF: {mpf.memory_mb:.1f} MB", play.peak_mb <= mpf.memory_mb)
    else:
        yield *row, _NO_PEER, ""


def _service(run: _Run) -> Iterator[Row]:
    service = footprint.of_the_service(run.library, run.share(0.05))
    yield _ready("Start → ready cue, the installed service", service)
    figure, value = "Peak memory, the service with a page open", f"{service.peak_mb:.1f} MB"
    yield _judged(figure, value, "52 MB", service.peak_mb <= 52)


def _scans(run: _Run) -> Iterator[Row]:
    def row(board: str, cost: scans.Cost) -> Row:
        share = cost.resting_share / cost.awake_share
        return (
            board,
            f"{cost.own_ms:.2f} ms",
            f"{cost.calls:.0f}",
            f"{cost.awake_share:.1%}",
            f"{cost.resting_share:.1%}",
            f"{'yes' if share <= 0.25 else 'no'}: {share:.2f}",
        )

    look_s = max(run.trials / 50, 0.5)
    yield row("Hall, 8×8", scans.on_pins(run.library, "hall", 8, look_s))
    yield row("Hall, 6×6", scans.on_pins(run.library, "hall", 6, look_s))
    yield row("Reed, with a pad", scans.on_pins(run.library, "reed", 6, look_s))
    yield row("Hall, 8×8, on a Pico", scans.on_a_pico(look_s))


_TABLES = {
    ("Figure", "Measured", "Target", "Met"): {
        "switch": _switch,
        "tile": _tile,
        "speech": _speech,
        "done": _done,
        "pages": _pages,
        "rest": _rest,
        "play": _play,
        "service": _service,
    },
    ("Board", "CPU a scan", "System calls", "CPU awake", "At rest", "A quarter"): {"scans": _scans},
}
PARTS = [name for parts in _TABLES.values() for name in parts]


def _require_programs() -> None:
    if missing := [name for name in PROGRAMS if not shutil.which(name, path=_SEARCH_PATH)]:
        raise click.ClickException(f"these programs are not installed: {', '.join(missing)}")
    if not find_spec("lgpio"):
        raise click.ClickException("lgpio is missing; `make bench` installs it")


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice(PARTS))
@click.option(
    "--trials",
    default=100,
    show_default=True,
    type=click.IntRange(1),
    metavar="PERCENT",
    help="Of each figure's usual number of trials.",
)
@click.option("--game", "games", multiple=True, type=click.Choice(list(GAMES)), help="For `tile`.")
def main(parts: tuple[str, ...], trials: int, games: tuple[str, ...]) -> None:
    """Measures those parts, or else all, which takes about twelve minutes."""
    _require_programs()
    click.echo(f"{platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}")
    # An installed program has its bytecode, as the peer has, so ours is not timed without it.
    compileall.compile_dir(Path(tactiboard.__file__).parent, quiet=1)
    with TemporaryDirectory() as folder:
        os.environ["PATH"] = _SEARCH_PATH
        run = _Run(build_library(Path(folder)), trials, games or tuple(GAMES))
        for heading, table in _TABLES.items():
            if chosen := [part for name, part in table.items() if name in parts or not parts]:
                click.echo(f"\n| {' | '.join(heading)} |\n{'|---' * len(heading)}|")
                for row in (row for part in chosen for row in part(run)):
                    click.echo(f"| {' | '.join(row)} |")


if __name__ == "__main__":
    main()
