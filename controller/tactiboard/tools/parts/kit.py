"""Which files a builder gets, folder by folder. Nothing is modelled until its file is asked for."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from tactiboard.boards.kinds import BoardKind, BoardShape
from tactiboard.boards.physical import CELL_PITCH_MM
from tactiboard.games import GAMES, Game, Setup, artwork
from tactiboard.model.errors import BadInput
from tactiboard.model.tiles.tileset import TileSet
from tactiboard.output.signs import piece_signs
from tactiboard.tools.parts import boxes, hub_box, laser, module, sheets
from tactiboard.tools.parts.batches import Batch, batches
from tactiboard.tools.parts.carrier import Holder, carrier_lid
from tactiboard.tools.parts.drawings import as_dxf, as_svg, beam_paths
from tactiboard.tools.parts.jig import jig
from tactiboard.tools.parts.magnets import pockets
from tactiboard.tools.parts.pad import pad, reader_pad
from tactiboard.tools.parts.rim import SMALL_BOARD, label_strip, rim, rim_pieces
from tactiboard.tools.parts.solids import Shape, Solid, as_stl, on_bed, union
from tactiboard.tools.parts.tile import SEAM_MM, Lids, blank_lid, body, lid_by_ink
from tactiboard.tools.parts.two_sided import pieces
from tactiboard.tools.parts.wells import tray

# Makes one or more files, and gives their contents by name.
Job = Callable[[], dict[str, bytes]]

_TRAYS = 4


class Print(NamedTuple):
    """One thing to print, and how many of it."""

    name: str
    model: Callable[[], Solid]
    copies: int = 1
    upside_down: bool = False

    def files(self) -> dict[str, bytes]:
        solid = on_bed(self.model(), upside_down=self.upside_down)
        return {f"{_counted(self.name, self.copies)}.stl": as_stl(solid)}


class Drawing(NamedTuple):
    """Flat pieces that are cut together, and how many times."""

    name: str
    pieces: Callable[[], list[Shape]]
    copies: int = 1
    kerf_mm: float = 0

    def files(self) -> dict[str, bytes]:
        name, paths = _counted(self.name, self.copies), beam_paths(self.pieces(), self.kerf_mm)
        return {f"{name}.svg": as_svg(paths), f"{name}.dxf": as_dxf(paths)}


def _counted(name: str, copies: int) -> str:
    return f"{name}-x{copies}" if copies > 1 else name


def reader_parts() -> list[Print | Drawing]:
    """The reader's pad and the jig, and boxes for a builder who adds buttons."""
    parts: list[Print | Drawing] = [Print("reader-pad", reader_pad), Print("magnet-jig", jig)]
    for box in (boxes.SEAT_BOX, boxes.MENU_BOX):
        parts += [Print(f"{box.name}-tub", partial(boxes.tub, box)), *_lids(box, 1), *_caps(box, 1)]
    return parts


def board_parts(board: BoardShape, cutter: laser.Cutter | None = None) -> list[Print | Drawing]:
    """All of a board but its tiles. With a cutter, only what it cannot make is printed."""
    parts: list[Print | Drawing] = [*(_cut(board, cutter) if cutter else _printed(board))]
    for box, copies in _boxes(board):
        parts += _lids(box, copies)
    parts.append(Print("magnet-jig", jig))
    if board.has_hall_cells:
        parts.append(Drawing("film", lambda: [module.film()], _modules(board)))
    if board.has_reeds:
        parts.append(Print("reed-plate", module.reed_plate, _modules(board), upside_down=True))
        parts.append(Print("pad", pad))
    if board.size > SMALL_BOARD:
        owners = {game.tile_owner.name for game in GAMES.values() if _stays_small(game, board)}
        parts += [Print(f"{name}-corner-post", module.corner_post) for name in sorted(owners)]
    return parts


def _stays_small(game: Game, board: BoardShape) -> bool:
    """Whether the game uses only the small board's cells of this one."""
    try:
        setup = Setup(game, game.tiles, board.size, game.players[0], pile=game.cards)
        return setup.start().area == SMALL_BOARD
    except BadInput:  # It cannot be played on this board at all.
        return False


def _printed(board: BoardShape) -> Iterator[Print]:
    yield Print("base", module.base, _modules(board))
    yield Print("grid", module.grid, _modules(board), upside_down=True)
    for piece in rim_pieces(board.size):
        yield Print(f"rim-{piece.name}", partial(rim, piece))
    yield Print("tray", tray, _TRAYS)
    for box, copies in _boxes(board):
        yield Print(f"{box.name}-tub", partial(boxes.tub, box), copies)
        yield from _caps(box, copies)
    if board.has_hall_cells:
        yield Print("hub-tub", hub_box.tub)
        yield Print("hub-lid", hub_box.lid)


