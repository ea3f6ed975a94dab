import re
import sys
from xml.etree import ElementTree

import pytest

from support.meshes import loaded, needs_supports
from tactiboard.boards.kinds import HALL
from tactiboard.cli import run
from tactiboard.games import GAMES
from tactiboard.tools.parts import sheets
from tactiboard.tools.parts.tile import Lids

OWN_SET = "face;nw;ne;se;sw\nRYGV/turn;1;-2;0;2\nRYGV/turn;2;2;1;0\n"


@pytest.fixture
def own_tiles(tmp_path):
    path = tmp_path / "my tiles.csv"
    path.write_text(OWN_SET)
    return ["--game", "connect4", "--tiles", str(path), "--board", "reed"]


def names(folder):
    return sorted(path.name for path in folder.iterdir())


def test_the_full_set_is_watertight_fits_a_small_bed_and_needs_no_supports(tmp_path, capsys):
    out = tmp_path / "new" / "parts"
    assert run(["parts", "--out", str(out)]) == 0
    counts = {folder.name: len(list(folder.glob("*.stl"))) for folder in out.iterdir()}
    assert counts == {
        "reader": 11,
        "board-hall-6x6": 27,
        "board-hall-8x8": 32,
        "board-reed-6x6": 27,
        "tiles-quads-hall": 36,
        "tiles-quads-reed": 36,
        "tiles-connect4-hall": 55,
        "tiles-connect4-reed": 55,
        "tiles-othello-hall": 2,
        "tiles-chess-hall": 12,
        "carriers-chess-hall": 12,
        "tiles-checkers-hall": 4,
        "carriers-checkers-hall": 4,
    }
    assert {"base-x16.stl", "seat-tub-x4.stl"} < set(names(out / "board-hall-8x8"))
    assert {"reed-plate-x9.stl", "seat-tub-x2.stl"} < set(names(out / "board-reed-6x6"))
    said, progress = capsys.readouterr()
    assert "Left out: the tiles of othello have two sides, and a reed" in said
    assert "Left out: chess needs a board of size 8, and does not fit the 6×6 reed" in said
    assert said.count("Left out: draughts needs a board of size 10, and no Hall board") == 1
    assert all(folder in progress for folder in counts)
    for path in out.glob("*/*.stl"):
        mesh = loaded(path.read_bytes())
        assert mesh.is_volume, path
        assert max(mesh.extents) <= 170, path
        assert mesh.bounds[0, 2] == 0, path
        assert not needs_supports(mesh), path


def test_an_own_set_gets_a_file_for_each_tile_and_old_tiles_are_kept_but_pointed_out(
    own_tiles, tmp_path, capsys
):
    folder = tmp_path / "out" / "own-tiles-connect4-reed"
    folder.mkdir(parents=True)
    for old in ("03-RRRY.stl", "faces-2.svg"):
        (folder / old).write_text("old")
    assert run(["parts", "--out", str(folder.parent), *own_tiles]) == 0
    assert names(folder.parent) == ["board-reed-6x6", folder.name]
    tiles = ["01-RYGV-turn.stl", "02-RYGV-turn.stl", "03-RRRY.stl"]
    assert names(folder) == [*tiles, "assembly.html", "faces-1.svg", "faces-2.svg"]
    assert f"still in {folder}: 03-RRRY.stl, faces-2.svg\n" in capsys.readouterr().err
    sheet = (folder / "assembly.html").read_text()
    assert "2 tiles take 8 N35 discs" in sheet
    assert "before the layer at 8.75 mm." in sheet
    assert re.findall("<tr><td>(.*?)<td>(.*?)<td>([^<]*)", sheet)[:4] == [
        ("centre", "1 mm", "+ north"),
        ("back right", "2.5 mm", "− south"),
        ("front left", "2.5 mm", "+ north"),
        ("back left", "6.5 mm", "+ north"),
    ]


