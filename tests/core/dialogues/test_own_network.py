"""MENU gives the name and password of the table's own Wi-Fi, to those at the table only."""

import re

import pytest

from support.fingertip import Fingertip
from support.internals import running, submit
from support.menu import go_to
from tactiboard.cli.options import Options
from tactiboard.cli.screen import Screen
from tactiboard.model.events import ConsoleAddress, OwnNetwork
from tactiboard.output.router import PUBLIC, TABLE, Audience

ADDRESS = ConsoleAddress(
    "tactiboard.local", "10.42.0.1", 80, own_network=OwnNetwork("0471", "938207615549")
)


def go_through(table):
    submit(table, ADDRESS)
    table.select(1, "address")
    for _ in range(5):
        table.ask(2)


def gives_it_away(text):
    return bool(re.search(r"9\W*3\W*8\W*2|0\W+7\W+6\W+1|5\W+5\W+4\W+9", text))


@pytest.mark.parametrize("audience", [TABLE, Audience.at(2)], ids=["aloud", "in braille"])
def test_the_name_comes_first_then_the_password_and_then_the_address(table, audience):
    said = []
    running(table).outputs.connect(audience, lambda told: said.extend(told.notices()))
    go_through(table)
    first, *others = (notice.text for notice in said[-6:])
    assert first.startswith("Join the table’s Wi-Fi, tactiboard dash 0 4 7 1.")
    assert others == [
        "Password, part 1 of 3: 9, 3, 8, 2.",
        "Password, part 2 of 3: 0, 7, 6, 1.",
        "Password, part 3 of 3: 5, 5, 4, 9.",
        "Open tactiboard dot local.",
        "Open 10 dot 42 dot 0 dot 1.",
    ]


def test_a_motor_alone_gives_both_and_done_repeats(tactile_table):
    submit(table := tactile_table(), ADDRESS)
    finger, felt = Fingertip(table, 2), []
    go_to(table, "table", "address")
    finger.skip()
    for press in (table.done, table.ask, table.done, table.ask, table.ask):
        press(2)
        felt += [numbers for _, numbers in finger.signals()]
    assert felt == [[0, 4, 7, 1], *[[1, 9, 3, 8, 2]] * 2, [2, 0, 7, 6, 1], [3, 5, 5, 4, 9]]


def test_it_says_the_network_of_now_and_not_that_of_when_the_menu_opened(table):
    submit(table, ConsoleAddress())
    go_to(table, "table", "address")
    submit(table, ADDRESS)
    table.done(1)
    assert table.notices[-1].fields["network"] == "tactiboard-0471"


def test_the_password_is_neither_public_nor_printed_nor_recorded(tactile_table, tmp_path):
    table, public = tactile_table(record=(recording := tmp_path / "game.jsonl")), []
    running(table).outputs.connect(PUBLIC, lambda told: public.extend(told.messages))
    go_through(table)
    notices = table.notices
    assert gives_it_away(" ".join(notice.text for notice in notices))
    assert not gives_it_away(repr(public))
    for options in (Options(), Options(as_json=True)):
        assert not gives_it_away(Screen(options).text(notices))
    with table.switched_off():
        commands = [line for line in recording.read_text().splitlines() if "command" in line]
        replayed = tactile_table.replay(recording).notices
    assert "0471" in "".join(commands)
    assert not gives_it_away("".join(commands))
    printed = Screen(Options()).text
    assert printed(replayed) == printed(notices)
