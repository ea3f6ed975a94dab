"""One tile, laid on each cell and turned."""

from itertools import combinations

import pytest

from support.words import doctor_says
from tactiboard.games import GAMES
from tactiboard.model.errors import Failure
from tactiboard.model.notation import Cell
from tactiboard.model.tiles.codes import SPOT_NAMES, rotations, turned
from tactiboard.tools.doctor.bench import Lay
from tactiboard.tools.doctor.wording import listed, phrase

C3 = Cell.parse("c3")


def misheard(change):
    """The builder follows each request as `change` has altered it."""

    def prepare(rig, bench):
        lying = []

        def follow(request):
            cell, code, *_ = change(request)
            rig.follow(Lay(cell, code, tuple(lying)))
            lying[:] = [cell]

        bench.overhear = follow

    return prepare


@pytest.mark.parametrize(
    ("board", "game", "seed"),
    [("hall", "quads", 1), ("hall8", "connect4", 2), ("reed", "quads", 3), ("reed", "connect4", 4)],
)
def test_a_sound_board_gets_no_finding(doctor, board, game, seed):
    result = doctor("walk", board=board, game=game, seed=seed)
    assert result.found == []
    assert not doctor_says(result.text, "walk.again")
    assert doctor_says(result.text, "ok.walk" if board != "reed" else "ok.walk.pad")


@pytest.mark.parametrize("game", ["quads", "connect4"])
@pytest.mark.parametrize(("fault", "kind"), [("deaf", "dead"), ("reversed",) * 2, ("weak",) * 2])
def test_a_sensor_that_misreads_is_named_at_each_spot(doctor, fault, kind, game):
    for seed, (spot, cell) in enumerate(zip(SPOT_NAMES, ["b2", "c2", "c3", "b3"], strict=True)):
        result = doctor("walk", f"{fault}:{cell}.{spot}", seed=seed, game=game, cells="b2-c3")
        assert result.found == [(kind, f"{cell}.{spot}")]
        result = doctor("walk", f"{fault}:pad.{spot}", seed=seed, game=game, board="reed")
        assert result.found == [(kind, f"pad.{spot}")]


@pytest.mark.parametrize(("board", "place"), [("hall", "e6"), ("hall", "f6"), ("reed", "pad")])
@pytest.mark.parametrize("kind", ["swapped", "bridged"])
def test_any_two_sensors_of_a_cell_may_be_mixed_up(doctor, kind, board, place):
    for seed, spots in enumerate(combinations(SPOT_NAMES, 2)):
        pair = [f"{place}.{spot}" for spot in spots]
        result = doctor("walk", f"{kind}:{','.join(pair)}", board=board, seed=seed, cells="e6-f6")
        assert result.found == [(kind, " ".join(pair))]


def test_swaps_and_bridges_between_cells_are_named(doctor):
    result = doctor("walk", "swapped:a1.se,b2.nw", "bridged:c1.sw,d1.nw", cells="a1-d2")
    assert result.found == [("bridged", "c1.sw d1.nw"), ("swapped", "a1.se b2.nw")]
    inputs = listed(phrase("joint", pin=pin, part="U17") for pin in (6, 5))
    assert doctor_says(result.text, "bridged.sensors.remedy", inputs=inputs)


def test_swapped_modules_are_named_with_their_headers(doctor):
    result = doctor("walk", "swapped:M1,M5", cells="c1-d4", seed=5)
    assert result.found == [("swapped", "M1"), ("swapped", "M5")]
    assert doctor_says(result.text, "swapped.module.remedy", header=5, number=1)


@pytest.mark.parametrize(
    ("fault", "kind", "remedy"),
    [
        ("turned:M5", "turned", phrase("turned.remedy", turn=phrase("turn.3"))),
        ("swapped:M5.S0,S1", "crossed", phrase("crossed.remedy", wires=listed([3, 4]))),
        ("swapped:M5.S1,S2", "crossed", phrase("crossed.remedy", wires=listed([4, 5]))),
        ("swapped:M5.S2,S3", "crossed", phrase("crossed.remedy", wires=listed([5, 6]))),
        ("weak:M5", "weak", phrase("weak.module.remedy")),
    ],
)
def test_a_fault_of_a_whole_module_is_one_finding(doctor, fault, kind, remedy):
    result = doctor("walk", fault, cells="c3-d4", seed=6)
    assert result.found == [(kind, "M5")]
    assert remedy in result.text


def test_it_walks_only_the_modules_that_are_there_and_around_a_dead_sensor(doctor):
    others = [f"missing:M{module}" for module in (1, 2, 4, 5, 6, 8, 9, 10)]
    result = doctor("walk", *others, "dead:b1.nw", "reversed:b1.sw")
    assert [each for each in result.found if each[0] != "missing"] == [
        ("dead", "b1.nw"),
        ("reversed", "b1.sw"),
    ]
    assert {lay["place"] for lay in doctor_says(result.text, "walk.lay")} == {
        "a1",
        "b1",
        "a2",
        "b2",
    }


def test_a_cell_that_feels_nothing_runs_out_of_time_and_the_walk_goes_on(doctor):
    deaf = [f"deaf:b1.{spot}" for spot in SPOT_NAMES]
    result = doctor("walk", *deaf, "reversed:c1.ne", cells="a1-c1")
    assert result.found == [("reversed", "c1.ne"), ("unseen", "b1")]


