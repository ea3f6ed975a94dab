"""A board that may be upside down, from the pins to the words."""

import json
from pathlib import Path

import pytest

from support.calibration import calibrated_earlier, teach_sign
from support.games import OPENING, kinds, last, notices_of
from support.internals import hands_of, running
from support.words import says
from tactiboard.boards.kinds import BoardShape
from tactiboard.games import GAMES
from tactiboard.model.notation import Cell, Face
from tactiboard.sim.world import World

DATA = Path(__file__).parents[1] / "data"
NAMED = {"fits", "refused", "played", "shown"}
UPSIDE_DOWN = {"strength": -1}


def stored_gain(home):
    (path,) = home.glob("calibration-*-[68].json")
    return json.loads(path.read_text()).get("gain", [None])[0]


def face_read(table, place, face):
    table.put(place, face)
    return [notice for notice in table.notices if notice.notice in NAMED][-1].face


def own_set(tmp_path, *rows):
    (path := tmp_path / "tiles.csv").write_text("\n".join(["face,nw,ne,se,sw", *rows]))
    return path


@pytest.mark.parametrize("strength", [1, -1])
@pytest.mark.parametrize(
    "options",
    [("--game", "four"), ("--game", "four", "--coach"), ("--board", "reed"), ("--board", "reader")],
    ids=" ".join,
)
def test_a_board_of_unknown_sign_plays_nothing(command, options, strength):
    pad = "put pad DPXP\nlift pad\n" if "--board" in options else ""
    script = pad + ("" if "reader" in options else "put c3 DPXP\n") + "done 1\n" * 3 + "wait 200\n"
    flaw = f"strength={strength}"
    outcome = command("simulate", "--json", "--flaw", flaw, *options, typed=script)
    assert not any(notice.get("face") for notice in outcome.notices())
    assert outcome.notices("played", "welcome") == []
    assert says(outcome.notices("calibrate")[0]["text"], "calibrate.unsigned")


@pytest.mark.parametrize("strength", [1, -1, 0.45, -1.9])
@pytest.mark.parametrize("board", ["hall", "reed", "reader"])
def test_it_is_learned_from_any_tile_and_kept(tactile_table, home, board, strength):
    table = tactile_table("connect4", board=board, home=home, flaws={"strength": strength})
    place = "c3" if board == "hall" else "pad"
    teach_sign(table, place, "RRRY")
    assert stored_gain(home) == pytest.approx(strength, rel=0.2)
    assert not {"warning", "unseated"} & set(kinds(table))
    assert face_read(table, place, "VVYB") == "VVYB"
    table.lift(place)
    with table.switched_off():
        pass
    assert face_read(table, place, "RRRY") == "RRRY"


