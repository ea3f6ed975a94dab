"""What goes on paper with a set of tiles: its assembly sheet, and its faces at full size."""

from html import escape

from tactiboard.boards.kinds import BoardKind
from tactiboard.boards.physical import MAGNET_DIAMETER_MM, MAGNET_HEIGHT_MM, TILE_WIDTH_MM
from tactiboard.games import GAMES, Relief, artwork
from tactiboard.model.notation import Face
from tactiboard.model.tiles.tileset import TileSet
from tactiboard.output.signs import piece_signs
from tactiboard.tools.parts import two_sided
from tactiboard.tools.parts.batches import Batch, batches
from tactiboard.tools.parts.carrier import PEG_DEPTH_MM, Holder, inks
from tactiboard.tools.parts.drawings import svg_path
from tactiboard.tools.parts.magnets import Pocket, pockets
from tactiboard.tools.parts.solids import LAYER_MM, Shape, grown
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
_TWO_SIDED = """A tile with two sides has a file for each piece, since each has its own colour.
It reads from either side only if it is 11 mm thick, so add no felt and sand neither face."""
_SPARES = """Spares are not counted: only promotions need them. The set has enough for any game,
but one or two of each piece that is usually chosen will do for most."""

# Fits both A4 and US Letter, inside a printer's margins.
_PAGE_MM = (196, 264)
_COLUMNS, _ROWS = 4, 5
FACES_ON_A_PAGE = _COLUMNS * _ROWS


def assembly_sheet(
    game: str, tiles: TileSet, board: BoardKind, lids: Lids, holder: Holder | None = None
) -> str:
    """A web page that needs no other file, and says in words all that its pictures show."""
    noun, every = "carriers" if holder else "tiles", batches(game, tiles)
    title = escape(f"Assembly sheet: {game} {noun} for the {board} board")
    magnets = sum(batch.copies * len(pockets(batch.tile.code, board)) for batch in every)
    cards = (_card(game, batch, board, lids, holder) for batch in every)
    advice = [f"Print in layers of {LAYER_MM} mm, the first one too."]
    if not all(batch.back for batch in every):
        advice += ["Each file holds a body and its lid, which both\nbear the tile's number."]
        advice += [_LID_ADVICE[lids]]
    if any(batch.back for batch in every):
        advice += [_TWO_SIDED]
    if any(batch.spares for batch in every):
        advice += [_SPARES]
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
<p>{sum(batch.copies for batch in every)} {noun} take {magnets} N35 discs of
{MAGNET_DIAMETER_MM:g} × {MAGNET_HEIGHT_MM:g} mm. {" ".join(advice)}</p>
<ol>
<li>Set each magnet with the end of the jig that has the sign cut beside its pocket.
<li>Put the lid on dry, and check the tile on a reader or a board with
<code>tactiboard doctor magnets --game {escape(game)}</code>. Turn over any wrong magnet.
<li>Glue the magnets, and then the lid.
<li>Push filament {PEG_LENGTH_MM:g} mm into each of the two holes in the sides. Cut it flush, and
melt its end into the lid with a soldering iron.
{_mounting(holder) if holder else ""}</ol>
<p>Lend no tile before the set has passed the drop and crush test in docs/tiles.md.</p>
<p>The face and the magnets are shown from above, with the body's number at the front. A magnet's
height is that of its lower face above the tile's base.</p>
</header>
<main>
{"".join(cards)}</main>
</html>
"""


def _mounting(holder: Holder) -> str:
    return f"""<li>Mount each piece on the carrier with its letter.