def test_a_reader_gets_its_pad_and_the_hall_boards_tiles_and_no_board(own_tiles, tmp_path):
    out = tmp_path / "out"
    assert run(["parts", "--out", str(out), *own_tiles, "--board", "Reader"]) == 0
    assert names(out) == ["own-tiles-connect4-hall", "reader"]
    assert {"reader-pad.stl", "magnet-jig.stl"} < set(names(out / "reader"))


def test_a_game_that_borrows_its_tiles_gets_those_of_their_owner(tmp_path):
    options = ["--game", "four", "--board", "reader", "--blank-lids"]
    assert run(["parts", "--out", str(tmp_path), *options]) == 0
    assert names(tmp_path) == ["blank-tiles-quads-hall", "reader"]


def test_an_own_set_is_checked_by_the_game_that_is_named_and_not_by_its_tiles_owner(
    tmp_path, capsys
):
    path = tmp_path / "tiles.csv"
    command = ["parts", "--out", str(tmp_path), "--tiles", str(path), "--board", "reader"]
    path.write_text("face,nw,ne,se,sw\nPPPP,2,2,1,0\nXXXX,2,2,0,1\n")
    assert run([*command, "--game", "four"]) == 2
    assert "four needs tiles for both players" in capsys.readouterr().err
    path.write_text("face,nw,ne,se,sw\nLLLL,2,2,1,0\nDDDD,2,2,0,1\n")
    assert run([*command, "--game", "four"]) == 0
    assert names(tmp_path / "own-tiles-quads-hall")[:2] == ["01-LLLL.stl", "02-DDDD.stl"]


def test_with_a_laser_the_large_parts_are_drawn_for_its_kerf_and_the_rest_is_printed(
    own_tiles, tmp_path, capsys
):
    options = ["--laser", "--kerf", "0.3", "--thickness", "2.8", "--board", "hall", "--size", "6"]
    assert run(["parts", "--out", str(tmp_path), *own_tiles, *options]) == 0
    assert "a sheet of 2.8 mm and a kerf of 0.3 mm" in capsys.readouterr().out
    folder = tmp_path / "board-hall-6x6-laser"
    drawn = ["base", "film-x9", "grid", "hub-box", "menu-tub", "rim", "seat-tub-x4", "tray-x4"]
    for kind in ("svg", "dxf"):
        assert sorted(path.stem for path in folder.glob(f"*.{kind}")) == drawn
    assert 'width="352.3mm"' in (folder / "base.svg").read_text()
    printed = {path.stem.split("-")[0] for path in folder.glob("*.stl")}
    assert printed == {"labels", "seat", "menu", "tall", "magnet"}
    for mesh in (loaded(path.read_bytes()) for path in folder.glob("*.stl")):
        assert mesh.is_volume
        assert not needs_supports(mesh)


def test_split_colours_keep_their_places_in_the_tile(own_tiles, tmp_path):
    assert run(["parts", "--out", str(tmp_path), "--split-colours", *own_tiles]) == 0
    files = (tmp_path / "own-tiles-connect4-reed").glob("01-*")
    meshes = {path.stem.split("-")[-1]: loaded(path.read_bytes()) for path in files}
    assert all(mesh.is_volume for mesh in meshes.values())
    assert {ink: tuple(mesh.bounds[:, 2]) for ink, mesh in meshes.items()} == {
        "black": (0, 8.5),
        **dict.fromkeys(("red", "yellow", "green", "violet", "white"), (8.5, 9.5)),
    }
    sheet = (tmp_path / "own-tiles-connect4-reed" / "assembly.html").read_text()
    assert "change colour" not in sheet
    assert "a file for each colour" in sheet


