"""What goes on paper with a set of tiles: its assembly sheet, and its faces at full size."""

from html import escape

from tactiboard.boards.kinds import BoardKind
from tactiboard.boards.physical import MAGNET_DIAMETER_MM, MAGNET_HEIGHT_MM, TILE_WIDTH_MM
from tactiboard.games import artwork
from tactiboard.model.tiles.tileset import Tile, TileSet
from tactiboard.tools.parts.drawings import svg_path
from tactiboard.tools.parts.magnets import Pocket, pockets
from tactiboard.tools.parts.solids import LAYER_MM, grown
from tactiboard.tools.parts.tile import FACE_MM, LID_OUTLINE, PEG_LENGTH_MM, SEAM_MM, Lids
from tactiboard.tools.parts.wells import SQUARE

_STYLE = """
body { font: 11pt/1.35 sans-serif; margin: 1em auto; padding: 0 1em; max-width: 60em }
main { display: grid; grid-template-columns: repeat(auto-fill, minmax(20em, 1fr)); gap: 1em }
section { border: 1px solid; padding: 0.6em; break-inside: avoid }
h2 { font-size: 1.1em; margin: 0 0 0.4em }
svg { width: 36mm; margin-right: 3mm }
table { border-collapse: collapse; width: 100% }
th, td { border-top: 1px solid #767676; padding: 0.1em 0.4em 0.1em 0; text-align: left }
"""
_PLACES = {"nw": "back left", "ne": "back right", "se": "front right", "sw": "front left"}
_LID_ADVICE = {
    Lids.RELIEF: "For a contrasting\nrelief, "
    f"change colour before the layer at {FACE_MM - SEAM_MM + LAYER_MM:g} mm.",
    Lids.SPLIT_COLOURS: "The lid's relief is apart, in a file for each colour: "
    "load all of a tile's files into the slicer as one object.",
    Lids.BLANK: "The lids are blank. When a tile is closed, glue on the face that is shown here, "
    "with its far side where the arrow points.",
}

# Fits both A4 and US Letter, inside a printer's margins.
_PAGE_MM = (196, 264)
_COLUMNS, _ROWS = 4, 5
FACES_ON_A_PAGE = _COLUMNS * _ROWS

_NOTCHES = svg_path((grown(SQUARE, 0.1) - LID_OUTLINE).to_polygons())
_EDGE = svg_path(LID_OUTLINE.to_polygons())
_OUTLINE = f'<path d="{_EDGE}" fill="none" stroke="#111" stroke-width="0.2"/>'


def tile_name(number: int, tile: Tile) -> str:
    """Numbered in the order of the tile file, since two tiles may have the same face."""
    return f"{number:02}-{tile.face}".replace("/", "-")


def assembly_sheet(game: str, tiles: TileSet, board: BoardKind, lids: Lids) -> str:
    """A web page that needs no other file, and says in words all that its pictures show."""
    title = escape(f"Assembly sheet: {game} tiles for the {board} board")
    magnets = [pocket for tile in tiles.tiles for pocket in pockets(tile.code, board)]
    cards = (_card(game, number, tile, board) for number, tile in enumerate(tiles.tiles, 1))
    return f"""<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<style>{_STYLE}</style>
<header>
<h1>{title}</h1>
<p><strong>Swallowed magnets can kill.</strong> Keep loose ones away from children, seal every one
inside its tile, and withdraw a cracked tile. Keep tiles 15 cm from pacemakers and 5 cm from
programmable shunts, and away from cochlear implants.</p>
<p>{len(tiles.tiles)} tiles take {len(magnets)} N35 discs of
{MAGNET_DIAMETER_MM:g} × {MAGNET_HEIGHT_MM:g} mm. Each file holds a body and its lid, which both
bear the tile's number. Print in layers of {LAYER_MM} mm, the first one too. {_LID_ADVICE[lids]}</p>
<ol>
<li>Set each magnet with the end of the jig that has the sign cut beside its pocket.
<li>Put the lid on dry, and check the tile on a reader or a board with
<code>tactiboard doctor magnets</code>. Turn over any wrong magnet.
<li>Glue the magnets, and then the lid.
<li>Push filament {PEG_LENGTH_MM:g} mm into each of the two holes in the sides. Cut it flush, and
melt its end into the lid with a soldering iron.
</ol>
<p>Lend no tile before the set has passed the drop and crush test in docs/tiles.md.</p>
<p>Both pictures show the tile from above, with the body's number at the front. A magnet's height is
that of its lower face above the tile's base.</p>
</header>
<main>
{"".join(cards)}</main>
</html>
"""


def _card(game: str, number: int, tile: Tile, board: BoardKind) -> str:
    magnets = pockets(tile.code, board)
    rows = "".join(
        f"<tr><td>{_PLACES.get(pocket.name, pocket.name)}<td>{pocket.floor:g} mm"
        f"<td>{'+ north' if pocket.positive else '− south'}"
        for pocket in magnets
    )
    picture = f'<svg viewBox="{artwork.VIEW_BOX}" role="img" aria-label='
    return (
        f"<section><h2>{tile_name(number, tile)}</h2>"
        f'{picture}"The face {tile.face}">{_face(game, tile)}</svg>'
        f'{picture}"Its magnets, as in the table">{_OUTLINE}{"".join(map(_spot, magnets))}</svg>'
        f"<table><tr><th>Place<th>Height<th>Pole up{rows}</table></section>\n"
    )


def _face(game: str, tile: Tile) -> str:
    return f'{artwork.face_svg(game, tile.face)}<path d="{_NOTCHES}" fill="#fff"/>{_OUTLINE}'


def _spot(pocket: Pocket) -> str:
    ground, ink, sign = ("#111", "#fff", "+") if pocket.positive else ("#fff", "#111", "−")
    height = f'<text y="{-6 if pocket.y > 0 else 9}" font-size="4.5">{pocket.floor:g}</text>'
    return (
        f'<g transform="translate({pocket.x:g} {-pocket.y:g})" text-anchor="middle">'
        f'<circle r="4" fill="{ground}" stroke="#111" stroke-width="0.4"/>'
        f'<text y="2.6" font-size="8" fill="{ink}">{sign}</text>'
        f"{height if pocket.y else ''}</g>"
    )


def face_pages(game: str, tiles: TileSet) -> list[str]:
    """SVG pages at full size, for cutting textures by hand."""
    numbered = list(enumerate(tiles.tiles, 1))
    starts = range(0, len(numbered), FACES_ON_A_PAGE)
    return [_page(game, numbered[start : start + FACES_ON_A_PAGE]) for start in starts]


def _page(game: str, numbered: list[tuple[int, Tile]]) -> str:
    width, height = _PAGE_MM
    faces = "".join(
        f'<g transform="translate({26 + index % _COLUMNS * 48} {24 + index // _COLUMNS * 50.5})">'
        f"{_face(game, tile)}"
        f'<text y="{TILE_WIDTH_MM / 2 + 3.8}" text-anchor="middle">{tile_name(number, tile)}</text>'
        "</g>\n"
        for index, (number, tile) in enumerate(numbered)
    )
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}mm" height="{height}mm" '
        f'viewBox="0 0 {width} {height}" font-family="sans-serif" font-size="3.5">\n'
        f"<title>Faces of {escape(game)} at full size</title>\n{faces}"
        f'<rect x="4" y="{height - 6}" width="100" height="1.5"/>'
        f'<text x="107" y="{height - 4}">At full size this bar is 100 mm long.</text>\n</svg>\n'
    )
