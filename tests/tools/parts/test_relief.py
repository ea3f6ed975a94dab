from itertools import product
from string import ascii_uppercase

import numpy as np
import pytest

from support.meshes import closed_tile, islands, lid_inks, window
from tactiboard.games import GAMES
from tactiboard.games.artwork import relief
from tactiboard.model.notation import Face
from tactiboard.tools.parts.lettering import lettering
from tactiboard.tools.parts.relief import rounded_ridges
from tactiboard.tools.parts.solids import Shape, rectangle, union


def edge_profile(face, quarters, side):
    """What a finger meets along one edge: the relief within 2 mm of the gap between two cells."""
    tile = closed_tile("quads", face).rotate((0, 0, -90 * quarters)).translate((0, -24 * side, 0))
    near, far = sorted((-side * 2, -side * 4))
    strip = window(-18, near, 18, far)
    return [
        [(left, right) for left, _, right, _ in islands(tile.slice(height) ^ strip)]
        for height in (10.25, 10.75)
    ]


def test_matching_quads_edges_line_up_across_the_gap_and_others_do_not():
    faces = [Face.parse(text) for text in ("LPXP", "DXPX", "LXXP", "DDPX")]
    lying = list(product(faces, range(4)))
    fars = [(f.turned(q).marks[0], edge_profile(str(f), q, 1)) for f, q in lying]
    nears = [(f.turned(q).marks[2], edge_profile(str(f), q, -1)) for f, q in lying]
    for (mark, profile), (against, other) in product(fars, nears):
        assert (profile == other) == (mark == against), (mark, against)


def test_ridges_are_a_millimetre_high_and_five_apart_and_run_as_their_letter_says():
    tile = closed_tile("quads", "PXLL")
    along = islands(tile.slice(10.99) ^ (window(-1, 3, 1, 17) + window(12, 19, 13, 22)))
    across = islands(tile.slice(10.99) ^ window(17.1, -17, 17.2, 17))
    assert sorted((near + far) / 2 for _, near, _, far in along) == pytest.approx([5, 10, 15, 20])
    assert sorted((near + far) / 2 for _, near, _, far in across) == pytest.approx(
        range(-15, 16, 5)
    )
    assert (tile.slice(10.01) ^ window(-22, -22, 0, 0)).is_empty()


def test_a_dark_part_is_rough():
    tile = closed_tile("quads", "DPPP")
    far_part = window(-10, 12, 10, 21)
    assert len(islands(tile.slice(10.25) ^ far_part)) == 1
    assert len(islands(tile.slice(10.75) ^ far_part)) > 25


def test_each_connect4_colour_is_at_its_own_corner():
    inks = lid_inks("connect4", "RYGV")
    corners = {"red": (-12, 12), "yellow": (12, 12), "green": (12, -12), "violet": (-12, -12)}
    for ink, corner in corners.items():
        low, high = np.reshape(inks[ink].bounding_box(), (2, 3))
        assert (low + high)[:2] / 2 == pytest.approx(corner, abs=0.3)
        assert max(high - low) == pytest.approx(13, abs=0.7)


@pytest.mark.parametrize(
    ("game", "face"),
    [("quads", "DXPP"), ("connect4", "RYWB/turn"), ("connect4", "RYGV/cover"), ("other", "ABQZ")],
)
def test_one_change_of_filament_parts_the_body_from_all_of_the_relief(game, face):
    body, *marks = lid_inks(game, face).values()
    assert body.bounding_box()[5] == pytest.approx(10)
    assert union(marks).bounding_box()[2::3] == pytest.approx((10, 11))
    assert (union(marks).project() - body.slice(9.999).offset(0.03)).is_empty()


@pytest.mark.parametrize(
    ("game", "face"), [("quads", "DXPP"), ("connect4", "RYGV/turn"), ("other", "ABQZ")]
)
def test_every_ridge_stud_and_dot_is_rounded_at_its_top(game, face):
    tile = closed_tile(game, face)
    tops, flanks = tile.slice(10.99), tile.slice(10.6)
    assert not tops.is_empty()
    assert (tops.offset(0.2) - flanks).area() < 0.01


def test_a_line_too_thin_to_round_is_kept_whole():
    assert rounded_ridges(rectangle(10, 0.4)).volume() == pytest.approx(4)
    assert rounded_ridges(rectangle(10, 0.8)).slice(0.1).area() == pytest.approx(8, rel=0.05)


def test_the_notches_take_nothing_from_a_connect4_dot():
    for tile in GAMES["connect4"].tiles.tiles[::6]:
        drawn = sum(
            Shape.even_odd(p.outlines).area() for p in relief("connect4", tile.face).patches
        )
        _, *marks = lid_inks("connect4", str(tile.face)).values()
        assert union(marks).slice(10.1).area() == pytest.approx(drawn, rel=0.04)


@pytest.mark.parametrize("letter", ascii_uppercase)
def test_a_game_with_no_artwork_gets_whole_letters_at_every_edge(letter):
    letters = lid_inks("other", f"{letter * 4}/turn")["black"].slice(10.1).decompose()
    *at_edges, _bonus = sorted(letters, key=lambda piece: max(map(abs, piece.bounds())))[::-1]
    areas = [piece.area() for piece in at_edges]
    assert areas == pytest.approx([lettering(letter, 9).area()] * 4, rel=0.05)
