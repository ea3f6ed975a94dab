"""A newcomer with no board and only a gamepad, who can type nothing."""

import re

import pytest

from support.games import kinds, last
from support.internals import submit
from support.words import named, says
from tactiboard.games import GAMES, Cell, Face
from tactiboard.model.events import Gamepads
from tactiboard.model.messages import Phrase


def with_gamepads(tactile_table, game, seats=(1, 2), **options):
    table = tactile_table(game, board="none", **options)
    submit(table, Gamepads(seats))
    table.notices.clear()
    return table


def choose(table, name):
    cell = Cell.parse(str(name))
    table.type(1, "<" * 10 + "v" * 10 + ">" * cell.column + "^" * cell.row + "=")


def make(table, game, told):
    """Makes the move of that notice, and describes its tile for as long as it is asked to."""
    if None in told.fields["changes"].values():
        origin = re.match(r"[a-h]\d|\d+", told.move)[0]
        choose(table, {str(n): cell for cell, n in game.squares.items()}.get(origin, origin))
    choose(table, told.cell)
    while table.notices[-1].notice == "menu":
        asked = table.notices[-1].text
        wanted = next(
            feature.answer
            for place, feature in enumerate(game.features(Face.parse(told.face)))
            if table.notices[-1].fields["item"] == feature.question
            and (place > 3 or named(Phrase(f"place.{place}"), game.name) in asked)
        )
        for _ in range(6):
            if named(wanted, game.name).lower() in table.notices[-1].text.lower():
                break
            table.ask(1)
        table.done(1)


def words_of_a_keyboard(table):
    return re.findall(
        r"(?i)\b(?:type|enter|key|digits?)\b", " ".join(n.text for n in table.notices)
    )


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_the_course_leads_to_a_first_game_and_never_speaks_of_a_keyboard(tactile_table, game):
    table = with_gamepads(tactile_table, game.name, coach=True)
    table.select(1, "course")
    table.ask(1)
    for _ in range(100):
        if (told := table.notices[-1]).notice != "course":
            break
        if "left button" not in told.text:
            table.done(1)
        elif "changes" in told.fields:
            make(table, game, told)
            table.done(1)
        elif "cell" in told.fields:
            choose(table, told.cell)
        else:
            table.ask(1)
    table.wait(60)
    assert "new-game" in kinds(table)
    assert not words_of_a_keyboard(table)


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_a_puzzle_is_solved(tactile_table, game):
    table = with_gamepads(tactile_table, game.name)
    table.select(1, "practice", "win")
    while "aim" not in table.notices[-1].fields:
        table.done(1)
    for _ in range(3):
        table.ask(1)
    make(table, game, table.notices[-1])
    table.done(1)
    assert [n.fields["solved"] for n in table.notices if "solved" in n.fields] == [True]
    assert not words_of_a_keyboard(table)


def test_each_seat_is_told_of_its_own_keys(tactile_table):
    table = with_gamepads(tactile_table, "four", seats=(2,))
    table.done(1)
    assert says(last(table, "declined"), "type.cell")
    table.play("c3 LLLP")
    table.done(2)
    assert says(last(table, "declined"), "type.cell.gamepad")


def test_a_chosen_piece_is_given_up_by_one_press(tactile_table):
    table = with_gamepads(tactile_table, "chess")
    choose(table, "e2")
    table.type(1, ".")
    assert says(table.notices[-1], "typed.withdrawn")
    choose(table, "d2")
    table.done(1)
    assert says(last(table, "declined"), "typed.unfinished.gamepad")
