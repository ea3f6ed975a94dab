"""Letting a device in with a press, and saying the console's address."""

import pytest

from support.games import kinds, notices_of
from support.internals import submit
from support.words import says, spoken
from tactiboard.model.events import ConsoleAddress, NewGame, PairDevice


def ask_to_pair(table, seat, word=1, after_s=4):
    """Seat None is the facilitator. A table that was touched a moment ago is too busy to ask."""
    table.wait(after_s)
    submit(table, PairDevice(seat, word))


def outcomes(table):
    return [notice.fields["outcome"] for notice in notices_of(table, "pairing")]


def test_a_seat_is_given_on_its_own_done_while_the_others_play_on(table):
    ask_to_pair(table, 2, word=3)
    assert says(table.notices[-1], "pairing.asked.seat", seat=2, word="judo")
    table.ask(1)
    table.play("c4 LPPP")
    assert outcomes(table) == ["asked"]
    table.done(2)
    assert outcomes(table) == ["asked", "admitted"]
    assert table.notices[-1].notice == "pairing"
    table.done(2)
    assert table.notices[-1].notice == "declined"


def test_the_facilitator_is_let_in_by_menu_alone(table):
    ask_to_pair(table, None)
    table.done(1)
    assert outcomes(table) == ["asked"]
    table.menu()
    assert table.notices[-1].text == spoken("pairing.admitted.facilitator")


@pytest.mark.parametrize("seat", [1, None])
def test_ask_refuses_and_so_does_a_minute_of_silence(table, seat):
    ask_to_pair(table, seat)
    table.ask(1)
    ask_to_pair(table, seat)
    table.wait(61)
    table.done(1)
    table.menu()
    assert outcomes(table) == ["asked", "refused", "asked", "expired"]


def test_a_press_that_is_meant_for_the_game_lets_nobody_in(table):
    ask_to_pair(table, 1)
    table.put("c4", "LPPP")
    table.done(1)
    assert "played" in kinds(table)
    table.put("a1", "DDDP")
    ask_to_pair(table, 2)
    table.menu()
    ask_to_pair(table, None, after_s=1)
    table.menu()
    assert outcomes(table) == ["asked", "busy", "busy"]


def test_menu_says_the_address_as_a_name_and_as_numbers(table):
    submit(table, ConsoleAddress("tactiboard-2.local", "10.0.0.15", 8470))
    table.select(1, "address")
    table.ask(1)
    name, numbers = (notice.text for notice in table.notices[-2:])
    assert name.startswith("Open tactiboard dash 2 dot local, colon 8470.")
    assert numbers == "Open 10 dot 0 dot 0 dot 15, colon 8470."
    table.menu()
    assert table.notices[-1].notice == "back"


@pytest.mark.parametrize(
    ("address", "said"),
    [
        (ConsoleAddress("tactiboard.local", "10.0.0.5", 80), "Open tactiboard dot local."),
        (ConsoleAddress(), spoken("address.no-network")),
        (ConsoleAddress(is_local=True), spoken("address.local")),
    ],
)
def test_the_address_is_what_a_phone_needs_or_why_there_is_none(table, address, said):
    submit(table, address)
    table.select(1, "address")
    assert table.notices[-1].text.startswith(said)


def test_a_new_game_from_the_menu_keeps_the_names(tactile_table):
    table = tactile_table()
    submit(table, NewGame(("Amina", "Ben")))
    table.select(1, "new-game")
    assert table.notices[-1].text.startswith("Amina, lay")
