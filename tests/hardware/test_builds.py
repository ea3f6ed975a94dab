"""What each build costs, from the slicer's figures to the table that opens the guide."""

import re
import sys

import pytest

from support.lists import rows
from support.programs import ROOT, require
from tactiboard.boards.kinds import HALL, BoardShape
from tactiboard.tools.parts import kit, laser
from tactiboard.tools.parts.solids import rectangle

FIGURES = ("estimated USD", "joints by hand", "hours of printing", "hours of cutting")
READER_STEPS = [row["with"] for row in rows("builds") if row["build"] == "reader"]


def total(build, choice):
    [row] = (row for row in rows("builds") if (row["build"], row["with"]) == (build, choice))
    return [float(row[column]) for column in FIGURES]


def test_a_builds_totals_are_those_of_its_list_with_its_choices():
    assert len(rows("builds")) == 14
    for build, choice in ((row["build"], row["with"]) for row in rows("builds")):
        wanted = f"(?!only)|only with ({choice.replace(' and ', '|')})$"
        chosen = [row for row in rows(build) if re.match(wanted, row["for"])]
        sums = [sum(float(row[column]) for row in chosen) for column in FIGURES]
        assert total(build, choice) == pytest.approx(sums, abs=0.06)


def test_the_reader_is_an_evenings_work():
    usd, joints, hours, _ = total("reader", "")
    assert usd < 17
    assert joints == 20
    assert hours < 5


def test_the_readers_page_installs_what_its_commands_need():
    page = (ROOT / "docs" / "reader.md").read_text(encoding="utf-8")
    [extras] = re.findall(r'pip install "\.\[(.*)\]"', page)
    needs = {"tactiboard parts": "parts", "tactiboard firmware": "pico", "--web": "web"}
    assert set(extras.split(",")) == {extra for words, extra in needs.items() if words in page}


@pytest.mark.parametrize("computer", ["a Pi", "a Pico"])
def test_a_hall_board_with_quads_and_a_laser_takes_45_hours_and_150_joints_at_most(computer):
    _, joints, hours, _ = total("hall-6x6-laser", computer)
    prints = [row for row in rows("printing") if row["for"] in ("hall-6x6-laser", "quads tiles")]
    assert hours == pytest.approx(sum(float(row["hours"]) for row in prints), abs=0.11)
    assert hours <= 45
    assert joints <= 150


def test_the_guide_opens_with_the_totals_of_every_build():
    guide = (ROOT / "docs" / "building.md").read_text(encoding="utf-8")
    table = re.findall(r"^\| \[.*lists/(.*)\.csv\) \|(.*)", guide, re.MULTILINE)
    assert {build for build, _ in table} == {row["build"] for row in rows("builds")}
    choices = iter(READER_STEPS)
    for build, cells in table:
        usd, joints, printing, cutting = total(build, next(choices, "a Pico"))
        with_pi = [] if build == "reader" else [round(total(build, "a Pi")[0])]
        wanted = [round(usd), *with_pi, round(printing), *([cutting] if cutting else []), joints]
        assert list(map(float, re.findall(r"\d+\.?\d*", cells))) == wanted, build


def test_every_file_of_a_cut_board_is_counted_and_every_hole_for_a_spacer_gets_one():
    parts = kit.board_parts(BoardShape(HALL), laser.Cutter(0.15, 3))
    counted = [row["file"] for row in rows("printing") if row["for"] == "hall-6x6-laser"]
    wanted = [part.name for part in parts if not part.name.endswith("-fr")]
    assert [re.sub(r"(-x\d+)?\..*", "", name) for name in counted] == wanted
    in_base = len((rectangle(300, 300) - laser.base(6, 3)).decompose())
    bought = {
        r["value"]: int(r["quantity"]) for r in rows("hall-6x6-laser") if "Nylon" in r["part"]
    }
    # Four more go in each of the five tubs, and under the hub.
    assert bought["M3 × 12, female at both ends"] == in_base + 4 * 6


def test_a_tile_still_takes_as_long_as_the_list_says(kicad):
    require("prusa-slicer")
    script = (
        "import printing; [stl] = printing.jobs()['quads tiles'][0]().values();"
        "print(*printing.hours_and_grams(stl))"
    )
    result = kicad("-c", script, program=sys.executable)
    [listed] = (row for row in rows("printing") if row["file"] == "01-PPPP.stl")
    wanted = [float(listed["hours"]), float(listed["grams"])]
    measured = list(map(float, result.stdout.split()))
    assert measured == pytest.approx(wanted, rel=0.03), "run `make -C hardware printing texts`"