def _cut(board: BoardShape, cutter: laser.Cutter) -> Iterator[Print | Drawing]:
    size, thickness = board.size, cutter.thickness_mm
    drawing = partial(Drawing, kerf_mm=cutter.kerf_mm)
    yield drawing("base", lambda: [laser.base(size, thickness)])
    yield drawing("grid", lambda: [laser.grid(size, thickness)])
    yield drawing("rim", partial(laser.rim, size, thickness))
    for piece in rim_pieces(size):
        yield Print(f"labels-{piece.name}", partial(label_strip, piece))
    yield drawing("tray", laser.tray, _TRAYS)
    for box, copies in _boxes(board):
        yield drawing(f"{box.name}-tub", partial(laser.tub, box, thickness), copies)
        # A cut tub has no cradles. Its switches lie lower, on the floor, and need taller caps.
        for key in box.buttons:
            yield Print(f"tall-cap-{key}", partial(boxes.cap, key, laser.SPACER_MM), copies)
    if board.has_hall_cells:
        yield drawing("hub-box", partial(laser.hub_case, thickness))


def _modules(board: BoardShape) -> int:
    return (board.size // 2) ** 2


def _boxes(board: BoardShape) -> list[tuple[boxes.Box, int]]:
    return [(boxes.SEAT_BOX, len(board.seats)), (boxes.MENU_BOX, 1)]


def _lids(box: boxes.Box, copies: int) -> Iterator[Print]:
    for language in boxes.BUTTON_NAMES:
        yield Print(f"{box.name}-lid-{language}", partial(boxes.lid, box, language), copies)


def _caps(box: boxes.Box, copies: int) -> Iterator[Print]:
    return (Print(f"cap-{key}", partial(boxes.cap, key), copies) for key in box.buttons)


def _tile_files(
    game: str, batch: Batch, board: BoardKind, lids: Lids, holder: Holder | None
) -> dict[str, bytes]:
    """The lid lies at the origin, and its body beside it in the same file."""
    number, tile = batch.numbers[0], batch.tile
    magnets = pockets(tile.code, board)
    if batch.back:
        front, back = (artwork.relief(game, face) for face in (tile.face, batch.back))
        files: dict[str, bytes] = {}
        for piece, inks in pieces(number, magnets, front, back).items():
            files |= _files(f"{batch.name}-{piece}", batch.copies, inks, lids)
        return files
    if holder:
        sign = piece_signs(holder.language, GAMES[game])[tile.face]
        lid = carrier_lid(number, magnets, holder, sign)
    elif lids is Lids.BLANK:
        lid = {"": blank_lid(number, magnets)}
    else:
        lid = lid_by_ink(number, magnets, artwork.relief(game, tile.face))
    inks = {ink: solid.translate((0, 0, -SEAM_MM)) for ink, solid in lid.items()}
    ground = next(iter(inks))
    inks[ground] += body(number, magnets).translate((-CELL_PITCH_MM, 0, 0))
    return _files(batch.name, batch.copies, inks, lids)


def _files(name: str, copies: int, inks: dict[str, Solid], lids: Lids) -> dict[str, bytes]:
    solids = {f"{name}-{ink}": solid for ink, solid in inks.items()}
    if lids is not Lids.SPLIT_COLOURS:
        solids = {name: union(inks.values())}
    return {f"{_counted(each, copies)}.stl": as_stl(solid) for each, solid in solids.items()}


def tile_jobs(
    game: str,
    tiles: TileSet,
    board: BoardKind,
    lids: Lids = Lids.RELIEF,
    holder: Holder | None = None,
) -> list[Job]:
    """With a `holder`, the tiles are carriers."""

    def papers() -> dict[str, bytes]:
        pages = enumerate([] if holder else sheets.face_pages(game, tiles), 1)
        faces = {f"faces-{number}.svg": page.encode() for number, page in pages}
        sheet = sheets.assembly_sheet(game, tiles, board, lids, holder)
        return {"assembly.html": sheet.encode(), **faces}

    every = batches(game, tiles)
    return [*(partial(_tile_files, game, batch, board, lids, holder) for batch in every), papers]


def has_carriers(game: Game) -> bool:
    """A piece on a carrier cannot be turned over."""
    return bool(game.pieces) and not game.backs