def test_a_wrongly_made_tile_is_blamed_and_not_the_sensors(doctor):
    assert doctor("walk", "reversed:tile03.sw").found == [("wrong-tile", "tile")]


@pytest.mark.parametrize("board", ["hall", "reed"])
@pytest.mark.parametrize("spot", ["nw", "ne", "sw"])
def test_a_tile_that_lacks_a_magnet_is_blamed_too(doctor, board, spot):
    result = doctor("walk", f"missing:tile03.{spot}", board=board, cells="a1-b1")
    assert result.found == [("wrong-tile", "tile")]


@pytest.mark.parametrize(
    ("fault", "found_at_rest"), [("dead:a1.nw", [("dead", "a1.nw")]), ("deaf:a1.se", [])]
)
def test_a_wrong_tile_is_noticed_though_the_first_cell_has_a_fault(doctor, fault, found_at_rest):
    result = doctor("walk", fault, "reversed:tile03.sw", cells="a1-c1")
    assert result.found == [*found_at_rest, ("wrong-tile", "tile")]


def test_a_tile_that_is_upside_down_is_not_taken_for_a_board_that_is(doctor):
    upside_down = [f"reversed:tile03.{spot}" for spot in ("nw", "ne", "sw")]
    assert doctor_says(doctor("walk", *upside_down, cells="a1").text, "wrong-tile.second")
    assert doctor("tiles", *upside_down).found == [("doubled", "36"), ("missing", "03")]


def test_a_tile_laid_on_the_wrong_cell_is_asked_for_again(doctor):
    slips = [Cell.parse("c4")] * 2
    astray = misheard(
        lambda lay: lay._replace(cell=slips.pop()) if lay.cell == C3 and slips else lay
    )
    result = doctor("walk", cells="b3-d3", prepare=astray)
    assert result.found == []
    assert len(doctor_says(result.text, "walk.again")) == 1


@pytest.mark.parametrize("quarters", [1, 2, 3])
def test_a_tile_held_another_way_round_still_finds_the_right_sensors(doctor, quarters):
    always = misheard(lambda lay: lay._replace(code=turned(lay.code, quarters)))
    result = doctor("walk", "swapped:c3.nw,c3.se", cells="b3-c3", prepare=always)
    assert result.found == [("swapped", "c3.nw c3.se")]
    once = misheard(lambda lay: lay._replace(code=turned(lay.code, quarters * (lay.cell == C3))))
    assert doctor("walk", "deaf:c3.ne", cells="b3-c3", prepare=once).found == [("dead", "c3.ne")]


def test_a_tile_turned_anticlockwise_on_the_pad_gets_no_sound_sensor_blamed(doctor):
    def anticlockwise(lay):
        start = GAMES["quads"].tiles.tiles[2].code
        if lay.code not in rotations(start):
            return lay
        return lay._replace(code=turned(start, -rotations(start).index(lay.code)))

    assert doctor("walk", board="reed", prepare=misheard(anticlockwise)).found == []
    found = doctor("walk", "reversed:pad.sw", board="reed", prepare=misheard(anticlockwise)).found
    assert found == [("reversed", "pad.sw")]


def test_a_module_is_traced_to_a_header_outside_the_cells_that_are_checked(doctor):
    assert doctor("walk", "swapped:M0,M9", cells="a1").found == [("swapped", "M0")]


def test_a_builder_who_leaves_gets_no_sensor_blamed(doctor):
    def leave_after_row_1(rig, bench):
        bench.overhear = lambda lay: None if lay.cell.row else rig.follow(lay)

    assert doctor("walk", prepare=leave_after_row_1).found == [
        ("unfinished", phrase("cells-from", count=30, first="a2"))
    ]


def test_ctrl_c_keeps_what_has_been_found(doctor):
    def interrupt_at_c1(lay):
        if lay.cell == Cell.parse("c1"):
            raise KeyboardInterrupt
        return lay

    found = doctor("walk", "deaf:b1.nw", prepare=misheard(interrupt_at_c1)).found
    assert found == [("dead", "b1.nw"), ("unfinished", phrase("cells-from", count=34, first="c1"))]


def test_there_is_no_walk_without_a_working_cell(doctor):
    with pytest.raises(Failure) as failure:
        doctor("walk", "missing:pad", board="reed")
    assert doctor_says(str(failure.value), "error.no-cell.walk")


@pytest.mark.parametrize("board", ["hall", "reader"])
@pytest.mark.parametrize("quarters", range(4))
def test_a_disc_walks_a_board_whichever_edge_is_taped(doctor, board, quarters):
    taped = misheard(lambda request: request._replace(code=turned(request.code, quarters)))
    cells, place = ("b2-c3", "c2") if board == "hall" else (None, "pad")

    def found(*faults):
        return doctor(
            "walk", *faults, board=board, game="othello", cells=cells, prepare=taped
        ).found

    assert found() == []
    assert found(f"reversed:{place}.ne") == [("reversed", f"{place}.ne")]
    assert found(f"deaf:{place}.sw") == [("dead", f"{place}.sw")]
    assert found(f"swapped:{place}.nw,{place}.ne") == [("swapped", f"{place}.nw {place}.ne")]
    assert [kind for kind, _ in found(f"swapped:{place}.nw,{place}.se")] == ["swapped"]
