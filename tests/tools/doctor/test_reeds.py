"""Three tiles, moved over a reed board."""

from functools import partial

import pytest

from support.words import doctor_says
from tactiboard.model.errors import Failure
from tactiboard.model.notation import Cell, cells
from tactiboard.tools.doctor.checks.matrix import tour
from tactiboard.tools.doctor.wording import listed, phrase


def rows(*numbers):
    return ", ".join(phrase("row", row=number) for number in numbers)


def columns(*letters):
    return ", ".join(phrase("column", column=letter) for letter in letters)


@pytest.fixture
def reeds(doctor):
    return partial(doctor, "reeds", board="reed")


@pytest.mark.parametrize("area", [cells(6), cells(2), [Cell(2, 1), Cell(3, 4)]])
def test_every_cell_is_a_bend_of_the_tour_exactly_once(area):
    way = tour(area, 6)
    for before, bend, after in zip(way, way[1:], way[2:], strict=False):
        assert bend in (Cell(before.column, after.row), Cell(after.column, before.row))
        assert len({before, bend, after}) == 3
    assert len(way) - 2 == len(set(way[1:-1]))
    assert set(area) <= set(way[1:-1])


@pytest.mark.parametrize("seed", range(3))
def test_a_sound_board_gets_no_finding(reeds, seed):
    result = reeds(seed=seed)
    assert result.found == []
    assert doctor_says(result.text, "ok.reeds", reeds=36)


@pytest.mark.parametrize(("seed", "cell"), list(enumerate(["a1", "b1", "c3", "f4", "a6"])))
def test_a_missing_diode_is_named_by_its_cell(reeds, seed, cell):
    assert reeds(f"diode:{cell}", seed=seed).found == [("diode", cell)]


def test_a_board_with_no_diode_at_all_has_each_named(reeds):
    names = sorted(map(str, cells(6)))
    assert reeds(*(f"diode:{name}" for name in names)).found == [("diode", n) for n in names]


def test_a_first_plate_can_be_tried_alone(reeds):
    result = reeds("diode:b2", "dead:c1", cells="a1-b2")
    assert result.found == [("diode", "b2")]


def test_a_dead_reed_is_named_with_the_diodes_that_it_hides(reeds):
    result = reeds("dead:d2", "diode:e5")
    assert result.found == [("dead", "d2"), ("diode", "e5")]
    assert doctor_says(result.text, "note.diodes", cells=listed(["d1", "d2", "e2"]))


def test_a_broken_wire_is_one_finding_with_its_pin(reeds):
    row = reeds(*(f"dead:{column}3" for column in "abcdef"))
    assert row.found == [("dead", rows(3))]
    assert doctor_says(row.text, "pin.pi", pin=18, gpio=24)
    assert reeds(*(f"dead:a{row}" for row in range(1, 7))).found == [("dead", columns("a"))]


def test_swapped_wires_are_one_finding_and_hide_no_diode(reeds):
    found = reeds("swapped:row2,row3", "diode:b2", cells="a1-d4").found
    assert found == [("diode", "b2"), ("swapped", rows(2, 3))]
    found = reeds("swapped:columna,columnd", cells="a1-d2").found
    assert found == [("swapped", columns("a", "d"))]


def test_wires_that_touch_are_not_taken_for_missing_diodes(reeds):
    def join_rows_1_and_3(rig, bench):
        alone = rig.world.reeds

        def joined():
            closed = alone()
            both = (closed | closed >> 12) & 0b111111
            return closed | both | both << 12

        rig.world.reeds = joined

    assert reeds(cells="a1-f2", prepare=join_rows_1_and_3).found == [("bridged", rows(1, 3))]


def test_a_builder_who_leaves_gets_no_reed_blamed(reeds):
    found = reeds(prepare=lambda rig, bench: setattr(bench, "overhear", lambda lay: None)).found
    assert found == [("unfinished", phrase("moves-from", count=38, first="a1"))]


def test_it_does_not_start_with_a_closed_reed(reeds):
    with pytest.raises(Failure) as failure:
        reeds("stuck:c3")
    assert doctor_says(str(failure.value), "error.reeds-closed")
