"""A freshly made set of tiles, and live readings."""

import re

import pytest

from tactiboard.games import GAMES
from tactiboard.model.notation import Cell
from tactiboard.model.tiles.codes import SPOT_NAMES, flipped, turned
from tactiboard.model.tiles.tileset import TileSet
from tactiboard.sim.magnets import Pose
from tactiboard.sim.world import SEATED
from tactiboard.tools.doctor.checks.tile_faults import Laid, diagnose_tiles

QUADS = GAMES["quads"].tiles


@pytest.mark.parametrize(("board", "game"), [("hall", "connect4"), ("reed", "quads")])
def test_each_tile_of_a_sound_set_is_named_once(doctor, board, game):
    result = doctor("tiles", board=board, game=game, seed=1)
    assert result.found == []
    named = sorted(re.findall(r"\d+\w\w: tile (\d+) (\S+),", result.text))
    assert named == [
        (f"{n:02}", str(tile.face)) for n, tile in enumerate(GAMES[game].tiles.tiles, 1)
    ]


@pytest.mark.parametrize(("board", "seed"), [("hall", 2), ("reed", 3)])
def test_missing_doubled_and_wrongly_magnetised_tiles_are_named(doctor, board, seed):
    faults = ["missing:tile36", "doubled:tile06", "reversed:tile03.sw", "missing:tile12.nw"]
    result = doctor("tiles", *faults, board=board, seed=seed)
    expected = [("doubled", "06"), ("magnetised", "03"), ("magnetised", "12"), ("missing", "36")]
    assert result.found == expected
    assert "03 LPPP with its sw (near left) magnet upside down" in result.text
    assert "12 LLPX with its nw (far left) magnet left out" in result.text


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
            assert re.search(rf"its {SPOT_NAMES[spot]} \(.*?\) magnet upside down", finding.problem)


def test_discs_are_counted_whichever_side_is_up_and_the_missing_ones_are_one_line():
    tiles, black, white = GAMES["othello"].tiles, Laid((1, 2, 1, 1)), Laid((-2, -2, -1, -2))
    assert diagnose_tiles(tiles, [black, white] * 32) == []
    slipped = Laid(flipped((2, -1, 1, 1)))
    *wrong, missing = diagnose_tiles(tiles, [black, white] * 20 + [slipped] * 2)
    assert ["ne (far right) magnet upside down" in each.problem for each in wrong] == [True] * 2
    assert missing.problem == "Tiles 01 black-disc (×22) are missing."


@pytest.mark.parametrize("count", [4, 36])
def test_a_jig_that_is_upside_down_is_one_finding(count):
    laid = [Laid(tuple(-level for level in tile.code)) for tile in QUADS.tiles[:count]]
    assert [finding.kind for finding in diagnose_tiles(QUADS, laid)] == ["reversed"]


def test_a_double_that_may_be_a_wrongly_magnetised_tile_gets_both_explanations():
    laid = [Laid(tile.code) for tile in QUADS.tiles]
    laid[19] = laid[8]
    (finding,) = diagnose_tiles(QUADS, laid)
    assert "The 9th and 20th laid each read as tile 09 LXXP" in finding.problem
    assert "20 DPPP with its ne (far right) magnet upside down" in finding.problem
    assert "tile 09 is doubled and the other is missing" in finding.remedy


def test_one_module_is_enough(doctor):
    others = [f"missing:M{module}" for module in (0, 1, 2, 4, 6, 8, 9, 10)]
    result = doctor("tiles", *others, "dead:c3.nw")
    assert "Lay each tile once on d3" in result.text
    assert "OK: Tiles" in result.text


def test_a_tile_that_is_pressed_home_and_then_rocked_counts_once(doctor):
    def fumble(rig, bench):
        def task():
            rig.world.bring(Cell(0, 0), QUADS.tiles[4].code, Pose(lift_mm=2))
            for pose in (SEATED, Pose(lift_mm=2), SEATED):
                yield 1800
                rig.world.move(Cell(0, 0), pose)

        bench.overhear = lambda request: setattr(rig, "_task", task())

    result = doctor("tiles", prepare=fumble)
    said = re.findall(r"(\d+\w\w): (unreadable|tile \d+)", result.text)
    assert said == [("1st", "unreadable"), ("1st", "tile 05")]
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
    assert "a1: reed closed.\na1: reed open." in text
    assert re.search(r"pad: broken\. .* se stuck at 0,", text)
