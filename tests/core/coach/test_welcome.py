import pytest

from support.games import kinds, last
from support.internals import match_of, perform
from support.words import says, spoken


@pytest.mark.parametrize(
    ("button", "said"),
    [
        ("done 2", spoken("welcome.done", seat=2)),
        ("ask 1", spoken("welcome.ask", seat=1)),
        ("menu", spoken("welcome.menu")),
    ],
)
def test_the_first_press_is_named(coached, button, said):
    table = coached()
    assert kinds(table) == ["ready", "turn", "welcome"]
    perform(table, button)
    assert table.notices[-1].text.startswith(said)


def test_two_presses_reach_the_course(coached):
    perform(table := coached(), "menu", "done 2")
    assert (table.notices[-1].notice, table.notices[-1].to) == ("course", [2])


def test_three_presses_reach_an_easy_game_from_either_seat(coached):
    perform(table := coached(), "ask 2", "ask 2", "done 2")
    assert last(table, "computer").seat == 1
    assert says(last(table, "new-game"), "goal")


def test_three_presses_reach_a_game_for_two(coached):
    perform(table := coached(computers=[2]), "done 1", "ask 1", "ask 1")
    table.play("c3 PPPP", "e5 XXXX")
    assert "computer" not in kinds(table)


def test_a_visitors_easy_game_is_not_kept_for_the_next_day(coached):
    perform(table := coached(), "ask 1", "ask 1", "done 1")
    with table.switched_off():
        pass
    table.play("c3 PPPP", "e5 XXXX")
    assert "computer" not in kinds(table)


def test_somebody_at_a_seat_that_the_game_lacks_is_sent_to_another(coached):
    perform(table := coached(), "ask 4", "ask 4", "done 4")
    assert "seats 1 and 2" in table.notices[-1].text
    perform(table, "done 1")
    assert last(table, "turn").seat == 1


def test_menu_twice_opens_the_menu(coached):
    perform(table := coached(), "menu", "menu")
    assert table.notices[-1].fields["name"] == "games"


@pytest.mark.parametrize("board", ["hall", "reed"])
@pytest.mark.parametrize("presses", [[], ["done 1"], ["done 1", "ask 1"]])
def test_whoever_lays_a_tile_is_not_held_up(coached, board, presses):
    perform(table := coached(board=board), *presses)
    table.play("c3 PPPP")
    assert last(table, "turn").seat == 2


def test_clearing_the_board_after_a_game_offers_the_next(coached):
    table, moves = coached(game="four", variants=["three"]), ["a1", "a2", "b1", "b2", "c1"]
    faces = ["LPPP", "DPPP", "LXXX", "DXXX", "LLPP"]
    table.play(*map(" ".join, zip(moves, faces, strict=True)))
    since = len(table.notices)
    for cell in moves:
        table.lift(cell)
    assert kinds(table, since) == ["new-game", "turn", "welcome"]
    table.play("b2 LPPP")


def test_without_the_coach_nobody_is_greeted_or_reminded(table_with):
    table = table_with()
    table.put("c3", "PPPP")
    table.wait(45)
    assert kinds(table) == ["ready", "turn", "fits"]
    assert table.notices[-1].text == spoken("fits", cell="c3")


@pytest.mark.parametrize(("options", "is_coached"), [([], False), (["--coach"], True)])
def test_the_coach_is_for_people_and_not_for_pipes(command, options, is_coached):
    assert bool(says(command("simulate", *options).out, "welcome")) == is_coached


@pytest.mark.parametrize(
    ("options", "level"), [({}, 1), ({"computers": [2], "level": 3}, 3), ({"computers": [2]}, 2)]
)
def test_a_level_that_was_chosen_holds_and_is_said(coached, options, level):
    perform(table := coached(**options), "ask 1", "ask 1", "done 1")
    assert match_of(table).level == level
    assert f"Level {level}" in last(table, "new-game").text


@pytest.mark.parametrize(("press", "item"), [("done 1", "game"), ("ask 1", "level")])
def test_after_a_game_the_welcome_offers_another_game_or_level(coached, press, item):
    table = coached(computers=[2])
    table.play("c3 PPPP")
    table.select(1, "resign")
    table.lift("c3")
    assert kinds(table)[-1] == "welcome"
    perform(table, "ask 1", press)
    assert table.notices[-1].fields["name"] == item
