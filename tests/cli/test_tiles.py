import pytest

from tactiboard.cli import run
from tactiboard.games import GAMES
from tactiboard.model.errors import BadInput
from tactiboard.model.tiles.files import read_tiles

TIDY = "face,nw,ne,se,sw\nRRRY,2,2,1,0\nRYYB/turn,2,-2,0,-1\n"


@pytest.fixture
def path(tmp_path):
    return tmp_path / "deck.csv"


@pytest.mark.parametrize(
    "untidy",
    [
        TIDY.encode("utf-8-sig"),
        TIDY.replace(",", "\t").replace("\n", "\r\n").encode("utf-16"),
        f"Jeu de la ludothèque;;\n\n{TIDY.replace(',', ';').replace('2', '2,0')}".encode("cp1252"),
        TIDY.swapcase().replace(",", " , ").replace("\n", " # checked\n\n").encode(),
        b'sw,note,se,ne,nw,face\n0,"worn, a bit",1,2,2,RRRY\n-1,,0,-2,2.0,RYYB/turn\n,,,,,\n',
    ],
)
def test_a_set_reads_the_same_however_it_was_saved(path, untidy):
    path.write_bytes(untidy)
    tiles = GAMES["connect4"].read_tiles(path).tiles
    assert [(str(face), code) for face, code in tiles] == [
        ("RRRY", (2, 2, 1, 0)),
        ("RYYB/turn", (2, -2, 0, -1)),
    ]


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("GGGV,0,2,2,1", "its code is that of line 2"),
        ("GGGV,2,2,2,0", "unsafe code"),
        ("GGGV,2,3,0,0", "ne is '3', but a level is"),
        ("GGGV,2,0,2,0,1,0,0,0", "a number such as 2,0 needs quotes"),
        ("GGGQ,2,1,2,0", "GGGQ is no face of connect4"),
        ("GGGV/flip,2,1,2,0", "unknown bonus 'flip'"),
        ("GGGV", "`tactiboard tiles assign` gives it a code"),
        ('"GGGV,2,1,2,0', "never closed"),
    ],
)
def test_a_bad_row_is_refused_with_its_line_and_cause(command, path, row, cause):
    path.write_text(f"{TIDY}{row}\n")
    message = command("simulate", "--game", "connect4", "--tiles", path).refusal()
    assert "deck.csv, line 4: " in message
    assert cause in message


def test_assigning_fills_in_safe_codes_and_keeps_all_else(command, path):
    path.write_text("My box\nface;nw;ne;se;sw;note\nGGGV;;;;;new\nRRRY;2;2;1;0;printed\nGGGV\n")
    assert "New codes: 2" in command("tiles", "assign", path, "--game", "connect4").out
    title, _, first, second, _ = path.read_text().splitlines()
    assert (title, second, first[-4:]) == ("My box", "RRRY;2;2;1;0;printed", ";new")
    assert len(GAMES["connect4"].read_tiles(path).face_of) == 3 * 4
    assert "unchanged" in command("tiles", "assign", path, "--game", "connect4").out


def test_assigning_never_overwrites_another_file(command, path, tmp_path):
    path.write_text("face\nGGGV\n")
    (other := tmp_path / "printed.csv").write_text(TIDY)
    assert (
        "exists" in command("tiles", "assign", path, "--game", "connect4", "--out", other).refusal()
    )
    assert other.read_text() == TIDY


def test_quads_needs_its_two_neutral_tiles(command, path):
    path.write_text("face,nw,ne,se,sw\nPPPP,2,2,1,0\n")
    assert "two neutral tiles" in command("simulate", "--tiles", path).refusal()


def test_a_saved_game_keeps_its_own_tiles_when_their_file_is_gone(command, path):
    path.write_text(TIDY.replace("RRRY", "WWWW"))
    command("simulate", "--game", "connect4", "--tiles", path, typed="put d4 WWWW\ndone 1\n")
    path.unlink()
    assert "after 1 move." in command("simulate", "--resume").out
    assert command("simulate", "--json", typed=command("games", "export", 1).out).moves() == [
        "d4 WWWW"
    ]


def test_discs_get_one_code_that_is_safe_both_ways_up(path):
    path.write_text("face\n" + "black-disc\n" * 64)
    assert run(["tiles", "assign", str(path), "--game", "othello"]) == 0
    assert GAMES["othello"].read_tiles(path) == GAMES["othello"].tiles


def test_no_code_is_given_out_that_is_the_back_of_another(path):
    fronts = [f"front-{letter}" for letter in "abcdefghijklmnopq"]
    backs = {front: front.replace("front", "back") for front in fronts}
    plain = [f"plain-{a}{b}" for a in "abcdef" for b in "abcd"]
    path.write_text("\n".join(["face", *plain, *fronts[:16]]))
    tiles = read_tiles(path, lambda face: None, assign=True, backs=backs)
    tiles.require_readable()
    assert len(set(tiles.face_of.values())) == 24 + 2 * 16
    path.write_text("\n".join(["face", *fronts]))
    with pytest.raises(BadInput, match="none is left for front-q"):
        read_tiles(path, lambda face: None, assign=True, backs=backs)


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("black-disc,2,2,1,0", "only a code with four magnets"),
        ("black-disc,-2,-2,-1,-2", "that of line 2, turned or as it is, and reads as white-disc"),
        ("white-disc,,,,", "list it as black-disc"),
    ],
)
def test_a_disc_that_could_show_a_wrong_colour_is_refused_with_its_line(path, capsys, row, cause):
    path.write_text("face,nw,ne,se,sw\n" + "black-disc,2,1,1,1\n" * 63 + row)
    assert run(["tiles", "assign", str(path), "--game", "othello"]) == 2
    said = capsys.readouterr().err
    assert "line 65" in said
    assert cause in said
