"""`tactiboard replay`: referees a recording."""

from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from tactiboard.cli import options
from tactiboard.cli.language import warn
from tactiboard.cli.screen import Screen, write
from tactiboard.core.controller import Controller
from tactiboard.model.texts import Text
from tactiboard.runtime.replay import notices_of
from tactiboard.storage.calibration import read_calibration
from tactiboard.storage.choices import Choices
from tactiboard.storage.folder import home_folder
from tactiboard.storage.recording.reader import Recording
from tactiboard.storage.settings import load_settings


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@click.option(
    "--calibration", type=options.FILE, metavar="FILE", help="What `tactiboard calibrate` wrote."
)
@options.tiles
@options.output
def replay(file: Path, calibration: Path | None, **typed: Any) -> None:
    """Referees a recording of raw readings, as fast as it can."""
    given = options.Options(**typed)
    usual = Choices(None, load_settings(home_folder(), given.settings).preferences).preferences
    screen = Screen(given)
    with ExitStack() as files:
        recording = Recording(file, files, usual, given.tiles)
        opening = recording.opening
        if calibration:
            learned = read_calibration(calibration, opening.shape)
            opening = replace(opening, calibration=opening.calibration.helped_by(learned))
        controller = Controller(opening)
        for notice in notices_of(controller, recording.for_controller(controller), given.lang):
            write(screen.text([notice], controller.match.position))
    if recording.warning:
        warn(Text("tactiboard: warning: {cause}", cause=recording.warning), given)