def test_blank_lids_go_in_a_folder_of_their_own_and_have_no_relief(own_tiles, tmp_path):
    assert run(["parts", "--out", str(tmp_path), "--blank-lids", *own_tiles]) == 0
    folder = tmp_path / "own-blank-tiles-connect4-reed"
    mesh = loaded((folder / "01-RYGV-turn.stl").read_bytes())
    assert mesh.is_volume
    assert not needs_supports(mesh)
    assert mesh.bounds[1, 2] == 8.5
    sheet = (folder / "assembly.html").read_text()
    assert "change colour" not in sheet
    assert "where the arrow" in sheet


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--game", "quad"], "did you mean 'quads'"),
        (["--board", "reed", "--size", "8"], "a reed board has size 6, not 8"),
        (["--blank-lids", "--split-colours"], "blank lids have one colour"),
        (["--kerf", "0.2"], "go with --laser"),
        (["--laser", "--kerf", "2"], "--kerf takes 0 to 0.5 mm, not 2"),
        (["--laser", "--kerf", "nan"], "--kerf takes 0 to 0.5 mm, not nan"),
        (["--laser", "--thickness", "6"], "--thickness takes 2.6 to 3.4 mm, not 6"),
        (["--board", "reader", "--laser"], "a reader is one printed pad"),
        (["--game", "draughts"], "no Hall board is so large; play it with your own pieces"),
        (["--game", "chess", "--size", "6"], "size 8, and does not fit the 6×6 Hall board"),
        (["--base", "38"], "--base takes 12 to 32 mm, not 38"),
        (["--peg", "9"], "--peg takes 2 to 8 mm, not 9"),
        (["--size", "7"], "has size 6 or 8, not 7"),
        (["--tiles", "absent.csv"], "cannot read absent.csv"),
        (["--tiles", "connect4.csv"], "line 2: RYGV/turn is no face of quads"),
    ],
)
def test_bad_input_is_named_before_anything_is_written(
    options, message, tmp_path, monkeypatch, capsys
):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "connect4.csv").write_text(OWN_SET)
    assert run(["parts", "--out", "out", *options]) == 2
    assert message in capsys.readouterr().err
    assert not (tmp_path / "out").exists()


def test_a_folder_that_cannot_be_made_is_named(tmp_path, capsys):
    (tmp_path / "file").touch()
    assert run(["parts", "--out", str(tmp_path / "file" / "out")]) == 1
    assert f"cannot write to {tmp_path / 'file' / 'out'}" in capsys.readouterr().err


def test_without_the_extra_it_says_what_to_install(tmp_path, monkeypatch, capsys):
    for name in [name for name in sys.modules if name.startswith("tactiboard.tools.parts")]:
        monkeypatch.delitem(sys.modules, name)
    monkeypatch.delattr("tactiboard.tools.parts", raising=False)
    monkeypatch.setitem(sys.modules, "manifold3d", None)
    assert run(["parts", "--out", str(tmp_path)]) == 1
    assert 'pip install ".[parts]"' in capsys.readouterr().err


@pytest.mark.parametrize("game", GAMES)
def test_the_flat_faces_are_full_size_and_every_tile_is_on_a_page_and_on_the_sheet(game):
    tiles = GAMES[game].tiles
    labels = []
    for page in map(ElementTree.fromstring, sheets.face_pages(game, tiles)):
        _, _, width, height = page.get("viewBox").split()
        assert (page.get("width"), page.get("height")) == (f"{width}mm", f"{height}mm")
        for group in page.findall("{*}g"):
            x, y = map(float, re.fullmatch(r"translate\((.*)\)", group.get("transform"))[1].split())
            assert 22 < x < float(width) - 22
            assert 22 < y < float(height) - 22
            labels.append(group.find("{*}text").text)
    fronts = [label for label in labels if not label.endswith(", back")]
    different = dict.fromkeys(tiles.tiles)
    assert [label[3:] for label in fronts] == [str(t.face).replace("/", "-") for t in different]
    assert len(labels) == sum(len(tiles.sides(tile)) for tile in different)
    assert re.findall("<h2>(.*?)<", sheets.assembly_sheet(game, tiles, HALL, Lids.RELIEF)) == fronts
