"""From power on to shutting down, knowing only what one motor does, or only what is said."""

import re

import pytest

from support.fingertip import Fingertip

COMPUTER_ITEM, SHUT_DOWN_ITEM, HINT_TOPIC = (4, 2), (6, 1), 7


class DeafblindPlayer(Fingertip):
    """Sits at seat 1."""

    def __init__(self, table):
        super().__init__(table, seat=1)

    def choose(self, item, value):
        table, felt = self._table, None
        while felt != ("menu", [item[0]]):
            table.menu()
            felt = self.signals()[-1]
        table.done(1)
        while (numbers := self.signals()[-1][1])[:2] != list(item):
            table.menu()
        while numbers[-1] != value:
            table.ask(1)
            _, numbers = self.signals()[-1]
        table.done(1)

    def lay(self, numbers):
        column, row, *marks = numbers
        self._table.put(f"{' abcdefgh'[column]}{row}", "".join(" LDPX"[mark] for mark in marks))


def test_a_deafblind_player_sets_up_plays_the_computer_and_switches_off(table_with):
    table = table_with(level=1)
    player = DeafblindPlayer(table)
    assert player.signals() == [("ready", []), ("turn", [])]
    player.choose(COMPUTER_ITEM, value=3)  # None, seat 1, seat 2.
    tiles = 0
    while (signal := player.signals()[-1])[0] not in ("won", "lost"):
        cue, numbers = signal
        tiles += 1
        if cue == "lay":
            player.lay(numbers)
            continue
        assert cue == "turn"
        while numbers[:1] != [HINT_TOPIC]:
            table.ask(1)
            _, numbers = player.signals()[-1]
        player.lay(numbers[1:])
        assert player.signals() == [("fits", [])]
        table.done(1)
    assert tiles > 8
    assert signal[0] == ("won" if tiles % 2 else "lost")
    player.choose(SHUT_DOWN_ITEM, value=2)
    assert player.signals() == [("taken", [])]
    table.menu()
    assert player.signals() == []


COLUMNS = ["Anna", "Bella", "Cesar", "David", "Eva", "Felix"]
MARKS = {"smooth": "L", "rough": "D", "along": "P", "towards": "X"}


def understood(hint, seat):
    """The cell and face of a spoken hint. Seat 2 sits opposite seat 1."""
    tile, column, row = re.fullmatch(r"You need .*?: (.*) Lay it on (\w+) (\d)\.", hint).groups()
    sides = ["far", "right", "near", "left"] if seat == 1 else ["near", "left", "far", "right"]
    parts = tile.lower().split(";")
    described = [next((p for p in parts if side in p), parts[-1]) for side in sides]
    face = [mark for part in described for word, mark in MARKS.items() if word in part]
    return "abcdef"[COLUMNS.index(column)] + row, "".join(face)


def test_two_blind_players_set_up_play_and_switch_off_by_ear(tactile_table, loudspeaker):
    table = tactile_table()
    heard = loudspeaker(table)

    def press_until(press, words):
        for _ in range(20):
            press()
            if words in heard[-1]:
                return heard[-1]
        pytest.fail(f"never heard {words!r}")

    press_until(table.menu, "Start or end a game.")
    table.done(1)
    press_until(table.menu, "Variant.")
    press_until(lambda: table.ask(1), "Ridged border.")
    table.done(1)
    assert heard[-2] == "New game of Quads."
    while not (result := re.search(r"Player (\d) has won", heard[-1])):
        seat = int(re.match(r"Player (\d), ", heard[-1])[1])
        table.put(*understood(press_until(lambda at=seat: table.ask(at), "Lay it on"), seat))
        assert heard[-1].endswith(" fits.")
        table.done(seat)
    assert int(result[1]) == seat
    press_until(table.menu, "Shut down")
    table.done(2)
    press_until(lambda: table.ask(2), "Yes")
    table.done(2)
    assert heard[-1].endswith("Goodbye.")
