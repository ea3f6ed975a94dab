from itertools import product

import numpy as np
import pytest

from support.meshes import closed_tile, collide, from_stl, released, window
from support.printed_magnets import HOLDERS, SENSORS, magnets_in, read
from tactiboard.boards import physical
from tactiboard.boards.kinds import HALL, REED
from tactiboard.games import GAMES
from tactiboard.sim.magnets import Magnet, Pose, field_mt
from tactiboard.tools.parts import jig, kit
from tactiboard.tools.parts.magnets import pockets
from tactiboard.tools.parts.solids import Shape, Solid, disc, prism, rectangle, union
from tactiboard.tools.parts.tile import SEAM_MM, Lids, blank_lid, body
from tactiboard.tools.parts.wells import cell_centres

CODES = sorted({tile.code for game in GAMES.values() for tile in game.tiles.tiles})
# One tall post and two short, three tall and one short, and one tall and three short.
SAMPLE_CODES = [(2, 2, 1, 0), (1, -1, 2, 1), (2, -2, 2, -1)]


def face_down(solid):
    return solid.rotate((0, 180, 0)).translate((0, 0, physical.TILE_HEIGHT_MM))


@pytest.mark.parametrize("board", [HALL, REED])
def test_every_body_has_the_pockets_and_signs_that_its_line_in_the_tile_file_gives(board):
    for code in CODES:
        places = ((-7, 7), (7, 7), (7, -7), (-7, -7))
        wanted = [
            Magnet(x, y, {2: 2.5, 1: 6.5}[abs(level)], np.sign(level))
            for (x, y), level in zip(places, code, strict=True)
            if level
        ]
        wanted += [Magnet(0, 0, 1.0, 1)] if board.has_reeds else []
        assert magnets_in(body(88, pockets(code, board))) == sorted(wanted), code


def test_every_tile_reads_on_the_film_even_with_its_magnets_loose_against_the_lid():
    for code in CODES:
        magnets = magnets_in(body(1, pockets(code, HALL)))
        assert [read(magnets, lift) for lift in (0, 0.1, 0.35)] == [code] * 3


@pytest.mark.parametrize("lids", [Lids.RELIEF, Lids.BLANK])
def test_the_two_pieces_of_a_file_close_into_a_tile_that_holds_each_magnet_in_place(lids):
    [stl] = kit.tile_jobs("quads", GAMES["quads"].tiles, REED, lids)[22]().values()
    lower, upper = sorted(from_stl(stl).decompose(), key=lambda piece: piece.bounding_box())
    lower, upper = lower.translate((48, 0, 0)), upper.translate((0, 0, SEAM_MM))
    assert not any(collide(lower, upper.translate((0, 0, lift))) for lift in (0, 1, 3, 6))
    tile, height = lower + upper, 10 if lids is Lids.BLANK else 11
    assert tile.bounding_box() == pytest.approx((-22, -22, 0, 22, 22, height))
    assert len(magnets_in(lower)) == 4
    for x, y, floor, _ in magnets_in(lower):
        magnet = Shape.circle(1.5).extrude(2).translate((x, y, floor))
        assert not any(collide(lower, magnet.translate((0, 0, lift))) for lift in (0, 2, 6))
        assert not collide(tile, magnet)
        assert all(collide(tile, magnet.translate(s * p)) for p in np.eye(3) for s in (-0.3, 0.3))
        assert (prism(disc(3.3, x, y), floor + 2.3, floor + 3.3) - upper).volume() < 0.001
        assert (prism(disc(5.5, x, y) - disc(3.4, x, y), 0, floor + 2) - lower).volume() < 0.001


@pytest.mark.parametrize("code", SAMPLE_CODES)
def test_a_lid_goes_on_its_body_one_way_round_only(code):
    lower, upper = body(1, pockets(code, HALL)), blank_lid(1, pockets(code, HALL))
    clashes = [collide(lower, upper.rotate((0, 0, 90 * quarters))) for quarters in range(4)]
    assert clashes == [False, True, True, True]


@pytest.mark.parametrize(("code", "degrees"), list(product(SAMPLE_CODES, (0, 180))))
def test_each_peg_slides_in_from_the_side_and_keeps_the_lid_on_with_no_glue(code, degrees):
    magnets = pockets(code, REED)
    lower, upper = (piece(1, magnets).rotate((0, 0, degrees)) for piece in (body, blank_lid))
    peg = prism(disc(1.75), 6, 22).rotate((0, 90, 0)).translate((0, 13.5, 4.75))
    assert not any(collide(lower + upper, peg.translate((out, 0, 0))) for out in (0, 8))
    assert collide(upper, peg.translate((-0.1, 0, 0)))
    assert collide(lower, peg.translate((0, 0, 0.25)))
    # The lid bears on the peg on both sides of the tenon, with 2 mm of plastic behind each bearing.
    for bearing in (window(6, 0, 10, 22), window(17, 0, 22, 22)):
        assert collide(upper ^ prism(bearing, 0, 11), peg.translate((0, 0, -0.25)))
    assert (prism(rectangle(4.5, 4.5, 13.5, 13.5), 5.9, 7.9) - lower).is_empty()
    assert (prism(rectangle(3, 2, 19.5, 13.5), 1.6, 3.6) - upper).is_empty()


