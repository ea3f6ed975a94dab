"""`tactiboard parts`: writes what a builder prints and cuts."""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import click

from tactiboard.boards.kinds import HALL, OWN_KINDS, BoardKind, BoardShape
from tactiboard.cli.options import FILE, OWN_BOARD
from tactiboard.games import GAMES, Game, game_named
from tactiboard.games.options import fits_on
from tactiboard.model.errors import BadInput, Failure
from tactiboard.model.preferences import LANGUAGES, Language, Preferences
from tactiboard.model.texts import Text, cause_of
from tactiboard.model.tiles.tileset import TileSet


class _Millimetres(NamedTuple):
    """The range of an option that takes a length, and its default."""

    option: str
    least: float
    usual: float
    most: float

    def checked(self, given: float | None) -> float:
        if given is not None and not self.least <= given <= self.most:
            raise BadInput(
                "{option} takes {least:g} to {most:g} mm, not {value:g}",
                option=self.option,
                least=self.least,
                most=self.most,
                value=given,
            )
        return self.usual if given is None else given


_KERF = _Millimetres("--kerf", 0, 0.15, 0.5)
# The wells are as deep as the sheet is thick. They must hold a tile, and not let it in face down.
_THICKNESS = _Millimetres("--thickness", 2.6, 3.0, 3.4)
# A wider cup would overhang a carrier's notches, and a wider hole come too near its magnets.
_BASE = _Millimetres("--base", 12, 30.0, 32)
_PEG = _Millimetres("--peg", 2, 4.0, 8)


@click.command()
@click.option(
    "--out",
    required=True,
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="The folder to write to.",
)
@click.option("--game", metavar="|".join(GAMES), help="Only this game's tiles.")
@click.option(
    "--tiles",
    type=FILE,
    metavar="FILE",
    help=f"Your own tile set, for {Preferences().game} unless --game says otherwise.",
)
@click.option("--board", type=OWN_BOARD, help="Only this kind of board, and its kind of tile.")
@click.option("--size", type=int, metavar="6|8", help="Only the board of this size.")
@click.option(
    "--split-colours",
    is_flag=True,
    help="A file for each colour of a tile, for a printer with several filaments.",
)
@click.option(
    "--blank-lids",
    is_flag=True,
    help="Tiles with no relief, to carry tactile tiles that you have.",
)
@click.option(
    "--base",
    type=float,
    metavar="MM",
    help=f"The widest base of your own pieces, for their carriers. Default: {_BASE.usual:g}.",
)
@click.option(
    "--peg", type=float, metavar="MM", help=f"The width of their pegs. Default: {_PEG.usual:g}."
)
@click.option(
    "--letters",
    type=click.Choice(LANGUAGES, case_sensitive=False),
    default="en",
    help="The language of the letters on the carriers. Default: en.",
)
@click.option("--laser", is_flag=True, help="The large parts as SVG and DXF, for a laser cutter.")
@click.option(
    "--kerf", type=float, metavar="MM", help=f"The width of its cut. Default: {_KERF.usual}."
)
@click.option(
    "--thickness",
    type=float,
    metavar="MM",
    help=f"The measured thickness of its sheet. Default: {_THICKNESS.usual}.",
)
def parts(
    out: Path,
    game: str | None,
    tiles: Path | None,
    board: BoardKind | None,
    size: int | None,
    split_colours: bool,
    blank_lids: bool,
    base: float | None,
    peg: float | None,
    letters: Language,
    laser: bool,
    kerf: float | None,
    thickness: float | None,
) -> None:
    """Writes the parts to print and to cut, with assembly sheets for the tiles."""
    if blank_lids and split_colours:
        raise BadInput("blank lids have one colour: leave out --split-colours or --blank-lids")
    if not laser and (kerf, thickness) != (None, None):
        raise BadInput("--kerf and --thickness are the laser cutter's, and go with --laser")
    kinds = [board] if board else list(OWN_KINDS.values())
    with_cells = [kind for kind in kinds if BoardShape(kind, kind.sizes[0]).senses_cells]
    if not with_cells and (laser or size is not None):
        raise BadInput("a reader is one printed pad: leave out --size and --laser")
    kerf, thickness = _KERF.checked(kerf), _THICKNESS.checked(thickness)
    base, peg = _BASE.checked(base), _PEG.checked(peg)
    boards = _boards(with_cells, size)
    tile_sets = _tile_sets(game, tiles)
    try:
        from tactiboard.tools.parts import kit
        from tactiboard.tools.parts.carrier import Holder
        from tactiboard.tools.parts.laser import Cutter
        from tactiboard.tools.parts.tile import Lids
    except ImportError as error:
        advice = Text('in the project\'s folder, run: pip install ".[{extra}]"', extra="parts")
        raise Failure(
            "making parts needs an extra ({error}); {advice}", error=error, advice=advice
        ) from error

    cutter, suffix = (Cutter(kerf, thickness), "-laser") if laser else (None, "")
    builds = {kind.name: kit.reader_parts() for kind in kinds if kind not in with_cells}
    for each in boards:
        builds[f"board-{each.kind}-{each.size}x{each.size}{suffix}"] = kit.board_parts(each, cutter)
    folders: dict[str, list[kit.Job]] = {
        name: [part.files for part in build] for name, build in builds.items()
    }
    lids = Lids.SPLIT_COLOURS if split_colours else Lids.RELIEF
    prefix = "own-" if tiles else ""
    if blank_lids:
        lids, prefix = Lids.BLANK, f"{prefix}blank-"
    left_out: dict[str, BadInput] = {}  # By game, the first reason.
    sets: dict[str, list[kit.Job]] = {}
    holder = Holder(base, peg, letters)
    largest = {shape.kind: shape for shape in boards}
    # A reader takes the Hall board's tiles, and has a board of any size.
    for kind in largest or [HALL]:
        for name, tile_set in tile_sets.items():
            try:
                if largest:
                    _require_room(game_named(game or name), largest[kind])
                _require_printable(name, tile_set, kind, blank_lids=blank_lids)
            except BadInput as error:
                left_out.setdefault(name, error)
                continue
            sets[f"{prefix}tiles-{name}-{kind}"] = kit.tile_jobs(name, tile_set, kind, lids)
            if kit.has_carriers(GAMES[name]) and not blank_lids:
                carriers = kit.tile_jobs(name, tile_set, kind, lids, holder)
                sets[f"{prefix}carriers-{name}-{kind}"] = carriers
    if left_out and not sets:
        raise next(iter(left_out.values()))
    written = sum(_write(out / name, jobs) for name, jobs in (folders | sets).items())
    click.echo(f"Wrote {written} files to {out}. A name that ends in -x9 is printed 9 times.")
    for reason in left_out.values():
        click.echo(f"Left out: {reason}.")
    if laser:
        click.echo(f"The drawings are for a sheet of {thickness:g} mm and a kerf of {kerf:g} mm.")
    click.echo("Swallowed magnets can kill: read a set's assembly.html before you print its tiles.")


