"""`tactiboard calibrate`: learns a board's sensors from one known tile, or its wiring."""

import dataclasses
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from statistics import median
from typing import Any

import click
import msgspec

from tactiboard.boards.board import Board
from tactiboard.boards.clock import Clock, RealClock
from tactiboard.boards.grid.cell_map import CellMap
from tactiboard.boards.grid.mapped import MappedBoard, is_mapped
from tactiboard.boards.kinds import OWN_KINDS, BoardShape
from tactiboard.cli import options
from tactiboard.cli.audience import printing
from tactiboard.cli.language import warn
from tactiboard.cli.screen import Screen
from tactiboard.core.opening import Opening
from tactiboard.games import game_named
from tactiboard.games.match import Match, new_match
from tactiboard.model.errors import BadInput, Failure
from tactiboard.model.events import Frame
from tactiboard.model.preferences import Preferences
from tactiboard.model.texts import Text, cause_of
from tactiboard.runtime import boards
from tactiboard.runtime.calibrating import Calibrating
from tactiboard.runtime.controls.keyboard import keyboard
from tactiboard.runtime.controls.keypads import Keypads
from tactiboard.runtime.learning import Learning
from tactiboard.runtime.plan import Plan
from tactiboard.runtime.speaking import sounding_cues, speaking
from tactiboard.runtime.table import Table
from tactiboard.sensing.learner import Learner
from tactiboard.storage.calibration import calibration_path, load_calibration, store_calibration
from tactiboard.storage.folder import home_folder, occupied
from tactiboard.storage.recording.reader import Recording
from tactiboard.storage.settings import Settings, load_settings
from tactiboard.storage.wiring import store_wiring, wiring_path


@click.command()
@click.option(
    "--from", "source", type=options.FILE, metavar="RECORDING", help="In place of the real board."
)
@click.option("--out", type=options.FILE, metavar="FILE", help="In place of the home's file.")
@click.option("--speech/--no-speech", default=None, help="Speak through espeak-ng, or do not.")
@click.option("--game", metavar="NAME", help="Whose tiles you have. Default: quads.")
@options.tiles
@options.output
def calibrate(source: Path | None, out: Path | None, **typed: Any) -> None:
    """Learns the board from the Quads tile PPPP, or from a tile of another game.

    One cell gives the board's sign and strength. Two layings in each cell, half a turn apart, give
    every sensor its own. DONE keeps what is measured, and MENU or Ctrl-C gives up.

    On a presence or polarity board it learns the wiring instead: it names each cell, and you set a
    piece there.
    """
    given, home = options.Options(**typed), home_folder()
    if out:
        _check_out(out, source)
    with ExitStack() as held:
        if not (source and out):  # A running table has the board, and would write its own zero.
            held.enter_context(occupied(home))
        if source:
            _from_recording(source, out, home, given)
        else:
            _from_board(out, home, given)


def _check_out(out: Path, source: Path | None) -> None:
    """Before anybody has walked the board in vain."""
    if out.is_dir():
        raise BadInput("--out needs a file, and {path} is a folder", path=out)
    if not out.absolute().parent.is_dir():
        raise BadInput(
            "cannot write {path}: there is no folder {folder}", path=out, folder=out.parent
        )
    if source and out.resolve() == source.resolve():
        raise BadInput("--out would overwrite the recording {path}", path=source)


def _from_recording(source: Path, out: Path | None, home: Path, given: options.Options) -> None:
    with ExitStack() as files:
        recording = Recording(source, files, Preferences())
        shape = recording.opening.shape
        if shape.kind.name not in OWN_KINDS:
            raise BadInput(
                "a recording of a {board} has nothing to learn from", board=shape.kind.title
            )
        # A file of its own is for whichever board made the recording.
        sign = 0 if out else _stored_sign(calibration_path(home, shape), shape)
        learner = Learner(shape, _match(shape, home, given).setup.tiles, sign)
        for t_ms, event in recording:
            if isinstance(event, Frame):
                learner.feed(t_ms, event.hall)
    if recording.warning:
        warn(Text("tactiboard: warning: {cause}", cause=recording.warning), given)
    _store(learner, shape, out or calibration_path(home, shape), given)


