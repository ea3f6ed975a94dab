import pytest

from support.games import kinds, last
from support.menu import go_to
from support.words import player, says, spoken
from tactiboard.model.messages import Cue, Phrase
from tactiboard.model.notation import Face, cells


def topics(table, seat, presses):
    for _ in range(presses):
        table.ask(seat)
    return [notice.fields["topic"] for notice in table.notices[-presses:]]


def test_ask_says_more_with_each_press_and_hints_come_last(table):
    table.put("c4", "PPLP")
    in_order = ["refusal", "last-move", "turn", "tile", "moves", "hint-cell", "hint-tile", "rules"]
    assert topics(table, 1, 9) == [*in_order, "refusal"]
    assert table.notices[5].text == spoken("moves-left.many")


def test_ask_repeats_a_move_that_was_missed(table):
    table.ask(1)
    assert says(table.notices[-1], "played", who=player(2), cell="e5")


def test_hints_can_be_turned_off(table):
    table.select(1, "hints", "off")
    assert topics(table, 1, 5) == ["last-move", "turn", "moves", "rules", "last-move"]


def test_stray_presses_do_not_wipe_a_game(table):
    go_to(table, "games", "new-game")
    table.done(1)
    table.select(1, "game", "connect4")
    assert "new-game" not in kinds(table)
    table.play("c4 LPPP")
    table.select(1, "new-game")
    assert last(table, "chosen").text == f"{spoken('game.connect4')}. {spoken('menu.next-game')}"
    assert last(table, "new-game").text == spoken("new-game", game=Phrase("game.connect4"))
    assert kinds(table)[-2:] == ["turn", "clear"]


def test_the_menu_gives_way_to_a_tile_and_to_silence(table):
    table.menu()
    table.play("c4 LPPP")
    table.menu()
    with table.expect_silence():
        table.wait(119)
    table.wait(2)
    assert table.notices[-1].text == f"{spoken('back-to-game')} {spoken('to-move', who=player(2))}"


@pytest.mark.parametrize("rail", [0, 4095])
@pytest.mark.parametrize("cell", ["a1", "c3", "c4"], ids=["free", "played", "on trial"])
def test_the_menu_outlasts_a_sensor_that_fails_and_recovers(table, cell, rail):
    table.put("c4", "LPPP")
    table.menu()
    for change in (lambda: table.stick_sensor(cell, counts=rail), lambda: table.mend_sensor(cell)):
        change()
        table.wait(3)
    table.menu()
    assert kinds(table) == ["fits", "menu", "fault", "recovered", "menu"]
    assert table.notices[-1].fields["name"] == "sound"


def test_what_is_chosen_is_remembered(tactile_table):
    table = tactile_table()
    table.select(1, "cue_speed_percent", 60)
    table.select(1, "game", "connect4")
    table.select(1, "players", 3)
    table.select(1, "language", "fr")
    with table.switched_off():
        pass
    assert table.notices[0].text == "Prêt pour une partie de Puissance 4."
    assert table.vibrations(3)[:3] == [417, 750, 1167]


def test_the_tour_plays_every_cue(table):
    table.select(1, "tour")
    cues = list(Cue)
    for _ in cues:
        table.ask(2)
    assert [notice.cue for notice in table.notices[-len(cues) :]] == cues


def test_the_board_is_read_out_tile_by_tile(table):
    table.select(1, "read")
    table.ask(1)
    table.ask(1)
    assert [notice.text for notice in table.notices[-2:]] == [
        spoken("read.cell", cell="c3", face=Face.parse("PPPP")),
        spoken("read.cell", cell="e5", face=Face.parse("XXXX")),
    ]


def test_counting_names_the_tile_that_is_missing(tactile_table, tmp_path):
    (few := tmp_path / "few.csv").write_text(
        "face,nw,ne,se,sw\nPPPP,2,2,1,0\nXXXX,2,2,0,1\nLLLP,2,2,0,-1\nDDDP,2,2,-1,0\n"
    )
    table = tactile_table(tiles=few)
    table.play("c3 PPPP")
    table.select(1, "count")
    for face in ("XXXX", "PDDD", "XXXX"):
        table.put("a1", face)
        table.lift("a1")
    table.done(1)
    assert says(table.notices[-1], "count.missing", count=1)
    table.ask(1)
    assert table.notices[-1].text.startswith(spoken("tile", face=Face.parse("LLLP")))


def test_a_whole_board_that_fails_is_said_and_felt_once(table, loudspeaker):
    heard, before = loudspeaker(table), len(table.vibrations(1))
    for cell in cells(6):
        table.stick_sensor(str(cell))
    table.wait(10)
    assert kinds(table) == ["fault"] * 36
    assert heard == [spoken("fault.cells", n=36)]
    assert table.vibrations(1)[before:] == [250] * 5


def test_goodbye_is_the_last_word_even_with_a_tile_out_of_place(table):
    table.lift("c3")
    table.wait(5)
    table.select(1, "shut-down")
    assert kinds(table)[-1] == "shut-down"
