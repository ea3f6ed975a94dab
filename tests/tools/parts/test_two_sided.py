"""Tiles that are played either way up, put together from the files that a builder gets."""

import re
from itertools import product

import pytest

from support.meshes import collide, from_stl, loaded, needs_supports
from support.printed_magnets import HOLDERS, magnets_in, read
from tactiboard.boards.kinds import HALL
from tactiboard.cli import run
from tactiboard.games import GAMES
from tactiboard.model.notation import Face
from tactiboard.model.tiles.tileset import Tile, TileSet
from tactiboard.sim.magnets import Magnet
from tactiboard.tools.parts import kit
from tactiboard.tools.parts.solids import disc, fourfold, prism, rectangle, union

BLACK, WHITE = Face("black-disc"), Face("white-disc")
MAN, KING = Face("red-man"), Face("red-king")
# With the code of each as it reads when it is turned over, left to right.
SETS = {
    "rings and smooth": (GAMES["othello"].tiles, (-2, -1, -2, -2)),
    "smooth and rings": (
        TileSet((Tile(WHITE, (2, -1, 1, 1)),), ((WHITE, BLACK),)),
        (2, -1, -2, -2),
    ),
    "letters on both": (TileSet((Tile(MAN, (2, 2, -2, 1)),), ((MAN, KING),)), (-1, -1, -2, 1)),
}


def turned_over(solid):
    _, _, bottom, _, _, top = solid.bounding_box()
    return solid.rotate((0, 180, 0)).translate((0, 0, top + bottom))


def height(solid):
    return solid.bounding_box()[5]


@pytest.fixture(scope="module", params=SETS)
def built(request):
    """The pieces, stacked as they are glued, with the tile set and the code of the back."""
    tiles, back_code = SETS[request.param]
    files = kit.tile_jobs("othello", tiles, HALL)[0]()
    for stl in map(loaded, files.values()):
        assert stl.is_volume
        assert not needs_supports(stl)
    made = {re.search("body|lid|back", name)[0]: from_stl(stl) for name, stl in files.items()}
    base = height(made["back"]) if "back" in made else 0
    seam = base + height(made["body"] ^ prism(disc(1, 0, 14), 0, 11))
    back = [turned_over(made["back"])] if base else []
    lower = union([*back, made["body"].translate((0, 0, base))])
    magnets = magnets_in(lower.translate((0, 0, 1.5 - seam)))
    magnets = [each._replace(z_mm=each.z_mm + seam - 1.5) for each in magnets]
    return lower, made["lid"].translate((0, 0, seam)), magnets, tiles, back_code


def test_each_side_reads_as_itself_on_the_film_even_with_its_magnets_loose(built):
    lower, lid, magnets, tiles, back_code = built
    [(front, back)], thickness = tiles.backs, height(lower + lid)
    assert not collide(lower, lid)
    assert thickness == pytest.approx(11)
    for x, y, floor, _ in magnets:
        magnet = prism(disc(3, x, y), floor, floor + 2)
        assert not collide(lower + lid, magnet)
        assert all(collide(lower + lid, magnet.translate((0, 0, up))) for up in (-0.3, 0.3))
    over = [Magnet(-x, y, thickness - floor - 2, -sign) for x, y, floor, sign in magnets]
    assert {tiles.face_of[read(magnets, lift)] for lift in (0, 0.1, 0.35)} == {front}
    assert {read(over, lift) for lift in (-0.25, 0, 0.1)} == {back_code}
    assert tiles.face_of[back_code] == back


@pytest.mark.parametrize("holder", HOLDERS)
def test_it_seats_either_way_up_with_half_a_millimetre_of_play(built, holder):
    well, tile = HOLDERS[holder](), built[0] + built[1]
    for side, (x, y) in product((tile, turned_over(tile)), ((1, 0), (-1, 0), (0, 1), (0, -1))):
        assert not collide(well, side.translate((0.49 * x, 0.49 * y, 0)))
        assert collide(well, side.translate((0.55 * x, 0.55 * y, 0)))


def test_either_way_up_it_stands_on_its_corners_and_has_a_lip_to_lift_it_by(built):
    tile = built[0] + built[1]
    for side in (tile, turned_over(tile)):
        assert (fourfold(rectangle(1, 1, 17, 17)) - side.slice(0.01).hull()).is_empty()
        under_the_lip = prism(disc(4, 0, 19), 4.6, 6.4)
        assert not collide(side, under_the_lip)
        assert collide(side, under_the_lip.translate((0, 0, 2)))


def test_othello_gets_one_disc_to_make_64_times_with_rings_on_black_only(tmp_path, capsys):
    assert run(["parts", "--out", str(tmp_path), "--game", "othello", "--board", "reader"]) == 0
    folder = tmp_path / "tiles-othello-hall"
    body, lid = sorted(folder.glob("*.stl"))
    assert (body.name, lid.name) == ("01-black-disc-body-x64.stl", "01-black-disc-lid-x64.stl")
    white, black = from_stl(body.read_bytes()).slice(0.01), from_stl(lid.read_bytes()).slice(9)
    assert len(white.to_polygons()) == 1
    assert len((black ^ disc(34)).decompose()) == 3
    sheet = (folder / "assembly.html").read_text()
    assert "64 tiles take 256 N35 discs" in sheet
    assert "Make 64 of this tile" in sheet
    assert "the side black-disc, in black.</p><p>Print the body in white" in sheet
    assert re.findall("<tr><td>(.*?)<td>(.*?)<td>([^<]*)", sheet) == [
        ("back left", "2.5 mm", "+ north"),
        *((place, "6.5 mm", "+ north") for place in ("back right", "front right", "front left")),
    ]


@pytest.mark.parametrize(
    ("option", "cause"), [("--blank-lids", "out of reach"), ("--board=reed", "use a Hall board")]
)
def test_a_disc_that_could_not_be_read_is_not_made(tmp_path, capsys, option, cause):
    assert run(["parts", "--out", str(tmp_path / "out"), "--game", "othello", option]) == 2
    assert cause in capsys.readouterr().err
    assert not (tmp_path / "out").exists()
