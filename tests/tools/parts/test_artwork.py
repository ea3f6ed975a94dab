from dataclasses import replace
from enum import StrEnum
from xml.etree import ElementTree

import pytest

from support.programs import in_a_new_python
from tactiboard.games import GAMES
from tactiboard.games.artwork import INKS, face_svg, relief
from tactiboard.model.notation import Face


def luminance(colour):
    parts = (int(colour[start : start + 2], 16) / 255 for start in (1, 3, 5))
    linear = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in parts)
    return sum(w * c for w, c in zip((0.2126, 0.7152, 0.0722), linear, strict=True))


def lying(game):
    return set(GAMES[game].tiles.faces)


@pytest.mark.parametrize("game", GAMES)
def test_no_two_faces_feel_alike_even_without_colour(game):
    feels = {frozenset(p.outlines for p in relief(game, face).patches) for face in lying(game)}
    assert len(feels) == len(lying(game))


@pytest.mark.parametrize("game", GAMES)
def test_a_turned_face_is_drawn_as_the_same_tile_turned(game):
    without_blank = {Face.parse("RYGV/turn")} if game == "connect4" else set()
    for face in {face for face in lying(game) if not face.is_piece} | without_blank:
        turned = {patch.turned(1) for patch in relief(game, face).patches}
        assert turned == set(relief(game, face.turned()).patches)


@pytest.mark.parametrize("game", GAMES)
def test_relief_contrasts_strongly_with_its_ground(game):
    # A piece is told by its own colour, which its relief may share.
    for ground, patches, _ in (relief(game, face) for face in lying(game) if not face.is_piece):
        for patch in patches:
            dark, light = sorted(luminance(INKS[ink]) + 0.05 for ink in (ground, patch.ink))
            assert light / dark > 6


def test_the_far_side_is_at_the_top_of_the_picture():
    [square] = ElementTree.fromstring(face_svg("connect4", Face("RBBB"))).findall("path")
    assert square.get("d") == "M-18.25 -5.75 -5.75 -5.75 -5.75 -18.25 -18.25 -18.25Z"


@pytest.mark.parametrize("game", ["dominoes", "quads"])
def test_marks_with_no_artwork_are_plain_letters(game):
    group = ElementTree.fromstring(face_svg(game, Face("A<&Z")))
    assert [text.text for text in group.findall("text")] == ["A", "<", "&", "Z"]


def test_rings_of_the_discs_own_colour_show_in_its_picture():
    disc, *rings = ElementTree.fromstring(face_svg("othello", Face("black-disc")))
    assert len(rings) == 3
    assert all(luminance(ring.get("fill")) > luminance(disc.get("fill")) + 0.2 for ring in rings)


def test_pieces_with_no_artwork_have_their_colour_and_letters_of_their_own(monkeypatch):
    names = StrEnum("Piece", {name: name for name in ("black-king", "black-knight", "red-pawn")})
    game = replace(GAMES["othello"], pieces=names, relief=None)
    monkeypatch.setitem(GAMES._loaded, "othello", game)
    drawn = [ElementTree.fromstring(face_svg("othello", Face(name))) for name in names]
    assert ["".join(each.itertext()) for each in drawn] == ["BK1", "BK2", "RP"]
    colours = [(each[0].get("fill"), each[1].get("fill")) for each in drawn[1:]]
    assert colours == [(INKS["black"], INKS["white"]), (INKS["red"], INKS["black"])]


def test_drawing_needs_no_library():
    ran = in_a_new_python(
        "import tactiboard.games.artwork", "print({'numpy', 'manifold3d'} & {*sys.modules})"
    )
    assert ran.out == "set()\n"
