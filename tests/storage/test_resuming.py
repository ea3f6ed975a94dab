"""Which game a real table comes back with, when the last one has no move yet."""

import pytest

from support.games import kinds, last
from tactiboard.model.events import NewGame
from tactiboard.storage.archive import Archive

NAMES = ("Amina", "Ben")


def match_of(table):
    return table._table.controller.match


def restart(table):
    with table.switched_off():
        pass


def set_up(table, names=NAMES):
    table._table.submit(NewGame(names))
    table.wait(0.1)


@pytest.mark.parametrize("names", [NAMES, ()])
def test_a_game_that_was_set_up_opens_again_as_a_new_one(tactile_table, home, names):
    table = tactile_table(home=home, game="connect4")
    table.play("d4 YRRY")
    set_up(table, names)
    record = match_of(table).record()
    for _ in range(2):
        restart(table)
        assert match_of(table).record() == record
        assert kinds(table).count("dealt") == 4
        assert "clear" in kinds(table)  # The old game's tile is no trial in this one.
    table.lift("d4")
    table.play("e5 YRRY")
    games = Archive(home).games()
    assert [(game.number, game.record.names) for game in games] == [(1, ()), (2, names)]


def test_a_blank_start_buries_neither_a_played_game_nor_one_that_was_set_up(tactile_table, home):
    def start_another_game():
        tactile_table(home=home, game="four")._switch_off()

    table = tactile_table(home=home, game="quads")
    table.play("c3 PPPP")
    with table.switched_off():
        start_another_game()
    assert last(table, "resumed").moves == 1
    set_up(table)
    with table.switched_off():
        start_another_game()
    assert (match_of(table).names, match_of(table).moves) == (NAMES, [])


def test_a_game_whose_only_move_was_taken_back_does_not_bring_back_an_older_one(command):
    command("simulate", typed="put c3 PPPP\ndone 1\nput e5 XXXX\ndone 2\n")
    outcome = command("simulate", "--json", typed="put a1 PPPP\ndone 1\nlift a1\ndone 1\ndone 2\n")
    assert outcome.notices("undone")
    assert command("simulate", "--resume", "--json").notices("resumed")[0]["moves"] == 0


def test_a_game_with_no_move_gives_way_to_edited_settings(tactile_table, home, tmp_path):
    (settings := tmp_path / "settings.toml").write_text('[game]\nname = "quads"\n')
    table = tactile_table(home=home, settings=settings)
    set_up(table)
    restart(table)
    assert match_of(table).names == NAMES
    table._switch_off()
    settings.write_text('[game]\nname = "four"\n')
    assert match_of(tactile_table(home=home, settings=settings)).setup.game.name == "four"