def _require_room(game: Game, board: BoardShape) -> None:
    if fits_on(game, board.size):
        return
    if not fits_on(game, HALL.sizes[-1]):
        raise BadInput(
            "{game} needs a board of size {size}, and no Hall board is so large; play it with "
            "your own pieces, on a presence or polarity board or with `play --board none`",
            game=game.name,
            size=game.usual_size,
        )
    raise BadInput(
        "{game} needs a board of size {size}, and does not fit the {board}",
        game=game.name,
        size=game.usual_size,
        board=board.description,
    )


def _require_printable(game: str, tiles: TileSet, kind: BoardKind, *, blank_lids: bool) -> None:
    if not any(tiles.other_side(face) for face in tiles.copies):
        return
    if blank_lids:
        raise BadInput(
            "the tiles of {game} have two sides, and one glued to a blank lid would lift "
            "their magnets out of reach",
            game=game,
        )
    if kind.has_reeds:
        raise BadInput(
            "the tiles of {game} have two sides, and a reed's magnet fits only one of them; "
            "use a Hall board or a reader",
            game=game,
        )


def _boards(kinds: list[BoardKind], size: int | None) -> list[BoardShape]:
    if size is None:
        return [BoardShape(kind, each) for kind in kinds for each in kind.sizes]
    # If no kind comes in this size, BoardShape refuses the first, and says which sizes it has.
    return [BoardShape(kind, size) for kind in [k for k in kinds if size in k.sizes] or kinds]


def _tile_sets(name: str | None, file: Path | None) -> dict[str, TileSet]:
    """By the name of the game that they belong to, since one game may borrow another's tiles."""
    if name is None and file is None:
        return {game.tile_owner.name: game.tile_owner.tiles for game in GAMES.values()}
    game = game_named(Preferences().game if name is None else name)
    tiles = game.read_tiles(file) if file else game.tiles
    tiles.require_codes()
    return {game.tile_owner.name: tiles}


def _write(folder: Path, jobs: list[Callable[[], dict[str, bytes]]]) -> int:
    written = set()
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with click.progressbar(jobs, label=f"{folder.name:24}", file=sys.stderr) as progress:
            for job in progress:
                for name, content in job().items():
                    (folder / name).write_bytes(content)
                    written.add(name)
    except OSError as error:
        raise Failure(
            "cannot write to {folder}: {cause}", folder=folder, cause=cause_of(error)
        ) from error
    # A tile left from another version of the set may share its code with a new one.
    found = {path.name for pattern in ("*.stl", "faces-*.svg") for path in folder.glob(pattern)}
    if stale := sorted(found - written):
        names = ", ".join(stale[:3]) + (f" and {len(stale) - 3} more" if stale[3:] else "")
        click.echo(f"Not part of this set, but still in {folder}: {names}", err=True)
    return len(written)
