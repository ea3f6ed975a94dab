import re
import zipfile

import numpy as np
import pytest

from support.lists import rows
from support.programs import ROOT, require

BOARDS, ORDER = ROOT / "hardware" / "boards", ROOT / "hardware" / "order"
LAYERS = "F_Cu B_Cu F_Mask B_Mask F_Paste B_Paste F_SilkS B_SilkS Edge_Cuts PTH NPTH"
INNER_LAYERS = {"module": "", "hub": "In1_Cu In2_Cu"}


def unzipped(path):
    with zipfile.ZipFile(path) as archive:
        return {
            re.split("[-.]", name)[1]: archive.read(name).decode() for name in archive.namelist()
        }


def contents(folder):
    """Zip files are compared unpacked, since two versions of zlib may pack them differently."""
    return {p.name: unzipped(p) if p.suffix == ".zip" else p.read_text() for p in folder.iterdir()}


def test_both_boards_pass_the_design_rule_check_and_give_the_committed_files(kicad, tmp_path):
    out = tmp_path / "to order"
    result = kicad("gerbers", f"OUT={out}", program=require("make"))
    assert result.returncode == 0, result.stderr
    assert result.stdout.count("passes the design rule check") == 2
    fresh, committed = contents(out), contents(ORDER)
    stale = [name for name in fresh | committed if fresh.get(name) != committed.get(name)]
    assert not stale, "run `make -C hardware gerbers`"


@pytest.mark.parametrize("name", INNER_LAYERS)
def test_a_zip_has_every_layer_and_the_outline_and_holes_of_its_board(boards, name):
    files, board = unzipped(ORDER / f"{name}.zip"), boards[name]
    assert sorted(files) == sorted(f"{LAYERS} {INNER_LAYERS[name]}".split())
    assert all("G36*" in files[layer] for layer in files if layer.endswith("_Cu")), "no planes"
    corners = re.findall(r"X(-?\d+)Y(-?\d+)D0", files["Edge_Cuts"])
    assert {(abs(int(x)) / 5e5, abs(int(y)) / 5e5) for x, y in corners} == {(*board["size"],)}
    drilled = re.findall(r"^X([-.\d]+)Y([-.\d]+)", files["NPTH"], re.MULTILINE)
    holes = [part["at"] for part in board["parts"].values() if part["drill"] == 3.2]
    assert sorted([float(x), float(y)] for x, y in drilled) == sorted(holes)


@pytest.mark.parametrize(
    ("assembly", "left_off"),
    [("module", ""), ("hub-pi", "U1 HS1 PICO1 PICO2"), ("hub-pico", "U1 HS1 PI1")],
)
def test_the_parts_and_the_positions_agree_with_each_other_and_with_the_board(
    boards, assembly, left_off
):
    board = boards[assembly.split("-")[0]]["parts"]
    wanted = sorted(n for n in board if n not in left_off.split() and not re.match(r"H\d", n))
    parts, positions = (rows(f"{assembly}-{kind}", "order") for kind in ("parts", "positions"))
    listed = [(name, row["Comment"]) for row in parts for name in row["Designator"].split(",")]
    assert sorted(listed) == [(name, board[name]["value"]) for name in wanted]
    assert sorted(row["Designator"] for row in positions) == wanted
    for row in positions:
        part = board[row["Designator"]]
        pads = np.array(list(part["pads"].values()))
        middle = (pads.min(0) + pads.max(0)) / 2 if part["drill"] else part["at"]
        assert [float(row["Mid X"]), float(row["Mid Y"])] == pytest.approx(middle, abs=0.002)
        assert row["Layer"] == ("bottom" if part["underneath"] else "top")

    numbers = [row["LCSC Part #"] for row in parts]
    assert all(re.fullmatch(r"C\d+", number) for number in numbers)
    assert len(set(numbers)) == len(numbers)


