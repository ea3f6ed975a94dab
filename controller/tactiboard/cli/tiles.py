"""`tactiboard tiles`: make a tile set of your own."""

import os
import shutil
from itertools import count
from pathlib import Path

import click

from tactiboard.games import game_named
from tactiboard.model.errors import BadInput, Failure
from tactiboard.model.textfiles import write_atomically
from tactiboard.model.texts import cause_of
from tactiboard.model.tiles.files import tiles_as_csv, with_codes

_game_option = click.option(
    "--game", required=True, metavar="NAME", help="The game that the tiles are for."
)


@click.group()
def tiles() -> None:
    """Makes a tile set of your own, for --tiles."""


@tiles.command()
@_game_option
def show(game: str) -> None:
    """Prints the built-in set as CSV, to start from."""
    click.echo(tiles_as_csv(game_named(game).tiles), nl=False)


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
