import re
from itertools import combinations

import pytest

from tactiboard.boards.kinds import HALL
from tactiboard.games import GAMES
from tactiboard.tools.parts import sheets
from tactiboard.tools.parts.batches import batches
from tactiboard.tools.parts.carrier import CUP_HEIGHT_MM, Holder, carrier_lid
from tactiboard.tools.parts.magnets import pockets
from tactiboard.tools.parts.solids import disc, grown, prism, union
from tactiboard.tools.parts.tile import FACE_MM, LID_OUTLINE, Lids, flat_lid

MAGNETS = pockets((2, 2, 1, 1), HALL)
WIDEST = Holder(32, 8)


def lid(holder, sign="K"):
    return union(carrier_lid(1, MAGNETS, holder, sign).values())


@pytest.mark.parametrize("holder", [Holder(), Holder(12, 2), WIDEST])
def test_a_piece_goes_in_and_one_a_millimetre_wider_does_not(holder):
    carrier = lid(holder)

    def overlap(width, bottom, top):
        return (carrier ^ prism(disc(width), FACE_MM + bottom, FACE_MM + top)).volume()

    assert overlap(holder.base_mm, 0.01, 50) == overlap(holder.peg_mm, -7, 0) == 0
    assert overlap(holder.base_mm + 1, 2, CUP_HEIGHT_MM) > 1
    assert overlap(holder.peg_mm + 1, -7, -5) > 1
    assert len(carrier.decompose()) == 1
    assert (carrier.project() - grown(LID_OUTLINE, 0.01)).is_empty()


def test_the_widest_hole_leaves_every_magnet_walled_in():
    drilled = flat_lid(1, MAGNETS) - lid(WIDEST)
    for pocket in MAGNETS:
        assert (drilled ^ prism(disc(9, pocket.x, pocket.y), 0, FACE_MM)).volume() < 1e-6


def test_every_piece_feels_different():
    tops = [lid(Holder(), sign).slice(FACE_MM + 0.2) for sign in "KQRBNPk"]
    assert all((a - b).area() + (b - a).area() > 1 for a, b in combinations(tops, 2))


@pytest.mark.parametrize(
    ("game", "needed", "spares"),
    [("chess", 32, 64), ("checkers", 26, 22), ("othello", 64, 0), ("quads", 36, 0)],
)
def test_only_promotions_need_spares(game, needed, spares):
    every = batches(game, GAMES[game].tiles)
    assert (sum(b.copies for b in every), sum(b.spares for b in every)) == (needed, spares)


def test_the_sheet_gives_each_carriers_count_and_letter():
    sheet = sheets.assembly_sheet(
        "chess", GAMES["chess"].tiles, HALL, Lids.RELIEF, Holder(28, 5, "fr")
    )
    cards = dict(re.findall(r"<h2>\d+-(.*?)</h2>(.*?)<svg", sheet))
    assert "32 carriers take" in sheet
    assert "a peg of 5 mm" in sheet
    assert "Make 8 of" in cards["white-pawn"]
    assert "Make 1. Up to 8 more are optional" in cards["white-queen"]
    assert "letter C in braille and in print, and two points" in cards["black-knight"]
