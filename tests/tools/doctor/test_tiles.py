"""A freshly made set of tiles, and live readings."""

import re

import pytest

from support.words import doctor_says
from tactiboard.games import GAMES
from tactiboard.model.notation import Cell
from tactiboard.model.tiles.codes import SPOT_NAMES, flipped, turned
from tactiboard.model.tiles.tileset import TileSet
from tactiboard.sim.magnets import Pose
from tactiboard.sim.world import SEATED
from tactiboard.tools.doctor.checks.tile_faults import Laid, diagnose_tiles
from tactiboard.tools.doctor.wording import listed, ordinal, phrase

QUADS = GAMES["quads"].tiles


def magnet(spot, slip):
    corner = phrase(f"corner.{SPOT_NAMES.index(spot)}")
    return phrase("slip.magnet", spot=spot, corner=corner, slip=phrase(f"slip.{slip}"))


@pytest.mark.parametrize(("board", "game"), [("hall", "connect4"), ("reed", "quads")])
def test_each_tile_of_a_sound_set_is_named_once(doctor, board, game):
    result = doctor("tiles", board=board, game=game, seed=1)
    assert result.found == []
    named = sorted(each["name"] for each in doctor_says(result.text, "tile.known"))
    assert named == [f"{n:02} {tile.face}" for n, tile in enumerate(GAMES[game].tiles.tiles, 1)]


@pytest.mark.parametrize(("board", "seed"), [("hall", 2), ("reed", 3)])
def test_missing_doubled_and_wrongly_magnetised_tiles_are_named(doctor, board, seed):
    faults = ["missing:tile36", "doubled:tile06", "reversed:tile03.sw", "missing:tile12.nw"]
    result = doctor("tiles", *faults, board=board, seed=seed)
    expected = [("doubled", "06"), ("magnetised", "03"), ("magnetised", "12"), ("missing", "36")]
    assert result.found == expected
    assert doctor_says(result.text, "slip", name="03 LPPP", magnet=magnet("sw", "reversed"))
    assert doctor_says(result.text, "slip", name="12 LLPX", magnet=magnet("nw", "left-out"))


@pytest.mark.parametrize("game", GAMES)
def test_any_one_magnet_upside_down_is_traced(game):
    tiles = GAMES[game].tiles
    for index, tile in enumerate(tiles.tiles):
        for spot in (spot for spot in range(4) if tile.code[spot]):
            made = tuple(-level if at == spot else level for at, level in enumerate(tile.code))
            laid = [Laid(each.code) for each in tiles.tiles]
            laid[index] = Laid(turned(made, index))
            (finding,) = diagnose_tiles(tiles, laid)
            assert (finding.kind, finding.where) == (
                "magnetised",
                f"{tiles.tiles.index(tile) + 1:02}",
            )
            assert magnet(SPOT_NAMES[spot], "reversed") in finding.problem


def test_discs_are_counted_whichever_side_is_up_and_the_missing_ones_are_one_line():
    tiles, black, white = GAMES["othello"].tiles, Laid((1, 2, 1, 1)), Laid((-2, -2, -1, -2))
    assert diagnose_tiles(tiles, [black, white] * 32) == []
    slipped = Laid(flipped((2, -1, 1, 1)))
    *wrong, missing = diagnose_tiles(tiles, [black, white] * 20 + [slipped] * 2)
    assert [magnet("ne", "reversed") in each.problem for each in wrong] == [True] * 2
    assert missing.problem == phrase("missing.tiles", count=22, names="01 black-disc (×22)")


@pytest.mark.parametrize("count", [4, 36])
def test_a_jig_that_is_upside_down_is_one_finding(count):
    laid = [Laid(tuple(-level for level in tile.code)) for tile in QUADS.tiles[:count]]
    assert [finding.kind for finding in diagnose_tiles(QUADS, laid)] == ["reversed"]