Push a peg of {holder.peg_mm:g} mm into the hole, which is {PEG_DEPTH_MM:g} mm deep.
Press a base of up to {holder.base_mm:g} mm into adhesive putty in the cup, or glue it there.
Lift the piece: its carrier must come with it.
Use no piece that has a magnet or a steel weight, which would change the code.
"""


def _card(game: str, batch: Batch, board: BoardKind, lids: Lids, holder: Holder | None) -> str:
    magnets, copies = pockets(batch.tile.code, board), batch.copies
    rows = "".join(
        f"<tr><td>{_PLACES.get(pocket.name, pocket.name)}<td>{pocket.floor:g} mm"
        f"<td>{'+ north' if pocket.positive else '− south'}"
        for pocket in magnets
    )
    picture = f'<svg viewBox="{artwork.VIEW_BOX}" role="img" aria-label='
    faces = "".join(
        f'{picture}"The {side} {face}">{_face(game, face, batch)}</svg>'
        for side, face in zip(("face", "back"), batch.faces, strict=False)
    )
    spots = _outline(batch) + "".join(map(_spot, magnets))
    count = f"<p>Make {copies} of this tile. All bear this number, and the doctor counts on.</p>"
    if batch.spares:
        count = f"<p>Make {copies}. Up to {batch.spares} more are optional spares.</p>"
    elif copies == 1:
        count = "<p>Make 1.</p>" if batch.tile.face.is_piece else ""
    if holder:
        count += _marks(piece_signs(holder.language, GAMES[game])[batch.tile.face])
    return (
        f"<section><h2>{batch.name}</h2>{count}{faces}"
        f'{picture}"Its magnets, as in the table">{spots}</svg>'
        f"<table><tr><th>Place<th>Height<th>Pole up{rows}</table>"
        f"{_pieces(game, batch.tile.face, batch.back, lids) if batch.back else ''}</section>\n"
    )


def _marks(sign: str) -> str:
    points = ", and two points at the back" if sign.islower() else ""
    ground, ink = inks(sign)
    return (
        f"<p>Print it in {ground}, with its cup in {ink}. It bears the letter "
        f"{escape(sign.upper())} in braille and in print{points}. It is for this piece:</p>"
    )


def _pieces(game: str, face: Face, back_face: Face, lids: Lids) -> str:
    """The colour of each piece of a tile with two sides."""
    front, back = artwork.relief(game, face), artwork.relief(game, back_face)

    def colours(relief: Relief, thickness_mm: float) -> str:
        if artwork.inks_of(relief) <= {relief.ground}:
            return f"in {relief.ground}"
        if lids is Lids.SPLIT_COLOURS:
            return "from all its files, as one object"
        layer = thickness_mm + LAYER_MM
        return f"in {relief.ground}, and change colour before the layer at {layer:g} mm"

    steps = [
        f"Print the lid, which is the side {face}, "
        f"{colours(front, FACE_MM - two_sided.seam_mm(back))}."
    ]
    if not two_sided.is_smooth(back):
        steps += [
            f"Print the body in any colour, and the back, which is the side {back_face}, "
            f"{colours(back, two_sided.BACK_MM)}.",
            "Glue the back under the body, all over, before you set the magnets.",
        ]
    else:
        steps += [f"Print the body in {back.ground}, on a smooth bed. Its base is {back_face}."]
    return "".join(f"<p>{step}</p>" for step in steps)


def _edge(batch: Batch) -> Shape:
    return two_sided.OUTLINE if batch.back else LID_OUTLINE


def _outline(batch: Batch) -> str:
    edge = svg_path(_edge(batch).to_polygons())
    return f'<path d="{edge}" fill="none" stroke="#111" stroke-width="0.2"/>'


def _face(game: str, face: Face, batch: Batch) -> str:
    cut_off = svg_path((grown(SQUARE, 0.1) - _edge(batch)).to_polygons())
    mask = f'<path d="{cut_off}" fill="#fff" fill-rule="evenodd"/>'
    return artwork.face_svg(game, face) + mask + _outline(batch)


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
    sides = [(batch, face) for batch in batches(game, tiles) for face in batch.faces]
    starts = range(0, len(sides), FACES_ON_A_PAGE)
    return [_page(game, sides[start : start + FACES_ON_A_PAGE]) for start in starts]


def _page(game: str, sides: list[tuple[Batch, Face]]) -> str:
    width, height = _PAGE_MM
    faces = "".join(
        f'<g transform="translate({26 + index % _COLUMNS * 48} {24 + index // _COLUMNS * 50.5})">'
        f'{_face(game, face, batch)}<text y="{TILE_WIDTH_MM / 2 + 3.8}" text-anchor="middle">'
        f"{batch.name}{'' if face == batch.tile.face else ', back'}</text></g>\n"
        for index, (batch, face) in enumerate(sides)
    )
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}mm" height="{height}mm" '
        f'viewBox="0 0 {width} {height}" font-family="sans-serif" font-size="3.5">\n'
        f"<title>Faces of {escape(game)} at full size</title>\n{faces}"
        f'<rect x="4" y="{height - 6}" width="100" height="1.5"/>'
        f'<text x="107" y="{height - 4}">At full size this bar is 100 mm long.</text>\n</svg>\n'
    )
