"""Puts together what a beam would leave if it followed the files."""

import io
import re
from functools import cache
from itertools import combinations
from xml.etree import ElementTree

import ezdxf
import pytest

from support.meshes import closed_tile, collide, from_stl, islands, released
from tactiboard.boards.kinds import HALL, BoardShape
from tactiboard.model.notation import Side
from tactiboard.tools.parts import boxes, kit, module
from tactiboard.tools.parts.laser import Cutter
from tactiboard.tools.parts.rim import label_strip, rim, rim_pieces
from tactiboard.tools.parts.solids import (
    Shape,
    disc,
    fourfold,
    grown,
    merged,
    prism,
    rectangle,
    union,
)
from tactiboard.tools.parts.wells import cell_centres

CUTTERS = [Cutter(0.15, 3.0), Cutter(0.4, 2.6), Cutter(0, 3.4)]
MODULE = rectangle(95.6, 95.6) - fourfold(disc(3.2, 24))


@cache
def files(name, cutter=CUTTERS[0], size=6):
    [part] = (p for p in kit.board_parts(BoardShape(HALL, size), cutter) if p.name == name)
    return {file.split(".")[1]: content for file, content in part.files().items()}


def dxf_paths(content):
    drawing = ezdxf.read(io.StringIO(content.decode()))
    assert drawing.units == ezdxf.units.MM
    assert all(line.closed for line in drawing.modelspace())
    return [[(x, y) for x, y in line.get_points("xy")] for line in drawing.modelspace()]


def cut(name, cutter, size=6):
    """The pieces in the order of the drawing, each centred, less what the beam burns away."""
    drawn = Shape.even_odd(dxf_paths(files(name, cutter, size)["dxf"]))
    pieces = []
    for piece in sorted(drawn.decompose(), key=lambda piece: piece.bounds()[1]):
        left, near, right, far = piece.bounds()
        centred = piece.translate((-(left + right) / 2, -(near + far) / 2))
        pieces.append(grown(centred, -cutter.kerf_mm / 2))
    return pieces


def stand(walls, floor, thickness):
    """The walls with their tabs in the slots of a floor whose top is at height 0."""
    slots = (floor.hull() - floor).offset(-0.1).decompose()
    _, _, right, far = Shape.batch_hull(slots).bounds()
    standing = []
    for degrees, out, wall in zip((180, 90, 0, 270), (far, right) * 2, walls, strict=True):
        upright = wall.translate((0, -wall.bounds()[1] - thickness))
        solid = prism(upright, out + 0.1 - thickness, out + 0.1).rotate((90, 0, 0))
        standing.append(solid.rotate((0, 0, degrees)))
    return standing


def fit(*solids):
    """Coordinates are written to a thousandth of a millimetre, so parts may overlap by that."""
    return all((one ^ other).volume() < 1 for one, other in combinations(solids, 2))


@pytest.mark.parametrize("name", ["base", "grid", "rim", "tray", "seat-tub", "hub-box", "film"])
def test_the_svg_is_at_full_size_and_has_the_paths_of_the_dxf(name):
    svg = ElementTree.fromstring(files(name)["svg"])
    left, top, width, height = map(float, svg.get("viewBox").split())
    assert (svg.get("width"), svg.get("height")) == (f"{width}mm", f"{height}mm")
    paths = [
        [(float(x), -float(y)) for x, y in re.findall(r"([-.\d]+),([-.\d]+)", path.get("d"))]
        for path in svg.iterfind(".//{*}path")
    ]
    assert paths == dxf_paths(files(name)["dxf"])
    assert all(left < x < width and top < -y < top + height for path in paths for x, y in path)
    assert max(width, height) < 600
    assert min(width, height) < 400


def test_the_beam_runs_half_a_kerf_outside_the_piece_and_cuts_its_holes_first():
    *holes, edge = (Shape.even_odd([p]) for p in dxf_paths(files("grid", Cutter(0.4, 3))["dxf"]))
    widths = [right - left for left, _, right, _ in map(Shape.bounds, (holes[-1], edge))]
    assert widths == pytest.approx([45 - 0.4, 348 + 0.4], abs=0.002)
    assert len(holes) == 36 + 8