def test_a_double_that_may_be_a_wrongly_magnetised_tile_gets_both_explanations():
    laid = [Laid(tile.code) for tile in QUADS.tiles]
    laid[19] = laid[8]
    (finding,) = diagnose_tiles(QUADS, laid)
    which = listed([ordinal(9), ordinal(20)])
    assert doctor_says(finding.problem, "symptom.double", which=which, name="09 LXXP")
    assert doctor_says(finding.problem, "slip", name="20 DPPP", magnet=magnet("ne", "reversed"))
    assert doctor_says(finding.remedy, "magnetised.remedy.double", double=9)


def test_one_module_is_enough(doctor):
    others = [f"missing:M{module}" for module in (0, 1, 2, 4, 6, 8, 9, 10)]
    result = doctor("tiles", *others, "dead:c3.nw")
    assert doctor_says(result.text, "tiles.start")[0]["where"].startswith("d3")
    assert doctor_says(result.text, "ok.tiles")


def test_a_tile_that_is_pressed_home_and_then_rocked_counts_once(doctor):
    def fumble(rig, bench):
        def task():
            rig.world.bring(Cell(0, 0), QUADS.tiles[4].code, Pose(lift_mm=2))
            for pose in (SEATED, Pose(lift_mm=2), SEATED):
                yield 1800
                rig.world.move(Cell(0, 0), pose)

        bench.overhear = lambda request: setattr(rig, "_task", task())

    result = doctor("tiles", prepare=fumble)
    assert doctor_says(result.text, "tiles.unreadable") == [{"nth": ordinal(1)}]
    (read,) = (line for line in result.text.splitlines() if doctor_says(line, "tile.known"))
    face = QUADS.tiles[4].face
    tile = phrase("tile.known", name=f"05 {face}", face=face)
    assert read == phrase("tiles.read", nth=ordinal(1), tile=tile)
    assert [kind for kind, _ in result.found] == ["missing"]


@pytest.mark.parametrize("step", ["tiles", "magnets"])
def test_a_spike_on_a_buttons_wire_is_no_press(doctor, step):
    def spike_once(rig, bench):
        read = bench.board.scan

        def scan(wait_ms):
            found = read(wait_ms)
            return found._replace(held=1) if found.frame.t_ms == 3000 else found

        bench.board.scan = scan

    assert doctor(step, board="reader", prepare=spike_once).found == []


def test_equal_tiles_that_share_a_code_are_counted():
    twice = TileSet((*QUADS.tiles[:2], QUADS.tiles[0]))
    laid = [Laid(tile.code) for tile in twice.tiles]
    assert diagnose_tiles(twice, laid) == []
    assert [finding.kind for finding in diagnose_tiles(twice, laid[:2])] == ["missing"]
    assert [finding.kind for finding in diagnose_tiles(twice, laid + laid[:1])] == ["doubled"]


def test_live_readings_tell_each_change_once(doctor):
    lines = doctor("live", "missing:M0").text.split("with no change.\n")[1].splitlines()
    assert 0.4 < float(re.search(r"margin of (\S+) mT", lines[0])[1]) < 0.8
    assert [re.split(r"\.|, with a margin", line)[0] for line in lines] == [
        "c1: tile 01 PPPP, lying as PPPP",
        "c1: empty",
        "c1: tile 02 XXXX, lying as XXXX",
        "c1: empty",
        "c1: tile 03 LPPP, lying as PPLP",
        "c1: empty",
        "c1: tile 04 LPPX, lying as PPXL",
        "c1: empty",
        "DONE of seat 1: pressed",
    ]
    fields_mt = [float(number) for number in re.findall(r"[-+]\d+\.\d", lines[0])]
    assert fields_mt == pytest.approx([11.9, 11.9, 2.6, 0], rel=0.3, abs=0.7)


def test_live_readings_show_reeds_and_a_sensor_at_its_rail(doctor):
    text = doctor("live", "dead:pad.se", board="reed").text
    assert f"{phrase('live.closed', cell='a1')}\n{phrase('live.open', cell='a1')}" in text
    broken, *_ = doctor_says(text, "live.fields", place=phrase("pad"), tile=phrase("live.broken"))
    assert doctor_says(broken["spots"], "live.spot.stuck", spot="se", counts=0)