@pytest.mark.parametrize("holder", HOLDERS)
@pytest.mark.parametrize("old", [False, True], ids=["new tile", "old tile"])
def test_a_tile_seats_in_four_rotations_with_half_a_millimetre_of_play(holder, old):
    well, tile = HOLDERS[holder](), released("tile-LLLX") if old else closed_tile("quads", "LLLX")
    for degrees in (0, 90, 180, 270):
        turned = tile.rotate((0, 0, degrees))
        for x, y in ((1, 0), (-1, 0), (0, 1), (0, -1)):
            assert not collide(well, turned.translate((0.49 * x, 0.49 * y, 0)))
            assert collide(well, turned.translate((0.55 * x, 0.55 * y, 0)))
    assert collide(well, tile.rotate((0, 0, 10)))


def test_an_old_tile_has_its_magnets_where_the_new_one_has_them_and_reads_on_the_film():
    air = Solid.cube((99, 99, 99), center=True) - released("tile-LLLX")
    boxes = [np.reshape(piece.bounding_box(), (2, 3)).round(2) for piece in air.decompose()]
    # The sign is cut around the mouth of each sealed pocket: a plus is as deep as it is wide.
    magnets = sorted(
        Magnet(*(low + high)[:2] / 2, low[2], 1 if (high - low)[1] > 6 else -1)
        for low, high in boxes
        if high[2] < 11
    )
    [code] = (tile.code for tile in GAMES["quads"].tiles.tiles if tile.face.marks == "LLLX")
    assert magnets == magnets_in(body(19, pockets(code, HALL)))
    assert read(magnets, lift=0.1) == code


@pytest.mark.parametrize("holder", ["grid", "old grid"])
@pytest.mark.parametrize(
    ("game", "face"),
    [("quads", "LLLX"), ("quads", "DDDP"), ("quads", "XXXX"), ("connect4", "RRGB")],
)
def test_a_tile_face_down_stays_well_clear_of_the_floor_however_it_is_pushed(game, face, holder):
    well, tile = HOLDERS[holder](), face_down(closed_tile(game, face))
    for degrees, x, y in product((0, 90, 180, 270), (-0.5, 0, 0.5), (-0.5, 0, 0.5)):
        assert collide(well, tile.rotate((0, 0, degrees)).translate((x, y, 1.5)))


def test_a_tile_face_down_on_its_well_has_no_magnet_near_enough_to_make_a_code():
    # Without a near level, four levels cannot sum to five.
    for tile in GAMES["connect4"].tiles.tiles:
        flipped = [
            Magnet(-pocket.x, pocket.y, 11 - pocket.roof, -1 if pocket.positive else 1)
            for pocket in pockets(tile.code, HALL)
        ]
        assert max(abs(field_mt(flipped, Pose(lift_mm=1.5), SENSORS))) < physical.NEAR_BAND_MT[0]


def test_a_fingertip_gets_down_beside_a_surrounded_tile_and_under_a_lip():
    def surrounded(tile):
        return union(tile.translate((x, y, 0)) for x, y in cell_centres(3))

    new, old = closed_tile("quads", "XXXX"), released("tile-LLLX")
    fingertip = prism(disc(1).scale((16, 11)), physical.WELL_DEPTH_MM, 30).translate((0, 24, 0))
    assert collide(surrounded(old), fingertip)
    assert not any(collide(surrounded(new), fingertip.rotate((0, 0, 90 * q))) for q in range(4))
    under_the_lip = prism(disc(4, 0, 19), 3, 6)
    assert not collide(new, under_the_lip)
    assert collide(new, under_the_lip.translate((0, 0, 2)))


def test_the_jig_seals_a_magnet_in_each_tip_with_its_cover_on_either_way_round():
    for degrees, tip in product((0, 180), (-1, 1)):
        closed = jig.wand() + jig.cover().rotate((0, 0, degrees))
        magnet = prism(disc(3), -1, 1).rotate((0, 90, 0)).translate((42.9 * tip, 0, 2.6))
        assert not collide(closed, magnet)
        assert all(collide(closed, magnet.translate(s * p)) for p in np.eye(3) for s in (-0.3, 0.3))
    minus, plus = sorted(jig.cover().slice(6).decompose(), key=Shape.bounds)
    assert minus.bounds()[2] < 0 < plus.bounds()[0]
    assert plus.area() > 1.5 * minus.area()


@pytest.mark.parametrize("degrees", range(0, 360, 45))
def test_the_jig_leaves_the_pockets_rim_in_sight_from_every_side(degrees):
    # It stands upright, and the magnet on its tip is about to enter a pocket at the origin.
    upright = (jig.wand() + jig.cover()).translate((45, 0, -2.6)).rotate((0, -90, 0))
    held = upright.translate((0, 0, 2)).rotate((0, 0, degrees))
    rim = prism(disc(0.5, 1.65), -0.5, 0)
    assert not collide(held, Solid.batch_hull([rim, rim.translate((200, 0, 160))]))
    assert held.trim_by_plane((0, 0, -1), -15).project().area() < 30