@pytest.mark.parametrize(("cutter", "size"), [*((c, 6) for c in CUTTERS), (CUTTERS[0], 8)])
def test_the_rim_holds_the_grid_on_the_film_and_the_screws_put_each_module_under_it(cutter, size):
    thickness, film_top = cutter.thickness_mm, 12 + 1.6 + 0.1
    [base], [grid] = cut("base", cutter, size), cut("grid", cutter, size)
    floor, top = prism(base, -thickness, 0), prism(grid, film_top, film_top + thickness)
    walls = stand(cut("rim", cutter, size), base, thickness)
    boards = merged(MODULE.translate((2 * x, 2 * y)) for x, y in cell_centres(size // 2))
    modules = prism(boards, 12, film_top)
    assert fit(floor, top, modules, *walls)
    for push in ((0.1, 0, 0), (0, 0.1, 0), (0, 0, -0.05)):
        assert not any(fit(w, top.translate(push)) for w in walls)

    screws = rectangle(48 * size + 10, 48 * size + 10) - base
    corners = merged(disc(4, 2 * x, 2 * y) for x, y in cell_centres(size // 2 + 1))
    assert len((screws ^ corners).decompose()) == (size // 2 + 1) ** 2
    # A screw of 16 mm ends inside its hole in the module, short of the grid.
    pins = prism(screws - corners, -thickness, 16 - thickness)
    assert len(pins.decompose()) == size**2
    assert not collide(pins, modules + top)
    assert all(collide(pin, modules.translate((0.2, 0, 0))) for pin in pins.decompose()[:4])


@pytest.mark.parametrize("cutter", CUTTERS)
@pytest.mark.parametrize("name", ["grid", "tray"])
def test_a_tile_seats_in_a_cut_well_with_its_play_and_never_face_down(name, cutter):
    layer = cut(name, cutter)[-1].translate((24, 24) if name == "grid" else (0, 0))
    well = prism(layer ^ rectangle(60, 60), 0, cutter.thickness_mm)
    for tile in (closed_tile("quads", "LLLX"), released("tile-LLLX")):
        assert not any(collide(well, tile.translate((x, 0, 0))) for x in (-0.48, 0.48))
        assert collide(well, tile.translate((0.55, 0, 0)))
        assert collide(well, tile.rotate((0, 180, 0)).translate((0, 0, 12)))


def test_the_corner_post_stands_between_f6_and_g7():
    [grid] = cut("grid", CUTTERS[0], 8)
    post = module.corner_post()
    assert not collide(prism(grid, 0, 3), post.translate((96, 96, 0)))
    assert collide(prism(grid, 0, 3), post.translate((96.3, 96, 0)))


def test_the_label_strips_cover_the_top_of_the_rim_and_bear_what_a_printed_rim_bears():
    [grid] = cut("grid", CUTTERS[0])
    strips = union(label_strip(piece) for piece in rim_pieces(6))
    assert strips.bounding_box()[2] == pytest.approx(3)
    assert (grid - rectangle(288, 288) - strips.slice(3.1)).offset(-0.2).is_empty()
    printed = union(rim(piece) for piece in rim_pieces(6))
    assert islands(strips.slice(3.7)) == islands(printed.slice(3.2))


@pytest.mark.parametrize("cutter", CUTTERS)
@pytest.mark.parametrize("box", [boxes.SEAT_BOX, boxes.MENU_BOX], ids=lambda box: box.name)
def test_a_printed_lid_and_tall_caps_work_the_switches_on_the_floor_of_a_cut_tub(box, cutter):
    floor, *walls = cut(f"{box.name}-tub", cutter)
    walls = stand(walls, floor, cutter.thickness_mm)
    lid = boxes.lid(box, "en")
    lid = lid.translate((0, 0, 12 - lid.bounding_box()[2]))
    spacers = union(prism(disc(6.4, *screw), 0, 12) for screw in box.screws)
    assert fit(prism(floor, -cutter.thickness_mm, 0), lid, spacers, *walls)
    assert not any(fit(wall, lid.translate((0, 0, -0.05))) for wall in walls)
    assert all((floor ^ disc(2.9, *screw)).is_empty() for screw in box.screws)
    cable = prism(disc(4.5), 0, 60).rotate((-90, 0, 0)).translate((0, 0, 9.5))
    assert not collide(cable, walls[Side.FAR])
    for key, (x, y) in box.buttons.items():
        cap = from_stl(files(f"tall-cap-{key}", cutter)["stl"])
        cap = cap.translate((x, y + boxes.cap(key).bounding_box()[1] - cap.bounding_box()[1], 7.3))
        around = union([lid, spacers, *walls])
        assert not any(collide(cap.translate((0, 0, z)), around) for z in (0, -1))
        assert collide(cap.translate((0, 0, 0.5)), lid)


def test_the_hubs_panels_go_together():
    floor, lid, *walls = cut("hub-box", CUTTERS[0])
    walls, top = stand(walls, floor, 3), prism(lid, 63.6, 66.6)
    assert fit(prism(floor, -3, 0), prism(rectangle(160, 100), 12, 13.6), top, *walls)
    assert not any(fit(wall, top.translate((0, 0, -0.05))) for wall in walls)


def test_the_film_lies_under_all_four_wells_and_lets_the_pegs_through():
    [film] = cut("film", Cutter(0, 3))
    assert (film - MODULE).is_empty()
    assert not collide(prism(film, -0.1, 0), module.grid())
    feet = closed_tile("quads", "XXXX").slice(0.01)
    assert all((feet.translate(at) - film).area() < 0.5 for at in cell_centres(2))
