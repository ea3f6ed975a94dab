"""A Hall sensor that is stuck between its rails, from the pins to the words."""

import pytest

from support.calibration import calibrated_earlier
from support.games import kinds, last, notices_of
from support.internals import hands_of
from support.words import says
from tactiboard.games import GAMES
from tactiboard.model.notation import Cell
from tactiboard.model.tiles.codes import strength

VALUES = (200, 1160, 1850, 2048, 2245, 2935, 3850)


def faces_named(table):
    return {n.face for n in table.notices if n.notice in ("fits", "refused", "played", "shown")}


@pytest.mark.parametrize("counts", VALUES)
def test_no_tile_is_played_on_it(tactile_table, counts):
    table = tactile_table("connect4", size=6)
    table.stick_sensor("d4", "nw", counts)
    table.put("d4", "YYGW")
    table.done(1)
    assert faces_named(table) <= {"YYGW"}


@pytest.mark.parametrize(("board", "place"), [("hall", "d4"), ("reed", "pad"), ("reader", "pad")])
def test_it_is_named_within_two_seconds_and_so_is_its_recovery(tactile_table, board, place):
    table = tactile_table("connect4", board=board, size=6)
    table.stick_sensor(place, "nw", 2048)
    table.wait(2)
    assert last(table, "fault").cell == place
    table.put(place, "YYGW")
    table.wait(1)
    assert faces_named(table) == set()
    table.mend_sensor(place, "nw")
    table.wait(2)
    assert [notice.cell for notice in notices_of(table, "fault")] == [place]
    assert last(table, "recovered").cell == place
    assert faces_named(table) == {"YYGW"}


@pytest.mark.parametrize("counts", VALUES[1:-1])
@pytest.mark.parametrize("while_off", [False, True])
def test_a_played_tile_on_it_is_trusted(tactile_table, counts, while_off):
    table = tactile_table("connect4", size=6)
    table.play("c3 YYGW")
    table.notices.clear()
    if while_off:
        with table.switched_off():
            table.stick_sensor("c3", "nw", counts)
    else:
        table.stick_sensor("c3", "nw", counts)
    table.wait(2.5)
    assert (faces_named(table), "repair" in kinds(table)) == (set(), False)
    assert last(table, "fault").cell == "c3"


def test_a_magnet_that_drives_its_sensor_to_the_limit_is_no_fault(tactile_table, home):
    calibrated_earlier(home, gain=2.05)
    table = tactile_table(home=home, flaws={"strength": 2.3})
    table.play("c3 PPPP")
    table.wait(2)
    assert "fault" not in kinds(table)


def test_counting_the_tiles_misses_one_that_has_lost_a_magnet(tactile_table):
    table = tactile_table("connect4")
    world = hands_of(table).world
    for number, (face, code) in enumerate(GAMES["connect4"].tiles.tiles):
        made = (0, *code[1:]) if str(face) == "YYGW" else code
        assert strength(made) in (5, 7)  # So it passes for another tile.
        world.bring(Cell(number % 8, number // 8), made)
    table.wait(0.5)
    table.select(1, "count")
    table.done(1)
    assert says(table.notices[-1], "count.missing", count=1)
