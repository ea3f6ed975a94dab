"""Renders the printed parts for the docs: `python hardware/pictures.py`. Needs POV-Ray."""

import subprocess
import tempfile
from pathlib import Path
from random import Random

from PIL import Image, ImageColor

from tactiboard.boards.kinds import HALL
from tactiboard.boards.physical import CIRCUIT_BOARD_MM, WELL_DEPTH_MM
from tactiboard.games import GAMES
from tactiboard.games.artwork import INKS, relief
from tactiboard.games.position import Setup
from tactiboard.model.notation import Face, Side
from tactiboard.tools.parts import boxes, hub_box, jig, laser, module, rim
from tactiboard.tools.parts.carrier import Holder, carrier_lid
from tactiboard.tools.parts.lettering import dome
from tactiboard.tools.parts.magnets import pockets
from tactiboard.tools.parts.pad import reader_pad
from tactiboard.tools.parts.solids import (
    Shape,
    Solid,
    disc,
    loft,
    on_bed,
    prism,
    rectangle,
    stood_at,
)
from tactiboard.tools.parts.tile import PEG_LENGTH_MM, blank_lid, body, lid_by_ink
from tactiboard.tools.parts.two_sided import pieces, seam_mm
from tactiboard.tools.parts.wells import cell_centres

IMAGES = Path(__file__).parents[1] / "docs" / "images"
BLUE, YELLOW, GREEN, TABLE = "#1c4f9c", INKS["yellow"], "#1d6b45", "#d9d2c5"
WHITE, GREY, WOOD, DARK_WOOD = "#f4f4f4", "#777777", "#d9a55f", "#a8702f"
SHEET_MM = 3.0

Scene = list[tuple[Solid, str]]


def moved(scene: Scene, x: float, y: float, z: float = 0, degrees: float = 0) -> Scene:
    return [(solid.rotate((0, 0, degrees)).translate((x, y, z)), ink) for solid, ink in scene]


def two_tone(solid: Solid, height: float) -> Scene:
    """As printed with a change of filament at that height."""
    above, below = solid.split_by_plane((0, 0, 1), height + 0.01)
    return [(above, YELLOW), (below, BLUE)]


def tile(game: str, face: Face) -> Scene:
    magnets = pockets(next(c for c, f in GAMES[game].tiles.face_of.items() if f == face), HALL)
    top = relief(game, face)
    lids = [(solid, INKS[ink]) for ink, solid in lid_by_ink(1, magnets, top).items()]
    return [(body(1, magnets), INKS[top.ground]), *lids]


def stack(apart: float = 0) -> Scene:
    circuit = prism(rectangle(95.6, 95.6), -CIRCUIT_BOARD_MM, 0)
    layers = [(module.base(), BLUE), (circuit, GREEN), (module.grid(), YELLOW)]
    return [(solid.translate((0, 0, n * apart)), ink) for n, (solid, ink) in enumerate(layers)]


def button_box(box: boxes.Box, apart: float = 0) -> Scene:
    lid = boxes.lid(box, "en")
    caps = [(boxes.cap(key).translate((*at, apart)), YELLOW) for key, at in box.buttons.items()]
    lids = moved(two_tone(lid, lid.bounding_box()[5] - 0.8), 0, apart, 2 * apart)
    return moved([(boxes.tub(box), BLUE), *caps, *lids], 0, 0, module.TABLE_MM)


def board() -> Scene:
    game, random = GAMES["quads"], Random(5)
    position = Setup(game, game.tiles, 6).start()
    while len(position.board) < 19 and not position.over:
        position = position.after(random.choice(list(position.placements())))
    centres = cell_centres(6)
    scene = [part for x, y in cell_centres(3) for part in moved(stack(), 2 * x, 2 * y)]
    for piece in rim.rim_pieces(6):
        scene += two_tone(rim.rim(piece), WELL_DEPTH_MM)
    for cell, face in position.board.items():
        scene += moved(tile("quads", face), *centres[6 * cell.row + cell.column])
    seat = button_box(boxes.SEAT_BOX)
    scene += moved(seat, 60, -236) + moved(seat, -60, 236, degrees=180)
    return scene + moved(button_box(boxes.MENU_BOX), 208, 0, degrees=90)


