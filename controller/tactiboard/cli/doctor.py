"""`tactiboard doctor`: checks the installation, the board and the tiles."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import click

from tactiboard.boards.board import Board
from tactiboard.boards.clock import RealClock
from tactiboard.boards.kinds import OWN_KINDS
from tactiboard.cli import options
from tactiboard.cli.language import saved_language
from tactiboard.games import GAMES, game_named
from tactiboard.games.game import Game
from tactiboard.model.errors import BadInput, Failure
from tactiboard.model.preferences import LANGUAGES
from tactiboard.model.tiles.tileset import TileSet
from tactiboard.runtime import boards
from tactiboard.storage.calibration import calibration_path
from tactiboard.storage.choices import Choices
from tactiboard.storage.folder import home_folder, occupied
from tactiboard.storage.settings import Settings, load_settings
from tactiboard.storage.wiring import read_wiring, wiring_path
from tactiboard.tools.doctor.bench import Bench
from tactiboard.tools.doctor.circuit import (
    Circuit,
    HomeMadeCircuit,
    HomeMadePicoCircuit,
    circuit_of,
    usual_circuit,
)
from tactiboard.tools.doctor.examine import STEPS, area_named, examine, tiles_numbered
from tactiboard.tools.doctor.findings import Transcript
from tactiboard.tools.doctor.installation import check_installation
from tactiboard.tools.doctor.wording import phrase, speaking, translated

_LONGEST_WAIT_S = 3600


@click.command()
@click.argument("step", type=click.Choice(list(STEPS), case_sensitive=False), required=False)
@click.option("--game", metavar="|".join(GAMES), help="Whose tiles. Alone, it means `tiles`.")
@options.tiles
@click.option("--cells", metavar="c3|a1-b2", help="Check only this cell, or this rectangle.")
@click.option("--numbers", metavar="1-4,9", help="Only these tiles. Alone, it means `magnets`.")
@click.option("--seats", type=click.IntRange(1, 4), metavar="N", help="Only the first N boxes.")
@click.option(
    "--wait",
    type=click.IntRange(3, _LONGEST_WAIT_S),
    default=30,
    metavar="SECONDS",
    help="The time limit for each thing that you are asked to do. Default: 30.",
)
@options.settings
@click.option("--lang", type=click.Choice(LANGUAGES, case_sensitive=False), help="The language.")
@click.option("--simulate", is_flag=True, help="Check a simulated board, with a simulated builder.")
@options.simulated_board
@click.option("--fault", "faults", multiple=True, metavar="KIND:PLACE", help="As in dead:c3.nw.")
@click.option("--seed", type=click.IntRange(0), metavar="N", help="Another simulated board.")
def doctor(
    step: str | None,
    cells: str | None,
    numbers: str | None,
    seats: int | None,
    wait: int,
    simulate: bool,
    faults: tuple[str, ...],
    **typed: Any,
) -> None:
    """Checks the installation and the board, and says how to mend what it finds.

    Alone it needs no hands, and stores each sensor's zero. These steps ask you to do things:

    \b
    live      tells each change in what the sensors and buttons read
    walk      finds dead, swapped and reversed sensors with one tile, and calibrates
    reeds     tries each reed and its diode, with three tiles
    controls  tries each button, each motor and the buzzer
    magnets   asks for each open tile in turn, and names a wrong magnet before it is sealed
    tiles     names each tile, and finds missing, doubled and wrongly magnetised ones
    """
    given, home, transcript = options.Options(**typed), home_folder(), Transcript(click.echo)
    click.get_current_context().with_resource(
        speaking(given.lang or saved_language(given.settings))
    )
    if not simulate and (faults or (given.board, given.size, given.seed) != (None, None, None)):
        raise BadInput(phrase("error.not-simulated"))
    if given.game is not None:
        game_named(given.game)
    if numbers is not None and (step := step or "magnets") != "magnets":
        raise BadInput(phrase("error.numbers.step"))
    step = step or ("tiles" if given.game or given.tiles else None)
    if simulate:
        opening = _simulated_bench(given, home, transcript, faults)
    else:
        opening = _real_bench(given, home, transcript, with_installation=not step)
    try:
        with opening as bench:
            bench.area = area_named(cells, bench.circuit.shape)
            bench.tile_numbers = tiles_numbered(numbers, bench.tiles)
            bench.patience_ms, bench.seat_count = 1000 * wait, seats
            examine(bench, step)
    except KeyboardInterrupt:
        raise Failure(phrase("error.stopped")) from None
    if transcript.findings:
        raise Failure(phrase("faults-found", count=len(transcript.findings)))
    transcript.say("no-fault")


@contextmanager
def _real_bench(
    given: options.Options, home: Path, transcript: Transcript, *, with_installation: bool
) -> Iterator[Bench]:
    # A running table also holds the loudspeaker, so the lock comes before every check.
    with occupied(home):
        if with_installation and not check_installation(transcript, home, given.settings):
            raise Failure(phrase("error.settings"))
        settings, clock = load_settings(home, given.settings), RealClock()
        tiles = _game_and_tiles(given, home, settings)[1]
        on_pico = boards.is_on_pico(settings)
        try:
            board = boards.open_board(settings, clock)
        except Failure as failure:
            raise type(failure)(phrase("error.no-board", cause=translated(failure))) from None
        with closing(board):
            shape = board.shape
            shape.require_readable(tiles)
            circuit = _circuit(board, settings, on_pico=on_pico)
            bench = Bench(board, clock, circuit, transcript, tiles, calibration_path(home, shape))
            bench.stored_wiring = partial(
                read_wiring, wiring_path(home), replace(settings, shape=shape)
            )
            yield bench


def _circuit(board: Board, settings: Settings, *, on_pico: bool) -> Circuit:
    shape = board.shape
    if shape.kind.name in OWN_KINDS:
        return circuit_of(shape, shape.kind.pico_pins if on_pico else settings.pins, on_pico)
    if on_pico:
        return HomeMadePicoCircuit(board)
    return HomeMadeCircuit(shape, settings.pins, settings.driver.line_length())


@contextmanager
def _simulated_bench(
    given: options.Options, home: Path, transcript: Transcript, faults: tuple[str, ...]
) -> Iterator[Bench]:
    from tactiboard.sim.pins import usual_pins
    from tactiboard.tools.doctor.simulated.builder import Builder
    from tactiboard.tools.doctor.simulated.faults import faulty_world

    settings, seed = load_settings(home, given.settings), given.seed or 0
    game, tiles = _game_and_tiles(given, home, settings)
    shape = given.shape(game.usual_size)
    shape.require_readable(tiles)
    is_ours = shape.kind.name in OWN_KINDS
    circuit = usual_circuit(shape) if is_ours else HomeMadeCircuit(shape, usual_pins(shape))
    builder = Builder(faulty_world(circuit, tiles, faults, seed), transcript, seed)
    path = calibration_path(home, shape, simulated=True)
    transcript.say("note.simulated")
    with closing(builder.open_board(settings.wiring.scan_hz)) as board:
        yield Bench(board, builder, circuit, transcript, tiles, path, builder.follow)


def _game_and_tiles(given: options.Options, home: Path, settings: Settings) -> tuple[Game, TileSet]:
    game = game_named(given.game or Choices(home, settings.preferences).preferences.game)
    if given.tiles:
        return game, game.read_tiles(given.tiles)
    return game, settings.own_tiles.get(game.name, game.tiles)