@pytest.mark.parametrize("game", ["quads", "connect4"])
def test_every_tile_is_among_the_two_that_are_offered(tactile_table, game):
    table = tactile_table(game, flaws={"strength": -0.7, "spread": 0.2})
    for number, (face, _) in enumerate(GAMES[game].tiles.tiles):
        cell = Cell(number % 6, number // 10)
        hands_of(table).put(cell, face)
        guesses = running(table).controller.senses.guesses(cell)
        assert len(guesses) == 2
        assert guesses[face] == pytest.approx(-0.7, rel=0.35)
        hands_of(table).sweep([cell])


def test_the_second_seat_hears_the_tile_from_its_own_side(tactile_table):
    table = tactile_table("connect4", flaws={})
    table.put("c3", "RRRY")
    heard = []
    for seat in (1, 1, 2):
        table.ask(seat)
        heard.append(table.notices[-1])
    assert heard[0].face == heard[2].face == "RRRY"
    assert heard[0].text != heard[2].text


@pytest.mark.parametrize("face", ["PPPP", "DPXP"], ids=["no twin", "twin"])
@pytest.mark.parametrize("asks", [0, 1, 2, 3])
def test_pressing_out_of_habit_stores_nothing(tactile_table, home, face, asks):
    table = tactile_table(home=home, flaws=UPSIDE_DOWN)
    table.put("c3", face)
    for _ in range(6):
        for _ in range(asks):
            table.ask(1)
        table.done(1)
    assert stored_gain(home) is None


def test_a_tile_that_is_not_pressed_in_is_not_offered(tactile_table, home):
    table = tactile_table(home=home, flaws=UPSIDE_DOWN)
    table.perch("c3", "PPPP")
    table.wait(1)
    table.ask(1)
    assert table.notices[-1].reason == "no-guess"


def test_an_owner_of_another_game_is_led_to_choose_it(tactile_table, home):
    table = tactile_table(home=home, flaws=UPSIDE_DOWN, coach=True)
    table.put("c3", "PPPP")
    assert says(table.notices[-1], "calibrate.other-game")
    table.menu()
    table.select(1, "game", "connect4")
    table.lift("c3")
    teach_sign(table, "c3", "GGVR")
    assert stored_gain(home) < 0


@pytest.mark.parametrize(
    "rows",
    [("RRRY,2,1,1,1",), ("RRRY,2,1,2,0", "GGGV,-2,-1,-2,0"), ("RRRY,2,2,1,0", "GGGV,-2,-2,0,-1")],
    ids=["one tile", "twins", "negated and mirrored"],
)
@pytest.mark.parametrize("by_menu", [False, True])
def test_a_set_of_very_few_tiles_will_do(tactile_table, home, tmp_path, rows, by_menu):
    table = tactile_table("connect4", tiles=own_set(tmp_path, *rows), home=home, flaws=UPSIDE_DOWN)
    if by_menu:
        table.select(1, "calibrate")
        table.wait(1)
        for _ in range(2):
            if face := table.notices[-1].fields.get("face"):
                table.put("a1", face)
                table.wait(1)
                table.lift("a1")
        table.done(1)
    else:
        teach_sign(table, "a1", "RRRY")
    assert face_read(table, "c3", "RRRY") == "RRRY"


def test_a_tile_with_a_twin_is_not_enough_to_set_the_sign(tactile_table, home, tmp_path):
    twins = own_set(tmp_path, "RRRY,2,2,1,0", "VVYB,0,-2,-2,-1")
    table = tactile_table("connect4", tiles=twins, home=home, flaws={})
    table.select(1, "calibrate")
    table.wait(1)
    table.put("a1", "VVYB")
    table.wait(1)
    table.done(1)
    assert (table.notices[-1].reason, stored_gain(home)) == ("unconfirmed", None)


def test_a_recording_replays_the_same_and_without_its_sign_as_usual(tactile_table, tmp_path):
    table = tactile_table(flaws={}, coach=True, record=(path := tmp_path / "game.jsonl"))
    teach_sign(table, "c3", "PPPP")
    table.play(*OPENING)
    first = list(table.notices)
    with table.switched_off():
        assert tactile_table.replay(path).notices == first
        header, *lines = path.read_text().splitlines()
        header = {key: value for key, value in json.loads(header).items() if key != "unsigned"}
        path.write_text("\n".join([json.dumps(header), *lines]))
        assert notices_of(tactile_table.replay(path), "fits")[0].t < last(table, "back").t


@pytest.mark.parametrize("ending", ["done", "waiting"])
def test_a_calibration_in_an_older_recording_replays_to_the_same_moves(command, ending):
    outcome = command("replay", "--json", DATA / "calibrating" / f"ended-by-{ending}.jsonl.gz")
    assert outcome.moves() == ["c3 GGVR"]


def test_a_file_with_only_a_zero_says_nothing_of_the_sign(tactile_table, home):
    home.mkdir()
    zero = World(BoardShape()).hall_counts().tolist()
    (home / "calibration-hall-6.json").write_text(json.dumps({"calibration": 1, "zero": zero}))
    table = tactile_table(home=home, flaws={})
    table.put("c3", "PPPP")
    assert not {"warning", *NAMED} & set(kinds(table))
    assert says(notices_of(table, "calibrate")[0], "calibrate.unsigned")


@pytest.mark.parametrize(
    ("strength", "moves", "goes_on"),
    [
        (1, ["c3 RRRY", "c4 YYGW"], True),
        (1, ["c3 RRRY", "c4 YYYG"], False),  # An inverted board may have saved these as twins.
        (-1, ["c3 RRRY", "c4 YYYG"], True),
        (-1, ["c3 RRRY"], False),
    ],
)
def test_a_resumed_game_gives_the_sign_only_if_it_is_proof(
    tactile_table, home, strength, moves, goes_on
):
    calibrated_earlier(home, gain=strength)
    table = tactile_table("connect4", size=6, home=home, flaws={"strength": strength})
    table.play(*moves)
    with table.switched_off():
        (home / "calibration-hall-6.json").unlink()
    table.wait(3)
    if not goes_on:
        assert says(last(table, "calibrate"), "calibrate.unsigned")
        teach_sign(table, "a1", "GGVR")
    hands_of(table).put(Cell.parse("d3"), Face("VVYB"))
    assert [n.face for n in table.notices if n.notice in NAMED] == ["VVYB"]
    assert not {"warning", "repair"} & set(kinds(table))