def tiles() -> Scene:
    rows = {
        "quads": "PPPP LXPP DXPP DDXP XXXX",
        "connect4": "RYGV RRYW RYYB/turn RGGB/cover RVVB/remove",
    }
    return [
        part
        for row, (game, faces) in enumerate(rows.items())
        for column, face in enumerate(faces.split())
        for part in moved(tile(game, Face.parse(face)), 50 * column - 100, 26 - 52 * row)
    ]


def two_sided_tile() -> Scene:
    """Othello's disc either way up, and then its two pieces."""
    front, back = (relief("othello", face) for face in GAMES["othello"].tiles.backs[0])
    made = pieces(1, pockets(GAMES["othello"].tiles.tiles[0].code, HALL), front, back)
    lower, lid = (made["body"][back.ground], WHITE), (made["lid"][front.ground], "#333333")
    closed = [lower, *moved([lid], 0, 0, seam_mm(back))]
    over = [(solid.rotate((0, 180, 0)).translate((0, 0, 11)), ink) for solid, ink in closed]
    steps = [closed, over, [lower], [(on_bed(lid[0], upside_down=True), lid[1])]]
    return [part for n, step in enumerate(steps) for part in moved(step, 54 * n - 81, 0)]


def carriers() -> Scene:
    """A light one and a dark one, and one with a pawn that stands for the owner's."""
    magnets, scene = pockets((2, 2, 1, 0), HALL), []
    for place, sign in enumerate("KnP"):
        lid = carrier_lid(1, magnets, Holder(), sign)
        colours = [WHITE if ink == "white" else "#444444" for ink in lid]
        parts = [(body(1, magnets), colours[0]), *zip(lid.values(), colours, strict=True)]
        scene += moved(parts, 54 * place - 54, 0)
    pawn = loft((disc(28), 10), (disc(28), 16), (disc(8), 34)) + dome(16, 9).translate((0, 0, 34))
    return scene + moved([(pawn, WOOD)], 54, 0)


def tile_parts() -> Scene:
    """The steps of making a tile, from left to right."""
    magnets = pockets((2, -2, 1, 0), HALL)
    open_body, lid, post = (body(23, magnets), WHITE), blank_lid(23, magnets), magnets[-1]
    wand = (jig.wand() + jig.cover()).translate((-45, 0, -2.6)).rotate((0, 90, -90))
    magnet = prism(disc(3), 0, 2).translate((post.x, post.y, post.top + 2))
    setting = [(wand.translate((post.x, post.y, post.top + 4)), BLUE), (magnet, GREY)]
    peg = prism(disc(1.75), 25, 25 + PEG_LENGTH_MM).rotate((0, 90, 0)).translate((0, 13.5, 24.75))
    pegs = peg + peg.rotate((0, 0, 180))
    steps = [
        [open_body],
        [open_body, *setting],
        [(on_bed(lid, upside_down=True).rotate((0, 0, 180)), WHITE)],
        [open_body, (lid.translate((0, 0, 20)), WHITE), (pegs, YELLOW)],
    ]
    places = (-100, -47, 6, 74)
    return [part for x, step in zip(places, steps, strict=True) for part in moved(step, x, 0)]


def reader() -> Scene:
    """Its pad from above and from below, and the jig."""
    above, below = on_bed(reader_pad()), on_bed(reader_pad().rotate((0, 180, 0)))
    loose = [(above, -65), (below, 15), (on_bed(jig.jig()), 80)]
    return [(solid.translate((x, 0, 0)), YELLOW) for solid, x in loose]


def assembly() -> Scene:
    """One module, a seat's box and the hub's box, taken apart."""
    corner = two_tone(rim.rim(rim.RimPiece(6, Side.NEAR, 0)), WELL_DEPTH_MM)
    scene = moved(stack(apart=32) + moved(corner, 96, 80), -170, 0)
    hub = [(on_bed(hub_box.tub()), BLUE), (on_bed(hub_box.lid()).translate((0, 70, 100)), YELLOW)]
    scene += moved(hub, 145, 20, module.TABLE_MM)
    return scene + moved(button_box(boxes.SEAT_BOX, 30), -30, 0)


def case(floor: Shape, walls: list[Shape], width: float, depth: float) -> Scene:
    """Panels put together. The sizes are those inside the walls."""
    scene = [(prism(floor, -SHEET_MM, 0), WOOD)]
    for side, wall in zip(Side, walls, strict=True):
        out = (depth if side in (Side.NEAR, Side.FAR) else width) / 2
        scene.append((stood_at(side, wall, out, out + SHEET_MM), DARK_WOOD))
    return scene