def _from_board(out: Path | None, home: Path, given: options.Options) -> None:
    settings, clock = load_settings(home, given.settings), RealClock()
    if not (settings.shape.senses_cells or settings.shape.reads_tiles):
        raise BadInput("there is nothing to calibrate on a board with no sensors")
    plan = Plan(settings, given.overrides(), home, simulated=False)
    with closing(boards.open_board(settings, clock)) as board:
        if is_mapped(board):
            kept = _learn_wiring(board, clock, plan, out or wiring_path(home), given)
        else:
            kept = _measure(board, clock, plan, out or calibration_path(home, board.shape), given)
    if not kept:
        raise Failure("nothing was stored")


def _measure(board: Board, clock: Clock, plan: Plan, path: Path, given: options.Options) -> bool:
    assert plan.home
    shape = board.shape
    match = _match(shape, plan.home, given)
    learner = Learner(shape, match.setup.tiles, _stored_sign(path, shape))
    table = Table(Opening(shape, match, plan.preferences()), board, clock, plan.settings.rhythms)
    with ExitStack() as parts:
        _give_voice(table, plan.settings, given, parts)
        parts.enter_context(keyboard(table))
        calibrating = Calibrating(table, learner)
        if kept := calibrating.run():
            _store(learner, shape, path, given)
        calibrating.say_farewell(kept=kept)
    return kept


def _learn_wiring(
    board: MappedBoard, clock: Clock, plan: Plan, path: Path, given: options.Options
) -> bool:
    settings = dataclasses.replace(plan.settings, shape=board.shape)

    def keep(cell_map: CellMap) -> None:
        with _writing(path):
            store_wiring(path, settings, cell_map)

    # A table needs a game. This one fits every size, and is never played.
    preferences = msgspec.structs.replace(
        plan.preferences(), game="four", variants=("three",), players=2, computers=()
    )
    opening = Opening(board.shape, new_match(preferences, board.shape, {}, 0), preferences)
    table = Table(opening, board, clock, settings.rhythms)
    with ExitStack() as parts:
        _give_voice(table, settings, given, parts)
        keypads = parts.enter_context(closing(Keypads(plan, board)))
        parts.enter_context(keypads.serving(table))
        parts.enter_context(keyboard(table))
        learning = Learning(table, board, settings, keep)
        table.run_until(lambda: not table.interlude)
    if kept := bool(learning.outcome and learning.outcome.cell_map):
        click.echo(f"Stored in {path}", err=given.as_json)
    return kept


@contextmanager
def _writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise Failure("cannot write {path}: {cause}", path=path, cause=cause_of(error)) from None


def _give_voice(table: Table, settings: Settings, given: options.Options, parts: ExitStack) -> None:
    if settings.speech if given.speech is None else given.speech:
        parts.enter_context(speaking(table, settings.speech_device))
    else:
        parts.enter_context(sounding_cues(table, settings.speech_device))
    parts.enter_context(printing(table, Screen(given), threaded=False))


def _match(shape: BoardShape, home: Path, given: options.Options) -> Match:
    """It lends its tiles, and the words for them."""
    game, own_tiles = (
        game_named(given.game or "quads"),
        load_settings(home, given.settings).own_tiles,
    )
    if given.tiles:
        own_tiles = {game.name: game.read_tiles(given.tiles)}
    return new_match(Preferences(game=game.name), shape, own_tiles, 0)


def _stored_sign(path: Path, shape: BoardShape) -> int:
    stored = load_calibration(path, shape)
    return stored.sign if stored.gain else 0


def _store(learner: Learner, shape: BoardShape, path: Path, given: options.Options) -> None:
    calibration = learner.calibration(load_calibration(path, shape))
    with _writing(path):
        store_calibration(path, calibration)
    gain = calibration.gain or ()
    sizes, way = list(map(abs, gain)), "upside down" if median(gain) < 0 else "the right way up"
    lines = [
        f"Measured {learner.sensors_measured} of {len(gain)} sensors, which read {way}.",
        f"Strength {median(sizes):.2f}, from {min(sizes):.2f} to {max(sizes):.2f}.",
    ]
    if unzeroed := ", ".join(map(str, learner.unzeroed)):
        lines.append(f"Never empty and still, and so not zeroed: {unzeroed}.")
    if mistake := learner.last_mistake:
        lines.append(f"Left out: {learner.explain(mistake)}.")
    click.echo("\n".join([*lines, f"Stored in {path}"]), err=given.as_json)
