"""`tactiboard tiles`: make a tile set of your own."""

import os
import shutil
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from typing import Any

import click
import msgspec

from tactiboard.cli import options
from tactiboard.cli.entering import Entering
from tactiboard.cli.language import warn
from tactiboard.cli.lines import Lines
from tactiboard.games import game_named
from tactiboard.model.errors import BadInput, Failure
from tactiboard.model.preferences import LANGUAGES, Preferences
from tactiboard.model.textfiles import write_atomically
from tactiboard.model.texts import Text, cause_of
from tactiboard.model.tiles.files import tiles_as_csv, with_codes
from tactiboard.output.wording import wording
from tactiboard.storage.box import Box
from tactiboard.storage.choices import Choices
from tactiboard.storage.folder import home_folder
from tactiboard.storage.settings import load_settings

_LAST_WORDS_S = 20
_game_option = click.option(
    "--game", required=True, metavar="NAME", help="The game that the tiles are for."
)


@click.group()
def tiles() -> None:
    """Makes a tile set of your own."""


@tiles.command()
@_game_option
def show(game: str) -> None:
    """Prints the built-in set as CSV, to start from."""
    click.echo(tiles_as_csv(game_named(game).tiles), nl=False)


@tiles.command()
@_game_option
@click.option("--new", is_flag=True, help="Begin again, in place of the tiles entered so far.")
@click.option("--speech/--no-speech", default=None, help="Speak through espeak-ng, or do not.")
@click.option("--lang", type=click.Choice(LANGUAGES, case_sensitive=False), help="The language.")
@options.settings
def enter(game: str, new: bool, **typed: Any) -> None:
    """Takes the tiles of your boxed game, one a line, as numbers or as letters.

    They are used from then on by any board that reads no magnet codes, such as --board none.
    """
    given, home = options.Options(**typed), home_folder()
    if sys.stdin is None:
        raise BadInput("standard input is closed, and the tiles come from there")
    box, settings = Box(home, game_named(game)), load_settings(home, given.settings)
    chosen = Choices(home, settings.preferences).preferences
    chosen = msgspec.structs.replace(chosen, language=given.lang or chosen.language)
    words, is_piped = wording(chosen.language, box.game.name), not sys.stdin.isatty()
    entering = Entering(box, [] if new else box.faces(), words, is_piped=is_piped)
    speaks = settings.speech and not is_piped if given.speech is None else given.speech
    with _voice(given, chosen, settings.speech_device, speaks=speaks) as speak:

        def say(sentences: Sequence[object]) -> None:
            for index, text in enumerate(map(words.say, sentences)):
                click.echo(text := text[:1].upper() + text[1:])
                speak(text, not (index or is_piped))  # An answer cuts off the one before it.

        say(entering.welcome())
        try:
            _take_lines(entering, say, is_piped=is_piped)
        except KeyboardInterrupt:
            say(entering.pause())
    if entering.is_finished:
        click.echo(words.say(Text("It is in {path}", path=box.path)))
        if box.game.name in settings.own_tiles:
            warn(Text("tactiboard: the file under [tiles] in the settings is used first"), given)


def _take_lines(
    entering: Entering, say: Callable[[Sequence[object]], None], *, is_piped: bool
) -> None:
    lines = Lines(threaded=False)
    while (is_piped or not entering.is_finished) and (line := lines.next()) is not None:
        try:
            say(entering.take(line))
        except BadInput as error:
            if is_piped:
                say(entering.pause())
                raise BadInput("line {number}: {cause}", number=lines.number, cause=error) from None
            say([error])
    if not entering.is_finished:
        # At a terminal, Ctrl-D in the middle of a box is a break and not its end.
        say(entering.finish() if is_piped or entering.seems_whole else entering.pause())


@contextmanager
def _voice(
    given: options.Options, chosen: Preferences, device: str | None, *, speaks: bool
) -> Iterator[Callable[[str, bool], None]]:
    """Gives a function of a sentence, and of whether it is urgent."""
    if not speaks:
        yield lambda text, urgent: None
        return
    from tactiboard.output.speech.choice import choose_voice
    from tactiboard.output.speech.speaker import Speaker

    def complain(cause: str) -> None:
        warn(Text("tactiboard: warning: {cause}", cause=cause), given)

    speaker = Speaker(complain, choose_voice(device))

    def speak(text: str, urgent: bool) -> None:
        if urgent:
            speaker.hush()
        speaker.say(
            text,
            language=chosen.language,
            words_per_minute=chosen.words_per_minute,
            volume_percent=chosen.volume_percent,
            urgent=urgent,
        )

    try:
        yield speak
    finally:
        speaker.close(finish=not speaker.trouble, more_s=_LAST_WORDS_S)


@tiles.command()
@click.argument("file", type=click.Path(path_type=Path))
@_game_option
@click.option("--out", type=click.Path(path_type=Path), help="A new file to write in FILE's place.")
def assign(file: Path, game: str, out: Path | None) -> None:
    """Checks FILE, and gives a safe magnet code to each tile that has none.

    Codes that are there stay as they are, and so do your title, comments and other columns.
    """
    if file.exists() and not file.is_file():
        raise BadInput("{path}: not a file", path=file)
    tile_set = game_named(game).read_tiles(file, assign=True)
    text, assigned = with_codes(file, tile_set)
    if not text.isascii():
        text = "\ufeff" + text  # Without this mark, Excel garbles accents.
    total = len(tile_set.tiles)
    if out and out.resolve() != file.resolve():
        _write_new(out, text)
    elif assigned:
        _rewrite(file, text)
    else:
        click.echo(f"Every tile has a safe code already, {total} in all. {file} is unchanged.")
        return
    click.echo(f"Wrote {out or file}. Tiles: {total}. New codes: {assigned}.")


def _write_new(path: Path, text: str) -> None:
    try:
        with path.open("x", encoding="utf-8") as file:
            file.write(text)
    except FileExistsError:
        # It may be the only record of the magnets in a printed set.
        raise BadInput("{path} exists already; give --out another name", path=path) from None
    except OSError as error:
        raise Failure("cannot write {path}: {cause}", path=path, cause=cause_of(error)) from error


def _rewrite(path: Path, text: str) -> None:
    if not os.access(path, os.W_OK):
        raise Failure("{path} is read-only; --out writes another file", path=path)
    try:
        if not _is_utf8(path.read_bytes()):
            # Its encoding was a guess, and a wrong one would garble the user's notes.
            names = (path.with_stem(f"{path.stem}-original-{number}") for number in count(1))
            kept = shutil.copy2(path, next(name for name in names if not name.exists()))
            click.echo(f"The new file is UTF-8, which the old one was not. That is kept as {kept}.")
        write_atomically(path, text, path.stat().st_mode & 0o777)
    except OSError as error:
        raise Failure("cannot write {path}: {cause}", path=path, cause=cause_of(error)) from error


def _is_utf8(data: bytes) -> bool:
    return b"\0" not in data and data.decode(errors="ignore").encode() == data