def laser_cut() -> Scene:
    """A board with one module in place and its grid lifted off, the hub's box and a seat's."""
    floor, top = laser.base(6, SHEET_MM), laser.SPACER_MM
    scene = case(floor, laser.rim(6, SHEET_MM), 330, 330)
    holes = (rectangle(300, 300) - floor).offset(1.5)
    circuit = prism(rectangle(95.6, 95.6, -96, -96), top, top + CIRCUIT_BOARD_MM)
    scene += [(prism(holes, 0, top), WHITE), (circuit, GREEN)]
    lifted = [(prism(laser.grid(6, SHEET_MM), 0, SHEET_MM), WOOD)]
    for piece in rim.rim_pieces(6):
        lifted += two_tone(rim.label_strip(piece), WELL_DEPTH_MM + 0.5)
    scene += moved(lifted, 0, 130, 130)
    floor, lid, *walls = laser.hub_case(SHEET_MM)
    hub = [*case(floor, walls, 162, 102), (prism(lid, 110, 113).translate((0, 60, 0)), WOOD)]
    floor, *walls = laser.tub(boxes.SEAT_BOX, SHEET_MM)
    return scene + moved(hub, 310, 50) + moved(case(floor, walls, 101, 93), 280, -120)


def _pigment(colour: str) -> str:
    red, green, blue = (part / 255 for part in ImageColor.getrgb(colour))
    return f"pigment {{ srgb <{red}, {green}, {blue}> }}"


def _mesh(solid: Solid, colour: str) -> str:
    mesh = solid.to_mesh()
    points, triangles = (
        ", ".join([str(len(rows)), *(f"<{a}, {b}, {c}>" for a, b, c in rows.tolist())])
        for rows in (mesh.vert_properties, mesh.tri_verts)
    )
    shape = f"vertex_vectors {{ {points} }} face_indices {{ {triangles} }}"
    return f"mesh2 {{ {shape} {_pigment(colour)} }}"


def render(name: str, scene: Scene, size: tuple[int, int], eye: str, target: str) -> None:
    width, height = size
    table = min(solid.bounding_box()[2] for solid, _ in scene)
    source = f"""
        #version 3.7;
        global_settings {{ assumed_gamma 1 }}
        #default {{ finish {{ ambient 0.14 diffuse 0.75 specular 0.04 roughness 0.25 }} }}
        camera {{ location <{eye}> sky z right -x * {width / height} angle 25 look_at <{target}> }}
        light_source {{ <-900, -400, 1500> rgb 0.9 parallel point_at 0 }}
        light_source {{ <900, -1200, 1200> rgb 0.45 shadowless parallel point_at 0 }}
        plane {{ z, {table} {_pigment(TABLE)} finish {{ specular 0 }} }}
    """ + "\n".join(_mesh(*part) for part in scene)
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "scene.pov").write_text(source)
        command = ["povray", "scene.pov", "-D", "+A0.1", f"+W{width}", f"+H{height}"]
        subprocess.run(command, cwd=folder, check=True, capture_output=True)
        with Image.open(Path(folder, "scene.png")) as image:
            few_colours = image.convert("RGB").quantize(96, Image.Quantize.FASTOCTREE)
    few_colours.save(IMAGES / name, optimize=True)


if __name__ == "__main__":
    IMAGES.mkdir(parents=True, exist_ok=True)
    render("board.png", board(), (1100, 800), "300, -1000, 1130", "15, -45, -10")
    render("tiles.png", tiles(), (1100, 480), "25, -345, 540", "0, 0, 4")
    render("tile-parts.png", tile_parts(), (1100, 480), "20, -420, 400", "0, 0, 18")
    render("two-sided.png", two_sided_tile(), (1100, 340), "15, -440, 380", "0, 0, 5")
    render("reader.png", reader(), (1100, 560), "20, -290, 430", "0, -3, 0")
    render("assembly.png", assembly(), (1100, 560), "-120, -1020, 750", "2, 20, 30")
    render("laser.png", laser_cut(), (1100, 760), "-100, -1250, 900", "105, 20, 40")
    render("carriers.png", carriers(), (1000, 420), "0, -230, 310", "0, 0, 14")