def test_the_ordering_page_names_exactly_the_numbers_that_are_not_checked():
    files = ("module-parts", "hub-pi-parts", "hub-pico-parts")
    parts = [row for name in files for row in rows(name, "order")]
    unchecked = {row["LCSC Part #"] for row in parts if row["Number checked"] == "NOT CHECKED"}
    page = (ROOT / "docs" / "ordering.md").read_text(encoding="utf-8")
    assert set(re.findall(r"^\| (C\d{4,}) ", page, re.MULTILINE)) == unchecked


def test_the_whole_current_of_the_table_runs_in_wide_tracks_and_through_no_via():
    text = (BOARDS / "hub.kicad_pcb").read_text()
    for name in ("JACK", "FUSED", "SOURCES", "+5V"):
        [net] = re.findall(rf'^  \(net (\d+) "{re.escape(name)}"\)', text, re.MULTILINE)
        copper = re.findall(rf"\((segment|via) .*\((?:width|size) ([\d.]+)\).*\(net {net}\)", text)
        assert set(copper) == {("segment", "1.2")}


def cut_one_track_and_fatten_the_others(text):
    [net] = re.findall(r'^  \(net (\d+) "CHANNEL0"\)', text, re.MULTILINE)
    text = re.sub(rf"  \(segment .* \(net {net}\)\)\n", "", text, count=1)
    return text.replace("(width 0.25) (layer", "(width 0.5) (layer")


@pytest.mark.parametrize(
    ("spoil", "messages"),
    [
        (cut_one_track_and_fatten_the_others, ["[unconnected_items]", "[clearance]"]),
        (lambda text: text.replace("(at 119 117", "(at 119 118"), ["its design at U1:"]),
    ],
    ids=["tracks", "sensor moved"],
)
def test_a_spoilt_board_gets_no_gerber_files(kicad, tmp_path, spoil, messages):
    (tmp_path / "module.kicad_pcb").write_text(spoil((BOARDS / "module.kicad_pcb").read_text()))
    out = tmp_path / "out"
    result = kicad("-m", "circuits.boards", "gerbers", "--boards", tmp_path, "--out", out)
    assert result.returncode == 1
    assert all(message in result.stderr for message in messages), result.stderr
    assert not out.exists()


CROSSED_WIRES = """
import sys
from pathlib import Path
from circuits import boards, catalogue
from circuits.design import Design
design = Design("crossed", (30, 20), [], {"F.Cu": "GND", "B.Cu": "GND"}, {"A": 0.7})
design.add("Q", catalogue.MOSFET, (-7, 0), {"G": "A", "S": "B", "D": "GND"})
design.add("Q", catalogue.MOSFET, (7, 0), {"G": "B", "S": "A", "D": "GND"})
boards.write_board(design, Path(sys.argv[1]))
"""


def test_a_new_design_is_placed_routed_and_passes_the_check(kicad, tmp_path):
    result = kicad("-c", CROSSED_WIRES, tmp_path / "crossed.kicad_pcb")
    assert result.returncode == 0, result.stderr
    assert "(segment" in (tmp_path / "crossed.kicad_pcb").read_text()


NO_ROOM_FOR_A_VIA = """
from circuits import boards, catalogue
from circuits.design import Design
design = Design("cramped", (30, 20), [], {"F.Cu": "GND", "B.Cu": "GND"}, {})
design.between("R", catalogue.R_1K, (0, 0), "GND", "A")
design.between("R", catalogue.R_1K, (0, 0), "B", "A")
boards.DESIGNS = {"cramped": lambda: design}
boards.main()
"""


def test_a_pad_that_cannot_reach_its_plane_is_named_with_no_traceback(kicad, tmp_path):
    result = kicad("-c", NO_ROOM_FOR_A_VIA, "route", "--boards", tmp_path)
    assert result.returncode == 1
    assert "no way for GND from (-0.9, 0.0)" in result.stderr
    assert "Traceback" not in result.stderr
    assert not any(tmp_path.iterdir())
